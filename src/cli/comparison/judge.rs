//! Runs both builds on one maze, and judges what they did. A maze is the memory of its table, and
//! `None` is the program's own.

use super::builds::{BINDS_BY_HAND, Builds};
use super::difference::{self, Agreement, Difference};
use super::probe::{ExitReport, tried_to_bind};
use crate::program::{Limits, Manner, Output, Run, Runner};
use crate::rig::{Ending, Inputs};
use anyhow::{Result, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub enum Judgement {
    Same {
        agreement: Agreement,
        report: ExitReport,
    },
    Differ(Difference, Overrun),
    /// They agree as far as both got, and neither came to a proper end.
    Abrupt(Ending),
    /// They agree as far as both got within the limits.
    Unfinished(Ending),
    /// They agree in what was seen, but some output went elsewhere.
    Unseen,
}

/// Whether the program's own C goes outside an array before the runs part.
#[derive(Clone, Copy, PartialEq)]
pub enum Overrun {
    No,
    /// It does, but it may do so harmlessly on every maze.
    Suspect,
    /// It does, and that accounts for the difference.
    Cause,
}

pub struct Judge<'a> {
    pub builds: &'a Builds<'a>,
    runner: Runner<'a>,
    can_redirect: bool,
    /// Whether the checked build traps on the program's own maze.
    always_traps: OnceLock<bool>,
}

impl<'a> Judge<'a> {
    pub fn new(builds: &'a Builds, inputs: &'a Inputs) -> Result<Self> {
        let (runner, can_redirect) =
            (Runner::new(builds.sources.rig, inputs)?, builds.can_redirect()?);
        Ok(Self { builds, runner, can_redirect, always_traps: OnceLock::new() })
    }

    /// The limits that the user set.
    pub fn full_limits(&self) -> Limits {
        self.runner.full_limits()
    }

    /// Runs the C build and the Rust one, on `maze` or else on the program's own.
    pub fn run_both(&self, maze: Option<&[u8]>, limits: Limits) -> Result<[Run; 2]> {
        self.both(|program| self.runner.run(program, maze, limits, Manner::Plain))
    }

    /// Runs only the Rust build.
    pub fn run_rust(&self, maze: &[u8], limits: Limits) -> Result<Run> {
        self.runner.run(&self.builds.rust, Some(maze), limits, Manner::Plain)
    }

    fn both(&self, run: impl Fn(&Path) -> Result<Run> + Sync) -> Result<[Run; 2]> {
        let (own, rust) = rayon::join(|| run(&self.builds.own), || run(&self.builds.rust));
        let (own, rust) = (own?, rust?);
        ensure!(!tried_to_bind(&own), BINDS_BY_HAND);
        Ok([own, rust])
    }

    /// Tries `maze`. Tight limits save time, but only the user's can tell the builds apart.
    pub fn try_maze(&self, maze: &[u8], limits: Limits) -> Result<Judgement> {
        let runs = self.run_both(Some(maze), limits)?;
        let outcome = self.judge(&runs, Some(maze), limits)?;
        let one_stopped = runs[0].was_stopped() != runs[1].was_stopped();
        let is_settled = matches!(outcome, Judgement::Differ(_, Overrun::Cause))
            || !one_stopped
            || difference::in_outputs(runs.each_ref())?.is_err();
        if is_settled || limits == self.full_limits() {
            return Ok(outcome);
        }
        self.try_maze(maze, self.full_limits())
    }

    pub fn judge(&self, runs: &[Run; 2], maze: Option<&[u8]>, limits: Limits) -> Result<Judgement> {
        Ok(match self.compare(runs, maze, limits)? {
            Judgement::Differ(difference, _) => {
                Judgement::Differ(difference, self.overrun(runs, maze, limits)?)
            }
            outcome => outcome,
        })
    }

