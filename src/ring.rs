//! The original's ring queue, over storage that its program owns.

use crate::legacy::choices::IndexStep;
use core::ffi::c_int;

/// A first-in, first-out queue in fixed slots.
///
/// `head` and `tail` count every pop and push, and are reduced to a slot only when used. Their
/// owner may set them to anything: no value makes the ring panic or reach outside `slots`.
#[derive(Debug)]
pub struct Ring<'a, T> {
    /// The storage, of at most `c_int::MAX` slots.
    pub slots: &'a mut [T],
    /// Pops so far.
    pub head: &'a mut c_int,
    /// Pushes so far.
    pub tail: &'a mut c_int,
    /// Entries queued now.
    pub len: &'a mut c_int,
}

impl<T: Copy> Ring<'_, T> {
    /// Queues `item`, or returns `None` and changes nothing if the ring is full.
    #[must_use]
    pub fn push(&mut self, item: T) -> Option<()> {
        let full = usize::try_from(*self.len) == Ok(self.slots.len());
        let (slot, tail) = self.step(*self.tail).filter(|_| !full)?;
        *self.slots.get_mut(slot)? = item;
        *self.tail = tail;
        *self.len = self.len.wrapping_add(1);
        Some(())
    }

    /// Takes the oldest entry, or returns `None` and changes nothing if the ring is empty.
    pub fn pop(&mut self) -> Option<T> {
        let (slot, head) = self.step(*self.head).filter(|_| *self.len != 0)?;
        *self.head = head;
        *self.len = self.len.wrapping_sub(1);
        self.slots.get(slot).copied()
    }

    /// Whatever the slot under `head` holds, queued or stale. `None` if there are no slots.
    pub fn under_head(&self) -> Option<T> {
        self.slots.get(self.step(*self.head)?.0).copied()
    }

    fn step(&self, counter: c_int) -> Option<(usize, c_int)> {
        IndexStep::Growing.take(counter, c_int::try_from(self.slots.len()).ok()?)
    }
}
