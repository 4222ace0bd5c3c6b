//! The bare command and `ringmaze compare`.
#![cfg(feature = "cli")]

mod common;
#[path = "compare/migration.rs"]
mod migration;
#[path = "compare/user.rs"]
mod user;

use common::*;
use std::io::{self, Write};
use std::{fs, process::Command};
use user::{Answer, COMMAND, Folder, NAME};

const SOURCE: &str = include_str!("../c_tests/maze.c");

/// Compares `source` on its own maze and a few more.
fn compare(source: &str, args: &[&str]) -> Answer {
    Folder::with(source).run("compare", &[&["--mazes", "20"], args].concat())
}

fn compare_with_cc(source: &str, cc: &str) -> Answer {
    let folder = Folder::with(source);
    folder.answer(folder.command("compare", &["--mazes", "5"]).env("CC", cc))
}

fn starting_with(statement: &str) -> String {
    let source = edit(SOURCE, "visit(0, 0);", &format!("{statement} visit(0, 0);"));
    format!("#include <stdlib.h>\n#include <unistd.h>\n{source}")
}

/// The program with the maze from a verdict in place of its own.
fn with_maze_from(source: &str, verdict: &str) -> String {
    let definition = |text: &str| {
        let start = text.find("int maze[").unwrap();
        text[start..start + text[start..].find("};").unwrap()].to_owned()
    };
    edit(source, &definition(source), &definition(verdict))
}

#[test]
fn the_bare_command_prints_what_the_c_program_prints_alone() {
    let alone = Program::build(&[&harness()], &[]).stdout();
    assert_eq!((alone.len(), alone.matches("**********\n").count()), (713, 17));
    assert_eq!(stdout(&mut Command::new(COMMAND)), alone);
}

#[test]
fn the_harness_is_not_in_the_archive() {
    let name = b"there is a path!";
    let holds = |file| fs::read(file).unwrap().windows(name.len()).any(|bytes| bytes == name);
    assert!(holds(COMMAND.as_ref()) && !holds(ARCHIVE.as_path()));
}

#[test]
fn the_verdict_says_what_was_tried() {
    let folder = Folder::with(harness());
    let many = folder.run("compare", &["--timeout", "600"]).expect(0, "identical: 301 mazes, ");
    assert!(many.stdout.contains("17 frames") && !many.stdout.contains("same output"), "{many:?}");
    folder.run("compare", &["--mazes", "0"]).expect(0, ": 1 maze, 1 distinct output, ");
    // The start is marked before the search, so three cells make only four mazes.
    Folder::with(resized(1, 3, 3, "0")).run("compare", &["--mazes", "99"]).expect(0, ": 4 mazes");
    let loads = starting_with("for (int i = 0; i < 25; i++) maze[i / 5][i % 5] = 0;");
    compare(&loads, &[]).expect(0, ": 1 maze,").expect(0, "Only the program's own maze was tried");
    let loads_most = edit(
        &loads,
        "int i = 0; i < 25; i++) maze[i / 5][i % 5] = 0",
        "int i = 3; i < 25; i++) maze[i / 5][i % 5] = 0",
    );
    compare(&loads_most, &[]).expect(0, ": 4 mazes");
    compare(&edit(SOURCE, "return 0;", "return 7;"), &[]).expect(0, "exit status: 7");
}

#[test]
fn flags_and_cc_reach_the_compiler() {
    let source = edit(SOURCE, "#define MAX_LEN 3", "");
    let strict = ["--", "-DMAX_LEN=3", "-O2", "-std=c89", "-pedantic", "-Wall", "-Werror"];
    compare(&source, &strict).expect(0, "17 frames");
    compare_with_cc(&source, "cc -DMAX_LEN=3").expect(0, "17 frames");
    compare(&source, &[]).expect(2, "own functions").expect(2, "MAX_LEN");
    compare_with_cc(SOURCE, "no-such-cc").expect(2, "no-such-cc");
    let bytes = edit(SOURCE, "int maze[", "char maze[");
    compare(&bytes, &[]).expect(2, "ringmaze_needs_maze").expect(2, "`ringmaze fit`");
}

#[test]
fn a_compiler_that_cannot_do_the_drop_in_is_named() {
    compare_with_cc(SOURCE, "cc -U__GNUC__ -U__clang__").expect(2, "needs GCC or Clang");
}

#[test]
#[ignore = "needs g++, clang and tcc"]
fn other_compilers() {
    compare_with_cc(&harness(), "g++").expect(0, "17 frames");
    compare_with_cc(&harness(), "clang -O2").expect(0, "17 frames");
    compare_with_cc(&harness(), "tcc").expect(2, "needs GCC or Clang");
}

