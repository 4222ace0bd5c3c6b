//! Faults that more slots do not fix, and searches that `check` does not take.

use super::*;
use serde_json::Value;

#[test]
fn slips_that_no_capacity_fixes_are_named() {
    let ring = Member::new(Queue::Spare, "RDLU", (4, 4)).source(30);
    let linear = Member::new(Queue::Linear, "RDLU", (4, 4)).source(30);
    for (source, from, to, sentence) in [
        (&ring, "col >= 0", "col >= (row == 2)", "passes by the open cell 2,0"),
        (&ring, "maze[row][col] == 0", "maze[row][col] <= (col == 1)", "steps into the wall"),
        (&ring, "row >= 0 &&", "maze[row][0] < 9 && row >= 0 &&", ".c:13 the index"),
        (&linear, "queue[tail++]", "queue[++tail]", "`get` returns 0,0 out of order"),
        (&linear, "p.before != -1", "p.before != -1 && p.row != 3 - 3 * p.col", "is no path"),
        (&linear, "puts(\"no path\")", "*(volatile int *)0 = 0", "and then it crashes"),
        (&linear, "puts(\"no path\")", "for (;;) putchar('.')", "loops for ever"),
    ] {
        let said = Folder::with(edit(source, from, to)).run("check", &["--json"]);
        let answer: Value = serde_json::from_str(&said.stdout).expect(&said.stderr);
        assert!(said.status == Some(1) && answer["advice"].is_null(), "{said:?}");
        assert!(answer["fault"].as_str().unwrap().contains(sentence), "{answer}");
    }
}

#[test]
fn a_crash_or_an_overrun_is_a_fault_in_any_search() {
    let below_zero = [("LEN 7", "LEN 30"), ("int head, tail,", "int head = -1, tail = -1,")];
    let marks_late = [
        ("LEN 7", "LEN 25"),
        ("queue_len != MAX_LEN", "1"),
        (" % MAX_LEN", ""),
        ("maze[row][col] = SEEN;", ""),
        ("= dequeue();", "= dequeue(); maze[at.row][at.col] = SEEN;"),
    ];
    let diagonal = "print_maze();
        for (int i = 0; i < 4; i++) try_step(at.row + i / 2 * 2 - 1, at.col + i % 2 * 2 - 1);";
    let crashes = [
        ("print_maze();", diagonal),
        ("puts(\"full of queue, cannot enqueue!\")", "__builtin_abort()"),
    ];
    for (edits, sentence) in [
        (&below_zero[..], "`enqueue` overruns `queue`: it writes `queue[-1]`."),
        (&marks_late, "it writes `queue[25]`."),
        (&crashes, "It crashes (signal: 6"),
    ] {
        let said = Folder::with(edited(&fixed(), edits)).run("check", &["--json"]);
        let answer: Value = serde_json::from_str(&said.stdout).expect(&said.stderr);
        assert!(said.status == Some(1) && answer["proved"] == false, "{said:?}");
        assert!(answer["fault"].as_str().unwrap().contains(sentence), "{answer}");
        for key in ["order", "slots", "needs", "worst", "safe", "advice"] {
            assert_eq!(answer.get(key), Some(&Value::Null), "{key}: {answer}");
        }
    }
    let folder = Folder::with(edited(&fixed(), &marks_late));
    folder
        .run("check", &[])
        .expect(1, "on this maze:\n\nint maze[5][5]")
        .expect(1, "mark every cell");
}

#[test]
fn a_crash_for_want_of_input_is_no_fault() {
    let reads = "int r = 99, c = 99; scanf(\"%d%d\", &r, &c); visit(r, c);";
    let source = edit(&fixed(), "visit(0, 0);", reads);
    refused(&source, &[], &["with no input", "--input"]);
    let folder = Folder::with(source);
    folder.write("start.txt", "1 2");
    let answer = check_in(&folder, &["--input", "start.txt"]);
    assert_eq!((answer.start, answer.advice), ((1, 2), Some(10)));
}

#[test]
fn another_search_is_refused_with_the_reason_and_a_next_step() {
    let source = Member::new(Queue::Counted, "DURL", (4, 4)).source(3);
    let diagonals =
        "for (int i = 0; i < 4; i++) visit(p.row + i / 2 * 2 - 1, p.col + i % 2 * 2 - 1);";
    let marks_late = [("maze[row][col] = 2;", ""), ("get();", "get(); maze[p.row][p.col] = 2;")];
    let last_step = "visit(p.row + 0, p.col + -1);";
    let again = "for (int i = 0; i < 16; i++) maze[i / 4][i % 4] %= 2; if (argc) main(0, argv);";
    for (edits, reason) in [
        (&[(last_step, &*format!("{last_step} {diagonals}"))][..], "steps in 8 directions"),
        (&marks_late, "mark every cell when it is enqueued"),
        (
            &[("visit(0, 0);", "maze[2][1] = maze[1][2] = 1; visit(0, 0);")],
            "loads or builds its own maze",
        ),
        (&[("show(p);\n", again)], "searches more than once"),
        (&[("show(p);\n", "queue[0].row = 9;")], "puts something else in `queue`"),
        (
            &[("SLOTS 3", "SLOTS 9"), ("        put(p);", "if (row + col < 6) put(p);")],
            "without enqueuing 3,3, which may be its goal",
        ),
        (&[("p.row == 3 && p.col", "p.row == 3 || p.col")], "not for having reached one goal"),
    ] {
        refused(&edited(&source, edits), &[], &[reason]);
    }
    let no_functions = edit(&source, "void put(struct point p)", "void put(struct point p, ...)");
    refused(
        &no_functions,
        &[],
        &["a slot for each cell", "`ringmaze worst", "--against", "`ringmaze_path`"],
    );
}
