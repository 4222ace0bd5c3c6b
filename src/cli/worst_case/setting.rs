//! The worst maze for a program: one start, perhaps a goal, and cells that are always walls.
//!
//! A search that stops at its goal is the first part of a flood in which the goal is a dead end. If
//! that flood's peak comes after the goal has left the queue, a wall on the goal leaves the peak as
//! it is, and lets the search get there. So the two have the same worst case.

use super::board::{Board, MAX_SIDE, WallKind};
use super::bound::most_growth;
use super::bracket::{Bracket, Budget};
use super::exhaust::highest_peak;
use crate::rig::check_interrupt;
use anyhow::Result;
use ringmaze::{Cell, Order};

/// Trying every maze of more cells would be given up.
const MOST_CELLS_TO_EXHAUST: usize = 36;
/// Trying every maze from every start is given up after this many floods.
const FLOODS_FOR_ALL_STARTS: u64 = 1_500_000;

/// What all the mazes that a program can be given have in common.
#[derive(Clone)]
pub struct Setting {
    pub size: (u32, u32),
    pub start: Cell,
    pub goal: Option<Cell>,
    pub order: Order,
    /// For each cell, row by row, whether it is a wall in all of them, as in a border.
    pub always_walls: Vec<bool>,
}

/// The maze that needs the most slots among those found.
pub struct Fullest {
    /// For each cell, row by row. The goal may be one.
    pub walls: Vec<bool>,
    /// The most cells that a breadth-first search of it queues at once.
    pub peak: usize,
    /// No maze has a higher peak.
    pub safe: usize,
}

impl Setting {
    /// The same every time. Past `worst`'s largest size, it uses only that much around the start.
    pub fn fullest(&self, budget: Budget) -> Result<Fullest> {
        let ((top, rows), (left, cols)) =
            (window(self.start.row, self.size.0), window(self.start.col, self.size.1));
        let placed = |cell: Cell| Cell::new(top + cell.row, left + cell.col);
        let start = Cell::new(self.start.row - top, self.start.col - left);
        let allows = |from, to| Some(placed(from)) != self.goal && self.can_open(placed(to));
        let board = Board::with_steps((rows, cols), WallKind::Blocks, &[start], self.order, allows);
        let Bracket { found, safe } = Bracket::new(&board, 0, budget)?;

        let peak = found.peak();
        let peak_turn = found.lengths(0).position(|length| length == peak).unwrap_or(0);
        let mut walls = vec![true; self.always_walls.len()];
        for turn in 0..found.reached() {
            let cell = placed(board.cell(found.index(turn)));
            walls[self.index(cell)] = Some(cell) == self.goal && turn < peak_turn;
        }
        Ok(Fullest {
            walls,
            peak,
            safe: if (rows, cols) == self.size { safe } else { self.bound(&[self.start]) },
        })
    }

    pub fn can_try_every_maze(&self) -> bool {
        self.cells() <= MOST_CELLS_TO_EXHAUST
    }

    /// No search has a higher peak, whatever its start and goal.
    pub fn safe_from_any_start(&self) -> Result<usize> {
        let starts: Vec<Cell> = self.open_cells().collect();
        if !self.can_try_every_maze() || self.size.0.max(self.size.1) > MAX_SIDE {
            return Ok(self.bound(&starts));
        }
        // A search with a goal is the first part of a flood.
        let allows = |_, to| self.can_open(to);
        let board =
            |&start| Board::with_steps(self.size, WallKind::Blocks, &[start], self.order, allows);
        let exact =
            highest_peak(&starts.iter().map(board).collect::<Vec<_>>(), FLOODS_FOR_ALL_STARTS);
        check_interrupt()?;
        Ok(exact.unwrap_or_else(|| self.bound(&starts)))
    }

    /// The cells that are open in some maze, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.size;
        let cells = (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)));
        cells.filter(|&cell| self.can_open(cell))
    }

    /// Whether `cell` is inside, and open in some maze.
    pub fn can_open(&self, cell: Cell) -> bool {
        cell.row < self.size.0 && cell.col < self.size.1 && !self.always_walls[self.index(cell)]
    }

    /// The place of a cell that is inside, row by row.
    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.size.1 as usize + cell.col as usize
    }

    /// How many cells are open in some maze.
    pub fn cells(&self) -> usize {
        self.always_walls.iter().filter(|&&is_wall| !is_wall).count()
    }

    /// How many pairs of those are side by side.
    pub fn neighbour_pairs(&self) -> usize {
        let beside = self.open_cells().flat_map(|it| self.order.neighbours(it));
        beside.filter(|&it| self.can_open(it)).count() / 2
    }

    /// The safe size from any one of `starts`, by the formula alone. It grows with `beside`.
    fn bound(&self, starts: &[Cell]) -> usize {
        let beside = |&start| self.order.neighbours(start).filter(|&it| self.can_open(it)).count();
        let beside = starts.iter().map(beside).max().unwrap_or(0);
        (beside + most_growth(self.size, self.cells() - 1 - beside)).max(1)
    }
}

/// The first and the number of the rows or columns that are searched, out of `side`.
fn window(start: u32, side: u32) -> (u32, u32) {
    let len = side.min(MAX_SIDE);
    (start.saturating_sub(len / 2).min(side - len), len)
}
