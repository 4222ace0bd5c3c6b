//! Both ways in take programs as people write them, and refuse the ones that do not fit.

mod common;
use common::dialects::Dialect;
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
fn globals_that_are_declared_or_renamed_by_macros() {
    let twice = "#define DECLARE(name) extern int name[5][5], name[5][5];\nDECLARE(maze)\n";
    runs_both_ways(&[twice, &marked()].concat(), &STRICT);
    runs_both_ways(&edit(&marked(), "maze[", "grid["), &[&["-Dmaze=grid"], &STRICT[..]].concat());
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
        ("int maze[", "const int maze[", "maze_not_to_be_const"),
        ("int maze[", "const volatile int maze[", "maze_not_to_be_const"),
        ("struct point queue[", "const struct point queue[", "queue_not_to_be_const"),
        ("int head, tail,", "const int head; int tail,", "head_not_to_be_const"),
        ("int head, tail,", "const int tail; int head,", "tail_not_to_be_const"),
        ("tail, queue_len;", "tail; const int queue_len;", "queue_len_not_to_be_const"),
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
fn a_program_in_another_dialect_is_sent_to_fit() {
    let renamed = |from, to| edit(SOURCE, from, to);
    for source in [
        Dialect::textbook().program(),
        Dialect { third_field: None, ..Dialect::textbook() }.program(),
        Dialect { typedef: true, ..Dialect::textbook() }.program(),
        renamed("tail", "tial"),
        renamed("maze[", "map["),
        renamed("queue[", "ring["),
        renamed("row", "y"),
        renamed("void visit(", "int visit("),
    ] {
        for standard in ["-std=gnu17", "-std=c99"] {
            let errors =
                Program::try_build(&[&source], &[standard, DROPIN[0], DROPIN[1]]).unwrap_err();
            assert!(errors.contains("ringmaze fit"), "{errors}");
        }
    }
}

#[test]
fn volatile_globals() {
    let mut source = marked();
    for global in ["int maze[", "struct point queue[", "int head,"] {
        source = edit(&source, global, &format!("volatile {global}"));
    }
    runs_both_ways(&source, &[&["-O2"], &STRICT[..]].concat());
}

#[test]
fn globals_with_the_names_of_libc_functions() {
    let own = "int write, exit, abort, snprintf, strlen, read, open, raise;\n";
    let source = edit(&marked(), "visit(0, 0);", "visit(0, 0); visit(-3, 70);");
    let flags = ["-std=c89", "-fno-builtin", DROPIN[0], DROPIN[1]];
    let output = Program::build(&[&[own, &source].concat()], &flags).output();
    assert_eq!(output.stderr, b"ringmaze: visit(-3, 70) is outside the maze; ignored\n");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), EXPECTED.as_bytes()));

    let unbound = Program::build(&[&[own, &without_bodies(SOURCE)].concat()], &flags[..2]).output();
    assert_eq!(unbound.status.code(), Some(1));
}

#[test]
fn an_unbound_program_keeps_what_it_had_printed() {
    let source = "#include <stdio.h>\nvoid print_maze(void);\n\
                  int main(void) { printf(\"so far\"); print_maze(); return 0; }\n";
    let output = Program::build(&[source], &[]).output();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"so far"[..]));
}

#[test]
fn start_up_code_and_assembly_take_the_flag_too() {
    let start_up = "extern int main(void);\nint reset(void) { return main(); }\n";
    let inside = "int restart(void) { extern int main(void); return main(); }\n";
    let announced = format!("int main(void);\n{}", marked());
    runs_on_rust(&[start_up, inside, &announced], &[&STRICT[..], &DROPIN].concat());

    let assembly = tempfile::Builder::new().suffix(".S").tempfile().unwrap();
    std::fs::write(&assembly, ".text\nmain:\n").unwrap();
    let object = tempfile::NamedTempFile::new().unwrap();
    for header in ["ringmaze_dropin.h", "ringmaze_dialect.h"] {
        stdout(
            cc().args(["-c", "-include", header]).arg(assembly.path()).arg("-o").arg(object.path()),
        );
    }
}

#[test]
fn the_drop_in_links_no_rust_runtime() {
    let program = std::fs::read(Program::build(&[SOURCE], &DROPIN).path()).unwrap();
    let mentions = |word: &[u8]| program.windows(word.len()).any(|window| window == word);
    assert!(mentions(b"ringmaze_bind") && !mentions(b"panicking"));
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
        assert!(errors.contains("runs constructors") && errors.contains("written as main(...)"));
    }
}