#[test]
fn a_difference_is_placed() {
    let source = edit(SOURCE, "] = SEEN", "] = row == 2 && col == 1 ? 3 : SEEN");
    let place = "frame 3, line 3 (line 15 of the output), column 2:\n  C:    \"23000\\n\"";
    compare(&source, &[]).expect(1, place).expect(1, "own maze").expect(1, "`ringmaze fit`");
    let source = edit(&edit(SOURCE, "tail += 1", "tail += 4"), "return 0;", "return tail;");
    compare(&source, &[]).expect(1, "end differently");
    let source = edit(SOURCE, "head += 1;", "head += 1; fputs(\"took\", stderr);");
    compare(&source, &[]).expect(1, "line 1 of standard error");
}

#[test]
fn a_difference_on_another_maze_comes_with_that_maze() {
    let edits = [
        ("full of queue", "queue is full"),
        ("maze[row][col] = SEEN;", "if (queue_len != MAX_LEN) maze[row][col] = SEEN;"),
        ("puts(\"full", "if (maze[0][2] == 1 && maze[4][1] == 1) puts(\"\"); puts(\"full"),
    ];
    for ((from, to), walls) in edits.into_iter().zip([0, 0, 2]) {
        let source = edit(SOURCE, from, to);
        let folder = Folder::with(&source);
        folder.run("compare", &["--mazes", "0"]).expect(0, "1 maze");
        let found = folder.run("compare", &["--mazes", "999"]).expect(1, "smallest maze");
        let rows = found.stdout.lines().filter(|line| line.starts_with("    {"));
        assert_eq!(rows.flat_map(|row| row.matches('1')).count(), walls, "{found:?}");
        let pasted = Folder::with(with_maze_from(&source, &found.stdout));
        pasted.run("compare", &["--mazes", "0"]).expect(1, "own maze");
    }
}

#[test]
fn a_hang_in_one_build_is_a_difference() {
    let source = edit(SOURCE, "puts(\"full of queue, cannot enqueue!\");", "for (;;) sleep(1);");
    let source = format!("#include <unistd.h>\n{source}");
    compare(&source, &["--timeout", "2"]).expect(1, "C:    still running");
}

#[test]
fn output_is_followed_into_files() {
    let spaced = |source: &str| edit(source, "\"%d\"", "\"%d \"");
    let to_file = starting_with("freopen(\"out.txt\", \"w\", stdout);");
    compare(&to_file, &[]).expect(0, "17 frames");
    compare(&spaced(&to_file), &[]).expect(1, "line 1 of the file out.txt");
    let closing = |source: &str| edit(source, "return 0;", "return fclose(stdout);");
    compare(&closing(SOURCE), &[]).expect(0, "17 frames");
    compare(&closing(&spaced(&to_file)), &[]).expect(1, "out.txt");

    let elsewhere = tempfile::tempdir().unwrap();
    let far = elsewhere.path().join("far.txt");
    for redirect in [
        format!("puts(\"hello\"); freopen({far:?}, \"w\", stdout);"),
        format!("dup2(fileno(fopen({far:?}, \"w\")), 1);"),
        "freopen(\"/dev/null\", \"w\", stdout);".into(),
    ] {
        let source = spaced(&starting_with(&redirect));
        compare(&source, &[]).expect(2, "outside its working folder");
        compare(&closing(&source), &[]).expect(2, "outside its working folder");
    }
}

#[test]
fn every_run_gets_the_input_arguments_and_files() {
    let reader = starting_with("if (getchar() != '#') return 1;");
    compare(&reader, &["--input", NAME]).expect(0, "17 frames");
    compare(&reader, &["--input", "."]).expect(2, "is a folder");
    compare(&reader, &[]).expect(2, "never called the Rust");

    let folder = Folder::with(&reader);
    let (pipe, mut writer) = io::pipe().unwrap();
    writer.write_all(b"#").unwrap();
    drop(writer);
    let mut command = folder.command("compare", &["--mazes", "5", "--input", "/dev/stdin"]);
    folder.answer(command.stdin(pipe)).expect(0, "6 mazes").expect(0, "17 frames");

    let opens = "if (argc != 3 || argv[1][0] != '-' || !fopen(argv[2], \"r\")) return 1;";
    let folder =
        Folder::with(edit(&starting_with(opens), "main(void)", "main(int argc, char **argv)"));
    folder.write("data/m.txt", "0");
    for path in ["m.txt", "data/m.txt"] {
        let args = ["--mazes", "2", "--arg", "-v", "--arg", path, "--file", "data/m.txt"];
        folder.run("compare", &args).expect(0, "17 frames");
    }
    folder.write("m.txt", "1");
    folder.run("compare", &["--file", "m.txt", "--file", "data/m.txt"]).expect(2, "same name");
    folder.run("compare", &["--file", "data"]).expect(2, "not a regular file");
}

#[test]
fn never_identical_without_rust() {
    compare("int main(void) { return 0; }", &[]).expect(2, "`ringmaze fit`");
    compare(&starting_with("return 0;"), &[]).expect(2, "never called the Rust");
    compare(&starting_with("__builtin_trap();"), &[]).expect(2, "no proof");
    let renamed = "#define enqueue a\n#define dequeue b\n#define visit c\n#define print_maze d\n";
    compare(&[renamed, SOURCE].concat(), &[]).expect(2, "never called the Rust");
}

