//! The memory of the weighted searches, and the edits that keep it in step with the walls.

use super::buckets::Heads;
use super::costs::{CostCounts, Costs, Summary};
use super::lines::Lines;
use super::moves::Moves;
use super::nodes::{Node, Nodes};
use super::terrain::Terrain;
use crate::search::primitives::bytes::{Slot, take};
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::Word;
use crate::{Cell, Rules};
use core::num::NonZero;

/// Empty unless the rules have diagonals or costs.
pub struct Memory<'a> {
    bytes: &'a mut [u8],
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u16; 2],
    summary: Summary,
}

/// The arrays, in their order.
struct Arrays<'a> {
    rows: Lines<&'a mut [u8]>,
    cols: Lines<&'a mut [u8]>,
    heads: &'a mut Heads,
    costs: Costs<'a>,
    nodes: Nodes<'a>,
}

impl<'a> Memory<'a> {
    /// The bytes of [`Arrays`], rounded up to 8.
    pub const fn size(shape: Shape) -> u64 {
        let lines = shape.tiles() as u64 * 2 * size_of::<Word>() as u64;
        let cells = shape.cells() as u64 * (size_of::<Node>() as u64 + 1);
        lines + (size_of::<CostCounts>() + size_of::<Heads>()) as u64 + cells.next_multiple_of(8)
    }

    /// Unless `bytes` is empty, [`Memory::reset`] must follow.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, step_costs: [1, 1], summary: Summary::ALL_ONES }
    }

    #[inline]
    fn parts(&mut self, shape: Shape) -> Arrays<'_> {
        let bytes = &mut &mut *self.bytes;
        Arrays {
            rows: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.cols),
            cols: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.rows),
            heads: &mut take(bytes, size_of::<Heads>() / size_of::<Slot>()).as_chunks_mut().0[0],
            costs: Costs {
                counts: &mut take(bytes, 256).as_chunks_mut().0[0],
                cells: take::<1>(bytes, shape.cells()).as_flattened_mut(),
                summary: &mut self.summary,
            },
            nodes: Nodes(take(bytes, shape.cells())),
        }
    }

    /// What one search reads, and the room for its queue.
    #[inline]
    pub fn lend<'s>(&'s mut self, terrain: &'s Terrain) -> (Moves<'s>, &'s mut Heads, Nodes<'s>) {
        let (shape, rules) = (terrain.shape, terrain.rules);
        let step_costs = self.step_costs.map(u32::from);
        let Arrays { rows, cols, heads, mut costs, nodes } = self.parts(shape);
        let (rows, cols, range) = (rows.into_view(), cols.into_view(), costs.range(terrain));
        let costs = costs.cells;
        (Moves { terrain, shape, rules, rows, cols, step_costs, costs, range }, heads, nodes)
    }

    /// Sets up memory that can hold anything.
    pub fn reset(&mut self, terrain: &Terrain) {
        let Arrays { costs, mut nodes, .. } = self.parts(terrain.shape);
        costs.cells.fill(1);
        nodes.clear_all();
        self.copy_walls(terrain);
    }

    /// Catches up with walls that have all been replaced.
    pub fn copy_walls(&mut self, terrain: &Terrain) {
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain.shape);
        Lines::copy_from(terrain, &mut rows, &mut cols);
        if terrain.rules.contains(Rules::COSTS) {
            costs.count_all(terrain);
        }
    }

    /// Replaces every cell, here and in the terrain. A cost of 0 is a wall.
    #[inline(always)]
    pub fn load_costs<'r>(&mut self, terrain: &mut Terrain, row: impl Fn(usize) -> &'r [u8]) {
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain.shape);
        terrain.load(&row, |cost| cost != 0);
        costs.load(terrain.shape.cols as usize, row);
        Lines::copy_from(terrain, &mut rows, &mut cols);
    }

    /// Opens or closes a cell, here and in the terrain, and gives it a new cost if there is one.
    pub fn set_cell(
        &mut self,
        terrain: &mut Terrain,
        cell: Cell,
        open: bool,
        new_cost: Option<NonZero<u8>>,
    ) {
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain.shape);
        if terrain.rules.contains(Rules::COSTS) {
            costs.set(terrain.shape.index(cell), [terrain.is_open(cell), open], new_cost);
        }
        rows.set_open(cell.row, cell.col, open);
        cols.set_open(cell.col, cell.row, open);
        terrain.set_open(cell, open);
    }
}
