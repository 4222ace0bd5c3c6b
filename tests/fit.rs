//! `ringmaze fit`, and `ringmaze compare --fit`.
#![cfg(feature = "cli")]

mod common;
#[path = "compare/user.rs"]
mod user;

use common::dialects::{Dialect, EMPTY_TESTS, FULL_TESTS, Guard, STEPS};
use common::*;
use fastrand::Rng;
use std::ops::Range;
use user::{Answer, Folder};

const MARK: &str = "maze[row][col] = 2;";
const STORE: &str = "queue[tail++] = p;";
const TAKE: &str = "p = queue[head++];";
const CELL: &str = "printf(\"%d \", maze[i][j]);";

fn textbook() -> String {
    Dialect::textbook().program()
}

/// Its own maze is shut, but an open one needs more slots than it has.
fn short_linear_queue() -> String {
    let dialect = Dialect { capacity: 20, ..Dialect::textbook() };
    edit(&dialect.program(), "{{0, 1}, {0}}", "{{0, 1}, {1}}")
}

/// A ring that keeps one slot spare, and says when it is full or empty.
fn ring(capacity: usize) -> Dialect {
    let guard =
        |when, message| Some(Guard { when, message, stderr: false, goes_on: false, exit: None });
    Dialect {
        head_step: STEPS[4],
        tail_step: STEPS[4],
        full: guard(FULL_TESTS[6], r"full\n"),
        empty: guard(EMPTY_TESTS[1], r"empty\n"),
        empty_is_minus_one: true,
        capacity,
        ..Dialect::textbook()
    }
}

#[track_caller]
fn header(answer: Answer) -> String {
    assert_eq!(answer.status, Some(0), "{}", answer.stderr);
    answer.stdout
}

#[track_caller]
fn fit(source: impl AsRef<[u8]>) -> String {
    header(Folder::with(source).run("fit", &[]))
}

#[track_caller]
fn refused(source: &str, phrases: &[&str]) {
    let Answer { status, stdout, stderr } = Folder::with(source).run("fit", &[]);
    assert_eq!((status, &*stdout, stderr.lines().count()), (Some(1), "", 1), "{stderr}");
    assert!(phrases.iter().all(|phrase| stderr.contains(phrase)), "not {phrases:?}: {stderr}");
}

/// The textbook's program with `extra` after one of its statements, and `globals` on top.
fn textbook_with(globals: &str, statement: &str, extra: &str) -> String {
    format!("{globals}\n{}", edit(&textbook(), statement, &format!("{{ {statement} {extra} }}")))
}

/// The header must make the library alone print what the program's own functions do.
#[track_caller]
fn assert_served(dialect: &Dialect, header: &str) {
    let own = Program::build(&[&dialect.program()], &[]).output();
    assert_eq!(Program::fitted(header, &[&dialect.trapping_program()], &[]).output(), own);
}

#[test]
fn the_usual_answers_are_served() {
    for dialect in [Dialect::textbook(), ring(3), Dialect { spare_slots: 500, ..ring(12) }] {
        let header = fit(dialect.program());
        assert!(header.lines().count() < 40, "{header}");
        assert_served(&dialect, &header);
    }
    assert!(fit(harness()).contains("RINGMAZE_COUNTER queue_len"));
}

