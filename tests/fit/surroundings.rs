//! Whatever a function calls or depends on, the library does the same or does not serve it.

use super::*;

const EMPTY: &str = "puts(\"empty queue, cannot dequeue!\");";

/// `main` never takes from an empty ring, so whole runs cannot help here.
#[test]
fn what_the_library_cannot_repeat_is_refused() {
    for (statement, cause) in [
        ("puts(\"empty\"); fflush(stdout);", "uses `fflush`"),
        ("_Exit(1);", "uses `_Exit`"),
        ("errno = EDOM;", "uses `errno`"),
        ("printf(\"%m\\n\");", "depends on `errno`"),
        ("fprintf(stderr, \"%'d\\n\", 1000);", "depends on the locale"),
        ("puts(__FILE__);", "`__FILE__`"),
        ("printf(\"%.3s\", __DATE__);", "`__DATE__`"),
        ("\n#ifdef __OPTIMIZE__\nputs(\"fast\");\n#endif\n", "`dequeue"),
        ("if (puts(\"empty\") == EOF) exit(3);", "whether its printing failed"),
        ("assert(!\"empty\");", "-DNDEBUG"),
    ] {
        refused(&with_headers(OURS, &[(EMPTY, statement)]), &["`dequeue", cause]);
    }
}

#[test]
fn a_printer_that_flushes_stays_in_c() {
    let source = with_headers(
        OURS,
        &[
            ("*\");", "*\"); fflush(stdout);"),
            ("print_maze();", "print_maze(); fputs(\"logged\\n\", stderr);"),
            // These two are the same in every build.
            (EMPTY, "printf(\"%s:%d\", __func__, __LINE__);"),
        ],
    );
    let header = left_in_c(&source, &["`print_maze` stays in C: it uses `fflush`"]);
    let line = source.lines().position(|line| line.contains("__LINE__")).unwrap() + 1;
    assert!(header.contains(&format!("EMPTY_MESSAGE \"dequeue:{line}\"")), "{header}");
}

#[test]
fn a_function_that_would_see_its_new_name_is_refused() {
    let source = with_headers(
        OURS,
        &[("enqueue(entry);", "enqueue(entry); if (rand() < 0) puts(__func__);")],
    );
    refused(&source, &["`ringmaze_own_visit`", "another name"]);
}

#[test]
fn a_printf_of_the_programs_own_is_refused() {
    let own = "int printf(const char *format, ...) { return !format; }";
    refused(&format!("{OURS}{own}"), &["its own `printf`"]);
}
