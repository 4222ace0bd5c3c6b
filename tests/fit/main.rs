//! `ringmaze fit`, and `ringmaze compare --fit`.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod serving;
mod surroundings;
#[path = "../compare/user.rs"]
mod user;

use common::dialects::{Bodies, Dialect, EMPTY_TESTS, FULL_TESTS, Guard, Names, STEPS};
use common::*;
use fastrand::Rng;
use std::sync::LazyLock;
use user::{Answer, Folder};

const OURS: &str = include_str!("../../c_tests/maze.c");
static OURS_HEADER: LazyLock<String> = LazyLock::new(|| fit(OURS));
static TEXTBOOK_HEADER: LazyLock<String> = LazyLock::new(|| fit(textbook()));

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
    assert_refusal(Folder::with(source).run("fit", &[]), phrases);
}

#[track_caller]
fn assert_refusal(Answer { status, stdout, stderr }: Answer, phrases: &[&str]) {
    assert_eq!((status, &*stdout, stderr.lines().count()), (Some(1), "", 1), "{stderr}");
    assert!(phrases.iter().all(|phrase| stderr.contains(phrase)), "not {phrases:?}: {stderr}");
}

/// The header for a program with a function that stays in C.
#[track_caller]
fn left_in_c(source: &str, phrases: &[&str]) -> String {
    let answer = Folder::with(source).run("fit", &[]);
    let said = |phrase: &&str| answer.stderr.contains(phrase);
    assert!(said(&"stays in C") && phrases.iter().all(said), "not {phrases:?}: {answer:?}");
    header(answer)
}

