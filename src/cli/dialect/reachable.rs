//! Lists every state that calls can bring about, to show that a branch is dead.
//!
//! Trials cannot tell a branch that never runs, such as a redundant check, from one that seldom
//! does. But if a function's comparisons come out the same whatever the points and cells are, only
//! the counters choose its branches. A branch that none of their states takes is then dead.

use super::course::CourseKind;
use super::model::{Hypothesis, LibraryModel};
use super::plan::Planner;
use crate::driver::{CallEnd, Counters, TrialCall};
use crate::program::Role;
use std::collections::HashSet;

/// Enough for every head and tail in a queue of 1,024 slots.
const MOST_STATES: usize = 1_100_000;
/// For each pass over the states, about how far growing indexes are moved on.
const DISTANCES: [i32; PASSES] = [0, 123_456_789, 1_876_543_210];
const PASSES: usize = 3;

#[derive(Default)]
pub struct Reachable {
    /// For `enqueue` and for `dequeue`: the states on which it stays inside the queue.
    inside: [Vec<Counters>; 2],
    /// Whether a dequeue from an empty queue reads `queue[head]`, however far `head` has grown.
    /// Such states cannot be moved on.
    pub reads_past_the_end: bool,
    /// The states in which the check for empty holds, apart from those in `inside`.
    empty: Vec<Counters>,
    /// The calls that go outside the queue, which only a build with bounds checks can make.
    pub outside: Vec<TrialCall>,
    /// The capacity if both indexes grow for ever, and else 0. States a lap apart count as one.
    lap: i32,
}

impl Reachable {
    /// `None` if there are too many states.
    pub fn new(
        planner: &Planner,
        model: &mut LibraryModel,
        hypothesis: &Hypothesis,
    ) -> Option<Self> {
        let both_grow = hypothesis.courses().iter().all(|course| course.kind == CourseKind::Grows);
        let lap = if both_grow { hypothesis.capacity } else { 0 };
        let mut reachable = Self { lap, ..Self::default() };
        let (mut seen, mut waiting) = (HashSet::from([planner.initial]), vec![planner.initial]);
        while let Some(state) = waiting.pop() {
            for role in [Role::Enqueue, Role::Dequeue] {
                let call = planner.plain(role, state);
                let effect = model.predict(hypothesis, &call);
                if effect.end == CallEnd::Undefined {
                    if role == Role::Enqueue && planner.roles.contains(&Role::Visit) {
                        reachable.outside.push(planner.plain(Role::Visit, state));
                    }
                    reachable.outside.push(call);
                    continue;
                }
                let is_empty =
                    hypothesis.dialect.empty.when.holds(state.with_capacity(hypothesis.capacity));
                match role {
                    Role::Dequeue if is_empty => reachable.empty.push(state),
                    _ => reachable.inside[role as usize].push(state),
                }
                let is_lapped = effect.counters.head.min(effect.counters.tail) >= 2 * lap;
                let next = reachable.moved_on(effect.counters, -i32::from(is_lapped));
                waiting.extend(seen.insert(next).then_some(next));
            }
            if seen.len() > MOST_STATES {
                return None;
            }
        }
        Some(reachable)
    }

    /// The experiment that decides `reads_past_the_end`.
    pub fn late_empty_dequeue(&self, planner: &Planner) -> Option<TrialCall> {
        Some(planner.plain(Role::Dequeue, self.moved_on(*self.empty.first()?, 2)))
    }

    /// Experiments that take a function through all the states, each with other points and cells.
    pub fn passes(&self, planner: &mut Planner, role: Role) -> [TrialCall; PASSES] {
        let (states, empty): (&[_], &[_]) = match role {
            Role::Enqueue | Role::Visit => (&self.inside[0], &[]),
            Role::Dequeue => (&self.inside[1], &self.empty),
            Role::Print => (&[], &[]),
        };
        DISTANCES.map(|distance| {
            let laps = distance / self.lap.max(1);
            let empty_laps = if self.reads_past_the_end { 0 } else { laps };
            let states = states.iter().map(|&state| self.moved_on(state, laps));
            let empty = empty.iter().map(|&state| self.moved_on(state, empty_laps));
            let call = match distance {
                0 => planner.plain(role, planner.initial),
                _ => planner.noisy(role),
            };
            TrialCall { earlier: states.chain(empty).collect(), ..call }
        })
    }

    fn moved_on(&self, state: Counters, laps: i32) -> Counters {
        let distance = laps * self.lap;
        Counters { head: state.head + distance, tail: state.tail + distance, ..state }
    }
}
