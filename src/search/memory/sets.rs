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
    (additions <= log.len() as u64 / 4).then(|| &log[..additions as usize])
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

/// *Seeds*: cells that a search is due to go on from. It takes a plane, and a list of the tiles
/// that have seeds, which is used either as a stack or as a queue.
///
/// A tile joins the list only when it gets its first seed, and the tiles of the grid's border
/// get none. Those are at least five, so the list always has that many slots to spare, and cannot
/// overflow.
pub struct Frontier<'a> {
    seeds: &'a mut [Word],
    tiles: &'a mut [Slot],
    head: usize,
    tail: usize,
}

impl<'a> Frontier<'a> {
    /// Once a queue is being read, the most tiles that may be seeded between one pop and the next.
    const SPARE: usize = 4;

    #[inline(always)]
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self { seeds: scratch.plane(), tiles: scratch.list(), head: 0, tail: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// It has no branch, as none could be predicted: the tile is always written past the end of
    /// the list, and the list grows over it only if these are its first seeds.
    #[inline(always)]
    pub fn seed(&mut self, tile: Tile, cells: CellSet) {
        let old = get(self.seeds[tile]);
        let new = old | cells;
        set(&mut self.seeds[tile], new);
        store(&mut self.tiles[self.tail], tile as u32);
        // This is `old == 0 && new != 0` in one comparison: `new >= old`, and only 0 wraps.
        self.tail += usize::from(new.wrapping_sub(1) < old.wrapping_sub(1));
    }

    /// Takes the tile that joined last, and its seeds.
    #[inline(always)]
    pub fn pop_newest(&mut self) -> Option<(Tile, CellSet)> {
        debug_assert_eq!(self.head, 0, "a stack is not also a queue");
        self.tail = self.tail.checked_sub(1)?;
        Some(self.take_seeds(self.tail))
    }

    /// Takes the tile that joined first, and its seeds. A queue creeps along its list, so it starts
    /// again from the front when it is empty or near the end.
    #[inline(always)]
    pub fn pop_oldest(&mut self) -> Option<(Tile, CellSet)> {
        if self.is_empty() {
            (self.head, self.tail) = (0, 0);
            return None;
        }
        if self.tail + Self::SPARE >= self.tiles.len() {
            slide_to_front(&mut self.tiles[..self.tail], self.head);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        self.head += 1;
        Some(self.take_seeds(self.head - 1))
    }

    #[inline(always)]
    fn take_seeds(&mut self, position: usize) -> (Tile, CellSet) {
        let tile = load(self.tiles[position]) as Tile;
        let seeds = get(core::mem::take(&mut self.seeds[tile]));
        debug_assert_ne!(seeds, 0, "a listed tile has seeds");
        (tile, seeds)
    }
}

impl Drop for Frontier<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        empty(self.seeds, Some(&self.tiles[self.head..self.tail]));
    }
}

#[cold]
#[inline(never)]
fn slide_to_front(list: &mut [Slot], head: usize) {
    list.copy_within(head.., 0);
}
