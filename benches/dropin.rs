//! The harness on an open 70x70 maze, alone and through the library.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{DROPIN, Program, resized};
use std::process::Stdio;
use std::time::{Duration, Instant};

fn best_time(program: &Program) -> Duration {
    let run = |_| -> Duration {
        let start = Instant::now();
        let status = program.command().stdout(Stdio::null()).status();
        assert!(status.expect("the program starts").success());
        start.elapsed()
    };
    (0..5).map(run).min().expect("five runs")
}

fn main() {
    let source = resized(70, 70, 200, "0");
    let alone = Program::build(&[&source], &["-O3"]);
    let library = Program::build(&[&source], &["-O3", DROPIN[0], DROPIN[1]]);
    assert!(alone.stdout() == library.stdout(), "the outputs differ");
    let (alone, library) = (best_time(&alone), best_time(&library));
    let ratio = alone.div_duration_f64(library);
    println!("alone {alone:.1?}, through the library {library:.1?}: {ratio:.0}x (target 20x)");
}
