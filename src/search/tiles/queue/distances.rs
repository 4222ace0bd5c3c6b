//! Distances by the cell queue: a cell's layer is its distance.

use super::plan::{Place, Plan};
use super::ring::Entry;
use super::{Overflow, PASSABLE, Queue, Search};
use crate::Rules;
use crate::search::terrain::Terrain;
use crate::search::tiles::Field;
use crate::search::workspace::Workspace;
use core::ops::ControlFlow::{self, Continue};
use core::ops::Range;

/// The rules are none, or diagonals: it knows no fences.
#[inline(never)]
pub(in crate::search::tiles) fn distances<const RULED: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    field: &mut Field,
) -> Result<(), Overflow> {
    debug_assert_eq!(RULED, terrain.rules.contains(Rules::DIAGONALS));
    let wall_and_open = if RULED && terrain.rules.contains(Rules::CUT_CORNERS) {
        [PASSABLE, 0]
    } else {
        [0, u8::from(RULED) * PASSABLE]
    };
    let plan = Plan::new(terrain.shape);
    let scratch = workspace.borrow_bytes();
    plan.unpack(terrain, scratch, wall_and_open);
    let mut queue = Queue::new(plan, scratch);
    let mut search = Measure::<_, RULED> { out: field.out, index: plan.indexer() };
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

impl<I: Fn(Place) -> usize, const DIAGONALS: bool> Search for Measure<'_, I, DIAGONALS> {
    const DIAGONALS: bool = DIAGONALS;

    #[inline(always)]
    fn visit(&mut self, entry: Entry, layer: u32, _: u8) -> ControlFlow<()> {
        self.out[(self.index)(Self::place(entry))] = layer;
        Continue(())
    }

    #[inline(always)]
    fn visit_run(&mut self, place: Place, delta: isize, layers: Range<u32>) {
        let mut index = (self.index)(place);
        let stride = (self.index)(place.wrapping_add_signed(delta)).wrapping_sub(index);
        for layer in layers {
            self.out[index] = layer;
            index = index.wrapping_add(stride);
        }
    }
}
