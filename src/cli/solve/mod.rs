//! `ringmaze solve`: a shortest path, in words, as a drawing or as JSON.

mod picture;

use crate::output::{count, json, screen};
use crate::query::{Query, note_walls};
use anyhow::{Context, Result, ensure};
use console::{StyledObject, style};
use ringmaze::{Cell, Grid};
use same_file::Handle;
use serde::{Serialize, Serializer};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    query: Query,
    /// Also write a picture of the walls, the distances and the path
    #[arg(long, value_name = "OUT.png")]
    image: Option<PathBuf>,
    /// Print rows, cols, found, steps and path as JSON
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
    path: Option<ringmaze::Path<'a>>,
}

/// Streamed, as a path can be half the maze.
fn pairs<S: Serializer>(path: &Option<ringmaze::Path>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(path.clone().into_iter().flatten().map(|cell| [cell.row, cell.col]))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let memory = &mut Vec::new();
    let (mut grid, start, goal) = args.query.load(memory)?;
    if let Some(image) = &args.image {
        let name = image.display();
        ensure!(!is_input(image, &args.query.file), "{name} is the maze itself: not overwritten");
        let is_png = image.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        let has_content = fs::metadata(image).is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(is_png || !has_content, "{name} exists and is not a .png: not overwritten");
        let png = picture::png(&mut grid, start, goal)?;
        fs::write(image, png).with_context(|| format!("cannot write {name}"))?;
    }

    let (rows, cols) = (grid.rows(), grid.cols());
    let path = grid.path(start, goal)?;
    let (found, steps) = (path.is_some(), path.as_ref().map(|path| path.len() - 1));
    if args.json {
        json(out, &Report { rows, cols, found, steps, path })?;
    } else {
        match steps {
            Some(steps) => writeln!(out, "{} from {start} to {goal}.", count(steps as u64, "step")),
            None => writeln!(out, "No path from {start} to {goal}."),
        }?;
        note_walls(&grid, start, goal, out)?;
        draw(&mut grid, start, goal, out)?;
    }
    Ok(if found { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// By the file's identity, so that a link or a redirection hides nothing.
fn is_input(image: &Path, file: &Path) -> bool {
    let input = || if file == "-" { Handle::stdin() } else { Handle::from_path(file) };
    // Only regular files are opened: a named pipe would block.
    image.is_file()
        && (file == "-" || file.is_file())
        && input().is_ok_and(|input| Handle::from_path(image).is_ok_and(|image| image == input))
}

fn draw(grid: &mut Grid, start: Cell, goal: Cell, out: &mut impl Write) -> Result<()> {
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    let (height, width) = screen();
    if rows > height || cols > width {
        return Ok(writeln!(
            out,
            "{rows}x{cols} is too large to draw here: try --image or --json."
        )?);
    }
    let glyph = |cell: Cell| if grid.is_open(cell) { style('.').dim() } else { style('#') };
    let line = |row: u32| (0..grid.cols()).map(|col| glyph(Cell::new(row, col))).collect();
    let mut lines: Vec<Vec<StyledObject<char>>> = (0..grid.rows()).map(line).collect();
    let path = grid.path(start, goal)?.into_iter().flatten().map(|cell| (cell, '*'));
    for (cell, glyph) in path.chain([(goal, 'G'), (start, 'S')]) {
        lines[cell.row as usize][cell.col as usize] = style(glyph).red().bold();
    }
    for line in lines {
        line.iter().try_for_each(|glyph| write!(out, "{glyph}"))?;
        writeln!(out)?;
    }
    Ok(())
}
