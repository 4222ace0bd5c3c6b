//! Making a grid, and changing what is on it.

use super::table::{self, Kernels};
use crate::search::memory::layout::{MemoryLayout, State};
use crate::search::primitives::cpu::Cpu;
use crate::way::Way;
use crate::{Cell, Error, Rules};

/// Walls, and the scratch space to search them, in memory that the caller lends.
///
/// Without [`Rules`], a step goes down, up, right or left, and costs 1. A search leaves from its
/// start even if that cell is a wall, and never enters any other wall. Nothing allocates, and a
/// change to one cell or fence takes constant time.
///
/// ```
/// use ringmaze::{Cell, Grid};
///
/// let mut memory = vec![0; Grid::memory_size(2, 3)?];
/// let mut grid = Grid::new(2, 3, &mut memory)?;
/// grid.load(&[0, 1, 0, 0, 0, 0], 3)?;
/// let path = grid.path(Cell::new(0, 0), Cell::new(0, 2))?;
/// assert_eq!(path.map(|cells| cells.len()), Some(5));
/// # Ok::<(), ringmaze::Error>(())
/// ```
pub struct Grid<'a> {
    pub(in crate::search) state: State<'a>,
    /// `None` if the basic kernels know its rules.
    pub(super) kernels: Option<&'static Kernels>,
}

impl<'a> Grid<'a> {
    /// The bytes of memory that [`Grid::new`] needs: about 1.4 a cell, in a large grid. One of a
    /// few rows or columns takes more.
    #[inline]
    pub const fn memory_size(rows: u32, cols: u32) -> Result<usize, Error> {
        Self::memory_size_with(rows, cols, Rules::NONE)
    }

    /// The bytes that [`Grid::new_with`] needs: in a large grid, 1.7 a cell with fences, 16
    /// with diagonals or costs, and 17 with moves.
    #[inline]
    pub const fn memory_size_with(rows: u32, cols: u32, rules: Rules) -> Result<usize, Error> {
        match MemoryLayout::new(rows, cols, rules) {
            Ok(layout) => Ok(layout.total()),
            Err(error) => Err(error),
        }
    }

    /// A grid with no walls, in `memory`, whose contents do not matter.
    pub fn new(rows: u32, cols: u32, memory: &'a mut [u8]) -> Result<Self, Error> {
        Ok(Self { state: State::new(rows, cols, Rules::NONE, memory)?, kernels: None })
    }

    /// A grid with `rules`, no walls or fences, and every cost 1.
    ///
    /// ```
    /// use ringmaze::{Cell, Grid, Rules};
    ///
    /// let rules = Rules::DIAGONALS | Rules::COSTS;
    /// let mut memory = vec![0; Grid::memory_size_with(3, 3, rules)?];
    /// let mut grid = Grid::new_with(3, 3, rules, &mut memory)?;
    /// grid.set_step_costs(10, 14)?;
    /// grid.set_cost(Cell::new(1, 1), 5)?;
    /// let path = grid.path(Cell::new(0, 0), Cell::new(2, 2))?;
    /// assert_eq!(path.map(|path| path.distance()), Some(10 + 14 + 10));
    /// # Ok::<(), ringmaze::Error>(())
    /// ```
    pub fn new_with(
        rows: u32,
        cols: u32,
        rules: Rules,
        memory: &'a mut [u8],
    ) -> Result<Self, Error> {
        let mut state = State::new(rows, cols, rules, memory)?;
        let kernels = table::install(&mut state);
        Ok(Self { state, kernels })
    }

    /// [`Grid::new_with`] for [`Rules::FENCES`], which links no code for other rules.
    pub(crate) fn new_fenced(rows: u32, cols: u32, memory: &'a mut [u8]) -> Result<Self, Error> {
        let state = State::new(rows, cols, Rules::FENCES, memory)?;
        Ok(Self { state, kernels: table::for_fences() })
    }

