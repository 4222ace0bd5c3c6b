//! Makes every move within one square, until none lowers a distance.
//!
//! A *sweep* moves from each row into the next, eight cells at once: down from the top, and up from
//! the bottom. A wall costs all ones and the addition saturates, so nothing enters one:
//!
//! ```text
//!   the row above    4  9  -  2        - is UNREACHED
//!   cost to enter    1  #  3  5
//!   offers           5  -  -  7        Each cell keeps the lesser of this and what it has.
//! ```
//!
//! The square is then transposed, so that the next sweep makes the moves right and left. It takes
//! about one sweep for each turn in a cheapest path.

use crate::search::memory::moves::Moves;
use crate::search::primitives::lanes::Lanes;
use crate::search::primitives::moves::passable;
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::{CellSet, get, stay, straddling, transpose};
use crate::way::Way;
use crate::{Cell, Rules};

/// A square's numbers, a row at a time.
pub type Rows<L> = [L; 8];

/// Unlike [`core::array::from_fn`], this is always inlined.
#[inline(always)]
pub fn each_row<L: Lanes>(row: impl Fn(usize) -> L) -> Rows<L> {
    [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)]
}

/// The distances of the square at `corner`, lowered as far as moves within it take them.
#[inline(always)]
pub fn relax<L: Lanes>(proof: L::Proof, moves: &Moves, corner: Cell, rows: Rows<L>) -> Rows<L> {
    let &Moves { terrain, shape, step_costs: [straight, diagonal], .. } = moves;
    let open = cells_at(shape, corner, |tile| get(terrain.open[tile]));
    let (walls, pitch) = (ones_at::<L>(proof, !open), shape.cols as usize);
    let costs = &moves.costs[shape.index(corner)..][..7 * pitch + 8];
    let times = {
        #[inline(always)]
        |step: u32| {
            each_row(
                #[inline(always)]
                |n| {
                    let cells = L::from_bytes(proof, &costs[n * pitch..][..8].as_chunks().0[0]);
                    cells.wrapping_mul(L::splat(proof, step)).or(walls[n])
                },
            )
        }
    };
    let down = Straight(times(straight));
    let across = Straight(L::transposed(down.0));

    let passable = passable(moves.rules, open);
    if has_diagonal(open, passable) || moves.has(Rules::DIAGONALS) && leaves_a_wall(&rows, &walls) {
        let (costs, blocked) = (times(diagonal), ones_at(proof, !passable));
        let down = Diagonal { straight: down, costs, blocked };
        let (costs, blocked) = (L::transposed(costs), ones_at(proof, !transpose(passable)));
        alternate(rows, &down, &Diagonal { straight: across, costs, blocked })
    } else if moves.has(Rules::FENCES) {
        let below = cells_at(shape, corner, |tile| get(terrain.fences[tile][0]));
        let right = cells_at(shape, corner, |tile| get(terrain.fences[tile][1]));
        let down = Fenced { straight: down, fences: ones_at(proof, below) };
        let across = Fenced { straight: across, fences: ones_at(proof, transpose(right)) };
        alternate(rows, &down, &across)
    } else {
        alternate(rows, &down, &across)
    }
}

/// Whether any diagonal step between open cells of the square is legal. In corridors, none is.
#[inline(always)]
fn has_diagonal(open: CellSet, passable: CellSet) -> bool {
    // Each gives the top left cells of the 2x2 blocks that have `cells` on that diagonal.
    let falling = |cells: CellSet| cells & stay(stay(cells, Way::Up), Way::Left);
    let rising = |cells: CellSet| stay(cells, Way::Up) & stay(cells, Way::Left);
    falling(open) & rising(passable) | rising(open) & falling(passable) != 0
}

/// Whether any wall has a distance, as a source may.
#[inline(always)]
fn leaves_a_wall<L: Lanes>(rows: &Rows<L>, walls: &Rows<L>) -> bool {
    let of_walls = each_row(
        #[inline(always)]
        |n| rows[n].and(walls[n]),
    );
    differ(&of_walls, walls)
}

