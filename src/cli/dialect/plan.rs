//! Chooses the states on which the functions are tried.

use super::model::Hypothesis;
use crate::driver::{Counters, Parts, TrialCall, trim};
use crate::program::Role;
use fastrand::Rng;
use ringmaze::internal::machine::Entry;
use std::collections::HashSet;
use std::rc::Rc;

/// The first cell of the maze from which a printer's layout is read. Each next one is 1 more.
pub const FIRST_LABEL: i32 = 1_000_000_001;

pub struct Planner {
    /// Numbers that the functions compare with: where their behaviour is likeliest to change.
    pub constants: Vec<i32>,
    pub roles: Vec<Role>,
    pub initial: Counters,
    has_counter: bool,
    is_stack: bool,
    point_ints: usize,
    array_len: i32,
    rows: i32,
    cols: i32,
    /// How many states one list may have. The driver scans both arrays after every call.
    budget: usize,
    blank: TrialCall,
    rng: Rng,
}

impl Planner {
    pub fn new(parts: &Parts) -> Self {
        let (rows, cols) = parts.maze.as_ref().map_or((0, 0), |maze| (maze.len, maze.width));
        let (point_ints, array_len) = (parts.queue.width, parts.queue.len as i32);
        Self {
            constants: Vec::new(),
            roles: parts.functions().map(|(role, _)| role).collect(),
            initial: Counters::initial(parts),
            has_counter: parts.has_counter(),
            is_stack: parts.is_stack(),
            point_ints,
            array_len,
            rows: rows as i32,
            cols: cols as i32,
            budget: ((1 << 26) / (3 * parts.queue.len + rows * cols)).clamp(40, 6000),
            blank: TrialCall::blank(parts),
            rng: Rng::with_seed(1),
        }
    }

    pub fn plain(&self, role: Role, mut counters: Counters) -> TrialCall {
        counters.head *= i32::from(!self.is_stack);
        counters.count *= i32::from(self.has_counter);
        TrialCall { role, counters, ..self.blank.clone() }
    }

    /// An enqueue into an empty queue, and a dequeue from a queue of one, at each index in turn.
    pub fn strides(&self) -> Vec<TrialCall> {
        let end = self.array_len + 2;
        let indexes = (0..=end).filter(|&index| (index as usize) < self.budget || index > end - 8);
        let both = |index| {
            let tail = if self.is_stack { index } else { index + 1 };
            [
                self.plain(Role::Enqueue, Counters { head: index, tail: index, count: 0 }),
                self.plain(Role::Dequeue, Counters { head: index, tail, count: 1 }),
            ]
        };
        indexes.flat_map(both).collect()
    }

    /// Each function on every length of the queue, at every position, and on every cell.
    pub fn sweep(&mut self, hypothesis: &Hypothesis) -> Vec<TrialCall> {
        let n = hypothesis.capacity;
        let (lengths, positions) = (self.spread(n + 2), self.spread(2 * n + 2));
        let mut pairs: Vec<_> = lengths.iter().map(|&len| (0, len)).collect();
        // Every pair for a small ring; else every position with the lengths that guards test for.
        let edges = if n <= 40 { (-2..=n + 2).collect() } else { vec![0, 1, -1, n - 1, n, n + 1] };
        pairs
            .extend(positions.iter().flat_map(|&taken| edges.iter().map(move |&len| (taken, len))));
        pairs.extend(lengths.iter().map(|&len| (self.rng.i32(0..=n - len.min(n)), len)));
        let mut seen = HashSet::new();
        let states =
            pairs.into_iter().filter_map(|(taken, len)| self.after(hypothesis, taken, len));
        let states: Vec<_> = states.filter(|&state| seen.insert(state)).collect();

        let mut calls = Vec::new();
        for role in self.roles.clone() {
            if role == Role::Print {
                calls.extend(self.prints(&states));
                continue;
            }
            for (turn, &counters) in states.iter().enumerate() {
                let argument = self.argument(role, turn as i32, counters.head - 1);
                calls.push(TrialCall { argument, ..self.plain(role, counters) });
            }
            calls.extend(self.wild(role, n));
        }
        if self.roles.contains(&Role::Visit) {
            calls.extend(self.visits());
        }
        calls
    }

    /// Random states, points and cells, with the constants among their values.
    pub fn scatter(&mut self, hypothesis: &Hypothesis) -> Vec<TrialCall> {
        let mut calls = Vec::new();
        for _ in 0..(self.budget / 200).max(1) {
            let slots: Rc<[_]> = (0..self.array_len).map(|_| self.odd_point()).collect();
            let maze: Rc<[_]> = (0..self.blank.maze.len()).map(|_| self.odd(3)).collect();
            for turn in 0..self.budget.min(100) {
                let Some(counters) = self.odd_state(hypothesis) else { continue };
                for role in self.roles.clone() {
                    let argument = match role {
                        Role::Visit => self.odd_cell(),
                        Role::Print if turn * maze.len() > 2000 => continue,
                        _ => self.odd_point(),
                    };
                    let (slots, maze) = (slots.clone(), maze.clone());
                    calls.push(TrialCall { argument, slots, maze, ..self.plain(role, counters) });
                }
            }
        }
        if self.roles.contains(&Role::Print) {
            let values = self.constants.iter().take(self.budget / 40);
            calls.extend(values.map(|&value| self.print_all(value, self.initial)));
        }
        calls
    }

