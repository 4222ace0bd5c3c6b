//! A shortest path by the cell queue, from both ends at once.
//!
//! Both ends start in one queue, the start first, so their layers take turns. As a cell is queued,
//! its byte records its *side* and the way by which it was entered. The search ends at the first
//! cell that is expanded next to an expanded cell of the other side:
//!
//! ```text
//!   S > > > < < G      Each arrow is the way by which a cell was entered. Against the arrows,
//!         ^ ^          these two lead back to S and to G, and that is the path.
//! ```
//!
//! No shorter path exists: two cells on it would have touched in an earlier turn.

use super::plan::{self, Byte, Place, Plan};
use super::{FREE, Overflow, Queue, Search};
use crate::Cell;
use crate::search::route::{Route, Width, Writer};
use crate::search::shape::Shape;
use crate::search::terrain::Walls;
use crate::search::workspace::Workspace;
use crate::way::Way;
use core::hint::select_unpredictable as select;
use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

/// In a cell's byte: the side that queued it. The next two bits repeat that once it is expanded,
/// and the top two are the way by which it was entered.
const FROM_START: u8 = 4;
const FROM_GOAL: u8 = 8;
const SIDES: u8 = FROM_START | FROM_GOAL;
const EXPANDED_SHIFT: u32 = 2;
const WAY_SHIFT: u32 = 6;

/// A shortest path between two different cells. It knows no fences.
#[inline(never)]
pub(in crate::search::tiles) fn path<const RULED: bool>(
    walls: Walls<RULED>,
    workspace: &mut Workspace,
    ends @ [start, goal]: [Cell; 2],
) -> Result<Option<Route>, Overflow> {
    debug_assert_ne!(start, goal);
    let plan = Plan::new(walls.shape);
    let scratch = workspace.borrow_bytes();
    plan.unpack(walls.shape, walls.open, scratch, [0, 0]);
    let mut queue = Queue::new(plan, scratch);
    let mut met =
        queue.start_from(start, FROM_START).and(queue.start_from(goal, FROM_GOAL)).map(|()| None);
    if met.is_ok() {
        met = queue.run(&mut Meet, u32::MAX);
    }
    let used = queue.bytes_used();
    let route = met.map(|met| met.map(|place| trace(walls.shape, scratch, place, ends)));
    workspace.return_bytes(used);
    route
}

struct Meet;

impl Search for Meet {
    #[inline(always)]
    fn visit(&mut self, _: Place, _: u32, byte: u8, around: u8) -> ControlFlow<()> {
        if is_met(byte, around) { Break(()) } else { Continue(()) }
    }

    #[inline(always)]
    fn visit_run(&mut self, _: Place, _: isize, _: Range<u32>) {}

    #[inline(always)]
    fn visited(byte: u8) -> Option<u8> {
        Some(byte | (byte & SIDES) << EXPANDED_SHIFT)
    }

    #[inline(always)]
    fn enter(byte: u8, from: u8, way: Way) -> u8 {
        select(byte & FREE != 0, from & SIDES | (way as u8) << WAY_SHIFT, byte)
    }

    #[inline(always)]
    fn may_end_at(byte: u8, around: u8) -> bool {
        around & !byte & SIDES != 0
    }
}

/// Whether `other` is expanded, and of the other side from `byte`.
#[inline(always)]
fn is_met(byte: u8, other: u8) -> bool {
    other >> EXPANDED_SHIFT & !byte & SIDES != 0
}

/// Writes the route through the cell where the search ended. It takes the place of the queue.
#[inline(never)]
fn trace(shape: Shape, scratch: &mut [u8], met: Place, [start, goal]: [Cell; 2]) -> Route {
    let plan = Plan::new(shape);
    let (bytes, rest) = scratch.split_at_mut(plan.len());
    let bytes = plan::share(bytes);
    let byte = plan.own(bytes)[met].get();
    let way = Way::ALL.into_iter().find(|&way| is_met(byte, plan.beside(bytes, way)[met].get()));
    let way = way.expect("the search ended next to the other side");
    let other = met.wrapping_add_signed(plan.delta(way));
    let (near, link, far) =
        if byte & FROM_START != 0 { (met, way, other) } else { (other, way.back(), met) };

    let mut route = Writer::new(rest, shape, Width::Straight);
    walk_back(plan, bytes, near, start, &mut route);
    route.turn_around();
    route.push(link);
    walk_back(plan, bytes, far, goal, &mut route);
    route.finish()
}

/// Writes the steps from `place` back to `end`, where its side began, a straight run at a time.
#[inline]
fn walk_back(plan: Plan, bytes: &[Byte], mut place: Place, end: Cell, route: &mut Writer) {
    let (own, end) = (plan.own(bytes), plan.place(end));
    let way_back = |place: Place| Way::from_bits(usize::from(own[place].get() >> WAY_SHIFT)).back();
    while place != end {
        let (way, mut steps) = (way_back(place), 0);
        while steps < Writer::LONGEST_RUN && place != end && way_back(place) == way {
            (place, steps) = (place.wrapping_add_signed(plan.delta(way)), steps + 1);
        }
        route.push_run(way.into(), steps);
    }
}
