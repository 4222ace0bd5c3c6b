//! The rule of a move. Every kernel's idea of a legal step comes from here.
//!
//! A step lands on an open cell; the cell that it leaves may be a wall. A straight step crosses no
//! fence. A diagonal one passes between two cells, and both must be [`passable`].
//! Under `MOVES` any cell is, and the cell that a step leaves may forbid it.

use crate::Rules;
use crate::way::Steps;

/// Of some cells, as bits, those that a diagonal step may pass beside, given those that are open.
#[inline(always)]
pub const fn passable(rules: Rules, open: u64) -> u64 {
    if rules.contains(Rules::CUT_CORNERS) {
        u64::MAX
    } else if rules.contains(Rules::DIAGONALS) {
        open
    } else {
        0
    }
}

/// The legal steps from a cell, given those that land on an open cell and those that cross a fence.
#[inline(always)]
pub const fn legal(rules: Rules, open: Steps, fenced: Steps) -> Steps {
    let sides = Steps::from_index(passable(rules, open.index() as u64) as usize);
    open.and(Steps::STRAIGHT.without(fenced).or(sides.flanked()))
}
