//! Tries a program on its own maze and then on many others, and comes to a verdict.

use super::builds::Builds;
use super::difference::Difference;
use super::filling;
use super::judge::{Judge, Judgement, Overrun};
use crate::program::{ExitReport, Limits, Maze, Run, Runner};
use crate::rig::{Ending, Inputs};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// How many mazes to try after the program's own.
#[derive(Clone, Copy)]
pub struct Effort {
    pub mazes: usize,
    /// No further maze is started after this long.
    pub time: Duration,
    /// Whether to go on to them if the program overruns an array, crashes or loops on its own.
    pub forgives_own_maze: bool,
    /// Whether to search for a maze that fills the queue, if none of the others does.
    pub fills_the_queue: bool,
}

pub enum Verdict {
    Identical(Tally),
    Differ(Finding),
    /// Why nothing can be said, as a sentence without its full stop.
    Unknown(String),
}

pub struct Finding {
    pub difference: Difference,
    /// The maze that shows it, if the library is given one.
    pub maze: Option<Maze>,
    pub is_own_maze: bool,
    pub overrun: Overrun,
}

#[derive(Default)]
pub struct Tally {
    /// Mazes on which both runs ended properly, and alike.
    pub same: u64,
    pub outputs: HashSet<u64>,
    pub calls: u64,
    /// The slots of the queue, if it was full in none of those runs.
    pub unfilled: Option<u64>,
    /// The frames and the ending on the program's own maze.
    pub own_run: Option<(u64, Ending)>,
    /// What went wrong on the program's own maze, if that was forgiven.
    pub own_fault: Option<&'static str>,
    pub undefined: Skipped,
    pub abrupt: Skipped,
    pub unfinished: Skipped,
    pub ran_out_of_time: bool,
}

/// Mazes that could not be compared to the end, all for one reason.
#[derive(Default)]
pub struct Skipped {
    pub count: u64,
    pub first: Option<Maze>,
}

const UNSEEN: &str = "nothing can be said: the program sends its output to a place outside its \
                      working folder, where it cannot be compared; give that file a relative name";
const ERRATIC: &str = "nothing can be said: two runs on the program's own functions already \
                       differ, or two on the library's do, as when it prints a time, an address or \
                       an uninitialized value; take that out and try again";

pub fn survey(builds: &Builds, inputs: &Inputs, effort: Effort) -> Result<Verdict> {
    let judge = &Judge::new(builds, Runner::new(builds.rig, inputs)?)?;
    let (runs, limits) = run_on_own_maze(judge, effort)?;
    let (own_maze, ending) = (runs[0].own_maze(), runs[0].ending);
    let mut tally = Tally::default();
    // The verdict if no other maze is compared.
    let (own_fault, fallback) = match judge.judge(&runs, None, limits)? {
        Judgement::Same { agreement, report } => {
            tally.own_run = Some((agreement.frames, ending));
            tally.add(agreement.digest, report);
            (None, Verdict::Unknown(never_called(ending)))
        }
        Judgement::Differ(difference, Overrun::No | Overrun::Suspect)
            if !judge.repeats(&difference, None)? =>
        {
            return Ok(Verdict::Unknown(ERRATIC.into()));
        }
        Judgement::Differ(difference, overrun) => {
            let finding =
                Finding { difference, maze: own_maze.clone(), is_own_maze: true, overrun };
            if overrun != Overrun::Cause {
                return Ok(Verdict::Differ(finding));
            }
            (
                Some("goes outside an array, where the library stays inside"),
                Verdict::Differ(finding),
            )
        }
        Judgement::Unseen => return Ok(Verdict::Unknown(UNSEEN.into())),
        Judgement::Unfinished(_) => (Some("does not end"), Verdict::Unknown(overdue(limits))),
        Judgement::Abrupt(ending) => (Some("ends abruptly"), Verdict::Unknown(abrupt(ending))),
    };
    if own_fault.is_some() && !effort.forgives_own_maze {
        return Ok(fallback);
    }
    tally.own_fault = own_fault;
    if let Some(own_maze) = &own_maze {
        let ended = runs.into_iter().find(|run| !run.was_stopped());
        let (own_time, own_bytes) = ended.map(|run| (run.time, run.bytes())).unwrap_or_default();
        let bytes = own_maze.room_for_frames().saturating_add(4 * own_bytes);
        let others =
            Others { judge, own_maze, own_time, bytes: bytes.min(judge.full_limits().bytes) };
        if let Some(verdict) = others.try_all(effort, &mut tally)? {
            return Ok(verdict);
        }
    }
    Ok(if tally.calls > 0 { Verdict::Identical(tally) } else { fallback })
}

/// Both runs, and their limits. A loop that will be forgiven is not worth the full limit on output.
fn run_on_own_maze(judge: &Judge, effort: Effort) -> Result<([Run; 2], Limits)> {
    let full = judge.full_limits();
    if effort.forgives_own_maze {
        let limits = Limits { bytes: full.bytes.min(16 << 20), ..full };
        let runs = judge.run_both(None, limits)?;
        let had_room = runs[0].own_maze().is_some_and(|maze| maze.room_for_frames() < limits.bytes);
        let cut_short = runs.iter().filter(|run| run.ending == Ending::TooMuchOutput).count();
        if cut_short == 0 || cut_short == 2 && had_room {
            return Ok((runs, limits));
        }
    }
    Ok((judge.run_both(None, full)?, full))
}

fn never_called(ending: Ending) -> String {
    format!(
        "nothing was compared: the run ({ending}) never called the Rust enqueue, dequeue, visit or \
         print_maze; if it needs input, see --input, --arg and --file"
    )
}

