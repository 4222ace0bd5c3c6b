//! The scratch memory that every search borrows, and the sets that kernels build in it.
//!
//! It has room for seven *planes* and six *lists*. A plane holds a set of cells of the whole grid,
//! as a [`Word`] for each tile. A list has a [`Slot`] for each tile.
//!
//! Invariant: between searches, every plane is empty. Whatever takes a plane empties it when it is
//! dropped, in time that follows what it wrote. So no search pays for the grid's size, or for the
//! search before it. Lists can hold anything.

use super::layout::{Slot, load, store, take};
use super::shape::Tile;
use super::tile::{Cells, Word, get, set};

const PLANES: usize = 7;
const LISTS: usize = 6;
const PLANE_BYTES_A_TILE: usize = PLANES * size_of::<Word>();

pub(super) struct Workspace<'a>(&'a mut [u8]);

impl<'a> Workspace<'a> {
    pub const BYTES_A_TILE: usize = PLANE_BYTES_A_TILE + LISTS * size_of::<Slot>();

    /// `bytes` can hold anything.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let mut workspace = Self(bytes);
        workspace.empty_planes();
        workspace
    }

    /// Planes and lists for a search to take.
    #[inline]
    pub fn room(&mut self) -> Room<'_> {
        let tiles = self.tiles();
        let (planes, lists) = self.0.split_at_mut(tiles * PLANE_BYTES_A_TILE);
        Room { tiles, planes, lists }
    }

    /// Lends every byte to a kernel that lays them out in its own way. Unlike the rest, this takes
    /// time by the grid's size.
    #[inline]
    pub fn with_bytes<T>(&mut self, kernel: impl FnOnce(&mut [u8]) -> T) -> T {
        let result = kernel(self.0);
        self.empty_planes();
        result
    }

    /// The bytes at the end, where a search leaves its route.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.0
    }

    #[cfg(test)]
    pub fn is_clean(&self) -> bool {
        self.0[..self.tiles() * PLANE_BYTES_A_TILE].iter().all(|&byte| byte == 0)
    }

    #[inline]
    fn tiles(&self) -> usize {
        self.0.len() / Self::BYTES_A_TILE
    }

    #[inline]
    fn empty_planes(&mut self) {
        let len = self.tiles() * PLANE_BYTES_A_TILE;
        self.0[..len].fill(0);
    }
}

/// The planes and lists that a search has not yet taken. What a kernel takes never depends on its
/// input, so taking too many fails in its first test.
pub(super) struct Room<'a> {
    tiles: usize,
    planes: &'a mut [u8],
    lists: &'a mut [u8],
}

impl<'a> Room<'a> {
    /// `N` empty planes, with each tile's words side by side. The taker must leave them empty.
    #[inline]
    pub fn planes<const N: usize>(&mut self) -> &'a mut [[Word; N]] {
        &mut take(&mut self.planes, N * self.tiles).as_chunks_mut().0[..self.tiles]
    }

    #[inline]
    pub fn list(&mut self) -> &'a mut [Slot] {
        take(&mut self.lists, self.tiles)
    }

    /// The same room for a while. What is taken from the loan comes back when it ends.
    #[inline]
    pub fn lend(&mut self) -> Room<'_> {
        Room { tiles: self.tiles, planes: self.planes, lists: self.lists }
    }

    /// The bytes of the lists that are left. They reach to the end of the workspace.
    #[inline]
    pub fn into_bytes(self) -> &'a mut [u8] {
        self.lists
    }
}

/// A set of cells that only grows. It takes a plane, and a list of the tiles that it has cells in.
pub(super) struct Claims<'a> {
    cells: &'a mut [Word],
    tiles: &'a mut [Slot],
    len: usize,
}

impl<'a> Claims<'a> {
    #[inline]
    pub fn new(room: &mut Room<'a>) -> Self {
        Self { cells: take(&mut room.planes, room.tiles), tiles: room.list(), len: 0 }
    }

    #[inline]
    pub fn get(&self, tile: Tile) -> Cells {
        get(self.cells[tile])
    }

    /// It has no branch, as none could be predicted: the tile is always written past the end of
    /// the list, and the list grows over it only if it is new.
    #[inline]
    pub fn add(&mut self, tile: Tile, cells: Cells) {
        let old = self.get(tile);
        set(&mut self.cells[tile], old | cells);
        store(&mut self.tiles[self.len], tile as u32);
        self.len += usize::from((old == 0) & (cells != 0));
    }
}

impl Drop for Claims<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        empty(self.cells, &self.tiles[..self.len]);
    }
}

/// *Seeds*: cells that a search is due to go on from. It takes a plane, and a list of the tiles
/// that have seeds, used either as a stack or as a queue.
///
/// A tile joins the list only when it gets its first seed, and a solid tile gets none. So the list
/// always has a slot to spare, and cannot overflow.
pub(super) struct Frontier<'a> {
    seeds: &'a mut [Word],
    tiles: &'a mut [Slot],
    head: usize,
    tail: usize,
}

impl<'a> Frontier<'a> {
    #[inline]
    pub fn new(room: &mut Room<'a>) -> Self {
        Self { seeds: take(&mut room.planes, room.tiles), tiles: room.list(), head: 0, tail: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// Like [`Claims::add`], it has no branch on `cells`.
    #[inline]
    pub fn seed(&mut self, tile: Tile, cells: Cells) {
        let old = get(self.seeds[tile]);
        set(&mut self.seeds[tile], old | cells);
        if self.tail >= self.tiles.len() {
            self.slide_to_front();
        }
        store(&mut self.tiles[self.tail], tile as u32);
        self.tail += usize::from((old == 0) & (cells != 0));
    }

    /// Takes the tile that joined last, and its seeds.
    #[inline]
    pub fn pop_newest(&mut self) -> Option<(Tile, Cells)> {
        (!self.is_empty()).then(|| {
            self.tail -= 1;
            self.take_seeds(self.tail)
        })
    }

    /// Takes the tile that joined first, and its seeds.
    #[inline]
    pub fn pop_oldest(&mut self) -> Option<(Tile, Cells)> {
        (!self.is_empty()).then(|| {
            self.head += 1;
            self.take_seeds(self.head - 1)
        })
    }

    #[inline]
    fn take_seeds(&mut self, position: usize) -> (Tile, Cells) {
        let tile = load(self.tiles[position]) as Tile;
        (tile, get(core::mem::take(&mut self.seeds[tile])))
    }

    /// A queue creeps along its list, and starts again from the front when it gets to the end.
    #[inline(always)]
    fn slide_to_front(&mut self) {
        debug_assert!(self.head > 0, "the list has a slot to spare");
        slide(self.tiles, self.head);
        (self.head, self.tail) = (0, self.tail - self.head);
    }
}

impl Drop for Frontier<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        empty(self.seeds, &self.tiles[self.head..self.tail]);
    }
}

// These two are out of line to keep the kernels small. They take slices and not `self`, so that a
// set's counters can stay in registers.

#[inline(never)]
fn empty(plane: &mut [Word], tiles: &[Slot]) {
    for &tile in tiles {
        plane[load(tile) as Tile] = Word::default();
    }
}

#[cold]
#[inline(never)]
fn slide(list: &mut [Slot], head: usize) {
    list.copy_within(head.., 0);
}
