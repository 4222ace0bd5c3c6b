//! The estimate that draws the visits toward a goal: 15/16 of that of A*.
//!
//! With the whole estimate, the squares on even ground would all have the same key. They would be
//! visited in no useful order, and each many times. This way, those nearer the start come first.

use crate::Cell;
use crate::search::memory::moves::Estimate;
use crate::search::primitives::lanes::{Lanes, all_ones};
use crate::search::primitives::shape::Shape;

#[derive(Clone, Copy)]
pub struct Aim {
    pub goal: Cell,
    /// In sixteenths: what each step costs, and what a diagonal one costs more.
    step: u32,
    slant: u32,
}

impl Aim {
    /// It is lower still if it would not otherwise fit in 32 bits.
    #[inline]
    pub fn new(Estimate { goal, straight, diagonal }: Estimate, shape: Shape) -> Self {
        let most = u32::MAX / (shape.rows + shape.cols);
        let [straight, diagonal] = [straight, diagonal].map(|cost| (15 * cost).min(most));
        Self { goal, step: straight, slant: diagonal - straight }
    }

    /// Adds the estimate to each cell on the bottom, top, right and left edge of the square at `corner`.
    #[inline(always)]
    pub fn add_to<const N: usize, L: Lanes<N>>(
        self,
        proof: L::Proof,
        edges: [L; 4],
        corner: Cell,
    ) -> [L; 4] {
        let down = self.along::<N, L>(proof, corner.row, self.goal.row);
        let across = self.along::<N, L>(proof, corner.col, self.goal.col);
        let last = Cell::new(corner.row + N as u32 - 1, corner.col + N as u32 - 1);
        // The longer of the ways down and across takes a step for each cell, and the shorter a slant.
        // A slant costs no more than a step, so that is the dearer of the two ways to pair them.
        let add = {
            #[inline(always)]
            |edge: L, [steps, slants]: [L; 2], cells: u32| {
                let steps = steps.saturating_add(L::splat(proof, cost::<N>(cells, self.slant)));
                let slants = slants.saturating_add(L::splat(proof, cost::<N>(cells, self.step)));
                edge.saturating_add(steps.max(slants))
            }
        };
        [
            add(edges[0], across, last.row.abs_diff(self.goal.row)),
            add(edges[1], across, corner.row.abs_diff(self.goal.row)),
            add(edges[2], down, last.col.abs_diff(self.goal.col)),
            add(edges[3], down, corner.col.abs_diff(self.goal.col)),
        ]
    }

    /// For `N` rows or columns from `first` on, the costs of the steps and of the slants to `goal`.
    #[inline(always)]
    fn along<const N: usize, L: Lanes<N>>(self, proof: L::Proof, first: u32, goal: u32) -> [L; 2] {
        let cells = |n: usize| (first + n as u32).abs_diff(goal);
        [
            L::from_fn(proof, |n| cost::<N>(cells(n), self.step)),
            L::from_fn(proof, |n| cost::<N>(cells(n), self.slant)),
        ]
    }
}

/// So many times `sixteenths`, or else the most that a lane holds.
#[inline(always)]
fn cost<const N: usize>(cells: u32, sixteenths: u32) -> u32 {
    (cells * sixteenths / 16).min(all_ones::<N>())
}
