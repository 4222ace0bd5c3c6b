//! Finds the dialect of one choice of functions, and then tries hard to prove it wrong.
//!
//! Trials alone would miss a function that misbehaves on one rare state. So the functions must
//! also touch nothing that the library does not know of, and the trials on which both agree must
//! take every branch in them that is not shown to be dead.

use super::cast::{Cast, Role};
use super::driver::{Driver, Record};
use super::experiment::{Counters, End, Experiment, Trial};
use super::model::{Agreement, Guess, Model};
use super::objects::{Kind, Objects};
use super::plan::Planner;
use super::refusal::refuse;
use super::tour::{PASSES, Tour};
use super::wiring::Wiring;
use super::{header, infer};
use anyhow::Result;
use regex::Regex;
use std::sync::LazyLock;

/// What the functions may use of the C library: printing, exiting, and handling plain memory.
/// `fflush` changes when bytes appear, but not which.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let names = "v?(f|s|sn)?printf|f?puts|f?putc|putchar|fwrite|fflush|stdout|stderr|\
                 mem(cpy|move|set|cmp)|str(len|cpy|cat)|abs|abort|assert(_fail)?|ringmaze_exit|\
                 sanitizer_cov_.*|aeabi_.*|GLOBAL_OFFSET_TABLE_";
    Regex::new(&format!("^_*({names})$")).expect("the pattern is valid")
});

/// Each round may find constants behind the comparisons that the last one got past.
const ROUNDS: usize = 4;

pub struct Bench<'a> {
    pub objects: &'a Objects,
    /// Traps on an index outside its array.
    pub checked: Driver<'a>,
    /// Reports branches and comparisons.
    pub traced: Driver<'a>,
}

impl Bench<'_> {
    /// The header for these functions, or a refusal.
    pub fn examine(&self, cast: &Cast) -> Result<String> {
        self.check_linkage(cast)?;
        let wiring = &Wiring::find(self.objects, cast, &self.checked)?;
        let [head, tail, count] = wiring.counters.map(|int| int.map_or(0, |int| int.initial));
        let has_counter = wiring.counters[2].is_some();
        let planner = &mut Planner::new(cast, Counters { head, tail, count }, has_counter);
        let model = &mut Model::new(cast, has_counter, self.objects.has_exit_hooks);

        // Where the capacity is in doubt, the guess that comes closest says why none fits.
        let strides = self.try_all(wiring, planner.strides())?;
        let mut nearest: Option<(f64, Role, String)> = None;
        for guess in infer::movements(model, cast, &strides) {
            let trials = self.try_all(wiring, planner.sweep(&guess))?;
            let guess = infer::complete(model, cast, guess, &trials);
            let Some((role, reason)) = first_difference(wiring, model, &guess, &trials) else {
                self.challenge(wiring, planner, model, &guess, &trials)?;
                self.check_variables(wiring)?;
                return Ok(header::write(wiring, &guess));
            };
            if role == Role::Print && infer::read_layout(cast, &trials).is_none() {
                let name = wiring.name(role);
                refuse!(role =>
                    "`{name}` does not print the whole maze as even rows of decimal numbers"
                );
            }
            let differs = |trial: &&Trial| model.judge(&guess, trial) == Agreement::Differs;
            let share = trials.iter().filter(differs).count() as f64 / trials.len() as f64;
            if nearest.as_ref().is_none_or(|&(least, worst, _)| (role, -share) > (worst, -least)) {
                nearest = Some((share, role, reason));
            }
        }
        let (role, reason) = nearest.map(|(_, role, reason)| (role, reason)).unzip();
        refuse!(role => "{}", reason.unwrap_or_default())
    }

    fn try_all(&self, wiring: &Wiring, experiments: Vec<Experiment>) -> Result<Vec<Trial>> {
        let records = self.checked.run(wiring, &experiments)?;
        let trials = experiments.into_iter().zip(records);
        Ok(trials.map(|(experiment, record)| Trial { experiment, effect: record.effect }).collect())
    }

    /// Comes before any call, so that no function gets to read input or run a command.
    fn check_linkage(&self, cast: &Cast) -> Result<()> {
        for (role, function) in cast.functions() {
            let (name, reach) = (&function.name, self.objects.reach([function]));
            if function.is_static {
                refuse!(role =>
                    "`{name}` is static, so the library cannot replace it: remove that keyword"
                );
            } else if let Some(import) = reach.imports().find(|name| !HARMLESS.is_match(name)) {
                let import = import.trim_start_matches("__isoc99_");
                refuse!(role => "`{name}` uses `{import}`, and the library's would not");
            } else if let Some(variable) = reach.symbols(Kind::ThreadLocal).first() {
                refuse!(role =>
                    "`{name}` uses `{}`, and the library's would not",
                    variable.source_name()
                );
            }
        }
        Ok(())
    }

    /// Tries odd values until the functions reveal no new constant, and no branch is left.
    fn challenge(
        &self,
        wiring: &Wiring,
        planner: &mut Planner,
        model: &mut Model,
        guess: &Guess,
        trials: &[Trial],
    ) -> Result<()> {
        let mut agreed = agreeing(model, guess, trials);
        let mut round = 0;
        loop {
            agreed.sort_by_key(|experiment| experiment.role);
            let records = self.traced.run(wiring, &agreed)?;
            let uncovered = self.uncovered(wiring, &agreed, &records);
            let constants: Vec<_> =
                records.into_iter().flat_map(|record| record.constants).collect();
            let is_settled = constants.len() == planner.constants.len() && uncovered.is_none();
            if round == ROUNDS || round > 0 && is_settled {
                let Some(role) = uncovered else { return Ok(()) };
                let Some(tour) = Tour::new(planner, model, guess) else {
                    return refuse_untried(wiring, role);
                };
                let trials = self.try_all(wiring, tour.outside.clone())?;
                check_agreement(wiring, model, guess, &trials)?;
                return self.check_rest_is_dead(wiring, planner, &tour, agreed);
            }
            round += 1;
            planner.constants = constants;
            let trials = self.try_all(wiring, planner.scatter(guess))?;
            check_agreement(wiring, model, guess, &trials)?;
            agreed.extend(agreeing(model, guess, &trials));
        }
    }

    /// The first function with a branch that no call took.
    ///
    /// `calls` are in the order of their roles, and `records` are from the traced program.
    fn uncovered(&self, wiring: &Wiring, calls: &[Experiment], records: &[Record]) -> Option<Role> {
        // A later function may complete a helper that it shares, so only the last count decides.
        let mut blamed = None;
        for (role, _) in wiring.cast.functions() {
            let so_far = wiring.cast.functions().filter(|&(other, _)| other <= role);
            let reach = self.objects.reach(so_far.map(|(_, function)| function));
            let all = reach.imports().filter(|name| name.starts_with("__sanitizer_cov_")).count();
            let made = calls.partition_point(|call| call.role <= role);
            let reached = records[..made].last().map_or(0, |record| record.sites);
            blamed = if reached < all { blamed.or(Some(role)) } else { None };
        }
        blamed
    }

    /// The tour must take no branch that the agreed `calls` did not, and must show that points and
    /// cells play no part in any comparison.
    fn check_rest_is_dead(
        &self,
        wiring: &Wiring,
        planner: &mut Planner,
        tour: &Tour,
        mut calls: Vec<Experiment>,
    ) -> Result<()> {
        let agreed = calls.len();
        calls.extend(wiring.cast.functions().flat_map(|(role, _)| tour.passes(planner, role)));
        let records = self.traced.run(wiring, &calls)?;
        let (agreed, toured) = records.split_at(agreed);
        let known = agreed.last().map_or(0, |record| record.sites);
        for ((role, _), passes) in wiring.cast.functions().zip(toured.chunks(PASSES)) {
            if passes.iter().any(|pass| pass.sites > known || pass.trail != passes[0].trail) {
                return refuse_untried(wiring, role);
            }
        }
        Ok(())
    }

    /// No trial changed the watched variables, but the rest of the program might.
    fn check_variables(&self, wiring: &Wiring) -> Result<()> {
        let replaced: Vec<_> = wiring.cast.functions().map(|(_, function)| function).collect();
        let rest = self.objects.reach_without(&replaced);
        let shared = wiring.watched.iter().copied().filter(|variable| rest.has(variable));
        for (role, function) in wiring.cast.functions() {
            let (name, reach) = (&function.name, self.objects.reach([function]));
            if let Some(variable) = shared.clone().find(|variable| reach.has(variable)) {
                let variable = variable.source_name();
                refuse!(role =>
                    "`{name}` depends on `{variable}`, which the rest of the program could \
                     change: if it never does, make it const"
                );
            }
            let mut counters = wiring.counters.into_iter().flatten();
            if let (Role::Print, Some(int)) = (role, counters.find(|int| reach.has(int))) {
                refuse!(role => "`{name}` depends on `{}`, and the library's would not", int.name);
            }
        }
        Ok(())
    }
}

