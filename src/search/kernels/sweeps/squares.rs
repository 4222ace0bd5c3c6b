//! Covers a grid with *squares* of `N` by `N` cells, each of which shares its edges with its
//! neighbours.
//!
//! So every move, even a diagonal one, lies wholly within some square. Along a side of 18 cells,
//! where `N` is 8:
//!
//! ```text
//!   square 0   0 1 2 3 4 5 6 7
//!   square 1                 7 8 9 10 11 12 13 14
//!   square 2                       10 11 12 13 14 15 16 17     The last is moved back to fit.
//! ```

use crate::Cell;
use crate::search::primitives::shape::Shape;
use crate::way::Step;

/// A square's row and column among the squares.
pub type Square = [u32; 2];

#[derive(Clone, Copy)]
pub struct Squares<const N: usize> {
    /// How many there are, down and across.
    counts: [u32; 2],
    last_corner: Cell,
}

impl<const N: usize> Squares<N> {
    /// The cells from one square's corner to the next.
    const SPACING: u32 = N as u32 - 1;

    /// Both sides are at least `N`.
    #[inline]
    pub fn new(Shape { rows, cols, .. }: Shape) -> Self {
        let counts = [rows, cols].map(|side| (side - 1).div_ceil(Self::SPACING));
        Self { counts, last_corner: Cell::new(rows - N as u32, cols - N as u32) }
    }

    #[inline]
    pub fn count(self) -> usize {
        self.counts[0] as usize * self.counts[1] as usize
    }

    /// Squares are numbered row by row. `None` if there is no such square.
    #[inline(always)]
    fn number(self, [row, col]: Square) -> Option<usize> {
        (row < self.counts[0] && col < self.counts[1])
            .then(|| (row * self.counts[1] + col) as usize)
    }

    #[inline(always)]
    pub fn numbered(self, number: usize) -> Square {
        [number as u32 / self.counts[1], number as u32 % self.counts[1]]
    }

    /// The number of the next square that way, if there is one.
    #[inline(always)]
    pub fn beside(self, [row, col]: Square, step: Step) -> Option<usize> {
        let (down, right) = step.offset();
        self.number([row.wrapping_add_signed(down), col.wrapping_add_signed(right)])
    }

    /// The top left cell.
    #[inline(always)]
    pub fn corner(self, [row, col]: Square) -> Cell {
        Cell::new(
            (Self::SPACING * row).min(self.last_corner.row),
            (Self::SPACING * col).min(self.last_corner.col),
        )
    }

    /// The numbers of squares that between them hold every move from `cell`. Some may repeat.
    #[inline]
    pub fn around(self, cell: Cell) -> impl Iterator<Item = usize> {
        let [rows, cols] =
            [cell.row, cell.col].map(|at| [at, at.wrapping_sub(1)].map(|at| at / Self::SPACING));
        (0..4).filter_map(move |n| self.number([rows[n / 2], cols[n % 2]]))
    }
}
