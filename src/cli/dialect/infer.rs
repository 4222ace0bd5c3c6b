//! Reads a dialect off trials, one part at a time. Each part is the choice that explains the most.
//!
//! Nothing here has to be right: the whole guess is then held against every trial.

use super::course::Course;
use super::model::{Hypothesis, LibraryModel, Match};
use super::plan::FIRST_LABEL;
use crate::driver::{CallEnd, Parts, Trial, UNSET};
use crate::program::Role;
use memchr::memmem;
use ringmaze::internal::choices::{Choice, Field, IndexStep, Test};
use ringmaze::internal::dialect::{Dialect, FrameFormat, Guard, Stream};

pub const NO_GUARD: Guard =
    Guard { when: Test::Never, message: b"", stream: Stream::Stdout, goes_on: false, exit: None };

/// What a header says by saying nothing.
pub const PLAINEST: Dialect = Dialect {
    head_step: IndexStep::Linear,
    tail_step: IndexStep::Linear,
    full: NO_GUARD,
    empty: NO_GUARD,
    format: FrameFormat { frame_end: b"", ..Dialect::ORIGINAL.format },
    ..Dialect::ORIGINAL
};

/// The choices that make sense for a program: a stack has no head, and a counter may be missing.
fn choices<C: Choice>(parts: &Parts) -> impl Iterator<Item = C> {
    let lacks = [("head", parts.is_stack()), ("counter", !parts.has_counter())];
    let is_possible = move |it: &C| lacks.iter().all(|&(word, lacks)| !lacks || !it.mentions(word));
    C::ALL.iter().copied().filter(is_possible)
}

fn of_role(trials: &[Trial], role: Role) -> impl Iterator<Item = &Trial> + Clone {
    trials.iter().filter(move |trial| trial.call.role == role)
}

/// Guesses with the capacity and both steps filled in, from the trials of `Planner::strides`.
pub fn movements(
    model: &mut LibraryModel,
    parts: &Parts,
    strides: &[Trial],
) -> Vec<Hypothesis<'static>> {
    let array_len = parts.queue.len as i32;
    let mut capacities = vec![array_len];
    for role in Role::QUEUE.into_iter().take(if parts.is_stack() { 1 } else { 2 }) {
        // A ring turns, or a guard stops the index, at the capacity or just before it.
        let turn = first_turn(model, array_len, strides, role);
        for capacity in turn.into_iter().flat_map(|turn| [turn + 1, turn]) {
            if (1..array_len).contains(&capacity) && !capacities.contains(&capacity) {
                capacities.push(capacity);
            }
        }
    }
    let hypothesis = |capacity| {
        let [tail_step, head_step] = [Role::Enqueue, Role::Dequeue].map(|role| {
            let misses = |&step: &IndexStep| misses(model, step, capacity, strides, role).len();
            let pops = parts.is_stack() && role == Role::Dequeue;
            let steps = choices::<IndexStep>(parts).filter(|step| step.pops() == pops);
            steps.min_by_key(misses).unwrap_or(IndexStep::Linear)
        });
        Hypothesis { dialect: Dialect { head_step, tail_step, ..PLAINEST }, capacity }
    };
    capacities.into_iter().map(hypothesis).collect()
}

/// The first index at which a function does not go straight on.
fn first_turn(
    model: &mut LibraryModel,
    array_len: i32,
    strides: &[Trial],
    role: Role,
) -> Option<i32> {
    let index = |trial: &Trial| {
        [trial.call.counters, trial.effect.counters].map(|counters| model.index(role, counters))
    };
    let stopped = of_role(strides, role).map(index).find(|[before, after]| before == after);
    let [linear, ahead] = [IndexStep::Linear, IndexStep::LinearAhead].map(|step| {
        misses(model, step, array_len, strides, role).first().copied().unwrap_or(i32::MAX)
    });
    let turn = linear.max(ahead).min(stopped.map_or(i32::MAX, |[at, _]| at));
    (turn < array_len).then_some(turn)
}

/// The indexes at which `step` is not how the function moves, leaving aside where a guard stops it.
fn misses<'a>(
    model: &mut LibraryModel,
    step: IndexStep,
    capacity: i32,
    strides: &'a [Trial],
    role: Role,
) -> Vec<i32> {
    let last = Course::of(step, capacity).last;
    let dialect = Dialect { head_step: step, tail_step: step, ..PLAINEST };
    let index = |trial: &'a Trial| (model.index(role, trial.call.counters), trial);
    let reachable: Vec<_> = of_role(strides, role).map(index).filter(|at| at.0 <= last).collect();
    let is_miss = |(_, trial): &(_, &Trial)| {
        let Trial { call, effect: own } = trial;
        let library = model.predict(&Hypothesis { dialect, capacity }, call);
        match own.end {
            CallEnd::Undefined => library.end != CallEnd::Undefined,
            CallEnd::Returns(_) if own.counters != call.counters || !own.queue.is_empty() => {
                (own.end, own.counters, &own.queue)
                    != (library.end, library.counters, &library.queue)
            }
            _ => false,
        }
    };
    reachable.into_iter().filter(is_miss).map(|(index, _)| index).collect()
}

/// Fills in the rest of a guess, from the trials of `Planner::sweep`.
pub fn complete<'a>(
    model: &mut LibraryModel,
    parts: &Parts,
    mut hypothesis: Hypothesis<'a>,
    trials: &'a [Trial],
) -> Hypothesis<'a> {
    for role in [Role::Enqueue, Role::Dequeue] {
        let candidates = with_guards(parts, hypothesis, trials, role);
        let score = |candidate: &Hypothesis| {
            let (mut differs, mut excused) = (0, 0);
            for trial in of_role(trials, role) {
                let agreement = model.judge(candidate, trial);
                differs += usize::from(agreement == Match::Differs);
                excused += usize::from(agreement == Match::Excused);
            }
            (differs, excused)
        };
        hypothesis = candidates.into_iter().min_by_key(score).unwrap_or(hypothesis);
    }
    read_visit(&mut hypothesis, parts, trials);
    if let Some(format) = read_format(parts, trials) {
        hypothesis.dialect.format = format;
    }
    hypothesis
}

