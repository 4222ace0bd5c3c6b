//! Seeded maps of many kinds, and the plain search that answers are checked against.

use fastrand::Rng;
use ringmaze::{Cell, Grid, Rules, UNREACHED};
use std::collections::VecDeque;
use std::{fs, path::Path};

#[derive(Clone, Debug)]
pub struct Map {
    pub rows: u32,
    pub cols: u32,
    /// Row by row; 0 is open.
    pub walls: Vec<u8>,
}

impl Map {
    pub fn from_fn(rows: u32, cols: u32, mut wall: impl FnMut(u32, u32) -> bool) -> Self {
        let walls = (0..rows * cols).map(|at| wall(at / cols, at % cols).into()).collect();
        Self { rows, cols, walls }
    }

    /// Rows of digits between slashes.
    pub fn parse(text: &str) -> Self {
        Self::from_rows(text.split('/').collect(), "0")
    }

    /// A Moving AI `.map` file.
    pub fn read(path: &Path) -> Self {
        Self::from_rows(
            fs::read_to_string(path).unwrap().split_whitespace().skip(7).collect(),
            ".GS",
        )
    }

    fn from_rows(rows: Vec<&str>, open: &str) -> Self {
        Self::from_fn(rows.len() as u32, rows[0].len() as u32, |row, col| {
            !open.as_bytes().contains(&rows[row as usize].as_bytes()[col as usize])
        })
    }

    /// A map of any of the kinds below.
    pub fn any(rows: u32, cols: u32, rng: &mut Rng) -> Self {
        match rng.u8(..8) {
            0 => Self::caves(rows, cols, rng),
            1 => Self::corridors(rows, cols, rng.f32().powi(3), rng),
            2 => Self::rooms(rows, cols, rng.u32(2..20), rng),
            3 => Self::serpentine(rows, cols),
            4 => Self::noise(rows, cols, rng.u32(..5), rng),
            5 => Self::pipes(rows, cols, rng),
            _ => Self::noise(rows, cols, rng.u32(..50), rng),
        }
    }

    pub fn noise(rows: u32, cols: u32, percent: u32, rng: &mut Rng) -> Self {
        Self::from_fn(rows, cols, |_, _| rng.u32(..100) < percent)
    }

    /// Noise, smoothed by majority vote.
    pub fn caves(rows: u32, cols: u32, rng: &mut Rng) -> Self {
        (0..4).fold(Self::noise(rows, cols, 45, rng), |map, _| {
            Self::from_fn(rows, cols, |row, col| {
                let near = |n: u32| {
                    Cell::new((row + n / 3).wrapping_sub(1), (col + n % 3).wrapping_sub(1))
                };
                (0..9).filter(|&n| !map.is_open(near(n))).count() > 4
            })
        })
    }

    /// A perfect maze. With `branching` 0 it is carved depth first, into few and long corridors.
    pub fn corridors(rows: u32, cols: u32, branching: f32, rng: &mut Rng) -> Self {
        let mut map = Self::from_fn(rows, cols, |row, col| row + col > 0);
        let mut growing = vec![Cell::new(0, 0)];
        while let Some(newest) = growing.len().checked_sub(1) {
            let pick = if rng.f32() < branching { rng.usize(..=newest) } else { newest };
            let from = growing[pick];
            let solid: Vec<Cell> =
                (map.around(from, 2).filter(|&cell| !map.is_open(cell))).collect();
            let Some(to) = rng.choice(solid) else {
                growing.remove(pick);
                continue;
            };
            map.set(to, false);
            map.set(Cell::new((from.row + to.row) / 2, (from.col + to.col) / 2), false);
            growing.push(to);
        }
        map
    }

    /// Square rooms with a door in each side.
    pub fn rooms(rows: u32, cols: u32, side: u32, rng: &mut Rng) -> Self {
        let doors: Vec<u32> = (0..rows * cols).map(|_| rng.u32(1..side)).collect();
        Self::from_fn(rows, cols, |row, col| {
            let (down, across) = (row % side, col % side);
            let room = ((row - down) * cols + col - across) as usize;
            match (down, across) {
                (0, _) => across != doors[room],
                (_, 0) => down != doors[doors.len() - 1 - room],
                _ => false,
            }
        })
    }

