//! `ringmaze check` as a user runs it.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod family;
mod faults;
mod finder;
mod paths;
mod queues;
mod truth;
#[path = "../compare/user.rs"]
mod user;

use common::{Program, edit, edited, harness, resized};
use family::{Member, Queue};
use serde::Deserialize;
use user::Folder;

/// The answer for a program that is understood.
#[derive(Debug, Deserialize)]
struct Answer {
    order: String,
    start: (usize, usize),
    goal: Option<(usize, usize)>,
    slots: usize,
    needs: usize,
    worst: usize,
    safe: usize,
    any_start: bool,
    proved: bool,
    advice: Option<usize>,
    maze: Option<Vec<String>>,
    fault: Option<String>,
    other_arrays: Vec<String>,
}

#[track_caller]
fn check_in(folder: &Folder, flags: &[&str]) -> Answer {
    let said = folder.run("check", &[&["--json"], flags].concat());
    let answer: Answer = serde_json::from_str(&said.stdout).unwrap_or_else(|_| panic!("{said:?}"));
    assert_eq!(said.status, Some(answer.maze.is_some().into()), "{answer:?}");
    assert!(!answer.proved || answer.maze.is_none() && answer.slots >= answer.safe, "{answer:?}");
    answer
}

#[track_caller]
fn check(source: &str) -> Answer {
    check_in(&Folder::with(source), &[])
}

/// A refusal is one line, with a next step after its reason.
#[track_caller]
fn refused(source: &str, flags: &[&str], phrases: &[&str]) {
    let said = Folder::with(source).run("check", &[&["--json"], flags].concat());
    assert_eq!(
        (said.status, &*said.stdout, said.stderr.lines().count()),
        (Some(2), "", 1),
        "{said:?}"
    );
    let (_, message) = said.stderr.split_once(".c: ").unwrap();
    assert!(
        phrases.iter().chain(&["; "]).all(|phrase| message.contains(phrase)),
        "{phrases:?}: {said:?}"
    );
}

/// The original, with a ring that is just large enough.
fn fixed() -> String {
    edit(include_str!("../../c_tests/maze.c"), "MAX_LEN 3", "MAX_LEN 7")
}

impl Answer {
    fn walls(&self) -> Vec<bool> {
        self.maze.as_ref().expect("a maze").concat().chars().map(|cell| cell == '1').collect()
    }
}

#[test]
fn the_original_loses_the_path_in_the_maze_shown_and_finds_it_after_the_change() {
    let said = Folder::with(harness()).run("check", &[]);
    let lines: Vec<&str> = said.stdout.lines().collect();
    assert!(said.status == Some(1) && lines.len() < 25, "{said:?}");
    assert!(lines[0].ends_with("`queue` is too small. The program misses the path on this maze:"));
    assert!(said.stdout.contains("from 0,0 to 4,4, in the order DURL."));
    assert!(said.stdout.contains("3  are needed for the program's own maze"));
    assert!(said.stdout.ends_with("change the length of `queue` from 3 to 7, then check again.\n"));
    assert_eq!((lines[2], lines[8]), ("int maze[5][5] = {", "};"));

    let finds_path = |slots| {
        let pasted = resized(5, 5, slots, &lines[3..8].concat());
        Program::build(&[&pasted], &[]).stdout().contains("there is a path!")
    };
    assert_eq!([3, 7].map(finds_path), [false, true]);
    let said = Folder::with(edit(&harness(), "MAX_LEN 3", "MAX_LEN 7")).run("check", &[]);
    let proof = "`queue` is proved large enough for every 5x5 maze, from 0,0 to 4,4.\n";
    assert!(said.status == Some(0) && said.stdout.contains(proof), "{said:?}");
}

#[test]
fn a_maze_is_found_however_rare() {
    let walls = check(&edit(&harness(), "MAX_LEN 3", "MAX_LEN 6")).walls();
    assert_eq!(Member::new(Queue::Counted, "DURL", (5, 5)).needs(&walls), 7);
    let member = Member::new(Queue::Counted, "RDLU", (7, 8));
    assert!(member.needs(&check(&member.source(12)).walls()) > 12);
}