fn fit_random_dialects(seeds: Range<u64>) {
    let failed = seeds.filter(|&seed| {
        let dialect = Dialect::random(&mut Rng::with_seed(seed));
        let answer = Folder::with(dialect.program()).run("fit", &[]);
        if answer.status != Some(0) {
            println!("seed {seed}: {}{}", answer.stderr, dialect.header());
            return true;
        }
        if !answer.stderr.contains("Beware") {
            assert_served(&dialect, &answer.stdout);
        }
        false
    });
    assert_eq!(failed.collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn random_dialects_are_served() {
    fit_random_dialects(0..6);
}

#[test]
#[ignore = "takes minutes"]
fn many_random_dialects_are_served() {
    fit_random_dialects(6..80);
}

#[test]
#[ignore = "needs clang"]
fn clang_finds_the_same() {
    let with_clang = |folder: &Folder, verb, args: &[&str]| {
        folder.answer(folder.command(verb, args).env("CC", "clang"))
    };
    for source in [harness(), ring(3).program(), short_linear_queue()] {
        let folder = Folder::with(&source);
        let found = header(with_clang(&folder, "fit", &[]));
        assert_eq!(found, fit(source));
        folder.write("fit.h", found);
        with_clang(&folder, "compare", &["--fit", "fit.h", "--mazes", "50"]).expect(0, "mazes");
    }
}

#[test]
fn sources_fit_as_people_save_them() {
    let expected = fit(textbook());
    assert_eq!(fit(format!("\u{feff}{}", textbook().replace('\n', "\r\n"))), expected);
    let statics = edit(&textbook(), "int head, tail;", "static int head, tail;");
    let void_main = edit(&edit(&statics, "int main(void)", "void main()"), "return 0;", "");
    assert_eq!(fit(void_main), expected);

    let source = ring(3).program();
    let (before, after) = source.split_once("full").unwrap();
    let gbk = [before.as_bytes(), b"\xb6\xd3\xc2\xfa?", after.as_bytes()].concat();
    assert!(fit(gbk).contains(r#"RINGMAZE_FULL_MESSAGE "\266\323\302\372\?\n""#));
}

#[test]
fn functions_may_be_in_another_file() {
    let source = textbook();
    let (top, rest) = source.split_at(source.find("void visit").unwrap());
    let declarations = "#include <stdio.h>\n#define MAX_ROW 5\n#define MAX_COL 5\n\
        struct point { int row, col, predecessor; };\nextern struct point queue[SLOTS];\n\
        extern int head, tail, maze[5][5];\n\
        void enqueue(struct point); struct point dequeue(void);\n";
    let folder = Folder::with([declarations, rest].concat());
    folder.write("queue.c", top);
    assert_eq!(header(folder.run("fit", &["--", "queue.c", "-DSLOTS=512", "-O2"])), fit(source));
}

#[test]
fn a_helper_that_resembles_visit_stays_in_c() {
    let mut dialect = Dialect::textbook();
    dialect.names.visit = None;
    let header = fit(edit(&dialect.program(), "static void step_to", "void step_to"));
    assert!(!header.contains("step_to") && header.contains("RINGMAZE_ENQUEUE"), "{header}");
}

#[test]
fn hidden_state_is_refused() {
    refused(&textbook_with("int seen;", MARK, "seen++;"), &["`visit(0, 0)`", "changes `seen`"]);
    let nth = "static int calls; if (++calls == 1000000) puts(\"\");";
    refused(&textbook_with("", TAKE, nth), &["`dequeue()`", "changes `calls`"]);
    let verbose = textbook_with("int step;", MARK, "maze[row][col] += step;");
    refused(&edit(&verbose, "search();", "step = !!getenv(\"STEP\"); search();"), &["`step`"]);
    refused(&textbook_with("", MARK, "rand();"), &["`visit` uses `rand`"]);
}

#[test]
fn one_odd_state_is_refused() {
    let cases = [
        (STORE, "if (tail - head == 317) puts(\"!\");", "head = 0, tail = 316, `enqueue("),
        (STORE, "if (p.predecessor == 70001) tail--;", ", 70001})`"),
        (TAKE, "p.row += head == 401;", "head = 400"),
        (MARK, "if (row == 3 && col == 1) return;", "`visit(3, 1)`"),
        (CELL, "if (maze[i][j] == 4242) putchar('#');", "`print_maze()` prints"),
        (MARK, "if (head * 977 + tail * row == 99999989) return;", "no experiment"),
        (MARK, "maze[row][col] += head * 977 + tail == 300339;", "`visit"),
        (STORE, "if (tail * 977 + head == 391107 && p.row * 3 == 99999) tail--;", "`enqueue"),
    ];
    for (statement, extra, phrase) in cases {
        refused(&textbook_with("", statement, extra), &[phrase]);
    }
    let checks = edit(&textbook(), MARK, &format!("if (row < 0) return; {MARK}"));
    refused(&checks, &["`visit(-1, 0)`"]);
}

#[test]
fn what_is_missing_is_named() {
    let changed = |from, to| edit(&textbook(), from, to);
    refused("int main(void) { return 0; }", &["struct point queue[N]"]);
    refused(&changed("void enqueue", "static void enqueue"), &["`enqueue` is static"]);
    refused(&changed("void visit(int row", "void visit(long row"), &["`void visit(int, int)`"]);
    refused(&changed("int maze[", "char maze["), &["int maze[ROWS][COLS]"]);
    refused(&changed("int head, tail;", "int head; short tail;"), &["`int tail`"]);
    refused(&changed("predecessor;", "predecessor, steps;"), &["two or three"]);
    assert_eq!(Folder::with("not C").run("fit", &[]).status, Some(2));
}

#[test]
fn whole_runs_have_the_last_word() {
    // Calls alone never overfill the ring, so only `main` can show that `<` is not `!=`.
    let source =
        edit(include_str!("../c_tests/maze.c"), "queue_len != MAX_LEN", "queue_len < MAX_LEN");
    let source = edit(&source, "visit(0, 0);", "queue_len = 9; visit(0, 0); queue_len = 0;");
    refused(&source, &["whole runs differ"]);
}

#[test]
fn compare_catches_a_stale_header() {
    let compare = |source: &str| {
        let folder = Folder::with(source);
        folder.write("fit.h", ring(4).header());
        folder.run("compare", &["--fit", "fit.h", "--mazes", "20"])
    };
    compare(&ring(4).program()).expect(0, "21 mazes");
    compare(&edit(&ring(4).program(), "full", "FULL")).expect(1, "`ringmaze fit` again");

    let folder = Folder::with(textbook());
    folder.write("empty.h", "");
    folder.run("compare", &["--fit", "empty.h"]).expect(2, "not a header from");
}

#[test]
fn compare_says_where_a_linear_queue_runs_past_its_end() {
    let folder = Folder::with(short_linear_queue());
    folder.write("fit.h", header(folder.run("fit", &[])));
    folder.run("compare", &["--fit", "fit.h", "--mazes", "20"]).expect(0, "outside an array");
    let open = edit(&short_linear_queue(), "{{0, 1}, {1}}", "{{0}}");
    let folder = Folder::with(open);
    let answer = folder.run("fit", &[]);
    assert!(answer.stderr.contains("on its own maze the program goes outside"), "{answer:?}");
    folder.write("fit.h", header(answer));
    folder.run("compare", &["--fit", "fit.h"]).expect(1, "outside an array");
}

#[test]
fn a_program_that_loops_on_its_own_maze_is_served() {
    let endless = "if (maze[0][1] == 1) for (;;) puts(\"(0, 0)\"); search();";
    let answer = Folder::with(edit(&textbook(), "search();", endless)).run("fit", &[]);
    assert!(answer.stderr.contains("on its own maze the program does not end"), "{answer:?}");
    assert_eq!(header(answer), fit(textbook()));
}

#[test]
fn checks_that_never_hold_are_served() {
    let short = Dialect { capacity: 40, ..Dialect::textbook() }.program();
    let checked = edit(&short, STORE, &format!("{{ {STORE} if (tail > 40) tail = 0; }}"));
    assert_eq!(
        fit(edit(&checked, TAKE, &format!("{{ {TAKE} if (head < 0) abort(); }}"))),
        fit(short)
    );

    let source = include_str!("../c_tests/maze.c");
    let checked =
        |check| edit(source, "tail += 1;", &format!("tail += 1; if ({check}) puts(\"!\");"));
    assert_eq!(fit(checked("tail - head > 100")), fit(source));
    refused(&checked("tail / 100000 * 7 == 35000"), &["`enqueue"]);
}
