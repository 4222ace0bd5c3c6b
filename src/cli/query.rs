//! The arguments that `solve` and `size` share: a maze and its two ends.

use crate::maze;
use anyhow::{Context, Result, ensure};
use ringmaze::{Cell, Grid};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Query {
    /// The maze: rows of digits, a #. drawing, a Moving AI .map, or C. `-` is standard input
    pub file: PathBuf,
    /// Counted from 0 [default: the top left corner]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Cell>,
    /// Counted from 0 [default: the bottom right corner]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    goal: Option<Cell>,
}

fn cell(text: &str) -> Result<Cell> {
    let numbers = text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse()));
    let cell = numbers.and_then(|(row, col)| Some(Cell::new(row.ok()?, col.ok()?)));
    cell.context("a cell is two numbers from 0, such as 3,4")
}

impl Query {
    /// The maze as a grid in `memory`, its start and its goal.
    pub fn load<'a>(&self, memory: &'a mut Vec<u8>) -> Result<(Grid<'a>, Cell, Cell)> {
        let maze::Maze::<bool> { rows, cols, cells } = maze::read(&self.file)?;
        let last = Cell::new(rows - 1, cols - 1);
        let (start, goal) = (self.start.unwrap_or_default(), self.goal.unwrap_or(last));
        for (end, cell) in [("start", start), ("goal", goal)] {
            ensure!(
                cell.row < rows && cell.col < cols,
                "{}: the {end} {cell} is outside the maze, which runs from 0,0 to {last}",
                maze::name(&self.file)
            );
        }
        *memory = vec![0; Grid::memory_size(rows, cols)?];
        let mut grid = Grid::new(rows, cols, memory)?;
        grid.load(&cells, cols as usize)?;
        Ok((grid, start, goal))
    }
}

/// Says so if an end is a wall, as both corners are in a maze with a border.
pub fn note_walls(grid: &Grid, start: Cell, goal: Cell, out: &mut impl Write) -> io::Result<()> {
    match [start, goal].map(|cell| grid.is_open(cell)) {
        [true, true] => Ok(()),
        [false, true] => writeln!(out, "The start is a wall: --start chooses another."),
        [true, false] => writeln!(out, "The goal is a wall: --goal chooses another."),
        [false, false] => writeln!(out, "Both ends are walls: --start and --goal choose others."),
    }
}