fn abrupt(ending: Ending) -> String {
    format!(
        "both runs ended abruptly ({ending}), leaving no proof that the Rust functions ran; \
             let the program end with `exit`, or return from `main`"
    )
}

fn overdue(limits: Limits) -> String {
    format!(
        "stopped the program: on its own maze it did not end within {} s and {} MiB of output \
         (see --timeout)",
        limits.time.as_secs(),
        limits.bytes >> 20
    )
}

impl Tally {
    fn add(&mut self, digest: u64, report: ExitReport) {
        let was_full = report.unfilled == 0 || self.same > 0 && self.unfilled.is_none();
        self.unfilled = (!was_full).then_some(report.unfilled);
        self.same += 1;
        self.outputs.insert(digest);
        self.calls = self.calls.saturating_add(report.library_calls);
    }
}

impl Skipped {
    fn add(&mut self, maze: Maze) {
        self.count += 1;
        self.first.get_or_insert(maze);
    }
}

/// The part of a survey that runs on generated mazes.
struct Others<'a> {
    judge: &'a Judge<'a>,
    own_maze: &'a Maze,
    own_time: Duration,
    bytes: u64,
}

impl Others<'_> {
    /// Limits scaled to the program's own maze, so that a loop costs little time.
    fn limits(&self, slack: Duration) -> Limits {
        let time = (slack + 10 * self.own_time).min(self.judge.full_limits().time);
        Limits { time, bytes: self.bytes }
    }

    /// Whether the program searches more among cells of 1 than among cells of 0.
    fn is_one_open(&self) -> Result<bool> {
        let calls = |maze: Maze| -> Result<Option<u64>> {
            let [_, run] = self.judge.run_both(Some(&maze), self.limits(Duration::from_secs(1)))?;
            Ok(run.report.map(|report| report.library_calls))
        };
        let emptied = |maze: &Maze| maze.without(&maze.walls());
        let ones = calls(emptied(&self.own_maze.inverted()).inverted())?;
        Ok(ones.zip(calls(emptied(self.own_maze))?).is_some_and(|(ones, zeros)| ones > zeros))
    }

    /// Returns a verdict as soon as a maze rules out "identical".
    fn try_all(&self, effort: Effort, tally: &mut Tally) -> Result<Option<Verdict>> {
        let start = Instant::now();
        let mut limits = self.limits(Duration::from_secs(1));
        // Mazes are made with 0 for open, and then written as the program has them.
        let is_inverted = effort.mazes > 0 && self.is_one_open()?;
        let convert = |maze: Maze| if is_inverted { maze.inverted() } else { maze };
        let own_maze = convert(self.own_maze.clone());
        let mut mazes = own_maze.others().map(convert).take(effort.mazes).peekable();
        while mazes.peek().is_some() {
            if start.elapsed() > effort.time {
                tally.ran_out_of_time = true;
                break;
            }
            let batch: Vec<_> = mazes.by_ref().take(rayon::current_num_threads()).collect();
            let outcomes: Vec<_> =
                batch.par_iter().map(|maze| self.judge.try_maze(maze, limits)).collect();
            for (maze, outcome) in batch.into_iter().zip(outcomes) {
                if let Ok(Judgement::Unfinished(Ending::OutOfTime)) = outcome {
                    // A program that hangs on one maze hangs on many.
                    limits = self.limits(Duration::from_millis(100));
                }
                if let Some(verdict) = self.count(maze, outcome?, tally)? {
                    return Ok(Some(verdict));
                }
            }
        }
        for attempt in filling::ATTEMPTS.into_iter().filter(|_| effort.fills_the_queue) {
            let Some(slots) = tally.unfilled else { break };
            let Some(maze) = filling::fullest(&own_maze, attempt, slots as usize)?.map(convert)
            else {
                break;
            };
            let outcome = self.judge.try_maze(&maze, self.limits(Duration::from_secs(1)))?;
            if let Some(verdict) = self.count(maze, outcome, tally)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// Adds an outcome to `tally`, unless it rules out "identical".
    fn count(&self, maze: Maze, outcome: Judgement, tally: &mut Tally) -> Result<Option<Verdict>> {
        match outcome {
            Judgement::Same { agreement, report } => tally.add(agreement.digest, report),
            Judgement::Differ(_, Overrun::Cause) => tally.undefined.add(maze),
            Judgement::Abrupt(_) => tally.abrupt.add(maze),
            Judgement::Unfinished(_) => tally.unfinished.add(maze),
            Judgement::Unseen => return Ok(Some(Verdict::Unknown(UNSEEN.into()))),
            Judgement::Differ(difference, overrun) => {
                return Ok(Some(match self.judge.repeats(&difference, Some(&maze))? {
                    true => Verdict::Differ(self.shrink(maze, difference, overrun)?),
                    false => Verdict::Unknown(ERRATIC.into()),
                }));
            }
        }
        Ok(None)
    }

    /// Takes away walls while the runs still differ.
    fn shrink(&self, maze: Maze, mut difference: Difference, overrun: Overrun) -> Result<Finding> {
        let limits = self.limits(Duration::from_secs(1));
        let maze = maze.shrink(self.judge.full_limits().time / 2, |simpler| {
            Ok(match self.judge.try_maze(simpler, limits)? {
                Judgement::Differ(found, kind) if kind == overrun => {
                    difference = found;
                    true
                }
                _ => false,
            })
        })?;
        Ok(Finding { difference, maze: Some(maze), is_own_maze: false, overrun })
    }
}
