//! `ringmaze census`: the claim, tested on every maze of a size.

mod count;

use crate::dimensions;
use crate::output::{count, json, progress_bar};
use anyhow::{Result, ensure};
use count::{AllMazes, Counts, Example, MAX_CELLS};
use indicatif::{HumanCount, ParallelProgressIterator};
use rayon::prelude::*;
use ringmaze::Order;
use serde::Serialize;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// Such as 5x5, and at most 36 cells
    #[arg(value_name = "ROWSxCOLS", value_parser = size)]
    size: (u32, u32),
    /// The order in which to try down, up, right and left
    #[arg(long, default_value_t = Order::DURL)]
    order: Order,
    /// Print the counts and the examples as JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<(u32, u32)> {
    let (rows, cols) = dimensions::parse(text)?;
    let cells = u64::from(rows) * u64::from(cols);
    ensure!(cells <= MAX_CELLS as u64, "too many mazes to finish: the limit is {MAX_CELLS} cells");
    Ok((rows, cols))
}

#[derive(Serialize)]
struct Totals {
    mazes: u64,
    solvable: u64,
    worst_peak: u8,
    widest_too_small: u64,
    path_lost: u64,
    /// From a peak of 1 up.
    solvable_by_peak: Vec<u64>,
    worst_maze: Option<Vec<String>>,
    counterexample: Option<Vec<String>>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let (rows, cols) = args.size;
    let mazes = AllMazes::new(rows, cols, args.order);
    let bar = progress_bar(mazes.jobs().into())?;
    let jobs = (0..mazes.jobs()).into_par_iter().progress_with(bar);
    let counts = jobs.map(|job| mazes.run(job)).reduce(Counts::new, Counts::merge);

    let maze = |example: Example| -> Option<Vec<String>> {
        let (.., walls) = example?;
        let row =
            |row: u32| (0..cols).map(|col| (walls >> (row * cols + col) & 1).to_string()).collect();
        Some((0..rows).map(row).collect())
    };
    let worst_peak = counts.worst.map_or(0, |(peak, ..)| peak);
    let report = Totals {
        mazes: 1 << (rows * cols).saturating_sub(2),
        solvable: counts.by_peak.iter().sum(),
        worst_peak,
        widest_too_small: counts.widest_too_small,
        path_lost: counts.path_lost,
        solvable_by_peak: counts.by_peak[1..=worst_peak.into()].to_vec(),
        worst_maze: maze(counts.worst),
        counterexample: maze(counts.counterexample),
    };
    if args.json { json(out, &report) } else { describe(&report, args, out) }?;
    Ok(ExitCode::SUCCESS)
}

fn describe(report: &Totals, args: &Args, out: &mut impl Write) -> io::Result<()> {
    let (Args { size: (rows, cols), order, .. }, peak) = (args, report.worst_peak);
    let share = |mazes: u64| {
        format!("{} ({:.1}%)", HumanCount(mazes), 100.0 * mazes as f64 / report.solvable as f64)
    };
    writeln!(
        out,
        "{} of {rows}x{cols} with both corners open, in the order {order}.",
        count(report.mazes, "maze")
    )?;
    writeln!(out, "Solvable: {}", HumanCount(report.solvable))?;
    writeln!(out, "  the widest layer is too small:     {}", share(report.widest_too_small))?;
    writeln!(out, "  a ring that wide loses the path:   {}", share(report.path_lost))?;
    writeln!(out, "MAX_LEN {peak} is safe for all of them, solvable or not.")?;

    let flaw = if report.path_lost > 0 { "loses the path" } else { "drops a cell" };
    for (title, maze) in [
        (format!("A worst maze, which needs {peak}"), &report.worst_maze),
        (
            format!("A counterexample, where a ring of the widest layer {flaw}"),
            &report.counterexample,
        ),
    ] {
        if let Some(maze) = maze {
            writeln!(out, "\n{title}:\n{}", maze.join("\n"))?;
        }
    }
    if report.counterexample.is_none() {
        writeln!(out, "\nThere is no counterexample of this size.")?;
    }
    writeln!(out, "\nTo look closer, paste a maze into: ringmaze size - --order {order}")
}
