//! Connected regions, by joining runs. It needs no memory but its output.
//!
//! A *run* is a stretch of open cells in one row, with no fence inside it. It is named by the index
//! of its first cell, and the label there serves as its parent in a union-find forest.
//!
//! The first pass joins each run to those that it touches in the row above, 64 columns at a time.
//! The root of a tree is always its earliest run, so a parent always comes before its child. The
//! second pass can therefore number the runs in order: a root gets the next number, and any other
//! run has the one that its parent was just given.
//!
//! ```text
//!   cells       runs        parents     labels
//!   . # . #     0 # 2 #     0 # 0 #     1 0 1 0     Run 4 touches runs 0 and 2,
//!   . . . #     4 4 4 #     0 - - #     1 1 1 0     and so joins them. Only the
//!   # # # .     # # # 11    # # # 11    0 0 0 2     first cell of a run has a parent.
//! ```

use crate::Rules;
use crate::search::memory::terrain::{Terrain, TileFences};
use crate::search::primitives::tile::each_bit;
use core::hint::select_unpredictable as select;

/// `labels` has a slot for each cell. Returns the number of regions.
#[inline(always)]
pub fn label(terrain: &Terrain, labels: &mut [u32]) -> u32 {
    let rows = terrain.shape.rows as usize;
    for row in 0..rows {
        join_row(terrain, row, labels);
    }
    let mut count = 0;
    for row in 0..rows {
        number_row(terrain, row, labels, &mut count);
    }
    count
}

/// Up to 64 cells of one row. Bit `n` of each set is the cell with index `first + n`.
#[derive(Clone, Copy, Default)]
struct Strip {
    first: usize,
    open: u64,
    /// The cells with an open cell to their left.
    after_open: u64,
    /// The cells that begin a run.
    starts: u64,
    /// The cells with a fence below them.
    floors: u64,
    /// The last run that began before this strip.
    earlier_run: usize,
}

impl Strip {
    /// The last run that begins at or before the cell at `bit`.
    #[inline(always)]
    fn run_at(&self, bit: u32) -> usize {
        let starts = self.starts << (63 - bit);
        let in_strip =
            (self.first + bit as usize).wrapping_sub((starts | 1).leading_zeros() as usize);
        select(starts == 0, self.earlier_run, in_strip)
    }

    /// The cells from each of `cells` to the end of its run, unless it begins that run. The carry
    /// of an addition goes along them.
    #[inline(always)]
    fn rest_of_runs(&self, cells: u64) -> u64 {
        let rest = self.open & !self.starts;
        (cells | rest.wrapping_add(cells & rest) ^ rest) & rest
    }

    /// The last run that begins before a cell.
    #[inline(always)]
    fn run_before(&self, bit: u32) -> usize {
        bit.checked_sub(1).map_or(self.earlier_run, |bit| self.run_at(bit))
    }
}

/// The strips of a row, from the left.
#[inline(always)]
fn strips(terrain: &Terrain, row: usize) -> impl Iterator<Item = Strip> {
    let shape = terrain.shape;
    let tiles = (row / 8 + 1) * shape.stride();
    let tiles = tiles..tiles + shape.stride() - 1;
    let mut fences = terrain.fences.get(tiles.clone()).unwrap_or_default().chunks(8);
    let (mut last, mut last_fences) = (Strip::default(), 0);
    let firsts = (row * shape.cols as usize..).step_by(64);
    terrain.open[tiles].chunks(8).zip(firsts).map(
        #[inline(always)]
        move |(tiles, first)| {
            let open = gather(tiles, |word| word[row % 8]);
            let side =
                |fences, side: usize| gather(fences, |words: &TileFences| words[side][row % 8]);
            let (floors, right) =
                fences.next().map_or((0, 0), |fences| (side(fences, 0), side(fences, 1)));
            let after_open = open << 1 | last.open >> 63;
            let starts = open & (!after_open | right << 1 | last_fences >> 63);
            last = Strip { first, open, after_open, starts, floors, earlier_run: last.run_at(63) };
            last_fences = right;
            last
        },
    )
}

/// One row of up to eight tiles, side by side.
#[inline(always)]
fn gather<T>(tiles: &[T], row: impl Fn(&T) -> u8) -> u64 {
    let pack = |tiles: &[T]| tiles.iter().rfold(0, |bits, tile| bits << 8 | u64::from(row(tile)));
    // The usual length is told apart, so that its loop is unrolled.
    tiles.as_array::<8>().map_or_else(|| pack(tiles), |eight| pack(eight))
}

