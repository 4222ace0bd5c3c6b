//! `ringmaze check`: whether a program's own queue is large enough, and which maze breaks it.
//!
//! No C is parsed. The program runs with a recorder between it and its queue's two functions, and
//! the cells that pass there are held to those of a plain search.

mod capacity;
mod ending;
mod fault;
mod length;
mod mazes;
mod notation;
mod parts;
mod plain;
mod recorder;
mod report;
mod study;
mod subject;
mod trials;
mod walk_back;

use crate::output::{escaped, spinner};
use crate::program::{Sources, Symbols, explain};
use crate::rig::{InputArgs, Inputs, Rejected, Rig, Source};
use anyhow::{Context, Error, Result, anyhow, ensure};
use capacity::{Capacity, QueueKind};
use length::Length;
use parts::{MazeIsWritten, SearchParts};
use plain::AtGoal;
use recorder::Recorder;
use report::Findings;
use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;
use subject::Subject;
use trials::Trials;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print order, slots, needs, worst, safe, proved and maze as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let (inputs, file) = (args.inputs.read()?, escaped(args.source.program.display()));
    let rig = Rig::new(&args.source)?;
    let refusal = || format!("cannot check {file}");
    let sources = Sources::new(&rig);
    let choices = find_parts(&sources).map_err(|error| blame(&rig, error)).with_context(refusal)?;
    let attempt = |parts| {
        let recorder = Recorder::build(&sources, parts, &inputs);
        check(recorder.map_err(|error| blame(&rig, error))?, Length::read(&sources, parts), &inputs)
    };
    // A stack that only turns the path round is first used when the maze is full of marks.
    let mut findings = attempt(&choices[0]);
    for parts in &choices[1..] {
        if findings.as_ref().is_err_and(Error::is::<MazeIsWritten>) {
            findings = attempt(parts);
        }
    }
    let findings = findings.with_context(refusal)?;
    match args.json {
        true => findings.write_json(out),
        false => findings.write(&file, out),
    }?;
    Ok(if findings.fault.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Says why a build failed.
fn blame(rig: &Rig, error: Error) -> Error {
    if error.is::<Rejected>() && rig.is_cpp() {
        return anyhow!("it is C++, and only C can be checked");
    }
    let by_hand = "it binds the library by hand; give the version from before that change";
    explain(rig, error, by_hand, "it does not build with the recorder")
}

fn find_parts(sources: &Sources) -> Result<Vec<SearchParts>> {
    let objects = sources.compile("plain", &[])?;
    let symbols = Symbols::read(&objects.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?)?;
    SearchParts::find(sources, &symbols)
}

fn check<'a>(recorder: Recorder<'a>, length: Length, inputs: &Inputs) -> Result<Findings<'a>> {
    let progress = spinner("finding how the program searches");
    let mut subject = Subject::study(recorder)?;
    let mut capacity = Capacity::measure(&subject)?;
    subject.reference.is_stack = capacity.kind == QueueKind::Stack;
    capacity.walks_back = capacity.kind == QueueKind::Ring && walk_back::reads_old_slots(&subject)?;
    let is_plain_ring = capacity.kind == QueueKind::Ring && !capacity.walks_back;
    ensure!(
        !is_plain_ring || !walk_back::reuses_queue(&subject)?,
        "it puts something else in `{}` after the search, so its needs are unknown; give that an \
         array of its own",
        subject.recorder.parts.queue.symbol.name
    );
    let mut trials = Trials::new(&subject, capacity)?;
    drop(progress);

    let (hardest, safe) = mazes::hardest(&subject, capacity)?;
    let progress = spinner("running it on other mazes");
    let needs = need(&subject, capacity, &subject.own_walls)?;
    let mut worst = needs;
    for walls in &hardest {
        worst = worst.max(need(&subject, capacity, walls)?);
    }
    let mut chosen = hardest;
    if worst > capacity.slots {
        chosen.splice(..0, mazes::overflowing(&subject, capacity, &chosen[0])?);
    }

    let (fails_on_own, start) = (trials.fails_on(&subject.own_walls)?, Instant::now());
    let varied = mazes::varied(&subject).take_while(|_| start.elapsed() < inputs.timeout);
    for walls in chosen.into_iter().chain([mazes::corridor(&subject)]).chain(varied) {
        if trials.are_over() {
            break;
        }
        trials.fails_on(&walls)?;
    }
    progress.set_message("taking walls away");
    let (tried, fault) = (trials.count, trials.verdict(inputs.timeout / 2)?);
    let is_explained = fault.is_some() || capacity.walks_back || worst <= capacity.slots;
    ensure!(
        is_explained,
        "its queue holds more in a search than when it is filled, so its capacity is unknown"
    );
    let is_ring = capacity.kind == QueueKind::Ring;
    let length = Length { is_masked: length.is_masked && is_ring, ..length };
    let [needs, worst, safe] = [needs, worst, safe].map(|slots| length.holding(slots));
    Ok(Findings { subject, capacity, length, needs, worst, safe, fault, fails_on_own, tried })
}

/// The least capacity for one maze.
fn need(subject: &Subject, capacity: Capacity, walls: &[bool]) -> Result<usize> {
    let mut searched = subject.reference.search(walls);
    if subject.reference.at_goal == AtGoal::StopsOnSight {
        // Only the program knows how many cells it stores in its last turn.
        searched.events = subject.run_unlimited(walls)?.events();
    }
    Ok(capacity.needed_by(&searched))
}
