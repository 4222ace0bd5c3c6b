//! Tries a program on its own maze and then on many others, and comes to a verdict.

use super::builds::Builds;
use super::difference::Difference;
use super::filling;
use super::judge::{Judge, Judgement, Overrun};
use super::plan::Plan;
use super::probe::ExitReport;
use crate::program::{Limits, Mazes, Output, Progress, Refusal, Run, Table};
use crate::rig::{Ending, Inputs};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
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
    /// Why nothing can be said.
    Unknown(Refusal),
}

pub struct Finding {
    pub difference: Difference,
    /// The maze that shows it, as C, if its table is known.
    pub maze: Option<String>,
    pub is_own_maze: bool,
    pub overrun: Overrun,
}

#[derive(Default)]
pub struct Tally {
    /// A hash of each maze on which both runs ended properly, and alike.
    pub mazes: HashSet<u64>,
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
    /// Sentences for the user, without their full stops.
    pub remarks: Vec<String>,
}

/// Mazes that could not be compared to the end, all for one reason.
#[derive(Default)]
pub struct Skipped {
    pub count: u64,
    /// As C.
    pub first: Option<String>,
}

pub fn survey(builds: &Builds, plan: Plan, inputs: &Inputs, effort: Effort) -> Result<Verdict> {
    let (judge, table) = (&Judge::new(builds, inputs)?, plan.table.as_ref());
    let (runs, limits) = run_on_own_maze(judge, table, effort)?;
    let (own_maze, ending) = (runs[0].maze(), runs[0].ending);
    let mut tally = Tally { remarks: plan.remarks, ..Tally::default() };
    // The verdict if no other maze is compared.
    let (own_fault, fallback) = match judge.judge(&runs, None, limits)? {
        Judgement::Same { agreement, report } => {
            tally.own_run = Some((agreement.frames, ending));
            tally.add(&own_maze, agreement.digest, report);
            (None, never_called(ending))
        }
        Judgement::Differ(difference, Overrun::No | Overrun::Suspect)
            if !judge.repeats(&difference, None)? =>
        {
            return Ok(erratic());
        }
        Judgement::Differ(difference, overrun) => {
            let maze = table.map(|table| table.to_c(&table.decode(&own_maze)));
            let verdict = Verdict::Differ(Finding { difference, maze, is_own_maze: true, overrun });
            if overrun != Overrun::Cause {
                return Ok(verdict);
            }
            (Some("goes outside an array, where the library stays inside"), verdict)
        }
        Judgement::Unseen => return Ok(unseen()),
        Judgement::Unfinished(_) => (Some("does not end"), overdue(limits)),
        Judgement::Abrupt(ending) => (Some("ends abruptly"), abrupt(ending)),
    };
    if own_fault.is_some() && !effort.forgives_own_maze {
        return Ok(fallback);
    }
    tally.own_fault = own_fault;
    if let Some(table) = table.filter(|_| effort.mazes > 0 && !own_maze.is_empty()) {
        let unoptimized = table.is_const().then(|| builds.unoptimized()).transpose()?;
        let judge = &Judge::new(unoptimized.as_ref().unwrap_or(builds), inputs)?;
        let ended = runs.into_iter().find(|run| !run.was_stopped());
        let (own_time, own_bytes) = ended.map(|run| (run.time, run.bytes())).unwrap_or_default();
        let bytes = room_for_frames(table).saturating_add(4 * own_bytes);
        let others = Others { judge, own_time, bytes: bytes.min(judge.full_limits().bytes) };
        let mazes =
            plan.mazes.map_or_else(|| others.find_mazes(table, &own_maze), |it| Ok(Some(it)));
        if let Some(mazes) = mazes? {
            if let Some(verdict) = others.try_all(&mazes, effort, &mut tally)? {
                return Ok(verdict);
            }
        } else {
            tally.remarks.push(format!(
                "Only the program's own maze was tried, as walls in `{}` change nothing; try \
                 others with --input, --arg or --file",
                table.symbol.name
            ));
        }
    }
    let has_used_library =
        tally.calls > 0 || tally.own_run.is_some() && builds.uses_search_api()?;
    Ok(if has_used_library { Verdict::Identical(tally) } else { fallback })
}

