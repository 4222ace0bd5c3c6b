//! Expands a cell to its neighbours, for Dijkstra's search and for A*.
//!
//! Each legal move offers its neighbour a key: the distance by that move, plus a guess at the rest
//! of the way if there is a goal. The neighbour keeps the lowest key that it is offered. With steps
//! of cost 10 and 14, and no guess, a cell at distance 50 offers:
//!
//! ```text
//!   cell costs      offers
//!    1  3  #        64  80   -       The top right is a wall. The bottom right is open, but the
//!    1  .  #        60  50   -       move there would cut a corner.
//!    2  1  1        78  60   -
//! ```
//!
//! Which offers win cannot be predicted. So it first tries them all without a branch, and then
//! queues the winners in one loop.
//!
//! Invariant: a cell is expanded when it has the lowest key of any queued cell. Moves cost at least
//! 1, so no later offer can beat that key, and its distance is final.

use super::Search;
use crate::way::{Step, Steps};
use crate::{Cell, Rules};
use core::hint::select_unpredictable as select;

impl Search<'_> {
    #[inline(always)]
    pub(super) fn expand(&mut self, cell: Cell, distance: u64, guess: impl Fn(Cell) -> u64) {
        let (shape, exits) = (self.moves.shape(), self.moves.exits(cell));
        let here = shape.index(cell);
        let (mut keys, mut winners) = ([0; 8], Steps::NONE);
        let mut consider = |step: Step| {
            // An illegal move may lead outside the grid. It is tried on this cell, and then dropped.
            let (down, right) = step.offset();
            let there =
                here.wrapping_add_signed(down as isize * shape.cols as isize + right as isize);
            let there = select(exits.has(step), there, here);
            let key = distance + self.moves.cost(step, there) + guess(cell.step(step));
            keys[step as usize] = key;
            winners.add_if(step, key < self.queue.key(there).into());
        };
        for step in &Step::ALL[..4] {
            consider(*step);
        }
        if self.moves.has(Rules::DIAGONALS) {
            for step in &Step::ALL[4..] {
                consider(*step);
            }
        }
        for step in winners.and(exits) {
            self.offer(cell.step(step), keys[step as usize], step);
        }
    }
}
