//! The steps that [jump point search](super) tries from a cell, as a table.
//!
//! They depend on the step by which the cell was entered, and on which of its neighbours are open.
//! The *natural* steps go on in the same direction. A *forced* one turns aside, because a wall kept
//! the path from making that turn sooner. For a cell `x` entered from `p`, with `n` natural and
//! `f` forced:
//!
//! ```text
//!   corners kept      corners cut, straight      corners cut, diagonal
//!     # f f                 . # f                      f n n
//!     p x n                 p x n                      # x n
//!     . . .                 . . .                      p . .
//! ```

use crate::Rules;
use crate::search::primitives::moves::legal;
use crate::way::{Step, Steps};

/// Only legal steps are among them.
#[inline(always)]
pub fn steps(cuts_corners: bool, arrival: Step, open: Steps) -> Steps {
    static TABLES: [[[Steps; 256]; 8]; 2] = [table(false), table(true)];
    TABLES[usize::from(cuts_corners)][arrival as usize][open.index()]
}

#[inline(always)]
pub const fn natural(arrival: Step) -> Steps {
    let straight_on = Steps::NONE.with(arrival);
    if arrival.is_diagonal() {
        straight_on.with(arrival.turn(1)).with(arrival.turn(-1))
    } else {
        straight_on
    }
}

/// The forced steps to one side: `hand` is 1 for the right, and -1 for the left.
const fn forced(cuts_corners: bool, arrival: Step, open: Steps, hand: i8) -> Steps {
    // Turns of 45, 90 and 135 degrees.
    let [slight, square, sharp] =
        [arrival.turn(hand), arrival.turn(2 * hand), arrival.turn(3 * hand)];
    match (cuts_corners, arrival.is_diagonal()) {
        (false, false) if !open.has(sharp) => Steps::NONE.with(slight).with(square),
        (true, false) if !open.has(square) => Steps::NONE.with(slight),
        (true, true) if !open.has(sharp) => Steps::NONE.with(square),
        _ => Steps::NONE,
    }
}

const fn table(cuts_corners: bool) -> [[Steps; 256]; 8] {
    let rules = if cuts_corners { Rules::CUT_CORNERS } else { Rules::DIAGONALS };
    let (mut table, mut n) = ([[Steps::NONE; 256]; 8], 0);
    while n < 8 * 256 {
        let (arrival, open) = (Step::from_bits(n / 256), Steps::from_index(n % 256));
        let turns =
            forced(cuts_corners, arrival, open, 1).or(forced(cuts_corners, arrival, open, -1));
        table[n / 256][n % 256] = natural(arrival).or(turns).and(legal(rules, open, Steps::NONE));
        n += 1;
    }
    table
}
