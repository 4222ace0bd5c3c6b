//! Finds by experiment which dialect a program's functions are in, and writes it as a header.

mod branches;
mod course;
mod examine;
mod header;
mod infer;
mod model;
mod plan;
mod reachable;
mod surroundings;

use crate::program::{CProgram, Drivers, Parts};
use anyhow::Result;
use examine::Examiner;

/// The header for `parts`, or a refusal.
pub fn find(program: &CProgram, drivers: &Drivers, parts: &Parts) -> Result<String> {
    surroundings::check_symbols(program, parts)?;
    Examiner::new(program, drivers, parts).examine()
}
