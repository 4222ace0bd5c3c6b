//! A priority queue of cells, for keys that never fall: none is offered below the last one taken,
//! or below the `limit` of a [`Buckets::pop`] since then that found nothing.
//!
//! It is Dial's buckets in six levels, so that it serves any 32-bit keys. Think of a key as six
//! digits of base 64. The *floor* is a key that no queued one is below. A cell's level is the
//! highest digit in which its key differs from the floor, and its bucket is that digit of its key.
//! In base 10, with a floor of 350:
//!
//! ```text
//!   level 0   bucket 2: 352    bucket 7: 357, 357      Each bucket here is one exact key.
//!   level 1   bucket 6: 361, 368
//!   level 2   bucket 5: 504
//! ```
//!
//! Cells are taken from level 0. When that is empty, the floor rises to the lowest bucket above it,
//! 360 here, whose cells then move down. A cell moves at most five times, and usually not at all.
//!
//! A bucket is a doubly linked list through the cells themselves. A cell is in at most one, so the
//! queue cannot overflow.
//!
//! It takes clear [nodes](super::nodes), and clears them again when it is dropped. Heads can hold
//! anything.

use super::nodes::Nodes;
use super::nodes::Number::{Key, Next, Previous};
use crate::UNREACHED;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::count_work;
use crate::search::primitives::tile::each_bit;
use core::hint::select_unpredictable as select;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u32::BITS.div_ceil(DIGIT_BITS) as usize;

/// The first cell of each bucket.
pub type Heads = [Slot; LEVELS * BUCKETS];
/// The end of a list.
const END: u32 = u32::MAX;

pub struct Buckets<'a> {
    heads: &'a mut Heads,
    /// For each level, the buckets that are not empty. Only their heads mean anything.
    occupied: [u64; LEVELS],
    /// Its last digit is always 0.
    floor: u32,
    pub nodes: Nodes<'a>,
    /// The cells that have been taken are one more list, so that their keys can be cleared.
    settled: u32,
    settled_count: usize,
}

impl<'a> Buckets<'a> {
    #[inline]
    pub fn new(heads: &'a mut Heads, nodes: Nodes<'a>) -> Self {
        Self { heads, occupied: [0; LEVELS], floor: 0, nodes, settled: END, settled_count: 0 }
    }

    /// The lowest key that `cell` has been offered, also after it is taken.
    #[inline(always)]
    pub fn key(&self, cell: usize) -> u32 {
        self.nodes.get(cell, Key)
    }

