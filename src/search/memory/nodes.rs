//! What a weighted search keeps for each cell. It is all in one *node*, so that queueing a cell
//! touches one line of the cache.
//!
//! Invariant: between searches, every byte of every node is all ones. So every key is `UNREACHED`,
//! and so is every number of any other array that a kernel lays over these bytes.

use crate::way::Step;

/// | Bytes | Field |
/// |---|---|
/// | 0 to 11 | The three [`Number`]s |
/// | 12 | The step by which the cell got its key |
pub type Node = [u8; 13];
const ARRIVAL: usize = 12;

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
    pub fn clear(&mut self, cell: usize) {
        self.0[cell].fill(u8::MAX);
    }

    pub fn clear_all(&mut self) {
        self.0.as_flattened_mut().fill(u8::MAX);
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
