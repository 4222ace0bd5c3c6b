//! `ringmaze compare`: runs a program on its own functions and on the library's, on many mazes.

use crate::comparison::{
    Builds, Effort, Experiment, Finding, Header, NotWithLibrary, Overrun, Plan, Tally, Verdict,
    survey,
};
use crate::output::{count, escaped};
use crate::program::{Names, Program, Sources};
use crate::rig::{InputArgs, Inputs, Rig, Source, check_is_file};
use anyhow::{Result, anyhow, bail};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const USUAL_MAZES: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The program's dialect: a header from `ringmaze fit`
    #[arg(long, value_name = "HEADER")]
    fit: Option<PathBuf>,
    /// Take the C functions from this earlier version. PROGRAM.c may then lack them, and bind by
    /// hand
    #[arg(long, value_name = "OLD.c")]
    against: Option<PathBuf>,
    /// Try this many mazes after the program's own [default: 300, or as many as fit in --timeout]
    #[arg(long, value_name = "N")]
    mazes: Option<usize>,
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let inputs = args.inputs.read()?;
    let rig = Rig::new(&args.source)?;
    args.against.as_deref().map_or(Ok(()), check_is_file)?;
    let header = Header::choose(&rig, args.fit.as_deref(), args.against.is_some())?;
    let mut sources = Sources::new(&rig);
    sources.files[0] = args.against.as_deref().unwrap_or(&args.source.program);
    let plan = plan(&sources, &args.names, &inputs, &header)?;
    let builds =
        Builds::new(sources, header.path.clone(), plan.table.clone()).map_err(|error| {
            if error.is::<NotWithLibrary>() {
                anyhow!("{error:#}\n{}", advice(args))
            } else {
                error
            }
        })?;
    let (mazes, time) = args.mazes.map_or((USUAL_MAZES, inputs.timeout), |n| (n, Duration::MAX));
    let effort = Effort { mazes, time, forgives_own_maze: false, fills_the_queue: mazes > 0 };
    match survey(&builds, plan, &inputs, effort)? {
        Verdict::Identical(tally) => {
            write_tally(&tally, out)?;
            let header = header.path.as_deref().and_then(Path::file_name);
            if let Some(header) = header.filter(|_| args.against.is_some()) {
                let header = escaped(header.display());
                writeln!(out, "The new version was built with `-include {header}`.")?;
            }
            Ok(ExitCode::SUCCESS)
        }
        Verdict::Differ(finding) => {
            write_finding(&finding, out)?;
            if finding.overrun != Overrun::Cause {
                writeln!(out, "{}", advice(args))?;
            }
            Ok(ExitCode::FAILURE)
        }
        Verdict::Unknown(refusal) => bail!(refusal),
    }
}

fn plan(sources: &Sources, names: &Names, inputs: &Inputs, header: &Header) -> Result<Plan> {
    // A program that cannot be experimented on, such as one in C++, can still be compared.
    let program = Program::read(sources.clone()).ok();
    program.iter().try_for_each(|program| names.check(program))?;
    if let Some(queue) = names.queue.as_ref().filter(|&queue| *queue != header.queue) {
        let bound = &header.queue;
        bail!(
            "the library replaces `{bound}`; for `{queue}`, pass the header from `ringmaze fit \
             --queue {queue}` with --fit"
        );
    }
    let experiment = program.as_ref().map(|program| Experiment::make(program, inputs, names));
    let maze = names.maze.as_ref().unwrap_or(&header.maze);
    experiment.transpose()?.unwrap_or_default().plan(sources, program.as_ref(), maze, &header.queue)
}

fn advice(args: &Args) -> &'static str {
    match args.fit {
        _ if args.against.is_some() => {
            "If the two versions differ only in their functions, run `ringmaze fit` on the old \
             one, and pass its header with --fit."
        }
        None => {
            "If the program's functions are not the original's, `ringmaze fit` may find their \
             dialect; pass its header with --fit."
        }
        Some(_) => {
            "If the program has changed since its header was made, run `ringmaze fit` again."
        }
    }
}

fn write_tally(tally: &Tally, out: &mut impl Write) -> Result<()> {
    let mazes = count(tally.mazes.len() as u64, "maze");
    let outputs = count(tally.outputs.len() as u64, "distinct output");
    let calls = match tally.calls {
        0 => "on the library's search API".into(),
        calls => count(calls, "call") + " into Rust",
    };
    writeln!(out, "The runs are identical: {mazes}, {outputs}, {calls}.")?;
    if let Some((frames, ending)) = tally.own_run {
        let frames = if frames > 0 { count(frames, "frame") + ", " } else { String::new() };
        writeln!(out, "On the program's own maze: {frames}{ending}.")?;
    }
    for remark in &tally.remarks {
        writeln!(out, "{}.", escaped(remark))?;
    }
    if let Some(slots) = tally.unfilled.map(|slots| count(slots, "slot")) {
        writeln!(
            out,
            "The queue, of {slots}, was never full at an enqueue: what happens then was not \
             compared."
        )?;
    }
    if tally.ran_out_of_time {
        writeln!(out, "There was no time for more mazes; see --mazes.")?;
    }
    let skipped = [
        (
            &tally.undefined,
            "the program's own C goes outside an array, which is undefined, and the library does \
             not follow it (`ringmaze check` says where)",
        ),
        (&tally.abrupt, "both builds crash or end abruptly"),
        (&tally.unfinished, "the program did not end within the limits on time and output"),
    ];
    for (skipped, reason) in skipped {
        if let Some(maze) = &skipped.first {
            let mazes = count(skipped.count, "other maze");
            writeln!(out, "\nOn {mazes}, {reason}. Up to there, the runs agree. The first is:")?;
            writeln!(out, "{maze}")?;
        }
    }
    Ok(())
}

fn write_finding(finding: &Finding, out: &mut impl Write) -> Result<()> {
    /// The user already has the program's own maze, so a large one is not worth a screen.
    const SHOWN_BYTES: usize = 4096;
    writeln!(out, "{}", finding.difference)?;
    let outside = "Before that, the program's own C goes outside an array, which is undefined";
    match finding.overrun {
        Overrun::No => {}
        Overrun::Suspect => writeln!(out, "{outside} and may be the cause.")?,
        Overrun::Cause => writeln!(out, "{outside}. The library stays inside.")?,
    }
    match finding.maze.as_ref().filter(|maze| !finding.is_own_maze || maze.len() <= SHOWN_BYTES) {
        None => writeln!(out, "That is on the program's own maze."),
        Some(maze) if finding.is_own_maze => {
            writeln!(out, "That is on the program's own maze, as it is before `main`:\n{maze}")
        }
        Some(maze) => writeln!(out, "The smallest maze found that shows it:\n{maze}"),
    }?;
    Ok(())
}
