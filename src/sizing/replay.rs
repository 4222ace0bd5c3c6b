//! The original's search on a grid and a ring of any size, with a report on each layer.

use super::{Layer, Order, PlainSearch};
use crate::way::Way;
use crate::{Cell, Error, Grid};

/// A search to be replayed.
pub(super) struct Question<'a, G> {
    pub starts: &'a [Cell],
    pub is_goal: G,
    pub order: Order,
}

/// How a replay went.
#[derive(Default)]
pub(super) struct Replayed {
    /// Whether a goal was dequeued.
    pub found: bool,
    /// Whether a cell did not fit in the ring.
    pub dropped: bool,
}

impl<G: Fn(Cell) -> bool> Question<'_, G> {
    /// Searches on a ring of `slots`, and carries on past the goal so as to see every layer.
    pub fn replay(
        &self,
        grid: &mut Grid,
        slots: &mut [Cell],
        each_layer: &mut dyn FnMut(Layer),
    ) -> Result<Replayed, Error> {
        let mut marks = grid.marks()?;
        let mut ring = WatchedRing::new(slots, each_layer);
        for &start in self.starts {
            if marks.start(start) {
                ring.enqueue(start);
            }
        }
        let enter = |from, way| marks.enter(from, way);
        Replay { ring: &mut ring, is_goal: &self.is_goal, enter }.run(self.order.0);
        Ok(ring.outcome)
    }
}

struct Replay<'a, 'r, G, E> {
    ring: &'a mut WatchedRing<'r>,
    is_goal: G,
    /// Takes a step, and marks the cell that it comes to.
    enter: E,
}

impl<G, E> PlainSearch for Replay<'_, '_, G, E>
where
    G: Fn(Cell) -> bool,
    E: FnMut(Cell, Way) -> Option<Cell>,
{
    type Cell = Cell;
    type Way = Way;

    fn dequeue(&mut self) -> Option<Cell> {
        self.ring.dequeue()
    }

    fn stops_at(&mut self, cell: Cell) -> bool {
        let found = &mut self.ring.outcome.found;
        *found = *found || (self.is_goal)(cell);
        false
    }

    fn try_step(&mut self, from: Cell, way: Way) {
        if let Some(cell) = (self.enter)(from, way) {
            self.ring.enqueue(cell);
        }
    }
}

/// A ring that measures the layers that pass through it.
struct WatchedRing<'a> {
    slots: &'a mut [Cell],
    each_layer: &'a mut dyn FnMut(Layer),
    /// The slot of the oldest entry.
    head: usize,
    len: usize,
    /// The entries at the front of the queue that belong to the layer being expanded.
    left_in_layer: usize,
    /// The most entries queued at once since that layer began, until a goal is found.
    peak: usize,
    outcome: Replayed,
}

impl<'a> WatchedRing<'a> {
    fn new(slots: &'a mut [Cell], each_layer: &'a mut dyn FnMut(Layer)) -> Self {
        let outcome = Replayed::default();
        Self { slots, each_layer, head: 0, len: 0, left_in_layer: 0, peak: 0, outcome }
    }

    /// The slot that is `offset` past the head. Small processors divide slowly, so there is no `%`.
    fn slot(&self, offset: usize) -> usize {
        let slot = self.head + offset;
        slot.checked_sub(self.slots.len()).unwrap_or(slot)
    }

    /// As in the original, a cell that a full ring drops is already marked, and so is lost.
    fn enqueue(&mut self, cell: Cell) {
        if self.len == self.slots.len() {
            self.outcome.dropped = true;
            return;
        }
        self.slots[self.slot(self.len)] = cell;
        self.len += 1;
        if !self.outcome.found {
            self.peak = self.peak.max(self.len);
        }
    }

    fn dequeue(&mut self) -> Option<Cell> {
        if self.len == 0 {
            return None;
        }
        if self.left_in_layer == 0 {
            // Between layers, the queue holds exactly the next one.
            (self.each_layer)(Layer { width: self.len as u32, peak: self.peak as u32 });
            (self.left_in_layer, self.peak) = (self.len, 0);
        }
        let cell = self.slots[self.head];
        self.head = self.slot(1);
        self.len -= 1;
        self.left_in_layer -= 1;
        Some(cell)
    }
}
