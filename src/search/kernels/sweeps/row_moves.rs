//! The moves from one row of a square into the next, in three forms. The first two are faster, and
//! the third serves any rule.
//!
//! A wall costs all ones and the additions saturate, so a forward search never enters one. A
//! *reversed* search follows each move from its end to its start, and so pays for the cell that it
//! leaves. It may give a wall a distance, but never goes on from there.

use crate::search::primitives::lanes::Lanes;

pub trait RowMoves<const N: usize, L> {
    /// How many sweeps in a row must change nothing for the square to be done. A sweep leaves no
    /// straight move of its own worth making, so one is enough, if a diagonal step and a straight
    /// one back can always be replaced by a step across.
    const QUIET_SWEEPS: u32 = 1;

    /// The least distance of each cell of row `to`, by one move from these in row `from`.
    fn offers(&self, distances: L, from: usize, to: usize) -> L;
}

/// Four steps. Entry `n` of each is what it costs to go that way between rows `n` and `n + 1`.
pub struct Straight<'a, L> {
    pub down: &'a [L],
    pub up: &'a [L],
}

impl<'a, L> Straight<'a, L> {
    /// Where only walls are in the way, given what it costs to enter each cell.
    #[inline(always)]
    pub fn new<const N: usize>(costs: &'a [L; N], is_reversed: bool) -> Self {
        let (upper, lower) = (&costs[..N - 1], &costs[1..]);
        if is_reversed { Self { down: upper, up: lower } } else { Self { down: lower, up: upper } }
    }

    /// From the [`line_costs`](super::forbidden::Forbidden::line_costs) down and up.
    #[inline(always)]
    pub fn of<const N: usize>([down, up]: &'a [[L; N]; 2]) -> Self {
        Self { down: &down[..N - 1], up: &up[..N - 1] }
    }
}

impl<const N: usize, L: Lanes<N>> RowMoves<N, L> for Straight<'_, L> {
    #[inline(always)]
    fn offers(&self, distances: L, from: usize, to: usize) -> L {
        distances.saturating_add(if from < to { self.down[from] } else { self.up[to] })
    }
}

/// Eight steps forward, by the rules for corners.
pub struct Diagonal<'a, const N: usize, L> {
    /// What it costs to enter each cell by a straight step, and by a diagonal one.
    pub costs: [&'a [L; N]; 2],
    /// All ones for each cell that a diagonal step may not pass beside.
    pub blocked: &'a [L; N],
}

impl<const N: usize, L: Lanes<N>> RowMoves<N, L> for Diagonal<'_, N, L> {
    /// A step passes beside a cell of the new row in its old lane, and one of the old row in its
    /// new lane.
    #[inline(always)]
    fn offers(&self, distances: L, from: usize, to: usize) -> L {
        let Self { costs: [straight, diagonal], blocked } = self;
        let leaving = distances.or(blocked[to]);
        let beside = leaving.shifted_up().min(leaving.shifted_down());
        let beside = beside.saturating_add(diagonal[to].or(blocked[from]));
        beside.min(distances.saturating_add(straight[to]))
    }
}

/// Eight steps, each with its own cost. These are the
/// [`line_costs`](super::forbidden::Forbidden::line_costs) of the steps that keep to their lane, of
/// those that go up a lane, and of those that go down one.
pub struct EachStep<const N: usize, L>(pub [[[L; N]; 2]; 3]);

impl<const N: usize, L: Lanes<N>> RowMoves<N, L> for EachStep<N, L> {
    const QUIET_SWEEPS: u32 = 2;

    #[inline(always)]
    fn offers(&self, distances: L, from: usize, to: usize) -> L {
        let ([own, up, down], way, line) = (&self.0, usize::from(to < from), from.min(to));
        let up = distances.shifted_up().saturating_add(up[way][line]);
        let down = distances.shifted_down().saturating_add(down[way][line]);
        distances.saturating_add(own[way][line]).min(up.min(down))
    }
}
