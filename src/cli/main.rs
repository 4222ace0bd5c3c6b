//! The `ringmaze` command.

mod census;
mod compare;
#[allow(unsafe_code)]
mod harness;
mod maze;
mod output;
mod query;
mod size;
mod solve;
mod trace;
mod worst;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Solves mazes, sizes their ring queues, and tests the library against C programs.
///
/// With no command, runs the C main program against the library. Exit status 2 is any error.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Build a C program with its own functions and with Rust's, and compare (exit 1: they differ)
    Compare(compare::Args),
    /// Find a shortest path (exit 1: there is none)
    Solve(solve::Args),
    /// Say how many slots a maze needs in its ring
    Size(size::Args),
    /// Print what the original program would, for any maze and ring
    Trace(trace::Args),
    /// Test the widest-layer claim on every maze of a size
    Census(census::Args),
    /// Search for the maze of a size that needs the most slots
    Worst(worst::Args),
}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        let cause = error.root_cause().downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        // With standard error gone too, the status is all that is left to report with.
        let _ = writeln!(io::stderr(), "ringmaze: {error:#}");
        ExitCode::from(2)
    })
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let status = match command {
        None => harness::run(),
        Some(Command::Compare(args)) => compare::run(&args, out),
        Some(Command::Solve(args)) => solve::run(&args, out),
        Some(Command::Size(args)) => size::run(&args, out),
        Some(Command::Trace(args)) => trace::run(&args, out),
        Some(Command::Census(args)) => census::run(&args, out),
        Some(Command::Worst(args)) => worst::run(&args, out),
    }?;
    out.flush()?;
    Ok(status)
}
