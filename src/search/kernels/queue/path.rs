//! A shortest path by the cell queue, from both ends at once.
//!
//! Both ends start in one queue, the start first, so their layers take turns. An entry's tag is its
//! *side* and the way by which it was entered, and its byte records those when it is expanded. The
//! search ends at the first cell that is expanded next to an expanded cell of the other side:
//!
//! ```text
//!   S > > [>] [<] < G      Each arrow is the way by which a cell was entered. Against the arrows,
//!                          the two in brackets lead back to S and to G, and that is the path.
//! ```
//!
//! No shorter path exists: two cells on it would have touched in an earlier turn.

use super::byte_grid::{self, Byte, ByteGrid, Offset};
use super::ring::QueueEntry;
use super::{CellRecorder, Overflow, Queue};
use crate::Cell;
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::shape::Shape;
use crate::way::Way;
use core::ops::ControlFlow::{self, Break, Continue};

/// In an expanded cell's byte: its side. The top two bits are the way by which it was entered.
const FROM_START: u8 = 16;
const FROM_GOAL: u8 = 32;
const SIDES: u8 = FROM_START | FROM_GOAL;
const WAY_SHIFT: u32 = 6;

/// The tag that is recorded as `byte`.
const fn tag_for(byte: u8) -> QueueEntry {
    (byte as QueueEntry) << (QueueEntry::BITS - u8::BITS)
}

/// A shortest path between two different cells. It knows no fences, and overflows at once past
/// 2^28 cells, where an offset leaves no room for a tag.
#[inline(never)]
pub fn path(
    terrain: &Terrain,
    workspace: &mut Workspace,
    ends @ [start, goal]: [Cell; 2],
) -> Result<Option<Route>, Overflow> {
    debug_assert_ne!(start, goal);
    let grid = ByteGrid::new(terrain.shape);
    if grid.len() > !Meet::TAG as usize {
        return Err(Overflow);
    }
    let scratch = workspace.borrow_bytes();
    grid.unpack(terrain, scratch, [0, 0]);
    let mut queue = Queue::new(grid, scratch);
    let mut met = queue
        .start_from(start, tag_for(FROM_START))
        .and(queue.start_from(goal, tag_for(FROM_GOAL)))
        .map(|()| None);
    if met.is_ok() {
        met = queue.run(&mut Meet, u32::MAX);
    }
    let used = queue.bytes_used();
    let route = met.map(|met| met.map(|entry| trace(terrain.shape, scratch, entry, ends)));
    workspace.return_bytes(used);
    route
}

struct Meet;

impl CellRecorder for Meet {
    const TAG: QueueEntry = tag_for(SIDES | 3 << WAY_SHIFT);

    #[inline(always)]
    fn visit(&mut self, entry: QueueEntry, _: u32, around: u8) -> ControlFlow<()> {
        if Self::would_end(entry, around) { Break(()) } else { Continue(()) }
    }

    #[inline(always)]
    fn would_end(entry: QueueEntry, around: u8) -> bool {
        around & !Self::record(entry) & SIDES != 0
    }

    #[inline(always)]
    fn tag(entry: QueueEntry, way: Way) -> QueueEntry {
        (entry & tag_for(SIDES)) + tag_for((way as u8) << WAY_SHIFT)
    }
}

/// Writes the route through the cell where the search ended. It takes the place of the queue.
#[inline(never)]
fn trace(shape: Shape, scratch: &mut [u8], entry: QueueEntry, [start, goal]: [Cell; 2]) -> Route {
    let grid = ByteGrid::new(shape);
    let (bytes, rest) = scratch.split_at_mut(grid.len());
    let bytes = byte_grid::share(bytes);
    let (met, byte) = (Meet::offset(entry), Meet::record(entry));
    grid.own(bytes)[met].set(byte);
    let way = Way::ALL
        .into_iter()
        .find(|&way| Meet::would_end(entry, grid.beside(bytes, way)[met].get()));
    let way = way.expect("the search ended next to the other side");
    let other = met.wrapping_add_signed(grid.delta(way));
    let (near, link, far) =
        if byte & FROM_START != 0 { (met, way, other) } else { (other, way.back(), met) };

    let mut route = Writer::new(rest, shape, Width::Straight);
    walk_back(grid, bytes, near, start, &mut route);
    route.turn_around();
    route.push(link);
    walk_back(grid, bytes, far, goal, &mut route);
    route.finish()
}

/// Writes the steps from `offset` back to `end`, where its side began, a straight run at a time.
#[inline(always)]
fn walk_back(grid: ByteGrid, bytes: &[Byte], mut offset: Offset, end: Cell, route: &mut Writer) {
    let (own, end) = (grid.own(bytes), grid.offset(end));
    let way_back =
        |offset: Offset| Way::from_bits(usize::from(own[offset].get() >> WAY_SHIFT)).back();
    while offset != end {
        let way = way_back(offset);
        let (delta, mut steps) = (grid.delta(way), 0);
        while steps == 0 || steps < Writer::LONGEST_RUN && offset != end && way_back(offset) == way
        {
            (offset, steps) = (offset.wrapping_add_signed(delta), steps + 1);
        }
        route.push_run(way.into(), steps);
    }
}
