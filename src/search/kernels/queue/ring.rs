//! The buffer of the cell queue: a ring that is read and written a whole batch at a time, so that
//! the loop over a batch never wraps an index.
//!
//! ```text
//!   . . . a b c d . .      When too few slots are left after d, writing starts again at the front,
//!   e f . . . c d - -      and reading will follow when it comes to the end of d.
//!                          The slots marked - are skipped.
//! ```

use super::Overflow;
use crate::search::primitives::bytes::{Slot, load};
use core::cell::Cell;

/// A queued cell: its offset, and above that any tag that its search gives it.
pub type QueueEntry = u32;

/// Scratch for an entry. It is shared, as a batch is read while the slots after it are written.
pub type EntrySlot = Cell<Slot>;

#[inline(always)]
pub fn entry_in(slot: &EntrySlot) -> QueueEntry {
    load(slot.get())
}

#[inline(always)]
pub fn put(slot: &EntrySlot, entry: QueueEntry) {
    slot.set(entry.to_ne_bytes());
}

pub struct BatchRing<'a> {
    slots: &'a [EntrySlot],
    /// The next slot to read, and the next to write.
    head: usize,
    tail: usize,
    /// Where reading must start again at the front, if writing already has.
    wrap: Option<usize>,
    has_wrapped: bool,
}

impl<'a> BatchRing<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let slots = Cell::from_mut(bytes.as_chunks_mut().0).as_slice_of_cells();
        Self { slots, head: 0, tail: 0, wrap: None, has_wrapped: false }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.wrap.unwrap_or(0) + self.tail - self.head
    }

    #[inline(always)]
    pub fn has_room_for(&self, entries: usize) -> bool {
        entries <= self.slots.len()
    }

    /// All the queued entries, if they are in one piece.
    #[inline(always)]
    pub fn queued(&self) -> Option<&'a [EntrySlot]> {
        self.wrap.is_none().then(|| &self.slots[self.head..self.tail])
    }

    /// Queues an entry before any has been taken.
    #[inline(always)]
    pub fn push(&mut self, entry: QueueEntry) -> Result<(), Overflow> {
        put(self.slots.get(self.tail).ok_or(Overflow)?, entry);
        self.tail += 1;
        Ok(())
    }

    /// Takes from 1 to `most` of the queued entries, and gives `fan` free slots for each of them.
    /// [`BatchRing::keep`] then says how many of those were filled.
    #[inline(always)]
    pub fn take_batch(
        &mut self,
        most: usize,
        fan: usize,
    ) -> Result<[&'a [EntrySlot]; 2], Overflow> {
        debug_assert!((1..=self.len()).contains(&most));
        if self.wrap == Some(self.head) {
            (self.head, self.wrap) = (0, None);
        }
        if self.wrap.is_none() && self.slots.len() - self.tail < fan {
            (self.wrap, self.tail, self.has_wrapped) = (Some(self.tail), 0, true);
        }
        let (queued, free) = match self.wrap {
            None => (&self.slots[self.head..self.tail], &self.slots[self.tail..]),
            Some(wrap) => (&self.slots[self.head..wrap], &self.slots[self.tail..self.head]),
        };
        let len = most.min(queued.len()).min(free.len() / fan);
        self.head += len;
        if len == 0 { Err(Overflow) } else { Ok([&queued[..len], free]) }
    }

    #[inline(always)]
    pub fn keep(&mut self, filled: usize) {
        self.tail += filled;
    }

    /// The bytes at the front that may have been written. A batch can write `fan` past what it
    /// keeps.
    #[inline(always)]
    pub fn bytes_used(&self, fan: usize) -> usize {
        size_of::<Slot>() * if self.has_wrapped { self.slots.len() } else { self.tail + fan }
    }
}
