//! Cheapest distances a [square](squares) of cells at a time, in vector lanes.
//!
//! A [*visit*](visits) [relaxes](relax) one square. If that lowers cells on an edge, it queues the
//! square that shares the edge, with the least of their new distances as its key. For a path, a key
//! also includes an [estimate](aim) of the way to the goal. The square with the lowest key is
//! visited next.
//!
//! Invariant: a move that would lower a distance lies in a queued square, whose key is at most that
//! of the cell that the move leaves. So, as in Dijkstra's search, the cell that gave the lowest key
//! has its final distance, and gives no key again. Hence no costs can make a square be visited more
//! than once for each cell on its edges. One to three visits are usual.
//!
//! Wide lanes hold any distance, in squares of 8x8 cells. Narrow lanes take 16x16 at a time, and
//! are more than twice as fast, but hold only distances below 65,535.
//!
//! Distances are kept row by row, so those for a whole grid are found in the caller's own array.

mod aim;
mod forbidden;
mod ground;
mod relax;
mod row_moves;
mod squares;
mod visits;

use crate::search::memory::Field;
use crate::search::memory::buckets::{Buckets, Heads};
use crate::search::memory::nodes::Nodes;
use crate::search::memory::route::Route;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walk_back::walk_back;
use crate::search::memory::walls::{EVERY, Known};
use crate::search::memory::weighted::Lent;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::bytes::take;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::{NARROW, WIDE, all_ones, as_bytes};
use crate::search::primitives::shape::Shape;
use crate::{Cell, UNREACHED};
use aim::Aim;
use core::ops::Range;
use ground::Ground;
use squares::Squares;
use visits::Visits;

/// Some distance may not have fitted in a narrow lane. The output is all `UNREACHED` again.
#[derive(Debug)]
pub struct TooNarrow;

/// Whether squares of `N` lanes can be swept on this CPU and grid.
#[inline(always)]
pub fn can_run<const N: usize>(cpu: Cpu, shape: Shape) -> bool {
    cpu.has_lanes() && shape.rows.min(shape.cols) >= N as u32
}

/// Distances where every move costs 1, in narrow lanes. The queue of squares is in the workspace.
#[inline(never)]
pub fn steps<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Result<(), TooNarrow> {
    let lists = &mut workspace.scratch(terrain.open.len()).into_bytes();
    let mut nodes = Nodes(take(lists, Squares::<NARROW>::new(terrain.shape).count()));
    nodes.clear_all();
    let heads: &mut Heads = &mut [[0; _]; _];
    in_narrow_lanes(Ground::<RULES>::even(terrain), Buckets::new(heads, nodes), cpu, 1, field)
}

/// Distances in narrow lanes. No move may cost as much as one holds.
pub fn narrow_distances(
    (moves, heads, nodes): Lent,
    cpu: Cpu,
    field: &mut Field,
) -> Result<(), TooNarrow> {
    in_narrow_lanes(Ground::from(&moves), Buckets::new(heads, nodes), cpu, moves.dearest(), field)
}

/// Those distances that fit in 32 bits.
pub fn distances((moves, heads, nodes): Lent, cpu: Cpu, field: &mut Field) {
    from_sources::<WIDE, EVERY>(Ground::from(&moves), Buckets::new(heads, nodes), cpu, field);
}

/// The same, from every cell that has a distance already.
pub fn spread((moves, heads, nodes): Lent, cpu: Cpu, field: &mut [u32]) {
    let mut visits = Visits::<WIDE, EVERY>::new(
        Ground::from(&moves),
        Buckets::new(heads, nodes),
        as_bytes(field),
    );
    visits.starts_everywhere = true;
    cpu.run_in_lanes(&mut visits);
}

