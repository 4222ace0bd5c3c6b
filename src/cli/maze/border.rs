//! The edge of a maze, and the ways through it.

use super::legend::Meaning;
use super::{Maze, Side, zeroed};
use anyhow::Result;
use ringmaze::Cell;

impl Maze {
    /// The sides that face outward, clockwise from the top left.
    pub fn outer_sides(&self) -> impl Iterator<Item = (Cell, Side)> {
        let (rows, cols) = self.size();
        let top = (0..cols).map(|col| (Cell::new(0, col), Side::Top));
        let right = (0..rows).map(move |row| (Cell::new(row, cols - 1), Side::Right));
        let bottom = (0..cols).rev().map(move |col| (Cell::new(rows - 1, col), Side::Bottom));
        let left = (0..rows).rev().map(|row| (Cell::new(row, 0), Side::Left));
        top.chain(right).chain(bottom).chain(left)
    }
}

/// The outermost cells.
pub struct Border<'a> {
    maze: &'a Maze,
    /// Whether each is a wall: the top and bottom rows, then the left and right columns.
    walls: [Vec<bool>; 4],
}

impl<'a> Border<'a> {
    pub fn new(maze: &'a Maze) -> Result<Self> {
        let (rows, cols) = (maze.sheet.rows, maze.sheet.cols);
        let line = |first: usize, step: usize, length: usize| -> Result<Vec<bool>> {
            let mut walls = zeroed(length, maze.size())?;
            let kinds = maze.sheet.cells_at((first..).step_by(step).take(length));
            walls
                .iter_mut()
                .zip(kinds)
                .for_each(|(wall, kind)| *wall = maze.meanings[kind] == Meaning::Wall);
            Ok(walls)
        };
        let [top, bottom] = [0, rows - 1].map(|row| line(row * cols, 1, cols));
        let [left, right] = [0, cols - 1].map(|col| line(col, cols, rows));
        Ok(Self { maze, walls: [top?, bottom?, left?, right?] })
    }

    pub fn is_wall(&self, Cell { row, col }: Cell) -> bool {
        let [top, bottom, left, right] = &self.walls;
        match (row as usize, col as usize) {
            (0, col) => top[col],
            (row, 0) => left[row],
            (row, col) if row == left.len() - 1 => bottom[col],
            (row, _) => right[row],
        }
    }

    pub fn is_open(&self) -> bool {
        !self.walls.iter().any(|line| line.contains(&true))
    }

    /// The cells of each open run, all in reading order. Stops at more than two.
    pub fn gaps(&self) -> Vec<Vec<Cell>> {
        let is_shut = |(cell, side)| self.is_wall(cell) || self.maze.is_fenced(cell, side);
        let sides = || self.maze.outer_sides();
        // From a shut side to the same again, so that no run is cut in two.
        let Some(first) = sides().position(is_shut) else { return Vec::new() };
        let (mut gaps, mut gap) = (Vec::new(), Vec::new());
        for (cell, side) in sides().skip(first).chain(sides().take(first + 1)) {
            if !is_shut((cell, side)) {
                gap.push(cell);
            } else if !gap.is_empty() && gaps.len() <= 2 {
                gap.sort_by_key(|cell| (cell.row, cell.col));
                gaps.push(std::mem::take(&mut gap));
            }
        }
        gaps.sort_by_key(|gap| (gap[0].row, gap[0].col));
        // In a maze one cell thick, an open cell shows on both sides and is no way through.
        gaps.dedup_by_key(|gap| gap[0]);
        gaps
    }
}
