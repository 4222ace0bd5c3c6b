//! The questions that a grid answers. Each checks its arguments, and then calls a search.

use super::grid::Grid;
use super::{unit, weighted};
use crate::search::kernels::marks::Marks;
use crate::search::kernels::regions;
use crate::search::kernels::rounds::local;
use crate::search::memory::Field;
use crate::search::memory::layout::State;
use crate::search::memory::route::{Path, Route};
use crate::search::memory::walls::BASIC;
use crate::way::Step;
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
        Ok(self.route(start, goal)?.map(|route| self.follow(start, route)))
    }

    /// A shortest path to whichever of `goals` is nearest, if any can be reached. With one goal it
    /// is [`Grid::path`]. With more, it takes time by the cells that are nearer than the nearest.
    #[inline]
    pub fn nearest(&mut self, start: Cell, goals: &[Cell]) -> Result<Option<Path<'_>>, Error> {
        Ok(self.route_to_nearest(start, goals)?.map(|route| self.follow(start, route)))
    }

    /// [`Grid::path`], as it lies in the workspace.
    #[inline(always)]
    pub(crate) fn route(&mut self, start: Cell, goal: Cell) -> Result<Option<Route>, Error> {
        self.check(&[start, goal])?;
        if start != goal && !self.is_open(goal) {
            return Ok(None);
        }
        let State { terrain, workspace, cpu, .. } = &mut self.state;
        match self.kernels {
            None => Ok(unit::path::<BASIC>(terrain, workspace, *cpu, [start, goal])),
            Some(kernels) => (kernels.path)(&mut self.state, [start, goal]),
        }
    }

    /// The same for [`Grid::nearest`].
    #[inline(always)]
    pub(crate) fn route_to_nearest(
        &mut self,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<Route>, Error> {
        if let &[goal] = goals {
            return self.route(start, goal);
        }
        self.check(&[start])?;
        self.check(goals)?;
        if !goals.iter().any(|&goal| goal == start || self.is_open(goal)) {
            return Ok(None);
        }
        let State { terrain, workspace, .. } = &mut self.state;
        match self.kernels {
            None => Ok(local::nearest::<BASIC>(terrain, workspace, start, goals)),
            Some(kernels) => (kernels.nearest)(&mut self.state, start, goals),
        }
    }

    /// The cells of the route that was found last.
    #[inline]
    pub(crate) fn follow(&self, start: Cell, route: Route) -> Path<'_> {
        Path::new(self.state.workspace.bytes(), self.state.terrain.shape, start, route)
    }

    /// Writes, row by row, each cell's distance from the nearest source, or [`UNREACHED`] if that
    /// is more than `max_steps`. `u32::MAX` is no cap. `out` has room for every cell.
    pub fn distances(
        &mut self,
        sources: &[Cell],
        max_steps: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        self.distances_unchecked(sources, max_steps, self.blank_field(sources, out)?)
    }

    /// Like [`Grid::distances`], but each open cell's cost to reach the nearest of `goals`. A goal
    /// gets 0 even on a wall, but no move enters it there. One such field serves any number of
    /// units, each of which follows it with [`Grid::next`].
    ///
    /// ```
    /// use ringmaze::{Cell, Grid, Rules};
    ///
    /// let mut memory = vec![0; Grid::memory_size_with(1, 3, Rules::COSTS)?];
    /// let (mut grid, mut field) = (Grid::new_with(1, 3, Rules::COSTS, &mut memory)?, [0; 3]);
    /// grid.load_costs(&[1, 4, 2], 3)?;
    /// grid.distances_to(&[Cell::new(0, 2)], u32::MAX, &mut field)?;
    /// assert_eq!(field, [6, 2, 0]);
    /// assert_eq!(grid.next(&field, Cell::new(0, 0))?, Some(Cell::new(0, 1)));
    /// # Ok::<(), ringmaze::Error>(())
    /// ```
    pub fn distances_to(
        &mut self,
        goals: &[Cell],
        max_distance: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        self.distances_to_unchecked(goals, max_distance, self.blank_field(goals, out)?)
    }

    /// Checks the arguments of those two, and gives an `UNREACHED` for each cell.
    fn blank_field<'f>(
        &self,
        sources: &[Cell],
        out: &'f mut [u32],
    ) -> Result<&'f mut [u32], Error> {
        self.check(sources)?;
        let out = out.get_mut(..self.cells()).ok_or(Error::Buffer)?;
        out.fill(UNREACHED);
        Ok(out)
    }

    /// [`Grid::distances`], given sources that are in the grid, and an `UNREACHED` for each cell.
    pub(crate) fn distances_unchecked(
        &mut self,
        sources: &[Cell],
        max: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        self.measure(&mut Field { sources, max, out, is_reversed: false })
    }

    /// The same for [`Grid::distances_to`].
    pub(crate) fn distances_to_unchecked(
        &mut self,
        goals: &[Cell],
        max: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        let measured = self.measure(&mut Field { sources: goals, max, out, is_reversed: true });
        goals.iter().for_each(|&goal| out[self.state.terrain.shape.index(goal)] = 0);
        measured
    }

    #[inline]
    fn measure(&mut self, field: &mut Field) -> Result<(), Error> {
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
    /// [`Rules::MOVES`] gives [`Error::NotAllowed`], as its moves can be one-way.
    pub fn regions(&self, labels: &mut [u32]) -> Result<u32, Error> {
        if self.rules().contains(Rules::MOVES) {
            return Err(Error::NotAllowed);
        }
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
        self.best_lower_neighbour(field, from, |value, _, _| value)
    }

    /// Like [`Grid::downhill`], but of the lower neighbours it takes the one whose value plus the
    /// cost of the move is least. On a field from [`Grid::distances_to`], that follows a cheapest
    /// path.
    pub fn next(&self, field: &[u32], from: Cell) -> Result<Option<Cell>, Error> {
        let cost = |step, index| {
            u64::from(self.state.weighted.move_cost(&self.state.terrain, step, index))
        };
        self.best_lower_neighbour(field, from, |value, step, index| {
            u64::from(value) + cost(step, index)
        })
    }

    /// `rank` gets a neighbour's value, the step to it, and its index. The first of the least wins.
    #[inline]
    fn best_lower_neighbour<K: Ord>(
        &self,
        field: &[u32],
        from: Cell,
        rank: impl Fn(u32, Step, usize) -> K,
    ) -> Result<Option<Cell>, Error> {
        self.check(&[from])?;
        let (field, terrain) =
            (field.get(..self.cells()).ok_or(Error::Buffer)?, &self.state.terrain);
        let (own, mut best) = (terrain.shape.index(from), None);
        for step in terrain.exits(from).without(self.state.weighted.forbidden(terrain, own)) {
            let index = terrain.shape.index(from.step(step));
            let rank = rank(field[index], step, index);
            if field[index] < field[own] && best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, step));
            }
        }
        Ok(best.map(|(_, step)| from.step(step)))
    }

    /// Marks for a search of four straight steps, with no cell marked yet. With diagonals,
    /// costs or moves, such a search would not be the grid's.
    #[inline]
    pub(crate) fn marks(&mut self) -> Result<Marks<'_>, Error> {
        if self.rules().is_weighted() {
            return Err(Error::NotAllowed);
        }
        Ok(Marks::new(&self.state.terrain, &mut self.state.workspace))
    }
}
