//! The committed headers are the ones that `build.rs` generates.

use std::{env, fs, path::Path};

#[test]
fn committed_headers_are_current() {
    for name in ["ringmaze.h", "ringmaze_bind.h", "ringmaze_dialect.h", "ringmaze_legacy.h"] {
        let generated = fs::read_to_string(Path::new(env!("OUT_DIR")).join(name)).unwrap();
        let committed = Path::new("include").join(name);
        if env::var_os("RINGMAZE_REFRESH").is_some() {
            fs::write(&committed, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(committed).unwrap() == generated,
            "{name} is stale; run: RINGMAZE_REFRESH=1 cargo test --no-default-features --test headers"
        );
    }
}
