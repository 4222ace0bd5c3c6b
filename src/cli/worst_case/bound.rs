//! A number of slots that is proved to be enough for every maze. docs/sizing.md has the proof.

use super::board::{Board, Openings};
use super::history::History;

/// No flood on `board` has a higher peak.
pub fn safe(board: &Board) -> usize {
    // While the sources are being expanded, no maze queues more than the one with no walls.
    let (open, sources) = (History::new(board, Openings::open(board)), board.sources.len());
    let early = open.lengths(0).take(sources).max().unwrap_or(0);
    let marked = open.marked_by(sources);
    early.max(marked - sources + most_growth((board.rows, board.cols), open.reached() - marked))
}

/// The most that a queue with no source in it can grow, when `unmarked` cells are left to mark.
///
/// A turn takes one cell out, and puts in at most all of its neighbours but the one that it came
/// from. So if a turn gains at most `gain`, it uses up `gain + 1` cells to do so.
pub fn most_growth((rows, cols): (u32, u32), unmarked: usize) -> usize {
    let neighbours = (rows - 1).min(2) + (cols - 1).min(2);
    let gain = neighbours.saturating_sub(2) as usize;
    unmarked * gain / (gain + 1)
}
