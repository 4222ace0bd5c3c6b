//! What was written against an earlier release keeps working. c_tests/released has its headers.

mod common;
use common::dialects::Dialect;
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
        compiler().args(flags).args(["-Ic_tests/released", "-c"]).arg(file).arg("-o").arg(&object),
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
fn headers_from_its_fit_and_their_objects_run() {
    let ours = include_str!("../c_tests/maze.c");
    let textbook = Dialect::textbook();
    for (header, own, marked) in [
        ("maze.fit.h", ours.into(), edit(ours, "**********", "from C")),
        ("textbook.fit.h", textbook.program(), textbook.trapping_program()),
    ] {
        let expected = Program::build(&[&own], &[]).stdout();
        let header = format!("c_tests/released/{header}");
        assert_eq!(Program::build(&[&marked], &["-include", &header]).stdout(), expected);
        let flags = ["-Ic_tests/released/fitted", "-include", &header];
        assert_eq!(from_old_object(&marked, &flags).stdout(), expected);
    }
}

#[test]
fn an_object_that_gives_one_global_two_roles_does_not_bind() {
    let header = "c_tests/released/textbook.fit.h";
    let flags = ["-Ic_tests/released/fitted", "-DRINGMAZE_COUNTER=tail", "-include", header];
    let output = from_old_object(&Dialect::textbook().program(), &flags).output();
    assert!(String::from_utf8(output.stderr).unwrap().contains("a global of its own"));
    assert_eq!(output.status.code(), Some(1));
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
