//! What the weighted searches keep for each cell. It is all in one *node*, so that looking at a
//! neighbour touches one line of the cache.

use crate::way::Step;

/// | Bytes | Field |
/// |---|---|
/// | 0 to 11 | The three [`Number`]s |
/// | 12 | The cost of entering the cell. It is never 0: a wall keeps the cost that it would have if it were opened |
/// | 13 | The step by which the cell got its key |
pub type Node = [u8; 14];
const COST: usize = 12;
const ARRIVAL: usize = 13;

/// A node's 32-bit fields, by their offsets. They belong to the [queue](super::buckets).
#[derive(Clone, Copy)]
pub enum Number {
    Key = 0,
    Next = 4,
    Previous = 8,
}

/// A node for each cell, row by row.
pub struct Nodes<'a>(pub &'a mut [Node]);

impl Nodes<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, cell: usize, field: Number) -> u32 {
        u32::from_ne_bytes(self.0[cell].as_chunks().0[field as usize / 4])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, field: Number, value: u32) {
        self.0[cell].as_chunks_mut().0[field as usize / 4] = value.to_ne_bytes();
    }

    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u8 {
        self.0[cell][COST]
    }

    #[inline(always)]
    pub fn set_cost(&mut self, cell: usize, cost: u8) {
        debug_assert_ne!(cost, 0);
        self.0[cell][COST] = cost;
    }

    #[inline(always)]
    pub fn arrival(&self, cell: usize) -> Step {
        Step::from_bits(self.0[cell][ARRIVAL].into())
    }

    #[inline(always)]
    pub fn set_arrival(&mut self, cell: usize, step: Step) {
        self.0[cell][ARRIVAL] = step as u8;
    }
}
