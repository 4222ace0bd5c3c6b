//! What stands in a search's way: walls, and under some rules fences and corners.

use crate::search::primitives::moves;
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::{
    Word, first_cols, first_rows, get, has, put, set, transpose,
};
use crate::way::{Steps, Way};
use crate::{Cell, Rules};

/// A tile's fences: the cells with one below them, and the cells with one to their right.
pub type TileFences = [Word; 2];

pub struct Terrain<'a> {
    pub shape: Shape,
    pub rules: Rules,
    /// For each tile, the cells that are in the grid and not walls.
    pub open: &'a mut [Word],
    /// For each tile, or empty if the rules have no fences.
    pub fences: &'a mut [TileFences],
}

impl<'a> Terrain<'a> {
    /// A terrain with no walls or fences, in bytes that can hold anything.
    #[inline(always)]
    pub fn new(shape: Shape, rules: Rules, open: &'a mut [u8], fences: &'a mut [u8]) -> Self {
        open.fill(0);
        fences.fill(0);
        let (open, fences) = (open.as_chunks_mut().0, fences.as_chunks_mut().0.as_chunks_mut().0);
        for row in (0..shape.rows).step_by(8) {
            for col in (0..shape.cols).step_by(8) {
                let (height, width) =
                    ((shape.rows - row).cast_signed(), (shape.cols - col).cast_signed());
                set(
                    &mut open[shape.tile(Cell::new(row, col))],
                    first_rows(height.min(8)) & first_cols(width),
                );
            }
        }
        Self { shape, rules, open, fences }
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && has(&self.open[self.shape.tile(cell)], cell)
    }

    #[inline]
    pub fn set_open(&mut self, cell: Cell, open: bool) {
        put(&mut self.open[self.shape.tile(cell)], cell, open);
    }

    /// Replaces every cell, given a function that lends each row of them.
    ///
    /// Eight rows are first gathered as a byte for each column, in loops that any CPU's vector
    /// instructions suit. Eight of those bytes are a tile, transposed.
    #[inline(always)]
    pub fn load<'r, T: Copy + 'r>(
        &mut self,
        cells: impl Fn(usize) -> &'r [T],
        is_open: impl Fn(T) -> bool,
    ) {
        let rows = self.shape.rows as usize;
        let bands = self.open.chunks_exact_mut(self.shape.stride()).skip(1);
        for (top, tiles) in (0..rows).step_by(8).zip(bands) {
            // This is the one tile that the columns do not fill.
            tiles[self.shape.cols as usize / 8] = Word::default();
            for row in top..rows.min(top + 8) {
                let bit = 1 << (row % 8);
                for (column, &cell) in tiles.as_flattened_mut().iter_mut().zip(cells(row)) {
                    *column = *column & (bit - 1) | u8::from(is_open(cell)).wrapping_neg() & bit;
                }
            }
            tiles.iter_mut().for_each(|tile| set(tile, transpose(get(*tile))));
        }
    }

    /// Replaces every fence, given each row of cells, and the bits of a cell for each of its
    /// [`TileFences`].
    #[inline]
    pub fn load_fences<'r>(&mut self, cells: impl Fn(usize) -> &'r [u8], bits: [u8; 2]) {
        for row in 0..self.shape.rows as usize {
            let tiles = &mut self.fences[(row / 8 + 1) * self.shape.stride()..];
            for (tile, eight) in tiles.iter_mut().zip(cells(row).chunks(8)) {
                let pack = |bytes: [u8; 2], cell: &u8| {
                    [0, 1].map(|side| bytes[side] << 1 | u8::from(cell & bits[side] != 0))
                };
                [tile[0][row % 8], tile[1][row % 8]] = eight.iter().rfold([0; 2], pack);
            }
        }
    }

    /// Whether a fence is on that side of a cell in the grid.
    #[inline]
    pub fn is_fenced(&self, cell: Cell, way: Way) -> bool {
        let (owner, side) = fence_owner(cell, way);
        let fences = self.fences.get(self.shape.tile(owner));
        fences.is_some_and(|fences| has(&fences[side], owner))
    }

    pub fn set_fence(&mut self, cell: Cell, way: Way, closed: bool) {
        let (owner, side) = fence_owner(cell, way);
        put(&mut self.fences[self.shape.tile(owner)][side], owner, closed);
    }

    /// The straight steps from a cell in the grid that cross a fence.
    #[inline]
    pub fn fenced(&self, from: Cell) -> Steps {
        Steps::STRAIGHT.such_that(|step| self.is_fenced(from, step.parts()[0]))
    }

    /// The legal steps from a cell in the grid, which may itself be a wall. Under `MOVES`, the
    /// cell may forbid some of them.
    #[inline]
    pub fn exits(&self, from: Cell) -> Steps {
        let steps =
            if self.rules.contains(Rules::DIAGONALS) { Steps::ALL } else { Steps::STRAIGHT };
        let open = steps.such_that(|step| self.is_open(from.step(step)));
        moves::legal(self.rules, open, self.fenced(from))
    }

    /// Runs `search` with `start` open. A search may leave from a wall, so one that works toward
    /// its start must be able to enter it.
    #[inline]
    pub fn with_open<T>(&mut self, start: Cell, search: impl FnOnce(&Self) -> T) -> T {
        let was_open = self.is_open(start);
        self.set_open(start, true);
        let result = search(self);
        self.set_open(start, was_open);
        result
    }
}

/// The cell that stores the fence on that side of `cell`, and the index into its [`TileFences`].
#[inline]
fn fence_owner(cell: Cell, way: Way) -> (Cell, usize) {
    match way {
        Way::Down => (cell, 0),
        Way::Up => (cell.step(way), 0),
        Way::Right => (cell, 1),
        Way::Left => (cell.step(way), 1),
    }
}