/// Bytes for a frame after each cell, several times over.
fn room_for_frames(table: &Table) -> u64 {
    (table.len() as u64).saturating_pow(2).saturating_mul(16).saturating_add(64 << 10)
}

/// Both runs, and their limits. A loop that will be forgiven is not worth the full limit on output.
fn run_on_own_maze(
    judge: &Judge,
    table: Option<&Table>,
    effort: Effort,
) -> Result<([Run; 2], Limits)> {
    let full = judge.full_limits();
    if effort.forgives_own_maze {
        let limits = Limits { bytes: full.bytes.min(16 << 20), ..full };
        let runs = judge.run_both(None, limits)?;
        let had_room = table.is_some_and(|table| room_for_frames(table) < limits.bytes);
        let cut_short = runs.iter().filter(|run| run.ending == Ending::TooMuchOutput).count();
        if cut_short == 0 || cut_short == 2 && had_room {
            return Ok((runs, limits));
        }
    }
    Ok((judge.run_both(None, full)?, full))
}

fn unknown(reason: impl Into<String>, advice: &str) -> Verdict {
    Verdict::Unknown(Refusal::new(reason, advice))
}

fn unseen() -> Verdict {
    let reason = "nothing can be said: the program sends its output to a place outside its working \
                  folder, where it cannot be compared";
    unknown(reason, "give that file a relative name")
}

fn erratic() -> Verdict {
    let reason = "nothing can be said: two runs on the program's own functions already differ, or \
                  two on the library's do, as when it prints a time, an address or an \
                  uninitialized value";
    unknown(reason, "take that out and try again")
}

fn never_called(ending: Ending) -> Verdict {
    let reason = format!(
        "nothing was compared: the run ({ending}) never called the Rust enqueue, dequeue, visit or \
         print_maze"
    );
    let advice = "if it needs input, see --input, --arg and --file; if those functions have other \
                  names, it needs a header from `ringmaze fit`";
    unknown(reason, advice)
}

fn abrupt(ending: Ending) -> Verdict {
    let reason = format!(
        "both runs ended abruptly ({ending}), leaving no proof that the Rust functions ran"
    );
    unknown(reason, "let the program end with `exit`, or return from `main`")
}

fn overdue(limits: Limits) -> Verdict {
    let (seconds, mebibytes) = (limits.time.as_secs(), limits.bytes >> 20);
    let reason = format!(
        "stopped the program: on its own maze it did not end within {seconds} s and {mebibytes} \
         MiB of output"
    );
    unknown(reason, "if it is only slow, raise --timeout")
}

impl Tally {
    fn add(&mut self, maze: &[u8], digest: u64, report: ExitReport) {
        let was_full = report.unfilled == 0 || !self.mazes.is_empty() && self.unfilled.is_none();
        self.unfilled = (!was_full).then_some(report.unfilled);
        if self.mazes.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(maze)) {
            self.outputs.insert(digest);
            self.calls = self.calls.saturating_add(report.library_calls);
        }
    }
}

impl Skipped {
    fn add(&mut self, mazes: &Mazes, walls: &[bool]) {
        self.count += 1;
        self.first.get_or_insert_with(|| mazes.to_c(walls));
    }
}

/// The part of a survey that runs on generated mazes.
struct Others<'a> {
    judge: &'a Judge<'a>,
    own_time: Duration,
    bytes: u64,
}

/// The time that a run gets beyond its share, in case the machine is busy.
const SLACK: Duration = Duration::from_secs(1);

