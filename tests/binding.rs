//! Both ways in take programs as people write them, and refuse the ones that do not fit.

mod common;
use common::*;
use std::sync::LazyLock;

const SOURCE: &str = include_str!("../c_tests/maze.c");
static EXPECTED: LazyLock<String> = LazyLock::new(|| Program::build(&[SOURCE], &STRICT).stdout());

/// A program whose own functions would give it away.
fn marked() -> String {
    let source = edit(SOURCE, "**********", "from C");
    let source = edit(&source, "] = SEEN", "] = SEEN + 1");
    edit(&edit(&source, "tail += 1", "tail += 2"), "head += 1", "head += 3")
}

/// The program before its four bodies, the bodies, and the rest.
fn parts(source: &str) -> [&str; 3] {
    let start = source.find("void enqueue(struct point entry)\n").unwrap();
    let end = source.find("static void try_step").unwrap();
    [&source[..start], &source[start..end], &source[end..]]
}

fn without_bodies(source: &str) -> String {
    let [top, _, rest] = parts(source);
    [top, rest].concat()
}

fn bound(source: &str) -> String {
    let source = edit(source, "#include <stdio.h>", "#include <stdio.h>\n#include \"ringmaze.h\"");
    edit(&source, "visit(0, 0);", "RINGMAZE_BIND();\nvisit(0, 0);")
}

fn runs_on_rust(sources: &[&str], flags: &[&str]) {
    assert_eq!(Program::build(sources, flags).stdout(), *EXPECTED, "{flags:?}");
}

fn runs_both_ways(source: &str, flags: &[&str]) {
    runs_on_rust(&[source], &[flags, &DROPIN].concat());
    runs_on_rust(&[&bound(&without_bodies(source))], flags);
}

#[test]
fn every_optimization_level_and_dialect() {
    let levels: [&[&str]; 6] = [
        &["-O0", "-std=c89", "-pedantic"],
        &["-O1", "-std=c99", "-pedantic"],
        &["-O2", "-fvisibility=hidden"],
        &["-O3", "-std=c17", "-pedantic"],
        &["-Os", "-fcommon"],
        &["-O3", "-flto"],
    ];
    for flags in levels {
        runs_both_ways(&marked(), &[flags, &STRICT].concat());
    }
}

#[test]
fn static_globals_and_renamed_macros() {
    let mut source = marked();
    for global in ["int maze[", "struct point queue[", "int head,"] {
        source = edit(&source, global, &format!("static {global}"));
    }
    for (from, to) in [("MAX_ROW", "rows"), ("MAX_COL", "cols"), ("MAX_LEN", "capacity")] {
        source = edit(&source, from, to);
    }
    runs_both_ways(&source, &["-O3", "-flto"]);
}

#[test]
fn spellings_of_main() {
    for main in [
        "int main()",
        "main()",
        "int\nmain (int argc, char **argv, char *envp[])",
        "int main(argc, argv) int argc; char **argv;",
        "int main(void);\nint again(void) { return main(); }\nsigned main(void)",
    ] {
        runs_both_ways(&edit(&marked(), "int main(void)", main), &["-std=gnu89"]);
    }
    let source = edit(&marked(), "int main(void)", "void main(void)");
    let output = Program::build(&[&edit(&source, "return 0;", "return;")], &DROPIN).output();
    assert_eq!(output.stdout, EXPECTED.as_bytes());
}

#[test]
fn a_programs_own_bool_uint32_t_and_feature_macros() {
    let own = "#define _GNU_SOURCE\n#include <string.h>\n\
               typedef enum { false, true } bool;\n\
               char *(*gnu_only)(const char *, int) = strchrnul;\n";
    let flags = ["-std=gnu11", "-Werror"];
    runs_both_ways(&format!("{own}typedef unsigned uint32_t;\n{}", marked()), &flags);

    let clashing = format!("{own}typedef unsigned long uint32_t;\n{}", marked());
    runs_on_rust(&[&clashing], &[flags, DROPIN].concat());
    let by_hand = bound(&without_bodies(&clashing));
    runs_on_rust(&[&edit(&by_hand, "ringmaze.h", "ringmaze_bind.h")], &flags);
}

#[test]
fn several_files() {
    let source = marked();
    let [top, bodies, rest] = parts(&source);
    let declarations = "#include <stdio.h>\n#define MAX_ROW 5\n#define MAX_COL 5\n\
        #define MAX_LEN 3\nenum { OPEN, SEEN = 2 };\nstruct point { int row, col; };\n\
        extern int maze[5][5], head, tail, queue_len;\nextern struct point queue[3];\n\
        struct point dequeue(void);\nvoid visit(int, int), print_maze(void);\n";
    let (bodies, main) = ([declarations, bodies].concat(), [declarations, rest].concat());
    for level in ["-O0", "-flto"] {
        runs_on_rust(&[top, &bodies, &main], &[["-O2", level], DROPIN].concat());
        runs_on_rust(&[top, &bound(&main)], &["-O2", level]);
    }
}

#[test]
fn types_that_do_not_fit_are_named() {
    let point = "struct_point_to_be_just_int_row_then_int_col";
    for (from, to, needs) in [
        ("int row, col;\n};", "int row, col, before;\n};", point),
        ("int row, col;\n};", "int col, row;\n};", point),
        ("int row, col;\n};", "float row, col;\n};", point),
        ("int maze[", "char maze[", "maze_to_be_a_2d_array_of_int"),
        ("int maze[", "float maze[", "maze_to_be_a_2d_array_of_int"),
        ("point queue[MAX_LEN]", "point *queue", "queue_to_be_an_array_of_struct_point"),
        ("int head, tail,", "short head; int tail,", "head_to_be_an_int"),
        ("int head, tail,", "long tail; int head,", "tail_to_be_an_int"),
        ("tail, queue_len;", "tail; unsigned queue_len;", "queue_len_to_be_an_int"),
    ] {
        let source = edit(SOURCE, from, to);
        for errors in [
            Program::try_build(&[&source], &DROPIN).unwrap_err(),
            Program::try_build(&[&bound(&without_bodies(&source))], &[]).unwrap_err(),
        ] {
            let named = |line: &str| line.contains("error") && line.contains(needs);
            assert!(errors.lines().any(named), "{to}: {errors}");
        }
    }
}

#[test]
fn static_functions_do_not_compile() {
    for function in ["void enqueue(", "struct point dequeue(", "void visit(", "void print_maze("] {
        let source = edit(SOURCE, function, &format!("static {function}"));
        let name = function.rsplit(' ').next().unwrap().trim_end_matches('(');
        for errors in [
            Program::try_build(&[&source], &["-c", "-w", DROPIN[0], DROPIN[1]]).unwrap_err(),
            Program::try_build(&[&bound(&source)], &["-c", "-w"]).unwrap_err(),
        ] {
            assert!(errors.to_lowercase().contains("static") && errors.contains(name), "{errors}");
        }
    }
}

#[test]
fn a_program_that_never_bound_is_told_how() {
    for program in [
        Program::build(&[&without_bodies(SOURCE)], &[]),
        Program::build(&[&edit(SOURCE, "int main(", "int (main)(")], &DROPIN),
    ] {
        let output = program.output();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), errors.lines().count()), (Some(1), 1));
        assert!(errors.contains("RINGMAZE_BIND") && errors.contains("-include ringmaze_dropin.h"));
    }
}
