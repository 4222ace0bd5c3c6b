//! Shortest paths a tile at a time, by rounds of detours (Hadlock's method).
//!
//! A plain search claims one layer of cells at a time, which is only a few cells of each tile. Here
//! a [`Heading`] makes some moves *free*. A round floods as far as free moves go, often through
//! whole tiles at once. Every other move is a *detour*, and seeds the next round.
//!
//! From `S`, with the moves toward `A` free, each cell's round and its distance:
//!
//! ```text
//!   S 0 # 2 A      0 1 # 7 8      A step down is away from A, so it is a detour. The way
//!   1 1 # 2 2      1 2 # 6 7      round the wall needs two. The distance to A is the
//!   2 2 2 2 2      2 3 4 5 6      Manhattan distance, plus twice its round.
//! ```
//!
//! Invariant: round `k` claims exactly the cells whose best route has `k` detours. After a visit
//! is pruned, that holds for the cells whose best route does not pass through it.
//!
//! The kernel keeps no distances. It reports each [`Visit`], and its caller records what it needs,
//! such as a [`trail`] to walk a path back along.

pub mod heading;
pub mod local;
pub mod trail;

use crate::search::memory::sets::{Claims, Frontier};
use crate::search::memory::walls::{Known, Walls, step_eight_ways};
use crate::search::memory::workspace::Scratch;
use crate::search::primitives::shape::Tile;
use crate::search::primitives::tile::{CellSet, Exits, bit, cross, edge, flood};
use crate::search::primitives::{FAVOURS_SPEED, count_work};
use crate::way::Way;
use crate::{Cell, Rules};
use core::mem::swap;
use heading::{Free, Heading, Layers};

/// Cells that one round has claimed in one tile. A round can visit a tile more than once, and a
/// visit can be empty.
#[derive(Clone, Copy)]
pub struct Visit {
    pub round: u32,
    pub tile: Tile,
    pub cells: CellSet,
}

/// What the search does after a visit.
#[derive(Clone, Copy)]
pub enum Then {
    GoOn,
    /// Go on, but not from these cells.
    Prune,
    Stop,
}

/// The search fell behind its [`Pace`], and gave up.
#[derive(Debug)]
pub struct TooSlow;

/// How fast a search must go. In corridors and dense noise a visit claims so few cells that the
/// cell queue is faster.
#[derive(Clone, Copy)]
pub struct Pace {
    pub cells_a_visit: u32,
    /// How far behind it may fall. This should cost about as much as setting up the queue, so that
    /// a search that is small for its grid never pays for that.
    pub spare_visits: u32,
}

impl Pace {
    /// Never give up.
    pub const ANY: Self = Self { cells_a_visit: 0, spare_visits: 0 };
}

/// Runs rounds of one layer each from `start`, at any pace.
#[inline(always)]
pub fn layers<const RULES: Known>(
    walls: Walls<RULES>,
    scratch: Scratch,
    claimed: &mut Claims,
    start: Cell,
    report: impl FnMut(Visit) -> Then,
) {
    let finished = run(walls, scratch, claimed, start, (Layers, Pace::ANY), report);
    debug_assert!(finished.is_ok());
}

/// Runs rounds from `source`, which may be a wall, until `report` stops them or no cell is left.
/// It adds the cells to `claimed`, and takes two planes and two lists.
#[inline(always)]
pub fn run<const RULES: Known>(
    walls: Walls<RULES>,
    mut scratch: Scratch,
    claimed: &mut Claims,
    source: Cell,
    (heading, pace): (impl Heading, Pace),
    report: impl FnMut(Visit) -> Then,
) -> Result<(), TooSlow> {
    let (mut now, next) = (Frontier::new(&mut scratch), Frontier::new(&mut scratch));
    now.seed(walls.shape.tile(source), bit(source));
    let credit = i64::from(pace.spare_visits) * i64::from(pace.cells_a_visit);
    Rounds { walls, claimed, now, next, round: 0, pace, credit, report }.run(heading)
}