    /// Whether further runs on `maze` show just this difference. One that comes from a clock does
    /// not.
    pub fn repeats(&self, difference: &Difference, maze: Option<&[u8]>) -> Result<bool> {
        const RERUNS: usize = 12;
        const TIME: Duration = Duration::from_secs(2);
        let (start, limits) = (Instant::now(), self.full_limits());
        for _ in (0..RERUNS).take_while(|&done| done == 0 || start.elapsed() < TIME) {
            let outcome = self.compare(&self.run_both(maze, limits)?, maze, limits)?;
            if !matches!(outcome, Judgement::Differ(again, _) if again == *difference) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// If the runs print on both streams, the order between those must be the same too.
    fn compare(&self, runs: &[Run; 2], maze: Option<&[u8]>, limits: Limits) -> Result<Judgement> {
        let outcome = self.by_outputs(runs.each_ref(), maze.is_none())?;
        let is_used = |stream| runs[0].outputs.get(stream).is_some_and(|file| file.len() > 0);
        let have_ended_alike = matches!(outcome, Judgement::Same { .. } | Judgement::Abrupt(_));
        if !have_ended_alike || ![Output::Stdout, Output::Stderr].iter().all(is_used) {
            return Ok(outcome);
        }
        let joined = self.both(|program| self.runner.run(program, maze, limits, Manner::Joined))?;
        let Err(mut difference) = difference::in_outputs(joined.each_ref())? else {
            return Ok(outcome);
        };
        difference.summary += ", when standard error joins the output (2>&1)";
        Ok(Judgement::Differ(difference, Overrun::No))
    }

    fn by_outputs(&self, runs: [&Run; 2], is_own_maze: bool) -> Result<Judgement> {
        let agreement = match difference::in_outputs(runs)? {
            Ok(agreement) => agreement,
            Err(difference) => return Ok(Judgement::Differ(difference, Overrun::No)),
        };
        let [own, rust] = runs;
        let stopped: Vec<_> = runs.into_iter().filter(|run| run.was_stopped()).collect();
        Ok(match (&stopped[..], ExitReport::of(own).and(ExitReport::of(rust))) {
            ([run, _], _) => Judgement::Unfinished(run.ending),
            ([run], _) if run.was_busy => Judgement::Unfinished(run.ending),
            _ if own.ending != rust.ending => {
                Judgement::Differ(difference::in_endings(runs), Overrun::No)
            }
            (_, None) => Judgement::Abrupt(own.ending),
            _ if runs.iter().any(|run| self.hid_output(run, is_own_maze)) => Judgement::Unseen,
            (_, Some(report)) => Judgement::Same { agreement, report },
        })
    }

    /// Whether a run may have printed to a place outside its folder.
    fn hid_output(&self, run: &Run, is_own_maze: bool) -> bool {
        let Some(report) = ExitReport::of(run) else { return false };
        let is_seen = |bytes| bytes == 0 || run.outputs.values().any(|file| file.len() == bytes);
        let wrote_a_file = run.outputs.iter().any(|(output, file)| {
            let given = &self.runner.inputs.files;
            matches!(output, Output::File(name) if !given.contains_key(name)) && file.len() > 0
        });
        // With stdout closed, or sent to a device, there is no count of bytes to look for.
        let is_lost = report.printed == 0 && self.can_redirect && !wrote_a_file;
        !is_seen(report.printed) || !is_seen(report.complained) || is_own_maze && is_lost
    }

    fn overrun(&self, runs: &[Run; 2], maze: Option<&[u8]>, limits: Limits) -> Result<Overrun> {
        let Some(checked) = self.trapped(maze, limits)? else { return Ok(Overrun::No) };
        if difference::in_outputs([&checked, &runs[1]])?.is_err() {
            return Ok(Overrun::No);
        }
        // A `main` that peeks past the maze's edge traps on every maze, which must not excuse
        // every difference. Then only the library's own word counts.
        let always_traps = || {
            let traps = || self.trapped(None, self.full_limits()).is_ok_and(|run| run.is_some());
            maze.is_none() || *self.always_traps.get_or_init(traps)
        };
        let is_cause = library_complained(&runs[1])? || !always_traps();
        Ok(if is_cause { Overrun::Cause } else { Overrun::Suspect })
    }

    /// The run of the checked build, if a bounds check ended it.
    fn trapped(&self, maze: Option<&[u8]>, limits: Limits) -> Result<Option<Run>> {
        let Some(checked) = self.builds.checked() else { return Ok(None) };
        // It prints a byte at a time.
        let limits = Limits { time: self.full_limits().time, ..limits };
        let run = self.runner.run(checked, maze, limits, Manner::Plain)?;
        Ok(run.ending.is_trap().then_some(run))
    }
}

/// Whether the library said that a call was undefined in the program's dialect.
fn library_complained(run: &Run) -> Result<bool> {
    let stderr = BufReader::new(File::open(run.path(&Output::Stderr))?.take(1 << 20));
    Ok(stderr.split(b'\n').map_while(Result::ok).any(|line| line.starts_with(b"ringmaze: ")))
}
