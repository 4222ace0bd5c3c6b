//! The grid: its memory and its walls.

use super::cpu::Cpu;
use super::flood;
use super::scratch::{Log, Scratch, Word, get, set};
use super::tile::{Shape, bit};
use crate::{Cell, Error, cell_count};

/// A tile's walls take 8 bytes, its record 32 and its list slots at most 17. The cell queue needs
/// 64 in their place, and the remaining 16 hold its entries. RINGMAZE_MEMORY_SIZE repeats this.
const BYTES_A_TILE: usize = 88;

/// Walls, and the scratch space to search them, in memory that the caller lends.
///
/// A step goes down, up, right or left. A search leaves from its start even if that cell is a
/// wall, and never enters any other wall. Nothing allocates.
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
    pub(super) shape: Shape,
    pub(super) cpu: Cpu,
    pub(super) open: &'a mut [Word],
    pub(super) scratch: &'a mut [u8],
    /// How much of the scratch space is dirty: see [`Log`].
    pub(super) visits: usize,
}

impl<'a> Grid<'a> {
    /// The bytes of memory that [`Grid::new`] needs: about 1.4 a cell.
    pub const fn memory_size(rows: u32, cols: u32) -> Result<usize, Error> {
        if let Err(error) = cell_count(rows, cols) {
            return Err(error);
        }
        match Shape::new(rows, cols).tiles() {
            tiles if tiles < isize::MAX as usize / (BYTES_A_TILE + 1) => Ok(tiles * BYTES_A_TILE),
            _ => Err(Error::TooLarge),
        }
    }

    /// A grid with no walls, in `memory`, whose contents do not matter.
    pub fn new(rows: u32, cols: u32, memory: &'a mut [u8]) -> Result<Self, Error> {
        let memory = memory.get_mut(..Self::memory_size(rows, cols)?).ok_or(Error::Buffer)?;
        let shape = Shape::new(rows, cols);
        let (open, scratch) = memory.split_at_mut(shape.tiles() * size_of::<Word>());
        open.fill(0);
        let open = open.as_chunks_mut().0;
        let mut grid = Self { shape, cpu: Cpu::detect(), open, scratch, visits: 0 };
        grid.set_rows(|_| {
            (0..cols).step_by(8).map(|col| u8::MAX >> (col + 8).saturating_sub(cols))
        });
        Ok(grid)
    }

    /// Turns off the instructions that only some CPUs have. The answers stay the same.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { cpu: Cpu::PORTABLE, ..self }
    }

    /// Rows in the grid.
    pub fn rows(&self) -> u32 {
        self.shape.rows
    }

    /// Columns in the grid.
    pub fn cols(&self) -> u32 {
        self.shape.cols
    }

    /// Replaces every cell: 0 is open, anything else a wall. Row `n` starts at `cells[n * stride]`.
    pub fn load<T: Copy + Into<i64>>(&mut self, cells: &[T], stride: usize) -> Result<(), Error> {
        let cells = cells.get(..self.span(stride)?).ok_or(Error::Buffer)?;
        let cols = self.cols() as usize;
        let pack = |cells: &[T]| -> u8 {
            let bits = cells.iter().enumerate();
            bits.fold(0, |byte, (bit, &cell)| byte | u8::from(cell.into() == 0) << bit)
        };
        self.set_rows(|row| {
            let (eights, rest) = cells[row * stride..][..cols].as_chunks::<8>();
            eights.iter().map(move |eight| pack(eight)).chain([pack(rest)])
        });
        Ok(())
    }

    /// The elements from the first cell of an array with this stride to its last.
    pub(crate) fn span(&self, stride: usize) -> Result<usize, Error> {
        let (rows, cols) = (self.rows() as usize, self.cols() as usize);
        let span = (rows - 1).checked_mul(stride).and_then(|top| top.checked_add(cols));
        span.filter(|_| stride >= cols).ok_or(Error::Stride)
    }

    /// Sets each row's open cells, eight to a byte.
    fn set_rows<I: Iterator<Item = u8>>(&mut self, bytes: impl Fn(usize) -> I) {
        for row in 0..self.rows() as usize {
            let tiles = &mut self.open[(row / 8 + 1) * self.shape.stride..];
            bytes(row).enumerate().for_each(|(tile, byte)| tiles[tile][row % 8] = byte);
        }
        self.visits = Log::EVERYTHING;
        self.clean_scratch();
    }

    /// Makes one cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.check(&[cell])?;
        let tile = self.shape.tile(cell);
        self.clean_scratch().log.note(tile);
        let others = get(self.open[tile]) & !bit(cell);
        set(&mut self.open[tile], if wall { others } else { others | bit(cell) });
        Ok(())
    }

    /// Whether `cell` is inside the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && get(self.open[self.shape.tile(cell)]) & bit(cell) != 0
    }

    /// Whether there is a path from `start` to `goal`.
    pub fn reachable(&mut self, start: Cell, goal: Cell) -> Result<bool, Error> {
        self.check(&[start, goal])?;
        if start == goal || !self.is_open(goal) {
            return Ok(start == goal);
        }
        Ok(flood::connected(self.clean_scratch(), [start, goal]))
    }

    /// The cells in the grid.
    pub(crate) fn cells(&self) -> usize {
        self.rows() as usize * self.cols() as usize
    }

    pub(crate) fn check(&self, cells: &[Cell]) -> Result<(), Error> {
        let inside = cells.iter().all(|&cell| self.shape.contains(cell));
        inside.then_some(()).ok_or(Error::Outside)
    }

    #[inline]
    pub(super) fn clean_scratch(&mut self) -> Scratch<'_> {
        Scratch::reset(self.shape, self.open, self.scratch, &mut self.visits)
    }
}
