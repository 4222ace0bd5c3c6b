//! A grid's size, and how its tiles are numbered.
//!
//! Tiles are stored row by row, with a row of solid tiles above and below, and one solid tile after
//! each row. So every real tile has four neighbours, and no search tests for an edge. A grid of 16
//! by 16 cells has these twelve, of which the four in brackets are real:
//!
//! ```text
//!   0   1   2
//!  [3] [4]  5     tile 5 is both right of 4 and left of 6
//!  [6] [7]  8
//!   9  10  11
//! ```

use super::FAVOURS_SPEED;
use crate::Cell;
use crate::way::Way;

/// A tile's number.
pub type Tile = usize;

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub rows: u32,
    pub cols: u32,
    by_stride: Divisor,
}

impl Shape {
    #[inline]
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols, by_stride: Divisor::new(cols.div_ceil(8) as usize + 1) }
    }

    /// Tiles from one row of them to the next.
    #[inline]
    pub const fn stride(self) -> usize {
        (self.cols as usize + 15) / 8
    }

    /// All the tiles, the solid ones included.
    #[inline]
    pub const fn tiles(self) -> usize {
        (self.rows.div_ceil(8) as usize + 2) * self.stride()
    }

    #[inline]
    pub const fn cells(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// A cell's index in a caller's array, which is row by row with no padding.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// The cell with that index.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index as u32 / self.cols, index as u32 % self.cols)
    }

    /// The tile of a cell that is in the grid, or one straight step outside it.
    #[inline]
    pub fn tile(self, cell: Cell) -> Tile {
        let first = cell.row.wrapping_add(8) as usize / 8 * self.stride();
        first.wrapping_add_signed(cell.col.cast_signed() as isize >> 3)
    }

    /// The top left cell of a real tile.
    #[inline]
    pub fn corner(self, tile: Tile) -> Cell {
        let row = self.by_stride.divide(tile);
        Cell::new((row as u32 - 1) * 8, (tile - row * self.stride()) as u32 * 8)
    }

    /// The next tile that way from a real tile.
    #[inline]
    pub fn beside(self, tile: Tile, way: Way) -> Tile {
        match way {
            Way::Down => tile + self.stride(),
            Way::Up => tile - self.stride(),
            Way::Right => tile + 1,
            Way::Left => tile - 1,
        }
    }
}

/// Divides 32-bit numbers exactly, with a multiplication (Lemire, Kaser and Kurz, 2019). On a small
/// machine that is the slower way, and this holds just the divisor.
#[derive(Clone, Copy, Debug)]
pub struct Divisor(u64);

impl Divisor {
    /// `divisor` is at least 2.
    #[inline]
    pub const fn new(divisor: usize) -> Self {
        Self(if FAVOURS_SPEED { u64::MAX / divisor as u64 + 1 } else { divisor as u64 })
    }

    #[inline]
    pub fn divide(self, number: usize) -> usize {
        if FAVOURS_SPEED {
            ((u128::from(self.0) * number as u128) >> 64) as usize
        } else {
            number / self.0 as usize
        }
    }
}