impl Others<'_> {
    /// Limits scaled to the program's own maze, so that a loop costs little time.
    fn limits(&self, slack: Duration) -> Limits {
        let time = (slack + 10 * self.own_time).min(self.judge.full_limits().time);
        Limits { time, bytes: self.bytes }
    }

    /// With no recorder, a search's length is judged by its calls into the library, and its output.
    fn find_mazes(&self, table: &Table, own_maze: &[u8]) -> Result<Option<Mazes>> {
        Mazes::find(table, table.decode(own_maze), |values| {
            let run = self.judge.run_rust(&table.encode(values), self.limits(SLACK))?;
            // A search that crashes has most likely gone through the open border.
            let calls = ExitReport::of(&run).map_or(u64::MAX, |report| report.library_calls);
            let output = fs::read(run.path(&Output::Stdout))?;
            let length = (calls, run.bytes(), output, run.ending.to_string());
            Ok(Progress { length, leaves_array: calls == u64::MAX })
        })
    }

    /// Returns a verdict as soon as a maze rules out "identical".
    fn try_all(&self, mazes: &Mazes, effort: Effort, tally: &mut Tally) -> Result<Option<Verdict>> {
        let (start, mut limits) = (Instant::now(), self.limits(SLACK));
        let mut random = mazes.random().take(effort.mazes).peekable();
        while random.peek().is_some() {
            if start.elapsed() > effort.time {
                tally.ran_out_of_time = true;
                break;
            }
            let batch: Vec<_> = random.by_ref().take(rayon::current_num_threads()).collect();
            let outcomes: Vec<_> = batch
                .par_iter()
                .map(|walls| self.judge.try_maze(&mazes.memory(walls), limits))
                .collect();
            for (walls, outcome) in batch.into_iter().zip(outcomes) {
                if let Ok(Judgement::Unfinished(Ending::OutOfTime)) = outcome {
                    // A program that hangs on one maze hangs on many.
                    limits = self.limits(SLACK / 10);
                }
                if let Some(verdict) = self.count(mazes, walls, outcome?, tally)? {
                    return Ok(Some(verdict));
                }
            }
        }
        for attempt in filling::ATTEMPTS.into_iter().filter(|_| effort.fills_the_queue) {
            let Some(slots) = tally.unfilled else { break };
            let Some(walls) = filling::fullest(mazes, attempt, slots as usize)? else { break };
            let outcome = self.judge.try_maze(&mazes.memory(&walls), self.limits(SLACK))?;
            if let Some(verdict) = self.count(mazes, walls, outcome, tally)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// Adds an outcome to `tally`, unless it rules out "identical".
    fn count(
        &self,
        mazes: &Mazes,
        walls: Vec<bool>,
        outcome: Judgement,
        tally: &mut Tally,
    ) -> Result<Option<Verdict>> {
        let maze = mazes.memory(&walls);
        match outcome {
            Judgement::Same { agreement, report } => tally.add(&maze, agreement.digest, report),
            Judgement::Differ(_, Overrun::Cause) => tally.undefined.add(mazes, &walls),
            Judgement::Abrupt(_) => tally.abrupt.add(mazes, &walls),
            Judgement::Unfinished(_) => tally.unfinished.add(mazes, &walls),
            Judgement::Unseen => return Ok(Some(unseen())),
            Judgement::Differ(difference, overrun) => {
                return Ok(Some(match self.judge.repeats(&difference, Some(&maze))? {
                    true => Verdict::Differ(self.shrink(mazes, walls, difference, overrun)?),
                    false => erratic(),
                }));
            }
        }
        Ok(None)
    }

    /// Removes walls while the runs still differ.
    fn shrink(
        &self,
        mazes: &Mazes,
        walls: Vec<bool>,
        mut difference: Difference,
        overrun: Overrun,
    ) -> Result<Finding> {
        let walls = mazes.shrink(walls, self.judge.full_limits().time / 2, |simpler| {
            Ok(match self.judge.try_maze(&mazes.memory(simpler), self.limits(SLACK))? {
                Judgement::Differ(found, kind) if kind == overrun => {
                    difference = found;
                    true
                }
                _ => false,
            })
        })?;
        Ok(Finding { difference, maze: Some(mazes.to_c(&walls)), is_own_maze: false, overrun })
    }
}
