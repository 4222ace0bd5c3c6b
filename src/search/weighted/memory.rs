//! The memory of the weighted searches, and the edits that keep it in step with the walls.

use super::Search;
use super::buckets::{Buckets, Heads, Links};
use super::lines::Lines;
use super::moves::Moves;
use crate::search::layout::{Slot, load, store, take};
use crate::search::shape::Shape;
use crate::search::terrain::Terrain;
use crate::search::tile::Word;
use crate::{Cell, Rules};
use core::num::NonZero;

/// For each cost, how many open cells have it. It is kept only with `COSTS`.
pub(super) type Census = [Slot; 256];

/// Empty unless the rules have diagonals or costs.
pub(in crate::search) struct Memory<'a> {
    bytes: &'a mut [u8],
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u16; 2],
}

/// The arrays, in their order. Those for cells are row by row.
struct Parts<'a> {
    rows: Lines<&'a mut [u8]>,
    cols: Lines<&'a mut [u8]>,
    census: &'a mut Census,
    heads: &'a mut Heads,
    keys: &'a mut [Slot],
    links: &'a mut [Links],
    /// Never 0: a wall keeps the cost that it will have if it is opened again.
    costs: &'a mut [u8],
    arrivals: &'a mut [u8],
}

impl<'a> Memory<'a> {
    /// The bytes of [`Parts`], rounded up to 8.
    pub const fn size(shape: Shape) -> u64 {
        let lines = shape.tiles() as u64 * 2 * size_of::<Word>() as u64;
        let cells = shape.cells() as u64 * (size_of::<Slot>() + size_of::<Links>() + 2) as u64;
        lines + (size_of::<Census>() + size_of::<Heads>()) as u64 + cells.next_multiple_of(8)
    }

    /// Unless `bytes` is empty, [`Memory::reset`] must follow.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, step_costs: [1, 1] }
    }

    #[inline]
    fn parts(&mut self, shape: Shape) -> Parts<'_> {
        let (bytes, cells) = (&mut &mut *self.bytes, shape.cells());
        Parts {
            rows: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.cols),
            cols: Lines::new(take::<8>(bytes, shape.tiles()).as_flattened_mut(), shape.rows),
            census: &mut take(bytes, 256).as_chunks_mut().0[0],
            heads: &mut take(bytes, size_of::<Heads>() / size_of::<Slot>()).as_chunks_mut().0[0],
            keys: take(bytes, cells),
            links: &mut take(bytes, 2 * cells).as_chunks_mut().0[..cells],
            costs: take::<1>(bytes, cells).as_flattened_mut(),
            arrivals: take::<1>(bytes, cells).as_flattened_mut(),
        }
    }

    /// Sets up memory that can hold anything.
    pub fn reset(&mut self, terrain: &Terrain) {
        let parts = self.parts(terrain.shape);
        parts.costs.fill(1);
        Buckets::clear(parts.keys);
        self.copy_walls(terrain);
    }

    /// Catches up with walls that have all been replaced.
    pub fn copy_walls(&mut self, terrain: &Terrain) {
        let shape = terrain.shape;
        let Parts { mut rows, mut cols, census, costs, .. } = self.parts(shape);
        Lines::copy_from(terrain, &mut rows, &mut cols);
        if terrain.rules.contains(Rules::COSTS) {
            census.fill(Slot::default());
            for (row, costs) in (0..).zip(costs.chunks_exact(shape.cols as usize)) {
                for (col, &cost) in (0..).zip(costs) {
                    count(census, cost, rows.view().is_open(row, col).into());
                }
            }
        }
    }

    /// Takes each cost other than 0. The terrain has already been loaded from the same rows.
    pub fn load_costs<'r>(&mut self, terrain: &Terrain, row: impl Fn(usize) -> &'r [u8]) {
        let costs = self.parts(terrain.shape).costs;
        for (index, costs) in costs.chunks_exact_mut(terrain.shape.cols as usize).enumerate() {
            for (cost, &new) in costs.iter_mut().zip(row(index)) {
                *cost = if new == 0 { *cost } else { new };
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
        let Parts { mut rows, mut cols, census, costs, .. } = self.parts(terrain.shape);
        if terrain.rules.contains(Rules::COSTS) {
            let cost = &mut costs[terrain.shape.index(cell)];
            count(census, *cost, -i32::from(terrain.is_open(cell)));
            *cost = new_cost.map_or(*cost, NonZero::get);
            count(census, *cost, open.into());
        }
        rows.set_open(cell.row, cell.col, open);
        cols.set_open(cell.col, cell.row, open);
        terrain.set_open(cell, open);
    }

    #[inline]
    pub fn search<'s>(&'s mut self, terrain: &'s Terrain) -> Search<'s> {
        let step_costs = self.step_costs.map(u32::from);
        let Parts { rows, cols, census, heads, keys, links, costs, arrivals } =
            self.parts(terrain.shape);
        let (rows, cols) = (rows.into_view(), cols.into_view());
        Search {
            moves: Moves { terrain, rows, cols, step_costs, costs, census },
            queue: Buckets::new(heads, keys, links),
            arrivals,
        }
    }
}

#[inline]
fn count(census: &mut Census, cost: u8, change: i32) {
    let slot = &mut census[usize::from(cost)];
    store(slot, load(*slot).wrapping_add_signed(change));
}
