//! Distances by four steps with small costs, in Dial's buckets: a list of cells for each distance.
//!
//! A cell costs the same from every side, so the first distance that it is offered is final, and it
//! is queued once. No queued distance is more than the dearest cost ahead, so a ring of buckets
//! serves. Each is linked through its cells' own slots of the output, and cannot overflow.
//!
//! Most neighbours of a cell are not free. So the free ones of a batch of cells are first collected
//! without a branch, and only those are then put into buckets.

use super::byte_grid::{self, Byte, ByteGrid, FREE, Offset};
use super::layers::Tail;
use super::neighbours::Neighbours;
use crate::search::memory::moves::Moves;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::tile::each_bit;
use crate::{Cell, Rules, UNREACHED};
use core::mem::replace;

/// So that one word has a bit for each.
const BUCKETS: usize = u64::BITS as usize;
/// The cells that are expanded before their neighbours are put into buckets.
const BATCH: usize = 64;
/// The end of a list.
const END: u32 = UNREACHED;

/// Whether this search is right for these moves: it knows only the costs of cells, and no distance
/// may pass 32 bits.
#[inline]
pub fn can_run(moves: &Moves) -> bool {
    moves.rules == Rules::COSTS
        && !moves.is_reversed
        && usize::from(moves.range[1].get()) < BUCKETS
        && moves.always_fits()
}

/// Writes the distances up to `max` from `sources`, or up to the goal's, over `UNREACHED`.
#[inline(never)]
pub fn distances(
    moves: &Moves,
    workspace: &mut Workspace,
    sources: &[Cell],
    (max, goal): (u32, Option<Cell>),
    out: &mut [Slot],
) {
    let grid = ByteGrid::new(moves.shape);
    let [bytes, _] = workspace.borrow_split(grid.len());
    grid.unpack(moves.terrain, bytes, [0, 0]);
    let (bytes, mut first) = (byte_grid::share(bytes), END);
    // A source may be a wall, or be repeated. So all are made free, and each is listed if it still is.
    sources.iter().for_each(|&source| grid.own(bytes)[grid.offset(source)].set(FREE));
    for &source in sources {
        if grid.own(bytes)[grid.offset(source)].replace(0) == FREE {
            store(
                &mut out[moves.shape.index(source)],
                replace(&mut first, grid.offset(source) as u32),
            );
        }
    }
    let goal = goal.map(|goal| grid.offset(goal));
    expand(moves, bytes, first, (max, goal), out);
    workspace.return_bytes(grid.len());
}

/// `first` starts the list of the sources.
#[inline(never)]
fn expand(
    moves: &Moves,
    bytes: &[Byte],
    first: u32,
    (max, goal): (u32, Option<Offset>),
    out: &mut [Slot],
) {
    let (grid, step, costs) =
        (ByteGrid::new(moves.shape), moves.step_costs[0], &moves.costs[..out.len()]);
    let (neighbours, index) = (Neighbours::new(grid, bytes, |_| 0), grid.indexer());
    let (mut heads, mut batch) = ([END; BUCKETS], [Slot::default(); 4 * BATCH]);
    heads[0] = first;
    // The sum of the costs of the cells on a path. Bit `n` of `due` says that bucket `sum + n` has cells.
    let (mut sum, mut due, mut last_sum) = (0, 1u64, max / step);
    while due != 0 && sum + due.trailing_zeros() <= last_sum {
        (sum, due) = (sum + due.trailing_zeros(), due >> due.trailing_zeros() & !1);
        let mut at = replace(&mut heads[sum as usize % BUCKETS], END);
        while at != END {
            let (mut free, mut room) = (Tail::new(&mut batch), BATCH);
            while at != END && room > 0 {
                let has_room = neighbours.enqueue::<false>(at as Offset, 0, &mut free);
                debug_assert!(has_room.is_ok());
                let slot = &mut out[index(at as Offset)];
                (at, room) = (load(*slot), room - 1);
                store(slot, sum * step);
            }
            for offset in free.entries() {
                let index = index(offset as Offset);
                let cost = u32::from(costs[index]);
                let head = &mut heads[(sum + cost) as usize % BUCKETS];
                store(&mut out[index], replace(head, offset));
                due |= 1u64.wrapping_shl(cost);
                if Some(offset as Offset) == goal {
                    last_sum = sum + cost;
                }
            }
        }
    }
    // The cells that are still queued have links for distances.
    for ahead in each_bit(due) {
        let mut at = heads[(sum + ahead) as usize % BUCKETS];
        while at != END {
            at = load(replace(&mut out[index(at as Offset)], UNREACHED.to_ne_bytes()));
        }
    }
}
