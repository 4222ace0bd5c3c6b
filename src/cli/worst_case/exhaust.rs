//! Tries every maze, where that is quick.
//!
//! Mazes with the same flood are tried as one. Start from the maze with no walls: any other flood
//! follows its flood up to some step, and has a wall there. So for each step taken, put up that
//! wall and do the same with the later steps. A branch is left out if it is proved unable to beat
//! the best so far.

use super::board::{Board, CellIndex, Openings, Wall};
use super::bound::most_growth;
use super::history::History;
use crate::rig::check_interrupt;
use indicatif::ProgressBar;

/// Larger mazes are not attempted.
const MAX_CELLS: usize = 64;
/// The progress bar moves after this many floods.
const BATCH: u64 = 4096;

/// Replaces `best` with any maze that beats it. False if `floods` were too few to try them all.
pub fn exhaust<'a>(
    board: &'a Board,
    best: &mut History<'a>,
    floods: u64,
    bar: &ProgressBar,
) -> bool {
    let peak = best.peak();
    beat(board, best, peak, floods, bar).is_some()
}

/// The highest peak on any of `boards`. `None` if `floods` were too few to try every maze.
pub fn highest_peak(boards: &[Board], mut floods: u64) -> Option<usize> {
    let open = |board| History::new(board, Openings::open(board));
    let mut peak = boards.iter().map(|board| open(board).peak()).max()?;
    for board in boards {
        let mut best = open(board);
        floods = beat(board, &mut best, peak, floods, &ProgressBar::hidden())?;
        peak = peak.max(best.peak());
    }
    Some(peak)
}

/// Puts the worst maze in `best`, if it is above `peak`. Returns the floods that are left.
fn beat<'a>(
    board: &'a Board,
    best: &mut History<'a>,
    peak: usize,
    floods: u64,
    bar: &ProgressBar,
) -> Option<u64> {
    let flood = History::new(board, Openings::open(board));
    if flood.reached() > MAX_CELLS {
        return None;
    }
    let mut walls_into = vec![Vec::new(); board.indices()];
    for wall in &board.walls {
        wall.iter().for_each(|step| walls_into[step.to].push((step.from, &**wall)));
    }
    let mut trial = Enumeration { board, walls_into, flood, best, peak, floods, bar };
    trial.explore(board.sources.len()).map(|()| trial.floods)
}

struct Enumeration<'a, 'b> {
    board: &'a Board,
    /// For each cell, its neighbours and the wall that would bar the step from each.
    walls_into: Vec<Vec<(CellIndex, &'a Wall)>>,
    flood: History<'a>,
    best: &'b mut History<'a>,
    /// The peak to beat.
    peak: usize,
    /// How many more may be tried.
    floods: u64,
    bar: &'b ProgressBar,
}

impl<'a> Enumeration<'a, '_> {
    /// Tries every flood whose first `fixed` cells are those of this one. `None` if it gave up.
    fn explore(&mut self, fixed: usize) -> Option<()> {
        self.floods = self.floods.checked_sub(1)?;
        if self.floods.is_multiple_of(BATCH) {
            self.bar.inc(BATCH);
            check_interrupt().ok()?;
        }
        if self.flood.peak() > self.peak {
            (*self.best, self.peak) = (self.flood.clone(), self.flood.peak());
        }
        for place in fixed..self.flood.reached() {
            let turn = self.flood.marked_in(place);
            if !self.could_win(turn) {
                break;
            }
            let (from, to) = (self.flood.index(turn), self.flood.index(place));
            let &(_, wall) = self.walls_into[to].iter().find(|&&(other, _)| other == from)?;
            self.flood.flip(wall);
            self.explore(place)?;
            self.flood.flip(wall);
        }
        Some(())
    }

    /// Whether more walls, first met in `turn` or later, might give a peak above the best.
    fn could_win(&self, turn: usize) -> bool {
        // More walls can only take cells out of this turn, and out of the whole flood.
        let (next, marked) = (turn + 1, self.flood.marked_by(turn + 1));
        let growth = most_growth((self.board.rows, self.board.cols), self.flood.reached() - marked);
        next < self.board.sources.len() || marked - next + growth > self.peak
    }
}
