//! The harness on an open 70x70 maze, alone and through the library.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{DROPIN, Program, best_time, resized};

fn main() {
    let source = resized(70, 70, 200, "0");
    let alone = Program::build(&[&source], &["-O3"]);
    let library = Program::build(&[&source], &["-O3", DROPIN[0], DROPIN[1]]);
    assert!(alone.stdout() == library.stdout(), "the outputs differ");
    let (alone, library) = (best_time(&mut alone.command()), best_time(&mut library.command()));
    let ratio = alone.div_duration_f64(library);
    println!("alone {alone:.1?}, through the library {library:.1?}: {ratio:.0}x (target 20x)");
}
