//! The library serves every dialect as the program's own functions would.

mod common;
use common::dialects::*;
use common::*;
use std::collections::HashSet;

const CALLS: &str = include_str!("../c_tests/dialect_calls.c");
const UNDEFINED: i32 = 77;
const LEVELS: [&[&str]; 5] =
    [&["-O0"], &["-O1", "-std=c99", "-pedantic"], &["-O2", "-fPIC"], &["-Os"], &["-O3", "-flto"]];

/// Runs both builds on several seeds. Returns how many runs were defined to their end.
fn matches_its_own_functions(dialect: &Dialect, flags: &[&str]) -> usize {
    let source = dialect.with_main(Bodies::Checked, CALLS);
    let own = Program::build(&[&source], &[&format!("-DUNDEFINED={UNDEFINED}")]);
    let flags = [flags, &STRICT, &["-Wno-unused-parameter"]].concat();
    let rust =
        Program::fitted(&dialect.header(), &[&dialect.with_main(Bodies::Trapping, CALLS)], &flags);
    let defined = |seed: &u32| {
        let [own, rust] =
            [&own, &rust].map(|program| program.command().arg(seed.to_string()).output().unwrap());
        let defined = own.status.code() != Some(UNDEFINED);
        let agrees = if defined {
            own == rust
        } else {
            // The library goes on from there, and either says so or was about to exit.
            let rest = rust.stderr.strip_prefix(&own.stderr[..]);
            let exits = [&dialect.full, &dialect.empty].into_iter().flatten();
            let exits = exits.into_iter().any(|guard| guard.goes_on && guard.exit.is_some());
            rust.stdout.starts_with(&own.stdout)
                && rust.status.code().is_some()
                && rest.is_some_and(|rest| exits || rest.starts_with(b"ringmaze: "))
        };
        assert!(agrees, "seed {seed}, {flags:?}\n{}\n{source}", dialect.header());
        defined
    };
    (0..8).filter(defined).count()
}

#[test]
fn random_dialects_match_their_own_functions() {
    let count = std::env::var("RINGMAZE_DIALECTS").map_or(40, |count| count.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut defined, mut tried) = (0, HashSet::new());
    for flags in LEVELS.iter().cycle().take(count) {
        let dialect = Dialect::random(&mut rng);
        defined += matches_its_own_functions(&dialect, flags);
        tried.extend([dialect.head_step, dialect.tail_step]);
        tried.extend(dialect.third_field);
        tried.extend(dialect.full.iter().chain(&dialect.empty).map(|guard| guard.when));
    }
    if count < 40 {
        return; // Too few to have met every choice.
    }
    assert!((count * 4..count * 8).contains(&defined), "{defined} runs were defined");
    for choice in
        [&STEPS[..], &FULL_TESTS, &EMPTY_TESTS, &THIRD_FIELDS, STACKS.as_flattened()].concat()
    {
        assert!(tried.contains(&choice), "no dialect had {choice:?}");
    }
}

/// A header with only what differs from the defaults.
const TEXTBOOK: &str = r#"
#define enqueue RINGMAZE_ENQUEUE
#define dequeue RINGMAZE_DEQUEUE
#define visit RINGMAZE_VISIT
#define print_maze RINGMAZE_PRINT_MAZE
#define RINGMAZE_FIELD_3 RINGMAZE_BEFORE_HEAD
#define RINGMAZE_CELL_GAP " "
#define RINGMAZE_ROW_END " \n"
#define RINGMAZE_FRAME_END "*********\n"
#include "ringmaze_dialect.h"
"#;

fn expected() -> String {
    Program::build(&[&Dialect::textbook().program()], &[]).stdout()
}

#[test]
fn static_and_volatile_globals() {
    for qualifier in ["static", "volatile"] {
        let mut source = Dialect::textbook().trapping_program();
        for global in ["int maze[", "struct point queue[", "int head,"] {
            source = edit(&source, global, &format!("{qualifier} {global}"));
        }
        assert_eq!(Program::fitted(TEXTBOOK, &[&source], &["-O3", "-flto"]).stdout(), expected());
    }
}

