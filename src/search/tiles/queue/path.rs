//! A shortest path by the cell queue, from both ends at once.
//!
//! Both ends start in one queue, the start first, so their layers take turns. An entry's tag is its
//! *side*. As a cell leaves the queue, its byte records its side and the way by which it was
//! entered. The search ends at the first cell that touches a recorded cell of the other side:
//!
//! ```text
//!   S > > > < < G      Each arrow is the way by which a cell was entered. Against the arrows,
//!         ^ ^          these two lead back to S and to G, and that is the path.
//! ```
//!
//! No shorter path exists: two cells on it would have touched in an earlier turn.

use super::{Entry, Overflow, Plan, Queue, Straight};
use crate::Cell;
use crate::search::route::{Route, Width, Writer};
use crate::search::shape::Shape;
use crate::search::tile::Word;
use crate::way::Way;

/// In a cell's byte: the side that expanded it.
const FROM_START: u8 = 16;
const FROM_GOAL: u8 = 32;
const SIDES: u8 = FROM_START | FROM_GOAL;
/// The top two bits are the way by which it was entered.
const WAY_SHIFT: u32 = 6;

/// A shortest path between two different cells. `scratch` is the whole workspace.
#[inline(never)]
pub(in crate::search::tiles) fn path(
    shape: Shape,
    open: &[Word],
    scratch: &mut [u8],
    [start, goal]: [Cell; 2],
) -> Result<Option<Route>, Overflow> {
    debug_assert_ne!(start, goal);
    let mut queue = Queue::new(shape, open, scratch, Straight);
    queue.start_from(start, FROM_START.into())?;
    queue.start_from(goal, FROM_GOAL.into())?;
    let met = queue.run(|entry: Entry, byte: &mut u8, around: u8| {
        let side = entry.tag() as u8;
        *byte = side | (entry.way() as u8) << WAY_SHIFT;
        (around & !side & SIDES == 0).then_some(side.into())
    })?;
    let Some(met) = met else {
        return Ok(None);
    };

    // The route takes the place of the entries.
    let (plan, len) = (queue.plan, queue.bytes.len());
    let (bytes, rest) = scratch.split_at_mut(len);
    let (place, side) = (met.place(), met.tag() as u8);
    let touches = |&way: &Way| bytes[place + plan.beside(way)] & SIDES & !side != 0;
    let way = Way::ALL.into_iter().find(touches).unwrap_or(Way::Left);
    let other = place.wrapping_add_signed(plan.delta(way));
    let (near, link, far) =
        if side == FROM_START { (place, way, other) } else { (other, way.back(), place) };

    let mut route = Writer::new(rest, shape, Width::Straight);
    walk_back(plan, bytes, near, start, &mut route);
    route.turn_around();
    route.push(link);
    walk_back(plan, bytes, far, goal, &mut route);
    Ok(Some(route.finish()))
}

/// Writes the steps from `place` back to `end`, where its side began.
#[inline(always)]
fn walk_back(plan: Plan, bytes: &[u8], mut place: usize, end: Cell, route: &mut Writer) {
    let end = plan.place(end);
    while place != end {
        let way = Way::from_bits(usize::from(bytes[place + plan.centre()] >> WAY_SHIFT)).back();
        route.push(way);
        place = place.wrapping_add_signed(plan.delta(way));
    }
}