    /// Turns off the instructions that only some CPUs have. The answers stay the same.
    #[must_use]
    pub fn portable(mut self) -> Self {
        self.state.cpu = Cpu::Portable;
        self
    }

    /// Rows in the grid.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.state.terrain.shape.rows
    }

    /// Columns in the grid.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.state.terrain.shape.cols
    }

    /// The rules that the grid was made with.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.state.terrain.rules.without_implied()
    }

    /// Replaces every cell: 0 is open, anything else a wall. Row `n` starts at `cells[n * stride]`.
    /// Fences and costs stay as they are.
    pub fn load<T: Copy + Into<i64>>(&mut self, cells: &[T], stride: usize) -> Result<(), Error> {
        self.load_rows(self.rows_of(cells, stride)?);
        Ok(())
    }

    /// The same a row at a time, so that C's padding between rows is never borrowed.
    pub(crate) fn load_rows<'r, T: Copy + Into<i64> + 'r>(
        &mut self,
        row: impl Fn(usize) -> &'r [T],
    ) {
        self.state.cpu.run(
            &mut self.state.terrain,
            #[inline(always)]
            |terrain| terrain.load(row, |cell| cell.into() == 0),
        );
        if let Some(kernels) = self.kernels {
            (kernels.walls_loaded)(&mut self.state);
        }
    }

    /// Makes one cell a wall, or opens it. An opened cell has the last cost other than 0 that it
    /// had.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.check(&[cell])?;
        match self.kernels {
            None => self.state.terrain.set_open(cell, !wall),
            Some(kernels) => (kernels.set_open)(&mut self.state, cell, !wall),
        }
        Ok(())
    }

    /// Whether `cell` is inside the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.state.terrain.is_open(cell)
    }

    /// Puts up or takes down the fence between two neighbours. It blocks both ways.
    /// Needs [`Rules::FENCES`].
    pub fn set_fence(&mut self, a: Cell, b: Cell, closed: bool) -> Result<(), Error> {
        self.rules().require(Rules::FENCES)?;
        let way = self.way_between(a, b)?;
        self.state.terrain.set_fence(a, way, closed);
        Ok(())
    }

    /// Replaces every fence, from rows of a byte a cell. `bits` are those that put up the fence
    /// below a cell, and those for the one to its right.
    pub(crate) fn load_fence_rows<'r>(
        &mut self,
        row: impl Fn(usize) -> &'r [u8],
        bits: [u8; 2],
    ) -> Result<(), Error> {
        self.rules().require(Rules::FENCES)?;
        self.state.terrain.load_fences(row, bits);
        Ok(())
    }

    /// Whether `a` and `b` are neighbours in the grid, with a fence between them.
    pub fn is_fenced(&self, a: Cell, b: Cell) -> bool {
        self.way_between(a, b).is_ok_and(|way| self.state.terrain.is_fenced(a, way))
    }

    /// Sets what a straight and a diagonal step cost, each from 1 to 65,535. Needs
    /// [`Rules::COSTS`].
    pub fn set_step_costs(&mut self, straight: u32, diagonal: u32) -> Result<(), Error> {
        self.rules().require(Rules::COSTS)?;
        let check =
            |cost: u32| u16::try_from(cost).ok().filter(|&cost| cost > 0).ok_or(Error::StepCost);
        self.state.weighted.step_costs = [check(straight)?, check(diagonal)?];
        Ok(())
    }

    /// Replaces every cell, as [`Grid::set_cost`] would. Row `n` starts at `costs[n * stride]`.
    pub fn load_costs(&mut self, costs: &[u8], stride: usize) -> Result<(), Error> {
        self.rules().require(Rules::COSTS)?;
        self.load_cost_rows(self.rows_of(costs, stride)?)
    }

    /// The same a row at a time.
    pub(crate) fn load_cost_rows<'r>(
        &mut self,
        row: impl Fn(usize) -> &'r [u8],
    ) -> Result<(), Error> {
        self.rules().require(Rules::COSTS)?;
        let State { terrain, weighted, cpu, .. } = &mut self.state;
        cpu.run(
            weighted,
            #[inline(always)]
            |weighted| weighted.load_costs(terrain, row),
        );
        Ok(())
    }

    /// Opens a cell and gives it a cost, or makes it a wall if `cost` is 0. Needs [`Rules::COSTS`].
    pub fn set_cost(&mut self, cell: Cell, cost: u8) -> Result<(), Error> {
        self.rules().require(Rules::COSTS)?;
        self.check(&[cell])?;
        self.state.weighted.set_cell(
            &mut self.state.terrain,
            cell,
            cost != 0,
            core::num::NonZero::new(cost),
        );
        Ok(())
    }

    /// Replaces every cell's allowed moves, as [`Grid::set_moves`] would. Row `n` starts at
    /// `moves[n * stride]`. Walls and costs stay as they are.
    pub fn load_moves(&mut self, moves: &[u8], stride: usize) -> Result<(), Error> {
        self.rules().require(Rules::MOVES)?;
        self.load_move_rows(self.rows_of(moves, stride)?)
    }

    /// The same a row at a time.
    pub(crate) fn load_move_rows<'r>(
        &mut self,
        row: impl Fn(usize) -> &'r [u8],
    ) -> Result<(), Error> {
        self.rules().require(Rules::MOVES)?;
        self.state.weighted.load_moves(&self.state.terrain, row);
        Ok(())
    }

    /// Says which moves from `cell` are allowed: the bits of [`moves`](crate::moves), joined with
    /// `|`. Needs [`Rules::MOVES`].
    ///
    /// ```
    /// use ringmaze::{Cell, Grid, Rules, moves};
    ///
    /// let mut memory = vec![0; Grid::memory_size_with(1, 3, Rules::MOVES)?];
    /// let mut grid = Grid::new_with(1, 3, Rules::MOVES, &mut memory)?;
    /// let [left, door, right] = [0, 1, 2].map(|col| Cell::new(0, col));
    /// grid.set_moves(door, moves::RIGHT)?;
    /// assert!(grid.reachable(left, right)? && !grid.reachable(right, left)?);
    /// # Ok::<(), ringmaze::Error>(())
    /// ```
    pub fn set_moves(&mut self, cell: Cell, moves: u8) -> Result<(), Error> {
        self.rules().require(Rules::MOVES)?;
        self.check(&[cell])?;
        self.state.weighted.set_moves(&self.state.terrain, cell, moves);
        Ok(())
    }

    /// A function that lends each row of an array.
    fn rows_of<'r, T>(
        &self,
        cells: &'r [T],
        stride: usize,
    ) -> Result<impl Fn(usize) -> &'r [T] + use<'r, T>, Error> {
        let (cells, cols) =
            (cells.get(..self.span(stride)?).ok_or(Error::Buffer)?, self.cols() as usize);
        Ok(move |row: usize| &cells[row * stride..][..cols])
    }

    /// The cells in the grid.
    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.state.terrain.shape.cells()
    }

    /// The elements from the first cell of an array with this stride to its last.
    pub(crate) fn span(&self, stride: usize) -> Result<usize, Error> {
        let (rows, cols) = (self.rows() as usize, self.cols() as usize);
        let span = (rows - 1).checked_mul(stride).and_then(|top| top.checked_add(cols));
        span.filter(|_| stride >= cols).ok_or(Error::Stride)
    }

    /// Refuses any cell that is outside the grid.
    #[inline]
    pub(crate) fn check(&self, cells: &[Cell]) -> Result<(), Error> {
        let inside = cells.iter().all(|&cell| self.state.terrain.shape.contains(cell));
        inside.then_some(()).ok_or(Error::Outside)
    }

    fn way_between(&self, a: Cell, b: Cell) -> Result<Way, Error> {
        self.check(&[a, b])?;
        Way::ALL.into_iter().find(|&way| a.step(way) == b).ok_or(Error::NotNeighbours)
    }
}
