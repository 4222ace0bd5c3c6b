//! Finds the dialect of one choice of functions, and then tries hard to prove it wrong.
//!
//! Trials alone would miss a function that misbehaves on one rare state. So the trials on which it
//! agrees with the library must also take every branch in it that is not shown to be dead.

use super::branches::Branches;
use super::model::{Hypothesis, LibraryModel, Match};
use super::plan::Planner;
use super::reachable::Reachable;
use super::{header, infer, surroundings};
use crate::driver::{CallEnd, Drivers, Parts, Trial, TrialCall};
use crate::program::{Program, Role, refuse};
use anyhow::{Error, Result};

/// Each round may find constants behind the comparisons that the last one got past.
const ROUNDS: usize = 4;

pub struct Examiner<'a> {
    program: &'a Program<'a>,
    drivers: &'a Drivers<'a>,
    parts: &'a Parts,
    planner: Planner,
    model: LibraryModel,
}

impl<'a> Examiner<'a> {
    pub fn new(program: &'a Program, drivers: &'a Drivers, parts: &'a Parts) -> Self {
        let model = LibraryModel::new(parts, program.symbols.has_exit_hooks);
        Self { program, drivers, parts, planner: Planner::new(parts), model }
    }

    /// The header for these functions, or a refusal.
    pub fn examine(&mut self, left_in_c: &[&str]) -> Result<String> {
        let strides = self.try_all(self.planner.strides())?;
        // Where the capacity is in doubt, the guess that comes closest says why none fits.
        let mut nearest: Option<((Role, f64), Error)> = None;
        for hypothesis in infer::movements(&mut self.model, self.parts, &strides) {
            let calls = self.planner.sweep(&hypothesis);
            let trials = self.try_all(calls)?;
            let hypothesis = infer::complete(&mut self.model, self.parts, hypothesis, &trials);
            let differing = self.differing(&hypothesis, &trials);
            let Some(first) = differing.first() else {
                self.challenge(&hypothesis, &trials)?;
                return Ok(header::write(self.parts, &hypothesis, left_in_c));
            };
            let role = first.call.role;
            if role == Role::Print && infer::read_format(self.parts, &trials).is_none() {
                let name = self.parts.name(role);
                refuse!(role =>
                    "`{name}` does not print the whole maze as even rows of decimal numbers";
                    "print each cell with `%d`"
                );
            }
            let closeness = (role, -(differing.len() as f64) / trials.len() as f64);
            if nearest.as_ref().is_none_or(|(best, _)| closeness > *best) {
                nearest = self.refuse_over(&hypothesis, first).err().map(|it| (closeness, it));
            }
        }
        Err(nearest.expect("there is a guess for the whole array").1)
    }

    fn try_all(&self, calls: Vec<TrialCall>) -> Result<Vec<Trial>> {
        let records = self.drivers.checked.run(self.parts, &calls)?;
        surroundings::check_formats(self.parts, &calls, &records)?;
        let trials = calls.into_iter().zip(records);
        Ok(trials.map(|(call, record)| Trial { call, effect: record.effect }).collect())
    }

    /// Tries `calls`, on none of which the function may differ from the library's.
    fn confirm(&mut self, hypothesis: &Hypothesis, calls: Vec<TrialCall>) -> Result<Vec<Trial>> {
        let trials = self.try_all(calls)?;
        if let Some(first) = self.differing(hypothesis, &trials).first() {
            self.refuse_over(hypothesis, first)?;
        }
        Ok(trials)
    }

    /// Tries odd values until the functions reveal no new constant, and no branch is left.
    fn challenge(&mut self, hypothesis: &Hypothesis, trials: &[Trial]) -> Result<()> {
        let (parts, traced) = (self.parts, &self.drivers.traced);
        let branches = Branches { symbols: &self.program.symbols, parts, traced };
        let mut agreed = self.agreeing(hypothesis, trials);
        for round in 0.. {
            let calls: Vec<_> = agreed.iter().map(|trial| trial.call.clone()).collect();
            let records = traced.run(parts, &calls)?;
            let is_covered = branches.are_all_taken(&Role::ALL, &records);
            let constants: Vec<_> = records.iter().flat_map(|it| it.constants.clone()).collect();
            let is_settled = is_covered && constants.len() == self.planner.constants.len();
            if round == ROUNDS || round > 0 && is_settled {
                surroundings::check_repeats(parts, traced, &agreed, &records)?;
                if !is_covered {
                    self.check_rest_is_dead(hypothesis, &branches, &calls)?;
                }
                break;
            }
            self.planner.constants = constants;
            let calls = self.planner.scatter(hypothesis);
            let trials = self.confirm(hypothesis, calls)?;
            agreed.extend(self.agreeing(hypothesis, &trials));
        }
        Ok(())
    }

    fn check_rest_is_dead(
        &mut self,
        hypothesis: &Hypothesis,
        branches: &Branches,
        agreed: &[TrialCall],
    ) -> Result<()> {
        let untried = branches.untried(agreed)?;
        let Some(mut reachable) = Reachable::new(&self.planner, &mut self.model, hypothesis) else {
            return untried.into_iter().try_for_each(|role| branches.refuse_untried(role));
        };
        self.confirm(hypothesis, reachable.outside.clone())?;
        let late =
            self.try_all(reachable.late_empty_dequeue(&self.planner).into_iter().collect())?;
        reachable.reads_past_the_end = late.iter().any(|it| it.effect.end == CallEnd::Undefined);
        untried.into_iter().try_for_each(|role| {
            branches.check_rest_is_dead(role, &mut self.planner, &reachable, agreed)
        })
    }

    /// `visit` inherits the faults of `enqueue`, so the earlier role comes first.
    fn differing<'t>(&mut self, hypothesis: &Hypothesis, trials: &'t [Trial]) -> Vec<&'t Trial> {
        let differs = |trial: &&Trial| self.model.judge(hypothesis, trial) == Match::Differs;
        let mut differing: Vec<_> = trials.iter().filter(differs).collect();
        differing.sort_by_key(|trial| trial.call.role);
        differing
    }

    /// The trials on which both agree, and which are safe to repeat with no bounds checks. A write
    /// just past the queue is; one outside the maze could land anywhere.
    fn agreeing(&mut self, hypothesis: &Hypothesis, trials: &[Trial]) -> Vec<Trial> {
        let is_safe = |Trial { call, effect }: &&Trial| {
            effect.end != CallEnd::Undefined || call.role < Role::Visit && !call.is_wild
        };
        let agrees = |trial: &&Trial| self.model.judge(hypothesis, trial) == Match::Agrees;
        trials.iter().filter(is_safe).filter(agrees).cloned().collect()
    }

    fn refuse_over(&mut self, hypothesis: &Hypothesis, trial: &Trial) -> Result<()> {
        let Trial { call, effect } = trial;
        let (role, case) = (call.role, call.describe(self.parts));
        if effect.end == CallEnd::Crashes {
            refuse!(role =>
                "{case} aborts or crashes, as the library never does";
                "print a message and call `exit` there, or for an `assert` pass `-- -DNDEBUG`"
            );
        }
        let contrast = effect.contrast(&self.model.predict(hypothesis, call), self.parts);
        refuse!(role =>
            "{case} {contrast}";
            "fix that if it is a bug, or else move it to the callers (docs/dialects.md lists what \
             the library can do)"
        )
    }
}
