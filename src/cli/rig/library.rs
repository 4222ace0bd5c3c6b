//! Where the library's headers and archive come from.

use anyhow::{Context, Result};
use std::env;
use std::path::{self, PathBuf};

/// Carried in the command, so that only the archive has to be found.
pub(super) const HEADERS: [(&str, &str); 3] = [
    ("ringmaze_dialect.h", include_str!("../../../include/ringmaze_dialect.h")),
    ("ringmaze_bind.h", include_str!("../../../include/ringmaze_bind.h")),
    ("ringmaze_dropin.h", include_str!("../../../include/ringmaze_dropin.h")),
];

/// `RINGMAZE_ARCHIVE`, or where `cargo build` or `make install` puts it relative to the command.
pub(super) fn find_archive() -> Result<PathBuf> {
    let command = env::current_exe()?;
    let places = match env::var_os("RINGMAZE_ARCHIVE") {
        Some(named) => vec![path::absolute(named)?],
        None => ["libringmaze.a", "../lib/libringmaze.a"]
            .map(|place| command.with_file_name(place))
            .into(),
    };
    let found = places.iter().find(|place| place.is_file()).cloned();
    found.with_context(|| {
        format!(
            "cannot find libringmaze.a (looked for {places:?}). In ringmaze's source folder, run \
             `cargo build --release` and set RINGMAZE_ARCHIVE to target/release/libringmaze.a \
             there, or run `make install`"
        )
    })
}
