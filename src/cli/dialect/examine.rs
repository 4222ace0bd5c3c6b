//! Finds the dialect of one choice of functions, and then tries hard to prove it wrong.
//!
//! Trials alone would miss a function that misbehaves on one rare state. So the functions must
//! also touch nothing that the library does not know of, and the trials on which both agree must
//! take every branch in them that is not shown to be dead.

use super::model::{Agreement, Hypothesis, Model};
use super::plan::Planner;
use super::reachable::{PASSES, Reachable};
use super::{header, infer};
use crate::program::{Call, Counters, Drivers, End, Parts, Program, Record, Role, Trial, refuse};
use anyhow::Result;

/// Each round may find constants behind the comparisons that the last one got past.
const ROUNDS: usize = 4;

pub struct Examiner<'a> {
    pub program: &'a Program<'a>,
    pub drivers: &'a Drivers<'a>,
}

impl Examiner<'_> {
    /// The dialect of these functions, or a refusal.
    pub fn examine(&self, parts: &Parts) -> Result<String> {
        let [head, tail, count] =
            parts.counters.each_ref().map(|int| int.as_ref().map_or(0, |int| int.initial));
        let has_counter = parts.has_counter();
        let planner = &mut Planner::new(parts, Counters { head, tail, count }, has_counter);
        let model = &mut Model::new(parts, has_counter, self.program.symbols.has_exit_hooks);

        // Where the capacity is in doubt, the guess that comes closest says why none fits.
        let strides = self.try_all(parts, planner.strides())?;
        let mut nearest: Option<(f64, Role, String)> = None;
        for hypothesis in infer::movements(model, parts, &strides) {
            let trials = self.try_all(parts, planner.sweep(&hypothesis))?;
            let hypothesis = infer::complete(model, parts, hypothesis, &trials);
            let Some((role, reason)) = first_difference(parts, model, &hypothesis, &trials) else {
                self.challenge(parts, planner, model, &hypothesis, &trials)?;
                self.check_variables(parts)?;
                return Ok(header::write(parts, &hypothesis));
            };
            if role == Role::Print && infer::read_layout(parts, &trials).is_none() {
                let name = parts.name(role);
                refuse!(role =>
                    "`{name}` does not print the whole maze as even rows of decimal numbers"
                );
            }
            let differs = |trial: &&Trial| model.judge(&hypothesis, trial) == Agreement::Differs;
            let share = trials.iter().filter(differs).count() as f64 / trials.len() as f64;
            if nearest.as_ref().is_none_or(|&(least, worst, _)| (role, -share) > (worst, -least)) {
                nearest = Some((share, role, reason));
            }
        }
        let (role, reason) = nearest.map(|(_, role, reason)| (role, reason)).unzip();
        refuse!(role => "{}", reason.unwrap_or_default())
    }

    fn try_all(&self, parts: &Parts, calls: Vec<Call>) -> Result<Vec<Trial>> {
        let records = self.drivers.checked.run(parts, &calls)?;
        let trials = calls.into_iter().zip(records);
        Ok(trials.map(|(call, record)| Trial { call, effect: record.effect }).collect())
    }

    /// Tries odd values until the functions reveal no new constant, and no branch is left.
    fn challenge(
        &self,
        parts: &Parts,
        planner: &mut Planner,
        model: &mut Model,
        hypothesis: &Hypothesis,
        trials: &[Trial],
    ) -> Result<()> {
        let mut agreed = agreeing(model, hypothesis, trials);
        let mut round = 0;
        loop {
            agreed.sort_by_key(|call| call.role);
            let records = self.drivers.traced.run(parts, &agreed)?;
            let uncovered = self.uncovered(parts, &agreed, &records);
            let constants: Vec<_> =
                records.into_iter().flat_map(|record| record.constants).collect();
            let is_settled = constants.len() == planner.constants.len() && uncovered.is_none();
            if round == ROUNDS || round > 0 && is_settled {
                let Some(role) = uncovered else { return Ok(()) };
                let Some(reachable) = Reachable::new(planner, model, hypothesis) else {
                    return refuse_untried(parts, role);
                };
                let trials = self.try_all(parts, reachable.outside.clone())?;
                check_agreement(parts, model, hypothesis, &trials)?;
                return self.check_rest_is_dead(parts, planner, &reachable, agreed);
            }
            round += 1;
            planner.constants = constants;
            let trials = self.try_all(parts, planner.scatter(hypothesis))?;
            check_agreement(parts, model, hypothesis, &trials)?;
            agreed.extend(agreeing(model, hypothesis, &trials));
        }
    }

    /// The first function with a branch that no call took.
    ///
    /// `calls` are in the order of their roles, and `records` are from the traced program.
    fn uncovered(&self, parts: &Parts, calls: &[Call], records: &[Record]) -> Option<Role> {
        // A later function may complete a helper that it shares, so only the last count decides.
        let mut blamed = None;
        for (role, _) in parts.functions() {
            let so_far = parts.functions().filter(|&(other, _)| other <= role);
            let reach = self.program.symbols.reach(so_far.map(|(_, function)| function));
            let all = reach.imports().filter(|name| name.starts_with("__sanitizer_cov_")).count();
            let made = calls.partition_point(|call| call.role <= role);
            let reached = records[..made].last().map_or(0, |record| record.sites);
            blamed = if reached < all { blamed.or(Some(role)) } else { None };
        }
        blamed
    }

    /// The reachable states must take no branch that the agreed `calls` did not, and must show that points and
    /// cells play no part in any comparison.
    fn check_rest_is_dead(
        &self,
        parts: &Parts,
        planner: &mut Planner,
        reachable: &Reachable,
        mut calls: Vec<Call>,
    ) -> Result<()> {
        let agreed = calls.len();
        calls.extend(parts.functions().flat_map(|(role, _)| reachable.passes(planner, role)));
        let records = self.drivers.traced.run(parts, &calls)?;
        let (agreed, passed) = records.split_at(agreed);
        let known = agreed.last().map_or(0, |record| record.sites);
        for ((role, _), passes) in parts.functions().zip(passed.chunks(PASSES)) {
            if passes.iter().any(|pass| pass.sites > known || pass.trail != passes[0].trail) {
                return refuse_untried(parts, role);
            }
        }
        Ok(())
    }

    /// No trial changed the watched variables, but the rest of the program might.
    fn check_variables(&self, parts: &Parts) -> Result<()> {
        let replaced: Vec<_> = parts.functions().map(|(_, function)| function).collect();
        let rest = self.program.symbols.reach_without(&replaced);
        let shared = parts.watched.iter().filter(|variable| rest.has(variable));
        for (role, function) in parts.functions() {
            let (name, reach) = (&function.name, self.program.symbols.reach([function]));
            if let Some(variable) = shared.clone().find(|variable| reach.has(variable)) {
                let variable = variable.source_name();
                refuse!(role =>
                    "`{name}` depends on `{variable}`, which the rest of the program could \
                     change: if it never does, make it const"
                );
            }
            let mut counters = parts.counters.iter().flatten();
            if let (Role::Print, Some(int)) = (role, counters.find(|int| reach.has(int))) {
                refuse!(role => "`{name}` depends on `{}`, and the library's would not", int.name);
            }
        }
        Ok(())
    }
}

