//! The memory of the weighted searches, and the edits that keep it in step with the walls.

use super::buckets::Heads;
use super::costs::{CostCounts, Costs, Summary};
use super::lines::Lines;
use super::moves::Moves;
use super::nodes::{Node, Nodes};
use super::terrain::Terrain;
use crate::moves::as_steps;
use crate::search::primitives::bytes::{Slot, take};
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::Word;
use crate::way::{Step, Steps};
use crate::{Cell, Rules};
use core::num::NonZero;

/// Empty unless the rules have diagonals, costs or moves.
pub struct Memory<'a> {
    bytes: &'a mut [u8],
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u16; 2],
    summary: Summary,
}

/// What one search reads, and the room for its queue.
pub type Lent<'a> = (Moves<'a>, &'a mut Heads, Nodes<'a>);

/// The arrays in a [`Memory`].
struct Arrays<'a> {
    costs: Costs<'a>,
    /// The [`Steps`] that each cell forbids, row by row. It is empty without the rule `MOVES`.
    forbidden: &'a mut [u8],
    rows: Lines<&'a mut [u8]>,
    cols: Lines<&'a mut [u8]>,
    heads: &'a mut Heads,
    nodes: Nodes<'a>,
}

impl<'a> Memory<'a> {
    /// The bytes of [`Arrays`], rounded up to 8.
    pub const fn size(shape: Shape, rules: Rules) -> u64 {
        let forbidden = (forbidden_len(shape, rules) as u64).next_multiple_of(8);
        let lines = shape.tiles() as u64 * 2 * size_of::<Word>() as u64;
        let cells = shape.cells() as u64 * (size_of::<Node>() as u64 + 1);
        lines
            + (size_of::<CostCounts>() + size_of::<Heads>()) as u64
            + cells.next_multiple_of(8)
            + forbidden
    }

    /// Unless `bytes` is empty, [`Memory::reset`] must follow.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, step_costs: [1, 1], summary: Summary::ALL_ONES }
    }

    #[inline]
    fn parts(&mut self, &Terrain { shape, rules, .. }: &Terrain) -> Arrays<'_> {
        let bytes = &mut &mut *self.bytes;
        let forbidden = take::<1>(bytes, forbidden_len(shape, rules));
        let cells = take::<1>(bytes, shape.cells()).as_flattened_mut();
        Arrays {
            forbidden: forbidden.as_flattened_mut(),
            costs: Costs {
                cells,
                counts: &mut take(bytes, 256).as_chunks_mut().0[0],
                summary: &mut self.summary,
            },
            rows: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.cols),
            cols: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.rows),
            heads: &mut take(bytes, size_of::<Heads>() / size_of::<Slot>()).as_chunks_mut().0[0],
            nodes: Nodes(take(bytes, shape.cells())),
        }
    }

    #[inline]
    pub fn lend<'s>(&'s mut self, terrain: &'s Terrain) -> Lent<'s> {
        let (shape, rules) = (terrain.shape, terrain.rules);
        let step_costs = self.step_costs.map(u32::from);
        let Arrays { rows, cols, heads, mut costs, forbidden, nodes } = self.parts(terrain);
        let (rows, cols, range) = (rows.into_view(), cols.into_view(), costs.range(terrain));
        let costs = costs.cells;
        (
            Moves {
                terrain,
                shape,
                rules,
                rows,
                cols,
                step_costs,
                costs,
                range,
                forbidden,
                is_reversed: false,
            },
            heads,
            nodes,
        )
    }

    /// What it costs to enter the cell with this index by `step`: 1, if this memory is empty.
    #[inline]
    pub fn move_cost(&self, terrain: &Terrain, step: Step, index: usize) -> u32 {
        // The costs follow the forbidden steps.
        let costs = &self.bytes[forbidden_len(terrain.shape, terrain.rules)..];
        let cell = costs.get(index).map_or(1, |&cost| cost.into());
        u32::from(self.step_costs[usize::from(step.is_diagonal())]) * cell
    }

    /// The steps that the cell with this index forbids: none, without the rule `MOVES`.
    #[inline]
    pub fn forbidden(&self, terrain: &Terrain, index: usize) -> Steps {
        // They are the first of the arrays.
        let steps = self.bytes.get(index).filter(|_| terrain.rules.contains(Rules::MOVES));
        steps.map_or(Steps::NONE, |&steps| Steps::from_index(steps.into()))
    }

    /// Replaces every cell's moves, given each row of a caller's bytes.
    #[inline]
    pub fn load_moves<'r>(&mut self, terrain: &Terrain, row: impl Fn(usize) -> &'r [u8]) {
        let rows = self.parts(terrain).forbidden.chunks_exact_mut(terrain.shape.cols as usize);
        for (index, forbidden) in rows.enumerate() {
            for (forbidden, &moves) in forbidden.iter_mut().zip(row(index)) {
                *forbidden = as_steps(!moves).index() as u8;
            }
        }
    }

    pub fn set_moves(&mut self, terrain: &Terrain, cell: Cell, moves: u8) {
        self.parts(terrain).forbidden[terrain.shape.index(cell)] = as_steps(!moves).index() as u8;
    }

    /// Sets up memory that can hold anything.
    pub fn reset(&mut self, terrain: &Terrain) {
        let Arrays { costs, forbidden, mut nodes, .. } = self.parts(terrain);
        costs.cells.fill(1);
        forbidden.fill(0);
        nodes.clear_all();
        self.copy_walls(terrain);
    }

    /// Catches up with walls that have all been replaced.
    pub fn copy_walls(&mut self, terrain: &Terrain) {
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain);
        Lines::copy_from(terrain, &mut rows, &mut cols);
        if terrain.rules.contains(Rules::COSTS) {
            costs.count_all(terrain);
        }
    }

    /// Replaces every cell, here and in the terrain. A cost of 0 is a wall.
    #[inline(always)]
    pub fn load_costs<'r>(&mut self, terrain: &mut Terrain, row: impl Fn(usize) -> &'r [u8]) {
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain);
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
        let Arrays { mut rows, mut cols, mut costs, .. } = self.parts(terrain);
        if terrain.rules.contains(Rules::COSTS) {
            costs.set(terrain.shape.index(cell), [terrain.is_open(cell), open], new_cost);
        }
        rows.set_open(cell.row, cell.col, open);
        cols.set_open(cell.col, cell.row, open);
        terrain.set_open(cell, open);
    }
}

#[inline]
const fn forbidden_len(shape: Shape, rules: Rules) -> usize {
    if rules.contains(Rules::MOVES) { shape.cells() } else { 0 }
}
