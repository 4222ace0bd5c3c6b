//! The bare command and `ringmaze compare`.
#![cfg(feature = "cli")]

mod common;
use common::*;
use std::{fs, process::Command};

const SOURCE: &str = include_str!("../c_tests/maze.c");
const COMMAND: &str = env!("CARGO_BIN_EXE_ringmaze");

/// Compares `source` in a folder of its own, and checks the status and a phrase of the answer.
fn expect(source: &str, args: &[&str], env: &[(&str, &str)], status: i32, phrase: &str) {
    let folder = tempfile::tempdir().unwrap();
    let name = "my $(maze); 'a'.c";
    fs::write(folder.path().join(name), source).unwrap();
    let output = Command::new(COMMAND)
        .args(["compare", name])
        .args(args)
        .env("RINGMAZE_ARCHIVE", &*ARCHIVE)
        .envs(env.iter().copied())
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    assert!(said.contains(phrase), "{said}");
    assert_eq!(said.contains("identical"), status == 0, "{said}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "the folder changed");
}

fn starting_with(statement: &str) -> String {
    edit(SOURCE, "visit(0, 0);", &format!("{statement} visit(0, 0);"))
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
fn identical_runs() {
    expect(&harness(), &[], &[], 0, "identical: 17 frames");
    expect(&starting_with("fclose(fopen(\"litter\", \"w\"));"), &[], &[], 0, "17 frames");
    expect(&edit(SOURCE, "return 0;", "return 7;"), &[], &[], 0, "exit status: 7");
    let reader = starting_with("if (getchar() != '/') return 1;");
    expect(&reader, &["--input", "my $(maze); 'a'.c"], &[], 0, "17 frames");
}

#[test]
fn flags_and_cc_reach_the_compiler() {
    let source = edit(SOURCE, "#define MAX_LEN 3", "");
    expect(&source, &["--", "-DMAX_LEN=3", "-O2"], &[], 0, "17 frames");
    expect(&source, &[], &[("CC", "cc -DMAX_LEN=3")], 0, "17 frames");
    expect(&source, &[], &[], 2, "MAX_LEN");
    expect(SOURCE, &[], &[("CC", "no-such-cc")], 2, "no-such-cc");
    expect(&edit(SOURCE, "int maze[", "char maze["), &[], &[], 2, "ringmaze_needs_maze");
}

#[test]
fn differences() {
    let source = edit(SOURCE, "] = SEEN", "] = row == 2 && col == 1 ? 3 : SEEN");
    let place = "frame 3, line 3 (line 15 of the output), column 2:\n  C:    \"23000\\n\"";
    expect(&source, &[], &[], 1, place);
    let source = edit(&edit(SOURCE, "tail += 1", "tail += 4"), "return 0;", "return tail;");
    expect(&source, &[], &[], 1, "end differently");
}

#[test]
fn never_identical_without_rust() {
    expect("int main(void) { return 0; }", &[], &[], 2, "does not build with the library");
    expect(&starting_with("return 0;"), &[], &[], 2, "never called the Rust");
    expect(&starting_with("__builtin_trap();"), &[], &[], 2, "no proof");
    let renamed = "#define enqueue a\n#define dequeue b\n#define visit c\n#define print_maze d\n";
    expect(&[renamed, SOURCE].concat(), &[], &[], 2, "never called the Rust");
}

#[test]
fn endless_programs_are_stopped() {
    for endless in ["for (;;);", "for (;;) putchar('x');", "fclose(stdout); for (;;);"] {
        expect(&starting_with(endless), &["--timeout", "1"], &[], 2, "did not end within 1 s");
    }
}

#[test]
fn a_missing_archive_comes_with_advice() {
    expect(SOURCE, &[], &[("RINGMAZE_ARCHIVE", "gone.a")], 2, "cargo build --release");
}
