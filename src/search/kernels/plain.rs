//! Distances where every step costs 1, a cell at a time, in the least code. It suits a
//! microcontroller, a tiny grid, and a maze of fences, and finishes what the cell queue cannot.
//!
//! Walls and fences are first unpacked into a byte for each cell: its *entrances*, the steps by
//! which it may be entered. A cell loses them all when it is reached. So one bit of a
//! neighbour's byte says that the step is legal, and that the cell is new.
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
use crate::search::memory::walls::{DIAGONAL, Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::count_work;
use crate::search::primitives::tile::{CellSet, Word, edge, first_cols, get, transpose};
use crate::way::{Step, Way};
use core::cell::Cell as Shared;
use core::mem::replace;
use core::{array, ptr};

/// The end of the list.
const END: usize = UNREACHED as usize;

/// With `DIAGONAL`, the terrain has diagonals.
#[inline(never)]
pub fn distances<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    Field { sources, max, out, is_reversed }: &mut Field,
) {
    let (shape, cols) = (terrain.shape, terrain.shape.cols as usize);
    // The margin before the cells is in the workspace's planes, and so is already empty.
    let bytes = workspace.borrow_bytes();
    let unpack = if RULES == DIAGONAL { unpack::<RULES, 8> } else { unpack::<RULES, 4> };
    let written = margin(cols) + unpack(Walls::of(terrain), &mut bytes[margin(cols)..]);
    let used = written.max(2 * margin(cols) + shape.cells());
    bytes[written..used].fill(0);

    let (mut first, mut last) = (END, END);
    for index in sources.iter().map(|&source| shape.index(source)) {
        // A reversed search does not start from a cell that no move enters.
        let is_skipped = replace(&mut bytes[margin(cols) + index], 0) == 0 && *is_reversed;
        if !is_skipped && index != last && out[index] == UNREACHED {
            out[index] = first as u32;
            (first, last) = (index, if last == END { index } else { last });
        }
    }
    if *max > 0 && last != END {
        let expand = if RULES == DIAGONAL { expand::<8> } else { expand::<4> };
        first = expand(bytes, cols, [first, last], *max, out);
    }
    while let Some(slot) = out.get_mut(first) {
        first = replace(slot, *max) as usize;
    }
    workspace.return_bytes(used);
}

/// The bytes before the first cell and after the last, so that every cell has all its neighbours.
#[inline(always)]
fn margin(cols: usize) -> usize {
    cols + 1
}

/// Writes each cell's entrances, row by row, and then zeros. Returns how far it wrote.
#[inline(always)]
fn unpack<const RULES: Known, const STEPS: usize>(walls: Walls<RULES>, bytes: &mut [u8]) -> usize {
    let (rows, cols) = (walls.shape.rows as usize, walls.shape.cols as usize);
    for top in (0..rows).step_by(8) {
        // The last tile of a row can run on into the next row. So it goes first.
        for left in (0..cols.div_ceil(8)).rev().map(|n| 8 * n) {
            let tile = (top / 8 + 1) * walls.shape.stride() + left / 8;
            let (open, exits) = (walls.open(tile), walls.unfenced(tile));
            // One row's end lies next to the other's beginning, and no step goes between them.
            let from_left = if left == 0 { !edge(Way::Left) } else { CellSet::MAX };
            let from_right = first_cols((cols - left - 1) as i32);
            let inside = [CellSet::MAX, CellSet::MAX, from_left, from_right];
            let straight = |way: Way| open & exits[way.back()] & inside[way as usize];
            let flanked = |way: Way| straight(way) & walls.may_pass(tile, way.back());

            let entrances: [Word; STEPS] = array::from_fn(
                #[inline(always)]
                |step| {
                    let [a, b] = Step::from_bits(step).parts();
                    if a == b { straight(a) } else { flanked(a) & flanked(b) }.to_le_bytes()
                },
            );
            let block = &mut bytes[top * cols + left..][..7 * cols + 8];
            for row in 0..8 {
                // A byte for each step, with a bit for each cell, becomes the reverse.
                let steps =
                    get(array::from_fn(|step| entrances.get(step).map_or(0, |rows| rows[row])));
                block[row * cols..][..8].copy_from_slice(&transpose(steps).to_le_bytes());
            }
        }
    }
    (rows.next_multiple_of(8) - 1) * cols + cols.next_multiple_of(8)
}

/// Expands the list from `first` to `last`, and the layers after it. Returns the list of the cells
/// at distance `max`, which is not 0.
#[inline(never)]
fn expand<const STEPS: usize>(
    bytes: &mut [u8],
    cols: usize,
    [first, last]: [usize; 2],
    max: u32,
    out: &mut [u32],
) -> usize {
    let bytes = Shared::from_mut(bytes).as_slice_of_cells();
    let out = Shared::from_mut(out).as_slice_of_cells();
    let beside = |at: usize, step| at.wrapping_add_signed(Step::from_bits(step).delta(cols));
    // By a cell's index, its neighbour's byte. The test for the list's end is their bounds check.
    let around: [_; STEPS] =
        array::from_fn(|step| &bytes[beside(margin(cols), step)..][..out.len()]);

    let (mut at, mut tail, mut distance) = (first, &out[last], 0);
    let mut layer_end = tail;
    while let Some(slot) = out.get(at) {
        count_work();
        let neighbours: [_; STEPS] = array::from_fn(|step| &around[step][..out.len()][at]);
        for (step, entrances) in neighbours.into_iter().enumerate() {
            if entrances.get() & 1 << step != 0 {
                entrances.set(0);
                tail.set(beside(at, step) as u32);
                tail = &out[beside(at, step)];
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
