//! Differences that runs on random mazes do not show, and programs whose bodies are deleted.

use super::*;

fn flushing(source: &str) -> String {
    edit(source, "*\");", "*\"); fflush(stdout);")
}

#[test]
fn the_order_between_the_two_streams_counts() {
    let logs = edit(SOURCE, "print_maze();", "print_maze(); fputs(\"logged\\n\", stderr);");
    compare(&logs, &[]).expect(0, "21 mazes");
    compare(&flushing(&logs), &[]).expect(1, "(2>&1)");
}

#[test]
fn output_that_is_lost_at_an_abrupt_end_counts() {
    let source = edit(&starting_with(""), "return 0;", "_exit(0);");
    compare(&flushing(&source), &[]).expect(1, "Rust: (end of output)");
}

#[test]
fn a_file_name_is_that_of_the_users_build() {
    let source = edit(SOURCE, "puts(\"full of queue, cannot enqueue!\")", "puts(__FILE__)");
    compare(&source, &[]).expect(1, &format!("C:    {:?}", format!("{NAME}\n")));
}

#[test]
fn a_maze_that_fills_the_ring_is_added() {
    let exits = |slots| {
        let sizes = [("ROW 5", "ROW 16"), ("COL 5", "COL 16"), ("LEN 3", slots)];
        edit(&edited(&starting_with(""), &sizes), "enqueue!\");", "enqueue!\"); exit(1);")
    };
    compare(&exits("LEN 32"), &["--timeout", "2"]).expect(1, "smallest maze");
    compare(&exits("LEN 300"), &[]).expect(0, "The queue, of 300 slots, was never full");
    assert!(!compare(SOURCE, &[]).expect(0, "21 mazes").stdout.contains("never full"));
}

#[test]
fn where_1_is_open_the_mazes_are_written_so() {
    let source = edit(SOURCE, "maze[row][col] == OPEN", "maze[row][col] == 1");
    let said = compare(&edit(&source, "LEN 3", "LEN 4"), &[]).expect(0, "21 mazes");
    assert!(!said.stdout.contains("never full"), "{said:?}");
}

#[test]
fn a_difference_that_does_not_repeat_is_no_verdict() {
    // Only the library's first run prints more, as a clock might once.
    let place = tempfile::tempdir().unwrap();
    let mark = place.path().join("mark");
    let once = format!(
        "\n#ifdef RINGMAZE_DROPIN_H\nif (fopen({mark:?}, \"wx\")) puts(\"1 ms\");\n#endif\n"
    );
    compare(&starting_with(&once), &[]).expect(2, "prints a time");
}

#[test]
fn a_file_name_reaches_the_terminal_escaped() {
    let source = starting_with("freopen(\"\\033c\", \"w\", stdout);");
    compare(&edit(&source, "\"%d\"", "\"%d \""), &[]).expect(1, "the file \\u{1b}c");
}

#[test]
fn a_finished_migration_is_compared_against_the_old_version() {
    let start = SOURCE.find("void enqueue(struct point entry)\n").unwrap();
    let bodiless =
        [&SOURCE[..start], &SOURCE[SOURCE.find("static void try_step").unwrap()..]].concat();
    let bound = edit(&bodiless, "visit(0, 0);", "RINGMAZE_BIND(); visit(0, 0);");
    let against = |new: &str, old: &str, more: &[&str]| {
        let folder = Folder::with(new);
        folder.write("old.c", old);
        folder.write("fit.h", include_str!("../../c_tests/consumer/original.fit.h"));
        folder.run("compare", &[&["--mazes", "5", "--against", "old.c"], more].concat())
    };
    let by_hand = format!("#include \"ringmaze.h\"\n{bound}");
    against(&by_hand, SOURCE, &[]).expect(0, "6 mazes");
    against(&bodiless, SOURCE, &[]).expect(0, "built with `-include ringmaze_dropin.h`");
    let unbound = against(&format!("#include \"ringmaze.h\"\n{bodiless}"), SOURCE, &[]);
    unbound.expect(1, "not bound");
    against(&format!("#include \"fit.h\"\n{bound}"), SOURCE, &[]).expect(0, "6 mazes");
    against(&format!("#include \"fit.h\"\n{bound}"), SOURCE, &["--fit", "fit.h"])
        .expect(0, "6 mazes");
    against(&edit(&by_hand, "LEN 3", "LEN 4"), SOURCE, &[]).expect(1, "full of queue");
    against(&by_hand, &bodiless, &[]).expect(2, "old.c does not build with its own functions");
    compare(SOURCE, &["--against", "gone.c"]).expect(2, "cannot read gone.c");
}

#[test]
fn a_move_to_the_search_api_is_compared_against_the_old_version() {
    let program = |top: &str, search: &str| {
        format!(
            r#"#include <stdio.h>
            {top}
            int maze[3][4] = {{{{0, 1}}, {{0, 1, 0, 1}}}};
            void print_maze(void) {{ printf("%d\n", maze[1][1]); }}
            int main(void) {{ int found; {search} print_maze(); return found; }}"#
        )
    };
    let recursive = "extern int maze[3][4];
        int seen[3][4];
        int go(int r, int c) {
            if (r < 0 || r > 2 || c < 0 || c > 3 || (r + c && maze[r][c]) || seen[r][c]++) return 0;
            return r + c == 5 || go(r + 1, c) || go(r, c + 1) || go(r - 1, c) || go(r, c - 1);
        }";
    let on_the_library = "ringmaze *m; ringmaze_cell path[12], a = {0, 0}, b = {2, 3}; size_t n;
        ringmaze_new(3, 4, &m); ringmaze_load_ints(m, maze[0], 4);
        found = ringmaze_path(m, a, b, path, 12, &n) == RINGMAZE_OK;
        ringmaze_free(m);";
    let against = |search: &str| {
        let folder = Folder::with(program("#include \"ringmaze.h\"", search));
        folder.write("old.c", program(recursive, "found = go(0, 0);"));
        folder.run("compare", &["--mazes", "30", "--against", "old.c"])
    };
    against(on_the_library).expect(0, "31 mazes").expect(0, "search API");
    against(&edit(on_the_library, "{2, 3}", "{2, 2}")).expect(1, "smallest maze");
}
