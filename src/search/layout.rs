//! How a grid's memory is divided. Every size in it is decided here.
//!
//! | Part | Bytes | Present with |
//! |---|---|---|
//! | Open cells | 8 a tile | any rules |
//! | Workspace | 80 a tile | any rules |
//! | Fences | 16 a tile | `FENCES` |
//! | Weighted searches | 16 a tile, 14 a cell, and 2,560 | `DIAGONALS` or `COSTS` |
//!
//! `src/ffi/grid/memory.rs` checks at compile time that the C macros give the same totals.

use super::shape::Shape;
use super::terrain::Fences;
use super::tile::Word;
use super::weighted;
use super::workspace::Workspace;
use crate::{Error, Rules, cell_count};

/// The size in bytes of each part of a grid's memory, in their order.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub shape: Shape,
    pub open: usize,
    pub workspace: usize,
    pub fences: usize,
    pub weighted: usize,
}

impl Layout {
    /// The largest total, which leaves room for a C handle within the largest possible object.
    const MAX: u64 = isize::MAX as u64 - 4096;

    #[inline]
    pub const fn new(rows: u32, cols: u32, rules: Rules) -> Result<Self, Error> {
        if let Err(error) = cell_count(rows, cols) {
            return Err(error);
        }
        if let Err(error) = rules.check() {
            return Err(error);
        }
        let shape = Shape::new(rows, cols);
        let tiles = shape.tiles() as u64;
        let open = tiles * size_of::<Word>() as u64;
        let workspace = tiles * Workspace::BYTES_A_TILE as u64;
        let fences =
            tiles * if rules.contains(Rules::FENCES) { size_of::<Fences>() } else { 0 } as u64;
        let weighted = if rules.is_weighted() { weighted::Memory::size(shape) } else { 0 };
        if open + workspace + fences + weighted > Self::MAX {
            return Err(Error::TooLarge);
        }
        Ok(Self {
            shape,
            open: open as usize,
            workspace: workspace as usize,
            fences: fences as usize,
            weighted: weighted as usize,
        })
    }

    #[inline]
    pub const fn total(self) -> usize {
        self.open + self.workspace + self.fences + self.weighted
    }
}

/// Splits `len` elements of `N` bytes off the front of `bytes`.
#[inline]
pub(super) fn take<'a, const N: usize>(bytes: &mut &'a mut [u8], len: usize) -> &'a mut [[u8; N]] {
    let (front, rest) = core::mem::take(bytes).split_at_mut(len * N);
    *bytes = rest;
    // The second bound tells the compiler the length, so that it can share bounds checks.
    &mut front.as_chunks_mut().0[..len]
}

/// A 32-bit number as it is stored, in memory of any alignment.
pub(super) type Slot = [u8; 4];

#[inline]
pub(super) fn load(slot: Slot) -> u32 {
    u32::from_ne_bytes(slot)
}

#[inline]
pub(super) fn store(slot: &mut Slot, number: u32) {
    *slot = number.to_ne_bytes();
}
