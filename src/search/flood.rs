//! Reachability: two floods, one from each end, that head for each other a tile at a time.
//!
//! Invariant: a side has claimed only cells that it can reach, and every open neighbour of a
//! claimed cell is claimed or a seed. So a side that runs out of seeds has its whole region.

use super::scratch::{SEEDS, Scratch, get, set};
use super::tile::{Moves, flood};
use crate::Cell;
use core::hint::select_unpredictable as select;
use core::mem::take;

/// A record's first two words keep the cells that each side has not claimed.
pub(super) fn connected(mut scratch: Scratch, ends: [Cell; 2]) -> bool {
    scratch.start_from(ends[0], 0);
    scratch.start_from(ends[1], 1);
    while let (Some(first), Some(second)) =
        (scratch.lists[0].pop_newest(), scratch.lists[1].pop_newest())
    {
        let mut open = |side: usize, tile: usize| -> (Moves, u64) {
            scratch.log.note(tile);
            let record = &mut scratch.records[tile];
            (Moves::new([get(record[side]); 4]), get(take(&mut record[SEEDS + side])))
        };
        let cells = flood([open(0, first), open(1, second)]);
        let (here, there) = (scratch.shape.corner(first), scratch.shape.corner(second));
        if claim::<0>(&mut scratch, first, cells[0], here, there)
            || claim::<1>(&mut scratch, second, cells[1], there, here)
        {
            return true;
        }
    }
    false
}

/// Gives one side the `cells` of a tile and seeds its neighbours, unless the two sides have met.
#[inline(always)]
fn claim<const SIDE: usize>(
    scratch: &mut Scratch,
    tile: usize,
    cells: u64,
    here: Cell,
    there: Cell,
) -> bool {
    let Scratch { shape, records, lists, .. } = scratch;
    let record = &mut records[tile];
    if cells & !get(record[1 - SIDE]) != 0 {
        return true;
    }
    let unclaimed = get(record[SIDE]) & !cells;
    set(&mut record[SIDE], unclaimed);

    // The neighbour that is seeded last is visited first.
    let [down, up, right, left] = shape.across(tile, cells);
    let vertical = select(here.row < there.row, [up, down], [down, up]);
    let horizontal = select(here.col < there.col, [left, right], [right, left]);
    let steep = here.row.abs_diff(there.row) > here.col.abs_diff(there.col);
    let [minor, major] = select(steep, [horizontal, vertical], [vertical, horizontal]);
    for (tile, touched) in [major[0], minor[0], minor[1], major[1]] {
        let record = &mut records[tile];
        let seeds = touched & get(record[SIDE]);
        lists[SIDE].seed(tile, &mut record[SEEDS + SIDE], seeds);
    }
    false
}