#[inline(always)]
fn differ<L: Lanes>(a: &Rows<L>, b: &Rows<L>) -> bool {
    let mut same = a[0].equals(b[0]);
    for n in 1..8 {
        same = same.and(a[n].equals(b[n]));
    }
    !same.is_all_ones()
}

/// The cells of a set that are in the square at `corner`, given its cells in each tile.
#[inline(always)]
fn cells_at(shape: Shape, corner: Cell, cells: impl Fn(usize) -> CellSet) -> CellSet {
    let (above, below) = (shape.tile(corner), shape.tile(corner) + shape.stride());
    straddling([[cells(above), cells(above + 1)], [cells(below), cells(below + 1)]], corner)
}

/// All ones for each of `cells`, and 0 for the others.
#[inline(always)]
fn ones_at<L: Lanes>(proof: L::Proof, cells: CellSet) -> Rows<L> {
    each_row(
        #[inline(always)]
        |n| {
            let bits = L::from_array(proof, core::array::from_fn(|col| 1 << (n % 4 * 8 + col)));
            L::splat(proof, (cells >> (n / 4 * 32)) as u32).and(bits).equals(bits)
        },
    )
}

/// Sweeps each way in turn. A sweep leaves no straight move of its own worth making, so the work is
/// done when the next one changes nothing.
#[inline(always)]
fn alternate<L: Lanes, M: RowMoves<L>>(mut rows: Rows<L>, down: &M, across: &M) -> Rows<L> {
    sweep(&mut rows, down);
    loop {
        let mut cols = L::transposed(rows);
        if !sweep(&mut cols, across) {
            return rows;
        }
        rows = L::transposed(cols);
        if !sweep(&mut rows, down) {
            return rows;
        }
    }
}

/// Says whether it changed anything. Each row waits for the one before it, so the two directions
/// take turns, and the CPU works on both at once.
#[inline(always)]
fn sweep<L: Lanes>(rows: &mut Rows<L>, moves: &impl RowMoves<L>) -> bool {
    let before = *rows;
    // Unrolled, so that the rows stay in registers.
    macro_rules! steps {
        ($($n:literal)*) => {$(
            rows[$n + 1] = rows[$n + 1].min(moves.offers(rows[$n], $n, $n + 1));
            rows[6 - $n] = rows[6 - $n].min(moves.offers(rows[7 - $n], 7 - $n, 6 - $n));
        )*};
    }
    steps!(0 1 2 3 4 5 6);
    differ(rows, &before)
}

/// The moves between neighbouring rows of a square.
trait RowMoves<L> {
    /// The least distance of each cell of row `to`, by one move from these in row `from`.
    fn offers(&self, distances: L, from: usize, to: usize) -> L;
}

/// What it costs to enter each cell by a straight step.
struct Straight<L>(Rows<L>);

impl<L: Lanes> RowMoves<L> for Straight<L> {
    #[inline(always)]
    fn offers(&self, distances: L, _: usize, to: usize) -> L {
        distances.saturating_add(self.0[to])
    }
}

struct Fenced<L> {
    straight: Straight<L>,
    /// All ones where a fence is between a row and the next.
    fences: Rows<L>,
}

impl<L: Lanes> RowMoves<L> for Fenced<L> {
    #[inline(always)]
    fn offers(&self, distances: L, from: usize, to: usize) -> L {
        self.straight.offers(distances.or(self.fences[from.min(to)]), from, to)
    }
}

struct Diagonal<L> {
    straight: Straight<L>,
    /// What it costs to enter each cell by a diagonal step.
    costs: Rows<L>,
    /// All ones for each cell that such a step may not pass beside.
    blocked: Rows<L>,
}

impl<L: Lanes> RowMoves<L> for Diagonal<L> {
    /// A step passes beside a cell of the new row in its old lane, and one of the old row in its
    /// new lane.
    #[inline(always)]
    fn offers(&self, distances: L, from: usize, to: usize) -> L {
        let beside = distances.or(self.blocked[to]).least_beside();
        let diagonal = beside.saturating_add(self.costs[to].or(self.blocked[from]));
        diagonal.min(self.straight.offers(distances, from, to))
    }
}