fn refuse_untried(parts: &Parts, role: Role) -> Result<()> {
    refuse!(role =>
        "`{}` tests for a case that no experiment brought about, so what it does then is unknown",
        parts.name(role)
    )
}

fn check_agreement(
    parts: &Parts,
    model: &mut Model,
    hypothesis: &Hypothesis,
    trials: &[Trial],
) -> Result<()> {
    match first_difference(parts, model, hypothesis, trials) {
        Some((role, reason)) => refuse!(role => "{reason}"),
        None => Ok(()),
    }
}

fn first_difference(
    parts: &Parts,
    model: &mut Model,
    hypothesis: &Hypothesis,
    trials: &[Trial],
) -> Option<(Role, String)> {
    let differing =
        trials.iter().filter(|trial| model.judge(hypothesis, trial) == Agreement::Differs);
    // `visit` inherits the faults of `enqueue`, so the earlier role is the one to name.
    let Trial { call, effect } = differing.min_by_key(|trial| trial.call.role)?;
    let contrast = effect.contrast(&model.predict(hypothesis, call), parts);
    Some((call.role, format!("{} {contrast}", call.describe(parts))))
}

/// The experiments on which both agree, and which are safe to repeat with no bounds checks. A write
/// just past the queue is; one outside the maze could land anywhere.
fn agreeing(model: &mut Model, hypothesis: &Hypothesis, trials: &[Trial]) -> Vec<Call> {
    let is_safe = |trial: &&Trial| {
        trial.effect.end != End::Undefined || trial.call.role < Role::Visit && !trial.call.is_wild
    };
    let agreed = trials
        .iter()
        .filter(is_safe)
        .filter(|trial| model.judge(hypothesis, trial) == Agreement::Agrees);
    agreed.map(|trial| trial.call.clone()).collect()
}
