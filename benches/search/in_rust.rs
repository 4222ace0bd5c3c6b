//! What is timed through the Rust API: the rival crate, the portable kernels, and small searches.

use crate::common::maps::Map;
use crate::maps::Job;
use pathfinding::prelude::{astar, bfs_bidirectional};
use ringmaze::{Cell, Grid, Rules};
use std::time::Instant;

/// This thread's own time, so that other work on the machine counts for less.
#[allow(unsafe_code)]
fn seconds(work: impl FnOnce()) -> f64 {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a live `timespec`.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    };
    let begin = now();
    work();
    now() - begin
}

pub fn best_cpu_time(mut work: impl FnMut()) -> f64 {
    least((0..5).map(|_| seconds(&mut work)))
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
    for _ in 0..5 {
        for (grid, best) in grids.iter_mut().zip(&mut best) {
            let mut flood = |&[start, _]: &[Cell; 2]| {
                assert_eq!(grid.distances(&[start], u32::MAX, &mut out), Ok(()))
            };
            *best = best.min(seconds(|| pairs.iter().take(8).for_each(&mut flood)));
        }
    }
    best[1] / best[0]
}

pub const SMALL_SEARCHES: [&str; 6] = [
    "`path`, from inside the walls to the far corner",
    "`path`, the other way",
    "A path of 6 cells, right after a whole `distances`",
    "`within` 8 steps",
    "`nearest` of two, 5 steps away",
    "A path of two diagonal steps",
];

/// Microseconds for each of those, on an open grid whose top left 3x3 cells are walled in. They
/// are too brief for the thread's clock, so each is the least wall time of several.
pub fn small_searches(side: u32) -> [f64; 6] {
    let (map, memory) = (Map::from_fn(side, side, |row, col| row.max(col) == 3), &mut Vec::new());
    let (mut grid, mut out) = (map.grid(memory), vec![0; map.walls.len()]);
    let more_memory = &mut Vec::new();
    let mut diagonal = map.grid_with(Rules::DIAGONALS, more_memory);
    let (inside, far, here, there) =
        (Cell::new(1, 1), map.last_cell(), Cell::new(30, 30), Cell::new(32, 33));
    let cells = |grid: &mut Grid, start, goal| {
        grid.path(start, goal).expect("cells inside").map(Iterator::count)
    };
    let mut once = |case: usize| -> f64 {
        if case == 2 {
            assert_eq!(grid.distances(&[far], u32::MAX, &mut out), Ok(()));
        }
        let begin = Instant::now();
        match case {
            0 => assert_eq!(cells(&mut grid, inside, far), None),
            1 => assert_eq!(cells(&mut grid, far, inside), None),
            2 => assert_eq!(cells(&mut grid, here, there), Some(6)),
            3 => assert_eq!(grid.within(here, 8, |reach| out[0] = reach.distance), Ok(())),
            4 => assert!(grid.nearest(here, &[far, there]).is_ok_and(|path| path.is_some())),
            _ => assert_eq!(cells(&mut diagonal, here, Cell::new(32, 32)), Some(3)),
        }
        begin.elapsed().as_secs_f64()
    };
    std::array::from_fn(|case| 1e6 * least((0..9).map(|_| once(case))))
}
