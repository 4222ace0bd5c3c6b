//! Says whose fault a failed build is.

use crate::rig::{Rejected, Rig};
use anyhow::{Error, anyhow};
use std::{fmt, fs};

/// Finds whose fault a failed build is. `by_hand` is what to say if the program binds the library
/// itself, and `ours` if it builds well enough untouched.
pub fn explain(
    rig: &Rig,
    error: Error,
    by_hand: &'static str,
    ours: impl fmt::Display + Send + Sync + 'static,
) -> Error {
    if !error.is::<Rejected>() {
        error
    } else if binds_by_hand(rig) {
        anyhow!(by_hand)
    } else {
        rig.build_untouched().err().unwrap_or_else(|| error.context(ours))
    }
}

/// Judged from the text, as such a program does not build without the library's headers.
pub fn binds_by_hand(rig: &Rig) -> bool {
    let mut texts = rig.source.files().into_iter().filter_map(|file| fs::read(file).ok());
    texts.any(|text| mentions(&text, "RINGMAZE_BIND(") || mentions(&text, "ringmaze_bind("))
}

pub fn mentions(bytes: &[u8], word: &str) -> bool {
    memchr::memmem::find(bytes, word.as_bytes()).is_some()
}
