//! The questions that a grid answers. Each checks its arguments, and then calls a search.

use super::grid::Grid;
use super::{unit, weighted};
use crate::search::kernels::marks::Marks;
use crate::search::kernels::regions;
use crate::search::kernels::rounds::local;
use crate::search::memory::Field;
use crate::search::memory::route::{Path, Route};
use crate::search::memory::walls::BASIC;
use crate::{Cell, Error, Reach, Rules, UNREACHED};
use core::ops::ControlFlow;

/// Every query follows the grid's [`Rules`]. With costs, a distance is a total cost, and one that
/// does not fit below [`UNREACHED`] is [`Error::TooFar`].
impl Grid<'_> {
    /// Whether there is a path from `start` to `goal`.
    pub fn reachable(&mut self, start: Cell, goal: Cell) -> Result<bool, Error> {
        self.check(&[start, goal])?;
        if start == goal || !self.is_open(goal) {
            return Ok(start == goal);
        }
        Ok(match self.kernels {
            None => unit::reachable::<BASIC>(
                &mut self.state.terrain,
                &mut self.state.workspace,
                self.state.cpu,
                [start, goal],
            ),
            Some(kernels) => (kernels.reachable)(&mut self.state, [start, goal]),
        })
    }

    /// A shortest path, if there is one. The same grid and ends always give the same path.
    #[inline]
    pub fn path(&mut self, start: Cell, goal: Cell) -> Result<Option<Path<'_>>, Error> {
        self.check(&[start, goal])?;
        if start != goal && !self.is_open(goal) {
            return Ok(None);
        }
        let route = match self.kernels {
            None => unit::path::<BASIC>(
                &mut self.state.terrain,
                &mut self.state.workspace,
                self.state.cpu,
                [start, goal],
            ),
            Some(kernels) => (kernels.path)(&mut self.state, [start, goal])?,
        };
        Ok(self.follow(start, route))
    }

    /// A shortest path to whichever of `goals` is nearest, if any can be reached. It takes time by
    /// the cells that are nearer than that one.
    #[inline]
    pub fn nearest(&mut self, start: Cell, goals: &[Cell]) -> Result<Option<Path<'_>>, Error> {
        self.check(&[start])?;
        self.check(goals)?;
        if !goals.iter().any(|&goal| goal == start || self.is_open(goal)) {
            return Ok(None);
        }
        let route = match self.kernels {
            None => local::nearest::<BASIC>(
                &self.state.terrain,
                &mut self.state.workspace,
                start,
                goals,
            ),
            Some(kernels) => (kernels.nearest)(&mut self.state, start, goals)?,
        };
        Ok(self.follow(start, route))
    }

    #[inline]
    fn follow(&self, start: Cell, route: Option<Route>) -> Option<Path<'_>> {
        route.map(|route| {
            Path::new(self.state.workspace.bytes(), self.state.terrain.shape, start, route)
        })
    }

    /// Writes, row by row, each cell's distance from the nearest source, or [`UNREACHED`] if that
    /// is more than `max_steps`. `u32::MAX` is no cap. `out` has room for every cell.
    pub fn distances(
        &mut self,
        sources: &[Cell],
        max_steps: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        self.check(sources)?;
        let out = out.get_mut(..self.cells()).ok_or(Error::Buffer)?;
        out.fill(UNREACHED);
        self.distances_unchecked(sources, max_steps, out)
    }

    /// The same, given sources that are in the grid, and one `UNREACHED` for each cell.
    pub(crate) fn distances_unchecked(
        &mut self,
        sources: &[Cell],
        max: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        let field = &mut Field { sources, max, out };
        match self.kernels {
            None => unit::distances::<BASIC>(
                &self.state.terrain,
                &mut self.state.workspace,
                self.state.cpu,
                field,
            ),
            Some(kernels) => (kernels.distances)(&mut self.state, field)?,
        }
        Ok(())
    }

    /// Calls `each` for every cell up to `max_distance` from `start`, nearest first, and `start`
    /// itself first of all. It takes time by those cells, whatever the grid's size.
    #[inline]
    pub fn within(
        &mut self,
        start: Cell,
        max_distance: u32,
        mut each: impl FnMut(Reach),
    ) -> Result<(), Error> {
        self.check(&[start])?;
        match self.kernels {
            None => local::within::<BASIC>(
                &self.state.terrain,
                &mut self.state.workspace,
                start,
                max_distance,
                each,
            ),
            Some(kernels) => {
                (kernels.within)(&mut self.state, start, max_distance, &mut |cell, distance| {
                    each(Reach { cell, distance });
                    ControlFlow::Continue(())
                })?
            }
        }
        Ok(())
    }

    /// Labels, row by row, each cell with its connected region, and returns how many there are.
    /// They are numbered from 1 in the order of their first cells. A wall gets 0.
    pub fn regions(&self, labels: &mut [u32]) -> Result<u32, Error> {
        let labels = labels.get_mut(..self.cells()).ok_or(Error::Buffer)?;
        Ok(self.state.cpu.run(
            labels,
            #[inline(always)]
            |labels| regions::label(&self.state.terrain, labels),
        ))
    }

    /// Takes each value of `field` other than [`UNREACHED`] as a source with that head start, even
    /// on a wall, and lowers every open cell to its cheapest total. Needs [`Rules::COSTS`].
    pub fn spread(&mut self, field: &mut [u32]) -> Result<(), Error> {
        self.rules().require(Rules::COSTS)?;
        let field = field.get_mut(..self.cells()).ok_or(Error::Buffer)?;
        weighted::spread(&mut self.state, field)
    }

    /// The legal move from `from` to the lowest value of `field`, if that is lower than its own.
    /// Of equal values, the first is taken: down, up, right, left, then the diagonals.
    pub fn downhill(&self, field: &[u32], from: Cell) -> Result<Option<Cell>, Error> {
        self.check(&[from])?;
        let field = field.get(..self.cells()).ok_or(Error::Buffer)?;
        let height = |cell: &Cell| field[self.state.terrain.shape.index(*cell)];
        let moves = self.state.terrain.exits(from);
        Ok(moves
            .map(|step| from.step(step))
            .min_by_key(height)
            .filter(|to| height(to) < height(&from)))
    }

    /// Marks for a search of four straight steps, with no cell marked yet. With diagonals or
    /// costs, such a search would not be the grid's.
    #[inline]
    pub(crate) fn marks(&mut self) -> Result<Marks<'_>, Error> {
        if self.rules().is_weighted() {
            return Err(Error::NotAllowed);
        }
        Ok(Marks::new(&self.state.terrain, &mut self.state.workspace))
    }
}
