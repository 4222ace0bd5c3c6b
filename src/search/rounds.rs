//! Exact distances a tile at a time, by rounds of detours (Hadlock's method).
//!
//! A [`Heading`] makes some moves free. A round floods with free moves only, and every other move
//! seeds the next round. Invariant: round `k` claims exactly the cells whose best route takes `k`
//! moves that are not free, and that fixes their distance.

use super::scratch::{Record, SEEDS, Scratch, Word, get, set};
use super::tile::{Moves, Shape, bit, first_cols, first_rows, flood};
use crate::Cell;
use core::mem::{swap, take};

/// Which moves are free.
#[derive(Clone, Copy)]
pub(super) enum Heading {
    /// Those toward this cell. Round `k` has the cells on routes to it `2 * k` longer than direct.
    Toward(Cell),
    /// Those away from this cell, the only source. Round `k` is `2 * k` farther than direct.
    Away(Cell),
    /// None. Round `k` is the cells at distance `k`.
    Nowhere,
}

/// For down, up, right and left: the cells of a tile that are free to enter by that move, and
/// whether it is free to leave the tile by it.
type FreeMoves = ([u64; 4], [bool; 4]);

impl Heading {
    /// Calls `visit` with the free moves of the tile at `corner`. Most tiles share no row or column
    /// with the aim, and get a copy of `visit` in which their two free moves are constants.
    #[inline(always)]
    fn with_free_moves<T>(self, corner: Cell, mut visit: impl FnMut(FreeMoves) -> T) -> T {
        let uniform = |ways: [bool; 4]| (ways.map(|free| u64::from(free).wrapping_neg()), ways);
        let (Self::Toward(aim) | Self::Away(aim)) = self else {
            return visit(uniform([false; 4]));
        };
        let away = matches!(self, Self::Away(_));
        let row = aim.row.cast_signed() - corner.row.cast_signed();
        let col = aim.col.cast_signed() - corner.col.cast_signed();
        if !(0..8).contains(&row) && !(0..8).contains(&col) {
            return match ((row > 0) != away, (col > 0) != away) {
                (true, true) => visit(uniform([true, false, true, false])),
                (true, false) => visit(uniform([true, false, false, true])),
                (false, true) => visit(uniform([false, true, true, false])),
                (false, false) => visit(uniform([false, true, false, true])),
            };
        }
        let (above, below) = (first_rows(row), !first_rows(row + 1));
        let (left, right) = (first_cols(col), !first_cols(col + 1));
        visit(if away {
            ([below, above, right, left], [row <= 7, row >= 0, col <= 7, col >= 0])
        } else {
            ([!below, !above, !right, !left], [row > 7, row < 0, col > 7, col < 0])
        })
    }
}

/// The cells that a round claims in a tile.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub round: u32,
    pub tile: usize,
    pub corner: Cell,
    pub cells: u64,
}

/// How a search by rounds ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// No cell is left to claim.
    Exhausted,
    /// The caller stopped it in this round.
    Stopped(u32),
    /// It claimed too few cells a visit: the cell queue would be faster.
    TooSlow,
}

/// Runs rounds from the seeds of list 0, until `stop` says so. Gives up once it is behind `pace`
/// cells a visit by more than it would cost to set up the cell queue.
///
/// A record's first word keeps the unclaimed cells, and its second those that no odd round claimed.
#[inline(always)]
pub(super) fn run(
    scratch: Scratch,
    heading: Heading,
    pace: u32,
    mut stop: impl FnMut(Visit) -> bool,
) -> End {
    let Scratch { shape, records, lists: [mut now, mut next], mut log } = scratch;
    // Newest first runs straight at an aim. Oldest first visits a tile fewer times in a flood.
    let aimed = matches!(heading, Heading::Toward(_));
    if !aimed {
        log.note_everything();
    }
    let mut credit = (records.len() / 8 + 16) as i64 * i64::from(pace);
    let mut round = 0;
    while !now.is_empty() {
        if credit < 0 {
            return End::TooSlow;
        }
        let odd = round as usize % 2;
        let (seeds_now, seeds_next) = (SEEDS + odd, SEEDS + 1 - odd);
        while let Some(tile) = if aimed { now.pop_newest() } else { now.pop_oldest() } {
            let corner = shape.corner(tile);
            let stopped = heading.with_free_moves(
                corner,
                #[inline(always)]
                |(enter, leave)| {
                    let record = &mut records[tile];
                    let free = get(record[0]);
                    let seeds = get(take(&mut record[seeds_now])) & free;
                    let [cells] = flood([(Moves::new(enter.map(|cells| cells & free)), seeds)]);
                    set(&mut record[0], free & !cells);
                    record[odd] = (get(record[odd]) & !cells).to_le_bytes();
                    if aimed {
                        log.note(tile);
                    }
                    if stop(Visit { round, tile, corner, cells }) {
                        return true;
                    }
                    credit += i64::from(cells.count_ones()) - i64::from(pace);

                    let detours = Moves::new(enter.map(|cells| !cells)).step(cells);
                    next.seed(tile, &mut record[seeds_next], detours & free & !cells);
                    let across = shape.across(tile, cells);
                    for way in 0..4 {
                        let (tile, touched) = across[way];
                        let record = &mut records[tile];
                        let seeds = touched & get(record[0]);
                        if leave[way] {
                            now.seed(tile, &mut record[seeds_now], seeds);
                        } else {
                            next.seed(tile, &mut record[seeds_next], seeds);
                        }
                    }
                    false
                },
            );
            if stopped {
                return End::Stopped(round);
            }
        }
        swap(&mut now, &mut next);
        round += 1;
    }
    End::Exhausted
}

/// What a search from the goal toward `start` leaves behind: the parity of each cell's round.
#[derive(Clone, Debug)]
pub(super) struct Trail<'a> {
    pub shape: Shape,
    pub open: &'a [Word],
    pub records: &'a [Record],
    pub start: Cell,
    /// Steps from start to goal if there were no walls.
    pub direct: u32,
    /// The way of the last step.
    pub way: usize,
}

impl Trail<'_> {
    /// A way from `at` to a cell `steps` from the goal. Straight on is the most likely.
    #[inline(always)]
    pub fn next_way(&mut self, at: Cell, steps: u32) -> usize {
        for turn in [0, 2, 3] {
            if self.leads(at, self.way ^ turn, steps) {
                self.way ^= turn;
                return self.way;
            }
        }
        self.way ^= 1;
        self.way
    }

    /// Whether the cell one `way` from `at` is `steps` from the goal. If it is open and not, it is
    /// two steps farther, and so in a round of the other parity.
    #[inline(always)]
    fn leads(&self, at: Cell, way: usize, steps: u32) -> bool {
        let cell = at.step(crate::way::Way::ALL[way % 4]);
        let tile = self.shape.tile(cell);
        let detour = steps.wrapping_add(cell.manhattan(self.start)).wrapping_sub(self.direct);
        let odd = u64::from(detour / 2 % 2).wrapping_neg();
        let [free, not_odd, ..] = self.records[tile];
        get(self.open[tile]) & !get(free) & (get(not_odd) ^ odd) & bit(cell) != 0
    }
}
