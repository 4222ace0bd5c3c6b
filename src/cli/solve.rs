//! `ringmaze solve`: a shortest path, in words, as a drawing or as JSON.

use crate::maze::{Format, Wanted, places};
use crate::output::{count, escaped, json};
use crate::query::{Query, Source, walled_ends};
use crate::render::{drawing, fences::Fences, image_file, picture};
use anyhow::{Result, bail, ensure};
use ringmaze::{Cell, Path, Rules};
use serde::{Serialize, Serializer};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    query: Query,
    /// Also step diagonally, where both cells beside the step are open. It counts as one step
    #[arg(long)]
    diagonals: bool,
    /// Step diagonally even past a wall's corner. Implies --diagonals
    #[arg(long)]
    cut_corners: bool,
    /// Also write a picture of the walls, the distances and the path
    #[arg(long, value_name = "OUT.png")]
    image: Option<PathBuf>,
    /// Print format, array, array_line, rows, cols, start, goal, found, steps and path as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    rows: u32,
    cols: u32,
    found: bool,
    steps: Option<usize>,
    #[serde(serialize_with = "pairs")]
    path: Option<Path<'a>>,
    start: [u32; 2],
    goal: [u32; 2],
    format: Format,
    #[serde(flatten)]
    source: Source,
}

/// Streamed, as a path can be half the maze.
fn pairs<S: Serializer>(path: &Option<Path>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(path.clone().into_iter().flatten().map(pair))
}

fn pair(cell: Cell) -> [u32; 2] {
    [cell.row, cell.col]
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    if let Some(image) = &args.image {
        let is_input = image_file::is_input(image, &args.query.file);
        ensure!(!is_input, "{} is the maze itself: not overwritten", escaped(image.display()));
        image_file::check(image)?;
    }
    let rules = args.rules();
    let maze = args.query.read_under(rules, Wanted::Both)?;
    let (format, source, (rows, cols)) = (maze.format(), Source::of(&maze), maze.size());
    ensure!(
        rules == Rules::NONE || !maze.has_fences(),
        "a maze of fences has no diagonal steps: leave out --diagonals and --cut-corners"
    );
    let fences = Fences::of(&maze);
    let memory = &mut Vec::new();
    let (mut grid, ends) = maze.load(rules, memory)?;
    let [start] = ends.starts[..] else {
        bail!("a path has one start: choose with --start ROW,COL among {}", places(&ends.starts));
    };
    if let Some(image) = &args.image {
        picture::save(image, &mut grid, &ends, fences.as_ref())?;
    }

    let path = ends.shortest_path(&mut grid)?;
    let (found, steps) = (path.is_some(), path.as_ref().map(|path| path.len() - 1));
    let reached = path.clone().filter(|_| ends.goals.len() > 1).and_then(Iterator::last);
    let goal = reached.unwrap_or(ends.goals[0]);
    if args.json {
        let (start, goal) = (pair(start), pair(goal));
        json(out, &Report { rows, cols, found, steps, path, start, goal, format, source })?;
    } else {
        write!(out, "{}", source.lead())?;
        match steps {
            Some(steps) => writeln!(out, "{} from {start} to {goal}.", count(steps as u64, "step")),
            None => writeln!(out, "No path from {start} to {}.", places(&ends.goals)),
        }?;
        walled_ends(&grid, &ends).iter().try_for_each(|note| writeln!(out, "{note}"))?;
        drawing::draw(&mut grid, &ends, fences.as_ref(), out)?;
    }
    Ok(if found { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Args {
    fn rules(&self) -> Rules {
        match (self.cut_corners, self.diagonals) {
            (true, _) => Rules::DIAGONALS | Rules::CUT_CORNERS,
            (_, true) => Rules::DIAGONALS,
            _ => Rules::NONE,
        }
    }
}
