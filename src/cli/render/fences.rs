//! The fences of a maze that is to be drawn. A grid knows only those between two of its cells.

use crate::maze::{MazeFile, Side};
use ringmaze::{Cell, Grid};
use std::collections::HashSet;

#[derive(Default)]
pub struct Fences {
    /// The ways in and out.
    gaps: HashSet<(Cell, Side)>,
}

impl Fences {
    /// `None` for a maze whose walls are all cells.
    pub fn of(maze: &MazeFile) -> Option<Self> {
        let gaps = || maze.outer_sides().filter(|&(cell, side)| !maze.is_fenced(cell, side));
        maze.has_fences().then(|| Self { gaps: gaps().collect() })
    }

    pub fn has(&self, grid: &Grid, cell: Cell, side: Side) -> bool {
        let next = side.beyond(cell);
        if next.row < grid.rows() && next.col < grid.cols() {
            grid.is_fenced(cell, next)
        } else {
            !self.gaps.contains(&(cell, side))
        }
    }
}
