//! The scratch memory that every search borrows.
//!
//! It has room for seven *planes* and six *lists*. A plane is a set of cells of the whole grid, as
//! a word for each tile. A list has a [`Slot`] for each tile.
//!
//! Invariant: between searches, every plane is empty. Whatever takes planes empties them again, in
//! time that follows what it wrote: the [sets](super::sets) do so when they are dropped. So no
//! search pays for the one before it, and only a kernel that borrows every byte pays for the grid's
//! size. Lists can hold anything.

use crate::search::primitives::bytes::{Slot, take};
use crate::search::primitives::tile::Word;

const PLANE_BYTES_A_TILE: usize = 7 * size_of::<Word>();
const LIST_BYTES_A_TILE: usize = 6 * size_of::<Slot>();

pub struct Workspace<'a>(&'a mut [u8]);

impl<'a> Workspace<'a> {
    pub const BYTES_A_TILE: usize = PLANE_BYTES_A_TILE + LIST_BYTES_A_TILE;

    /// `bytes` can hold anything.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let mut workspace = Self(bytes);
        workspace.return_bytes(usize::MAX);
        workspace
    }

    /// Planes and lists for a search to take. `tiles` is the grid's number of tiles: a kernel
    /// passes the one that it has, so that the compiler sees that one bounds check serves every
    /// array.
    #[inline(always)]
    pub fn scratch(&mut self, tiles: usize) -> Scratch<'_> {
        debug_assert_eq!(tiles * Self::BYTES_A_TILE, self.0.len());
        let (planes, lists) = self.0.split_at_mut(tiles * PLANE_BYTES_A_TILE);
        Scratch { tiles, planes, lists }
    }

    /// Every byte, for a kernel that lays them out in its own way. It must then call
    /// [`Workspace::return_bytes`].
    #[inline]
    pub fn borrow_bytes(&mut self) -> &mut [u8] {
        self.0
    }

    /// The same as two parts: at least `len` bytes, and what is left of the lists, which need no emptying.
    #[inline]
    pub fn borrow_split(&mut self, len: usize) -> [&mut [u8]; 2] {
        let (front, lists) = self.0.split_at_mut(len.max(self.plane_bytes()));
        [front, lists]
    }

    /// Empties the planes again, given that only the first `used` bytes of them were written.
    #[inline]
    pub fn return_bytes(&mut self, used: usize) {
        let len = self.plane_bytes().min(used);
        self.0[..len].fill(0);
    }

    /// A search leaves its route at the end of these.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.0
    }

    #[cfg(test)]
    pub fn is_clean(&self) -> bool {
        self.0[..self.plane_bytes()].iter().all(|&byte| byte == 0)
    }

    #[inline]
    fn plane_bytes(&self) -> usize {
        self.0.len() / Self::BYTES_A_TILE * PLANE_BYTES_A_TILE
    }
}

/// The planes and lists that a search has not yet taken. What a kernel takes never depends on its
/// input, so taking too many fails in its first test.
pub struct Scratch<'a> {
    tiles: usize,
    planes: &'a mut [u8],
    lists: &'a mut [u8],
}

impl<'a> Scratch<'a> {
    #[inline(always)]
    pub fn plane(&mut self) -> &'a mut [Word] {
        take(&mut self.planes, self.tiles)
    }

    #[inline(always)]
    pub fn list(&mut self) -> &'a mut [Slot] {
        take(&mut self.lists, self.tiles)
    }

    /// The same room for a while. What is taken from the loan comes back when it ends.
    #[inline(always)]
    pub fn lend(&mut self) -> Scratch<'_> {
        Scratch { tiles: self.tiles, planes: self.planes, lists: self.lists }
    }

    /// The bytes of the lists that are left. They reach to the end of the workspace.
    #[inline(always)]
    pub fn into_bytes(self) -> &'a mut [u8] {
        self.lists
    }
}
