//! The widths of a maze's layers, kept up to date as its walls change.
//!
//! A flip changes the order of most of a flood, but the distances of few cells. So this is much
//! less work than a [`Flood`](super::flood::Flood), the more so the larger the maze.
//!
//! A cell's distance is one more than the least among the cells from which it can be entered.
//! A flip is mended in two passes. The first forgets each distance that has lost its support, and
//! then those that rested on it. The second lowers every distance that it can:
//!
//! ```text
//! before     forgotten  lowered
//! 0 1 2 3    0 # ? ?    0 # 4 5
//! 1 2 3 4    1 2 3 4    1 2 3 4
//! ```

use super::maze::{Board, Maze, Spot, WAYS, Wall, Way, includes};
use std::collections::VecDeque;
use std::{hint, mem};

#[derive(Clone)]
pub struct Layers<'a> {
    board: &'a Board,
    maze: Maze,
    /// For each spot. Those that are not reached have `far`.
    distances: Vec<u16>,
    /// More than any distance.
    far: u16,
    /// For each distance, and `far` too.
    widths: Vec<u32>,
    /// The sum of the squares of `widths`.
    squares: u32,
    /// The distances that this flip has overwritten, oldest first.
    journal: Vec<(Spot, u16)>,
    /// The cells whose neighbours a pass has yet to look at.
    pending: VecDeque<Spot>,
}

impl<'a> Layers<'a> {
    pub fn new(board: &'a Board, maze: Maze) -> Self {
        let far = board.cells() as u16;
        let mut widths = vec![0; board.cells() + 1];
        widths[board.cells()] = board.spots() as u32;
        let (distances, squares) = (vec![far; board.spots()], (board.spots() as u32).pow(2));
        let (journal, pending) = (Vec::new(), VecDeque::new());
        let mut layers = Self { board, maze, distances, far, widths, squares, journal, pending };
        for &source in &board.sources {
            layers.lower(source, 0);
        }
        layers.spread();
        layers
    }

    pub fn maze(&self) -> &Maze {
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
        let spot = ends.max_by_key(|&spot| self.distances[spot]).unwrap_or_default();
        let (distance, supported) = (self.distances[spot], self.supported(spot));
        if supported == distance {
            return 0;
        }

        let old_squares = self.squares;
        self.journal.clear();
        if supported < distance {
            self.lower(spot, supported);
        } else {
            self.forget(spot);
        }
        self.spread();
        if !approve(self.squares()) {
            self.maze.flip(wall);
            for &(spot, old) in self.journal.iter().rev() {
                let new = mem::replace(&mut self.distances[spot], old);
                self.widths[usize::from(new)] -= 1;
                self.widths[usize::from(old)] += 1;
            }
            self.squares = old_squares;
        }
        self.journal.len()
    }

    /// The first pass. It goes outward in order, so a cell's supports are settled before it is.
    /// Each cell that it forgets is then given the best that its neighbours offer.
    fn forget(&mut self, spot: Spot) {
        self.pending.push_back(spot);
        while let Some(spot) = self.pending.pop_front() {
            let distance = self.distances[spot];
            if distance == self.far || self.supported(spot) == distance {
                continue;
            }
            self.set(spot, self.far);
            for next in self.exits(spot) {
                if self.distances[next] == distance + 1 {
                    self.pending.push_back(next);
                }
            }
        }
        for entry in 0..self.journal.len() {
            let (spot, _) = self.journal[entry];
            self.lower(spot, self.supported(spot));
        }
    }

    /// The second pass.
    fn spread(&mut self) {
        while let Some(spot) = self.pending.pop_front() {
            let distance = self.distances[spot];
            for next in self.exits(spot) {
                self.lower(next, distance + 1);
            }
        }
    }

    /// The spots that can be entered from `spot`.
    fn exits(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        let (ways, offsets) = (self.maze.exits[spot], self.board.offsets);
        let open = WAYS.into_iter().filter(move |&way| includes(ways, way));
        open.map(move |way| spot.wrapping_add_signed(offsets[way]))
    }

    /// The distance that its neighbours give to `spot`.
    fn supported(&self, spot: Spot) -> u16 {
        let through = |way: Way| {
            let before = self.distances[spot.wrapping_add_signed(-self.board.offsets[way])];
            hint::select_unpredictable(includes(self.maze.entries[spot], way), before + 1, self.far)
        };
        WAYS.into_iter().map(through).fold(self.far, u16::min)
    }

    fn lower(&mut self, spot: Spot, distance: u16) {
        if distance < self.distances[spot] {
            self.set(spot, distance);
            self.pending.push_back(spot);
        }
    }

    fn set(&mut self, spot: Spot, distance: u16) {
        let old = mem::replace(&mut self.distances[spot], distance);
        self.journal.push((spot, old));
        let (from, to) = (usize::from(old), usize::from(distance));
        // The squares of w and w + 1 differ by 2w + 1.
        self.widths[from] -= 1;
        self.squares -= 2 * self.widths[from] + 1;
        self.squares += 2 * self.widths[to] + 1;
        self.widths[to] += 1;
    }
}
