//! Dijkstra's search and A*, which expand a cell to its neighbours.
//!
//! Each legal move *offers* its neighbour a key: the distance by that move, plus for A* an estimate
//! of the rest of the way. The neighbour keeps the lowest key that it is offered. With steps of
//! cost 10 and 14, and no estimate, a cell at distance 50 offers:
//!
//! ```text
//!   cell costs      offers
//!    1  3  1        64  80   -       The cell on the right is a wall. Those above and below
//!    1  .  #        60   .   -       it are open, but the moves there would cut its corners.
//!    2  1  1        78  60   -
//! ```
//!
//! Invariant: a cell is expanded when no queued cell or waiting offer has a lower key. No later
//! offer can then beat that key, so its distance is final.
//!
//! Which offers win cannot be predicted, and a neighbour's node is seldom in the nearest cache. So
//! Dijkstra's search takes a batch of cells, finds all their winning offers without a branch, and
//! then makes those in one loop. That is safe while the cells are less than the cheapest move
//! apart: none of them can then improve on another.

use super::BestFirst;
use crate::search::memory::OnReach;
use crate::search::memory::moves::{Estimate, Moves};
use crate::search::primitives::tile::each_bit;
use crate::way::{Step, Steps};
use crate::{Cell, Error, Rules, UNREACHED};
use core::ops::Range;

/// The size of a batch decides between ties, so it must not depend on the CPU.
const WORD: usize = u32::BITS as usize;

