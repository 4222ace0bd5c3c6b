//! Simulated annealing, on a crowd of mazes at once.
//!
//! In each round, every maze flips walls at random. It keeps a flip that gains, and one that loses
//! by less than a random slack, which shrinks from round to round. Between rounds, copies of the
//! best mazes replace the worst.
//!
//! The size of the crowd and each maze's random numbers are settled before any thread starts, so
//! the number of cores has no effect on the result.

use super::board::{Board, Openings};
use super::climb::{Climber, Measure, MeasuredClimber, PeakClimber, Work};
use super::history::History;
use super::layers::LayerWidths;
use crate::rig::check_interrupt;
use fastrand::Rng;
use indicatif::ProgressBar;
use rayon::prelude::*;

/// One cooling, from hot to cold.
struct Stage {
    rounds: u32,
    /// The temperature of the first round, which is the mean slack.
    hot: f64,
    /// That of the last.
    cold: f64,
    /// How many mazes in a hundred are replaced after each round.
    turnover: usize,
}

/// Few are replaced here: a rough maze's score says little of how well it will finish.
const ROUGH: Stage = Stage { rounds: 35, hot: 0.45, cold: 0.15, turnover: 3 };
const FINISH: Stage = Stage { rounds: 65, hot: 0.375, cold: 0.15, turnover: 8 };
/// Hotter, as this score is a whole number: a flip that loses, loses a whole slot.
const MEASURED: Stage = Stage { rounds: 20, hot: 0.6, cold: 0.25, turnover: 0 };

/// The steps of the progress bar. All rounds are the same amount of work.
pub const ROUNDS: u32 = ROUGH.rounds + FINISH.rounds;

/// The work for an effort of 1, on `FULL_CELLS` or more. Smaller mazes need far less.
const FULL_WORK: f64 = 24e9;
const FULL_CELLS: f64 = 256.0;
/// A maze cools well with this much work for each pair of cells. More is better spent on others.
const WORK_PER_PAIR: f64 = 3000.0;

/// The maze with the highest peak that the search came across.
pub fn anneal<'a>(board: &'a Board, seed: u64, effort: f64, bar: &ProgressBar) -> History<'a> {
    let open = Openings::open(board);
    if board.walls.is_empty() {
        return History::new(board, open);
    }
    let cells = board.cells() as f64;
    let scale = (cells / FULL_CELLS).min(1.0);
    let work = effort * FULL_WORK * scale * scale * scale;
    let mazes = ((work / (WORK_PER_PAIR * cells * cells)) as usize).clamp(4, 512);
    let round_work = (work / mazes as f64 / f64::from(ROUNDS)) as Work;
    let places = board.walls.len() as u32;
    let mut annealer = Annealer { places, rng: Rng::with_seed(seed), round_work, bar };

    let mut rough = vec![LayerWidths::new(board, open.clone()); mazes];
    annealer.cool(&mut rough, &ROUGH, |_| ());
    let mut crowd: Vec<_> = rough.iter().map(|one| PeakClimber::new(board, one.maze())).collect();
    let mut best = PeakClimber::new(board, &open);
    annealer.cool(&mut crowd, &FINISH, |one| {
        if one.best_peak > best.best_peak {
            best = one.clone();
        }
    });
    History::new(board, best.best_maze)
}

/// The walls that need the most slots by `measure`, among those that `flips` flips came across.
/// It starts from `first`, and flips only the cells in `places`.
pub fn anneal_by(measure: Measure, first: &[bool], places: &[usize], flips: Work) -> Vec<bool> {
    let start = (measure(first), first.to_vec());
    let mut crowd = [MeasuredClimber { measure, places, current: start.clone(), best: start }];
    let round_work = if places.is_empty() { 0 } else { flips / Work::from(MEASURED.rounds) };
    let (places, bar) = (places.len() as u32, &ProgressBar::hidden());
    Annealer { places, rng: Rng::with_seed(0), round_work, bar }.cool(
        &mut crowd,
        &MEASURED,
        |_| (),
    );
    let [MeasuredClimber { best: (_, walls), .. }] = crowd;
    walls
}

struct Annealer<'a> {
    /// How many places there are for a wall.
    places: u32,
    rng: Rng,
    /// For each maze.
    round_work: Work,
    bar: &'a ProgressBar,
}

impl Annealer<'_> {
    /// Shows every maze to `inspect` after each round, before any is replaced.
    fn cool<C: Climber>(&mut self, crowd: &mut [C], stage: &Stage, mut inspect: impl FnMut(&C)) {
        let replaced_before = |round: u32, mazes| round as usize * mazes * stage.turnover / 100;
        for round in (0..stage.rounds).take_while(|_| check_interrupt().is_ok()) {
            // The inverse of the temperature rises evenly, so most rounds are near the cold end.
            let part = f64::from(round) / f64::from(stage.rounds - 1);
            let temperature = 1.0 / ((1.0 - part) / stage.hot + part / stage.cold);
            let rngs: Vec<Rng> = crowd.iter().map(|_| self.rng.fork()).collect();
            crowd.par_iter_mut().zip(rngs).for_each(|(one, rng)| self.climb(one, rng, temperature));
            crowd.iter().for_each(&mut inspect);

            crowd.sort_by(|a, b| b.score().total_cmp(&a.score()));
            let mazes = crowd.len();
            let replaced = replaced_before(round + 1, mazes) - replaced_before(round, mazes);
            let (kept, worst) = crowd.split_at_mut(mazes - replaced);
            worst.clone_from_slice(&kept[..replaced]);
            self.bar.inc(1);
        }
    }

    fn climb(&self, climber: &mut impl Climber, mut rng: Rng, temperature: f64) {
        let mut work = 0;
        while work < self.round_work {
            // A `usize` would be drawn differently on 32 bits.
            let place = rng.u32(..self.places) as usize;
            work += climber.try_flip(place, temperature * exponential(&mut rng));
        }
    }
}

/// A number with a mean of 1 that is close to exponentially distributed, with no logarithm.
fn exponential(rng: &mut Rng) -> f64 {
    // Each further leading zero is half as likely. The zeros average 1, and the fraction a half.
    let bits = rng.u64(..);
    let fraction = f64::from(bits as u16) / 65536.0;
    (f64::from(bits.leading_zeros()) + fraction) / 1.5
}
