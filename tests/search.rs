//! The searches against a plain queue search.

mod common;
use common::{Program, STRICT, maps::Map};
use fastrand::Rng;
use ringmaze::{Cell, Error, Grid, UNREACHED};
use std::{env, fs, path::Path};

/// Checks `reachable` and `path` against the right number of steps, and returns the path.
fn check_path(map: &Map, grid: &mut Grid, start: Cell, goal: Cell, steps: u32) -> Vec<Cell> {
    let case = format!("{}x{} {start:?} {goal:?}", map.rows, map.cols);
    assert_eq!(grid.reachable(start, goal), Ok(steps != UNREACHED), "{case}");
    let path = grid.path(start, goal).unwrap();
    assert_eq!(path.as_ref().map_or(UNREACHED, |path| path.len() as u32 - 1), steps, "{case}");
    let path: Vec<_> = path.into_iter().flatten().collect();
    if steps != UNREACHED {
        assert_eq!(
            (path[0], path[steps as usize], path.len()),
            (start, goal, steps as usize + 1),
            "{case}"
        );
    }
    for step in path.windows(2) {
        assert!(map.is_open(step[1]) && map.around(step[0], 1).any(|to| to == step[1]), "{case}");
    }
    path
}

fn check_distances(map: &Map, grid: &mut Grid, sources: &[Cell], cap: u32) -> Vec<u32> {
    let mut expected = map.distances(sources);
    expected.iter_mut().filter(|steps| **steps > cap).for_each(|steps| *steps = UNREACHED);
    let mut out = vec![5; expected.len() + 9];
    grid.distances(sources, cap, &mut out).unwrap();
    assert_eq!(out.split_off(expected.len()), [5; 9]);
    assert!(out == expected, "{}x{} {sources:?} {cap}", map.rows, map.cols);
    out
}

#[test]
fn random_maps_with_changing_walls() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..1500 {
        let sides = [1, 2, 7, 8, 9, 15, 16, 17, 64, 65, rng.u32(1..50), rng.u32(1..150)];
        let [rows, cols] = [(); 2].map(|()| rng.choice(sides).unwrap());
        let mut map = Map::any(rows, cols, rng);
        let (memory, fresh) = (&mut Vec::new(), &mut Vec::new());
        let mut used = map.grid(memory);
        for _ in 0..6 {
            let (start, goal) = (map.any_cell(rng), map.any_cell(rng));
            let steps = check_distances(&map, &mut used, &[start], u32::MAX)[map.index(goal)];
            let path = check_path(&map, &mut used, start, goal, steps);
            let mut portable = map.grid(fresh).portable();
            assert_eq!(path, check_path(&map, &mut portable, start, goal, steps));
            check_distances(&map, &mut portable, &[goal], u32::MAX);

            let count = [0, 1, 1, 3, 20, rows * cols / 3][rng.usize(..6)];
            let sources: Vec<_> = (0..count).map(|_| map.any_cell(rng)).collect();
            let cap = [0, rng.u32(..20), rng.u32(..500), u32::MAX - 1, u32::MAX][rng.usize(..5)];
            check_distances(&map, &mut used, &sources, cap);
            for _ in 0..rng.u32(..30) {
                let (cell, wall) = (map.any_cell(rng), rng.u32(..4) == 0);
                map.set(cell, wall);
                used.set_wall(cell, wall).unwrap();
            }
        }
    }
}

#[test]
fn a_new_grid_is_open_to_its_edges() {
    for (rows, cols) in [(1, 1), (8, 8), (3, 17), (20, 7)] {
        let mut memory = vec![0x55; Grid::memory_size(rows, cols).unwrap()];
        let mut grid = Grid::new(rows, cols, &mut memory).unwrap();
        check_distances(&Map::from_fn(rows, cols, |_, _| false), &mut grid, &[Cell::new(0, 0)], 99);
    }
}

#[test]
fn the_serpentine_passes_16_bits() {
    let (map, memory) = (Map::serpentine(363, 363), &mut Vec::new());
    let (mut grid, start) = (map.grid(memory), Cell::new(0, 0));
    check_path(&map, &mut grid, start, map.last_cell(), 65_884);
    check_distances(&map, &mut grid, &[start], u32::MAX);
}

#[test]
fn the_h_tree_overflows_nothing() {
    let (map, memory) = (Map::h_tree(1023), &mut Vec::new());
    let (mut grid, centre) = (map.grid(memory), Cell::new(511, 511));
    let steps = check_distances(&map, &mut grid, &[centre], u32::MAX);
    let leaf = Cell::new(1, 1);
    let depth = steps[map.index(leaf)];
    assert_eq!(steps.iter().filter(|&&steps| steps == depth).count(), 65_536);
    check_path(&map, &mut grid, centre, leaf, depth);
    check_path(&map, &mut grid, Cell::new(1021, 1021), leaf, 2 * depth);
}

#[test]
fn memory_stays_within_its_bounds() {
    assert!(Grid::memory_size(16, 16).unwrap() + 128 <= 2048);
    for side in 512..=46_340 {
        let size = Grid::memory_size(side, side).unwrap() + 128;
        assert!(size as f64 <= 1.5 * f64::from(side * side), "{side}");
    }
    assert_eq!(Grid::memory_size(46_341, 46_341), Err(Error::TooLarge));
}

#[test]
fn the_c_api() {
    let flags = [&STRICT[..], &["-pthread"]].concat();
    for source in [include_str!("../c_tests/search.c"), include_str!("../c_tests/bad_input.c")] {
        assert_eq!(Program::build(&[source], &flags).stdout(), "ok\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_new_allocates() {
    let flags = [&STRICT[..], &["-Wl,--wrap=malloc"]].concat();
    let program = Program::build(&[include_str!("../c_tests/allocation.c")], &flags);
    assert_eq!(program.stdout(), "ok\n");
}

#[test]
#[ignore = "needs 600 MB"]
fn twenty_thousand_squared() {
    let map = Map::from_fn(20_000, 20_000, |row, col| row == 9_999 && col > 0);
    let (start, goal) = (Cell::new(0, 19_999), map.last_cell());
    check_path(&map, &mut map.grid(&mut Vec::new()), start, goal, 3 * 19_999);
}

#[test]
#[ignore = "needs RINGMAZE_MAPS, a folder with Moving AI's maze512-1-0.map and its .scen"]
fn published_lengths() {
    let folder = env::var_os("RINGMAZE_MAPS").unwrap();
    let (map, memory) = (Map::read(&Path::new(&folder).join("maze512-1-0.map")), &mut Vec::new());
    let mut grid = map.grid(memory);
    let queries = fs::read_to_string(Path::new(&folder).join("maze512-1-0.map.scen")).unwrap();
    let checked = queries.lines().skip(1).map(|line| {
        let n: Vec<_> =
            line.split_whitespace().skip(4).map(|n| n.parse::<f64>().unwrap() as u32).collect();
        check_path(&map, &mut grid, Cell::new(n[1], n[0]), Cell::new(n[3], n[2]), n[4]);
    });
    assert_eq!(checked.count(), 11_960);
}

#[test]
fn the_readmes_example_prints_what_it_says() {
    let (_, example) = include_str!("../README.md").rsplit_once("```c\n").unwrap();
    let (source, text) = example.split_once("```").unwrap();
    let printed = Program::build(&[source], &STRICT).stdout();
    assert!(text.contains(&format!("It prints `{}`", printed.trim_end())), "{printed}");
}
