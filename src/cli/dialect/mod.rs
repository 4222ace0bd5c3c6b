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

use crate::driver::{Drivers, Parts};
use crate::program::Program;
use anyhow::Result;
use examine::Examiner;

/// The header for `parts`, or a refusal. The header names the functions that are `left_in_c`.
pub fn find(
    program: &Program,
    drivers: &Drivers,
    parts: &Parts,
    left_in_c: &[&str],
) -> Result<String> {
    surroundings::check_symbols(program, parts)?;
    Examiner::new(program, drivers, parts).examine(left_in_c)
}
