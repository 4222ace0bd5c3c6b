//! A priority queue of cells, for keys that never fall below the last one taken.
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
//! Invariant: between searches, every key is `UNREACHED`. Links and heads can hold anything.

use crate::UNREACHED;
use crate::search::layout::{Slot, load, store};
use crate::search::tile::each_bit;
use core::hint::select_unpredictable as select;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u32::BITS.div_ceil(DIGIT_BITS) as usize;

/// The first cell of each bucket.
pub(super) type Heads = [Slot; LEVELS * BUCKETS];
/// A cell's neighbours in its list.
pub(super) type Links = [Slot; 2];
const NEXT: usize = 0;
const PREVIOUS: usize = 1;
/// The end of a list.
const END: u32 = u32::MAX;

pub(super) struct Buckets<'a> {
    heads: &'a mut Heads,
    /// For each level, the buckets that are not empty. Only their heads mean anything.
    occupied: [u64; LEVELS],
    floor: u32,
    keys: &'a mut [Slot],
    links: &'a mut [Links],
    /// The cells that have been taken are one more list, so that their keys can be cleared.
    settled: u32,
    settled_count: usize,
}

impl<'a> Buckets<'a> {
    #[inline]
    pub fn new(heads: &'a mut Heads, keys: &'a mut [Slot], links: &'a mut [Links]) -> Self {
        Self { heads, occupied: [0; LEVELS], floor: 0, keys, links, settled: END, settled_count: 0 }
    }

    pub fn clear(keys: &mut [Slot]) {
        keys.fill(UNREACHED.to_ne_bytes());
    }

    /// The lowest key that `cell` has been offered, also after it is taken.
    #[inline(always)]
    pub fn key(&self, cell: usize) -> u32 {
        load(self.keys[cell])
    }

    /// Queues `cell` or lowers its key, if `key` is below the one that it has. Says whether it was.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, key: u64) -> bool {
        let old = self.key(cell);
        if key >= old.into() {
            return false;
        }
        debug_assert!(key >= self.floor.into(), "keys never fall");
        if old != UNREACHED {
            self.unlink(cell, old);
        }
        store(&mut self.keys[cell], key as u32);
        self.link(cell, key as u32);
        true
    }

    /// Takes a cell with the lowest key: of several, the one that was linked last.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        while self.occupied[0] == 0 {
            self.raise_floor()?;
        }
        let digit = self.occupied[0].trailing_zeros();
        let head = &mut self.heads[digit as usize];
        let cell = load(*head);
        let next = &mut self.links[cell as usize][NEXT];
        *head = *next;
        self.occupied[0] ^= u64::from(load(*next) == END) << digit;
        store(next, self.settled);
        (self.settled, self.settled_count) = (cell, self.settled_count + 1);
        Some((cell as usize, self.floor | digit))
    }

    /// The cells that have been taken.
    pub fn settled(&self) -> impl Iterator<Item = usize> {
        list(self.links, self.settled)
    }

    /// Empties the lowest bucket above level 0 into the levels below it, if there is one.
    #[inline]
    fn raise_floor(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let (digit, shift) = (self.occupied[level].trailing_zeros(), level as u32 * DIGIT_BITS);
        self.occupied[level] ^= 1 << digit;
        self.floor = (self.floor >> shift & !(BUCKETS as u32 - 1) | digit) << shift;
        let mut cell = load(self.heads[level * BUCKETS + digit as usize]);
        while cell != END {
            let next = load(self.links[cell as usize][NEXT]);
            self.link(cell as usize, self.key(cell as usize));
            cell = next;
        }
        Some(())
    }

    /// The level and the bucket of a queued key.
    #[inline(always)]
    fn place(&self, key: u32) -> (usize, usize) {
        let level = ((key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        (level as usize, (key >> (level * DIGIT_BITS)) as usize % BUCKETS)
    }

    /// Puts `cell` first in its bucket. The first cell's `PREVIOUS` means nothing, so for an empty
    /// bucket that write goes there, in place of a branch.
    #[inline(always)]
    fn link(&mut self, cell: usize, key: u32) {
        let (level, digit) = self.place(key);
        let head = &mut self.heads[level * BUCKETS + digit];
        let is_empty = self.occupied[level] >> digit & 1 == 0;
        let first = select(is_empty, END, load(*head));
        store(head, cell as u32);
        self.occupied[level] |= 1 << digit;
        store(&mut self.links[cell][NEXT], first);
        store(&mut self.links[select(is_empty, cell, first as usize)][PREVIOUS], cell as u32);
    }

    #[inline]
    fn unlink(&mut self, cell: usize, key: u32) {
        let (level, digit) = self.place(key);
        let head = &mut self.heads[level * BUCKETS + digit];
        let [next, previous] = self.links[cell];
        if load(*head) == cell as u32 {
            *head = next;
            self.occupied[level] ^= u64::from(load(next) == END) << digit;
        } else {
            self.links[load(previous) as usize][NEXT] = next;
            if load(next) != END {
                self.links[load(next) as usize][PREVIOUS] = previous;
            }
        }
    }
}

impl Drop for Buckets<'_> {
    fn drop(&mut self) {
        // A list is scattered, and walking it is far slower for each cell than a plain fill.
        if self.settled_count > self.keys.len() / 32 {
            return Self::clear(self.keys);
        }
        let mut clear = |first: u32| {
            list(self.links, first).for_each(|cell| store(&mut self.keys[cell], UNREACHED));
        };
        clear(self.settled);
        for (heads, &occupied) in self.heads.chunks_exact(BUCKETS).zip(&self.occupied) {
            each_bit(occupied).for_each(|digit| clear(load(heads[digit as usize])));
        }
    }
}

fn list(links: &[Links], first: u32) -> impl Iterator<Item = usize> {
    let cell = |link: u32| (link != END).then_some(link as usize);
    core::iter::successors(cell(first), move |&at| cell(load(links[at][NEXT])))
}