#[inline(always)]
fn join_row(terrain: &Terrain, row: usize, parents: &mut [u32]) {
    let mut upper = row.checked_sub(1).map(|row| strips(terrain, row));
    for here in strips(terrain, row) {
        for run in each_bit(here.starts).map(|bit| here.first + bit as usize) {
            parents[run] = run as u32;
        }
        let Some(above) = upper.as_mut().and_then(Iterator::next) else {
            continue;
        };
        // Two runs that touch along several cells need to be joined only once.
        let touching = here.open & above.open & !above.floors;
        let repeated = touching << 1 & !here.starts & !above.starts;
        let links = touching & !repeated;
        // Most links are the first of their run, which is then still a tree of its own.
        let later = here.rest_of_runs(links << 1 | 1);
        for bit in each_bit(links & !later) {
            parents[here.run_at(bit)] = parents[parents[above.run_at(bit)] as usize];
        }
        for bit in each_bit(links & later) {
            join(parents, here.run_at(bit), above.run_at(bit));
        }
        if terrain.rules.contains(Rules::CUT_CORNERS) {
            // Runs that touch only at a corner: one begins just after the other has ended.
            for bit in each_bit(here.starts & above.after_open & !above.open) {
                join(parents, here.run_at(bit), above.run_before(bit));
            }
            for bit in each_bit(above.starts & here.after_open & !here.open) {
                join(parents, here.run_before(bit), above.run_at(bit));
            }
        }
    }
}

#[inline(always)]
fn join(parents: &mut [u32], a: usize, b: usize) {
    let (a, b) = (root(parents, a), root(parents, b));
    parents[a.max(b)] = a.min(b) as u32;
}

/// Shortens the way as it goes. It takes two steps before it looks, as few runs are deeper than
/// that, and a branch on each step could not be predicted.
#[inline(always)]
fn root(parents: &mut [u32], mut run: usize) -> usize {
    loop {
        let grandparent = parents[parents[run] as usize];
        parents[run] = grandparent;
        run = grandparent as usize;
        if parents[run] == grandparent {
            return run;
        }
    }
}

#[inline(always)]
fn number_row(terrain: &Terrain, row: usize, labels: &mut [u32], count: &mut u32) {
    let end = (row + 1) * terrain.shape.cols as usize;
    let mut label = 0;
    for strip in strips(terrain, row) {
        // The least and the greatest label in the strip. A run may come into it from the last one.
        let (mut least, mut greatest) =
            if strip.open & !strip.starts & 1 == 1 { (label, label) } else { (u32::MAX, 0) };
        for run in each_bit(strip.starts).map(|bit| strip.first + bit as usize) {
            let parent = labels[run] as usize;
            debug_assert!(parent <= run, "a parent comes before its child");
            *count += u32::from(parent == run);
            labels[run] = select(parent == run, *count, labels[parent]);
            (least, greatest) = (least.min(labels[run]), greatest.max(labels[run]));
        }
        let slots = &mut labels[strip.first..end.min(strip.first + 64)];
        if least >= greatest && slots.len() == 64 {
            label = greatest;
            paint_all(slots, strip.open, label);
        } else {
            label = paint_each(slots, strip, label);
        }
    }
}

/// Gives every open cell the same label, in a loop that vectorizes. Most strips are of one region.
#[inline(always)]
fn paint_all(slots: &mut [u32], open: u64, label: u32) {
    for (half, open) in
        slots.as_chunks_mut::<32>().0.iter_mut().zip([open as u32, (open >> 32) as u32])
    {
        for (bit, slot) in half.iter_mut().enumerate() {
            *slot = label & u32::from(open & 1 << bit != 0).wrapping_neg();
        }
    }
}

/// Carries each run's label on from its first cell. `label` is that of the run from the last strip,
/// and it returns that of its own last run.
#[inline(always)]
fn paint_each(slots: &mut [u32], strip: Strip, mut label: u32) -> u32 {
    for (bit, slot) in slots.iter_mut().enumerate() {
        label = select(strip.starts >> bit & 1 == 1, *slot, label);
        *slot = select(strip.open >> bit & 1 == 1, label, 0);
    }
    label
}
