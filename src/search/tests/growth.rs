//! How the work of a query grows with its grid. It is counted, and not timed.

use crate::maps::Map;
use crate::search::primitives::WORK;
use crate::{Cell, Grid, Rules};
use fastrand::Rng;

fn work(query: impl FnOnce()) -> u64 {
    WORK.set(0);
    query();
    assert_ne!(WORK.get(), 0);
    WORK.get()
}

/// The work of a path under each rule for corners.
fn jumps(map: &Map, [start, goal]: [Cell; 2], is_found: bool) -> [u64; 2] {
    [Rules::NONE, Rules::CUT_CORNERS].map(|corners| {
        let memory = &mut Vec::new();
        let mut grid = map.grid_with(Rules::DIAGONALS | corners, memory);
        work(|| assert_eq!(grid.path(start, goal).unwrap().is_some(), is_found))
    })
}

#[track_caller]
fn grows_less_than(factor: u64, [small, large]: [[u64; 2]; 2]) {
    assert!((0..2).all(|n| large[n] < factor * small[n]), "{small:?} became {large:?}");
}

#[test]
fn posts_along_a_hall_do_not_each_scan_it() {
    let hall = |cols: u32| {
        let is_post = |row, col: u32| row == 1 && col % 2 == 1;
        let map = Map::from_fn(16, cols, |row, col| {
            is_post(row, col) && col < cols - 2 || row > 0 && col == cols - 2
        });
        jumps(&map, [Cell::new(0, 0), map.last_cell()], true)
    };
    grows_less_than(20, [4000, 64_000].map(hall));
}

#[test]
fn two_steps_on_open_ground_cost_little_in_any_grid() {
    let two_steps = |side: u32| {
        let ends = [0, 2].map(|along| Cell::new(side / 2, side / 2 + along));
        jumps(&Map::from_fn(side, side, |_, _| false), ends, true)
    };
    let work = [64, 1024, 2048].map(two_steps);
    assert!(work.as_flattened().iter().all(|&work| work < 1000), "{work:?}");
}

#[test]
fn an_end_that_is_shut_in_costs_the_same_in_any_grid() {
    let shut_in = |side: u32| {
        let mut map = Map::noise(side, side, 10, &mut Rng::with_seed(18));
        let ends = [map.last_cell(), Cell::new(1, 1)];
        (0..40).for_each(|n| {
            [(n, 39), (39, n)].into_iter().for_each(|(r, c)| map.set(Cell::new(r, c), true))
        });
        ends.into_iter().for_each(|end| map.set(end, false));
        jumps(&map, ends, false)
    };
    grows_less_than(2, [256, 1024].map(shut_in));
}

#[test]
fn nearest_floods_once_for_all_the_goals_that_are_cut_off() {
    let cut_off = |side: u32| {
        let mut map = Map::serpentine(side, side);
        (0..side).for_each(|col| map.set(Cell::new(side / 2, col), true));
        let cells = (side * (side / 2 + 1)..side * side).map(|at| Cell::new(at / side, at % side));
        let goals: Vec<Cell> = cells.filter(|&cell| map.is_open(cell)).collect();
        [Rules::NONE, Rules::DIAGONALS].map(|steps| {
            let memory = &mut Vec::new();
            let mut grid = map.grid_with(Rules::COSTS | steps, memory);
            let costs: Vec<u8> = map.walls.iter().map(|wall| (1 - wall) * 255).collect();
            grid.load_costs(&costs, side as usize).unwrap();
            grid.set_step_costs(65535, 65535).unwrap();
            work(|| assert!(grid.nearest(Cell::new(0, 0), &goals).unwrap().is_none()))
        })
    };
    grows_less_than(20, [64, 256].map(cut_off));
}

/// Grids that make some kernel go back over its ground.
const AWKWARD: [fn(u32) -> Map; 6] = [
    |side| Map::serpentine(side, side),
    Map::h_tree,
    // Posts, a staircase of walls, a spiral, and a comb.
    |side| Map::from_fn(side, side, |row, col| row % 2 == 1 && col % 2 == 1),
    |side| Map::from_fn(side, side, |row, col| (row + col) % 8 < 2 && (row + 3 * col) % side > 7),
    |side| {
        Map::from_fn(side, side, |row, col| {
            let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
            ring % 2 == 1 && (row != side / 2 || (col < side / 2) == (ring % 4 == 1))
        })
    },
    |side| Map::from_fn(side, side, |row, col| col % 4 == 3 && row > 0 && row < side - 9),
];

#[test]
fn no_query_outgrows_an_awkward_grid() {
    let queries: [fn(&mut Grid, Cell, Cell); 5] = [
        |grid, start, goal| _ = grid.reachable(start, goal).unwrap(),
        |grid, start, goal| _ = grid.path(start, goal).unwrap(),
        |grid, start, goal| _ = grid.nearest(start, &[goal, goal]).unwrap(),
        |grid, start, _| grid.within(start, u32::MAX, |_| ()).unwrap(),
        |grid, start, _| grid.distances(&[start], u32::MAX, &mut vec![0; grid.cells()]).unwrap(),
    ];
    let rules = [
        Rules::NONE,
        Rules::FENCES,
        Rules::DIAGONALS,
        Rules::DIAGONALS | Rules::CUT_CORNERS,
        Rules::MOVES,
    ];
    for (kind, make) in AWKWARD.iter().enumerate() {
        let mut map = make(255);
        let (start, goal) = (Cell::new(127, 127), Cell::new(254, 0));
        [start, goal].into_iter().for_each(|end| map.set(end, false));
        for rules in rules {
            let memory = &mut Vec::new();
            let mut grid = map.grid_with(rules, memory);
            for (n, query) in queries.iter().enumerate() {
                let work = work(|| query(&mut grid, start, goal));
                assert!(
                    work < 3 * map.walls.len() as u64,
                    "grid {kind}, {rules:?}, query {n}: {work}"
                );
            }
        }
    }
}