struct Rounds<'a, 'c, const RULES: Known, R> {
    walls: Walls<'a, RULES>,
    claimed: &'a mut Claims<'c>,
    /// The seeds of this round, and of the next.
    now: Frontier<'a>,
    next: Frontier<'a>,
    round: u32,
    pace: Pace,
    /// The cells by which the search is ahead of its pace, spare visits included.
    credit: i64,
    report: R,
}

impl<const RULES: Known, R: FnMut(Visit) -> Then> Rounds<'_, '_, RULES, R> {
    #[inline(always)]
    fn run(mut self, heading: impl Heading) -> Result<(), TooSlow> {
        const ALL: CellSet = CellSet::MAX;
        while !self.now.is_empty() {
            if self.credit < 0 {
                return Err(TooSlow);
            }
            // The newest tile comes first, so that a round runs straight at its aim.
            while let Some(seeded @ (tile, _)) = self.now.pop() {
                // Each closure has its own type, and so gets its own copy of `visit`. In the first
                // four, the masks are constants.
                let then = match heading.free_moves(self.walls.shape, tile) {
                    Free::Quadrant { down: true, right: true } => {
                        self.visit(seeded, || Exits([ALL, 0, ALL, 0]))
                    }
                    Free::Quadrant { down: true, right: false } => {
                        self.visit(seeded, || Exits([ALL, 0, 0, ALL]))
                    }
                    Free::Quadrant { down: false, right: true } => {
                        self.visit(seeded, || Exits([0, ALL, ALL, 0]))
                    }
                    Free::Quadrant { down: false, right: false } => {
                        self.visit(seeded, || Exits([0, ALL, 0, ALL]))
                    }
                    Free::Mixed(free) => self.visit(seeded, || free),
                };
                if matches!(then, Then::Stop) {
                    return Ok(());
                }
            }
            swap(&mut self.now, &mut self.next);
            self.round += 1;
        }
        Ok(())
    }

    /// Claims what free moves reach from a tile's seeds, reports it, and sows the seeds that
    /// follow.
    #[inline(always)]
    fn visit(&mut self, (tile, seeds): (Tile, CellSet), free: impl FnOnce() -> Exits) -> Then {
        let (free, exits, old) = (free(), self.walls.unfenced(tile), self.claimed.get(tile));
        let unclaimed = self.walls.open(tile) & !old;
        // The last round may have claimed a seed after it sowed it.
        let (moves, seeds) = ((exits & free).onto(unclaimed), seeds & !old);
        let cells = if FAVOURS_SPEED { moves.slide(seeds) } else { flood([moves], [seeds])[0] };
        count_work();
        self.claimed.add(tile, cells);
        if self.pace.cells_a_visit > 0 {
            self.credit += i64::from(cells.count_ones()) - i64::from(self.pace.cells_a_visit);
        }
        let then = (self.report)(Visit { round: self.round, tile, cells });
        if matches!(then, Then::GoOn) && self.walls.has(Rules::DIAGONALS) {
            debug_assert!(free.0 == [0; 4], "with diagonals, only layers measure distance");
            let walls = self.walls;
            step_eight_ways(
                walls,
                tile,
                cells,
                #[inline(always)]
                |tile, touched| {
                    self.next.seed(tile, touched & walls.open(tile) & !self.claimed.get(tile));
                },
            );
        } else if matches!(then, Then::GoOn) {
            self.next.seed(tile, (exits & !free).onto(unclaimed & !cells).step(cells));
            self.sow_across(tile, cells & exits[Way::Down], Way::Down, free);
            self.sow_across(tile, cells & exits[Way::Up], Way::Up, free);
            self.sow_across(tile, cells & exits[Way::Right], Way::Right, free);
            self.sow_across(tile, cells & exits[Way::Left], Way::Left, free);
        }
        then
    }

    #[inline(always)]
    fn sow_across(&mut self, tile: Tile, cells: CellSet, way: Way, free: Exits) {
        let beside = self.walls.shape.beside(tile, way);
        let seeds = cross(cells, way) & self.walls.open(beside) & !self.claimed.get(beside);
        // The cells of an edge are in one row or column, so either all leave it free or none does.
        if free[way] & edge(way) != 0 {
            self.now.seed(beside, seeds);
        } else {
            self.next.seed(beside, seeds);
        }
    }
}
