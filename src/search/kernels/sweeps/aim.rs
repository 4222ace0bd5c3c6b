//! The estimate that draws the visits toward a goal: 15/16 of that of A*.
//!
//! With the whole estimate, the squares on even ground would all have the same key. They would be
//! visited in no useful order, and each many times. This way, those nearer the start come first.

use super::relax::Rows;
use crate::Cell;
use crate::search::memory::moves::Estimate;
use crate::search::primitives::lanes::Lanes;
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

    /// Adds the estimate from each cell of the square at `corner`.
    #[inline(always)]
    pub fn add_to<L: Lanes>(self, proof: L::Proof, keys: &mut Rows<L>, corner: Cell) {
        let across = core::array::from_fn(|n| (corner.col + n as u32).abs_diff(self.goal.col));
        let across = L::from_array(proof, across);
        for (row, keys) in (corner.row..).zip(keys) {
            let down = L::splat(proof, row.abs_diff(self.goal.row));
            let steps = down.max(across).wrapping_mul(L::splat(proof, self.step));
            let slants = down.min(across).wrapping_mul(L::splat(proof, self.slant));
            let estimate = steps.saturating_add(slants).shifted_right(L::splat(proof, 4));
            *keys = keys.saturating_add(estimate);
        }
    }
}
