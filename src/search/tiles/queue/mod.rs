//! A plain queue search on a byte for each cell, for corridors and noise, where a visit to a tile
//! claims too few cells to pay for itself.
//!
//! The walls are first unpacked into bytes, as [`plan`] lays them out. The queue then expands one
//! layer at a time. In a maze, no CPU can predict which neighbours are free, so it does not branch
//! on that. It writes *every* neighbour to the end of the queue, and moves the end on only past a
//! free one:
//!
//! ```text
//!   down is free     a b [D]          The brackets are the slot that was written last.
//!   up is a wall     a b D [U]
//!   right is free    a b D [R]        R takes the place of U,
//!   left is taken    a b D R [L]      and the queue is now a b D R.
//! ```
//!
//! Where every cell of a layer is in a long straight corridor, [`glide`] crosses many layers at
//! once. What is recorded of each cell is up to a [`Search`]: [`distances()`] or [`path()`].
//!
//! Invariant: a cell's [`FREE`] bit is cleared as it is queued, and cells leave the queue nearest
//! first. A queue that outgrows its buffer ends the search: [`Overflow`]. A cell is queued twice
//! only if it is a repeated source, or a dead end that two fronts glide into. Both visits are then
//! in the same layer, and a search must not mind.

mod distances;
mod glide;
mod path;
mod plan;
mod ring;

pub(super) use distances::distances;
pub(super) use path::path;

use super::ROOMY;
use crate::Cell;
use crate::way::{Step, Way};
use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;
use plan::{Byte, Place, Plan};
use ring::{Entry, EntrySlot, Ring, entry_in, put};

/// The queue grew too long for its buffer. Wide layers suit rounds, which cannot overflow.
#[derive(Debug)]
pub(super) struct Overflow;

/// In a cell's byte: open, and not yet queued.
const FREE: u8 = 1;
/// In a cell's byte, with diagonals: a diagonal step may pass beside it.
const PASSABLE: u8 = 2;

/// What a search records of each cell.
trait Search {
    const DIAGONALS: bool = false;
    /// The bits of an entry that are its tag, and not its place.
    const TAG: Entry = 0;

    /// Called as a cell leaves the queue, with the union of its straight neighbours' bytes. It says
    /// whether the search goes on.
    fn visit(&mut self, entry: Entry, layer: u32, around: u8) -> ControlFlow<()>;

    /// Visits the cells along a straight corridor, one in each of `layers`, where the search cannot
    /// end. The first is at `place`, and each is `delta` on from the last.
    fn visit_run(&mut self, _place: Place, _delta: isize, _layers: Range<u32>) {}

    /// Whether a visit would end the search. It changes nothing.
    fn would_end(_entry: Entry, _around: u8) -> bool {
        false
    }

    /// The tag of a cell that is entered that way from the one in `entry`.
    fn tag(_entry: Entry, _way: Way) -> Entry {
        0
    }

    #[inline(always)]
    fn place(entry: Entry) -> Place {
        (entry & !Self::TAG) as Place
    }

    /// A visited cell's byte is its entry's tag, which is in the top bits of both.
    #[inline(always)]
    fn record(entry: Entry) -> u8 {
        ((entry & Self::TAG) >> (Entry::BITS - u8::BITS)) as u8
    }
}

struct Queue<'a> {
    plan: Plan,
    bytes: &'a [Byte],
    ring: Ring<'a>,
    /// The distance of the cells that are being expanded.
    layer: u32,
}

impl<'a> Queue<'a> {
    /// The front of `scratch` has the unpacked walls. The rest is for the ring.
    #[inline(always)]
    fn new(plan: Plan, scratch: &'a mut [u8]) -> Self {
        let (bytes, rest) = scratch.split_at_mut(plan.len());
        Self { plan, bytes: plan::share(bytes), ring: Ring::new(rest), layer: 0 }
    }

