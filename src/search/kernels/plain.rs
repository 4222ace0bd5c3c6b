//! Distances by straight steps, a cell at a time, in the least code. It suits a microcontroller, a
//! tiny grid, and a maze of fences.
//!
//! Walls and fences are first unpacked into a byte for each cell: its *entrances*, the ways by
//! which a step may enter it. A cell loses them all when it is reached. So one bit of a
//! neighbour's byte says that no wall, fence or edge is in the way, and that it is new.
//!
//! The queue cannot overflow, and takes no memory: it is a linked list through the cells' own slots
//! of the output. A cell's distance replaces its link as it is expanded. The last cell's slot is
//! still `UNREACHED`, which ends the list. In one row, from cell 3:
//!
//! ```text
//!   index    0  1  2  3  4  5  6      Cells 2 to 4 have their distances. Cell 5 is the first
//!   output   -  -  1  0  1 >1  -      in the queue, and links to cell 1, which is the last.
//! ```

use crate::UNREACHED;
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::tile::{CellSet, edge, first_cols, get, transpose};
use crate::way::{Step, Way};
use core::cell::Cell as Shared;
use core::mem::replace;
use core::{array, ptr};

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

    if let Some(&last) = field.sources.first() {
        let mut first = UNREACHED as usize;
        for index in field.sources.iter().map(|&source| shape.index(source)) {
            if replace(&mut bytes[cols + index], LISTED) != LISTED {
                field.out[index] = replace(&mut first, index) as u32;
            }
        }
        if field.max > 0 {
            first = expand(bytes, cols, [first, shape.index(last)], field.max, field.out);
        }
        while let Some(slot) = field.out.get_mut(first) {
            first = replace(slot, field.max) as usize;
        }
    }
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

/// Expands the list from `first` to `last`, and the layers after it. Returns the list of the cells
/// at distance `max`, which is not 0.
#[inline(never)]
fn expand(
    bytes: &mut [u8],
    cols: usize,
    [first, last]: [usize; 2],
    max: u32,
    out: &mut [u32],
) -> usize {
    let bytes = Shared::from_mut(bytes).as_slice_of_cells();
    let out = Shared::from_mut(out).as_slice_of_cells();
    let step = |at: usize, way: Way| at.wrapping_add_signed(Step::from(way).delta(cols));
    // By a cell's index, its neighbour's byte. The test for the list's end is their bounds check.
    let view = |way: Way| &bytes[step(cols, way)..][..out.len()];
    let [down, up, right, left] =
        [view(Way::Down), view(Way::Up), view(Way::Right), view(Way::Left)];

    let (mut at, mut tail, mut distance) = (first, &out[last], 0);
    let mut layer_end = tail;
    while let Some(slot) = out.get(at) {
        for (way, entrances) in
            Way::ALL.into_iter().zip([&down[at], &up[at], &right[at], &left[at]])
        {
            if entrances.get() & 1 << way as u8 != 0 {
                entrances.set(0);
                tail.set(step(at, way) as u32);
                tail = &out[step(at, way)];
            }
        }
        at = slot.replace(distance) as usize;
        if ptr::eq(slot, layer_end) {
            (layer_end, distance) = (tail, distance + 1);
            if distance == max {
                break;
            }
        }
    }
    at
}
