//! Sets of cells in an 8x8 tile, as the bits of a `u64`.
//!
//! Bit `8 * row + col` is the cell at that row and column of the tile. So one shift moves a whole
//! set one step: by 8 for down or up, and by 1 for right or left.

use crate::Cell;
use crate::way::Way;
use core::ops::{BitAnd, Index, Not};

/// Some cells of one tile.
pub type CellSet = u64;

/// [`CellSet`] as they are stored: byte `n` is row `n`. The grid's memory is bytes of any
/// alignment, and this lets safe code lay words over it. The conversions compile to plain loads and
/// stores.
pub type Word = [u8; 8];

#[inline]
pub fn get(word: Word) -> CellSet {
    CellSet::from_le_bytes(word)
}

#[inline]
pub fn set(word: &mut Word, cells: CellSet) {
    *word = cells.to_le_bytes();
}

/// Whether a cell is in the stored set of its own tile.
#[inline]
pub fn has(word: &Word, cell: Cell) -> bool {
    word[cell.row as usize % 8] >> (cell.col % 8) & 1 == 1
}

/// Adds a cell to that set, or takes it out.
#[inline]
pub fn put(word: &mut Word, cell: Cell, is_present: bool) {
    let (row, col) = (&mut word[cell.row as usize % 8], cell.col % 8);
    *row = *row & !(1 << col) | u8::from(is_present) << col;
}

/// A cell as a set of one, in its own tile.
#[inline]
pub fn bit(cell: Cell) -> CellSet {
    1 << (cell.row % 8 * 8 + cell.col % 8)
}

/// The number of each bit that is set, from the lowest.
#[inline]
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let first = bits.trailing_zeros();
        bits &= bits.checked_sub(1)?;
        Some(first)
    })
}

/// Each of `cells`, as a cell of the grid, given the top left cell of their tile.
#[inline]
pub fn each_cell(corner: Cell, cells: CellSet) -> impl Iterator<Item = Cell> {
    each_bit(cells).map(move |bit| Cell::new(corner.row + bit / 8, corner.col + bit % 8))
}

const FIRST_COL: CellSet = 0x0101_0101_0101_0101;

/// The first `n` rows of a tile: none if `n` is negative, all if it is past 8.
#[inline]
pub fn first_rows(n: i32) -> CellSet {
    !CellSet::MAX.unbounded_shl(8 * n.max(0).cast_unsigned())
}

/// The same for columns.
#[inline]
pub fn first_cols(n: i32) -> CellSet {
    ((1 << n.clamp(0, 8)) - 1) * FIRST_COL
}

/// The cells from which a step that way leaves the tile.
#[inline]
pub const fn edge(way: Way) -> CellSet {
    match way {
        Way::Down => 0xFF << 56,
        Way::Up => 0xFF,
        Way::Right => FIRST_COL << 7,
        Way::Left => FIRST_COL,
    }
}

/// Where `cells` land in their own tile after a step that way.
#[inline]
pub const fn stay(cells: CellSet, way: Way) -> CellSet {
    match way {
        Way::Down => cells << 8,
        Way::Up => cells >> 8,
        Way::Right => (cells & !edge(way)) << 1,
        Way::Left => (cells & !edge(way)) >> 1,
    }
}

/// Where `cells` land in the next tile after a step that way.
#[inline]
pub const fn cross(cells: CellSet, way: Way) -> CellSet {
    match way {
        Way::Down => cells >> 56,
        Way::Up => cells << 56,
        Way::Right => cells >> 7 & FIRST_COL,
        Way::Left => (cells & FIRST_COL) << 7,
    }
}

/// The cells whose neighbour that way is in a set, given the set's cells in this tile and the next.
#[inline]
pub const fn facing(here: CellSet, there: CellSet, way: Way) -> CellSet {
    stay(here, way.back()) | cross(there, way.back())
}

/// The 8x8 cells from `corner` on, given its tile, the next to the right, and the two below those.
#[inline(always)]
pub fn straddling([above, below]: [[CellSet; 2]; 2], corner: Cell) -> CellSet {
    let (down, across) = (corner.row % 8 * 8, corner.col % 8);
    let own = first_cols(8 - across.cast_signed());
    let join = |[left, right]: [CellSet; 2]| left >> across & own | right << (8 - across) & !own;
    join(above) >> down | join(below) << 8 << (56 - down)
}

/// For each [`Way`], the cells of a tile that may step that way.
#[derive(Clone, Copy)]
pub struct Exits(pub [CellSet; 4]);

impl Exits {
    pub const ALL: Self = Self([CellSet::MAX; 4]);
    pub const NONE: Self = Self([0; 4]);

    /// Keeps only the steps that stay in the tile and land on one of `cells`.
    #[inline(always)]
    pub fn onto(self, cells: CellSet) -> InnerMoves {
        let from = |way: Way| self[way] & stay(cells, way.back());
        InnerMoves([from(Way::Down), from(Way::Up), from(Way::Right), from(Way::Left)])
    }
}

