//! The search API, through the C ABI of the archive, against plain C.
//!
//! `cargo bench --bench search [-- FOLDER]` times the folder's `.map` files, or else its own maps.

#[path = "../../tests/common/mod.rs"]
mod common;
mod in_rust;
mod maps;

use common::{Program, STRICT, maps::Map, stdout};
use fastrand::Rng;
use maps::Job;
use std::env;
use std::io::{Seek, Write};

fn main() {
    let flags = [&STRICT[..], &["-O3", "-Ibenches/search"]].concat();
    let [plain, rules] = [include_str!("plain.c"), include_str!("rules.c")]
        .map(|source| Program::build(&[source], &flags));
    let rng = &mut Rng::with_seed(7);
    let folder = env::args().skip(1).find(|arg| arg != "--bench");
    let jobs = folder.map_or_else(|| maps::generated(rng), |folder| maps::read(&folder));

    let times: Vec<Vec<f64>> = jobs.iter().map(|job| time(&plain, job)).collect();
    let columns = "Reachable | Path | Distances | Cap of 10 | Large cap | 8 sources | Many sources";
    ratios("Times as fast as plain C", columns, &jobs, |n| gains(&times[n]));
    println!(
        "\nTargets: on the published maps, means of 20, 12 and 3 for the first three; none under 1"
    );

    let columns = "Load and reachable | Load and path | Load and distances | Path vs `pathfinding` | Distances vs portable";
    ratios("One load and one query against plain C, and two other rivals", columns, &jobs, |n| {
        let (load, pairs) = (times[n][LOAD], times[n].as_chunks().0);
        let with_load = pairs[..3].iter().map(|[plain, library]| plain / (load + library));
        let others = [
            in_rust::pathfinding(&jobs[n]) / times[n][PATH],
            in_rust::gain_over_portable(&jobs[n]),
        ];
        with_load.chain(others).collect()
    });
    println!("\nTarget: 1.3 over the portable kernels");

    let columns = "8-way path | 8-way distances | Regions | Within 8 | Nearest of 50";
    ratios("Rules and local queries, times as fast as plain C", columns, &jobs, |n| {
        gains(&time(&rules, &jobs[n]))
    });
    println!("\nTargets, mean/worst: 10/1.2, 2/1, 1.5/1, 1.5/1, 4/1, 1/0.7, 1/0.7");

    sizes(&plain, rng);
}

/// Where the library's times are among those that plain.c prints. Plain C's is before each query's.
const REACHABLE: usize = 1;
const PATH: usize = 3;
const DISTANCES: usize = 5;
const LOAD: usize = 14;

fn time(timer: &Program, job: &Job) -> Vec<f64> {
    let mut input = tempfile::tempfile().expect("a temporary file");
    input.write_all(&job.bytes()).and_then(|()| input.rewind()).expect("room for the job");
    stdout(timer.command().stdin(input)).lines().map(|line| line.parse().expect("a time")).collect()
}

fn gains(times: &[f64]) -> Vec<f64> {
    times.as_chunks().0.iter().map(|[plain, library]| plain / library).collect()
}

fn heading(title: &str, columns: &str) {
    println!("\n{title}\n\n| {columns} |\n|---|{}", "--:|".repeat(columns.matches('|').count()));
}

/// A table with a row for each job, and each column's mean and worst.
fn ratios(title: &str, columns: &str, jobs: &[Job], row_of: impl Fn(usize) -> Vec<f64>) {
    heading(title, &format!("Map | {columns}"));
    let print = |name: &str, row: &[f64]| {
        let cells: String = row
            .iter()
            .map(|&ratio| {
                format!(" {ratio:.*} |", usize::from(ratio < 100.0) + usize::from(ratio < 2.0))
            })
            .collect();
        println!("| {name} |{cells}");
    };
    let rows: Vec<Vec<f64>> = (0..jobs.len())
        .map(|n| (n, row_of(n)))
        .inspect(|(n, row)| print(&jobs[*n].name, row))
        .map(|(_, row)| row)
        .collect();
    let columns = || (0..rows[0].len()).map(|n| rows.iter().map(move |row| row[n]));
    let means =
        columns().map(|column| (column.map(f64::ln).sum::<f64>() / rows.len() as f64).exp());
    print("**Geometric mean**", &means.collect::<Vec<_>>());
    print(
        "**Worst**",
        &columns().map(|column| column.fold(f64::MAX, f64::min)).collect::<Vec<_>>(),
    );
}

/// How the cost changes with the grid's size.
fn sizes(plain: &Program, rng: &mut Rng) {
    heading("Nanoseconds a cell of the grid", "Map | Side | Load | Reachable | Path | Distances");
    for side in [512, 1620] {
        let maps = [
            ("caves", Map::caves(side, side, rng)),
            ("noise 30%", Map::noise(side, side, 30, rng)),
            ("maze", Map::corridors(side, side, 0.1, rng)),
        ];
        for (name, map) in maps {
            let times = time(plain, &Job::new(name, map));
            let [load, reach, path, flood] =
                [LOAD, REACHABLE, PATH, DISTANCES].map(|n| times[n] / f64::from(side * side));
            println!("| {name} | {side} | {load:.3} | {reach:.3} | {path:.3} | {flood:.2} |");
        }
    }

    heading("Nanoseconds a call (plain C)", "Map | Load | Reachable | Path | Distances");
    for (name, map) in [
        ("5x5", Map::parse("01000/01010/00000/01110/00010")),
        ("16x16", Map::noise(16, 16, 25, rng)),
    ] {
        let times = time(plain, &Job::new(name, map));
        let queries =
            [REACHABLE, PATH, DISTANCES].map(|n| format!("{:.0} ({:.0})", times[n], times[n - 1]));
        println!("| {name} | {:.0} | {} |", times[LOAD], queries.join(" | "));
    }

    heading(
        "Microseconds for a small search",
        "Search | 64x64 | 4096x4096 | Ratio, with 10 added to each (target: under 3)",
    );
    let [small, huge] = [64, 4096].map(in_rust::small_searches);
    for (name, (small, huge)) in in_rust::SMALL_SEARCHES.iter().zip(small.into_iter().zip(huge)) {
        println!("| {name} | {small:.2} | {huge:.2} | {:.2} |", (huge + 10.0) / (small + 10.0));
    }
}
