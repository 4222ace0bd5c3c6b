//! The queue, as two arrays: the layer that is being expanded, and the next.

use crate::search::primitives::bytes::{Slot, load};
use core::mem::swap;

/// A layer grew too wide for its array. Another kernel must start again.
#[derive(Debug)]
pub struct Overflow;

pub struct Layers<'a> {
    now: &'a mut [Slot],
    next: Tail<'a>,
}

impl<'a> Layers<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let slots = bytes.as_chunks_mut().0;
        let (now, next) = slots.split_at_mut(slots.len() / 2);
        Self { now, next: Tail::new(next) }
    }

    /// Adds an entry to the first layer.
    #[inline(always)]
    pub fn start_from(&mut self, entry: u32) -> Result<(), Overflow> {
        self.next.push([entry], 1)
    }

    /// Moves on a layer. Gives its entries and the empty layer after it, unless it has none.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<(impl Iterator<Item = u32> + Clone, &mut Tail<'a>)> {
        swap(&mut self.now, &mut self.next.slots);
        let len = core::mem::take(&mut self.next.len);
        (len > 0).then(|| (self.now[..len].iter().copied().map(load), &mut self.next))
    }
}

/// A list of entries that grows at its end.
pub struct Tail<'a> {
    slots: &'a mut [Slot],
    len: usize,
}

impl<'a> Tail<'a> {
    #[inline(always)]
    pub fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, len: 0 }
    }

    /// Writes all of `entries`, and keeps the first `count` of them.
    #[inline(always)]
    pub fn push<const N: usize>(
        &mut self,
        entries: [u32; N],
        count: usize,
    ) -> Result<(), Overflow> {
        // Through `u32`, so that the compiler knows that the sum does not wrap.
        let len = self.len as u32 as usize;
        let room = self.slots.get_mut(len..len + N).ok_or(Overflow)?;
        room.copy_from_slice(&entries.map(u32::to_ne_bytes));
        self.len += count;
        Ok(())
    }

    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = u32> {
        self.slots[..self.len].iter().copied().map(load)
    }
}
