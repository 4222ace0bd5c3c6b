//! Distances by the cell queue: a cell's layer is its distance.

use super::byte_grid::{ByteGrid, Offset};
use super::ring::QueueEntry;
use super::{CellRecorder, Overflow, PASSABLE, Queue};
use crate::Rules;
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::moves::passable;
use core::ops::ControlFlow::{self, Continue};
use core::ops::Range;

/// The rules are none, or diagonals: it knows no fences.
#[inline(never)]
pub fn distances<const DIAGONALS: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    field: &mut Field,
) -> Result<(), Overflow> {
    debug_assert_eq!(DIAGONALS, terrain.rules.contains(Rules::DIAGONALS));
    let passable =
        |open: u64| if DIAGONALS { passable(terrain.rules, open) as u8 & PASSABLE } else { 0 };
    let wall_and_open = [passable(0), passable(u64::MAX)];
    let grid = ByteGrid::new(terrain.shape);
    let scratch = workspace.borrow_bytes();
    grid.unpack(terrain, scratch, wall_and_open);
    let mut queue = Queue::new(grid, scratch);
    let mut search = Measure::<_, DIAGONALS> { out: field.out, index: grid.indexer() };
    let mut finished = field.sources.iter().try_for_each(|&source| queue.start_from(source, 0));
    if finished.is_ok() {
        finished = queue.run(&mut search, field.max).map(drop);
    }
    let used = queue.bytes_used();
    workspace.return_bytes(used);
    finished
}

struct Measure<'a, I, const DIAGONALS: bool> {
    out: &'a mut [u32],
    index: I,
}

impl<I: Fn(Offset) -> usize, const DIAGONALS: bool> CellRecorder for Measure<'_, I, DIAGONALS> {
    const DIAGONALS: bool = DIAGONALS;

    #[inline(always)]
    fn visit(&mut self, entry: QueueEntry, layer: u32, _: u8) -> ControlFlow<()> {
        self.out[(self.index)(Self::offset(entry))] = layer;
        Continue(())
    }

    #[inline(always)]
    fn visit_run(&mut self, offset: Offset, delta: isize, layers: Range<u32>) {
        let mut index = (self.index)(offset);
        let stride = (self.index)(offset.wrapping_add_signed(delta)).wrapping_sub(index);
        for layer in layers {
            self.out[index] = layer;
            index = index.wrapping_add(stride);
        }
    }
}
