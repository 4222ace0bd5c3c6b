//! The command: `census` against a plain C loop, and the memory that `solve` takes.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{Program, STRICT, best_time, maps::Map, stdout};
use std::{fs, process::Command};

const COMMAND: &str = env!("CARGO_BIN_EXE_ringmaze");

fn main() {
    let plain = Program::build(&[include_str!("census.c")], &[&STRICT[..], &["-O3"]].concat());
    let mut census = Command::new(COMMAND);
    census.args(["census", "5x5", "--json"]).env("RAYON_NUM_THREADS", "1");
    assert!(stdout(&mut census).contains(&plain.stdout()), "the counts differ");
    let (plain, census) = (best_time(&mut plain.command()), best_time(&mut census));
    let ratio = plain.div_duration_f64(census);
    println!("census 5x5: plain C {plain:.0?}, one thread {census:.0?}: {ratio:.1}x (target 1x)");

    let meter = Program::build(&[include_str!("peak_memory.c")], &STRICT);
    let folder = tempfile::tempdir().expect("a temporary folder");
    let map = Map::serpentine(8001, 8001);
    let cases: [(&str, &[&str]); 3] =
        [("", &["--json"]), (", ", &[]), ("", &["--image", "maze.png"])];
    for (between, flags) in cases {
        fs::write(folder.path().join("maze"), map.text(between)).expect("room for the maze");
        let mut solve = meter.command();
        solve.args([COMMAND, "solve", "maze"]).args(flags).current_dir(&folder);
        let kib: f64 = stdout(&mut solve).parse().expect("a number");
        let bytes = kib * 1024.0 / map.walls.len() as f64;
        println!("solve {flags:?}, separator {between:?}: {bytes:.1} bytes a cell (target 6)");
    }
}
