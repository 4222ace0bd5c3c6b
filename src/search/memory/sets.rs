//! The two kinds of set that kernels build in the [workspace](super::workspace). Each empties its
//! planes when it is dropped.

use super::workspace::Scratch;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::shape::Tile;
use crate::search::primitives::tile::{CellSet, Word, get, set};

/// A set of cells that only grows. It takes a plane, and a list in which to log its tiles.
pub struct Claims<'a> {
    cells: &'a mut [Word],
    log: &'a mut [Slot],
    /// How many additions there have been. Those past the end of the log are only counted.
    additions: u64,
}

impl<'a> Claims<'a> {
    #[inline(always)]
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self { cells: scratch.plane(), log: scratch.list(), additions: 0 }
    }

    #[inline(always)]
    pub fn get(&self, tile: Tile) -> CellSet {
        get(self.cells[tile])
    }

    #[inline(always)]
    pub fn add(&mut self, tile: Tile, cells: CellSet) {
        let all = self.get(tile) | cells;
        set(&mut self.cells[tile], all);
        if self.additions < self.log.len() as u64 {
            store(&mut self.log[self.additions as usize], tile as u32);
        }
        self.additions += 1;
    }

    /// The tile of each addition, unless they are so many that it is faster to go through every
    /// tile of the grid in order.
    #[inline(always)]
    pub fn few_tiles(&self) -> Option<&[Slot]> {
        few(self.log, self.additions)
    }
}

impl Drop for Claims<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        empty(self.cells, few(self.log, self.additions));
    }
}

#[inline(always)]
fn few(log: &[Slot], additions: u64) -> Option<&[Slot]> {
    /// Emptying a tile from the log takes as long as emptying this many in order.
    const TILES_AN_ENTRY: u64 = 4;
    (additions <= log.len() as u64 / TILES_AN_ENTRY).then(|| &log[..additions as usize])
}

/// Empties these tiles of a plane, or all of it. It is out of line to keep the kernels small, and
/// takes slices and not a set, so that the set's counters can stay in registers.
#[inline(never)]
pub fn empty(plane: &mut [Word], tiles: Option<&[Slot]>) {
    match tiles {
        Some(tiles) => tiles.iter().for_each(|&tile| set(&mut plane[load(tile) as Tile], 0)),
        None => plane.fill(Word::default()),
    }
}

/// *Seeds*: cells that a search is due to go on from. It takes a plane, and a list in which to
/// stack the tiles that have seeds.
///
/// A tile joins the stack only when it gets its first seed, and the tiles of the grid's border get
/// none. So the list always has a slot to spare, and cannot overflow.
pub struct Frontier<'a> {
    seeds: &'a mut [Word],
    tiles: &'a mut [Slot],
    len: usize,
}

impl<'a> Frontier<'a> {
    #[inline(always)]
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self { seeds: scratch.plane(), tiles: scratch.list(), len: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// It has no branch, as none could be predicted: the tile is always written past the end of
    /// the list, and the list grows over it only if these are its first seeds.
    #[inline(always)]
    pub fn seed(&mut self, tile: Tile, cells: CellSet) {
        let old = get(self.seeds[tile]);
        let new = old | cells;
        set(&mut self.seeds[tile], new);
        store(&mut self.tiles[self.len], tile as u32);
        // This is `old == 0 && new != 0` in one comparison: `new >= old`, and only 0 wraps.
        self.len += usize::from(new.wrapping_sub(1) < old.wrapping_sub(1));
    }

    /// Takes the tile that joined last, and its seeds.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Tile, CellSet)> {
        self.len = self.len.checked_sub(1)?;
        let tile = load(self.tiles[self.len]) as Tile;
        let seeds = get(core::mem::take(&mut self.seeds[tile]));
        debug_assert_ne!(seeds, 0, "a listed tile has seeds");
        Some((tile, seeds))
    }
}

impl Drop for Frontier<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        empty(self.seeds, Some(&self.tiles[..self.len]));
    }
}
