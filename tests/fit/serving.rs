//! Programs beyond the breadth-first ones with four plain functions.

use super::*;

const DEPTH_FIRST: &str = include_str!("../../c_tests/depth_first.c");

/// The header, once it has made the library print what `source` does in spite of a broken `push`.
#[track_caller]
fn stack_is_served(source: &str) -> String {
    let answer = Folder::with(source).run("fit", &[]);
    assert!(answer.stderr.contains("`visit` stays in C: it does not have the sig"), "{answer:?}");
    let header = header(answer);
    let broken = edit(source, "] = p;", "] = p; __builtin_trap();");
    let own = Program::build(&[source], &[]).output();
    assert_eq!(Program::fitted(&header, &[&broken], &["-O2"]).output(), own);
    header
}

#[test]
fn a_stack_from_0() {
    let header = stack_is_served(DEPTH_FIRST);
    for line in ["push RINGMAZE_ENQUEUE", "RINGMAZE_POP ", "RINGMAZE_PRINT_MAZE", "visit stays"] {
        assert!(header.contains(line), "no {line:?} in {header}");
    }
}

#[test]
fn a_stack_from_minus_1_with_checks() {
    let source = edited(
        DEPTH_FIRST,
        &[
            ("top = 0", "top = -1"),
            ("pile[top++]", "if (top >= 1) puts(\"full\"); else pile[++top]"),
            ("return pile[--top]", "if (top < 0) return pile[0]; return pile[top--]"),
        ],
    );
    let header = stack_is_served(&source);
    for line in ["CAPACITY 2 ", "POP_AFTER", "TAIL_IS_LAST", "TAIL_IS_MINUS_ONE"] {
        assert!(header.contains(line), "no {line:?} in {header}");
    }
}

#[test]
#[ignore = "slow"]
fn a_counter_and_a_peek_are_told_from_the_index_and_the_pop() {
    let edits = [
        ("int top = 0;", "int top, size;"),
        ("] = p;", "] = p; size++;"),
        ("struct point pop", "struct point peek(void) { return pile[top - 1]; }\nstruct point pop"),
        ("return pile[--top];", "size--; return pile[--top];"),
        ("pop(", "take("),
        ("top", "height"),
    ];
    let header = stack_is_served(&edited(DEPTH_FIRST, &edits));
    for line in ["take RINGMAZE_DEQUEUE", "TAIL height", "COUNTER size"] {
        assert!(header.contains(line), "no {line:?} in {header}");
    }
}

#[test]
fn a_printer_of_symbols_stays_in_c() {
    let source = edit(OURS, "printf(\"%d\", maze[row][col])", "putchar(\".#*\"[maze[row][col]])");
    let header = left_in_c(&source, &["replaces enqueue, dequeue, visit,", "decimal numbers"]);
    assert!(header.contains("print_maze stays in C") && !header.contains("FRAME"), "{header}");
}

#[test]
#[ignore = "slow"]
fn a_visit_of_another_name_and_type_is_said_to_stay_in_c() {
    let source = edited(OURS, &[("void visit(int row", "void visit(long row"), ("visit", "enter")]);
    left_in_c(&source, &["`enter` stays in C: it does not have the signature"]);
}

#[test]
fn a_visit_with_a_switch_stays_in_c() {
    let source =
        with_headers(OURS, &[("enqueue(entry);", "enqueue(entry); if (loud) puts(\"!\");")]);
    let says = "`visit` stays in C: it depends on `loud`";
    left_in_c(&format!("int loud;\n{source}"), &[says, "replaces enqueue, dequeue, print_maze,"]);
}

#[test]
#[ignore = "slow"]
fn a_table_of_visited_cells_is_not_the_maze() {
    let source = edited(
        OURS,
        &[
            ("int maze[", "int visited[MAX_ROW][MAX_COL], maze["),
            ("maze[row][col] = SEEN", "visited[row][col] = 1"),
            ("== OPEN", "== OPEN && !visited[row][col]"),
            ("maze[", "map["),
        ],
    );
    let header = left_in_c(&source, &["`visit` stays in C: it does not use `map`"]);
    assert!(header.contains("RINGMAZE_MAZE map") && header.contains("PRINT_MAZE"), "{header}");
}

#[test]
fn an_assert_that_never_fails_is_served() {
    let source = with_headers(
        OURS,
        &[
            ("queue_len += 1;", "assert(queue_len < MAX_LEN); queue_len += 1;"),
            // As the original, whose empty `dequeue` soon reads past the array.
            ("dequeue!\");", "dequeue!\"); assert(queue_len == 0); return queue[head];"),
        ],
    );
    assert_eq!(fit(source), *OURS_HEADER);
}

#[test]
fn flags_that_only_instrument_or_harden_change_nothing() {
    let flags = "-- -O2 -flto -fexceptions -ftrapv -pg --coverage -Wp,-D_FORTIFY_SOURCE=2 -s \
                 -fstack-protector-all -fstack-clash-protection -Wl,--gc-sections";
    let flags: Vec<_> = flags.split_whitespace().collect();
    assert_eq!(header(Folder::with(OURS).run("fit", &flags)), *OURS_HEADER);
}

