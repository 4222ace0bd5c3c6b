//! The steps that each cell of a square forbids. Fences, corners and a cell's own choice of moves
//! all take this form.

use crate::search::primitives::lanes::Lanes;
use crate::way::Step;

pub struct Forbidden<const N: usize, L: Lanes<N>> {
    proof: L::Proof,
    /// Each lane has the bits of a cell's [`Steps`](crate::way::Steps).
    cells: [L; N],
    is_transposed: bool,
}

impl<const N: usize, L: Lanes<N>> Forbidden<N, L> {
    #[inline(always)]
    pub fn new(proof: L::Proof, cells: [L; N]) -> Self {
        Self { proof, cells, is_transposed: false }
    }

    /// Given all ones for each cell with a fence below it, and for each with one to its right.
    #[inline(always)]
    pub fn by_fences(proof: L::Proof, floors: &[L; N], sides: &[L; N]) -> Self {
        let mut forbidden = Self::new(proof, [L::splat(proof, 0); N]);
        for row in 0..N {
            forbidden.add(row, Step::Down, floors[row]);
            forbidden.add(row, Step::Up, floors[row.saturating_sub(1)]);
            forbidden.add(row, Step::Right, sides[row]);
            forbidden.add(row, Step::Left, sides[row].shifted_up());
        }
        forbidden
    }

    /// Given all ones for each cell that a diagonal step may not pass beside.
    #[inline(always)]
    pub fn by_corners(proof: L::Proof, blocked: &[L; N]) -> Self {
        let mut forbidden = Self::new(proof, [L::splat(proof, 0); N]);
        for row in 0..N {
            let (below, above) = (blocked[(row + 1) % N], blocked[row.saturating_sub(1)]);
            let (right, left) = (blocked[row].shifted_down(), blocked[row].shifted_up());
            forbidden.add(row, Step::DownRight, below.or(right));
            forbidden.add(row, Step::DownLeft, below.or(left));
            forbidden.add(row, Step::UpRight, above.or(right));
            forbidden.add(row, Step::UpLeft, above.or(left));
        }
        forbidden
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        Self { proof: self.proof, cells: L::transposed(&self.cells), is_transposed: true }
    }

    /// Whether any diagonal step between two open cells is allowed.
    #[inline(always)]
    pub fn leaves_a_diagonal(&self, walls: &[L; N]) -> bool {
        let mut none = L::splat(self.proof, u32::MAX);
        for row in 1..N {
            // In the lanes of this row: the steps from the row above, and those back to it.
            let falling =
                self.ones(row - 1, Step::DownRight).shifted_up().and(self.ones(row, Step::UpLeft));
            let rising = self
                .ones(row - 1, Step::DownLeft)
                .shifted_down()
                .and(self.ones(row, Step::UpRight));
            let (falling, rising) =
                (falling.or(walls[row - 1].shifted_up()), rising.or(walls[row - 1].shifted_down()));
            none = none.and(walls[row].or(falling.and(rising)));
        }
        !none.is_all_ones()
    }

    /// What it costs a search to cross each line between two rows while it moves `SIDEWAYS` by so
    /// many lanes: going down, and going up. A cost is in the lane where its step ends.
    ///
    /// `costs` are those of entering each cell by that kind of step.
    #[inline(always)]
    pub fn line_costs<const SIDEWAYS: i32>(
        &self,
        costs: &[L; N],
        is_reversed: bool,
    ) -> [[L; N]; 2] {
        let shifted = {
            #[inline(always)]
            |lanes: L| match SIDEWAYS {
                0 => lanes,
                1 => lanes.shifted_up(),
                _ => lanes.shifted_down(),
            }
        };
        let mut lines = [*costs; 2];
        for (lines, down) in lines.iter_mut().zip([1, -1]) {
            let step = Step::from_offset(if self.is_transposed {
                (SIDEWAYS, down)
            } else {
                (down, SIDEWAYS)
            });
            for (line, cost) in lines[..N - 1].iter_mut().enumerate() {
                let (from, to) = if down == 1 { (line, line + 1) } else { (line + 1, line) };
                *cost = match is_reversed {
                    true => shifted(costs[from]).or(self.ones(to, step.back())),
                    false => costs[to].or(shifted(self.ones(from, step))),
                };
            }
        }
        lines
    }

    /// All ones for each cell of `row` that forbids `step`.
    #[inline(always)]
    fn ones(&self, row: usize, step: Step) -> L {
        let bit = L::splat(self.proof, 1 << step as u32);
        self.cells[row].and(bit).equals(bit)
    }

    /// A step that would leave the square is never looked at, so `ones` can be anything there.
    #[inline(always)]
    fn add(&mut self, row: usize, step: Step, ones: L) {
        self.cells[row] = self.cells[row].or(ones.and(L::splat(self.proof, 1 << step as u32)));
    }
}
