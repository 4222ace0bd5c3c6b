//! What a program is made of, as far as the compiler tells without running it.

use super::build_error::explain;
use super::candidates::Candidates;
use super::refusal::Refusal;
use super::sources::Sources;
use super::symbols::Symbols;
use crate::rig::{Rejected, Rig};
use anyhow::{Error, Result};
use std::path::PathBuf;
use std::{fs, io};

const BINDS_BY_HAND: &str = "the program binds the library by hand; give the version from before that change, \
    or test this one with `ringmaze compare NEW.c --against OLD.c`";
const NOT_INSTRUMENTED: &str = "cannot build the program as unoptimized, instrumented C";

pub struct CProgram<'a> {
    pub sources: Sources<'a>,
    pub symbols: Symbols,
    pub candidates: Candidates,
    /// The object files that `symbols` are from. They report their branches and comparisons.
    pub(super) traced: Vec<PathBuf>,
}

impl<'a> CProgram<'a> {
    pub fn read(rig: &'a Rig) -> Result<Self> {
        let sources = Sources::new(rig);
        let trace = ["-fsanitize-coverage=trace-pc,trace-cmp", "-fsanitize-coverage=no-prune"];
        // Only Clang leaves some branches out unless told not to, and only Clang knows the flag.
        let traced = sources.compile("traced", &trace[..if rig.is_clang { 2 } else { 1 }]);
        let traced = traced.map_err(|error| blame(rig, error))?;
        let symbols = Symbols::read(&traced.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?)?;
        let candidates =
            Candidates::find(&sources, &symbols).map_err(|error| match rig.build_untouched() {
                Ok(_) => error,
                Err(broken) => blame(rig, broken),
            })?;
        Ok(Self { sources, symbols, candidates, traced })
    }
}

pub(super) fn blame(rig: &Rig, error: Error) -> Error {
    if error.is::<Rejected>() && rig.is_cpp() {
        let reason = "the program is C++, and only C can be experimented on".into();
        let advice = "write its header by hand, as docs/dialects.md shows, and test that with \
                      `CC=c++ ringmaze compare --fit`";
        return Refusal { role: None, reason, advice: Some(advice.into()) }.into();
    }
    explain(rig, error, BINDS_BY_HAND, NOT_INSTRUMENTED)
}