#[test]
fn tentative_definitions_and_main_in_a_second_file() {
    let (functions, search) = OURS.split_at(OURS.find("static void try_step").unwrap());
    let declarations = "#include <stdio.h>\nenum { MAX_ROW = 5, MAX_COL = 5, OPEN = 0 };\n\
        struct point { int row, col; } queue[3], dequeue(void);\n\
        int twice, head, tail, queue_len, maze[5][5];\nvoid visit(int, int), print_maze(void);\n";
    let folder = Folder::with(format!("int twice, exit;\n{functions}"));
    folder.write("main.c", [declarations, search].concat());
    let flags = ["--", "-fcommon", "-fno-builtin", "main.c"];
    assert_eq!(header(folder.run("fit", &flags)), *OURS_HEADER);
}

#[test]
#[ignore = "slow"]
fn a_stack_that_main_cannot_see_comes_with_advice_that_works() {
    let (start, end) = (DEPTH_FIRST.find("struct point pile"), DEPTH_FIRST.find("void print_maze"));
    let stack = &DEPTH_FIRST[start.unwrap()..end.unwrap()];
    let fit = |declarations: &str, stack_file: &str| {
        let prototypes = "extern int top; void push(struct point); struct point pop(void);\n";
        let folder = Folder::with(edit(DEPTH_FIRST, stack, &[declarations, prototypes].concat()));
        let top = "enum { SLOTS = 20 };\nstruct point { int row, col; };\n";
        folder.write("stack.c", [top, stack_file].concat());
        folder.run("fit", &["--", "stack.c"])
    };
    assert_refusal(fit("", &format!("static {stack}")), &["`pile` is static in stack.c", "extern"]);
    assert_refusal(fit("extern struct point pile[];", stack), &["`pile`", "with its size"]);
    assert!(header(fit("extern struct point pile[SLOTS];", stack)).contains("RINGMAZE_POP"));
}

#[test]
#[ignore = "needs g++"]
fn c_plus_plus_is_named() {
    let folder = Folder::with(format!("#include <iostream>\n{OURS}"));
    let answer = folder.answer(folder.command("fit", &[]).env("CC", "g++"));
    assert_refusal(answer, &["is C++", "by hand"]);
}

#[test]
fn a_ring_with_no_check_for_empty_gets_no_line_for_one() {
    let source = edited(
        OURS,
        &[("if (queue_len != 0) {\n        head", "if (1) {\n        head"), ("LEN 3", "LEN 4")],
    );
    let header = fit(source);
    assert!(header.contains("FULL_WHEN") && !header.contains("EMPTY"), "{header}");
}

#[test]
fn only_mazes_that_the_search_saw_are_counted() {
    let fills = "for (int i = 0; i < 25; i++) maze[i / 5][i % 5] = i == 6; visit(0, 0);";
    let answer = Folder::with(edit(OURS, "visit(0, 0);", fills)).run("fit", &[]);
    assert!(answer.stderr.contains("print_maze, and whole runs agree on 1 maze."), "{answer:?}");
}

#[test]
fn other_mazes_are_tried_in_any_table() {
    let constant = [
        ("int maze[", "char seen[5][5];\nstatic const short field["),
        ("maze[row][col] = SEEN", "seen[row][col] = 1"),
        ("== OPEN)", "== OPEN && !seen[row][col])"),
        ("maze[", "field["),
    ];
    for source in [edit(OURS, "int maze[", "char maze["), edited(OURS, &constant)] {
        let folder = Folder::with(&source);
        let answer = folder.run("fit", &["--", "-O2"]);
        assert!(answer.stderr.contains(" mazes.\n"), "{answer:?}");
        folder.write("fit.h", header(answer));
        let compare = || folder.run("compare", &["--fit", "fit.h", "--mazes", "20", "--", "-O2"]);
        compare().expect(0, "21 mazes");
        // The ring is never full on the program's own maze.
        folder.write(user::NAME, edit(&source, "full of queue", "full"));
        compare().expect(1, "smallest maze");
    }
}

#[test]
fn the_queue_that_stays_in_c_is_named() {
    // The names suggest the wrong queue, which is used only after the search.
    let second = "struct point ring[3]; int in, out;
        void enqueue(struct point p) { ring[in++ % 3] = p; }
        struct point dequeue(void) { return ring[out++ % 3]; }
        int main";
    let edits = [
        ("enqueue(", "put("),
        ("dequeue(", "get("),
        ("queue[", "cells["),
        ("int main", second),
        ("fputs(\"there", "enqueue(at); dequeue(); fputs(\"there"),
    ];
    let folder = Folder::with(edited(OURS, &edits));
    for (flags, replaced, left) in
        [(&[][..], "put", "ring"), (&["--queue", "ring"], "enqueue", "cells")]
    {
        let answer = folder.run("fit", flags);
        let other = &format!("`{left}` is another queue, and stays in C");
        assert!(answer.stderr.contains(other), "{answer:?}");
        folder.write("fit.h", &answer.stdout);
        assert!(header(answer).contains(&format!("#define {replaced} RINGMAZE_ENQUEUE")));
        folder
            .run("compare", &[&["--fit", "fit.h", "--mazes", "5"], flags].concat())
            .expect(0, other);
    }
    folder.run("compare", &["--fit", "fit.h", "--queue", "cells"]).expect(2, "fit --queue cells");
}