    /// Queues `cell` or lowers its key, if `key` is below the one that it has. Says whether it was.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, key: u64) -> bool {
        let old = self.key(cell);
        if key >= old.into() {
            return false;
        }
        if old != UNREACHED {
            self.unlink(cell, old);
        }
        self.insert(cell, key as u32);
        true
    }

    /// Queues a cell that is not queued, without reading its node.
    #[inline(always)]
    pub fn insert(&mut self, cell: usize, key: u32) {
        debug_assert!(key >= self.floor, "keys never fall");
        self.nodes.set(cell, Key, key);
        self.link(cell, key);
    }

    /// Empties the queue, and leaves the nodes of its cells for the caller to clear.
    #[inline]
    pub fn abandon(&mut self) {
        self.occupied = [0; LEVELS];
    }

    /// Takes a cell with the lowest key, if that is at most `limit`: of several, the one that was
    /// linked last.
    #[inline(always)]
    pub fn pop(&mut self, limit: u32) -> Option<(usize, u32)> {
        let (cell, key) = self.unlink_lowest(limit)?;
        self.nodes.set(cell, Next, self.settled);
        (self.settled, self.settled_count) = (cell as u32, self.settled_count + 1);
        Some((cell, key))
    }

    /// The same, but the cell's key is forgotten, so that it can be queued again.
    #[inline(always)]
    pub fn release(&mut self, limit: u32) -> Option<usize> {
        let (cell, _) = self.unlink_lowest(limit)?;
        self.nodes.clear(cell);
        Some(cell)
    }

    /// The same, but its node is left as it is, for the caller to clear.
    #[inline(always)]
    pub fn unlink_lowest(&mut self, limit: u32) -> Option<(usize, u32)> {
        while self.occupied[0] == 0 {
            self.raise_floor(limit)?;
        }
        let digit = self.occupied[0].trailing_zeros();
        if self.floor | digit > limit {
            return None;
        }
        let head = &mut self.heads[digit as usize];
        let cell = load(*head);
        let next = self.nodes.get(cell as usize, Next);
        store(head, next);
        self.occupied[0] ^= u64::from(next == END) << digit;
        Some((cell as usize, self.floor | digit))
    }

    /// The cells that have been taken, from the last to the first.
    pub fn settled(&self) -> impl Iterator<Item = usize> {
        let cell = |link: u32| (link != END).then_some(link as usize);
        core::iter::successors(cell(self.settled), move |&at| cell(self.nodes.get(at, Next)))
    }

    /// Whether it is faster to go through all the cells in order than along the lists, which are
    /// scattered.
    #[inline]
    pub fn has_taken_many(&self) -> bool {
        /// Following one link takes as long as going through this many nodes in order.
        const NODES_A_LINK: usize = 8;
        self.settled_count > self.nodes.len() / NODES_A_LINK
    }

    /// Empties the lowest bucket above level 0 into the levels below it, if there is one and the
    /// floor stays within `limit`.
    #[inline(always)]
    fn raise_floor(&mut self, limit: u32) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let (digit, shift) = (self.occupied[level].trailing_zeros(), level as u32 * DIGIT_BITS);
        let floor = (self.floor >> shift & !(BUCKETS as u32 - 1) | digit) << shift;
        self.floor = Some(floor).filter(|&floor| floor <= limit)?;
        self.occupied[level] ^= 1 << digit;
        let mut cell = load(self.heads[level * BUCKETS + digit as usize]);
        // A cell that is alone, as in a corridor, can skip the levels between.
        if self.nodes.get(cell as usize, Next) == END {
            self.floor = self.key(cell as usize).min(limit) & !(BUCKETS as u32 - 1);
        }
        while cell != END {
            let next = self.nodes.get(cell as usize, Next);
            self.link(cell as usize, self.key(cell as usize));
            cell = next;
        }
        Some(())
    }

    /// The level and the bucket of a queued key.
    #[inline(always)]
    fn place(&self, key: u32) -> (usize, usize) {
        let differing = key ^ self.floor;
        if differing < BUCKETS as u32 {
            return (0, key as usize % BUCKETS);
        }
        let level = differing.ilog2() / DIGIT_BITS;
        (level as usize, (key >> (level * DIGIT_BITS)) as usize % BUCKETS)
    }

    /// Puts `cell` first in its bucket. The first cell's `Previous` means nothing, so for an empty
    /// bucket that write goes there, in place of a branch.
    #[inline(always)]
    fn link(&mut self, cell: usize, key: u32) {
        count_work();
        let (level, digit) = self.place(key);
        let head = &mut self.heads[level * BUCKETS + digit];
        let is_empty = self.occupied[level] >> digit & 1 == 0;
        let first = select(is_empty, END, load(*head));
        store(head, cell as u32);
        self.occupied[level] |= 1 << digit;
        self.nodes.set(cell, Next, first);
        self.nodes.set(select(is_empty, cell, first as usize), Previous, cell as u32);
    }

    /// Takes out a cell that is queued with this key.
    #[inline(always)]
    pub fn unlink(&mut self, cell: usize, key: u32) {
        let (level, digit) = self.place(key);
        let head = &mut self.heads[level * BUCKETS + digit];
        let (next, previous) = (self.nodes.get(cell, Next), self.nodes.get(cell, Previous));
        if load(*head) == cell as u32 {
            store(head, next);
            self.occupied[level] ^= u64::from(next == END) << digit;
        } else {
            self.nodes.set(previous as usize, Next, next);
            if next != END {
                self.nodes.set(next as usize, Previous, previous);
            }
        }
    }
}

impl Drop for Buckets<'_> {
    fn drop(&mut self) {
        if self.has_taken_many() {
            return self.nodes.clear_all();
        }
        let mut clear_list = |mut cell: u32| {
            while cell != END {
                let next = self.nodes.get(cell as usize, Next);
                self.nodes.clear(cell as usize);
                cell = next;
            }
        };
        clear_list(self.settled);
        for (heads, &occupied) in self.heads.chunks_exact(BUCKETS).zip(&self.occupied) {
            each_bit(occupied).for_each(|digit| clear_list(load(heads[digit as usize])));
        }
    }
}
