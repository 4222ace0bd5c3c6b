//! The mazes that can be put in a program's table. One maze is a wall or none for each cell, row
//! by row.

use super::table::Table;
use anyhow::Result;
use fastrand::Rng;
use ringmaze::Cell;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Mazes {
    pub table: Table,
    /// The values that the program gave its table.
    pub own: Vec<i32>,
    pub open: i32,
    pub wall: i32,
    /// The cells that keep their own value in every maze, such as an `S` or a border.
    pub kept: Vec<bool>,
    /// Those of the kept cells that are no part of the maze.
    pub closed: Vec<bool>,
}

impl Mazes {
    /// The values for the table.
    pub fn values(&self, walls: &[bool]) -> Vec<i32> {
        let value = |at: usize| match (self.kept[at], walls[at]) {
            (true, _) => self.own[at],
            (false, true) => self.wall,
            (false, false) => self.open,
        };
        (0..self.own.len()).map(value).collect()
    }

    /// The same, as bytes.
    pub fn memory(&self, walls: &[bool]) -> Vec<u8> {
        self.table.encode(&self.values(walls))
    }

    /// A definition to paste into the program.
    pub fn to_c(&self, walls: &[bool]) -> String {
        self.table.to_c(&self.values(walls))
    }

    /// Whether the program's own table has neither an open cell nor a wall at `index`.
    pub fn is_mark(&self, index: usize) -> bool {
        ![self.open, self.wall].contains(&self.own[index])
    }

    pub fn own_walls(&self) -> Vec<bool> {
        (0..self.own.len()).map(|at| self.closed[at] || self.own[at] == self.wall).collect()
    }

    /// The last row and the last column that have `cell`, or any value but 0 in the program's
    /// table.
    pub fn last_used_or(&self, cell: Cell) -> Cell {
        let used = self.table.cells().zip(&self.own).filter(|&(_, &value)| value != 0);
        used.fold(cell, |last, (it, _)| Cell::new(last.row.max(it.row), last.col.max(it.col)))
    }

    /// Closes the cells below and to the right of `last`.
    pub fn close_beyond(&mut self, last: Cell) {
        let cells = self.table.cells().enumerate();
        let beyond = cells.filter(|(_, cell)| cell.row > last.row || cell.col > last.col);
        self.close(beyond.map(|(index, _)| index));
    }

    pub fn close(&mut self, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            (self.kept[index], self.closed[index]) = (true, true);
        }
    }

    /// The cells that differ from one maze to the next.
    pub fn varied(&self) -> Vec<usize> {
        (0..self.kept.len()).filter(|&index| !self.kept[index]).collect()
    }

    /// Mazes other than the program's own, each once, and the same ones every time. The first has
    /// no walls.
    pub fn random(&self) -> impl Iterator<Item = Vec<bool>> {
        /// This many repeats in a row mean that a tiny maze has no more variants.
        const PATIENCE: usize = 1000;
        let (varied, mut rng) = (self.varied(), Rng::with_seed(1));
        let random =
            iter::from_fn(move || (!varied.is_empty()).then(|| self.any(&varied, &mut rng)));
        let mut mazes = iter::once(self.closed.clone()).chain(random);
        let hasher = RandomState::new();
        let mut seen = HashSet::from([hasher.hash_one(&self.own)]);
        iter::from_fn(move || {
            let is_new = |walls: &Vec<bool>| seen.insert(hasher.hash_one(self.values(walls)));
            mazes.by_ref().take(PATIENCE).find(is_new)
        })
    }

    /// Either scattered walls, or the program's own maze with a few cells flipped.
    fn any(&self, varied: &[usize], rng: &mut Rng) -> Vec<bool> {
        let mut walls = self.own_walls();
        if rng.u8(..4) == 0 {
            for _ in 0..rng.usize(1..=varied.len().isqrt()) {
                walls[varied[rng.usize(..varied.len())]] ^= true;
            }
        } else {
            let density = 0.05 + 0.4 * rng.f64();
            varied.iter().for_each(|&cell| walls[cell] = rng.f64() < density);
            // The corners are the usual ends, and a search that cannot start tests little.
            if rng.u8(..8) != 0 {
                (walls[varied[0]], walls[varied[varied.len() - 1]]) = (false, false);
            }
        }
        walls
    }

    /// Removes walls, many at a time and then singly, as long as `still_shows` accepts the simpler
    /// maze. It stops trying after `time`.
    pub fn shrink(
        &self,
        mut walls: Vec<bool>,
        time: Duration,
        mut still_shows: impl FnMut(&[bool]) -> Result<bool>,
    ) -> Result<Vec<bool>> {
        let (start, varied) = (Instant::now(), self.varied());
        let standing =
            |walls: &[bool]| Vec::from_iter(varied.iter().copied().filter(|&at| walls[at]));
        let mut at_once = standing(&walls).len().div_ceil(2);
        while at_once > 0 {
            let before = standing(&walls);
            for some in before.chunks(at_once).take_while(|_| start.elapsed() < time) {
                let mut simpler = walls.clone();
                some.iter().for_each(|&cell| simpler[cell] = false);
                if still_shows(&simpler)? {
                    walls = simpler;
                }
            }
            if standing(&walls).len() == before.len() {
                at_once /= 2;
            }
        }
        Ok(walls)
    }
}
