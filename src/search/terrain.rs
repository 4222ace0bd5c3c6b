//! What stands in a search's way: walls, and under some rules fences and corners.

use super::shape::{Shape, Tile};
use super::tile::{Cells, Exits, Word, bit, facing, first_cols, first_rows, get, put, set};
use crate::way::{Step, Way};
use crate::{Cell, Rules};

/// A tile's fences: the cells with one below them, and the cells with one to their right.
pub(super) type Fences = [Word; 2];

pub(super) struct Terrain<'a> {
    pub shape: Shape,
    pub rules: Rules,
    /// For each tile, the cells that are in the grid and not walls.
    pub open: &'a mut [Word],
    /// For each tile, or empty if the rules have no fences.
    pub fences: &'a mut [Fences],
}

impl<'a> Terrain<'a> {
    /// A terrain with no walls or fences, in bytes that can hold anything.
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
        self.shape.contains(cell) && get(self.open[self.shape.tile(cell)]) & bit(cell) != 0
    }

    #[inline]
    pub fn set_open(&mut self, cell: Cell, open: bool) {
        put(&mut self.open[self.shape.tile(cell)], bit(cell), open);
    }

    /// Replaces every cell, given a function that lends each row of them.
    #[inline]
    pub fn load<'r, T: Copy + 'r>(
        &mut self,
        cells: impl Fn(usize) -> &'r [T],
        is_open: impl Fn(T) -> bool,
    ) {
        let pack = |cells: &[T]| -> u8 {
            let bits = cells.iter().enumerate();
            bits.fold(0, |byte, (bit, &cell)| byte | u8::from(is_open(cell)) << bit)
        };
        for row in 0..self.shape.rows as usize {
            let tiles = &mut self.open[(row / 8 + 1) * self.shape.stride()..];
            let (eights, rest) = cells(row).as_chunks::<8>();
            // If the rest is empty, this falls on the solid tile after the row, which stays solid.
            tiles[eights.len()][row % 8] = pack(rest);
            tiles.iter_mut().zip(eights).for_each(|(tile, eight)| tile[row % 8] = pack(eight));
        }
    }

    /// Whether a fence is on that side of a cell in the grid.
    #[inline]
    pub fn is_fenced(&self, cell: Cell, way: Way) -> bool {
        let (owner, side) = fence_owner(cell, way);
        let fences = self.fences.get(self.shape.tile(owner));
        fences.is_some_and(|fences| get(fences[side]) & bit(owner) != 0)
    }

    pub fn set_fence(&mut self, cell: Cell, way: Way, closed: bool) {
        let (owner, side) = fence_owner(cell, way);
        put(&mut self.fences[self.shape.tile(owner)][side], bit(owner), closed);
    }

    /// Whether the rules allow `step` from a cell in the grid, which may itself be a wall.
    #[inline]
    pub fn allows(&self, from: Cell, step: Step) -> bool {
        let [first, second] = step.parts();
        self.is_open(from.step(step))
            && if step.is_diagonal() {
                let is_clear = self.is_open(from.step(first)) && self.is_open(from.step(second));
                self.rules.contains(Rules::CUT_CORNERS)
                    || self.rules.contains(Rules::DIAGONALS) && is_clear
            } else {
                !self.is_fenced(from, first)
            }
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

/// The cell that stores the fence on that side of `cell`, and the index into its [`Fences`].
#[inline]
fn fence_owner(cell: Cell, way: Way) -> (Cell, usize) {
    match way {
        Way::Down => (cell, 0),
        Way::Up => (cell.step(way), 0),
        Way::Right => (cell, 1),
        Way::Left => (cell.step(way), 1),
    }
}

/// The terrain as a tile kernel reads it.
///
/// Each such kernel is compiled twice. With `RULED` false the rules are known to be none, so it
/// pays nothing for them, and a program that makes no grid with rules links only that copy.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a, const RULED: bool> {
    pub shape: Shape,
    pub open: &'a [Word],
    fences: &'a [Fences],
    rules: Rules,
}

impl<'a, const RULED: bool> Walls<'a, RULED> {
    #[inline]
    pub fn of(terrain: &'a Terrain) -> Self {
        debug_assert!(RULED || terrain.rules == Rules::NONE);
        Self {
            shape: terrain.shape,
            open: terrain.open,
            fences: terrain.fences,
            rules: terrain.rules,
        }
    }

    #[inline]
    pub fn has(&self, rule: Rules) -> bool {
        RULED && self.rules.contains(rule)
    }

    #[inline]
    pub fn tiles(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub fn open(self, tile: Tile) -> Cells {
        get(self.open[tile])
    }

    /// The straight steps from a real tile that no fence stops.
    #[inline(always)]
    pub fn unfenced(self, tile: Tile) -> Exits {
        if !self.has(Rules::FENCES) {
            return Exits::ALL;
        }
        let [below, right] = self.fences[tile];
        let [above_tile, _] = self.fences[self.shape.beside(tile, Way::Up)];
        let [_, left_tile] = self.fences[self.shape.beside(tile, Way::Left)];
        let above = facing(get(below), get(above_tile), Way::Up);
        let left = facing(get(right), get(left_tile), Way::Left);
        !Exits([get(below), above, get(right), left])
    }
}
