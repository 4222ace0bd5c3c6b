//! A plain queue search on a byte for each cell, for corridors and noise, where a visit to a tile
//! claims too few cells to pay for itself.
//!
//! The walls are first unpacked into bytes, as [`byte_grid`] lays them out. The queue then expands
//! one layer at a time. In a maze, no CPU can predict which neighbours are free, so it does not
//! branch on that. It writes *every* neighbour to the end of the queue, and moves the end on only
//! past a free one:
//!
//! ```text
//!   down is free     a b [D]          The brackets are the slot that was written last.
//!   up is a wall     a b D [U]
//!   right is free    a b D [R]        R takes the place of U,
//!   left is taken    a b D R [L]      and the queue is now a b D R.
//! ```
//!
//! Where every cell of a layer is in a long straight corridor, [`corridors`] takes many layers at
//! once. What is recorded of each cell is up to a [`CellRecorder`]: [`distances()`] or [`path()`].
//!
//! Invariant: a cell's [`FREE`] bit is cleared as it is queued, and cells leave the queue nearest
//! first. A queue that outgrows its buffer ends the search: [`Overflow`]. A cell is queued twice
//! only if it is a repeated source, or a dead end that two fronts run into. Both visits are then
//! in the same layer, and a search must not mind.

mod byte_grid;
mod corridors;
mod distances;
mod path;
mod ring;

pub use distances::distances;
pub use path::path;

use crate::Cell;
use crate::search::primitives::FAVOURS_SPEED;
use crate::way::{Step, Way};
use byte_grid::{Byte, ByteGrid, Offset};
use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;
use ring::{BatchRing, EntrySlot, QueueEntry, entry_in, put};

/// The queue grew too long for its buffer. Wide layers suit rounds, which cannot overflow.
#[derive(Debug)]
pub struct Overflow;

/// In a cell's byte: open, and not yet queued.
const FREE: u8 = 1;
/// In a cell's byte, with diagonals: a diagonal step may pass beside it.
const PASSABLE: u8 = 2;

/// What a search records of each cell.
trait CellRecorder {
    const DIAGONALS: bool = false;
    /// The bits of an entry that are its tag, and not its offset.
    const TAG: QueueEntry = 0;

    /// Called as a cell leaves the queue, with the union of its straight neighbours' bytes. It says
    /// whether the search goes on.
    fn visit(&mut self, entry: QueueEntry, layer: u32, around: u8) -> ControlFlow<()>;

    /// Visits the cells along a straight corridor, one in each of `layers`, where the search cannot
    /// end. The first is at `offset`, and each is `delta` on from the last.
    fn visit_run(&mut self, _place: Offset, _delta: isize, _layers: Range<u32>) {}

    /// Whether a visit would end the search. It changes nothing.
    fn would_end(_entry: QueueEntry, _around: u8) -> bool {
        false
    }

    /// The tag of a cell that is entered that way from the one in `entry`.
    fn tag(_entry: QueueEntry, _way: Way) -> QueueEntry {
        0
    }

    #[inline(always)]
    fn offset(entry: QueueEntry) -> Offset {
        (entry & !Self::TAG) as Offset
    }

    /// A visited cell's byte is its entry's tag, which is in the top bits of both.
    #[inline(always)]
    fn record(entry: QueueEntry) -> u8 {
        ((entry & Self::TAG) >> (QueueEntry::BITS - u8::BITS)) as u8
    }
}

struct Queue<'a> {
    grid: ByteGrid,
    bytes: &'a [Byte],
    ring: BatchRing<'a>,
    /// The distance of the cells that are being expanded.
    layer: u32,
}

impl<'a> Queue<'a> {
    /// The front of `scratch` has the unpacked walls. The rest is for the ring.
    #[inline(always)]
    fn new(grid: ByteGrid, scratch: &'a mut [u8]) -> Self {
        let (bytes, rest) = scratch.split_at_mut(grid.len());
        Self { grid, bytes: byte_grid::share(bytes), ring: BatchRing::new(rest), layer: 0 }
    }

    /// The bytes at the front of the scratch space that may have been written.
    #[inline(always)]
    fn bytes_used(&self) -> usize {
        self.bytes.len() + self.ring.bytes_used(Step::ALL.len())
    }

    /// Queues `cell`, even if it is a wall, with a tag.
    #[inline(always)]
    fn start_from(&mut self, cell: Cell, tag: QueueEntry) -> Result<(), Overflow> {
        let offset = self.grid.offset(cell);
        self.grid.own(self.bytes)[offset].update(|byte| byte & !FREE);
        self.ring.push(offset as QueueEntry | tag)
    }