#[test]
fn functions_in_another_file_or_bound_by_hand() {
    let dialect = Dialect { order: Order::BelowMain, ..Dialect::textbook() };
    let source = dialect.trapping_program();
    let (main, bodies) = source.split_at(source.rfind("void enqueue(").unwrap());
    let bodies = format!("struct point {{ int row, col, predecessor; }};\n{bodies}");
    for flags in [["-O0", "-std=c99"], ["-flto", "-std=c99"], ["-flto", "-std=c2x"]] {
        let program = Program::fitted(TEXTBOOK, &[main, &bodies], &[&["-O2"], &flags[..]].concat());
        assert_eq!(program.stdout(), expected());
    }
    let by_hand =
        edit(&edit(main, "int main(", "int (main)("), "search();", "RINGMAZE_BIND(); search();");
    assert_eq!(Program::build(&[&[TEXTBOOK, &by_hand].concat()], &[]).stdout(), expected());
}

#[test]
fn a_name_that_is_not_served_stays_the_programs() {
    let mut dialect = Dialect::textbook();
    (dialect.names.visit, dialect.names.printer) = (None, Some("show"));
    let own = "int visit[3] = {7};\nint print_maze(int n) { return n + visit[0]; }\n\
               int main(void) { search(); return print_maze(-7); }\n";
    let program =
        Program::fitted(&dialect.header(), &[&dialect.with_main(Bodies::Trapping, own)], &[]);
    assert_eq!(program.stdout(), expected());
}

#[test]
fn a_linear_queue_stops_at_its_end() {
    let dialect = Dialect { capacity: 2, ..Dialect::textbook() };
    let main = r#"int main(void) {
        visit(0, 0); visit(1, 0); visit(1, 1);
        dequeue(); dequeue();
        printf("%d %d", dequeue().predecessor, maze[1][1]);
        printf(" %d %d", head, tail);
        return 0;
    }"#;
    let output =
        Program::fitted(TEXTBOOK, &[&dialect.with_main(Bodies::Trapping, main)], &[]).output();
    assert_eq!(output.stdout, b"0 2 2 2");
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "ringmaze: enqueue with tail 2 is outside the queue; the point is dropped\n\
         ringmaze: dequeue with head 2 is outside the queue; the point is zeros\n"
    );
}

#[test]
fn a_header_that_does_not_describe_the_program_does_not_compile() {
    let source = Dialect::textbook().program();
    for (setting, from, to, words) in [
        ("", ", predecessor", ", predecessor, depth", "a_point_of_two_ints_or_of_three"),
        ("", "queue[MAX_LEN + 0]", "*queue", "queue_to_be_an_array"),
        ("", "int head, tail", "long head; int tail", "head_to_be_an_int"),
        ("", "int maze[", "const int maze[", "maze_not_to_be_const"),
        ("", "void enqueue(", "int enqueue(", "ringmaze_enqueue3"),
        ("", "void enqueue(", "static void enqueue(", "declaration"),
        ("", "void visit(", "static void visit(", "declaration"),
        ("#define RINGMAZE_CAPACITY 513", "", "", "capacity_to_be_within_the_queue"),
        ("#define RINGMAZE_HEAD head\n#define RINGMAZE_HEAD_STEP RINGMAZE_POP", "", "", "has no"),
        ("#define RINGMAZE_FULL_WHEN RINGMAZE_COUNT_IS_N", "", "", "needs RINGMAZE_COUNTER"),
    ] {
        let header = [setting, TEXTBOOK].concat();
        let errors = Program::try_fitted(&header, &[&edit(&source, from, to)], &[]).unwrap_err();
        assert!(
            errors.lines().any(|line| line.contains("error") && line.contains(words)),
            "{errors}"
        );
    }
}
