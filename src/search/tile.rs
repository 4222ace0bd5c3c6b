//! Geometry of the 8x8 tiles that hold a grid's cells as the bits of a `u64`.
//!
//! Bit `8 * row + col` of a tile is the cell at that row and column of it.

use crate::Cell;

/// A cell's bit in its tile.
#[inline]
pub(super) fn bit(cell: Cell) -> u64 {
    1 << (cell.row % 8 * 8 + cell.col % 8)
}

/// A grid's size, and where its tiles are.
///
/// Tiles are stored row by row, with a row of solid tiles above and below and one solid tile after
/// each row. So every real tile has four neighbours, and no search tests for an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub rows: u32,
    pub cols: u32,
    /// Tiles from one row to the next.
    pub stride: usize,
    pub by_stride: Divisor,
}

impl Shape {
    pub const fn new(rows: u32, cols: u32) -> Self {
        let stride = cols.div_ceil(8) as usize + 1;
        Self { rows, cols, stride, by_stride: Divisor::new(stride) }
    }

    #[inline]
    pub const fn tiles(self) -> usize {
        (self.rows.div_ceil(8) as usize + 2) * self.stride
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The tile of a cell that is in the grid, or one step outside it.
    #[inline]
    pub fn tile(self, cell: Cell) -> usize {
        let first = cell.row.wrapping_add(8) as usize / 8 * self.stride;
        first.wrapping_add_signed(cell.col.cast_signed() as isize >> 3)
    }

    /// The top left cell of a real tile.
    #[inline]
    pub fn corner(self, tile: usize) -> Cell {
        let row = self.by_stride.divide(tile);
        Cell::new((row as u32 - 1) * 8, (tile - row * self.stride) as u32 * 8)
    }

    /// The tiles down, up, right and left of `tile`, each with its cells that touch `cells`.
    #[inline]
    pub fn across(self, tile: usize, cells: u64) -> [(usize, u64); 4] {
        [
            (tile + self.stride, cells >> 56),
            (tile - self.stride, cells << 56),
            (tile + 1, cells >> 7 & FIRST_COL),
            (tile - 1, (cells & FIRST_COL) << 7),
        ]
    }
}

/// Divides 32-bit numbers exactly, with a multiplication (Lemire, Kaser and Kurz, 2019).
#[derive(Clone, Copy, Debug)]
pub(super) struct Divisor(u64);

impl Divisor {
    /// `divisor` is at least 2.
    const fn new(divisor: usize) -> Self {
        Self(u64::MAX / divisor as u64 + 1)
    }

    #[inline]
    pub fn divide(self, number: usize) -> usize {
        ((u128::from(self.0) * number as u128) >> 64) as usize
    }
}

const FIRST_COL: u64 = 0x0101_0101_0101_0101;

/// The first `n` rows of a tile: none if `n` is negative, all if it is past 8.
#[inline]
pub(super) fn first_rows(n: i32) -> u64 {
    !u64::MAX.unbounded_shl(8 * n.max(0).cast_unsigned())
}

/// The same for columns.
#[inline]
pub(super) fn first_cols(n: i32) -> u64 {
    ((1 << n.clamp(0, 8)) - 1) * FIRST_COL
}

/// For each of down, up, right and left, the cells of a tile that such a move may enter.
#[derive(Clone, Copy)]
pub(super) struct Moves([u64; 4]);

impl Moves {
    #[inline]
    pub fn new([down, up, right, left]: [u64; 4]) -> Self {
        Self([down, up, right & !FIRST_COL, left & !(FIRST_COL << 7)])
    }

    /// The cells one move from `cells`.
    #[inline]
    pub fn step(self, cells: u64) -> u64 {
        let [down, up, right, left] = self.0;
        (cells << 8 & down | cells >> 8 & up) | (cells << 1 & right | cells >> 1 & left)
    }
}

/// For each tile, its seeds and every cell any number of moves from them. A flood waits on one
/// long chain of shifts, so two at once cost little more than one.
#[inline(always)]
pub(super) fn flood<const N: usize>(tiles: [(Moves, u64); N]) -> [u64; N] {
    let mut cells = [0; N];
    for n in 0..N {
        cells[n] = tiles[n].1;
    }
    loop {
        let mut gained = 0;
        for (cells, (moves, _)) in cells.iter_mut().zip(tiles) {
            let near = *cells | moves.step(*cells);
            *cells = near | moves.step(near);
            gained |= *cells ^ near;
        }
        if gained == 0 {
            return cells;
        }
    }
}
