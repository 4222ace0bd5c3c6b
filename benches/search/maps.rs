//! The maps that are timed, and the queries on each.

use crate::common::maps::Map;
use fastrand::Rng;
use ringmaze::{Cell, UNREACHED};
use std::{array, fs};

/// A map, and connected pairs of cells on it.
pub struct Job {
    pub name: String,
    pub map: Map,
    pub pairs: Vec<[Cell; 2]>,
}

impl Job {
    /// The pairs are random, from the largest region found: enough that no branch predictor learns
    /// them.
    pub fn new(name: &str, map: Map) -> Self {
        let rng = &mut Rng::with_seed(11);
        let cells = (0..map.rows * map.cols).map(|at| Cell::new(at / map.cols, at % map.cols));
        let open: Vec<Cell> = cells.filter(|&cell| map.is_open(cell)).collect();
        let region = |_| -> Vec<Cell> {
            let steps = map.distances(&[*rng.choice(&open).expect("an open cell")]);
            open.iter().copied().filter(|&cell| steps[map.index(cell)] != UNREACHED).collect()
        };
        let region = (0..8).map(region).max_by_key(Vec::len).expect("eight regions");
        let count = (4_000_000 / map.walls.len()).max(64);
        let pairs =
            (0..count).map(|_| array::from_fn(|_| region[rng.usize(..region.len())])).collect();
        Self { name: name.to_owned(), map, pairs }
    }

    /// As timer.h reads it.
    pub fn bytes(&self) -> Vec<u8> {
        [self.map.rows, self.map.cols, self.pairs.len() as u32]
            .into_iter()
            .chain(self.pairs.as_flattened().iter().flat_map(|cell| [cell.row, cell.col]))
            .chain(self.map.walls.iter().map(|&wall| wall.into()))
            .flat_map(u32::to_ne_bytes)
            .collect()
    }
}

pub fn generated(rng: &mut Rng) -> Vec<Job> {
    let maps = [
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
        ("serpentine, upright", Map::serpentine(363, 363).transposed()),
    ];
    let mut tree = Job::new("H-tree, from its centre", Map::h_tree(1023));
    tree.pairs.iter_mut().for_each(|[start, _]| *start = Cell::new(511, 511));
    maps.into_iter().map(|(name, map)| Job::new(name, map)).chain([tree]).collect()
}

/// Rooms that may overlap, each joined to the one before by a corridor with one bend.
pub fn dungeon(rows: u32, cols: u32, rng: &mut Rng) -> Map {
    let mut map = Map::from_fn(rows, cols, |_, _| true);
    let mut dig = |rows: [u32; 2], cols: [u32; 2]| {
        for row in rows[0].min(rows[1])..=rows[0].max(rows[1]) {
            (cols[0].min(cols[1])..=cols[0].max(cols[1]))
                .for_each(|col| map.set(Cell::new(row, col), false));
        }
    };
    let mut last = Cell::new(rows / 2, cols / 2);
    for _ in 0..rows * cols / 160 {
        let (height, width) = (rng.u32(3..8), rng.u32(5..15));
        let (row, col) = (rng.u32(1..rows - height), rng.u32(1..cols - width));
        dig([row, row + height - 1], [col, col + width - 1]);
        dig([row, last.row], [col, col]);
        dig([last.row, last.row], [col, last.col]);
        last = Cell::new(row, col);
    }
    map
}

/// The `.map` files in a folder.
pub fn read(folder: &str) -> Vec<Job> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut jobs: Vec<Job> = entries
        .map(|entry| entry.expect("a folder entry").path())
        .filter(|path| path.extension() == Some("map".as_ref()))
        .map(|path| {
            Job::new(&path.file_stem().unwrap_or_default().to_string_lossy(), Map::read(&path))
        })
        .collect();
    assert!(!jobs.is_empty(), "{folder} has no .map files");
    jobs.sort_by(|a, b| a.name.cmp(&b.name));
    jobs
}