    /// One corridor that winds through every other row.
    pub fn serpentine(rows: u32, cols: u32) -> Self {
        Self::from_fn(rows, cols, |row, col| {
            row % 2 == 1 && col != [cols - 1, 0][row as usize / 2 % 2]
        })
    }

    /// One corridor that winds inward from the top left corner.
    pub fn spiral(side: u32) -> Self {
        Self::from_fn(side, side, |row, col| {
            let ring = row.min(col).min(side - 1 - row.max(col));
            (ring % 2 == 1) != (col == ring && row == ring + 1)
        })
    }

    /// Long straight corridors that bend, cross and run side by side.
    pub fn pipes(rows: u32, cols: u32, rng: &mut Rng) -> Self {
        let mut map = Self::from_fn(rows, cols, |_, _| true);
        let mut at = map.any_cell(rng);
        for _ in 0..rng.u32(1..25) {
            let to = map.any_cell(rng);
            (at.row.min(to.row)..=at.row.max(to.row))
                .for_each(|row| map.set(Cell::new(row, at.col), false));
            (at.col.min(to.col)..=at.col.max(to.col))
                .for_each(|col| map.set(Cell::new(to.row, col), false));
            at = to;
        }
        map
    }

    /// A tree of side 2^k - 1 whose leaves are all equally far from its centre.
    pub fn h_tree(side: u32) -> Self {
        let mut map = Self::from_fn(side, side, |_, _| true);
        let mut centres = vec![(side / 2, side / 2, (side + 1) / 4)];
        while let Some((row, col, arm)) = centres.pop() {
            for along in 0..=2 * arm {
                map.set(Cell::new(row, col - arm + along), false);
                map.set(Cell::new(row - arm + along, col - arm), false);
                map.set(Cell::new(row - arm + along, col + arm), false);
            }
            if arm > 2 {
                centres.extend(
                    [0, 1, 2, 3].map(|n| {
                        (row - arm + n / 2 * 2 * arm, col - arm + n % 2 * 2 * arm, arm / 2)
                    }),
                );
            }
        }
        map
    }

    /// With rows for columns.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| !self.is_open(Cell::new(col, row)))
    }

    /// A row on each line, with `between` after each cell.
    pub fn text(&self, between: &str) -> String {
        let row =
            |row: &[u8]| row.iter().map(|cell| format!("{cell}{between}")).collect::<String>();
        self.walls.chunks(self.cols as usize).map(|cells| row(cells) + "\n").collect()
    }

    /// A loaded grid, in dirty memory.
    pub fn grid<'a>(&self, memory: &'a mut Vec<u8>) -> Grid<'a> {
        self.grid_with(Rules::NONE, memory)
    }

    pub fn grid_with<'a>(&self, rules: Rules, memory: &'a mut Vec<u8>) -> Grid<'a> {
        *memory = vec![0xA7; Grid::memory_size_with(self.rows, self.cols, rules).unwrap()];
        let mut grid = Grid::new_with(self.rows, self.cols, rules, memory).unwrap();
        grid.load(&self.walls, self.cols as usize).unwrap();
        grid
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.row * self.cols + cell.col) as usize
    }

    pub fn set(&mut self, cell: Cell, wall: bool) {
        let at = self.index(cell);
        self.walls[at] = wall.into();
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols && self.walls[self.index(cell)] == 0
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.u32(..self.rows), rng.u32(..self.cols))
    }

    pub fn last_cell(&self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    /// The cells inside the map `by` down, up, right and left of `cell`.
    pub fn around(&self, cell: Cell, by: i32) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        [(by, 0), (-by, 0), (0, by), (0, -by)]
            .into_iter()
            .map(move |(down, right)| {
                Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
            })
            .filter(move |cell| cell.row < rows && cell.col < cols)
    }

    pub fn distances(&self, sources: &[Cell]) -> Vec<u32> {
        let mut steps = vec![UNREACHED; self.walls.len()];
        sources.iter().for_each(|&source| steps[self.index(source)] = 0);
        let mut queue = VecDeque::from(sources.to_vec());
        while let Some(from) = queue.pop_front() {
            for to in self.around(from, 1) {
                if self.is_open(to) && steps[self.index(to)] == UNREACHED {
                    steps[self.index(to)] = steps[self.index(from)] + 1;
                    queue.push_back(to);
                }
            }
        }
        steps
    }
}