/// The path that [`walk_back`] gives, or `None` if there is none whose cost fits in a lane.
pub fn path<const N: usize>(
    (moves, heads, nodes): Lent,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends @ [start, goal]: [Cell; 2],
) -> Option<Route> {
    let (shape, squares) = (moves.shape, Squares::<N>::new(moves.shape).count());
    let bytes = &mut nodes.0.as_flattened_mut();
    let distances = take::<1>(bytes, shape.cells() * Visits::<N, EVERY>::WIDTH).as_flattened_mut();
    let (log, queue) = (take(bytes, squares), Buckets::new(heads, Nodes(take(bytes, squares))));

    let mut visits = Visits::<N, EVERY>::new(Ground::from(&moves), queue, distances);
    (visits.aim, visits.log) = (Some(Aim::new(moves.estimate(goal), shape)), log);
    visits.start_at(start);
    cpu.run_in_lanes(&mut visits);
    let route = walk_back(&moves, workspace, ends, |_, index| visits.distance(index));
    visits.forget();
    route
}

/// Returns the indices of the cells that may have been given a distance.
#[inline(always)]
fn from_sources<const N: usize, const RULES: Known>(
    ground: Ground<RULES>,
    queue: Buckets,
    cpu: Cpu,
    field: &mut Field,
) -> Range<usize> {
    let sources = field.sources(ground.terrain);
    let unused = field.out.len() * (size_of::<u32>() - Visits::<N, RULES>::WIDTH);
    let mut visits = Visits::<N, RULES>::new(ground, queue, &mut as_bytes(field.out)[unused..]);
    visits.max = field.max;
    sources.for_each(|source| visits.start_at(source));
    cpu.run_in_lanes(&mut visits);
    visits.covered()
}

/// The second half of the output, which was filled last and so is in the cache, serves as the
/// narrow distances. No move costs more than `dearest`.
#[inline(always)]
fn in_narrow_lanes<const RULES: Known>(
    ground: Ground<RULES>,
    queue: Buckets,
    cpu: Cpu,
    dearest: u32,
    field: &mut Field,
) -> Result<(), TooNarrow> {
    let covered = from_sources::<NARROW, RULES>(ground, queue, cpu, field);
    let farthest = cpu.run(
        as_bytes(field.out),
        #[inline(always)]
        |bytes| widen(bytes, covered),
    );
    if field.max.min(farthest + dearest) < all_ones::<NARROW>() {
        return Ok(());
    }
    field.out.fill(UNREACHED);
    Err(TooNarrow)
}

/// Turns the 16-bit distances in the second half of `bytes` into 32-bit ones in place, and returns
/// the greatest. All the bytes are ones but for the distances of `cells`.
#[inline(always)]
fn widen(bytes: &mut [u8], cells: Range<usize>) -> u32 {
    let count = bytes.len() / 4;
    let narrow_at = |cell: usize| 2 * (count + cell);
    // Plus 1, all ones wraps to 0. Less 1 in 32 bits, that is all ones again.
    let (mut start, mut past_farthest) = (cells.start, 1);
    let mut widened = |narrow: [u8; 2]| {
        let past = u16::from_le_bytes(narrow).wrapping_add(1);
        past_farthest = past.max(past_farthest);
        u32::from(past).wrapping_sub(1).to_le_bytes()
    };
    // The first half of the cells that are left moves to before all of them.
    while start < cells.end.min(count - 1) {
        let end = (narrow_at(start) / 4).min(cells.end);
        let (wide, narrow) = bytes.split_at_mut(narrow_at(start));
        for (wide, &narrow) in
            wide[4 * start..4 * end].as_chunks_mut().0.iter_mut().zip(narrow.as_chunks().0)
        {
            *wide = widened(narrow);
        }
        start = end;
    }
    if cells.end == count {
        let last = &mut bytes.as_chunks_mut().0[count - 1];
        *last = widened([last[2], last[3]]);
    }
    bytes[narrow_at(cells.start).max(4 * cells.end)..narrow_at(cells.end)].fill(u8::MAX);
    u32::from(past_farthest) - 1
}
