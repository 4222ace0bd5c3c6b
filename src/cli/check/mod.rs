//! `ringmaze check`: whether a program's own queue is large enough, and which maze breaks it.
//!
//! No C is parsed. The program runs with a recorder between it and its queue's two functions, and
//! the cells that pass there are held to those of a reference search.

mod answer;
mod capacity;
mod ending;
mod failure;
mod fault;
mod mazes;
mod other_arrays;
mod reference;
mod report;
mod start;
mod study;
mod subject;
mod trials;
mod walk_back;
mod wording;

use crate::output::{escaped, json, spinner};
use crate::program::{FoundMaze, Names, Program, Refusal, Search, Sources, refuse, try_searches};
use crate::rig::{InputArgs, Inputs, Rig, Source};
use answer::Verdict;
use anyhow::{Context, Result};
use capacity::{Capacity, QueueKind};
use reference::AtGoal;
use report::Findings;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;
use subject::Subject;
use trials::Trials;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print order, slots, needs, worst, safe, proved, advice and maze as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let (inputs, file) = (args.inputs.read()?, escaped(args.source.program.display()));
    let rig = Rig::new(&args.source)?;
    let verdict = Program::read(Sources::new(&rig)).and_then(|program| {
        args.names.check(&program)?;
        try_searches(&program, &inputs, &args.names, |search| judge(&search, &args.names, &inputs))
    });
    let Verdict { text, answer } = verdict.with_context(|| format!("cannot check {file}"))?;
    if args.json { json(out, &answer) } else { write!(out, "{file}: {text}") }?;
    Ok(if answer.fault.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A crash or an overrun is a fault even in a program that is not understood.
fn judge(search: &Search, names: &Names, inputs: &Inputs) -> Result<Verdict> {
    let (maze, outcome) = match search.find_maze(names.maze.as_deref()) {
        Ok(found) => {
            let outcome = FoundMaze::only(&found).and_then(|it| check(search, it, names, inputs));
            (found.into_iter().next(), outcome)
        }
        Err(error) => (None, Err(error)),
    };
    outcome
        .or_else(|error| failure::find(search, maze.as_ref(), inputs, error.downcast::<Refusal>()?))
}

fn check(search: &Search, maze: &FoundMaze, names: &Names, inputs: &Inputs) -> Result<Verdict> {
    let (queue, table) = (&search.recorder.queue.symbol.name, &maze.mazes.table.symbol);
    // With no input to read, such a program leaves its table as it finds it.
    if table.is_blank && search.program.reads_a_stream() && inputs.is_empty() {
        refuse!("`{}` is blank, and seems to be loaded as the program runs", table.name;
            "give it an initializer and leave out the loading, or pass the input with --input");
    }
    let progress = spinner("finding how the program searches");
    let mut subject = Subject::study(search, maze.clone())?;
    let mut capacity = Capacity::measure(&subject)?;
    subject.reference.is_stack = capacity.kind == QueueKind::Stack;
    let subject = &subject;
    if capacity.kind == QueueKind::Ring {
        capacity.walks_back = walk_back::reads_old_slots(subject)?;
        if !capacity.walks_back && walk_back::reuses_queue(subject)? {
            refuse!(
                "it puts something else in `{queue}` after the search";
                "give that an array of its own"
            );
        }
    }
    let mut trials = Trials::new(subject, capacity)?;
    let mover = start::mover(subject)?;
    drop(progress);

    let (hardest, safe) = mazes::hardest(subject, capacity, mover.is_some())?;
    let progress = spinner("running it on other mazes");
    let others = other_arrays::find(subject, &hardest)?;
    let needs = need(subject, capacity, &subject.own_walls)?;
    let mut worst = needs;
    for walls in &hardest {
        worst = worst.max(need(subject, capacity, walls)?);
    }
    let mut chosen = hardest;
    if worst > capacity.slots {
        chosen.splice(..0, mazes::overflowing(subject, capacity, &chosen[0])?);
    }

    let (fails_on_own, start) = (trials.fails_on(&subject.own_walls)?, Instant::now());
    let varied = mazes::varied(subject).take_while(|_| start.elapsed() < inputs.timeout);
    for walls in chosen.into_iter().chain([mazes::corridor(subject)]).chain(varied) {
        if trials.are_over() {
            break;
        }
        trials.fails_on(&walls)?;
    }
    progress.set_message("removing walls");
    let (tried, fault) = (trials.count, trials.verdict(inputs.timeout / 2)?);
    let is_chosen = names.queue.is_some();
    if fault.is_none() {
        if search.recorder.failure.get().is_some() {
            refuse!("it fails only with marks in `{}`", table.name; "look at how it treats them");
        } else if capacity.kind == QueueKind::Unknown
            || worst > capacity.slots && !capacity.walks_back
        {
            refuse!("how many cells `{queue}` holds depends on how it has been used";
                "keep its indices in `int`s that only its two functions change");
        } else if !is_chosen {
            other_arrays::refuse_unchecked(subject, &others)?;
        }
    }
    Ok(Findings {
        subject,
        capacity,
        needs,
        worst,
        safe,
        mover,
        others,
        is_chosen,
        fault,
        fails_on_own,
        tried,
    }
    .verdict())
}

/// The least capacity for one maze.
fn need(subject: &Subject, capacity: Capacity, walls: &[bool]) -> Result<usize> {
    let mut searched = subject.reference.search(walls);
    if subject.reference.at_goal == AtGoal::StopsOnSight {
        // Only the program knows how many cells it enqueues in its last pass.
        searched.events = subject.run_unlimited(walls)?.events();
    }
    Ok(capacity.needed_by(&searched))
}
