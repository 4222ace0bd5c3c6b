//! Dijkstra's search and A*, which expand a cell to its neighbours.
//!
//! Each legal move *offers* its neighbour a key: the distance by that move, plus for A* a guess at
//! the rest of the way. The neighbour keeps the lowest key that it is offered. With steps of cost 10
//! and 14, and no guess, a cell at distance 50 offers:
//!
//! ```text
//!   cell costs      offers
//!    1  3  1        64  80   -       The cell on the right is a wall. The two beside it are
//!    1  .  #        60  50   -       open, but the moves there would cut its corners.
//!    2  1  1        78  60   -
//! ```
//!
//! Invariant: a cell is expanded when no queued cell or waiting offer has a lower key. No later
//! offer can then beat that key, so its distance is final.
//!
//! Which offers win cannot be predicted. So Dijkstra's search gathers the likely winners of many
//! cells without a branch, and then makes those offers in one loop. That is safe for as long as the
//! cells are less than the cheapest move apart: none of them can then improve on another.

use super::moves::{Guess, Moves};
use super::{Flow, Search};
use crate::way::{Step, Steps};
use crate::{Cell, Error, Rules, UNREACHED};
use core::hint::select_unpredictable as select;

/// The most offers that wait. A small machine has little stack for them.
const BATCH: usize = if usize::BITS >= 64 { 64 } else { 8 };

/// Offers that have not yet been made.
struct Batch {
    cells: [u32; BATCH],
    keys: [u32; BATCH],
    steps: [Step; BATCH],
    len: usize,
}

impl Search<'_> {
    /// A*. Says whether it found the goal.
    pub(super) fn by_neighbours(&mut self, start: Cell, guess: Guess) -> bool {
        self.offer(start, guess.from(start), Step::Down);
        while let Some((cell, key)) = self.pop() {
            if cell == guess.goal {
                return true;
            }
            let distance = u64::from(key) - guess.from(cell);
            for step in self.moves.exits(cell) {
                let to = cell.step(step);
                let cost = self.cost(step, self.moves.shape().index(to));
                self.offer(to, distance + cost + guess.from(to), step);
            }
        }
        false
    }

    /// Dijkstra's search from the queued cells, as far as `max`. It reports each cell and its
    /// distance, nearest first. If `report` stops it, it returns that cell.
    pub(super) fn sweep(
        &mut self,
        max: u32,
        mut report: Option<&mut dyn FnMut(Cell, u32) -> Flow>,
    ) -> Result<Option<Cell>, Error> {
        let mut batch =
            Batch { cells: [0; BATCH], keys: [0; BATCH], steps: [Step::Down; BATCH], len: 0 };
        let (moves, slack, mut farthest) = (self.moves, self.moves.cheapest() - 1, 0);
        while let Some(mut popped) = self.queue.pop(max) {
            let limit = popped.1.saturating_add(slack).min(max);
            loop {
                let (index, distance) = popped;
                let cell = moves.shape().cell(index);
                if report.as_mut().is_some_and(|report| report(cell, distance).is_break()) {
                    return Ok(Some(cell));
                }
                self.gather(&moves, popped, moves.exits(cell), &mut batch);
                farthest = distance;
                match (batch.len + Step::ALL.len() <= BATCH).then(|| self.queue.pop(limit)) {
                    Some(Some(next)) => popped = next,
                    _ => break,
                }
            }
            for n in 0..core::mem::take(&mut batch.len) {
                self.offer_at(batch.cells[n] as usize, batch.keys[n].into(), batch.steps[n]);
            }
        }
        // Whatever is too far to measure is also past any cap.
        let may_have_left_cells =
            max == UNREACHED && farthest.saturating_add(Moves::DEAREST) == UNREACHED;
        if may_have_left_cells && self.has_left_cells() { Err(Error::TooFar) } else { Ok(None) }
    }

    /// Adds to `batch` each offer from a cell that beats its neighbour's key. Every offer is written
    /// past the end, and the batch grows over it only if it does.
    #[inline(always)]
    fn gather(
        &self,
        moves: &Moves,
        (here, distance): (usize, u32),
        exits: Steps,
        batch: &mut Batch,
    ) {
        let mut len = batch.len;
        let mut consider = |step: Step| {
            // An illegal move may lead outside the grid. It is tried on this cell, and so loses.
            let (down, right) = step.offset();
            let delta = down as isize * moves.shape().cols as isize + right as isize;
            let there = select(exits.has(step), here.wrapping_add_signed(delta), here);
            let key = u64::from(distance) + moves.cost(step, self.queue.nodes.cost(there));
            let slot = len % BATCH;
            (batch.cells[slot], batch.keys[slot], batch.steps[slot]) =
                (there as u32, key as u32, step);
            len += usize::from(key < self.queue.key(there).into());
        };
        consider(Step::Down);
        consider(Step::Up);
        consider(Step::Right);
        consider(Step::Left);
        if moves.has(Rules::DIAGONALS) {
            consider(Step::DownRight);
            consider(Step::UpLeft);
            consider(Step::DownLeft);
            consider(Step::UpRight);
        }
        batch.len = len;
    }

    /// Whether a finished search has a move to a cell that it gave no key. That key did not fit.
    #[cold]
    fn has_left_cells(&self) -> bool {
        let shape = self.moves.shape();
        self.queue.settled().map(|index| shape.cell(index)).any(|cell| {
            let mut exits = self.moves.exits(cell);
            exits.any(|step| self.queue.key(shape.index(cell.step(step))) == UNREACHED)
        })
    }
}