#[test]
fn a_start_that_can_move_is_not_counted_on() {
    let by_mark = "for (int i = 0; i < 25; i++) if (maze[i / 5][i % 5] == 5) visit(i / 5, i % 5);";
    let by_walls = "int i = 0; while (i < 24 && maze[i / 5][i % 5]) i++; visit(i / 5, i % 5);";
    for edits in [
        &[("visit(0, 0);", by_mark), ("= {\n    {0,", "= {\n    {5,")][..],
        &[("visit(0, 0);", "int rand(void); visit(rand() % 2 * 0, 0);")],
        &[("visit(0, 0);", by_walls)],
    ] {
        let answer = check(&edited(&fixed(), edits));
        let Answer { worst, safe, any_start, proved, advice, .. } = answer;
        assert_eq!((worst, safe, any_start, proved, advice), (7, 10, true, false, Some(10)));
    }
    let reads =
        edit(&fixed(), "visit(0, 0);", "int r = 0, c = 0; scanf(\"%d%d\", &r, &c); visit(r, c);");
    let said = Folder::with(edit(&reads, "LEN 7", "LEN 10")).run("check", &[]);
    assert!(
        said.stdout.contains("proved large enough for every 5x5 maze, from any start"),
        "{said:?}"
    );
}

#[test]
fn a_start_that_is_chosen_among_open_cells_is_the_same_in_every_run() {
    let seeded = "int rand(void), getpid(void); void srand(unsigned);
        int at; srand(getpid()); do at = rand() % 24; while (maze[at / 5][at % 5]);
        visit(at / 5, at % 5);";
    let folder = Folder::with(edited(&fixed(), &[("visit(0, 0);", seeded), ("LEN 7", "LEN 10")]));
    let answer = check_in(&folder, &[]);
    assert!(answer.proved && answer.any_start, "{answer:?}");

    let by_walls = "int i = 1; while (i < 24 && maze[i / 5][i % 5]) i++; visit(i / 5, i % 5);";
    let answer = check(&edit(&fixed(), "visit(0, 0);", by_walls));
    assert_eq!((answer.start, answer.safe, answer.any_start), ((0, 2), 10, true));
}

#[test]
#[ignore = "searches large mazes"]
fn large_mazes() {
    let member = Member::new(Queue::Counted, "DURL", (16, 16));
    let (small, large) = (check(&member.source(40)), check(&member.source(70)));
    assert!(member.needs(&small.walls()) > 40 && small.fault.unwrap().contains("without reaching"));
    assert!(large.maze.is_none() && large.worst >= 48 && large.safe == 170, "{large:?}");
    let moving =
        Member { start_from: family::Start::Input, ..Member::new(Queue::Counted, "DURL", (7, 7)) };
    assert_eq!(check(&moving.source(40)).safe, 4 + (49 - 5) * 2 / 3);
    let past_worst = check(&Member::new(Queue::Spare, "LURD", (70, 5)).source(300));
    assert_eq!((past_worst.safe, past_worst.proved), (234, true));
}

#[test]
#[ignore = "needs clang, lld, mold and the sanitizers"]
fn other_linkers_and_sanitizers_change_nothing() {
    let folder = Folder::with(fixed());
    for (cc, flags) in [
        ("cc", &["-fuse-ld=lld", "-Wl,--gc-sections"][..]),
        ("cc", &["-fuse-ld=gold"]),
        ("cc", &["-fuse-ld=mold"]),
        ("gcc -fsanitize=address", &[]),
        ("clang -fsanitize=undefined", &["-O2"]),
    ] {
        for (verb, phrase) in [("check", "is proved large enough"), ("fit", " mazes.\n")] {
            let said =
                folder.answer(folder.command(verb, &[&["--"], flags].concat()).env("CC", cc));
            let text = format!("{}{}", said.stdout, said.stderr);
            assert!(said.status == Some(0) && text.contains(phrase), "{cc} {flags:?}: {text}");
        }
    }
}

#[test]
fn size_says_that_it_assumes_the_order() {
    let folder = Folder::with(harness());
    let says_so =
        |flags| folder.run("size", flags).stderr.contains("assumed; `ringmaze check` finds");
    assert_eq!([&[][..], &["--order", "DURL"]].map(says_so), [true, false]);
}