#[test]
fn a_program_that_binds_by_hand_is_told_what_to_compare() {
    let bound = format!("#include \"ringmaze.h\"\n{}", starting_with("RINGMAZE_BIND();"));
    let include = concat!("-I", env!("CARGO_MANIFEST_DIR"), "/include");
    let archive = ARCHIVE.to_str().unwrap();
    compare(&bound, &[]).expect(2, "version from before");
    compare(&bound, &["--", include, archive]).expect(2, "version from before");
    let flags = ["--", include, "-include", "ringmaze_dropin.h", archive];
    compare(SOURCE, &flags).expect(2, "version from before");
}

#[test]
fn a_program_that_differs_from_itself_is_not_blamed_on_the_library() {
    let source = starting_with("printf(\"%d\", (int)getpid());");
    compare(&source, &[]).expect(2, "own functions already differ");
}

#[test]
fn endless_programs_are_stopped() {
    for endless in ["for (;;);", "for (;;) putchar('x');", "fclose(stdout); for (;;);"] {
        compare(&starting_with(endless), &["--timeout", "1"]).expect(2, "did not end within 1 s");
    }
}

#[test]
fn mazes_that_cannot_be_compared_are_counted_apart() {
    let cases = [
        ("for (;;) puts(\"again\");", "did not end"),
        ("abort();", "both builds crash"),
        ("visit(0, MAX_COL);", "own C goes outside an array"),
    ];
    for (statement, reason) in cases {
        let only_if_empty = format!(
            "int walls = 0; for (int i = 0; i < 25; i++) walls += maze[i / 5][i % 5]; \
             if (!walls) {statement}"
        );
        let answer = compare(&starting_with(&only_if_empty), &[]).expect(0, "identical: 20 mazes");
        answer.expect(0, "On 1 other maze").expect(0, reason);
    }
    compare(&starting_with("visit(0, MAX_COL);"), &[]).expect(1, "own C goes outside an array");
}

#[test]
fn a_harmless_peek_past_the_edge_excuses_no_difference() {
    let peeks = starting_with("volatile int col = MAX_COL; col = maze[0][col];");
    compare(&edit(&peeks, "full of queue", "full"), &[])
        .expect(1, "smallest maze")
        .expect(1, "may be the cause");
}

#[test]
fn a_verdict_survives_a_closed_stdout() {
    let folder = Folder::with(edit(SOURCE, "\"%d\"", "\"%d \""));
    let mut solve = Command::new(COMMAND);
    solve.arg("solve").arg(folder.write("shut.txt", "01\n10\n"));
    for mut command in [folder.command("compare", &[]), solve] {
        let (_, nobody_reads) = io::pipe().unwrap();
        assert_eq!(folder.answer(command.stdout(nobody_reads)).status, Some(1));
    }
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_no_folder_and_no_child() {
    use std::io::Read;
    for signal in ["-INT", "-TERM", "-QUIT"] {
        // Every child holds the pipe open, so it ends only when they all have.
        let place = tempfile::tempdir().unwrap();
        let pipe = place.path().join("alive");
        stdout(Command::new("mkfifo").arg(&pipe));
        let lingers = format!("fopen({pipe:?}, \"w\"); fork(); for (;;) sleep(1);");
        let folder = Folder::with(starting_with(&lingers));
        let mut child = folder.command("compare", &["--timeout", "600"]).spawn().unwrap();
        let opening = std::thread::spawn(|| fs::File::open(pipe).unwrap());
        while !opening.is_finished() {
            assert_eq!(child.try_wait().unwrap(), None, "the program never started");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let mut alive = opening.join().unwrap();
        stdout(Command::new("sh").args(["-c", "kill $0 $1", signal, &child.id().to_string()]));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(alive.read(&mut [0]).unwrap(), 0);
        assert_eq!(fs::read_dir(&folder.temporary).unwrap().count(), 0);
    }
}

#[test]
#[cfg(unix)]
fn no_run_dumps_core() {
    let limit = "struct rlimit core; getrlimit(RLIMIT_CORE, &core); if (core.rlim_cur) return 1;";
    let folder = Folder::with(format!("#include <sys/resource.h>\n{}", starting_with(limit)));
    let command = folder.command("compare", &["--mazes", "0"]);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "ulimit -c $(ulimit -H -c); exec \"$@\"", "sh", COMMAND])
        .args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    folder.answer(&mut shell).expect(0, "17 frames");
}

#[test]
fn a_missing_archive_comes_with_advice() {
    let folder = Folder::with(SOURCE);
    let mut command = folder.command("compare", &[]);
    folder
        .answer(command.env("RINGMAZE_ARCHIVE", "gone.a"))
        .expect(2, "gone.a, which is not a file");
}