    /// The bytes at the front of the scratch space that may have been written.
    #[inline(always)]
    fn bytes_used(&self) -> usize {
        self.bytes.len() + self.ring.bytes_used(Step::ALL.len())
    }

    /// Queues `cell`, even if it is a wall, with a tag.
    #[inline(always)]
    fn start_from(&mut self, cell: Cell, tag: Entry) -> Result<(), Overflow> {
        let place = self.plan.place(cell);
        self.plan.own(self.bytes)[place].update(|byte| byte & !FREE);
        self.ring.push(place as Entry | tag)
    }

    /// Visits every cell up to layer `last`, unless the search ends at one: then returns its entry.
    #[inline(always)]
    fn run<S: Search>(&mut self, search: &mut S, last: u32) -> Result<Option<Entry>, Overflow> {
        let fan = if S::DIAGONALS { Step::ALL.len() } else { Way::ALL.len() };
        let mut glider = glide::Schedule::default();
        while self.ring.len() > 0 && self.layer <= last {
            if ROOMY
                && !S::DIAGONALS
                && glider.is_due()
                && let Some(fronts) = self.ring.queued()
            {
                let layers = glide::glide(search, self.plan, self.bytes, fronts, self.layer..last);
                glider.record(layers);
                self.layer += layers;
            }
            let mut left = self.ring.len();
            // Whether a nearly full ring overflows depends on where it wraps, and so on gliding. A
            // path must not, so its search gives up sooner: if the next layer could fail to fit.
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
    fn expand<S: Search>(
        &mut self,
        search: &mut S,
        batch: &[EntrySlot],
        free: &[EntrySlot],
    ) -> ControlFlow<Entry, usize> {
        let (plan, own, around) =
            (self.plan, self.plan.own(self.bytes), self.plan.around(self.bytes));
        let mut unused = free;
        for entry in batch.iter().map(entry_in) {
            let place = S::place(entry);
            let bytes @ [down, up, right, left] = read(around, place);
            if search.visit(entry, self.layer, down | up | right | left).is_break() {
                self.ring.keep(free.len() - unused.len());
                return Break(entry);
            }
            if S::TAG != 0 {
                own[place].set(S::record(entry));
            }

            let mut taken = 0;
            assert!(unused.len() >= Way::ALL.len());
            for way in Way::ALL {
                let byte = bytes[way as usize];
                // Most searches keep nothing else in a byte, and storing 0 is cheaper.
                around[way as usize][place].set(if S::TAG != 0 || S::DIAGONALS {
                    byte & !FREE
                } else {
                    0
                });
                put(&unused[taken], plan.step(place, way).wrapping_add(S::tag(entry, way)));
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
        let (plan, around) = (self.plan, self.plan.around(self.bytes));
        let view = |n: usize| plan.beside(self.bytes, DIAGONALS[n]);
        let (corners, mut filled) = ([view(0), view(1), view(2), view(3)], 0);
        for place in batch.iter().map(|slot| entry_in(slot) as Place) {
            let (sides, bytes) = (read(around, place), read(corners, place));
            // 1 if that diagonal passes both its sides and lands on a free cell, and otherwise 0.
            let takes = |n: usize| {
                let [vertical, horizontal] = DIAGONALS[n].parts();
                bytes[n] & ((sides[vertical as usize] & sides[horizontal as usize]) / PASSABLE)
            };
            if takes(0) | takes(1) | takes(2) | takes(3) == 0 {
                continue;
            }
            for (n, step) in DIAGONALS.into_iter().enumerate() {
                corners[n][place].set(bytes[n] ^ takes(n));
                put(&free[filled], plan.step(place, step));
                filled += usize::from(takes(n));
            }
        }
        filled
    }
}

#[inline(always)]
fn read([a, b, c, d]: [&[Byte]; 4], place: Place) -> [u8; 4] {
    [a[place].get(), b[place].get(), c[place].get(), d[place].get()]
}
