//! Says whose fault a failed build is.

use super::refusal::Refusal;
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

/// The same for a build that is made for experiments.
pub fn blame(rig: &Rig, error: Error) -> Error {
    if error.is::<Rejected>() && rig.is_cpp() {
        let reason = "the program is C++, and only C can be experimented on";
        let advice = "`ringmaze worst` sizes its queue, and `CC=c++ ringmaze compare --fit` tests \
                      a header written by hand, as docs/dialects.md shows";
        return Refusal::new(reason, advice).into();
    }
    let by_hand = "the program binds the library by hand; give the version from before that \
                   change, or test this one with `ringmaze compare NEW.c --against OLD.c`";
    explain(rig, error, by_hand, "cannot build the program as unoptimized, instrumented C")
}

/// Judged from the text, as such a program does not build without the library's headers.
pub fn binds_by_hand(rig: &Rig) -> bool {
    let mut texts = rig.source.files().into_iter().filter_map(|file| fs::read(file).ok());
    texts.any(|text| mentions(&text, "RINGMAZE_BIND(") || mentions(&text, "ringmaze_bind("))
}

pub fn mentions(bytes: &[u8], word: &str) -> bool {
    memchr::memmem::find(bytes, word.as_bytes()).is_some()
}
