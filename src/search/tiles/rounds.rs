//! Exact distances a tile at a time, by rounds of detours (Hadlock's method).
//!
//! A plain search claims one layer of cells at a time, which is only a few cells of each tile. Here
//! a [`Heading`] makes some moves *free*. A round floods as far as free moves go, often through
//! whole tiles at once. Every other move is a *detour*, and seeds the next round.
//!
//! With the moves away from `S` free, each cell's round, and the distance that follows from it:
//!
//! ```text
//!   S 0 # 2 2      0 1 # 7 8      A step up is toward S, so it is a detour. The cells behind
//!   0 0 # 1 1      1 2 # 6 7      the wall need one or two. A cell's distance is its
//!   0 0 0 0 0      2 3 4 5 6      Manhattan distance from S, plus twice its round.
//! ```
//!
//! Invariant: round `k` claims exactly the cells whose best route has `k` detours.
//!
//! The kernel keeps no distances. It reports each [`Visit`], and its caller records what it needs.

use super::heading::{Heading, Layers};
use crate::Cell;
use crate::search::shape::Tile;
use crate::search::terrain::Walls;
use crate::search::tile::{Cells, bit, cross, edge, flood};
use crate::search::workspace::{Claims, Frontier, Room};
use crate::way::Way;
use core::mem::swap;

/// Cells that one round has claimed in one tile. A round can visit a tile more than once, and a
/// visit can be empty.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub round: u32,
    pub tile: Tile,
    pub cells: Cells,
}

/// What the search does after a visit.
#[derive(Clone, Copy)]
pub(super) enum Then {
    GoOn,
    /// Go on, but not from these cells.
    Prune,
    Stop,
}

/// The search fell behind its [`Pace`], and gave up.
#[derive(Debug)]
pub(super) struct TooSlow;

/// The cells that a visit must claim on average. In corridors and dense noise it claims so few
/// that the [cell queue](super::queue) is faster.
#[derive(Clone, Copy)]
pub(super) struct Pace(pub u32);

impl Pace {
    /// Never give up.
    pub const ANY: Self = Self(0);

    /// How far behind a search may fall, in cells. That is about what it costs to set up the queue,
    /// so a search that is small for its grid never pays for that.
    #[inline]
    fn allowance(self, tiles: usize) -> i64 {
        (tiles / 8 + 16) as i64 * i64::from(self.0)
    }
}

/// Runs rounds of one layer each from `start`, at any pace.
#[inline(always)]
pub(super) fn layers<const RULED: bool>(
    walls: Walls<RULED>,
    room: Room,
    claimed: &mut Claims,
    start: Cell,
    report: impl FnMut(Visit) -> Then,
) {
    let finished = run(walls, room, claimed, &[start], (Layers, Pace::ANY), report);
    debug_assert!(finished.is_ok());
}

/// Runs rounds from `sources`, which may be walls, until `report` stops them or no cell is left.
/// It adds the cells to `claimed`, and takes two planes and two lists.
#[inline(always)]
pub(super) fn run<const RULED: bool, H: Heading>(
    walls: Walls<RULED>,
    mut room: Room,
    claimed: &mut Claims,
    sources: &[Cell],
    (heading, pace): (H, Pace),
    mut report: impl FnMut(Visit) -> Then,
) -> Result<(), TooSlow> {
    let shape = walls.shape;
    let (mut now, mut next) = (Frontier::new(&mut room), Frontier::new(&mut room));
    for &source in sources {
        now.seed(shape.tile(source), bit(source));
    }
    let mut credit = pace.allowance(walls.open.len());
    let mut round = 0;
    while !now.is_empty() {
        if credit < 0 {
            return Err(TooSlow);
        }
        while let Some((tile, seeds)) =
            if H::NEWEST_FIRST { now.pop_newest() } else { now.pop_oldest() }
        {
            let then = heading.with_free_moves(
                shape,
                tile,
                #[inline(always)]
                |free| {
                    // An earlier round may have claimed a seed since it was sown.
                    let (exits, old) = (walls.unfenced(tile), claimed.get(tile));
                    let unclaimed = walls.open(tile) & !old;
                    let [cells] = flood([(exits & free).onto(unclaimed)], [seeds & !old]);
                    claimed.add(tile, cells);
                    if pace.0 > 0 {
                        credit += i64::from(cells.count_ones()) - i64::from(pace.0);
                    }
                    let then = report(Visit { round, tile, cells });
                    if !matches!(then, Then::GoOn) {
                        return then;
                    }

                    next.seed(tile, (exits & !free).onto(unclaimed & !cells).step(cells));
                    for way in Way::ALL {
                        let beside = shape.beside(tile, way);
                        let touched = cross(cells & exits[way], way);
                        let seeds = touched & walls.open(beside) & !claimed.get(beside);
                        // The cells of an edge are in one row or column, so are all free or none.
                        if free[way] & edge(way) != 0 {
                            now.seed(beside, seeds);
                        } else {
                            next.seed(beside, seeds);
                        }
                    }
                    then
                },
            );
            if matches!(then, Then::Stop) {
                return Ok(());
            }
        }
        swap(&mut now, &mut next);
        round += 1;
    }
    Ok(())
}
