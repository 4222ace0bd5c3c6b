//! `ringmaze worst`: the maze of a size that needs the most slots.

use anyhow::{Result, bail};
use std::io::Write;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &mut impl Write) -> Result<ExitCode> {
    bail!("`worst` is not built yet")
}
