//! The search API, through the C ABI of the archive, against plain C.
//!
//! `cargo bench --bench search [-- FOLDER]` times its own maps, and the folder's `.map` files. It
//! prints each map's ratios, and then the tables of docs/performance.md.

#[path = "../../tests/common/mod.rs"]
mod common;
mod growth;
mod in_rust;
mod maps;

use common::{Program, STRICT, maps::Map, stdout};
use fastrand::Rng;
use maps::Job;
use std::env;
use std::io::{Seek, Write};

/// What is measured on each map: groups of ratios, in the order of [`Timers::ratios`].
const GROUPS: [(&str, &[&str]); 5] = [
    (
        "No rules",
        &[
            "`reachable`",
            "`path`",
            "`distances`",
            "`distances`, cap of 10",
            "`distances`, cap of a side",
            "`distances`, 8 sources",
            "`distances`, a source in 20 cells",
            "`regions`",
            "`within` 8",
            "`nearest` of 50",
            "`load_ints` and `reachable`",
            "`load_ints` and `path`",
            "`load_ints` and `distances`",
        ],
    ),
    ("Eight steps, even costs", &["`path`", "`distances`"]),
    ("Costs of 1 to 5, in patches", WITH_COSTS),
    ("A random cost of 1 to 255 a cell", WITH_COSTS),
    ("Other rivals", &["`path`, against `pathfinding`", "`distances`, against `Grid::portable`"]),
];

const WITH_COSTS: &[&str] = &[
    "`distances`, four steps",
    "`distances`, eight steps",
    "`path`, four steps",
    "`path`, eight steps",
    "`spread`, four steps",
    "`spread`, eight steps",
];

/// Where the library's times are among those that plain.c prints. Plain C's is before each query's.
const REACHABLE: usize = 1;
const PATH: usize = 3;
const DISTANCES: usize = 5;
const LOAD: usize = 14;

struct Timers {
    plain: Program,
    rules: Program,
    costs: Program,
}

fn main() {
    let flags = [&STRICT[..], &["-O3", "-Ibenches/search"]].concat();
    let [plain, rules, costs] =
        [include_str!("plain.c"), include_str!("rules.c"), include_str!("costs.c")]
            .map(|source| Program::build(&[source], &flags));
    let (timers, rng) = (Timers { plain, rules, costs }, &mut Rng::with_seed(7));
    let folder = env::args().skip(1).find(|arg| arg != "--bench");
    let published = folder.map(|folder| ("Published", maps::read(&folder)));
    let sets = published.into_iter().chain([("Generated", maps::generated(rng))]);
    let sets: Vec<_> = sets.map(|(name, jobs)| (name, each_map(&timers, name, &jobs))).collect();

    println!("\nThe tables of docs/performance.md");
    for (n, (title, names)) in GROUPS.iter().enumerate() {
        let columns: String = sets.iter().map(|(set, _)| format!(" | {set} | Worst")).collect();
        heading(&format!("{title}{columns}"));
        for (column, name) in names.iter().enumerate() {
            let of_set = |(_, maps): &(_, Vec<Ratios>)| {
                mean_and_worst(&maps.iter().map(|ratios| ratios[n][column]).collect::<Vec<_>>())
            };
            row(name, sets.iter().flat_map(of_set));
        }
    }
    dungeon(&timers, rng);
    sizes(&timers.plain, rng);

    heading("Sixteen times the cells | Times the time");
    for (name, seconds) in growth::CASES {
        row(name, [seconds(4) / seconds(1)]);
    }
}

/// For each of [`GROUPS`], times as fast as the rival.
type Ratios = [Vec<f64>; GROUPS.len()];

impl Timers {
    fn ratios(&self, job: &Job) -> Ratios {
        let (plain, rules) = (time(&self.plain, &[], job), gains(&time(&self.rules, &[], job)));
        let with_load =
            [REACHABLE, PATH, DISTANCES].map(|n| plain[n - 1] / (plain[LOAD] + plain[n]));
        [
            [&gains(&plain), &rules[2..], &with_load].concat(),
            rules[..2].to_vec(),
            gains(&time(&self.costs, &["patches"], job))[..WITH_COSTS.len()].to_vec(),
            gains(&time(&self.costs, &["random"], job))[..WITH_COSTS.len()].to_vec(),
            vec![in_rust::pathfinding(job) / plain[PATH], in_rust::gain_over_portable(job)],
        ]
    }
}

fn time(timer: &Program, args: &[&str], job: &Job) -> Vec<f64> {
    let mut input = tempfile::tempfile().expect("a temporary file");
    input.write_all(&job.bytes()).and_then(|()| input.rewind()).expect("room for the job");
    let times = stdout(timer.command().args(args).stdin(input));
    times.lines().map(|line| line.parse().expect("a time")).collect()
}

fn gains(times: &[f64]) -> Vec<f64> {
    times.as_chunks().0.iter().map(|[plain, library]| plain / library).collect()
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

/// Times each map of a set, and prints a table for each group.
fn each_map(timers: &Timers, set: &str, jobs: &[Job]) -> Vec<Ratios> {
    let timing = jobs.iter().inspect(|job| eprintln!("Timing {}", job.name));
    let maps: Vec<Ratios> = timing.map(|job| timers.ratios(job)).collect();
    for (n, (title, names)) in GROUPS.iter().enumerate() {
        heading(&format!("{set}. {title} | {}", names.join(" | ")));
        jobs.iter().zip(&maps).for_each(|(job, ratios)| row(&job.name, ratios[n].clone()));
    }
    maps
}

fn dungeon(timers: &Timers, rng: &mut Rng) {
    let job = Job::new("dungeon", maps::dungeon(29, 79, rng));
    heading("A 79x29 dungeon | 4 sources, four steps | Eight | Flee map, four steps | Eight");
    for (name, kind) in [("Patches", "patches"), ("Random costs", "random")] {
        row(name, gains(&time(&timers.costs, &[kind], &job)).split_off(4));
    }
}

/// How the cost changes with the grid's size.
fn sizes(plain: &Program, rng: &mut Rng) {
    heading("Nanoseconds a cell | `load_ints` | `reachable` | `path` | `distances`");
    for side in [512, 1620] {
        let maps = [
            ("Caves", Map::caves(side, side, rng)),
            ("Maze", Map::corridors(side, side, 0.1, rng)),
        ];
        for (name, map) in maps {
            let times = time(plain, &[], &Job::new(name, map));
            let a_cell =
                [LOAD, REACHABLE, PATH, DISTANCES].map(|n| times[n] / f64::from(side * side));
            row(&format!("{name}, {side}x{side}"), a_cell);
        }
    }

    heading("Nanoseconds a call (plain C) | `load_ints` | `reachable` | `path` | `distances`");
    for (name, map) in [
        ("5x5", Map::parse("01000/01010/00000/01110/00010")),
        ("16x16", Map::noise(16, 16, 25, rng)),
    ] {
        let times = time(plain, &[], &Job::new(name, map));
        let queries =
            [REACHABLE, PATH, DISTANCES].map(|n| format!("{:.0} ({:.0})", times[n], times[n - 1]));
        println!("| {name} | {:.0} | {} |", times[LOAD], queries.join(" | "));
    }

    heading("Microseconds for a small search | 64x64 | 4096x4096");
    let [small, huge] = [64, 4096].map(in_rust::small_searches);
    for (n, name) in in_rust::SMALL_SEARCHES.iter().enumerate() {
        row(name, [small[n], huge[n]]);
    }
}
