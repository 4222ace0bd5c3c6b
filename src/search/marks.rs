//! A mark for each cell, for a search that keeps its own queue.

use super::Grid;
use super::sets::Claims;
use super::terrain::Terrain;
use super::tile::{bit, get};
use crate::way::Way;
use crate::{Cell, Error};

/// Which cells a search has come to.
pub(crate) struct Marks<'a> {
    terrain: &'a Terrain<'a>,
    marked: Claims<'a>,
}

impl Grid<'_> {
    /// Marks for a search of four straight steps, with no cell marked yet. With diagonals or
    /// costs, such a search would not be the grid's.
    #[inline]
    pub(crate) fn marks(&mut self) -> Result<Marks<'_>, Error> {
        if self.rules().is_weighted() {
            return Err(Error::NotAllowed);
        }
        Ok(Marks {
            terrain: &self.terrain,
            marked: Claims::new(&mut self.workspace.room(self.terrain.open.len())),
        })
    }
}

impl Marks<'_> {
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
