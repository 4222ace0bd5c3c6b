//! Lists every state that calls can bring about, to show that a branch is dead.
//!
//! Trials cannot tell a branch that never runs, such as a redundant check, from one that seldom
//! does. But if a function's comparisons come out the same whatever the points and cells are, only
//! the counters choose its branches. A branch that none of their states takes is then dead.

use super::model::{Hypothesis, Model};
use super::plan::Planner;
use crate::program::{Call, Counters, End, Role};
use ringmaze::ring::Step;
use std::collections::HashSet;

/// Enough for every head and tail in a queue of 1,024 slots.
const MOST_STATES: usize = 1_100_000;
/// For each pass over the states, about how far growing indexes are moved on.
const DISTANCES: [i32; PASSES] = [0, 123_456_789, 1_876_543_210];
pub const PASSES: usize = 3;

pub struct Reachable {
    /// For `enqueue` and for `dequeue`: the states on which it stays inside the queue.
    inside: [Vec<Counters>; 2],
    /// The calls that do not, which only a build with bounds checks can make.
    pub outside: Vec<Call>,
    /// The capacity if both indexes grow for ever, and else 0. States a lap apart count as one.
    lap: i32,
}

impl Reachable {
    /// `None` if there are too many states.
    pub fn new(planner: &Planner, model: &mut Model, hypothesis: &Hypothesis) -> Option<Self> {
        let grows = |step| matches!(step, Step::Growing | Step::GrowingAhead);
        let both_grow = grows(hypothesis.dialect.head_step) && grows(hypothesis.dialect.tail_step);
        let lap = if both_grow { hypothesis.capacity } else { 0 };
        let mut reachable = Self { inside: Default::default(), outside: Vec::new(), lap };
        let (mut seen, mut waiting) = (HashSet::from([planner.initial]), vec![planner.initial]);
        while let Some(state) = waiting.pop() {
            for role in [Role::Enqueue, Role::Dequeue] {
                let call = planner.plain(role, state);
                let effect = model.predict(hypothesis, &call);
                if effect.end == End::Undefined {
                    if role == Role::Enqueue && planner.roles.contains(&Role::Visit) {
                        reachable.outside.push(planner.plain(Role::Visit, state));
                    }
                    reachable.outside.push(call);
                    continue;
                }
                reachable.inside[role as usize].push(state);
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

    /// Experiments that take a function through all the states, each with other points and cells.
    pub fn passes(&self, planner: &mut Planner, role: Role) -> [Call; PASSES] {
        let states = match role {
            Role::Enqueue | Role::Visit => &self.inside[0][..],
            Role::Dequeue => &self.inside[1],
            Role::Print => &[],
        };
        DISTANCES.map(|distance| {
            let laps = distance / self.lap.max(1);
            let call = if distance == 0 {
                planner.plain(role, planner.initial)
            } else {
                planner.noisy(role)
            };
            Call {
                counters: self.moved_on(call.counters, laps),
                earlier: states.iter().map(|&state| self.moved_on(state, laps)).collect(),
                ..call
            }
        })
    }

    fn moved_on(&self, state: Counters, laps: i32) -> Counters {
        let distance = laps * self.lap;
        Counters { head: state.head + distance, tail: state.tail + distance, ..state }
    }
}
