//! How the time grows with the grid, on the worst grids known for each query.

use crate::common::maps::Map;
use crate::in_rust::best_cpu_time;
use fastrand::Rng;
use ringmaze::{Cell, Error, Grid, Rules, UNREACHED};

/// The seconds for one call, on a grid whose cells grow as the square of the argument.
type Timer = fn(u32) -> f64;

pub const CASES: [(&str, Timer); 7] = [
    ("Eight-step `path`, along a row of posts", along_posts),
    ("`nearest` past 32 bits, with every goal cut off", goals_cut_off),
    ("`distances`, random costs", |scale| random_costs(scale, false)),
    ("`spread` from every cell, random costs", |scale| random_costs(scale, true)),
    ("`distances`, a cheap spiral in dear ground", |scale| road(&Map::spiral(SIDE * scale))),
    ("`distances`, a cheap maze in dear ground", |scale| {
        road(&Map::corridors(SIDE * scale, SIDE * scale, 0.0, &mut Rng::with_seed(1)))
    }),
    ("`distances`, a cheap zigzag in dear ground", |scale| {
        let side = SIDE * scale;
        road(&Map::from_fn(side, side, |row, col| (row + col) % 3 == 0))
    }),
];

const SIDE: u32 = 256;
const ORIGIN: Cell = Cell::new(0, 0);

fn along_posts(scale: u32) -> f64 {
    let cols = 4096 * scale * scale;
    let wall = |row, col| if col == cols - 2 { row > 0 } else { row == 1 && col % 2 == 0 };
    let (map, memory) = (Map::from_fn(16, cols, wall), &mut Vec::new());
    let mut grid = map.grid_with(Rules::DIAGONALS, memory);
    best_cpu_time(|| assert!(grid.path(ORIGIN, map.last_cell()).is_ok_and(|path| path.is_some())))
}

fn goals_cut_off(scale: u32) -> f64 {
    let side = SIDE * scale;
    let (mut map, memory) = (Map::serpentine(side, side), &mut Vec::new());
    (0..side).for_each(|col| map.set(Cell::new(side / 2 - 1, col), true));
    let costs: Vec<u8> = map.walls.iter().map(|&wall| 255 * (1 - wall)).collect();
    let mut grid = with_costs(side, &costs, memory);
    grid.set_step_costs(65535, 65535).expect("the dearest steps");
    let lower_half = (side * side / 2..side * side).map(|at| Cell::new(at / side, at % side));
    let goals: Vec<Cell> = lower_half.filter(|&cell| map.is_open(cell)).collect();
    best_cpu_time(|| assert!(grid.nearest(ORIGIN, &goals).is_ok_and(|path| path.is_none())))
}

fn random_costs(scale: u32, from_every_cell: bool) -> f64 {
    let (side, rng, memory) = (SIDE * scale, &mut Rng::with_seed(1), &mut Vec::new());
    let costs: Vec<u8> = (0..side * side).map(|_| rng.u8(1..)).collect();
    let head_starts: Vec<u32> = costs.iter().map(|_| rng.u32(..1 << 16)).collect();
    let (mut grid, mut field) = (with_costs(side, &costs, memory), head_starts.clone());
    let mut query = || -> Result<(), Error> {
        if !from_every_cell {
            return grid.distances(&[ORIGIN], UNREACHED, &mut field);
        }
        field.copy_from_slice(&head_starts);
        grid.spread(&mut field)
    };
    best_cpu_time(|| assert_eq!(query(), Ok(())))
}

/// The map's open cells cost 1, and its walls 255. That makes the sweeps come back to a square.
fn road(map: &Map) -> f64 {
    let costs: Vec<u8> = map.walls.iter().map(|&wall| 1 + 254 * wall).collect();
    let (memory, mut field) = (&mut Vec::new(), vec![0; costs.len()]);
    let mut grid = with_costs(map.rows, &costs, memory);
    best_cpu_time(|| assert_eq!(grid.distances(&[ORIGIN], UNREACHED, &mut field), Ok(())))
}

fn with_costs<'a>(side: u32, costs: &[u8], memory: &'a mut Vec<u8>) -> Grid<'a> {
    let mut grid = Map::from_fn(side, side, |_, _| false).grid_with(Rules::COSTS, memory);
    grid.load_costs(costs, side as usize).expect("a cost for each cell");
    grid
}