impl Index<Way> for Exits {
    type Output = CellSet;

    #[inline(always)]
    fn index(&self, way: Way) -> &CellSet {
        &self.0[way as usize]
    }
}

impl BitAnd for Exits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self([down, up, right, left]): Self) -> Self {
        Self([self.0[0] & down, self.0[1] & up, self.0[2] & right, self.0[3] & left])
    }
}

impl Not for Exits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let Self([down, up, right, left]) = self;
        Self([!down, !up, !right, !left])
    }
}

/// [`Exits`] that all stay in the tile, so that a shift needs no further mask.
#[derive(Clone, Copy)]
pub struct InnerMoves([CellSet; 4]);

impl InnerMoves {
    /// The cells one move from `cells`.
    #[inline(always)]
    pub fn step(self, cells: CellSet) -> CellSet {
        let [down, up, right, left] = self.0;
        ((cells & down) << 8 | (cells & up) >> 8) | ((cells & right) << 1 | (cells & left) >> 1)
    }

    /// `cells` and every cell any number of moves from them, a whole straight run at a time. That
    /// suits moves of few ways. [`flood`] is better for all four.
    #[inline(always)]
    pub fn slide(self, mut cells: CellSet) -> CellSet {
        let [down, up, right, left] = self.0;
        loop {
            cells = run(cells, down, |cells, n| cells << (8 * n), |cells, n| cells >> (8 * n))
                | run(cells, up, |cells, n| cells >> (8 * n), |cells, n| cells << (8 * n));
            // To the right, the carry of an addition runs along the movers and one cell past them.
            cells = (cells | (right + (cells & right)) ^ right)
                | run(cells, left, |cells, n| cells >> n, |cells, n| cells << n);
            if ((cells & down) << 8 | (cells & up) >> 8) & !cells == 0 {
                return cells;
            }
        }
    }
}

/// `cells` and all that they reach by moves of one way: a move of 1, then of 2, then of 4, each if
/// it can be made (Kogge and Stone). `movers` can move 1. `on` and `back` shift by a count of
/// cells.
#[inline(always)]
fn run(
    mut cells: CellSet,
    mut movers: CellSet,
    on: impl Fn(CellSet, u32) -> CellSet,
    back: impl Fn(CellSet, u32) -> CellSet,
) -> CellSet {
    for count in [1, 2, 4] {
        cells |= on(cells & movers, count);
        movers &= back(movers, count);
    }
    cells
}

/// How many steps that way `cell` can take, each from one of `movers`, before it leaves the tile.
#[inline(always)]
pub fn run_length(cell: Cell, way: Way, movers: CellSet) -> u32 {
    let (row, col) = (cell.row % 8, cell.col % 8);
    let (after, before) = (!movers >> (8 * row + col), !movers << (63 - 8 * row - col));
    match way {
        Way::Down => ((after & edge(Way::Left)).trailing_zeros() / 8).min(8 - row),
        Way::Up => ((before & edge(Way::Right)).leading_zeros() / 8).min(row + 1),
        Way::Right => after.trailing_zeros().min(8 - col),
        Way::Left => before.leading_zeros().min(col + 1),
    }
}

/// For each of `N` tiles, its seeds and every cell any number of moves from them. A flood waits on
/// one long chain of shifts, so two at once cost little more than one.
#[inline(always)]
pub fn flood<const N: usize>(moves: [InnerMoves; N], mut cells: [CellSet; N]) -> [CellSet; N] {
    loop {
        let mut gained = 0;
        for (cells, moves) in cells.iter_mut().zip(moves) {
            let near = *cells | moves.step(*cells);
            *cells = near | moves.step(near);
            gained |= *cells ^ near;
        }
        if gained == 0 {
            return cells;
        }
    }
}

/// The rows of a tile, with a byte for each cell: 1 if it is in the set, and otherwise 0. Once it
/// is transposed, a row is one bit of each byte.
#[inline(always)]
pub fn rows_as_bytes(cells: CellSet) -> impl Fn(usize) -> u64 {
    let columns = transpose(cells);
    move |row| columns >> row & FIRST_COL
}

/// Mirrors a tile in its main diagonal: swaps the off-diagonal quarters of its 2x2 blocks, then of
/// its 4x4 blocks, then of the whole.
#[inline]
pub fn transpose(cells: CellSet) -> CellSet {
    let swap = |cells: CellSet, shift: u32, quarter: CellSet| {
        let differing = (cells ^ cells >> shift) & quarter;
        cells ^ differing ^ differing << shift
    };
    swap(swap(swap(cells, 7, 0x00AA_00AA_00AA_00AA), 14, 0x0000_CCCC_0000_CCCC), 28, 0xF0F0_F0F0)
}