/// `source` after some edits, which may use more of the C library.
fn with_headers(source: &str, edits: &[(&str, &str)]) -> String {
    "#include <assert.h>\n#include <errno.h>\n#include <stdlib.h>\n".to_owned()
        + &edited(source, edits)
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

/// A warning must be true: the program goes outside its queue, and the library follows it up to there.
fn assert_served_until_undefined(dialect: &Dialect, header: &str) {
    let checked = dialect.with_main(Bodies::Checked, "int main(void) { search(); return 0; }");
    let own = Program::build(&[&checked], &["-DUNDEFINED=(fflush(NULL), 77)"]).output();
    let rust = Program::fitted(header, &[&dialect.trapping_program()], &[]).output();
    assert_eq!(own.status.code(), Some(77), "{header}");
    assert!(rust.stdout.starts_with(&own.stdout), "{header}");
    assert!(rust.stderr.starts_with(&own.stderr) && rust.status.code().is_some(), "{header}");
}

#[test]
fn the_usual_answers_are_served() {
    let rings = [ring(3), Dialect { spare_slots: 500, ..ring(12) }];
    let rings = rings.map(|ring| (fit(ring.program()), ring));
    for (header, dialect) in
        rings.into_iter().chain([(TEXTBOOK_HEADER.clone(), Dialect::textbook())])
    {
        assert!(header.lines().count() < 40, "{header}");
        assert_served(&dialect, &header);
    }
    assert!(OURS_HEADER.contains("RINGMAZE_COUNTER queue_len"));
    assert!(harness() == OURS || fit(harness()) == *OURS_HEADER);
}

#[test]
#[ignore = "takes a minute"]
fn random_dialects_are_served() {
    let failed = (0..32).filter(|&seed| {
        let dialect = Dialect::random(&mut Rng::with_seed(seed));
        let answer = Folder::with(dialect.program()).run("fit", &[]);
        let Names { enqueue, visit, printer, .. } = dialect.names;
        let is_served = |name| answer.stdout.contains(&format!("#define {name} RINGMAZE_"));
        if ![Some(enqueue), visit, printer].into_iter().flatten().all(is_served) {
            println!("seed {seed}: {}{}", answer.stderr, dialect.header());
            return true;
        }
        if answer.stderr.contains("Beware") {
            assert_served_until_undefined(&dialect, &answer.stdout);
        } else {
            assert_served(&dialect, &answer.stdout);
        }
        false
    });
    assert_eq!(failed.collect::<Vec<_>>(), [0; 0]);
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
#[ignore = "slow"]
fn sources_fit_as_people_save_them() {
    let statics = edit(&textbook(), "int head, tail;", "static int head, tail;");
    let void_main = edit(&edit(&statics, "int main(void)", "void main()"), "return 0;", "");
    assert_eq!(fit(format!("\u{feff}{}", void_main.replace('\n', "\r\n"))), *TEXTBOOK_HEADER);

    let source = ring(3).program();
    let (before, after) = source.split_once("full").unwrap();
    let gbk = [before.as_bytes(), b"\xb6\xd3\xc2\xfa?", after.as_bytes()].concat();
    assert!(fit(gbk).contains(r#"RINGMAZE_FULL_MESSAGE "\266\323\302\372\?\n""#));
}

#[test]
#[ignore = "slow"]
fn functions_may_be_in_another_file() {
    let source = textbook();
    let (top, rest) = source.split_at(source.find("void visit").unwrap());
    let declarations = "#include <stdio.h>\n#define MAX_ROW 5\n#define MAX_COL 5\n\
        struct point { int row, col, predecessor; };\nextern struct point queue[SLOTS];\n\
        extern int head, tail, maze[5][5];\n\
        void enqueue(struct point); struct point dequeue(void);\n";
    let folder = Folder::with([declarations, rest].concat());
    folder.write("queue.c", top);
    assert_eq!(
        header(folder.run("fit", &["--", "queue.c", "-DSLOTS=512", "-O2"])),
        *TEXTBOOK_HEADER
    );
}

#[test]
#[ignore = "slow"]
fn a_helper_that_resembles_visit_stays_in_c() {
    let mut dialect = Dialect::textbook();
    dialect.names.visit = None;
    let source = edit(&dialect.program(), "static void step_to", "void step_to");
    let header = left_in_c(&source, &["`step_to` stays"]);
    assert!(!header.contains("define step_to") && header.contains("RINGMAZE_ENQUEUE"), "{header}");
}

#[test]
#[ignore = "slow"]
fn hidden_state_is_not_served() {
    let nth = "static int calls; if (++calls == 1000000) puts(\"\");";
    refused(&textbook_with("", TAKE, nth), &["`dequeue()`", "changes `calls`"]);
    let shared = textbook_with("int step;", MARK, "maze[row][col] += step;");
    let shared = edit(&shared, "search();", "step = !!getenv(\"STEP\"); search();");
    let random = edit(&shared, CELL, &format!("{{ {CELL} rand(); }}"));
    left_in_c(&random, &["`visit` stays in C: it shares `step`", "it uses `rand`"]);
}

#[test]
#[ignore = "slow"]
fn one_odd_state_is_refused() {
    for (statement, extra, phrase) in [
        (STORE, "if (tail - head == 317) puts(\"!\");", "head = 0, tail = 316, `enqueue("),
        (STORE, "if (p.predecessor == 70001) tail--;", ", 70001})`"),
        (TAKE, "p.row += head == 401;", "head = 400"),
    ] {
        refused(&textbook_with("", statement, extra), &[phrase]);
    }
}

#[test]
#[ignore = "slow"]
fn one_odd_state_keeps_a_function_in_c() {
    let rare = "if (tail * 977 + head == 391107 && p.row * 3 == 99999) tail--;";
    refused(&textbook_with("", STORE, rare), &["`enqueue"]);
    for (statement, extra, phrase) in [
        (MARK, "seen++;", "`visit(0, 0)` also changes `seen`"),
        (MARK, "if (row == 3 && col == 1) return;", "`visit(3, 1)`"),
        (CELL, "if (maze[i][j] == 4242) putchar('#');", "`print_maze()` prints"),
        (MARK, "if (head * 977 + tail * row == 99999989) return;", "no experiment"),
        (MARK, "maze[row][col] += head * 977 + tail == 300339;", "`visit` stays"),
    ] {
        left_in_c(&textbook_with("int seen;", statement, extra), &[phrase]);
    }
    let checks = edit(&textbook(), MARK, &format!("if (row < 0) return; {MARK}"));
    left_in_c(&checks, &["`visit(-1, 0)`"]);
}

#[test]
fn what_is_missing_is_named() {
    let changed = |from, to| edit(&textbook(), from, to);
    refused("int main(void) { return 0; }", &["struct point queue[N]"]);
    refused(&changed("void enqueue", "static void enqueue"), &["`enqueue` is static"]);
    refused(&changed("void enqueue", "int enqueue"), &["`void enqueue(struct point)`"]);
    refused(&changed("int head, tail;", "int head; short tail;"), &["uses `tail`", "`int tail`"]);
    refused(&changed("predecessor;", "predecessor, steps;"), &["two or three"]);
    let bytes =
        edit(&changed("int maze[", "char maze["), "void visit(int row", "void visit(long row");
    left_in_c(&bytes, &["`void visit(int, int)`", "int maze[ROWS][COLS]"]);
    assert_eq!(Folder::with("not C").run("fit", &[]).status, Some(2));
}

#[test]
#[ignore = "slow"]
fn whole_runs_have_the_last_word() {
    // Calls alone never overfill the ring, so only `main` can show that `<` is not `!=`.
    let source = edit(OURS, "queue_len != MAX_LEN", "queue_len < MAX_LEN");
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
#[ignore = "slow"]
fn compare_says_where_a_linear_queue_runs_past_its_end() {
    let folder = Folder::with(short_linear_queue());
    folder.write("fit.h", header(folder.run("fit", &[])));
    folder.run("compare", &["--fit", "fit.h", "--mazes", "20"]).expect(0, "outside an array");
    let open = edit(&short_linear_queue(), "{{0, 1}, {1}}", "{{0}}");
    let folder = Folder::with(open);
    let answer = folder.run("fit", &[]);
    assert!(answer.stderr.contains("on its own maze the program goes outside"), "{answer:?}");
    let header = header(answer);
    folder.write("fit.h", &header);
    assert_served_until_undefined(&Dialect { capacity: 20, ..Dialect::textbook() }, &header);
    folder.run("compare", &["--fit", "fit.h"]).expect(1, "outside an array");
}

#[test]
#[ignore = "slow"]
fn a_program_that_loops_on_its_own_maze_is_served() {
    let endless = "if (maze[0][1] == 1) for (;;) puts(\"(0, 0)\"); search();";
    let answer = Folder::with(edit(&textbook(), "search();", endless)).run("fit", &[]);
    assert!(answer.stderr.contains("on its own maze the program does not end"), "{answer:?}");
    assert_eq!(header(answer), *TEXTBOOK_HEADER);
}

#[test]
#[ignore = "slow"]
fn checks_that_never_hold_are_served() {
    let short = Dialect { capacity: 40, ..Dialect::textbook() }.program();
    let checked = edit(&short, STORE, &format!("{{ {STORE} if (tail > 40) tail = 0; }}"));
    assert_eq!(
        fit(edit(&checked, TAKE, &format!("{{ {TAKE} if (head < 0) abort(); }}"))),
        fit(short)
    );

    let checked =
        |check| edit(OURS, "tail += 1;", &format!("tail += 1; if ({check}) puts(\"!\");"));
    assert_eq!(fit(checked("tail - head > 100")), *OURS_HEADER);
    refused(&checked("tail / 100000 * 7 == 35000"), &["`enqueue"]);
}
