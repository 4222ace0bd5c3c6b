//! The C library, which is embedded in the command so that it needs no file beside it.

/// The archive, from `build.rs`.
pub static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libringmaze.a"));

macro_rules! headers {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!(env!("OUT_DIR"), "/include/", $name)))),*]
    };
}

/// The name and text of each header, as `build.rs` has just generated it.
pub static HEADERS: &[(&str, &str)] = &headers![
    "ringmaze.h",
    "ringmaze_bind.h",
    "ringmaze_dialect.h",
    "ringmaze_dropin.h",
    "ringmaze_legacy.h"
];
