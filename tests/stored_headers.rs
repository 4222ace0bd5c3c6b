//! Headers that users have stored keep working. Those in c_tests/stored are of format 1, as
//! `ringmaze fit` printed them in version 0.1.0, and are never regenerated.

mod common;
use common::dialects::Dialect;
use common::*;

#[test]
fn headers_of_format_1_still_run_their_programs_on_the_library() {
    let ours = include_str!("../c_tests/maze.c");
    let textbook = Dialect::textbook();
    for (header, own, marked) in [
        ("maze.fit.h", ours.into(), edit(ours, "**********", "from C")),
        ("textbook.fit.h", textbook.program(), textbook.trapping_program()),
    ] {
        let expected = Program::build(&[&own], &[]).stdout();
        let header = format!("c_tests/stored/{header}");
        assert_eq!(Program::build(&[&marked], &["-include", &header]).stdout(), expected);
    }
}