    /// Visits every cell up to layer `last`, unless the search ends at one: then returns its entry.
    #[inline(always)]
    fn run<S: CellRecorder>(
        &mut self,
        search: &mut S,
        last: u32,
    ) -> Result<Option<QueueEntry>, Overflow> {
        let fan = if S::DIAGONALS { Step::ALL.len() } else { Way::ALL.len() };
        let mut schedule = corridors::Schedule::default();
        while self.ring.len() > 0 && self.layer <= last {
            if FAVOURS_SPEED
                && !S::DIAGONALS
                && schedule.is_due()
                && let Some(fronts) = self.ring.queued()
            {
                let layers =
                    corridors::cross(search, self.grid, self.bytes, fronts, self.layer..last);
                schedule.record(layers);
                self.layer += layers;
            }
            let mut left = self.ring.len();
            // Whether a nearly full ring overflows depends on where it wraps, and so on corridors.
            // A path must not, so its search gives up sooner: if the next layer could fail to fit.
            if S::TAG != 0 && !self.ring.has_room_for(3 * left + 4 * fan) {
                return Err(Overflow);
            }
            while left > 0 {
                let [batch, free] = self.ring.take_batch(left, fan)?;
                let mut filled = match self.expand(search, batch, free) {
                    Continue(filled) => filled,
                    Break(entry) => return Ok(Some(entry)),
                };
                if S::DIAGONALS {
                    filled += self.expand_diagonally(batch, &free[filled..]);
                }
                self.ring.keep(filled);
                left -= batch.len();
            }
            self.layer += 1;
        }
        Ok(None)
    }

    /// Visits the cells of `batch`, writes their free straight neighbours to `free`, and counts
    /// those.
    #[inline(always)]
    fn expand<S: CellRecorder>(
        &mut self,
        search: &mut S,
        batch: &[EntrySlot],
        free: &[EntrySlot],
    ) -> ControlFlow<QueueEntry, usize> {
        let (grid, own, around) =
            (self.grid, self.grid.own(self.bytes), self.grid.around(self.bytes));
        let mut unused = free;
        for entry in batch.iter().map(entry_in) {
            let offset = S::offset(entry);
            let bytes @ [down, up, right, left] = read(around, offset);
            if search.visit(entry, self.layer, down | up | right | left).is_break() {
                self.ring.keep(free.len() - unused.len());
                return Break(entry);
            }
            if S::TAG != 0 {
                own[offset].set(S::record(entry));
            }

            let mut taken = 0;
            assert!(unused.len() >= Way::ALL.len());
            for way in Way::ALL {
                let byte = bytes[way as usize];
                // Most searches keep nothing else in a byte, and storing 0 is cheaper.
                around[way as usize][offset].set(if S::TAG != 0 || S::DIAGONALS {
                    byte & !FREE
                } else {
                    0
                });
                put(&unused[taken], grid.step(offset, way).wrapping_add(S::tag(entry, way)));
                taken += usize::from(byte) & usize::from(FREE);
            }
            unused = &unused[taken..];
        }
        Continue(free.len() - unused.len())
    }

    /// The same for diagonal neighbours. Straight steps have already taken most of them, so here a
    /// branch pays.
    #[inline(always)]
    fn expand_diagonally(&self, batch: &[EntrySlot], free: &[EntrySlot]) -> usize {
        const DIAGONALS: [Step; 4] = [Step::DownRight, Step::UpLeft, Step::DownLeft, Step::UpRight];
        let (grid, around) = (self.grid, self.grid.around(self.bytes));
        let view = |n: usize| grid.beside(self.bytes, DIAGONALS[n]);
        let (corners, mut filled) = ([view(0), view(1), view(2), view(3)], 0);
        for offset in batch.iter().map(|slot| entry_in(slot) as Offset) {
            let (sides, bytes) = (read(around, offset), read(corners, offset));
            // 1 if that diagonal passes both its sides and lands on a free cell, and otherwise 0.
            let takes = |n: usize| {
                let [vertical, horizontal] = DIAGONALS[n].parts();
                bytes[n] & ((sides[vertical as usize] & sides[horizontal as usize]) / PASSABLE)
            };
            if takes(0) | takes(1) | takes(2) | takes(3) == 0 {
                continue;
            }
            for (n, step) in DIAGONALS.into_iter().enumerate() {
                corners[n][offset].set(bytes[n] ^ takes(n));
                put(&free[filled], grid.step(offset, step));
                filled += usize::from(takes(n));
            }
        }
        filled
    }
}

#[inline(always)]
fn read([a, b, c, d]: [&[Byte]; 4], offset: Offset) -> [u8; 4] {
    [a[offset].get(), b[offset].get(), c[offset].get(), d[offset].get()]
}
