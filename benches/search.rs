//! The search API, through the C ABI of the archive, against a plain C search and `pathfinding`.
//!
//! `cargo bench --bench search [-- FOLDER]` times the folder's `.map` files, or else its own maps.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{Program, STRICT, maps::Map, stdout};
use fastrand::Rng;
use pathfinding::prelude::{astar, bfs_bidirectional};
use ringmaze::{Cell, Grid, UNREACHED};
use std::io::{Seek, Write};
use std::time::Instant;
use std::{array, env, fs};

type Maps = Vec<(String, Map)>;

fn main() {
    let timer = Program::build(&[include_str!("search.c")], &[&STRICT[..], &["-O3"]].concat());
    let rng = &mut Rng::with_seed(7);
    let folder = env::args().skip(1).find(|arg| arg != "--bench");
    compare(&timer, folder.map_or_else(|| own_maps(rng), |folder| read_maps(&folder)));

    heading("Nanoseconds a cell of the grid", "Map | Side | Load | Reachable | Path | Distances");
    for side in [512, 1620] {
        let maps = [
            ("caves", Map::caves(side, side, rng)),
            ("noise 30%", Map::noise(side, side, 30, rng)),
            ("maze", Map::corridors(side, side, 0.1, rng)),
        ];
        for (name, map) in maps {
            let times = time(&timer, &map, &pairs(&map)).map(|ns| ns / map.walls.len() as f64);
            let [load, _, reach, _, path, _, flood] = times;
            println!("| {name} | {side} | {load:.3} | {reach:.3} | {path:.3} | {flood:.2} |");
        }
    }

    heading("Nanoseconds a call (plain C)", "Map | Load | Reachable | Path | Distances");
    let original = Map::parse("01000/01010/00000/01110/00010");
    for (name, map) in [("5x5", original), ("16x16", Map::noise(16, 16, 25, rng))] {
        let [load, a, reach, b, path, c, flood] = time(&timer, &map, &pairs(&map));
        println!(
            "| {name} | {load:.0} | {reach:.0} ({a:.0}) | {path:.0} ({b:.0}) | {flood:.0} ({c:.0}) |"
        );
    }

    let [path, flood] = gain_over_portable(&Map::caves(512, 512, rng));
    println!("\nThis CPU's kernels over the portable ones: path {path:.2}x, distances {flood:.2}x");
}

