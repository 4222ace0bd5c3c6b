//! The jump points found so far: their keys and arrivals, and the queue.
//!
//! They are scattered, so the node of a new one is seldom in a near cache. A bit for each cell says
//! which have been *seen*. So a search need not wait to read a new node, or follow links to clear
//! the old ones.

use crate::UNREACHED;
use crate::search::memory::buckets::{Buckets, Heads};
use crate::search::memory::nodes::Nodes;
use crate::search::memory::nodes::Number::{Key, Next};
use crate::search::memory::workspace::Scratch;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::tile::{Word, each_bit, get};
use crate::way::Step;
use core::mem::take;

/// A cell is given by its index.
pub struct Points<'a> {
    queue: Buckets<'a>,
    seen: &'a mut [u8],
    /// The cells seen, for as many as fit. It is in a plane, as a route may need every list.
    log: &'a mut [Slot],
    count: usize,
}

impl<'a> Points<'a> {
    #[inline(always)]
    pub fn new<'s: 'a>(heads: &'a mut Heads, nodes: Nodes<'a>, scratch: &mut Scratch<'s>) -> Self {
        let (seen, log) = (scratch.plane().as_flattened_mut(), scratch.plane().as_flattened_mut());
        Self { queue: Buckets::new(heads, nodes), seen, log: log.as_chunks_mut().0, count: 0 }
    }

    /// How many cells have been seen.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// A cell's key and arrival, if it has been seen.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> Option<(u32, Step)> {
        self.is_seen(cell).then(|| (self.queue.key(cell), self.queue.nodes.arrival(cell)))
    }

    /// Takes a cell with the lowest key, and gives that and its arrival too.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, u32, Step)> {
        let (cell, key) = self.queue.unlink_lowest(UNREACHED)?;
        Some((cell, key, self.queue.nodes.arrival(cell)))
    }

    /// Queues a cell, unless it has as low a key already.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, key: u64, arrival: Step) {
        if self.is_seen(cell) {
            if key >= self.queue.key(cell).into() {
                return;
            }
            if self.queue.nodes.get(cell, Next) != cell as u32 {
                self.queue.unlink(cell, self.queue.key(cell));
            }
        } else if !self.see(cell, key) {
            return;
        }
        self.queue.insert(cell, key as u32);
        self.queue.nodes.set_arrival(cell, arrival);
    }

    /// Gives a cell its key without queueing it, if it is new. Says whether it was.
    #[inline(always)]
    pub fn pass(&mut self, cell: usize, key: u64, arrival: Step) -> bool {
        let is_new = !self.is_seen(cell) && self.see(cell, key);
        if is_new {
            self.queue.nodes.set(cell, Key, key as u32);
            // No queued cell links to itself.
            self.queue.nodes.set(cell, Next, cell as u32);
            self.queue.nodes.set_arrival(cell, arrival);
        }
        is_new
    }

    #[inline(always)]
    fn is_seen(&self, cell: usize) -> bool {
        self.seen[cell / 8] >> (cell % 8) & 1 == 1
    }

    /// Marks a new cell as seen, if its key fits. Says whether it does.
    #[inline(always)]
    fn see(&mut self, cell: usize, key: u64) -> bool {
        if key >= UNREACHED.into() {
            return false;
        }
        self.seen[cell / 8] |= 1 << (cell % 8);
        if let Some(slot) = self.log.get_mut(self.count) {
            store(slot, cell as u32);
        }
        self.count += 1;
        true
    }
}

impl Drop for Points<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        self.queue.abandon();
        if let Some(log) = self.log.get_mut(..self.count) {
            for cell in log.iter_mut().map(|slot| load(take(slot)) as usize) {
                self.seen[cell / 8] = 0;
                self.queue.nodes.clear(cell);
            }
        } else {
            self.log.fill(Slot::default());
            let words: &mut [Word] = self.seen.as_chunks_mut().0;
            for (n, word) in words.iter_mut().enumerate() {
                each_bit(get(take(word)))
                    .for_each(|bit| self.queue.nodes.clear(64 * n + bit as usize));
            }
        }
    }
}
