//! Crosses straight corridors many layers at a time.
//!
//! In a single corridor, a layer is one or two cells, and each waits for the one before. But if
//! *every* queued cell has a straight run ahead, with nothing free to either side, then the next
//! layers are known: each cell just moves on. So all of them move as far as the shortest run
//! allows.
//!
//! ```text
//!   # # # # # # # # #        # # # # # # # # #      Each queued cell is a *front*. These two face
//!   a . . . . . . . b   ->   x x x a . b x x x      each other, so they share the run between
//!   # # # # # # # # #        # # # # # # # # #      them, and stop short of meeting.
//! ```
//!
//! An `x` is a cell that has been visited. The queue keeps its order, and each cell is visited in
//! its own layer. A search that records nothing in the bytes leaves most of the run marked free,
//! but closed at both ends.

use super::byte_grid::{Byte, ByteGrid, Offset};
use super::ring::{EntrySlot, QueueEntry, entry_in, put};
use super::{CellRecorder, FREE, read};
use crate::way::Way;
use core::ops::Range;

/// The widest layer that is worth a try, and the most layers crossed at once.
const WIDEST: usize = 32;
const LONGEST: u32 = 128;

/// When to try. A try that fails is wasted, so each failure doubles the wait for the next.
#[derive(Default)]
pub struct Schedule {
    wait: u32,
    layers_left: u32,
}

impl Schedule {
    /// Called once for each layer.
    #[inline(always)]
    pub fn is_due(&mut self) -> bool {
        self.layers_left = self.layers_left.saturating_sub(1);
        self.layers_left == 0
    }

    #[inline(always)]
    pub fn record(&mut self, layers_crossed: u32) {
        self.wait = if layers_crossed > 3 { 0 } else { (2 * self.wait + 2).min(LONGEST) };
        self.layers_left = self.wait;
    }
}

/// Moves the whole queue through as many of `layers` as it can, and says how many.
#[inline(never)]
pub fn cross<S: CellRecorder>(
    search: &mut S,
    grid: ByteGrid,
    bytes: &[Byte],
    fronts: &[EntrySlot],
    layers: Range<u32>,
) -> u32 {
    let (mut ways, mut count) = ([Way::Down; WIDEST], LONGEST.min(layers.end - layers.start));
    let Some(ways) = ways.get_mut(..fronts.len()) else {
        return 0;
    };
    for (front, way) in fronts.iter().zip(&mut *ways) {
        let Some(only) = only_way_on::<S>(grid, bytes, entry_in(front)) else {
            return 0;
        };
        *way = only;
    }
    let fronts_and_ways =
        || fronts.iter().map(|front| S::offset(entry_in(front))).zip(ways.iter().copied());
    for (offset, way) in fronts_and_ways() {
        // Two fronts side by side may be about to meet.
        if fronts_and_ways()
            .any(|(other, _)| other == offset + 1 || other as u32 == grid.step(offset, Way::Down))
        {
            return 0;
        }
        let facing = fronts_and_ways().filter(|&(_, other)| other == way.back());
        let gaps = facing.filter_map(|(other, _)| cells_between(offset, other, grid.delta(way)));
        count =
            run_ahead(grid, bytes, offset, way, gaps.fold(count, |count, gap| count.min(gap / 2)));
        if count == 0 {
            return 0;
        }
    }

    let own = grid.own(bytes);
    for (front, &way) in fronts.iter().zip(&*ways) {
        let (entry, delta) = (entry_in(front), grid.delta(way));
        let (mut offset, tag) = (S::offset(entry), S::tag(entry, way));
        search.visit_run(offset, delta, layers.start..layers.start + count);
        own[offset].set(S::record(entry));
        // With nothing to record, it is enough to close the corridor just behind the front.
        let skipped = if S::TAG == 0 { count.saturating_sub(2) } else { 0 };
        offset = offset.wrapping_add_signed(delta * skipped as isize);
        for _ in skipped..count {
            offset = offset.wrapping_add_signed(delta);
            own[offset].set(S::record(tag));
        }
        // The last cell is only queued.
        own[offset].set(0);
        put(front, offset as QueueEntry | tag);
    }
    count
}

/// The way to a front's free neighbour, if it has just one, and would not end the search.
#[inline(always)]
fn only_way_on<S: CellRecorder>(grid: ByteGrid, bytes: &[Byte], entry: QueueEntry) -> Option<Way> {
    let around @ [down, up, right, left] = read(grid.around(bytes), S::offset(entry));
    let free =
        Way::ALL.into_iter().fold(0, |set, way| set | (around[way as usize] & FREE) << way as u8);
    let would_end = S::would_end(entry, down | up | right | left);
    (free.is_power_of_two() && !would_end).then(|| Way::from_bits(free.trailing_zeros() as usize))
}

/// The cells between `offset` and `other`, if steps of `delta` lead from one to the other.
#[inline(always)]
fn cells_between(offset: Offset, other: Offset, delta: isize) -> Option<u32> {
    let (apart, step) = (other.abs_diff(offset) as u32, delta.unsigned_abs() as u32);
    ((other > offset) == (delta > 0) && apart >= step && apart % step == 0)
        .then(|| apart / step - 1)
}

/// How many cells that way, up to `limit`, are free and have nothing free to either side.
#[inline(always)]
fn run_ahead(grid: ByteGrid, bytes: &[Byte], mut offset: Offset, way: Way, limit: u32) -> u32 {
    let ([_, first, second, _], delta) = (way.turns(), grid.delta(way));
    let (own, first, second) =
        (grid.own(bytes), grid.beside(bytes, first), grid.beside(bytes, second));
    for cells in 0..limit {
        offset = offset.wrapping_add_signed(delta);
        if offset >= own.len()
            || own[offset].get() & !(first[offset].get() | second[offset].get()) & FREE == 0
        {
            return cells;
        }
    }
    limit
}
