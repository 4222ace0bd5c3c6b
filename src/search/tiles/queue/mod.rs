//! A plain queue search on a byte for each cell, for corridors and noise, where a visit to a tile
//! claims too few cells to pay for itself.
//!
//! The walls are first unpacked into bytes, row by row, with solid bytes all around them. A cell's
//! neighbours are then at fixed offsets from it, and no step tests for an edge.
//!
//! In a maze, no CPU can predict which neighbours are free. So the search does not branch on that.
//! It writes *every* neighbour to the end of the queue, and moves the end on only past a free one:
//!
//! ```text
//!   down is free     a b [D]          The brackets are the slot that was written last.
//!   up is a wall     a b D [U]
//!   right is free    a b D [R]        R takes the place of U,
//!   left is taken    a b D R [L]      and the queue is now a b D R.
//! ```
//!
//! In a long straight corridor the opposite holds: every branch is predicted, and that method
//! wastes its work. There the search *coasts*, on the guess that a cell leads only straight on.
//! Both methods queue the same cells in the same order.
//!
//! Invariant: a cell's [`FREE`] bit is cleared as it is queued, so it is queued once, and cells
//! leave the queue nearest first. A queue that outgrows its buffer ends the search: [`Overflow`].

mod distances;
mod path;

pub(in crate::search) use distances::distances;
pub(super) use path::path;

use super::ROOMY;
use crate::Cell;
use crate::search::shape::Shape;
use crate::search::tile::{Word, get, row_as_bytes, set};
use crate::way::{Step, Way};

/// The queue grew too long for its buffer. Wide layers suit rounds, which cannot overflow.
#[derive(Debug)]
pub(in crate::search) struct Overflow;

/// In a cell's byte: open, and not yet queued. The two bits above it stay clear, so that adding up
/// four bytes counts the free ones.
const FREE: u8 = 1;
/// In a cell's byte, with diagonals: open, whether queued or not.
const OPEN: u8 = 8;

/// Which steps the search takes.
pub(in crate::search) trait Stride: Copy {
    const STEPS: usize;

    /// Whether a diagonal step may pass between two cells with these bytes.
    fn passes(self, sides: [u8; 2]) -> bool;
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Straight;

#[derive(Clone, Copy)]
pub(in crate::search) struct Diagonal {
    pub cuts_corners: bool,
}

impl Stride for Straight {
    const STEPS: usize = 4;

    #[inline(always)]
    fn passes(self, _: [u8; 2]) -> bool {
        false
    }
}

impl Stride for Diagonal {
    const STEPS: usize = 8;

    #[inline(always)]
    fn passes(self, [first, second]: [u8; 2]) -> bool {
        self.cuts_corners | (first & second & OPEN != 0)
    }
}

/// Where the cells' bytes are.
///
/// A *place* numbers the cells row by row, padding included. The bytes begin with a solid margin,
/// just long enough that a cell and all its neighbours are in the *patch* of bytes that starts at
/// its place. One bounds check then serves them all.
#[derive(Clone, Copy)]
struct Plan {
    /// Bytes from one row to the next.
    pitch: usize,
}

impl Plan {
    #[inline]
    fn new(shape: Shape) -> Self {
        // Through `u32`, so that the compiler knows that sums of it cannot wrap.
        Self { pitch: (shape.stride() as u32 * 8) as usize }
    }

    /// Where a cell's own byte is in its patch, which is also the length of the margin.
    #[inline]
    fn centre(self) -> usize {
        self.pitch + 1
    }

    #[inline]
    fn place(self, cell: Cell) -> usize {
        cell.row as usize * self.pitch + cell.col as usize
    }

    /// What `step` adds to a place.
    #[inline(always)]
    fn delta(self, step: impl Into<Step>) -> isize {
        let (down, right) = step.into().offset();
        down as isize * self.pitch as isize + right as isize
    }

    /// Where a neighbour's byte is in a patch.
    #[inline(always)]
    fn beside(self, step: impl Into<Step>) -> usize {
        self.centre().wrapping_add_signed(self.delta(step))
    }
}

/// A queued cell: its place, a *tag* that it hands on to the cells that it leads to, and the
/// straight way by which it was entered. They share a word, so that one addition makes a
/// neighbour's entry.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    const MAX_TAG: u32 = (1 << 30) - 1;

    #[inline(always)]
    fn new(place: usize, tag: u32) -> Self {
        debug_assert!(tag <= Self::MAX_TAG);
        Self(place as u64 | u64::from(tag) << 32)
    }

    #[inline(always)]
    fn place(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        (self.0 >> 32) as u32 & Self::MAX_TAG
    }

    #[inline(always)]
    fn way(self) -> Way {
        Way::from_bits((self.0 >> 62) as usize)
    }

    /// The entry one `step` on from a new one, for a step that adds `delta` to a place.
    #[inline(always)]
    fn after(self, step: Step, delta: isize) -> Self {
        Self(self.0.wrapping_add(((step as u64) << 62).wrapping_add_signed(delta as i64)))
    }
}

/// Gets a cell's entry, its byte, and the union of its four straight neighbours' bytes. Returns the
/// tag for the cells that it leads to, or `None` to end the search.
trait Visitor: FnMut(Entry, &mut u8, u8) -> Option<u32> {}
impl<F: FnMut(Entry, &mut u8, u8) -> Option<u32>> Visitor for F {}

struct Queue<'a, S> {
    stride: S,
    plan: Plan,
    bytes: &'a mut [u8],
    entries: &'a mut [Word],
    head: usize,
    tail: usize,
}