    /// A call on the initial state whose point, slots and cells are all random.
    pub fn noisy(&mut self, role: Role) -> TrialCall {
        let rng = &mut self.rng;
        let mut point = || trim([(); 3].map(|()| rng.i32(..)), self.point_ints);
        let (mut argument, slots) = (point(), (0..self.array_len).map(|_| point()).collect());
        if role == Role::Visit {
            argument = [rng.i32(0..self.rows), rng.i32(0..self.cols), 0];
        }
        let maze = self.blank.maze.iter().map(|_| rng.i32(..)).collect();
        TrialCall { argument, slots, maze, ..self.plain(role, self.initial) }
    }

    /// The counters once `taken` points have left and `len` remain. A negative length is what a
    /// `dequeue` with no check leaves.
    fn after(&self, hypothesis: &Hypothesis, taken: i32, len: i32) -> Option<Counters> {
        let (Counters { head, tail, count }, [dequeues, enqueues]) =
            (self.initial, hypothesis.courses());
        let (head, tail) = if self.is_stack {
            let lowest = hypothesis.dialect.head_step.take(0, 1).map_or(0, |(_, below)| below);
            let tops = lowest.min(tail)..=enqueues.last.min(hypothesis.capacity).max(tail);
            (head, tail.checked_add(len).filter(|top| tops.contains(top))?)
        } else {
            (dequeues.after(head, taken)?, enqueues.after(tail, taken.checked_add(len)?)?)
        };
        Some(Counters { head, tail, count: count.checked_add(len)? })
    }

    /// From 0 to `last`, thinned out to the budget but for both ends and the middle.
    fn spread(&self, last: i32) -> Vec<i32> {
        let stride = last as usize * 4 / self.budget + 1;
        let is_edge = |at: i32| [0, last / 2, last].iter().any(|edge| edge.abs_diff(at) <= 4);
        (0..=last).filter(|&at| (at as usize).is_multiple_of(stride) || is_edge(at)).collect()
    }

    /// States that only a check which can never hold would care about, such as `tail == N` in a
    /// ring that wraps before that.
    fn wild(&self, role: Role, n: i32) -> Vec<TrialCall> {
        let edges = [0, 1, n - 2, n - 1, n];
        let pairs = edges.into_iter().flat_map(|head| edges.map(|tail| (head, tail)));
        let states =
            pairs.flat_map(|(head, tail)| [0, n].map(|count| Counters { head, tail, count }));
        states.map(|state| TrialCall { is_wild: true, ..self.plain(role, state) }).collect()
    }

    /// The cell after `turn` others, in reading order.
    fn argument(&self, role: Role, turn: i32, third: i32) -> Entry {
        let (rows, cols) = (self.rows.max(1), self.cols.max(1));
        let ints = if role == Role::Visit { 2 } else { self.point_ints };
        trim([turn / cols % rows, turn % cols, third], ints)
    }

    /// Every cell, and a place beyond each side.
    fn visits(&self) -> Vec<TrialCall> {
        let cells = self.spread(self.rows * self.cols - 1).into_iter();
        let inside = cells.map(|cell| self.argument(Role::Visit, cell, 0));
        let outside = [[-1, 0, 0], [0, -1, 0], [self.rows + 1, 0, 0], [0, self.cols + 1, 0]];
        let visit = |argument| TrialCall { argument, ..self.plain(Role::Visit, self.initial) };
        inside.chain(outside).map(visit).collect()
    }

    /// First the two mazes that show the layout, then a maze full of each small number.
    fn prints(&mut self, states: &[Counters]) -> Vec<TrialCall> {
        let labels = (FIRST_LABEL..).take(self.blank.maze.len()).collect();
        let mut prints = vec![self.plain(Role::Print, self.initial)];
        prints.push(TrialCall { maze: labels, ..self.plain(Role::Print, self.initial) });
        let values = [1, 2, 3, -1, i32::MIN, i32::MAX].into_iter().chain(4..128);
        for value in values.take(self.budget / 10).take((1 << 20) / self.blank.maze.len() + 2) {
            let state = states[self.rng.usize(..states.len())];
            prints.push(self.print_all(value, state));
        }
        prints
    }

    fn print_all(&self, value: i32, state: Counters) -> TrialCall {
        TrialCall {
            maze: vec![value; self.blank.maze.len()].into(),
            ..self.plain(Role::Print, state)
        }
    }

    /// Often a constant or its neighbour, often a number below `usual`, sometimes any at all.
    fn odd(&mut self, usual: i32) -> i32 {
        match (self.rng.u8(..8), self.rng.choice(&self.constants).copied()) {
            (0..3, Some(constant)) => constant,
            (3, Some(constant)) => constant.wrapping_add(self.rng.i32(-1..=1)),
            (4, _) => self.rng.i32(..) >> self.rng.u8(..32),
            _ => self.rng.i32(0..usual.max(1)),
        }
    }

    fn odd_point(&mut self) -> Entry {
        trim([self.odd(self.rows), self.odd(self.cols), self.odd(self.array_len)], self.point_ints)
    }

    fn odd_cell(&mut self) -> Entry {
        [self.odd(self.rows).rem_euclid(self.rows), self.odd(self.cols).rem_euclid(self.cols), 0]
    }

    /// A state in which two of head, tail and the length are odd numbers.
    fn odd_state(&mut self, hypothesis: &Hypothesis) -> Option<Counters> {
        let n = hypothesis.capacity;
        (0..20).find_map(|_| {
            let (first, second) = (self.odd(2 * n), self.odd(n + 1));
            let (taken, len) = match self.rng.u8(..3) {
                0 => (first, second),
                1 => (first.checked_sub(second)?, second),
                _ => (first, second.checked_sub(first)?),
            };
            self.after(hypothesis, taken, len)
                .filter(|_| len.unsigned_abs() <= n.cast_unsigned() + 2)
        })
    }
}
