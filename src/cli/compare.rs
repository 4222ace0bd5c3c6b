//! `ringmaze compare`: runs a program on its own functions and on the library's, on many mazes.

use crate::comparison::{Builds, Effort, Finding, NotWithLibrary, Overrun, Tally, Verdict, survey};
use crate::output::{count, escaped};
use crate::rig::{InputArgs, Rig, Source, check_is_file};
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
    /// Take the C functions from this earlier version. PROGRAM.c may then lack them, and bind by hand
    #[arg(long, value_name = "OLD.c")]
    against: Option<PathBuf>,
    /// Try this many mazes after the program's own [default: 300, or as many as fit in --timeout]
    #[arg(long, value_name = "N")]
    mazes: Option<usize>,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let inputs = args.inputs.read()?;
    let rig = Rig::new(&args.source)?;
    args.against.as_deref().map_or(Ok(()), check_is_file)?;
    let builds =
        Builds::new(&rig, args.fit.as_deref(), args.against.as_deref()).map_err(|error| {
            if error.is::<NotWithLibrary>() {
                anyhow!("{error:#}\n{}", advice(args))
            } else {
                error
            }
        })?;
    let (mazes, time) = args.mazes.map_or((USUAL_MAZES, inputs.timeout), |n| (n, Duration::MAX));
    let effort = Effort { mazes, time, forgives_own_maze: false, fills_the_queue: mazes > 0 };
    let name = builds.maze.as_deref();
    match survey(&builds, &inputs, effort)? {
        Verdict::Identical(tally) => {
            write_tally(&tally, name, out)?;
            let header = builds.header.as_deref().and_then(Path::file_name);
            if let Some(header) = header.filter(|_| args.against.is_some()) {
                let header = escaped(header.display());
                writeln!(out, "The new version was built with `-include {header}`.")?;
            }
            Ok(ExitCode::SUCCESS)
        }
        Verdict::Differ(finding) => {
            write_finding(&finding, name, out)?;
            if finding.overrun != Overrun::Cause {
                writeln!(out, "{}", advice(args))?;
            }
            Ok(ExitCode::FAILURE)
        }
        Verdict::Unknown(reason) => bail!(reason),
    }
}

fn advice(args: &Args) -> &'static str {
    match args.fit {
        _ if args.against.is_some() => {
            "If the two versions differ only in their functions, run `ringmaze fit` on the old one, \
             and pass its header with --fit."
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

fn write_tally(tally: &Tally, name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let (mazes, calls) = (count(tally.same, "maze"), count(tally.calls, "call"));
    let outputs = count(tally.outputs.len() as u64, "distinct output");
    writeln!(out, "The runs are identical: {mazes}, {outputs}, {calls} into Rust.")?;
    if let Some((frames, ending)) = tally.own_run {
        let frames = if frames > 0 { count(frames, "frame") + ", " } else { String::new() };
        writeln!(out, "On the program's own maze: {frames}{ending}.")?;
    }
    if name.is_none() {
        writeln!(
            out,
            "The header names no maze, so no other was tried. It can name only an array of `int`."
        )?;
    } else if tally.same > 1 && tally.outputs.len() == 1 {
        writeln!(
            out,
            "Every maze gave the same output. If the program loads its own, it was tested only \
             once: try others with --input, --arg or --file."
        )?;
    }
    if let Some(slots) = tally.unfilled.map(|slots| count(slots, "slot")) {
        writeln!(
            out,
            "The queue, of {slots}, was never full when a point came: what happens then was not compared."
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
        if let Some((maze, name)) = skipped.first.as_ref().zip(name) {
            let mazes = count(skipped.count, "other maze");
            writeln!(out, "\nOn {mazes}, {reason}. Up to there, the runs agree. The first is:")?;
            writeln!(out, "{}", maze.to_c(name))?;
        }
    }
    Ok(())
}

fn write_finding(finding: &Finding, name: Option<&str>, out: &mut impl Write) -> Result<()> {
    /// The user already has the program's own maze, so a large one is not worth a screen.
    const SHOWN_CELLS: usize = 1024;
    writeln!(out, "{}", finding.difference)?;
    let outside = "Before that, the program's own C goes outside an array, which is undefined";
    match finding.overrun {
        Overrun::No => {}
        Overrun::Suspect => writeln!(out, "{outside} and may be the cause.")?,
        Overrun::Cause => writeln!(out, "{outside}. The library stays inside.")?,
    }
    let maze = finding.maze.as_ref().zip(name);
    match maze.filter(|(maze, _)| !finding.is_own_maze || maze.cells().len() <= SHOWN_CELLS) {
        None => writeln!(out, "That is on the program's own maze."),
        Some((maze, name)) if finding.is_own_maze => {
            writeln!(
                out,
                "That is on the program's own maze, as it is before `main`:\n{}",
                maze.to_c(name)
            )
        }
        Some((maze, name)) => {
            writeln!(out, "The smallest maze found that shows it:\n{}", maze.to_c(name))
        }
    }?;
    Ok(())
}
