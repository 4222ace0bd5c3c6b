//! The `ringmaze` command.

mod carried;
mod census;
mod check;
mod compare;
mod comparison;
mod dialect;
mod dimensions;
mod driver;
mod fit;
#[allow(unsafe_code)]
mod harness;
mod library;
mod maze;
mod output;
mod program;
mod query;
mod render;
mod rig;
mod size;
mod solve;
mod trace;
mod worst;
mod worst_case;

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
    /// Say whether a C program's queue is large enough (exit 1: it goes wrong on some maze)
    Check(check::Args),
    /// Build a C program with its own functions and with Rust's, and compare (exit 1: they differ)
    Compare(compare::Args),
    /// Print a header that describes a C program's functions to the library (exit 1: none fits)
    Fit(fit::Args),
    /// Write the C headers and the static library into a folder
    Library(library::Args),
    /// Find a shortest path (exit 1: there is none)
    Solve(solve::Args),
    /// Say how many slots a maze needs in its ring
    Size(size::Args),
    /// Print what the original program would, for any maze and ring
    ///
    /// Like the original, it goes from corner to corner whatever the marks, --start and --goal say,
    /// and it refuses fences.
    Trace(trace::Args),
    /// Test the widest-layer claim on every maze of a size
    Census(census::Args),
    /// Search for the maze of a size that needs the most slots
    Worst(worst::Args),
}

fn main() -> ExitCode {
    run(arguments().command).unwrap_or_else(|error| {
        if error.is::<rig::Interrupted>() {
            // What a shell reports for a command that Ctrl-C ended.
            return ExitCode::from(130);
        }
        if error.root_cause().downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        // With standard error gone too, the status is all that is left to report with.
        let _ = writeln!(io::stderr(), "ringmaze: {}", output::escaped_lines(format!("{error:#}")));
        ExitCode::from(2)
    })
}

/// A usage error quotes the argument at fault, which can be a file's name.
fn arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|word| output::escaped(word.display()));
        Cli::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    // A trace has no verdict, and can be gigabytes long.
    let outlives_reader = !matches!(command, Some(Command::Trace(_)));
    let out = &mut BufWriter::new(Stdout { outlives_reader });
    let status = match command {
        None => harness::run(),
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Compare(args)) => compare::run(&args, out),
        Some(Command::Fit(args)) => fit::run(&args, out),
        Some(Command::Library(args)) => library::run(&args, out),
        Some(Command::Solve(args)) => solve::run(&args, out),
        Some(Command::Size(args)) => size::run(&args, out),
        Some(Command::Trace(args)) => trace::run(&args, out),
        Some(Command::Census(args)) => census::run(&args, out),
        Some(Command::Worst(args)) => worst::run(&args, out),
    }?;
    out.flush()?;
    Ok(status)
}

/// Standard output, whose reader may leave early, as `head` does.
struct Stdout {
    /// Whether the command then goes on to its verdict, which the exit status still carries.
    outlives_reader: bool,
}

impl Stdout {
    fn forgive<T>(&self, result: io::Result<T>, done: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlives_reader && is_closed_pipe(&error) => Ok(done),
            other => other,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.forgive(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.forgive(io::stdout().flush(), ())
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