impl<'a, S: Stride> Queue<'a, S> {
    /// Unpacks the walls into the front of `scratch`, and takes the rest for the entries.
    #[inline(always)]
    fn new(shape: Shape, open: &[Word], scratch: &'a mut [u8], stride: S) -> Self {
        let plan = Plan::new(shape);
        let cells = shape.rows as usize * plan.pitch;
        let (bytes, rest) = scratch.split_at_mut(cells + 2 * plan.centre());
        bytes[..plan.centre()].fill(0);
        bytes[plan.centre() + cells..].fill(0);
        let rows = bytes[plan.centre()..][..cells].chunks_exact_mut(plan.pitch);
        let open_byte = if S::STEPS == 8 { FREE | OPEN } else { FREE };
        for (row, bytes) in rows.enumerate() {
            let tiles = &open[(row / 8 + 1) * shape.stride()..];
            for (eight, tile) in bytes.as_chunks_mut().0.iter_mut().zip(tiles) {
                set(eight, get(row_as_bytes(tile[row % 8])) * u64::from(open_byte));
            }
        }
        Self { stride, plan, bytes, entries: rest.as_chunks_mut().0, head: 0, tail: 0 }
    }

    /// Queues `cell`, even if it is a wall.
    #[inline]
    fn start_from(&mut self, cell: Cell, tag: u32) -> Result<(), Overflow> {
        let place = self.plan.place(cell);
        self.bytes[place + self.plan.centre()] &= !FREE;
        set(self.entries.get_mut(self.tail).ok_or(Overflow)?, Entry::new(place, tag).0);
        self.tail += 1;
        Ok(())
    }

    /// Expands cells until none is left, or `visit` ends the search: then returns that cell's entry.
    #[inline(always)]
    fn run(&mut self, mut visit: impl Visitor) -> Result<Option<Entry>, Overflow> {
        while self.tail > 0 {
            // Only the front of the buffer is used, so that the queue stays in the cache.
            let window = self.entries.len().min(4 * self.tail + 512);
            if window < self.tail + self.tail / 8 + S::STEPS {
                return Err(Overflow);
            }
            if let Err(last) = self.fill_window(window, &mut visit) {
                return Ok(Some(last));
            }
            self.entries.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        Ok(None)
    }

    /// Expands cells while there are any, and room for their neighbours in the first `window` slots.
    #[inline(always)]
    fn fill_window(&mut self, window: usize, visit: &mut impl Visitor) -> Result<(), Entry> {
        /// A wrong guess costs about as much as this many right ones save.
        const MISS: i32 = 8;
        let has_work = |queue: &Self| queue.head < queue.tail && queue.tail + S::STEPS <= window;
        let mut credit = if ROOMY && S::STEPS == 4 { 2 * MISS } else { 0 };
        while credit > 0 && has_work(self) {
            if self.coast(visit)? {
                credit += 1;
            } else {
                self.expand(visit)?;
                credit -= MISS;
            }
        }
        while has_work(self) {
            self.expand(visit)?;
        }
        Ok(())
    }

    /// Expands the next cell, with no branch on what is around it.
    #[inline(always)]
    fn expand(&mut self, visit: &mut impl Visitor) -> Result<(), Entry> {
        let (plan, entry) = (self.plan, Entry(get(self.entries[self.head])));
        self.head += 1;
        let patch = &mut self.bytes[entry.place()..entry.place() + 2 * plan.centre() + 1];
        let straight @ [down, up, right, left] = straight_neighbours(plan, patch);
        let tag = visit(entry, &mut patch[plan.centre()], down | up | right | left).ok_or(entry)?;

        let from = Entry::new(entry.place(), tag);
        let (slots, mut added) = (&mut self.entries[self.tail..self.tail + S::STEPS], 0);
        for &step in &Step::ALL[..S::STEPS] {
            let [first, second] = step.parts().map(|way| straight[way as usize]);
            let (byte, is_legal) = if step.is_diagonal() {
                (patch[plan.beside(step)], self.stride.passes([first, second]))
            } else {
                (first, true)
            };
            let taken = byte & FREE & u8::from(is_legal);
            patch[plan.beside(step)] = byte ^ taken;
            set(&mut slots[added], from.after(step, plan.delta(step)).0);
            added += usize::from(taken);
        }
        self.tail += added;
        Ok(())
    }

    /// Expands the next cell only if its one free neighbour is straight on, and says whether it is.
    #[inline(always)]
    fn coast(&mut self, visit: &mut impl Visitor) -> Result<bool, Entry> {
        let (plan, entry) = (self.plan, Entry(get(self.entries[self.head])));
        let patch = &mut self.bytes[entry.place()..entry.place() + 2 * plan.centre() + 1];
        let [down, up, right, left] = straight_neighbours(plan, patch);
        let free = down.wrapping_add(up).wrapping_add(right).wrapping_add(left) % 8;
        let ahead = &mut patch[plan.beside(entry.way())];
        if free != 1 || *ahead != FREE {
            return Ok(false);
        }
        *ahead = 0;
        self.head += 1;
        let tag = visit(entry, &mut patch[plan.centre()], down | up | right | left).ok_or(entry)?;
        let next =
            Entry::new(entry.place(), tag).after(entry.way().into(), plan.delta(entry.way()));
        set(&mut self.entries[self.tail], next.0);
        self.tail += 1;
        Ok(true)
    }
}

/// Not `Way::ALL.map`, which some builds leave out of line.
#[inline(always)]
fn straight_neighbours(plan: Plan, patch: &[u8]) -> [u8; 4] {
    let byte = |way: Way| patch[plan.beside(way)];
    [byte(Way::Down), byte(Way::Up), byte(Way::Right), byte(Way::Left)]
}
