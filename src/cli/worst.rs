//! `ringmaze worst`: the maze of a size that needs the most slots.

mod drawing;

use crate::dimensions;
use crate::maze::cell;
use crate::output::{count, json};
use crate::render::image_file;
use crate::worst_case::{Board, Bracket, Budget, MAX_SIDE, WallKind};
use anyhow::{Result, ensure};
use ringmaze::{Cell, Order};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const MAX_EFFORT: f64 = 10_000.0;

#[derive(clap::Args)]
pub struct Args {
    /// Such as 16x16, and at most 64x64
    #[arg(value_name = "ROWSxCOLS", value_parser = size)]
    size: (u32, u32),
    /// Walls stand between cells, as in a micromouse maze, and do not fill them
    #[arg(long)]
    fences: bool,
    /// Where the flood starts, counted from 0. Repeat it for several, which are queued in order
    #[arg(long, value_name = "ROW,COL", default_value = "0,0")]
    #[arg(value_parser = cell, allow_hyphen_values = true)]
    start: Vec<Cell>,
    /// The order in which to try down, up, right and left
    #[arg(long, default_value_t = Order::DURL)]
    order: Order,
    /// Another seed makes another search. The same one gives the same maze on any machine
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Do this many times the usual work, such as 10 or 0.1
    #[arg(long, value_name = "TIMES", default_value_t = 1.0)]
    #[arg(value_parser = effort, allow_negative_numbers = true)]
    effort: f64,
    /// Draw the maze as a PNG, with its cells shaded by distance
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Print peak (found), safe (proved), exact and maze as JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<(u32, u32)> {
    let (rows, cols) = dimensions::parse(text)?;
    ensure!(rows.max(cols) <= MAX_SIDE, "too large to search: the limit is {MAX_SIDE}x{MAX_SIDE}");
    Ok((rows, cols))
}

fn effort(text: &str) -> Result<f64> {
    let effort = text.parse().unwrap_or(0.0);
    ensure!(
        0.0 < effort && effort <= MAX_EFFORT,
        "an effort is a number above 0, up to {MAX_EFFORT}"
    );
    Ok(effort)
}

impl Args {
    /// The starts, each once.
    fn sources(&self) -> Result<Vec<Cell>> {
        let last = Cell::new(self.size.0 - 1, self.size.1 - 1);
        let mut sources = Vec::new();
        for &start in &self.start {
            ensure!(
                start.row <= last.row && start.col <= last.col,
                "the start {start} is outside the maze, which runs from 0,0 to {last}"
            );
            if !sources.contains(&start) {
                sources.push(start);
            }
        }
        Ok(sources)
    }
}

#[derive(Serialize)]
struct Extremes {
    /// The slots that `maze` needs.
    peak: usize,
    /// No maze needs more.
    safe: usize,
    /// Whether the two meet.
    exact: bool,
    maze: Vec<String>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let sources = args.sources()?;
    args.image.as_deref().map_or(Ok(()), image_file::check)?;
    let kind = if args.fences { WallKind::Fences } else { WallKind::Blocks };
    let board = Board::new(args.size, kind, &sources, args.order);

    let budget = Budget { search: args.effort, proof: args.effort };
    let Bracket { found: worst, safe } = Bracket::new(&board, args.seed, budget)?;
    let peak = worst.peak();
    let maze = drawing::lines(&board, worst.maze());
    let report = Extremes { peak, safe, exact: peak == safe, maze };
    // The maze is printed even if its picture cannot be saved, so that the search is not lost.
    let save = |file| drawing::save_picture(file, &board, worst.maze());
    let saved = args.image.as_deref().map_or(Ok(()), save);
    if args.json { json(out, &report) } else { describe(&report, args, &sources, out) }?;
    saved.map(|()| ExitCode::SUCCESS)
}

fn describe(
    report: &Extremes,
    args: &Args,
    sources: &[Cell],
    out: &mut impl Write,
) -> io::Result<()> {
    let Args { size: (rows, cols), order, .. } = args;
    let walls = if args.fences { "fences" } else { "blocks" };
    let starts: Vec<String> = sources.iter().map(Cell::to_string).collect();
    let [peak, safe] = [report.peak, report.safe].map(|slots| count(slots as u64, "slot"));
    let from = starts.join(" and ");
    writeln!(
        out,
        "Mazes of {rows}x{cols} with {walls}, flooded from {from} in the order {order}."
    )?;
    writeln!(out, "\n{}\n", report.maze.join("\n"))?;
    writeln!(out, "Found: this maze needs {peak}, so any smaller ring is too small.")?;
    writeln!(out, "Proved safe: no such maze needs more than {safe}.")?;
    if report.exact {
        writeln!(out, "The answer is exact: every other maze was tried or ruled out.")?;
    } else {
        writeln!(
            out,
            "The true worst lies between the two. A higher --effort searches for longer."
        )?;
    }
    writeln!(out, "A ring that keeps a spare slot in place of a counter needs one more.")?;
    let starts = starts.join(" --start ");
    writeln!(out, "\nTo check the maze, paste it into:")?;
    writeln!(out, "ringmaze size - --no-goal --start {starts} --order {order}")
}
