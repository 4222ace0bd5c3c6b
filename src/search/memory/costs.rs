//! What it costs to enter each cell, and the range of those costs, by which a kernel is chosen.
//!
//! A game may load its costs before every search, so a load finds only their range, which takes a
//! few vector instructions. Keeping the range through single edits takes a count of each cost.
//! Those are counted by the first search that needs them, at most once for each load.

use super::terrain::Terrain;
use crate::Cell;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::tile::{each_cell, get};
use core::num::NonZero;

/// For each cost, how many open cells have it.
pub type CostCounts = [Slot; 256];

/// The lowest and the highest cost of any open cell.
pub type CostRange = [NonZero<u8>; 2];

/// What is known of the costs as they now are.
pub struct Summary {
    range: Option<CostRange>,
    is_counted: bool,
}

impl Summary {
    pub const ALL_ONES: Self = Self { range: Some([NonZero::<u8>::MIN; 2]), is_counted: false };
}

pub struct Costs<'a> {
    /// Row by row. None is 0: a wall keeps the cost that it would have if it were opened.
    pub cells: &'a mut [u8],
    pub counts: &'a mut CostCounts,
    pub summary: &'a mut Summary,
}

impl Costs<'_> {
    /// Takes each cost other than 0, given a function that lends each row of `cols` of them.
    #[inline(always)]
    pub fn load<'r>(&mut self, cols: usize, row: impl Fn(usize) -> &'r [u8]) {
        // Less 1, the 0 of a wall wraps to above every cost.
        let (mut below_lowest, mut highest) = (u8::MAX, 0);
        for (index, cells) in self.cells.chunks_exact_mut(cols).enumerate() {
            for (old, &new) in cells.iter_mut().zip(row(index)) {
                *old = new | if new == 0 { *old } else { 0 };
                (below_lowest, highest) = (below_lowest.min(new.wrapping_sub(1)), highest.max(new));
            }
        }
        let range = range_of(below_lowest.wrapping_add(1), highest);
        *self.summary = Summary { range: Some(range), is_counted: false };
    }

    /// Notes that a cell is opened or closed, and gives it a new cost if there is one.
    pub fn set(&mut self, index: usize, [was_open, is_open]: [bool; 2], cost: Option<NonZero<u8>>) {
        self.count(self.cells[index], -i32::from(was_open));
        self.cells[index] = cost.map_or(self.cells[index], NonZero::get);
        self.count(self.cells[index], is_open.into());
        self.summary.range = None;
    }

    #[inline]
    pub fn range(&mut self, terrain: &Terrain) -> CostRange {
        self.summary.range.unwrap_or_else(|| self.find_range(terrain))
    }

    #[inline(never)]
    fn find_range(&mut self, terrain: &Terrain) -> CostRange {
        if !self.summary.is_counted {
            self.count_all(terrain);
        }
        let is_used = |count: &Slot| load(*count) > 0;
        let [lowest, highest] =
            [self.counts.iter().position(is_used), self.counts.iter().rposition(is_used)];
        *self.summary.range.insert(range_of(lowest.unwrap_or(0) as u8, highest.unwrap_or(0) as u8))
    }

    pub fn count_all(&mut self, terrain: &Terrain) {
        let shape = terrain.shape;
        self.counts.fill(Slot::default());
        for row in (0..shape.rows).step_by(8) {
            for corner in (0..shape.cols).step_by(8).map(|col| Cell::new(row, col)) {
                let open = get(terrain.open[shape.tile(corner)]);
                each_cell(corner, open)
                    .for_each(|cell| self.count(self.cells[shape.index(cell)], 1));
            }
        }
        *self.summary = Summary { range: None, is_counted: true };
    }

    #[inline]
    fn count(&mut self, cost: u8, change: i32) {
        let slot = &mut self.counts[usize::from(cost)];
        store(slot, load(*slot).wrapping_add_signed(change));
    }
}

/// Both are 0 if no cell is open.
#[inline]
fn range_of(lowest: u8, highest: u8) -> CostRange {
    [lowest, highest].map(|cost| NonZero::new(cost).unwrap_or(NonZero::<u8>::MIN))
}
