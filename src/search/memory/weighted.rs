//! The memory of the weighted searches, and the edits that keep it in step with the walls.

use super::buckets::{Buckets, Heads};
use super::lines::Lines;
use super::nodes::{Node, Nodes};
use super::terrain::Terrain;
use crate::search::primitives::bytes::{Slot, load, store, take};
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::Word;
use crate::{Cell, Rules};
use core::hint::select_unpredictable as select;
use core::num::NonZero;

/// For each cost, how many open cells have it. It is kept only with `COSTS`.
pub type CostCounts = [Slot; 256];

/// Empty unless the rules have diagonals or costs.
pub struct Memory<'a> {
    bytes: &'a mut [u8],
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u16; 2],
}

/// The arrays, in their order.
pub struct Parts<'a> {
    pub rows: Lines<&'a mut [u8]>,
    pub cols: Lines<&'a mut [u8]>,
    pub counts: &'a mut CostCounts,
    pub heads: &'a mut Heads,
    pub nodes: Nodes<'a>,
}

impl<'a> Memory<'a> {
    /// The bytes of [`Parts`], rounded up to 8.
    pub const fn size(shape: Shape) -> u64 {
        let lines = shape.tiles() as u64 * 2 * size_of::<Word>() as u64;
        let cells = shape.cells() as u64 * size_of::<Node>() as u64;
        lines + (size_of::<CostCounts>() + size_of::<Heads>()) as u64 + cells.next_multiple_of(8)
    }

    /// Unless `bytes` is empty, [`Memory::reset`] must follow.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, step_costs: [1, 1] }
    }

    #[inline]
    pub fn parts(&mut self, shape: Shape) -> Parts<'_> {
        let bytes = &mut &mut *self.bytes;
        Parts {
            rows: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.cols),
            cols: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.rows),
            counts: &mut take(bytes, 256).as_chunks_mut().0[0],
            heads: &mut take(bytes, size_of::<Heads>() / size_of::<Slot>()).as_chunks_mut().0[0],
            nodes: Nodes(take(bytes, shape.cells())),
        }
    }

    /// Sets up memory that can hold anything.
    pub fn reset(&mut self, terrain: &Terrain) {
        let mut nodes = self.parts(terrain.shape).nodes;
        (0..nodes.len()).for_each(|cell| nodes.set_cost(cell, 1));
        Buckets::clear(&mut nodes);
        self.copy_walls(terrain);
    }

    /// Catches up with walls that have all been replaced.
    pub fn copy_walls(&mut self, terrain: &Terrain) {
        let shape = terrain.shape;
        let Parts { mut rows, mut cols, counts, nodes, .. } = self.parts(shape);
        Lines::copy_from(terrain, &mut rows, &mut cols);
        if terrain.rules.contains(Rules::COSTS) {
            counts.fill(Slot::default());
            for cell in
                (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Cell::new(row, col)))
            {
                count(
                    counts,
                    nodes.cost(shape.index(cell)),
                    rows.view().is_open(cell.row, cell.col).into(),
                );
            }
        }
    }

    /// Takes each cost other than 0. The terrain has already been loaded from the same rows.
    pub fn load_costs<'r>(&mut self, terrain: &Terrain, row: impl Fn(usize) -> &'r [u8]) {
        let (shape, mut nodes) = (terrain.shape, self.parts(terrain.shape).nodes);
        for index in 0..shape.rows as usize {
            for (cell, &cost) in (index * shape.cols as usize..).zip(row(index)) {
                nodes.set_cost(cell, select(cost == 0, nodes.cost(cell), cost));
            }
        }
        self.copy_walls(terrain);
    }

    /// Opens or closes a cell, here and in the terrain, and gives it a new cost if there is one.
    pub fn set_cell(
        &mut self,
        terrain: &mut Terrain,
        cell: Cell,
        open: bool,
        new_cost: Option<NonZero<u8>>,
    ) {
        let Parts { mut rows, mut cols, counts, mut nodes, .. } = self.parts(terrain.shape);
        if terrain.rules.contains(Rules::COSTS) {
            let index = terrain.shape.index(cell);
            count(counts, nodes.cost(index), -i32::from(terrain.is_open(cell)));
            nodes.set_cost(index, new_cost.map_or(nodes.cost(index), NonZero::get));
            count(counts, nodes.cost(index), open.into());
        }
        rows.set_open(cell.row, cell.col, open);
        cols.set_open(cell.col, cell.row, open);
        terrain.set_open(cell, open);
    }
}

#[inline]
fn count(counts: &mut CostCounts, cost: u8, change: i32) {
    let slot = &mut counts[usize::from(cost)];
    store(slot, load(*slot).wrapping_add_signed(change));
}
