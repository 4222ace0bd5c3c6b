//! The widths of a maze's layers, kept up to date as its walls change.
//!
//! A flip changes the order of most of a flood, but the distances of few cells. So this is much
//! less work than a [`History`](super::history::History), the more so the larger the maze.
//!
//! A cell's distance is one more than the least among the cells from which it can be entered.
//! A flip is repaired in two passes. The first forgets each distance that has lost its support, and
//! then those that rested on it. The second lowers every distance that it can:
//!
//! ```text
//! before     forgotten  lowered
//! 0 1 2 3    0 # ? ?    0 # 4 5
//! 1 2 3 4    1 2 3 4    1 2 3 4
//! ```

use super::board::{Board, CellIndex, Openings, WAYS, Wall, WayIndex, includes};
use std::collections::VecDeque;
use std::{hint, mem};

#[derive(Clone)]
pub struct LayerWidths<'a> {
    pub board: &'a Board,
    maze: Openings,
    /// For each cell. Those that are not reached have `far`.
    distances: Vec<u16>,
    /// More than any distance.
    far: u16,
    /// For each distance, and `far` too.
    widths: Vec<u32>,
    /// The sum of the squares of `widths`.
    squares: u32,
    /// The distances that this flip has overwritten, oldest first.
    journal: Vec<(CellIndex, u16)>,
    /// The cells whose neighbours a pass has yet to look at.
    pending: VecDeque<CellIndex>,
}

impl<'a> LayerWidths<'a> {
    pub fn new(board: &'a Board, maze: Openings) -> Self {
        let far = board.cells() as u16;
        let mut widths = vec![0; board.cells() + 1];
        widths[board.cells()] = board.indices() as u32;
        let (distances, squares) = (vec![far; board.indices()], (board.indices() as u32).pow(2));
        let (journal, pending) = (Vec::new(), VecDeque::new());
        let mut layers = Self { board, maze, distances, far, widths, squares, journal, pending };
        for &source in &board.sources {
            layers.lower(source, 0);
        }
        layers.spread();
        layers
    }

    pub fn maze(&self) -> &Openings {
        &self.maze
    }

    /// The sum of the squares of the layers' widths.
    pub fn squares(&self) -> u32 {
        self.squares - self.widths[usize::from(self.far)].pow(2)
    }

    /// Flips `wall`, if that changes no distance or `approve` likes the new
    /// [`squares`](Self::squares). Returns how many distances it wrote, as a measure of its work.
    pub fn flip_if(&mut self, wall: &Wall, approve: impl FnOnce(u32) -> bool) -> usize {
        self.maze.flip(wall);
        // Of the two cells beside a fence, only the farther can owe its distance to the other.
        let ends = wall.iter().map(|step| step.to);
        let index = ends.max_by_key(|&index| self.distances[index]).unwrap_or_default();
        let (distance, supported) = (self.distances[index], self.supported(index));
        if supported == distance {
            return 0;
        }

        let old_squares = self.squares;
        self.journal.clear();
        if supported < distance {
            self.lower(index, supported);
        } else {
            self.forget(index);
        }
        self.spread();
        if !approve(self.squares()) {
            self.maze.flip(wall);
            for &(index, old) in self.journal.iter().rev() {
                let new = mem::replace(&mut self.distances[index], old);
                self.widths[usize::from(new)] -= 1;
                self.widths[usize::from(old)] += 1;
            }
            self.squares = old_squares;
        }
        self.journal.len()
    }

    /// The first pass. It goes outward in order, so a cell's supports are settled before it is.
    /// Each cell that it forgets is then given the best that its neighbours offer.
    fn forget(&mut self, index: CellIndex) {
        self.pending.push_back(index);
        while let Some(index) = self.pending.pop_front() {
            let distance = self.distances[index];
            if distance == self.far || self.supported(index) == distance {
                continue;
            }
            self.set(index, self.far);
            for next in self.exits(index) {
                if self.distances[next] == distance + 1 {
                    self.pending.push_back(next);
                }
            }
        }
        for entry in 0..self.journal.len() {
            let (index, _) = self.journal[entry];
            self.lower(index, self.supported(index));
        }
    }

    /// The second pass.
    fn spread(&mut self) {
        while let Some(index) = self.pending.pop_front() {
            let distance = self.distances[index];
            for next in self.exits(index) {
                self.lower(next, distance + 1);
            }
        }
    }

    /// The cells that can be entered from `index`.
    fn exits(&self, index: CellIndex) -> impl Iterator<Item = CellIndex> + use<> {
        let (ways, offsets) = (self.maze.exits[index], self.board.offsets);
        let open = WAYS.iter().copied().filter(move |&way| includes(ways, way));
        open.map(move |way| index.wrapping_add_signed(offsets[way]))
    }

    /// The distance that its neighbours give to `index`.
    fn supported(&self, index: CellIndex) -> u16 {
        let through = |way: WayIndex| {
            let before = self.distances[index.wrapping_add_signed(-self.board.offsets[way])];
            hint::select_unpredictable(
                includes(self.maze.entries[index], way),
                before + 1,
                self.far,
            )
        };
        self.far.min(through(0)).min(through(1)).min(through(2)).min(through(3))
    }

    fn lower(&mut self, index: CellIndex, distance: u16) {
        if distance < self.distances[index] {
            self.set(index, distance);
            self.pending.push_back(index);
        }
    }

    fn set(&mut self, index: CellIndex, distance: u16) {
        let old = mem::replace(&mut self.distances[index], distance);
        self.journal.push((index, old));
        let (from, to) = (usize::from(old), usize::from(distance));
        // The squares of w and w + 1 differ by 2w + 1.
        self.widths[from] -= 1;
        self.squares -= 2 * self.widths[from] + 1;
        self.squares += 2 * self.widths[to] + 1;
        self.widths[to] += 1;
    }
}
