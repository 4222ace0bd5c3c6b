//! Holds the verdicts on generated programs against a model, and against the programs themselves.

use super::family::{Loop, Start, orders};
use super::*;
use fastrand::Rng;
use rayon::prelude::*;
use std::io::{Read, Write};
use std::process::Stdio;

const QUEUES: [Queue; 7] = [
    Queue::Counted,
    Queue::Spare,
    Queue::Masked,
    Queue::Linear,
    Queue::Restarting,
    Queue::Stack,
    Queue::WalkedBack,
];

/// Linked beside a program, to put the digits of `MAZE` in its table.
const LOADER: &str = "#include <stdlib.h>
    extern int maze[];
    __attribute__((constructor)) static void load(void) {
        const char *digits = getenv(\"MAZE\");
        for (int i = 0; digits[i]; i++) maze[i] = digits[i] - '0';
    }";

/// Seeds in a row go through every order, queue and kind of start.
fn generate(seed: usize) -> Member {
    let rng = &mut Rng::with_seed(seed as u64);
    let (rows, cols) = [(3, 4), (4, 3), (2, 6)][rng.usize(..3)];
    let mut member = Member::new(QUEUES[seed % 7], &orders()[seed * 5 % 24], (rows, cols));
    member.start_from =
        [Start::Input, Start::Arguments, Start::Mark, Start::Fixed, Start::Fixed][seed % 5];
    member.form =
        [Loop::MarksLate, Loop::StepsOnce, Loop::Plain, Loop::Plain, Loop::Plain][rng.usize(..5)];
    member.maze.fill_with(|| rng.u8(..5) == 0);
    if rng.bool() {
        [member.start, member.goal] = [0, rows - 1].map(|row| (row, rng.usize(..cols)));
    }
    // A wall keeps its table from being blank, which would be taken for one that is loaded.
    let [start, goal] = [member.start, member.goal].map(|(row, col)| row * cols + col);
    (member.maze[(start + 2) % (rows * cols)], member.maze[start], member.maze[goal]) =
        (true, false, false);
    member.has_spare_tables = rng.bool();
    member.second_ring = (rng.u8(..4) == 0).then_some(rows * cols);
    member
}

/// A real build, which stops at an index outside its array.
fn build(member: &Member, slots: usize) -> Program {
    let flags = ["-w", "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];
    Program::build(&[&member.source(slots), LOADER], &flags)
}

/// What it prints from `member`'s start, up to a limit, and whether it then ended well.
fn run(program: &Program, member: &Member, digits: &str) -> (Vec<u8>, bool) {
    let (row, col) = member.start;
    let mut command = program.command();
    command.env("MAZE", digits).args([row, col].map(|it| it.to_string()));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // One that reads no input may be gone already.
    _ = write!(child.stdin.take().unwrap(), "{row} {col}");
    let mut output = Vec::new();
    child.stdout.take().unwrap().take(4096).read_to_end(&mut output).unwrap();
    (output, child.wait().unwrap().success())
}

/// The same program, from each start that it can be given.
fn from_every_start(member: &Member) -> Vec<Member> {
    let (rows, cols) = member.size;
    let starts = (0..rows * cols).map(|at| (at / cols, at % cols));
    let starts = starts.filter(|&start| member.start_from != Start::Fixed || start == member.start);
    starts.map(|start| Member { start, ..member.clone() }).collect()
}

/// Checks one length of queue, and returns the advice.
fn holds_at(member: &Member, slots: usize, roomy: &Program) -> Option<usize> {
    let answer = check(&member.source(slots));
    let context = format!("{member:?}\n{answer:?}");
    let found = (answer.start, answer.goal, answer.slots, answer.needs, answer.worst);
    let model =
        (member.start, Some(member.goal), slots, member.needs(&member.maze), member.worst());
    assert_eq!(found, model, "{context}");
    // In two rows, no cell can step both up and down.
    assert!(answer.order == member.order || member.size.0 == 2, "{context}");
    assert_eq!(answer.any_start, member.start_from != Start::Fixed, "{context}");
    assert_eq!(
        answer.other_arrays,
        Vec::from_iter(member.second_ring.map(|_| "ring2")),
        "{context}"
    );
    assert_eq!(answer.maze.is_some(), slots < answer.worst, "{context}");
    assert_eq!(answer.proved, slots >= answer.safe, "{context}");
    assert_eq!(answer.advice.is_none(), answer.proved, "{context}");
    let is_ring = matches!(member.queue, Queue::Counted | Queue::Spare | Queue::Masked);
    let is_exact = member.form == Loop::Plain && is_ring && !answer.any_start;
    assert!(answer.safe == answer.worst || !is_exact, "{context}");

    let real = build(member, slots);
    if let Some(rows) = &answer.maze {
        let digits = rows.concat();
        assert_ne!(run(&real, member, &digits), run(roomy, member, &digits), "{context}");
    }
    for moved in from_every_start(member).iter().filter(|_| answer.proved) {
        let walls = moved.worst_maze();
        let digits = moved.digits(&walls);
        assert!(moved.needs(&walls) <= answer.safe, "from {:?}: {context}", moved.start);
        assert_eq!(run(&real, moved, &digits), run(roomy, moved, &digits), "{digits}: {context}");
    }
    answer.advice
}

/// At a length that just fails, at the one that is advised, and at one that just does.
fn holds(seed: usize) {
    let member = &generate(seed);
    let (worst, roomy) = (member.worst(), &build(member, 256));
    let too_few = match member.queue {
        Queue::Masked => worst.next_power_of_two() / 2,
        _ => worst - 1,
    };
    // One slot may not show what kind of queue it is.
    let advice = holds_at(member, too_few.max(2), roomy).unwrap_or(worst.next_power_of_two());
    assert_eq!(holds_at(member, advice, roomy), None, "{member:?}");
    if advice != worst && member.queue != Queue::Masked {
        holds_at(member, worst, roomy);
    }
}

#[test]
fn the_verdicts_on_each_kind_of_queue_are_true() {
    (0..QUEUES.len()).for_each(holds);
}

#[test]
#[ignore = "checks about 40 programs, or more with RINGMAZE_PROGRAMS"]
fn the_verdicts_in_every_order_are_true() {
    let count = std::env::var("RINGMAZE_PROGRAMS").map_or(17, |count| count.parse().unwrap());
    (QUEUES.len()..QUEUES.len() + count).into_par_iter().for_each(holds);
}
