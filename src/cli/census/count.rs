//! Runs the original's search on every maze of a size, without building them one by one.
//!
//! The search decides whether a cell is a wall only when it first looks at it, and tries both
//! answers. One finished search then stands for every way to fill the cells that it never saw.
//!
//! A search that forks cannot be a [`PlainSearch`], so this is the one other copy of that loop.
//! `cargo bench --bench command` times it against a plain search of each maze.

use ringmaze::internal::PlainSearch;
use ringmaze::{Cell, Order};
use std::cmp::Reverse;

/// Each further cell nearly doubles the time, and this many take a minute or more of one core.
pub const MAX_CELLS: usize = 36;

/// A set of cells: bit `row * cols + col`.
pub type CellBits = u64;

/// The best example so far: by its merit, then by the fewest walls, then by the walls themselves.
pub type Example = Option<(u8, Reverse<u32>, CellBits)>;

#[derive(Clone)]
pub struct Counts {
    /// Solvable mazes by their peak.
    pub by_peak: [u64; MAX_CELLS + 1],
    pub widest_too_small: u64,
    pub path_lost: u64,
    /// Among all mazes. Its merit is its peak.
    pub worst: Example,
    /// Its merit is 1 if it loses the path.
    pub counterexample: Example,
}

impl Counts {
    pub fn new() -> Self {
        let by_peak = [0; MAX_CELLS + 1];
        Self { by_peak, widest_too_small: 0, path_lost: 0, worst: None, counterexample: None }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            by_peak: std::array::from_fn(|peak| self.by_peak[peak] + other.by_peak[peak]),
            widest_too_small: self.widest_too_small + other.widest_too_small,
            path_lost: self.path_lost + other.path_lost,
            worst: self.worst.max(other.worst),
            counterexample: self.counterexample.max(other.counterexample),
        }
    }
}

/// The mazes of one size, split into jobs by what is in the cells nearest the start.
pub struct AllMazes {
    /// Each cell's neighbours in order, as sets of one cell, or of none at an edge.
    around: Vec<[CellBits; 4]>,
    split: Vec<usize>,
}

/// A search in progress. The queue is never reused, so going back to a state needs no undoing.
#[derive(Clone, Copy)]
struct PartialSearch {
    seen: CellBits,
    /// Those decided so far.
    walls: CellBits,
    head: u8,
    tail: u8,
    layer_end: u8,
    widest: u8,
    peak: u8,
    found: bool,
}

struct Job<'a> {
    around: &'a [[CellBits; 4]],
    /// The cells that are the same in all of this job's mazes.
    fixed: CellBits,
    queue: [u8; 64],
    counts: Counts,
}

impl AllMazes {
    pub fn new(rows: u32, cols: u32, order: Order) -> Self {
        let bit =
            |Cell { row, col }| if row < rows && col < cols { 1 << (row * cols + col) } else { 0 };
        let around = |at: u32| -> [CellBits; 4] {
            let mut cells = order.neighbours(Cell::new(at / cols, at % cols)).map(bit);
            [(); 4].map(|()| cells.next().unwrap_or(0))
        };
        let around: Vec<[CellBits; 4]> = (0..rows * cols).map(around).collect();
        let mut split: Vec<usize> = (1..around.len() - 1).collect();
        split.sort_by_key(|at| at / cols as usize + at % cols as usize);
        split.truncate(10);
        Self { around, split }
    }

    pub fn jobs(&self) -> u32 {
        1 << self.split.len()
    }

    pub fn run(&self, job: u32) -> Counts {
        let (mut fixed, mut walls) = (1 | 1 << (self.around.len() - 1), 0);
        for (place, cell) in self.split.iter().enumerate() {
            fixed |= 1 << cell;
            walls |= CellBits::from(job >> place & 1) << cell;
        }
        let mut job = Job { around: &self.around, fixed, queue: [0; 64], counts: Counts::new() };
        job.explore(PartialSearch {
            seen: 1,
            walls,
            head: 0,
            tail: 1,
            layer_end: 0,
            widest: 0,
            peak: 1,
            found: false,
        });
        job.counts
    }
}

impl Job<'_> {
    /// Expands the next cell once for each way to wall its unseen neighbours.
    fn explore(&mut self, mut search: PartialSearch) {
        if search.head == search.tail {
            return self.count(search);
        }
        if search.head == search.layer_end {
            search.widest = search.widest.max(search.tail - search.head);
            search.layer_end = search.tail;
        }
        let cell = usize::from(self.queue[usize::from(search.head)]);
        search.head += 1;
        search.found |= cell == self.around.len() - 1;
        let around = self.around[cell];
        let unseen = around.iter().sum::<CellBits>() & !search.seen;
        search.seen |= unseen;

        let undecided = unseen & !self.fixed;
        let mut walls = undecided;
        loop {
            let mut next = PartialSearch { walls: search.walls | walls, ..search };
            for cell in around {
                self.queue[usize::from(next.tail)] = cell.trailing_zeros() as u8;
                next.tail += u8::from(cell & unseen & !next.walls != 0);
            }
            if !next.found {
                next.peak = next.peak.max(next.tail - next.head);
            }
            self.explore(next);
            if walls == 0 {
                return;
            }
            walls = (walls - 1) & undecided;
        }
    }

    fn count(&mut self, PartialSearch { seen, walls, widest, peak, found, .. }: PartialSearch) {
        let mazes = 1 << (self.around.len() as u32 - (seen | self.fixed).count_ones());
        let example = |merit: u8| Some((merit, Reverse(walls.count_ones()), walls));
        self.counts.worst = self.counts.worst.max(example(peak));
        if found {
            self.counts.by_peak[usize::from(peak)] += mazes;
        }
        if found && peak > widest {
            let lost = !DroppingSearch::finds_goal(self.around, walls, widest.into());
            self.counts.widest_too_small += mazes;
            self.counts.path_lost += u64::from(lost) * mazes;
            self.counts.counterexample = self.counts.counterexample.max(example(lost.into()));
        }
    }
}

/// The search of one maze on a ring of `slots`, which drops what does not fit.
struct DroppingSearch<'a> {
    around: &'a [[CellBits; 4]],
    /// Walls, and cells that are marked.
    closed: CellBits,
    slots: usize,
    queue: [u8; 64],
    head: usize,
    tail: usize,
}

impl<'a> DroppingSearch<'a> {
    fn finds_goal(around: &'a [[CellBits; 4]], walls: CellBits, slots: usize) -> bool {
        let mut search =
            Self { around, closed: walls | 1, slots, queue: [0; 64], head: 0, tail: 1 };
        search.run([0, 1, 2, 3])
    }
}

impl PlainSearch for DroppingSearch<'_> {
    type Cell = usize;
    /// A place in the cell's list of neighbours.
    type Way = usize;

    fn dequeue(&mut self) -> Option<usize> {
        let cell = *self.queue[..self.tail].get(self.head)?;
        self.head += 1;
        Some(cell.into())
    }

    fn stops_at(&mut self, cell: usize) -> bool {
        cell == self.around.len() - 1
    }

    fn try_step(&mut self, from: usize, way: usize) {
        // The cell is always stored, and kept only if it counts: a branch would be mispredicted.
        let cell = self.around[from][way];
        self.queue[self.tail] = cell.trailing_zeros() as u8;
        self.tail += usize::from((cell & !self.closed != 0) & (self.tail - self.head < self.slots));
        self.closed |= cell;
    }
}
