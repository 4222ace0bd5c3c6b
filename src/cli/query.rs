//! The arguments that `solve`, `size` and `trace` share: a maze, and how to read it.

use crate::maze::{self, Ends, Maze, Side, Wanted, zeroed};
use crate::output::escaped;
use anyhow::{Context, Result};
use ringmaze::{Cell, Grid, Rules};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Query {
    /// The maze: a drawing, a table, lists in a program, a picture or fences. `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    options: maze::Options,
}

impl Query {
    /// The file's name in messages.
    pub fn name(&self) -> String {
        if *self.file == *"-" { "standard input".to_owned() } else { escaped(self.file.display()) }
    }

    /// Reads the maze, and says how on standard error.
    pub fn read(&self, wanted: Wanted) -> Result<Maze> {
        let read = |source| Maze::read(source, &self.options, wanted);
        let maze = maze::open(&self.file).and_then(read).with_context(|| self.name())?;
        // The answer is still worth having with standard error gone.
        for warning in maze.warnings() {
            _ = writeln!(io::stderr(), "ringmaze: warning: {warning}");
        }
        _ = writeln!(io::stderr(), "ringmaze: {}: {}", self.name(), maze.summary());
        Ok(maze)
    }
}

/// The maze as a grid in `memory`, under `rules` and with its fences.
pub fn load(mut maze: Maze, mut rules: Rules, memory: &mut Vec<u8>) -> Result<(Grid<'_>, Ends)> {
    let ((rows, cols), has_fences) = (maze.size(), maze.has_fences());
    if has_fences {
        rules = rules | Rules::FENCES;
    }
    let walls = maze.take_walls();
    *memory = zeroed(Grid::memory_size_with(rows, cols, rules)?, (rows, cols))?;
    let mut grid = Grid::new_with(rows, cols, rules, memory)?;
    grid.load(&walls, cols as usize)?;
    for row in (0..rows).filter(|_| has_fences) {
        for cell in (0..cols).map(|col| Cell::new(row, col)) {
            for (side, is_inner) in [(Side::Top, cell.row > 0), (Side::Left, cell.col > 0)] {
                if is_inner && maze.is_fenced(cell, side) {
                    grid.set_fence(cell, side.beyond(cell), true)?;
                }
            }
        }
    }
    Ok((grid, maze.ends))
}

/// A sentence on the ends that are walls, as both corners are in a maze with a border.
pub fn walled_ends(grid: &Grid, ends: &Ends) -> Option<&'static str> {
    let are_walls =
        |cells: &[Cell]| !cells.is_empty() && !cells.iter().any(|&cell| grid.is_open(cell));
    match [are_walls(&ends.starts), are_walls(&ends.goals)] {
        [false, false] => None,
        [true, false] => Some("The start is a wall: --start chooses another."),
        [false, true] => Some("The goal is a wall: --goal chooses another."),
        [true, true] => Some("Both ends are walls: --start and --goal choose others."),
    }
}