fn refuse_untried(wiring: &Wiring, role: Role) -> Result<()> {
    refuse!(role =>
        "`{}` tests for a case that no experiment brought about, so what it does then is unknown",
        wiring.name(role)
    )
}

fn check_agreement(
    wiring: &Wiring,
    model: &mut Model,
    guess: &Guess,
    trials: &[Trial],
) -> Result<()> {
    match first_difference(wiring, model, guess, trials) {
        Some((role, reason)) => refuse!(role => "{reason}"),
        None => Ok(()),
    }
}

fn first_difference(
    wiring: &Wiring,
    model: &mut Model,
    guess: &Guess,
    trials: &[Trial],
) -> Option<(Role, String)> {
    let differing = trials.iter().filter(|trial| model.judge(guess, trial) == Agreement::Differs);
    // `visit` inherits the faults of `enqueue`, so the earlier role is the one to name.
    let Trial { experiment, effect } = differing.min_by_key(|trial| trial.experiment.role)?;
    let contrast = effect.contrast(&model.predict(guess, experiment), wiring);
    Some((experiment.role, format!("{} {contrast}", experiment.describe(wiring))))
}

/// The experiments on which both agree, and which are safe to repeat with no bounds checks. A write
/// just past the queue is; one outside the maze could land anywhere.
fn agreeing(model: &mut Model, guess: &Guess, trials: &[Trial]) -> Vec<Experiment> {
    let is_safe = |trial: &&Trial| {
        trial.effect.end != End::Undefined
            || trial.experiment.role < Role::Visit && !trial.experiment.is_wild
    };
    let agreed = trials
        .iter()
        .filter(is_safe)
        .filter(|trial| model.judge(guess, trial) == Agreement::Agrees);
    agreed.map(|trial| trial.experiment.clone()).collect()
}
