//! Makes every move within one square, until none lowers a distance.
//!
//! A *sweep* moves from each row into the next, a whole row at once: down from the top, and up from
//! the bottom.
//!
//! ```text
//!   the row above    4  9  -  2        - is unreached, and # a wall
//!   cost to enter    1  #  3  5
//!   offers           5  -  -  7        Each cell keeps the lesser of this and what it has.
//! ```
//!
//! The square is then transposed, so that the next sweep makes the moves right and left. It takes
//! about one sweep for each turn in a cheapest path.

use super::forbidden::Forbidden;
use super::ground::{Ground, ones_at};
use super::row_moves::{Diagonal, EachStep, RowMoves, Straight};
use crate::search::memory::walls::Known;
use crate::search::primitives::lanes::{Lanes, each_row, for_each_row};
use crate::{Cell, Rules};

/// Lowers the distances of the square at `corner` as far as moves within it take them.
#[inline(always)]
pub fn relax<const N: usize, L: Lanes<N>, const RULES: Known>(
    proof: L::Proof,
    ground: &Ground<RULES>,
    corner: Cell,
    rows: &mut [L; N],
) {
    let (wall_bits, is_reversed) = (ground.walls::<N, L>(proof, corner), ground.is_reversed());
    let walls = &ones_at(proof, wall_bits);
    let down = &ground.costs(proof, corner, walls, ground.step_costs[0]);
    let across = &L::transposed(down);
    let forbidden = ground.forbidden(proof, corner);

    // A copy that knows no diagonals is not even compiled with this branch.
    if const { RULES & Rules::DIAGONALS.bits() != 0 }
        && ground.has(Rules::DIAGONALS)
        && (match &forbidden {
            Some(forbidden) => forbidden.leaves_a_diagonal(walls),
            None => ground.has(Rules::CUT_CORNERS) || has_open_block(proof, wall_bits),
        } || has_distance(rows, walls))
    {
        let diagonal = &ground.costs(proof, corner, walls, ground.step_costs[1]);
        let (down, across) = ([down, diagonal], [across, &L::transposed(diagonal)]);
        // Only a wall costs all ones. No cost is 0, so where corners may be cut, nothing blocks.
        let blocking = L::splat(proof, if ground.has(Rules::CUT_CORNERS) { 0 } else { u32::MAX });
        let blocked = &each_row!(|n| walls[n].and(blocking));
        if forbidden.is_none() && !is_reversed {
            let across =
                Diagonal { costs: across, blocked: &each_row!(|n| across[0][n].equals(blocking)) };
            return alternate(rows, &Diagonal { costs: down, blocked }, &across);
        }
        let forbidden = match forbidden {
            Some(forbidden) => forbidden,
            None => Forbidden::by_corners(proof, blocked),
        };
        alternate(
            rows,
            &each_step(&forbidden, down, is_reversed),
            &each_step(&forbidden.transposed(), across, is_reversed),
        );
    } else {
        let lines: [[[L; N]; 2]; 2];
        let (down, across) = if let Some(forbidden) = &forbidden {
            lines = [
                forbidden.line_costs::<0>(down, is_reversed),
                forbidden.transposed().line_costs::<0>(across, is_reversed),
            ];
            (Straight::of(&lines[0]), Straight::of(&lines[1]))
        } else {
            (Straight::new(down, is_reversed), Straight::new(across, is_reversed))
        };
        alternate(rows, &down, &across);
    }
    if is_reversed {
        *rows = each_row!(|n| rows[n].or(walls[n]));
    }
}

#[inline(always)]
fn each_step<const N: usize, L: Lanes<N>>(
    forbidden: &Forbidden<N, L>,
    [straight, diagonal]: [&[L; N]; 2],
    is_reversed: bool,
) -> EachStep<N, L> {
    EachStep([
        forbidden.line_costs::<0>(straight, is_reversed),
        forbidden.line_costs::<1>(diagonal, is_reversed),
        forbidden.line_costs::<-1>(diagonal, is_reversed),
    ])
}

/// Whether the square has 2x2 open cells. If not, as in corridors, every diagonal step between its
/// open cells would cut a corner.
#[inline(always)]
fn has_open_block<const N: usize, L: Lanes<N>>(proof: L::Proof, walls: L) -> bool {
    // A bit for each pair of cells, one above the other, with a wall. Then for each block of two.
    let pairs = walls.or(walls.shifted_down());
    let outside = L::splat(proof, u32::MAX << N | 1);
    !pairs.or(pairs.wrapping_mul(L::splat(proof, 2))).or(outside).is_all_ones()
}

/// Whether any wall has a distance, as a source may.
#[inline(always)]
fn has_distance<const N: usize, L: Lanes<N>>(rows: &[L; N], walls: &[L; N]) -> bool {
    differ(&each_row!(|n| rows[n].and(walls[n])), walls)
}

#[inline(always)]
fn differ<const N: usize, L: Lanes<N>>(a: &[L; N], b: &[L; N]) -> bool {
    let mut same = a[0].equals(b[0]);
    for_each_row!(|n| same = same.and(a[n].equals(b[n])));
    !same.is_all_ones()
}

/// Sweeps each way in turn, until no move is left to make.
#[inline(always)]
fn alternate<const N: usize, L: Lanes<N>, M: RowMoves<N, L>>(
    rows: &mut [L; N],
    down: &M,
    across: &M,
) {
    sweep(rows, down);
    let mut quiet = 0;
    let mut is_done = |has_changed: bool| {
        quiet = if has_changed { 0 } else { quiet + 1 };
        quiet == M::QUIET_SWEEPS
    };
    loop {
        let mut cols = L::transposed(rows);
        if is_done(sweep(&mut cols, across)) {
            return;
        }
        *rows = L::transposed(&cols);
        if is_done(sweep(rows, down)) {
            return;
        }
    }
}

/// Says whether it changed anything. Each row waits for the one before it, so the two directions
/// take turns, and the CPU works on both at once.
#[inline(always)]
fn sweep<const N: usize, L: Lanes<N>>(rows: &mut [L; N], moves: &impl RowMoves<N, L>) -> bool {
    let before = *rows;
    for_each_row!(|n| {
        if n > 0 {
            let last = N - 1 - n;
            rows[n] = rows[n].min(moves.offers(rows[n - 1], n - 1, n));
            rows[last] = rows[last].min(moves.offers(rows[last + 1], last + 1, last));
        }
    });
    differ(rows, &before)
}
