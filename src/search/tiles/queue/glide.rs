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

use super::plan::{Byte, Place, Plan};
use super::ring::{Entry, EntrySlot, entry_in, put};
use super::{FREE, Search, read};
use crate::way::Way;
use core::ops::Range;

/// The widest layer that is worth a try, and the most layers crossed at once.
const WIDEST: usize = 32;
const LONGEST: u32 = 128;

/// When to try. A try that fails is wasted, so each failure doubles the wait for the next.
#[derive(Default)]
pub(super) struct Schedule {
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
pub(super) fn glide<S: Search>(
    search: &mut S,
    plan: Plan,
    bytes: &[Byte],
    fronts: &[EntrySlot],
    layers: Range<u32>,
) -> u32 {
    let (mut ways, mut count) = ([Way::Down; WIDEST], LONGEST.min(layers.end - layers.start));
    let Some(ways) = ways.get_mut(..fronts.len()) else {
        return 0;
    };
    for (front, way) in fronts.iter().zip(&mut *ways) {
        let Some(only) = only_way_on::<S>(plan, bytes, entry_in(front)) else {
            return 0;
        };
        *way = only;
    }
    let fronts_and_ways =
        || fronts.iter().map(|front| S::place(entry_in(front))).zip(ways.iter().copied());
    for (place, way) in fronts_and_ways() {
        // Two fronts side by side may be about to meet.
        if fronts_and_ways()
            .any(|(other, _)| other == place + 1 || other as u32 == plan.step(place, Way::Down))
        {
            return 0;
        }
        let facing = fronts_and_ways().filter(|&(_, other)| other == way.back());
        let gaps = facing.filter_map(|(other, _)| cells_between(place, other, plan.delta(way)));
        count =
            run_ahead(plan, bytes, place, way, gaps.fold(count, |count, gap| count.min(gap / 2)));
        if count == 0 {
            return 0;
        }
    }

    let own = plan.own(bytes);
    for (front, &way) in fronts.iter().zip(&*ways) {
        let (entry, delta) = (entry_in(front), plan.delta(way));
        let (mut place, tag) = (S::place(entry), S::tag(entry, way));
        search.visit_run(place, delta, layers.start..layers.start + count);
        own[place].set(S::record(entry));
        // With nothing to record, it is enough to close the corridor just behind the front.
        let skipped = if S::TAG == 0 { count.saturating_sub(2) } else { 0 };
        place = place.wrapping_add_signed(delta * skipped as isize);
        for _ in skipped..count {
            place = place.wrapping_add_signed(delta);
            own[place].set(S::record(tag));
        }
        // The last cell is only queued.
        own[place].set(0);
        put(front, place as Entry | tag);
    }
    count
}

/// The way to a front's free neighbour, if it has just one, and would not end the search.
#[inline(always)]
fn only_way_on<S: Search>(plan: Plan, bytes: &[Byte], entry: Entry) -> Option<Way> {
    let around @ [down, up, right, left] = read(plan.around(bytes), S::place(entry));
    let free =
        Way::ALL.into_iter().fold(0, |set, way| set | (around[way as usize] & FREE) << way as u8);
    let would_end = S::would_end(entry, down | up | right | left);
    (free.is_power_of_two() && !would_end).then(|| Way::from_bits(free.trailing_zeros() as usize))
}

/// The cells between `place` and `other`, if steps of `delta` lead from one to the other.
#[inline(always)]
fn cells_between(place: Place, other: Place, delta: isize) -> Option<u32> {
    let (apart, step) = (other.abs_diff(place) as u32, delta.unsigned_abs() as u32);
    ((other > place) == (delta > 0) && apart >= step && apart % step == 0).then(|| apart / step - 1)
}

/// How many cells that way, up to `limit`, are free and have nothing free to either side.
#[inline(always)]
fn run_ahead(plan: Plan, bytes: &[Byte], mut place: Place, way: Way, limit: u32) -> u32 {
    let ([_, first, second, _], delta) = (way.turns(), plan.delta(way));
    let (own, first, second) =
        (plan.own(bytes), plan.beside(bytes, first), plan.beside(bytes, second));
    for cells in 0..limit {
        place = place.wrapping_add_signed(delta);
        if place >= own.len()
            || own[place].get() & !(first[place].get() | second[place].get()) & FREE == 0
        {
            return cells;
        }
    }
    limit
}