fn heading(title: &str, columns: &str) {
    println!("\n{title}\n\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

fn own_maps(rng: &mut Rng) -> Maps {
    [
        ("open", Map::noise(512, 512, 0, rng)),
        ("caves", Map::caves(512, 512, rng)),
        ("rooms", Map::rooms(500, 500, 12, rng)),
        ("noise 5%", Map::noise(512, 512, 5, rng)),
        ("noise 20%", Map::noise(512, 512, 20, rng)),
        ("noise 30%", Map::noise(300, 700, 30, rng)),
        ("noise 38%", Map::noise(512, 512, 38, rng)),
        ("maze, branching", Map::corridors(511, 511, 0.5, rng)),
        ("maze, depth first", Map::corridors(511, 511, 0.0, rng)),
        ("small maze, depth first", Map::corridors(127, 127, 0.0, rng)),
        ("wide noise 24x8192", Map::noise(24, 8192, 20, rng)),
        ("tall noise 8192x24", Map::noise(8192, 24, 20, rng)),
        ("wide maze 15x8191", Map::corridors(15, 8191, 0.0, rng)),
        ("one row 1x65536", Map::noise(1, 65536, 0, rng)),
        ("one column 65536x1", Map::noise(65536, 1, 0, rng)),
        ("serpentine", Map::serpentine(363, 363)),
    ]
    .map(|(name, map)| (name.to_owned(), map))
    .into()
}

fn read_maps(folder: &str) -> Maps {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut maps: Maps = entries
        .map(|entry| entry.expect("a folder entry").path())
        .filter(|path| path.extension() == Some("map".as_ref()))
        .map(|path| (path.file_stem().unwrap_or_default().display().to_string(), Map::read(&path)))
        .collect();
    assert!(!maps.is_empty(), "{folder} has no .map files");
    maps.sort_by(|a, b| a.0.cmp(&b.0));
    maps
}

fn compare(timer: &Program, maps: Maps) {
    let columns =
        "Map | Reachable | Path | Distances | Path vs `pathfinding` | Load, µs | Plain, ns a cell";
    heading("Times as fast as plain C", columns);
    let row = |name: &str, [reach, path, flood, rival]: [f64; 4]| -> String {
        format!("| {name:26} | {reach:6.1}x | {path:6.1}x | {flood:4.1}x | {rival:5.1}x |")
    };
    let mut ratios: Vec<[f64; 4]> = Vec::new();
    for (name, map) in maps {
        let pairs = pairs(&map);
        let [load, a, reach, b, path, c, flood] = time(timer, &map, &pairs);
        let ratio = [a / reach, b / path, c / flood, time_pathfinding(&map, &pairs) / path];
        let open = map.walls.iter().filter(|&&wall| wall == 0).count() as f64;
        println!("{} {:4.0} | {:4.1} |", row(&name, ratio), load / 1e3, c / open);
        ratios.push(ratio);
    }
    let column = |n: usize| ratios.iter().map(move |ratio| ratio[n]);
    let mean = |n: usize| (column(n).map(f64::ln).sum::<f64>() / ratios.len() as f64).exp();
    println!("{}", row("Geometric mean", array::from_fn(mean)));
    println!("{}", row("Worst", array::from_fn(|n| column(n).fold(f64::MAX, f64::min))));
}

/// Random pairs from the largest region found: enough that no branch predictor learns them.
fn pairs(map: &Map) -> Vec<[Cell; 2]> {
    let rng = &mut Rng::with_seed(11);
    let cells = (0..map.rows * map.cols).map(|at| Cell::new(at / map.cols, at % map.cols));
    let open: Vec<Cell> = cells.filter(|&cell| map.is_open(cell)).collect();
    let region = |_| -> Vec<Cell> {
        let steps = map.distances(&[*rng.choice(&open).expect("an open cell")]);
        open.iter().copied().filter(|&cell| steps[map.index(cell)] != UNREACHED).collect()
    };
    let region = (0..8).map(region).max_by_key(Vec::len).expect("eight regions");
    let count = (4_000_000 / map.walls.len()).max(64);
    (0..count).map(|_| array::from_fn(|_| region[rng.usize(..region.len())])).collect()
}

/// The seven times that search.c prints.
fn time(timer: &Program, map: &Map, pairs: &[[Cell; 2]]) -> [f64; 7] {
    let words = [map.rows, map.cols, pairs.len() as u32]
        .into_iter()
        .chain(pairs.as_flattened().iter().flat_map(|cell| [cell.row, cell.col]))
        .chain(map.walls.iter().map(|&wall| wall.into()));
    let bytes: Vec<u8> = words.flat_map(u32::to_ne_bytes).collect();
    let mut job = tempfile::tempfile().expect("a temporary file");
    job.write_all(&bytes).and_then(|()| job.rewind()).expect("room for the job");
    let times = stdout(timer.command().stdin(job));
    let mut times = times.lines().map(|line| line.parse().expect("a time"));
    array::from_fn(|_| times.next().expect("seven times"))
}

/// Nanoseconds a path for the better of `astar` and `bfs_bidirectional`.
fn time_pathfinding(map: &Map, pairs: &[[Cell; 2]]) -> f64 {
    let next = |&cell: &Cell| map.around(cell, 1).filter(|&cell| map.is_open(cell));
    let mean = |search: &dyn Fn(Cell, Cell) -> bool| -> f64 {
        let begin = Instant::now();
        assert!(pairs.iter().all(|&[start, goal]| search(start, goal)));
        begin.elapsed().as_nanos() as f64 / pairs.len() as f64
    };
    let a_star = |start: Cell, goal: Cell| -> bool {
        let guess = |at: &Cell| at.row.abs_diff(goal.row) + at.col.abs_diff(goal.col);
        astar(&start, |at| next(at).map(|to| (to, 1)), guess, |&at| at == goal).is_some()
    };
    let both_ends =
        |start: Cell, goal: Cell| bfs_bidirectional(&start, &goal, next, next).is_some();
    (0..2).map(|_| mean(&a_star).min(mean(&both_ends))).fold(f64::MAX, f64::min)
}

/// For paths and for distances. The two grids take turns, so that noise falls on both alike.
fn gain_over_portable(map: &Map) -> [f64; 2] {
    let (mut first, mut second, mut out) = (Vec::new(), Vec::new(), vec![0; map.walls.len()]);
    let mut grids: [Grid; 2] = [map.grid(&mut first), map.grid(&mut second).portable()];
    let mut seconds = [[0.0; 2]; 2];
    for [start, goal] in pairs(map).repeat(10) {
        for (grid, [path, flood]) in grids.iter_mut().zip(&mut seconds) {
            let begin = Instant::now();
            assert!(
                grid.path(start, goal)
                    .is_ok_and(|path| path.and_then(Iterator::last) == Some(goal))
            );
            let middle = Instant::now();
            assert_eq!(grid.distances(&[start], u32::MAX, &mut out), Ok(()));
            *path += (middle - begin).as_secs_f64();
            *flood += middle.elapsed().as_secs_f64();
        }
    }
    [0, 1].map(|question| seconds[1][question] / seconds[0][question])
}
