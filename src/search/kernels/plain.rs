//! Distances by straight steps, a cell at a time, in the least code. It suits a microcontroller, a
//! tiny grid, and a maze of fences.
//!
//! Walls and fences are first unpacked into a byte for each cell: its *entrances*, the ways by
//! which a step may enter it. A cell loses them all when it is reached. So one bit of a
//! neighbour's byte says that no wall, fence or edge is in the way, and that it is new.
//!
//! There is no queue to overflow. The cells of a layer are a linked list through their own slots
//! of the output, and a cell's distance replaces its link as it is expanded:
//!
//! ```text
//!   index    0  1  2  3  4  5  6       The source is 3. Layer 1 is being expanded, and cell 2 is
//!   output   -  -  $  0  1  $  -       left of it. Layer 2 so far is cell 5. A $ ends a list.
//! ```

use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::tile::{CellSet, edge, first_cols, get, transpose};
use crate::way::{Step, Way};
use core::array;
use core::cell::Cell as Shared;

/// The end of a list. It is no cell's index.
const END: u32 = u32::MAX;
/// The byte of a source that is already listed. It has no entrance.
const LISTED: u8 = 1 << Way::ALL.len();

#[inline(never)]
pub fn distances<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    field: &mut Field,
) {
    let (shape, cols) = (terrain.shape, terrain.shape.cols as usize);
    // A row's length is left on either side, so that every cell has four neighbours. The first of
    // these margins is in the workspace's planes, and so is empty.
    let bytes = workspace.borrow_bytes();
    let written = unpack(Walls::<RULES>::of(terrain), &mut bytes[cols..]);
    let used = (cols + written).max(2 * cols + shape.cells());
    bytes[cols + written..used].fill(0);

    let mut first = END;
    for index in field.sources.iter().map(|&source| shape.index(source)) {
        if core::mem::replace(&mut bytes[cols + index], LISTED) != LISTED {
            (field.out[index], first) = (first, index as u32);
        }
    }
    expand(bytes, cols, first, field.max, field.out);
    workspace.return_bytes(used);
}

/// Writes each cell's entrances, row by row, and then zeros. Returns how far it wrote.
#[inline(always)]
fn unpack<const RULES: Known>(walls: Walls<RULES>, bytes: &mut [u8]) -> usize {
    let (rows, cols) = (walls.shape.rows as usize, walls.shape.cols as usize);
    for top in (0..rows).step_by(8) {
        // The last tile of a row can run on into the next row. So it goes first.
        for left in (0..cols.div_ceil(8)).rev().map(|n| 8 * n) {
            let tile = (top / 8 + 1) * walls.shape.stride() + left / 8;
            let (open, exits) = (walls.open(tile), walls.unfenced(tile));
            // One row's end lies next to the other's beginning, and no step goes between them.
            let from_left = if left == 0 { !edge(Way::Left) } else { CellSet::MAX };
            let from_right = first_cols((cols - left - 1) as i32);
            let entrances = [
                (open & exits[Way::Up]).to_le_bytes(),
                (open & exits[Way::Down]).to_le_bytes(),
                (open & exits[Way::Left] & from_left).to_le_bytes(),
                (open & exits[Way::Right] & from_right).to_le_bytes(),
            ];
            let block = &mut bytes[top * cols + left..][..7 * cols + 8];
            for row in 0..8 {
                // A byte for each way, with a bit for each cell, becomes the reverse.
                let ways =
                    get(array::from_fn(|way| entrances.get(way).map_or(0, |rows| rows[row])));
                block[row * cols..][..8].copy_from_slice(&transpose(ways).to_le_bytes());
            }
        }
    }
    (rows.next_multiple_of(8) - 1) * cols + cols.next_multiple_of(8)
}

/// Gives its distance to each cell up to `max` from those in the list at `first`.
#[inline(never)]
fn expand(bytes: &mut [u8], cols: usize, first: u32, max: u32, out: &mut [u32]) {
    let bytes = Shared::from_mut(bytes).as_slice_of_cells();
    // By a cell's index, the byte of its neighbour. The end of a list is then the only bounds check.
    let beside =
        |way: Way| &bytes[cols.wrapping_add_signed(Step::from(way).delta(cols))..][..out.len()];
    let around = [beside(Way::Down), beside(Way::Up), beside(Way::Right), beside(Way::Left)];
    let (mut at, mut distance) = (first as usize, 0);
    while at < out.len() && distance < max {
        let mut next_layer = END as usize;
        while at < out.len() {
            for way in Way::ALL {
                let entrances = &around[way as usize][at];
                if entrances.get() & 1 << way as u8 != 0 {
                    entrances.set(0);
                    let to = at.wrapping_add_signed(Step::from(way).delta(cols));
                    (out[to], next_layer) = (next_layer as u32, to);
                }
            }
            at = core::mem::replace(&mut out[at], distance) as usize;
        }
        (at, distance) = (next_layer, distance + 1);
    }
    while let Some(slot) = out.get_mut(at) {
        at = core::mem::replace(slot, distance) as usize;
    }
}
