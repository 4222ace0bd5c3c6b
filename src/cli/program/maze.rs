//! A program's maze, and those that are tried in its place.

use anyhow::Result;
use fastrand::Rng;
use std::collections::HashSet;
use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::time::{Duration, Instant};

/// The contents of a program's `int maze[ROWS][COLS]`.
#[derive(Clone, Hash, PartialEq)]
pub struct Maze {
    cols: usize,
    cells: Vec<i32>,
}

impl Maze {
    pub fn new(cols: usize, cells: Vec<i32>) -> Self {
        Self { cols, cells }
    }

    /// Reads what probe.c wrote: the number of columns, and then the cells.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut ints = bytes.as_chunks().0.iter().map(|&int| i32::from_ne_bytes(int));
        let cols = usize::try_from(ints.next()?).ok()?;
        let cells: Vec<_> = ints.collect();
        (cols > 0 && !cells.is_empty()).then(|| Self::new(cols, cells))
    }

    /// The cells as C holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.cells.iter().flat_map(|cell| cell.to_ne_bytes()).collect()
    }

    /// Row by row.
    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    /// A definition to paste into the program.
    pub fn to_c(&self, name: &str) -> String {
        self.to_c_of("int", name)
    }

    /// The same for cells of any type. Rows of characters become strings.
    pub fn to_c_of(&self, cell_type: &str, name: &str) -> String {
        let as_string = |row: &[i32]| -> Option<String> {
            let length = row.iter().rposition(|&cell| cell != 0)? + 1;
            let is_plain = |it: &u8| matches!(it, b' '..=b'~') && !b"\"\\?".contains(it);
            let letter = |&cell: &i32| u8::try_from(cell).ok().filter(is_plain).map(char::from);
            Some(format!("\"{}\"", row[..length].iter().map(letter).collect::<Option<String>>()?))
        };
        let mut text = format!("{cell_type} {name}[{}][{}] = {{\n", self.rows(), self.cols());
        for row in self.cells.chunks(self.cols) {
            let numbers =
                || format!("{{{}}}", Vec::from_iter(row.iter().map(i32::to_string)).join(", "));
            let row =
                as_string(row).filter(|_| cell_type.ends_with("char")).unwrap_or_else(numbers);
            let _ = writeln!(text, "    {row},");
        }
        text + "};"
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// Whether walls run all round it. They may be the program's only bounds check.
    pub fn has_border(&self) -> bool {
        let is_wall_or_inner = |cell| self.cells[cell] != 0 || self.is_inner(cell);
        self.rows().min(self.cols) > 2 && (0..self.cells.len()).all(is_wall_or_inner)
    }

    fn is_inner(&self, cell: usize) -> bool {
        (1..self.rows() - 1).contains(&(cell / self.cols))
            && (1..self.cols - 1).contains(&(cell % self.cols))
    }

    /// The cells that may change, which are all but a border.
    pub fn free_cells(&self) -> Vec<usize> {
        let has_border = self.has_border();
        (0..self.cells.len()).filter(|&cell| !has_border || self.is_inner(cell)).collect()
    }

    /// The walls that [`Self::without`] may take away.
    pub fn walls(&self) -> Vec<usize> {
        self.free_cells().into_iter().filter(|&cell| self.cells[cell] != 0).collect()
    }

    pub fn without(&self, walls: &[usize]) -> Self {
        let mut maze = self.clone();
        walls.iter().for_each(|&cell| maze.cells[cell] = 0);
        maze
    }

    /// With 0 and 1 swapped.
    pub fn inverted(&self) -> Self {
        let swap = |&cell: &i32| if matches!(cell, 0 | 1) { 1 - cell } else { cell };
        Self::new(self.cols, self.cells.iter().map(swap).collect())
    }

    /// Takes away walls, many at a time and then singly, as long as `still_shows` accepts the
    /// simpler maze. It stops trying after `time`.
    pub fn shrink(
        mut self,
        time: Duration,
        mut still_shows: impl FnMut(&Self) -> Result<bool>,
    ) -> Result<Self> {
        let start = Instant::now();
        let mut at_once = self.walls().len().div_ceil(2);
        while at_once > 0 {
            let walls = self.walls();
            for some in walls.chunks(at_once).take_while(|_| start.elapsed() < time) {
                let simpler = self.without(some);
                if still_shows(&simpler)? {
                    self = simpler;
                }
            }
            if self.walls().len() == walls.len() {
                at_once /= 2;
            }
        }
        Ok(self)
    }

    /// Bytes for a frame after each cell, several times over.
    pub fn room_for_frames(&self) -> u64 {
        (self.cells.len() as u64).saturating_pow(2).saturating_mul(16).saturating_add(64 << 10)
    }

    /// Other mazes of this size, each once, and the same ones every time: the empty one first.
    pub fn others(&self) -> impl Iterator<Item = Self> + use<> {
        /// This many repeats in a row mean that a tiny maze has no more variants.
        const PATIENCE: usize = 1000;
        let (own, free, mut rng) = (self.clone(), self.free_cells(), Rng::with_seed(1));
        let random = iter::repeat_with(move || own.random(&free, &mut rng));
        let mut mazes = iter::once(self.without(&self.walls())).chain(random);
        let hasher = RandomState::new();
        let mut seen = HashSet::from([hasher.hash_one(self)]);
        iter::from_fn(move || {
            mazes.by_ref().take(PATIENCE).find(|maze| seen.insert(hasher.hash_one(maze)))
        })
    }

    /// Either scattered walls, or this maze with a few cells flipped.
    fn random(&self, free: &[usize], rng: &mut Rng) -> Self {
        let mut maze = self.clone();
        if rng.u8(..4) == 0 {
            for _ in 0..rng.usize(1..=free.len().isqrt()) {
                let cell = &mut maze.cells[free[rng.usize(..free.len())]];
                *cell = i32::from(*cell == 0);
            }
        } else {
            let density = 0.05 + 0.4 * rng.f64();
            free.iter().for_each(|&cell| maze.cells[cell] = i32::from(rng.f64() < density));
            // The corners are the usual ends, and a search that cannot start tests little.
            if rng.u8(..8) != 0 {
                maze = maze.without(&[free[0], free[free.len() - 1]]);
            }
        }
        maze
    }
}
