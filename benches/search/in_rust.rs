//! What is timed through the Rust API: the rival crate, the portable kernels, and small searches.

use crate::common::maps::Map;
use crate::maps::Job;
use pathfinding::prelude::{astar, bfs_bidirectional};
use ringmaze::{Cell, Grid};
use std::time::Instant;

fn seconds(work: impl FnOnce()) -> f64 {
    let begin = Instant::now();
    work();
    begin.elapsed().as_secs_f64()
}

fn least(times: impl Iterator<Item = f64>) -> f64 {
    times.fold(f64::MAX, f64::min)
}

/// Nanoseconds a path for the better of `astar` and `bfs_bidirectional`.
pub fn pathfinding(Job { map, pairs, .. }: &Job) -> f64 {
    let next = |&cell: &Cell| map.around(cell, 1).filter(|&cell| map.is_open(cell));
    let all = |search: &dyn Fn(Cell, Cell) -> bool| {
        seconds(|| assert!(pairs.iter().all(|&[start, goal]| search(start, goal))))
    };
    let a_star = |start: Cell, goal: Cell| -> bool {
        let guess = |at: &Cell| at.row.abs_diff(goal.row) + at.col.abs_diff(goal.col);
        astar(&start, |at| next(at).map(|to| (to, 1)), guess, |&at| at == goal).is_some()
    };
    let both_ends =
        |start: Cell, goal: Cell| bfs_bidirectional(&start, &goal, next, next).is_some();
    all(&a_star).min(all(&both_ends)) * 1e9 / pairs.len() as f64
}

/// How much faster whole calls for distances are than with the portable kernels. The two take
/// turns.
pub fn gain_over_portable(Job { map, pairs, .. }: &Job) -> f64 {
    let (mut first, mut second, mut out) = (Vec::new(), Vec::new(), vec![0; map.walls.len()]);
    let mut grids: [Grid; 2] = [map.grid(&mut first), map.grid(&mut second).portable()];
    let mut best = [f64::MAX; 2];
    for _ in 0..10 {
        for (grid, best) in grids.iter_mut().zip(&mut best) {
            let mut flood = |&[start, _]: &[Cell; 2]| {
                assert_eq!(grid.distances(&[start], u32::MAX, &mut out), Ok(()))
            };
            *best = best.min(seconds(|| pairs.iter().take(16).for_each(&mut flood)));
        }
    }
    best[1] / best[0]
}

pub const SMALL_SEARCHES: [&str; 5] = [
    "`path`, from inside the walls to the far corner",
    "`path`, the other way",
    "A path of 6 cells, right after a whole `distances`",
    "`within` 8 steps",
    "`nearest` of two, 5 steps away",
];

/// Microseconds for each of those, on an open grid whose top left 3x3 cells are walled in.
pub fn small_searches(side: u32) -> [f64; 5] {
    let (map, memory) = (Map::from_fn(side, side, |row, col| row.max(col) == 3), &mut Vec::new());
    let (mut grid, mut out) = (map.grid(memory), vec![0; map.walls.len()]);
    let (inside, far, here, there) =
        (Cell::new(1, 1), map.last_cell(), Cell::new(30, 30), Cell::new(32, 33));
    let cells = |grid: &mut Grid, start, goal| {
        grid.path(start, goal).expect("cells inside").map(Iterator::count)
    };
    let mut once = |case: usize| -> f64 {
        if case == 2 {
            assert_eq!(grid.distances(&[far], u32::MAX, &mut out), Ok(()));
        }
        seconds(|| match case {
            0 => assert_eq!(cells(&mut grid, inside, far), None),
            1 => assert_eq!(cells(&mut grid, far, inside), None),
            2 => assert_eq!(cells(&mut grid, here, there), Some(6)),
            3 => assert_eq!(grid.within(here, 8, |reach| out[0] = reach.distance), Ok(())),
            _ => assert!(grid.nearest(here, &[far, there]).is_ok_and(|path| path.is_some())),
        })
    };
    std::array::from_fn(|case| 1e6 * least((0..9).map(|_| once(case))))
}