impl BestFirst<'_> {
    /// A*. Says whether it found the goal. It goes on through the keys that equal the goal's, so
    /// every cell on every cheapest path has its distance.
    #[inline(never)]
    pub fn through_ties(&mut self, start: Cell, estimate: Estimate) -> bool {
        let (shape, goal) = (self.moves.shape(), self.moves.shape().index(estimate.goal));
        self.offer(start, estimate.from(start), Step::Down);
        while let Some((index, key)) = self.queue.pop(self.queue.key(goal)) {
            self.expand(shape.cell(index), key, estimate);
        }
        self.queue.key(goal) != UNREACHED
    }

    /// A* that stops at the goal, and gives up unless it keeps getting closer. On ground that is
    /// mostly even, countless paths tie, and this follows just one of them.
    pub fn while_closing_in(&mut self, start: Cell, estimate: Estimate) -> bool {
        /// The cells that it may expand without getting closer: enough to go round a small obstacle.
        const SPARE_CELLS: u32 = 12;
        /// And for each step by which it gets closer: its own, and one to the side.
        const CELLS_A_STEP: u32 = 2;
        /// The paths that tie can fill the rectangle between the ends, and the sweeps would cover
        /// all of it. So there is one more spare cell for so much of its area,
        const AREA_A_SPARE_CELL: u32 = 256;
        /// and one more a step for so much of its width.
        const WIDTH_A_CELL: u32 = 32;
        let (down, across) =
            (start.row.abs_diff(estimate.goal.row), start.col.abs_diff(estimate.goal.col));
        let cells_a_step = CELLS_A_STEP + down.min(across) / WIDTH_A_CELL;
        let (mut closest, mut allowed) =
            (down + across, SPARE_CELLS + down * across / AREA_A_SPARE_CELL);
        self.offer(start, estimate.from(start), Step::Down);
        while let Some((cell, key)) = self.pop() {
            let gained = closest.saturating_sub(cell.manhattan(estimate.goal));
            (closest, allowed) = (closest - gained, allowed + cells_a_step * gained - 1);
            if closest == 0 || allowed == 0 {
                break;
            }
            self.expand(cell, key, estimate);
        }
        closest == 0
    }

    #[inline(never)]
    fn expand(&mut self, cell: Cell, key: u32, estimate: Estimate) {
        let distance = u64::from(key) - estimate.from(cell);
        for step in self.moves.exits(cell) {
            let to = cell.step(step);
            let cost = self.moves.cost(step, [cell, to].map(|cell| self.moves.shape().index(cell)));
            self.offer(to, distance + cost + estimate.from(to), step);
        }
    }

    /// Dijkstra's search from the queued cells, as far as `max`. It reports each cell and its
    /// distance, nearest first. If `report` stops it, it returns that cell.
    pub fn settle(&mut self, max: u32, report: Option<OnReach>) -> Result<Option<Cell>, Error> {
        let stopped = if self.moves.has(Rules::DIAGONALS) {
            self.cpu.run(
                self,
                #[inline(always)]
                |search| search.settle_by::<8>(max, report),
            )
        } else {
            self.cpu.run(
                self,
                #[inline(always)]
                |search| search.settle_by::<4>(max, report),
            )
        };
        // Whatever is too far to measure is also past any cap.
        if stopped.is_none() && max == UNREACHED && self.has_left_cells() {
            Err(Error::TooFar)
        } else {
            Ok(stopped)
        }
    }

    /// A batch is as many cells as have a bit for each of their `STEPS` in one word.
    #[inline(always)]
    fn settle_by<const STEPS: usize>(
        &mut self,
        max: u32,
        mut report: Option<OnReach>,
    ) -> Option<Cell> {
        let (shape, slack) = (self.moves.shape(), self.moves.cheapest().saturating_sub(1));
        let deltas: [isize; STEPS] =
            core::array::from_fn(|step| Step::from_bits(step).delta(shape.cols as usize));
        let mut batch = [0; WORD / 4];
        while let Some((first, distance)) = self.queue.pop(max) {
            let (limit, mut len) = (distance.saturating_add(slack).min(max), 1);
            batch[0] = first as u32;
            while len < WORD / STEPS
                && let Some((index, _)) = self.queue.pop(limit)
            {
                (batch[len], len) = (index as u32, len + 1);
            }

            let mut winners = 0;
            for (n, &index) in batch[..len].iter().enumerate() {
                let (cell, distance) = (shape.cell(index as usize), self.queue.key(index as usize));
                if report.as_mut().is_some_and(|report| report(cell, distance).is_break()) {
                    return Some(cell);
                }
                let (from, exits) = ((index as usize, distance), self.moves.exits(cell));
                let mut better = self.better_than_now(from, &deltas, 0..4);
                // In narrow corridors no diagonal is ever legal, and elsewhere one nearly always
                // is.
                if STEPS > 4 && exits.and(Steps::STRAIGHT) != exits {
                    better = better.or(self.better_than_now(from, &deltas, 4..STEPS));
                }
                winners |= better.and(exits).index() << (n * STEPS);
            }

            for winner in each_bit(winners as u64).map(|bit| bit as usize) {
                let (from, step) =
                    (batch[winner / STEPS] as usize, Step::from_bits(winner % STEPS));
                let to = from.wrapping_add_signed(deltas[winner % STEPS]);
                self.offer_at(
                    to,
                    u64::from(self.queue.key(from)) + self.moves.cost(step, [from, to]),
                    step,
                );
            }
        }
        None
    }

    /// Which of these steps from a cell would beat a key, whether they are legal or not.
    #[inline(always)]
    fn better_than_now(
        &self,
        (from, distance): (usize, u32),
        deltas: &[isize],
        steps: Range<usize>,
    ) -> Steps {
        let mut better = 0;
        for step in steps {
            let to = from.wrapping_add_signed(deltas[step]);
            let is_better = to < self.queue.nodes.len()
                && u64::from(distance) + self.moves.cost(Step::from_bits(step), [from, to])
                    < self.queue.key(to).into();
            better |= usize::from(is_better) << step;
        }
        Steps::from_index(better)
    }

    /// Whether a finished search has a move to a cell that it gave no key.
    #[inline(never)]
    fn has_left_cells(&self) -> bool {
        // The settled cells come farthest first, and only the farthest can have such a move.
        let key = |index| self.queue.key(index);
        let mut far =
            self.queue.settled().take_while(|&index| key(index) >= UNREACHED - Moves::DEAREST);
        far.any(|index| self.moves.leads_past_32_bits(index, key))
    }
}
