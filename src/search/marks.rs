//! A mark for each cell, for a search that keeps its own queue.

use super::Grid;
use super::scratch::{Record, Scratch, get, set};
use super::tile::{Shape, bit};
use crate::way::Way;
use crate::{Cell, Error};

/// Which cells a search has come to.
pub(crate) struct Marks<'a> {
    shape: Shape,
    records: &'a mut [Record],
}

impl Grid<'_> {
    /// Marks for a search of four straight steps, with no cell marked yet.
    pub(crate) fn marks(&mut self) -> Result<Marks<'_>, Error> {
        let Scratch { shape, records, mut log, .. } = self.clean_scratch();
        log.note_everything();
        Ok(Marks { shape, records })
    }
}

impl Marks<'_> {
    /// Marks a cell of the grid as a start, even if it is a wall. False if it already was one.
    pub fn start(&mut self, cell: Cell) -> bool {
        let [unmarked, _, starts, _] = &mut self.records[self.shape.tile(cell)];
        let old = get(*starts);
        set(unmarked, get(*unmarked) & !bit(cell));
        set(starts, old | bit(cell));
        old & bit(cell) == 0
    }

    /// Marks the next cell that way, if the step is legal and the cell was not yet marked.
    #[inline]
    pub fn enter(&mut self, from: Cell, way: Way) -> Option<Cell> {
        let cell = from.step(way);
        let word = &mut self.records[self.shape.tile(cell)][0];
        let unmarked = get(*word);
        set(word, unmarked & !bit(cell));
        (unmarked & bit(cell) != 0).then_some(cell)
    }
}
