//! `ringmaze worst` as a user runs it, against a plain flood in C.
#![cfg(feature = "cli")]

mod common;
use common::{Program, STRICT, stdout};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::Value;
use std::fs::{self, File};
use std::process::Command;

fn ringmaze(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringmaze"));
    command.args(args.split(' '));
    command
}

#[derive(Debug, Deserialize, PartialEq)]
struct Report {
    peak: u32,
    safe: u32,
    exact: bool,
    maze: Vec<String>,
}

fn report(command: &mut Command) -> Report {
    serde_json::from_str(&stdout(command.arg("--json"))).unwrap()
}

/// The peak that the command states in words.
fn found(said: &str) -> u32 {
    let (_, rest) = said.split_once("this maze needs ").unwrap();
    rest.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[derive(Debug)]
struct Question {
    size: (u32, u32),
    fences: bool,
    order: String,
    starts: Vec<(u32, u32)>,
}

impl Question {
    /// Its starts may repeat.
    fn any(size: (u32, u32), fences: bool, rng: &mut Rng) -> Self {
        let mut order = ['D', 'U', 'R', 'L'];
        rng.shuffle(&mut order);
        let starts = (0..rng.u8(1..4)).map(|_| (rng.u32(..size.0), rng.u32(..size.1))).collect();
        Self { size, fences, order: order.iter().collect(), starts }
    }

    fn command(&self, effort: f64) -> Command {
        let Self { size: (rows, cols), order, .. } = self;
        let mut command =
            ringmaze(&format!("worst {rows}x{cols} --order {order} --effort {effort}"));
        command.args(self.fences.then_some("--fences"));
        command.args(self.starts.iter().map(|(row, col)| format!("--start={row},{col}")));
        command
    }
}

struct Reference(Program);

impl Reference {
    fn new() -> Self {
        let flags = [&STRICT[..], &["-O2"]].concat();
        Self(Program::build(&[include_str!("../c_tests/worst.c")], &flags))
    }

    /// The peak of `maze`, or without one, the highest of any maze.
    fn peak(&self, question: &Question, maze: Option<&[String]>) -> u32 {
        let Question { size: (rows, cols), fences, order, starts } = question;
        let mut command = self.0.command();
        command.args([rows, cols].map(u32::to_string));
        command.args([if *fences { "fences" } else { "blocks" }, order]);
        let file = self.0.path().with_file_name("maze.txt");
        match maze {
            Some(lines) => {
                fs::write(&file, lines.join("\n")).unwrap();
                command.arg(file)
            }
            None => command.arg("all"),
        };
        command.args(starts.iter().flat_map(|(row, col)| [row, col].map(u32::to_string)));
        stdout(&mut command).parse().unwrap()
    }
}

#[test]
fn each_maze_has_the_peak_that_is_stated() {
    let (reference, rng) = (Reference::new(), &mut Rng::with_seed(1));
    for size in [(1, 64), (64, 1), (2, 40), (7, 9), (16, 16), (21, 5), (33, 20), (64, 64)] {
        for fences in [false, true] {
            let question = Question::any(size, fences, rng);
            let Report { peak, safe, exact, maze } = report(&mut question.command(0.001));
            assert_eq!(reference.peak(&question, Some(&maze)), peak, "{question:?}");
            assert!(peak <= safe && exact == (peak == safe), "{question:?}");
        }
    }
}

#[test]
fn small_sizes_are_exact() {
    let (reference, rng) = (Reference::new(), &mut Rng::with_seed(2));
    for size in [(1, 1), (1, 2), (6, 1), (2, 2), (2, 5), (3, 3), (3, 4), (4, 3)] {
        for fences in [false, true, false, true] {
            let question = Question::any(size, fences, rng);
            let Report { peak, safe, exact, maze } = report(&mut question.command(1.0));
            let worst = reference.peak(&question, None);
            assert_eq!((peak, safe, exact), (worst, worst, true), "{question:?}");
            assert_eq!(reference.peak(&question, Some(&maze)), worst, "{question:?}");
        }
    }
    let said = stdout(&mut ringmaze("worst 5x5"));
    assert!(said.contains("needs 7 slots") && said.contains("The answer is exact"), "{said}");
}

#[test]
fn the_printed_command_reads_the_printed_maze_back() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(3));
    let file = folder.path().join("maze.txt");
    for size in [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (2, 2), (3, 3), (5, 12), (64, 64)] {
        for fences in [false, true] {
            let said = stdout(&mut Question::any(size, fences, rng).command(0.001));
            fs::write(&file, said.split("\n\n").nth(1).unwrap()).unwrap();
            let mut size =
                ringmaze(said.lines().last().unwrap().strip_prefix("ringmaze ").unwrap());
            let answer = stdout(size.arg("--json").stdin(File::open(&file).unwrap()));
            let answer: Value = serde_json::from_str(&answer).unwrap();
            assert_eq!(answer["peak"], found(&said), "{said}");
        }
    }
}

#[test]
fn the_picture_shows_the_printed_blocks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("worst.png");
    let maze = report(ringmaze("worst 9x11 --effort 0.01 --image").arg(&file)).maze.concat();
    let picture = image::open(&file).unwrap().into_luma8();
    let side = picture.width() / 11;
    let is_dark = |at: u32| picture[(at % 11 * side + 2, at / 11 * side + 2)].0[0] < 64;
    let drawn: String = (0..99).map(|at| if is_dark(at) { '1' } else { '0' }).collect();
    assert!(maze.contains('1'));
    assert_eq!(drawn, maze);
}

#[test]
fn a_little_effort_breaks_a_queue_of_64_and_proves_no_more() {
    let said = stdout(&mut ringmaze("worst 16x16 --fences --start 7,7 --effort 0.01"));
    assert!(found(&said) >= 76, "{said}");
    assert!(said.contains("more than 171 slots") && !said.contains("exact"), "{said}");
}

#[test]
fn the_seed_alone_decides_the_maze() {
    let run = |seed: u32, threads: &str| {
        let mut command = ringmaze(&format!("worst 12x12 --fences --effort 0.01 --seed {seed}"));
        report(command.env("RAYON_NUM_THREADS", threads))
    };
    let first = run(1, "1");
    assert_eq!(first, run(1, "3"));
    assert_ne!(first.maze, run(2, "1").maze);
}

#[test]
fn bad_arguments_are_refused() {
    for (args, cause) in [
        ("65x2", "the limit is 64x64"),
        ("2x4000000000", "the limit is 64x64"),
        ("0x5", "at least one row"),
        ("16", "rows and columns"),
        ("16x16 --start 16,0", "the start 16,0 is outside the maze"),
        ("16x16 --start -1,0", "two numbers from 0"),
        ("16x16 --order DDRL", "once each"),
        ("16x16 --effort 0", "a number above 0"),
        ("16x16 --effort -1", "a number above 0"),
        ("16x16 --effort NaN", "a number above 0"),
        ("16x16 --effort 1e9", "up to 10000"),
        ("16x16 --image no/such/folder.png", "its folder does not exist"),
        ("16x16 --seed -1", "--seed"),
    ] {
        let output = ringmaze(&format!("worst {args}")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args}");
        assert!(said.contains(cause), "{args}: {said}");
    }
}
