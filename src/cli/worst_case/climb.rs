//! The ways to improve a maze, each by flipping one wall at a time.
//!
//! The peak alone is too flat a score to climb: most flips leave it as it is. The first two
//! scores here also rise when a cell moves closer to being queued at the peak.
//!
//! Their arithmetic is sums, products, quotients and square roots. Every platform rounds those
//! alike, which is not so for powers or logarithms.

use super::board::{Board, Openings};
use super::history::History;
use super::layers::LayerWidths;

/// Work is counted, not timed, so that results repeat. A unit is a nanosecond or so.
pub type Work = u64;

/// A maze with a score, which is in slots, more or less.
pub trait Climber: Clone + Send {
    fn score(&self) -> f64;

    /// Flips the wall numbered `place`, unless the score would fall by more than `slack`.
    fn try_flip(&mut self, place: usize, slack: f64) -> Work;
}

/// The work of a flip that changes nothing.
const FLIP: Work = 20;

/// Lays out a maze roughly, by gathering its cells into a few wide layers.
impl Climber for LayerWidths<'_> {
    fn score(&self) -> f64 {
        f64::from(self.squares()).sqrt()
    }

    fn try_flip(&mut self, place: usize, slack: f64) -> Work {
        let (wall, least) = (&self.board.walls[place], self.score() - slack);
        let written = self.flip_if(wall, |squares| f64::from(squares).sqrt() >= least);
        FLIP + 25 * written as Work
    }
}

/// Finishes a maze on the real queue. The score is the 32nd root of the sum of the 32nd powers of
/// the queue's lengths: the peak, and a little for each turn that comes near it.
#[derive(Clone)]
pub struct PeakClimber<'a> {
    flood: History<'a>,
    /// For each turn, the sum of the powers before it. The last is the whole sum.
    sums: Vec<f64>,
    score: f64,
    /// The highest peak on the way here.
    pub best_peak: usize,
    pub best_maze: Openings,
}

fn power(length: usize) -> f64 {
    let square = |number: f64| number * number;
    square(square(square(square(square(f64::from(length as u32))))))
}

fn root(sum: f64) -> f64 {
    sum.sqrt().sqrt().sqrt().sqrt().sqrt()
}

impl<'a> PeakClimber<'a> {
    pub fn new(board: &'a Board, maze: &Openings) -> Self {
        let (flood, best_maze) = (History::new(board, maze.clone()), maze.clone());
        let mut climber = Self { flood, sums: vec![0.0], score: 0.0, best_peak: 0, best_maze };
        climber.rescore_from(0);
        climber
    }

    fn rescore_from(&mut self, first: usize) {
        self.sums.truncate(first + 1);
        let (mut sum, mut peak) = (self.sums[first], 0);
        self.sums.extend(self.flood.lengths(first).map(|length| {
            peak = peak.max(length);
            sum += power(length);
            sum
        }));
        self.score = root(sum);
        if peak > self.best_peak {
            (self.best_peak, self.best_maze) = (peak, self.flood.maze().clone());
        }
    }
}

impl Climber for PeakClimber<'_> {
    fn score(&self) -> f64 {
        self.score
    }

    fn try_flip(&mut self, place: usize, slack: f64) -> Work {
        let (mut work, mut changed_from) = (FLIP, None);
        self.flood.flip_if(&self.flood.board.walls[place], |change| {
            work += 100 + 8 * change.lengths().len() as Work;
            let sum = change.lengths().map(power).fold(self.sums[change.first], |a, b| a + b);
            changed_from = (root(sum) >= self.score - slack).then_some(change.first);
            changed_from.is_some()
        });
        if let Some(first) = changed_from {
            self.rescore_from(first);
        }
        work
    }
}

/// The slots that a maze needs, given a wall or none for each cell.
pub type Measure<'a> = &'a (dyn Fn(&[bool]) -> usize + Sync);

/// Improves a maze for a search that is not the original's, such as one on a stack. Every flip
/// costs a whole search, and counts as one unit of work.
#[derive(Clone)]
pub struct MeasuredClimber<'a> {
    pub measure: Measure<'a>,
    /// The cells that may be flipped.
    pub places: &'a [usize],
    /// The slots that the maze needs, and its walls.
    pub current: (usize, Vec<bool>),
    /// The same for the best maze on the way here.
    pub best: (usize, Vec<bool>),
}

impl Climber for MeasuredClimber<'_> {
    fn score(&self) -> f64 {
        self.current.0 as f64
    }

    fn try_flip(&mut self, place: usize, slack: f64) -> Work {
        let (least, cell) = (self.score() - slack, self.places[place]);
        let (slots, walls) = &mut self.current;
        walls[cell] ^= true;
        match (self.measure)(walls) {
            needed if needed as f64 >= least => *slots = needed,
            _ => walls[cell] ^= true,
        }
        if *slots > self.best.0 {
            self.best = self.current.clone();
        }
        1
    }
}
