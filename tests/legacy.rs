//! The four functions behave as the C ones do.

mod common;
use common::*;

fn both_ways(source: &str, flags: &[&str]) -> String {
    let own = Program::build(&[source], flags).stdout();
    let rust = Program::build(&[source], &[flags, &DROPIN].concat()).stdout();
    assert!(own == rust, "the outputs differ for\n{source}");
    own
}

#[test]
fn random_calls_leave_the_same_output_and_globals() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..6).map(|_| (rng.usize(1..30), rng.usize(1..30), rng.usize(1..40)));
    for (seed, (rows, cols, capacity)) in random.chain([(1, 1, 1), (2, 5000, 2)]).enumerate() {
        let source = edit(&resized(rows, cols, capacity, "0"), "int main(", "int unused(")
            + include_str!("../c_tests/random_calls.c");
        let output = both_ways(&source, &["-O2", &format!("-DSEED={seed}")]);
        for reached in ["full of queue", "empty queue", "**********"] {
            assert!(output.contains(reached), "seed {seed} never printed {reached}");
        }
    }
}

#[test]
fn random_mazes_print_the_same() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut found = 0;
    for _ in 0..10 {
        let (rows, cols) = (rng.usize(1..14), rng.usize(1..14));
        let cells: String =
            (0..rows * cols).map(|_| ["1,", "-37,", "0,"][rng.usize(..10).min(2)]).collect();
        let output = both_ways(&resized(rows, cols, rng.usize(1..10), &cells), &[]);
        found += usize::from(output.ends_with("there is a path!"));
    }
    assert!((1..10).contains(&found), "both endings should occur");
}

#[test]
fn a_ring_of_no_slots_is_always_full() {
    let output = both_ways(&resized(2, 2, 0, "0"), &[]);
    assert_eq!(output, "full of queue, cannot enqueue!\n");
}

#[test]
fn the_two_sides_are_different_code() {
    let source = edit(&harness(), "**********", "from C");
    let own = Program::build(&[&source], &[]).stdout();
    let rust = Program::build(&[&source], &DROPIN).stdout();
    assert_eq!(own.matches("from C").count(), 17);
    assert_eq!(rust, own.replace("from C", "**********"));
}

#[test]
fn what_the_original_leaves_undefined_is_defined() {
    let output = Program::build(&[include_str!("../c_tests/undefined.c")], &STRICT).output();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    assert_eq!(output.stdout, b"empty queue, cannot dequeue!\n");
    assert_eq!(errors.matches("is outside the maze; ignored\n").count(), 4);
    assert!(errors.contains("visit(-2147483648, -2147483648)"));
}
