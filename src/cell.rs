//! A place in a grid, and the limits of a grid's size.

use crate::Error;
use crate::way::Step;
use core::fmt;

/// The most rows, and the most columns, of a grid.
pub const MAX_SIDE: u32 = 16777216;
/// The most cells of a grid. It keeps every distance and index within 32 bits.
pub const MAX_CELLS: u32 = 2147483648;

/// The number of cells in a grid, if its size is within the limits.
pub const fn cell_count(rows: u32, cols: u32) -> Result<usize, Error> {
    let cells = rows as u64 * cols as u64;
    if cells == 0 {
        Err(Error::Empty)
    } else if rows > MAX_SIDE || cols > MAX_SIDE || cells > MAX_CELLS as u64 {
        Err(Error::TooLarge)
    } else {
        Ok(cells as usize)
    }
}

/// A place in a grid. Rows count from 0 at the top, columns from 0 at the left.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    /// The cell at `row` and `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The next cell that way. Off the top or left edge, a coordinate wraps to `u32::MAX`.
    #[inline]
    pub(crate) fn step(self, step: impl Into<Step>) -> Self {
        self.leap(step.into(), 1)
    }

    /// The cell that many such steps away.
    #[inline]
    pub(crate) fn leap(self, step: Step, count: u32) -> Self {
        let ((down, right), count) = (step.offset(), count.cast_signed());
        Self::new(
            self.row.wrapping_add_signed(down * count),
            self.col.wrapping_add_signed(right * count),
        )
    }

    /// Steps to `other` if there were no walls.
    #[inline]
    pub(crate) fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).wrapping_add(self.col.abs_diff(other.col))
    }
}

/// A cell, and how far away it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Reach {
    pub cell: Cell,
    pub distance: u32,
}

/// As `ROW,COL`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}
