//! Repeats an experiment on the library's own functions, and judges whether the two agree.

use super::course::{Course, CourseKind};
use crate::driver::{CallEnd, Counters, Effect, Parts, Trial, TrialCall, UNSET};
use crate::program::Role;
use ringmaze::internal::Point;
use ringmaze::internal::choices::Choice;
use ringmaze::internal::dialect::{Dialect, Guard, Stream};
use ringmaze::internal::machine::{Entry, Machine, Slots, Stop};
use std::cmp::Ordering;
use std::rc::Rc;

/// A guess at what a program's functions do.
#[derive(Clone, Copy)]
pub struct Hypothesis<'a> {
    pub dialect: Dialect<'a>,
    /// The slots that the queue uses, which may be fewer than its array has.
    pub capacity: i32,
}

impl Hypothesis<'_> {
    /// Of head and of tail.
    pub fn courses(&self) -> [Course; 2] {
        [self.dialect.head_step, self.dialect.tail_step].map(|step| Course::of(step, self.capacity))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Match {
    Agrees,
    /// They differ, but where no program can tell.
    Excused,
    Differs,
}

/// An array for the library to work on. Between experiments it equals its source, which saves
/// copying a large one for each.
struct WorkingCopy<T> {
    source: Rc<[T]>,
    items: Vec<T>,
}

impl<T: Copy> WorkingCopy<T> {
    fn new() -> Self {
        Self { source: Rc::new([]), items: Vec::new() }
    }

    fn load(&mut self, source: &Rc<[T]>) -> &mut [T] {
        if !Rc::ptr_eq(&self.source, source) {
            *self = Self { source: source.clone(), items: source.to_vec() };
        }
        &mut self.items
    }

    /// Undoes any change at `index`, and returns the item as it was and as it had become.
    fn undo(&mut self, index: usize) -> Option<(T, T)> {
        let old = *self.source.get(index)?;
        Some((old, std::mem::replace(&mut self.items[index], old)))
    }
}

pub struct LibraryModel {
    point_ints: usize,
    array_len: usize,
    cols: usize,
    initial: Counters,
    has_counter: bool,
    is_stack: bool,
    has_exit_hooks: bool,
    slots: WorkingCopy<Entry>,
    maze: WorkingCopy<i32>,
}

impl LibraryModel {
    pub fn new(parts: &Parts, has_exit_hooks: bool) -> Self {
        Self {
            point_ints: parts.queue.width,
            array_len: parts.queue.len,
            cols: parts.maze.as_ref().map_or(1, |maze| maze.width),
            initial: Counters::initial(parts),
            has_counter: parts.has_counter(),
            is_stack: parts.is_stack(),
            has_exit_hooks,
            slots: WorkingCopy::new(),
            maze: WorkingCopy::new(),
        }
    }

    /// The index that a function moves.
    pub fn index(&self, role: Role, counters: Counters) -> i32 {
        if role == Role::Dequeue && !self.is_stack { counters.head } else { counters.tail }
    }

    /// What the library does.
    pub fn predict(&mut self, hypothesis: &Hypothesis, call: &TrialCall) -> Effect {
        let Counters { mut head, mut tail, mut count } = call.counters;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut machine = Machine {
            dialect: &hypothesis.dialect,
            maze: self.maze.load(&call.maze),
            cols: self.cols,
            slots: Slots::Triples(
                &mut self.slots.load(&call.slots)[..hypothesis.capacity as usize],
            ),
            head: (!self.is_stack).then_some(&mut head),
            tail: &mut tail,
            count: self.has_counter.then_some(&mut count),
            print: |stream, text: &[u8]| match stream {
                Stream::Stdout => stdout.extend_from_slice(text),
                Stream::Stderr => stderr.extend_from_slice(text),
            },
        };
        let [row, col, _] = call.argument;
        let mut point = Entry::default();
        let result = match call.role {
            Role::Enqueue => machine.enqueue(call.argument).map(drop),
            Role::Dequeue => machine.dequeue().map(|taken| point = taken),
            Role::Visit => machine.visit(Point { row, col }).map(drop),
            Role::Print => {
                machine.print_maze();
                Ok(())
            }
        };
        let end = match result {
            Ok(()) => CallEnd::Returns(point),
            Err(Stop::Exit(status)) => CallEnd::Exits(status),
            Err(_) => CallEnd::Undefined,
        };
        let queue = self.queue_changes(call.counters.tail, hypothesis.capacity);
        let maze = self.maze_changes(row, col).into_iter().collect();
        let counters = Counters { head, tail, count };
        Effect { end, stdout, stderr, counters, queue, maze, others: 0 }
    }

    /// Every step stores at the tail or just after it.
    fn queue_changes(&mut self, tail: i32, capacity: i32) -> Vec<(usize, i32)> {
        let mut changes = Vec::new();
        for slot in [tail, tail + 1].map(|index| index.rem_euclid(capacity) as usize) {
            let (old, new) = self.slots.undo(slot).unwrap_or_default();
            let changed = (0..self.point_ints).filter(|&int| old[int] != new[int]);
            changes.extend(changed.map(|int| (slot * self.point_ints + int, new[int])));
        }
        changes
    }

    fn maze_changes(&mut self, row: i32, col: i32) -> Option<(usize, i32)> {
        let [row, col] = [row, col].map(|index| usize::try_from(index).ok());
        let cell = row?.checked_mul(self.cols)?.checked_add(col?)?;
        self.maze.undo(cell).filter(|(old, new)| old != new).map(|(_, new)| (cell, new))
    }

    pub fn judge(&mut self, hypothesis: &Hypothesis, trial: &Trial) -> Match {
        let Trial { call, effect: own } = trial;
        let mut library = self.predict(hypothesis, call);
        // Any value will do for an int that the function returns without having set it.
        if let (CallEnd::Returns(own), CallEnd::Returns(library)) = (own.end, &mut library.end) {
            (0..own.len()).filter(|&int| own[int] == UNSET).for_each(|int| library[int] = UNSET);
        }
        let prints_alike = (&own.stdout, &own.stderr) == (&library.stdout, &library.stderr);
        let globals_matter = match own.end {
            CallEnd::Exits(_) => self.has_exit_hooks,
            CallEnd::Undefined => false,
            CallEnd::Returns(_) | CallEnd::Crashes => true,
        };
        if *own == library || !globals_matter && own.end == library.end && prints_alike {
            return Match::Agrees;
        }
        let state = call.counters.with_capacity(hypothesis.capacity);
        let is_guarded = prints_alike && guard(hypothesis, call.role).when.holds(state);
        let is_excused = call.is_wild
            || self.is_past_a_guard(hypothesis, call.counters)
            || is_guarded
                && (own.end == CallEnd::Undefined || self.reads_past_the_end(hypothesis, trial))
            || library.end == CallEnd::Undefined && self.is_just_past_the_end(trial);
        if is_excused { Match::Excused } else { Match::Differs }
    }

    /// An empty `dequeue` may return `queue[head]`, as the original does. With `head` just past the
    /// end, Clang does not trap that.
    fn reads_past_the_end(&self, hypothesis: &Hypothesis, Trial { call, effect }: &Trial) -> bool {
        let is_stale = call.role == Role::Dequeue && hypothesis.dialect.empty_point.is_none();
        let only_returns = matches!(effect.end, CallEnd::Returns(_))
            && effect.counters == call.counters
            && (effect.queue.len(), effect.maze.len(), effect.others) == (0, 0, 0);
        is_stale && only_returns && call.counters.head as usize == self.array_len
    }

    /// The bounds check lets `&queue[N]` pass, so `memcpy` to or from there is not trapped.
    fn is_just_past_the_end(&self, Trial { call, effect }: &Trial) -> bool {
        let index = self.index(call.role, call.counters);
        let is_quiet = effect.stdout.is_empty() && effect.stderr.is_empty();
        let has_moved = effect.counters != call.counters && effect.queue.is_empty();
        (0..=1).contains(&(self.array_len as i64 - i64::from(index))) && is_quiet && has_moved
    }

    /// Whether calls could only have come here through a guard that stops them. On such states a
    /// program's `>=` differs from the library's `==`.
    ///
    /// An enqueue raises the left side of a test by at most 1, and a dequeue lowers it by at most
    /// 1, unless something wraps.
    fn is_past_a_guard(&self, hypothesis: &Hypothesis, counters: Counters) -> bool {
        let Hypothesis { dialect, capacity } = hypothesis;
        let wraps = || hypothesis.courses().iter().any(|course| course.kind == CourseKind::Wraps);
        let is_past = |guard: &Guard, beyond| {
            let is_beyond = |counters: Counters| {
                let (left, right) = guard.when.sides(counters.with_capacity(*capacity));
                left.cmp(&right) == beyond
            };
            let stops = !guard.goes_on || guard.exit.is_some();
            let jumps = || guard.when.mentions("%") || guard.when.mentions("head") && wraps();
            stops && is_beyond(counters) && !is_beyond(self.initial) && !jumps()
        };
        is_past(&dialect.full, Ordering::Greater) || is_past(&dialect.empty, Ordering::Less)
    }
}

fn guard<'a>(hypothesis: &'a Hypothesis, role: Role) -> &'a Guard<'a> {
    if role == Role::Dequeue { &hypothesis.dialect.empty } else { &hypothesis.dialect.full }
}
