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
use super::layers::{Layers, Overflow};
use super::neighbours::Neighbours;
use crate::Cell;
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::shape::Shape;
use crate::way::Way;

/// In an expanded cell's byte: its side. The top two bits are the way by which it was entered.
const FROM_START: u8 = 16;
const FROM_GOAL: u8 = 32;
const SIDES: u8 = FROM_START | FROM_GOAL;
const WAY_SHIFT: u32 = 6;

/// An entry is a cell's offset, and in its top four bits a tag: those of the cell's byte.
const TAG_SHIFT: u32 = u32::BITS - u8::BITS;
const MAX_OFFSET: u32 = u32::MAX >> 4;

/// A shortest path between two different cells. It overflows at once past 2^28 cells, where an
/// offset leaves no room for a tag.
#[inline(never)]
pub fn path(
    terrain: &Terrain,
    workspace: &mut Workspace,
    ends @ [start, goal]: [Cell; 2],
) -> Result<Option<Route>, Overflow> {
    debug_assert_ne!(start, goal);
    let grid = ByteGrid::new(terrain.shape);
    if grid.len() > MAX_OFFSET as usize {
        return Err(Overflow);
    }
    let [bytes, rest] = workspace.borrow_split(grid.len());
    grid.unpack(terrain, bytes, [0, 0]);
    let bytes = byte_grid::share(bytes);
    let met = meet(grid, bytes, Layers::new(rest), ends);
    let route = met.map(|met| met.map(|offset| trace(terrain.shape, bytes, rest, offset, ends)));
    workspace.return_bytes(grid.len());
    route
}

/// The first cell that is expanded next to an expanded cell of the other side.
#[inline(always)]
fn meet(
    grid: ByteGrid,
    bytes: &[Byte],
    mut layers: Layers,
    ends: [Cell; 2],
) -> Result<Option<Offset>, Overflow> {
    let tag = |byte: u8| u32::from(byte) << TAG_SHIFT;
    for (end, side) in ends.into_iter().zip([FROM_START, FROM_GOAL]) {
        layers.start_from(grid.claim(bytes, end) as u32 | tag(side))?;
    }
    let neighbours = Neighbours::new(grid, bytes, |way| tag((way as u8) << WAY_SHIFT));
    let own = grid.own(bytes);
    while let Some((layer, next)) = layers.advance() {
        for entry in layer {
            let (offset, byte) =
                ((entry & MAX_OFFSET) as Offset, ((entry & !MAX_OFFSET) >> TAG_SHIFT) as u8);
            let [down, up, right, left] = neighbours.bytes(offset);
            if is_other_side(byte, down | up | right | left) {
                own[offset].set(byte);
                return Ok(Some(offset));
            }
            neighbours.enqueue::<true>(offset, entry & tag(SIDES), next)?;
            own[offset].set(byte);
        }
    }
    Ok(None)
}

#[inline(always)]
fn is_other_side(own: u8, other: u8) -> bool {
    other & !own & SIDES != 0
}

/// Writes the route through the cell where the sides `met`. It takes the place of the queue.
#[inline(never)]
fn trace(
    shape: Shape,
    bytes: &[Byte],
    rest: &mut [u8],
    met: Offset,
    [start, goal]: [Cell; 2],
) -> Route {
    let grid = ByteGrid::new(shape);
    let byte = grid.own(bytes)[met].get();
    let way =
        Way::ALL.into_iter().find(|&way| is_other_side(byte, grid.beside(bytes, way)[met].get()));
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
