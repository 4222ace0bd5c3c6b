//! The grid as a weighted search reads it: the legal moves from each cell, and what they cost.

use super::costs::CostRange;
use super::lines::Lines;
use super::terrain::Terrain;
use crate::search::primitives::moves::legal;
use crate::search::primitives::shape::Shape;
use crate::way::{Step, Steps};
use crate::{Cell, Rules, UNREACHED};

#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub terrain: &'a Terrain<'a>,
    /// The terrain's, kept at hand.
    pub shape: Shape,
    pub rules: Rules,
    pub rows: Lines<&'a [u8]>,
    pub cols: Lines<&'a [u8]>,
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u32; 2],
    /// Of each cell, row by row.
    pub costs: &'a [u8],
    pub range: CostRange,
    /// Under `MOVES`, the [`Steps`] that each cell forbids, row by row.
    pub forbidden: &'a [u8],
    /// Whether a search follows each move backward, from the cell that it enters.
    pub is_reversed: bool,
}

impl Moves<'_> {
    /// The most that one move can cost.
    pub const DEAREST: u32 = u16::MAX as u32 * u8::MAX as u32;

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn has(&self, rule: Rules) -> bool {
        self.rules.contains(rule)
    }

    /// What it costs a search to go by `step` between the cells with these indices.
    #[inline(always)]
    pub fn cost(&self, step: Step, [from, to]: [usize; 2]) -> u64 {
        let entered = if self.is_reversed { from } else { to };
        (self.step_costs[usize::from(step.is_diagonal())] * u32::from(self.costs[entered])).into()
    }

    /// The steps from `cell` that land on an open cell, legal or not.
    #[inline(always)]
    pub fn open_around(&self, cell: Cell) -> Steps {
        AROUND[self.rows.block(cell.row, cell.col)]
    }

    /// The steps by which a search can go on from `cell`. They lead to open cells.
    #[inline(always)]
    pub fn exits(&self, cell: Cell) -> Steps {
        self.steps(cell, self.is_reversed)
    }

    /// The same for a search that is reversed or not, whatever this one is.
    #[inline(always)]
    pub fn steps(&self, cell: Cell, is_reversed: bool) -> Steps {
        let fenced = if self.has(Rules::FENCES) { self.terrain.fenced(cell) } else { Steps::NONE };
        let steps = legal(self.rules, self.open_around(cell), fenced);
        // Under any other rule, a move between open cells is legal both ways.
        if !self.has(Rules::MOVES) {
            steps
        } else if is_reversed {
            self.arriving(steps, self.shape.index(cell))
        } else {
            steps.without(Steps::from_index(self.forbidden[self.shape.index(cell)].into()))
        }
    }

    /// Those of `steps` that lead to a cell which allows the move back.
    #[inline(never)]
    fn arriving(&self, steps: Steps, index: usize) -> Steps {
        let forbids_back = |step: Step| {
            let neighbour = index.wrapping_add_signed(step.delta(self.shape.cols as usize));
            let forbidden = self.forbidden.get(neighbour).map_or(0, |&steps| steps.into());
            usize::from(Steps::from_index(forbidden).has(step.back())) << step as usize
        };
        steps.without(Steps::from_index(Step::ALL.into_iter().map(forbids_back).sum()))
    }

    #[inline]
    fn cost_range(&self) -> [u32; 2] {
        self.range.map(|cost| cost.get().into())
    }

    /// What every move costs, if that is the same.
    #[inline]
    pub fn only_cost(&self) -> Option<u32> {
        let ([straight, diagonal], [lowest, highest]) = (self.step_costs, self.cost_range());
        (lowest == highest && (straight == diagonal || !self.has(Rules::DIAGONALS)))
            .then_some(straight * lowest)
    }

    /// After a search with no cap, whether the cell with this index has a distance, and a move to a
    /// cell that has none. That one's did not fit.
    #[inline]
    pub fn leads_past_32_bits(&self, index: usize, distance_of: impl Fn(usize) -> u32) -> bool {
        let pitch = self.shape.cols as usize;
        let is_unreached =
            |step: Step| distance_of(index.wrapping_add_signed(step.delta(pitch))) == UNREACHED;
        (UNREACHED - Self::DEAREST..UNREACHED).contains(&distance_of(index))
            && self.exits(self.shape.cell(index)).any(is_unreached)
    }

    /// No move costs less than this.
    pub fn cheapest(&self) -> u32 {
        let [straight, diagonal] = self.step_costs;
        self.cost_range()[0]
            * if self.has(Rules::DIAGONALS) { straight.min(diagonal) } else { straight }
    }

    /// No move costs more than this.
    pub fn dearest(&self) -> u32 {
        let [straight, diagonal] = self.step_costs;
        self.cost_range()[1]
            * if self.has(Rules::DIAGONALS) { straight.max(diagonal) } else { straight }
    }

    /// Whether even a path through every cell would cost less than `UNREACHED`.
    pub fn always_fits(&self) -> bool {
        u64::from(self.dearest()) * (self.shape.cells() as u64) < UNREACHED.into()
    }

    /// Whether jump points find cheapest paths here, in a grid without `MOVES`.
    pub fn suits_jumps(&self) -> bool {
        let ([straight, diagonal], [lowest, highest]) = (self.step_costs, self.cost_range());
        self.has(Rules::DIAGONALS)
            && lowest == highest
            && (straight..2 * straight).contains(&diagonal)
    }

    pub fn estimate(&self, goal: Cell) -> Estimate {
        let ([straight, diagonal], [lowest, _]) = (self.step_costs, self.cost_range());
        // Two straight steps can do the work of a diagonal one. A zigzag of diagonal steps can do
        // the work of as many straight ones.
        let diagonal =
            if self.has(Rules::DIAGONALS) { diagonal.min(2 * straight) } else { 2 * straight };
        Estimate { goal, straight: straight.min(diagonal) * lowest, diagonal: diagonal * lowest }
    }
}

/// The cost of a path to `goal` if there were no walls and every cell were the cheapest. It is
/// never too high, and never falls by more than a move costs, so keys that include it never fall.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub goal: Cell,
    pub straight: u32,
    pub diagonal: u32,
}

impl Estimate {
    #[inline(always)]
    pub fn from(self, cell: Cell) -> u64 {
        let (down, across) = (cell.row.abs_diff(self.goal.row), cell.col.abs_diff(self.goal.col));
        u64::from(down.min(across)) * u64::from(self.diagonal)
            + u64::from(down.abs_diff(across)) * u64::from(self.straight)
    }
}

/// From the nine bits of a 3x3 block, row by row, to the steps from its centre that land on a 1.
static AROUND: [Steps; 512] = {
    let (mut table, mut n) = ([Steps::NONE; 512], 0);
    while n < 8 * 512 {
        let (block, step) = (n / 8, Step::from_bits(n));
        let (down, right) = step.offset();
        if block >> (4 + 3 * down + right) & 1 == 1 {
            table[block] = table[block].with(step);
        }
        n += 1;
    }
    table
};
