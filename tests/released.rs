//! What was written against release 0.1.0 keeps working.

mod common;
use common::*;
use ringmaze::legacy::{self, Point};
use ringmaze::ring::Ring;

const PROGRAM: &str = include_str!("../c_tests/released/program.c");
const EXPECTED: &str = "5 4 1 77\nfull of queue, cannot enqueue!\n\
                        210\n002\n**********\n02\n**********\n6\n";

/// Compiles `source` with none of today's headers in view, and links today's archive.
fn from_old_object(source: &str, flags: &[&str]) -> Program {
    let folder = tempfile::tempdir().unwrap();
    let [file, object] = ["old.c", "old.o"].map(|name| folder.path().join(name));
    std::fs::write(&file, source).unwrap();
    stdout(
        compiler().args(["-Ic_tests/released", "-c"]).args(flags).arg(file).arg("-o").arg(&object),
    );
    Program::build(&[], &[object.to_str().unwrap()])
}

#[test]
fn its_source_compiles_without_a_warning() {
    assert_eq!(Program::build(&[PROGRAM], &STRICT).stdout(), EXPECTED);
}

#[test]
fn its_objects_link_and_run() {
    assert_eq!(from_old_object(PROGRAM, &STRICT).stdout(), EXPECTED);

    let source = include_str!("../c_tests/maze.c");
    let dropin = from_old_object(&edit(source, "**********", "from C"), &DROPIN);
    assert_eq!(dropin.stdout(), Program::build(&[source], &[]).stdout());
}

#[test]
fn its_rust_builds_a_program_from_fields() {
    let (mut maze, mut slots, mut printed) = ([0, 0], [Point::default()], Vec::new());
    let (head, tail, len) = (&mut 0, &mut 0, &mut 0);
    let queue = Ring { slots: &mut slots, head, tail, len };
    let print = |text: &[u8]| printed.extend_from_slice(text);
    let mut program = legacy::Program { maze: &mut maze, cols: 2, queue, print };
    let point = Point { row: 0, col: 1 };
    assert_eq!(program.visit(point), Ok(()));
    assert_eq!(program.visit(Point { row: 1, col: 0 }), Err(ringmaze::Error::Outside));
    program.enqueue(Point::default());
    assert_eq!(program.queue.push(point), None);
    assert_eq!(program.dequeue(), point);
    assert_eq!(program.queue.push(point), Some(()));
    assert_eq!([program.queue.pop(), program.queue.pop()], [Some(point), None]);
    assert_eq!(program.queue.under_head(), Some(point));
    program.print_maze();
    assert_eq!(printed, b"full of queue, cannot enqueue!\n02\n**********\n");
}
