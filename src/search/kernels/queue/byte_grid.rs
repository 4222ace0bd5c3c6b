//! Where the cell queue keeps each cell's byte.
//!
//! The bytes are row by row, with one solid byte after each row, and a solid margin before the
//! first and after the last. A cell's neighbours are then at fixed offsets, and no step tests for
//! an edge. For a grid of 2 by 3 cells, with `#` solid:
//!
//! ```text
//!         #
//!   # # # #
//!   a b c #      A cell's *offset* counts the bytes from the first cell,
//!   d e f #      so c is at offset 2, and f at offset 6.
//!   # # # #
//!   #
//! ```

use crate::Cell;
use crate::search::memory::terrain::Terrain;
use crate::search::primitives::FAVOURS_SPEED;
use crate::search::primitives::shape::{Divisor, Shape};
use crate::search::primitives::tile::{get, rows_as_bytes};
use crate::way::Step;

/// In a cell's byte: open, and not yet queued.
pub const FREE: u8 = 1;

pub type Offset = usize;
/// A cell's byte. It is shared, as each neighbour has a view of it too.
pub type Byte = core::cell::Cell<u8>;

#[inline(always)]
pub fn share(bytes: &mut [u8]) -> &[Byte] {
    core::cell::Cell::from_mut(bytes).as_slice_of_cells()
}

#[derive(Clone, Copy)]
pub struct ByteGrid {
    rows: u32,
    cols: u32,
}

impl ByteGrid {
    #[inline(always)]
    pub fn new(shape: Shape) -> Self {
        Self { rows: shape.rows, cols: shape.cols }
    }

    /// Bytes from one row to the next.
    #[inline(always)]
    fn pitch(self) -> usize {
        self.cols as usize + 1
    }

    /// The length of each margin.
    #[inline(always)]
    fn margin(self) -> usize {
        self.pitch() + 1
    }

    /// All the bytes.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.rows as usize * self.pitch() + 2 * self.margin()
    }

    #[inline(always)]
    pub fn offset(self, cell: Cell) -> Offset {
        cell.row as usize * self.pitch() + cell.col as usize
    }

    /// A function from an offset to its cell's index in a caller's array, which has no solid bytes.
    #[inline(always)]
    pub fn indexer(self) -> impl Fn(Offset) -> usize {
        let pitch = Divisor::new(self.pitch());
        move |offset| offset - pitch.divide(offset)
    }

    /// What `step` adds to an offset.
    #[inline(always)]
    pub fn delta(self, step: impl Into<Step>) -> isize {
        step.into().delta(self.pitch())
    }

    /// Makes a source no longer free, and gives its offset.
    #[inline(always)]
    pub fn claim(self, bytes: &[Byte], source: Cell) -> Offset {
        self.own(bytes)[self.offset(source)].update(|byte| byte & !FREE);
        self.offset(source)
    }

    /// Each cell's byte, by its offset.
    #[inline(always)]
    pub fn own(self, bytes: &[Byte]) -> &[Byte] {
        self.shifted(bytes, 0)
    }

    /// The byte of each cell's neighbour, by the cell's offset. All these views are as long as each
    /// other, so one bounds check serves a cell and all its neighbours.
    #[inline(always)]
    pub fn beside(self, bytes: &[Byte], step: impl Into<Step>) -> &[Byte] {
        self.shifted(bytes, self.delta(step))
    }

    /// The byte above each cell, by the cell's offset. This view goes on to the last byte.
    #[inline(always)]
    pub fn above(self, bytes: &[Byte]) -> &[Byte] {
        &bytes[self.margin() - self.pitch()..]
    }

    #[inline(always)]
    fn shifted(self, bytes: &[Byte], delta: isize) -> &[Byte] {
        &bytes[self.margin().wrapping_add_signed(delta)..][..self.rows as usize * self.pitch()]
    }

    /// Writes the bytes: `wall` for a wall, and for an open cell that with `FREE` and `open` added.
    #[inline(always)]
    pub fn unpack(self, terrain: &Terrain, bytes: &mut [u8], [wall, open]: [u8; 2]) {
        let (all_walls, open) = (get([wall; 8]), u64::from(FREE | open));
        let bands = terrain.open.chunks_exact(terrain.shape.stride()).skip(1);
        bytes[..self.margin()].fill(0);
        for (top, tiles) in (0..self.rows as usize).step_by(8).zip(bands) {
            // The last tile of a row can run on into the next row, or the margin. So it goes first.
            for (n, tile) in tiles[..self.cols as usize / 8 + 1].iter().enumerate().rev() {
                let (row_of, at) =
                    (rows_as_bytes(get(*tile)), self.margin() + top * self.pitch() + 8 * n);
                let mut write_rows = |height: usize| {
                    let block = &mut bytes[at..][..(height - 1) * self.pitch() + 8];
                    for row in 0..height {
                        let eight = all_walls | (row_of(row) * open);
                        block[row * self.pitch()..][..8].copy_from_slice(&eight.to_le_bytes());
                    }
                };
                // The usual height is told apart, so that its loop is unrolled.
                match self.rows as usize - top {
                    8.. if FAVOURS_SPEED => write_rows(8),
                    height => write_rows(height.min(8)),
                }
            }
        }
        bytes[self.len() - self.margin()..self.len()].fill(0);
    }
}