/// `hypothesis` with no guard in one function, and with each guard that the trials suggest.
fn with_guards<'a>(
    parts: &Parts,
    hypothesis: Hypothesis<'a>,
    trials: &'a [Trial],
    role: Role,
) -> Vec<Hypothesis<'a>> {
    let mut hypotheses = vec![hypothesis];
    for when in choices::<Test>(parts) {
        let holds =
            |trial: &&Trial| when.holds(trial.call.counters.with_capacity(hypothesis.capacity));
        let is_poor = |trial: &&Trial| (trial.effect.end == CallEnd::Undefined, trial.call.is_wild);
        let Some(trial) = of_role(trials, role).filter(holds).min_by_key(is_poor) else { continue };
        let (guard, effect) = (read_guard(when, trial), &trial.effect);
        let mut dialect = hypothesis.dialect;
        *(if role == Role::Enqueue { &mut dialect.full } else { &mut dialect.empty }) = guard;
        if guard.goes_on && guard.message.is_empty() && guard.exit.is_none() {
            // It would do nothing.
            continue;
        }
        hypotheses.push(Hypothesis { dialect, ..hypothesis });
        if let (Role::Dequeue, CallEnd::Returns(point), false) = (role, effect.end, guard.goes_on) {
            let point = point.map(|int| if int == UNSET { 0 } else { int });
            hypotheses.push(Hypothesis {
                dialect: Dialect { empty_point: Some(point), ..dialect },
                ..hypothesis
            });
        }
    }
    hypotheses
}

/// The guard that would do what the function did in `trial`.
fn read_guard(when: Test, trial: &Trial) -> Guard<'_> {
    let effect = &trial.effect;
    let (stream, message) = match effect.stdout[..] {
        [] if !effect.stderr.is_empty() => (Stream::Stderr, &effect.stderr),
        _ => (Stream::Stdout, &effect.stdout),
    };
    let has_moved = effect.counters != trial.call.counters || !effect.queue.is_empty();
    let exit = if let CallEnd::Exits(status) = effect.end { Some(status) } else { None };
    let goes_on = has_moved || effect.end == CallEnd::Undefined;
    Guard { when, message: without_nul(message), stream, goes_on, exit }
}

/// The library prints through `printf`, which stops at a zero byte.
fn without_nul(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(0, text).unwrap_or(text.len())]
}

fn read_visit(hypothesis: &mut Hypothesis, parts: &Parts, trials: &[Trial]) {
    let point_ints = parts.queue.width;
    let visits = || of_role(trials, Role::Visit).filter(|trial| !trial.call.is_wild);
    if let Some(&(_, mark)) = visits().find_map(|trial| trial.effect.maze.first()) {
        hypothesis.dialect.mark = mark;
    }
    for int in 0..point_ints {
        let misses = |field: &Field| {
            let is_miss = |Trial { call, effect }: &&Trial| {
                let [row, col, _] = call.argument;
                let state = call.counters.with_capacity(hypothesis.capacity);
                let stored = effect.queue.iter().find(|(at, _)| at % point_ints == int);
                stored.is_some_and(|&(_, value)| value != field.value(row, col, state))
            };
            visits().filter(is_miss).count()
        };
        let usual = [Field::Row, Field::Col, Field::Zero][int];
        hypothesis.dialect.fields[int] =
            [usual].into_iter().chain(choices(parts)).min_by_key(misses);
    }
}

/// Cuts the labelled maze's output at its numbers. The maze of zeros then gives a cell's width.
pub fn read_format<'a>(parts: &Parts, trials: &'a [Trial]) -> Option<FrameFormat<'a>> {
    let (rows, cols) = parts.maze.as_ref().map(|maze| (maze.len, maze.width))?;
    let mut prints = of_role(trials, Role::Print).map(|trial| without_nul(&trial.effect.stdout));
    let (zeros, mut rest) = (prints.next()?, prints.next()?);
    let mut gaps = Vec::new();
    for label in (FIRST_LABEL..).take(rows * cols).map(|label| label.to_string()) {
        let at = memmem::find(rest, label.as_bytes())?;
        gaps.push(&rest[..at]);
        rest = &rest[at + label.len()..];
    }
    let around_cells = gaps.iter().map(|gap| gap.len()).sum::<usize>() + rest.len();
    let width = zeros.len().saturating_sub(around_cells) / gaps.len();

    // The text between two rows ends one and starts the next, preferably at a line break.
    let first_line = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let between = gaps.get(cols).copied().unwrap_or(first_line);
    let mut cuts = (0..=between.len()).rev().map(|cut| between.split_at(cut));
    let fits = |(end, start): &(&[u8], &[u8])| rest.starts_with(end) && gaps[0].ends_with(start);
    let at_break = cuts.clone().filter(fits).find(|(end, _)| end.ends_with(b"\n"));
    let (row_end, row_start) = at_break.or(cuts.find(fits))?;
    Some(FrameFormat {
        cell_width: u8::try_from(width).ok().filter(|&width| width > 1).unwrap_or(0),
        frame_start: gaps[0].strip_suffix(row_start)?,
        row_start,
        cell_gap: if cols > 1 { gaps[1] } else { b"" },
        row_end,
        frame_end: rest.strip_prefix(row_end)?,
    })
}
