//! A mark for each cell, for a search that keeps its own queue.

use crate::Cell;
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::tile::{bit, get};
use crate::way::Way;

/// Which cells a search has come to.
pub(crate) struct Marks<'a> {
    terrain: &'a Terrain<'a>,
    marked: Claims<'a>,
}

impl<'a> Marks<'a> {
    /// No cell is marked yet.
    #[inline]
    pub fn new(terrain: &'a Terrain, workspace: &'a mut Workspace) -> Self {
        Self { terrain, marked: Claims::new(&mut workspace.scratch(terrain.open.len())) }
    }

    /// Marks a cell of the grid, even if it is a wall. False if it already was marked.
    #[inline]
    pub fn start(&mut self, cell: Cell) -> bool {
        let tile = self.terrain.shape.tile(cell);
        let is_new = self.marked.get(tile) & bit(cell) == 0;
        self.marked.add(tile, bit(cell));
        is_new
    }

    /// Marks the next cell that way, if the step is legal and the cell was not yet marked.
    #[inline]
    pub fn enter(&mut self, from: Cell, way: Way) -> Option<Cell> {
        let cell = from.step(way);
        let tile = self.terrain.shape.tile(cell);
        let is_free = get(self.terrain.open[tile]) & !self.marked.get(tile) & bit(cell) != 0;
        (is_free && !self.terrain.is_fenced(from, way)).then(|| {
            self.marked.add(tile, bit(cell));
            cell
        })
    }
}
