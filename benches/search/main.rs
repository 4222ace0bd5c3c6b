//! The search API, through the C ABI of the archive, against plain C.
//!
//! `cargo bench --bench search [-- FOLDER]` times its own maps, and the folder's `.map` files. It
//! prints each map's ratios, and then the tables of docs/performance.md.

#[path = "../../tests/common/mod.rs"]
mod common;
mod growth;
mod in_rust;
mod maps;
mod tables;
mod timers;

use common::maps::Map;
use fastrand::Rng;
use maps::Job;
use std::env;
use tables::TABLES;
use timers::{Timer, Timers};

/// For each of [`TABLES`], each row's ratio on one map.
type Ratios = Vec<Vec<f64>>;

fn main() {
    let (timers, rng) = (Timers::build(), &mut Rng::with_seed(7));
    let folder = env::args().skip(1).find(|arg| arg != "--bench");
    let published = folder.map(|folder| ("Published", maps::read(&folder)));
    let sets = published.into_iter().chain([("Generated", maps::generated(rng))]);
    let sets: Vec<_> = sets.map(|(name, jobs)| (name, each_map(&timers, name, &jobs))).collect();

    println!("\nThe tables of docs/performance.md");
    for (n, table) in TABLES.iter().enumerate() {
        let columns: String = sets.iter().map(|(set, _)| format!(" | {set} | Worst")).collect();
        heading(&format!("{}{columns}", table.title));
        for (column, (name, _)) in table.rows.iter().enumerate() {
            let of_set = |(_, maps): &(_, Vec<Ratios>)| {
                mean_and_worst(&maps.iter().map(|ratios| ratios[n][column]).collect::<Vec<_>>())
            };
            row(name, sets.iter().flat_map(of_set));
        }
    }
    dungeon(&timers, rng);
    sizes(&timers, rng);

    heading("Sixteen times the cells | Times the time");
    for (name, seconds) in growth::CASES {
        row(name, [seconds(4) / seconds(1)]);
    }
}

/// The mean is geometric.
fn mean_and_worst(ratios: &[f64]) -> [f64; 2] {
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    [mean.exp(), ratios.iter().copied().fold(f64::MAX, f64::min)]
}

fn heading(columns: &str) {
    println!("\n| {columns} |\n|---|{}", "--:|".repeat(columns.matches('|').count()));
}

fn row(name: &str, figures: impl IntoIterator<Item = f64>) {
    let decimals = |figure| [100.0, 2.0, 0.1].iter().filter(|&&limit| figure < limit).count();
    let cell = |figure: f64| format!(" {figure:.*} |", decimals(figure));
    println!("| {name} |{}", figures.into_iter().map(cell).collect::<String>());
}

/// Times each map of a set, and prints each table with a row for each map.
fn each_map(timers: &Timers, set: &str, jobs: &[Job]) -> Vec<Ratios> {
    let ratios = |job: &Job| -> Ratios {
        eprintln!("Timing {}", job.name);
        let times = timers.run_all(job);
        TABLES
            .iter()
            .map(|table| table.rows.iter().map(|(_, ratio)| ratio(&times)).collect())
            .collect()
    };
    let maps: Vec<Ratios> = jobs.iter().map(ratios).collect();
    for (n, table) in TABLES.iter().enumerate() {
        let names: Vec<&str> = table.rows.iter().map(|&(name, _)| name).collect();
        heading(&format!("{set}. {} | {}", table.title, names.join(" | ")));
        jobs.iter().zip(&maps).for_each(|(job, ratios)| row(&job.name, ratios[n].clone()));
    }
    maps
}

fn dungeon(timers: &Timers, rng: &mut Rng) {
    let job = Job::new("dungeon", maps::dungeon(29, 79, rng));
    heading("A 79x29 dungeon | `distances`, four steps | Eight | Flee map, four steps | Eight");
    for (name, timer) in [("Patches", Timer::Patches), ("Random costs", Timer::Random)] {
        let times = timers.run(timer, &job);
        let calls =
            ["distances of four", "distances of eight", "flee map of four", "flee map of eight"];
        row(name, calls.map(|call| times.gain(call)));
    }
}

/// How the cost changes with the grid's size.
fn sizes(timers: &Timers, rng: &mut Rng) {
    const QUERIES: [&str; 3] = ["reachable", "path", "distances"];
    heading("Nanoseconds a cell | `load_bytes` | `reachable` | `path` | `distances`");
    for side in [512, 1620] {
        let maps = [
            ("Caves", Map::caves(side, side, rng)),
            ("Maze", Map::corridors(side, side, 0.1, rng)),
        ];
        for (name, map) in maps {
            let times = timers.run(Timer::Plain, &Job::new(name, map));
            let a_cell = |call: &str| times.of(call) / f64::from(side * side);
            row(
                &format!("{name}, {side}x{side}"),
                ["load_bytes"].into_iter().chain(QUERIES).map(a_cell),
            );
        }
    }

    heading("Nanoseconds a call (plain C) | `load_bytes` | `reachable` | `path` | `distances`");
    for (name, map) in [
        ("5x5", Map::parse("01000/01010/00000/01110/00010")),
        ("16x16", Map::noise(16, 16, 25, rng)),
    ] {
        let times = timers.run(Timer::Plain, &Job::new(name, map));
        let queries =
            QUERIES.map(|call| format!("{:.0} ({:.0})", times.of(call), times.rival(call)));
        println!("| {name} | {:.0} | {} |", times.of("load_bytes"), queries.join(" | "));
    }

    heading("Microseconds for a small search | 64x64 | 4096x4096");
    let [small, huge] = [64, 4096].map(in_rust::small_searches);
    for (n, name) in in_rust::SMALL_SEARCHES.iter().enumerate() {
        row(name, [small[n], huge[n]]);
    }
}
