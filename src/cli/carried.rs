//! The C library, which the command carries so that it needs no file beside it.

/// The lean archive, from `build.rs`.
pub static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libringmaze.a"));

macro_rules! headers {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../include/", $name)))),*]
    };
}

/// The name and text of each header.
pub static HEADERS: &[(&str, &str)] = &headers![
    "ringmaze.h",
    "ringmaze_bind.h",
    "ringmaze_dialect.h",
    "ringmaze_dropin.h",
    "ringmaze_legacy.h"
];
