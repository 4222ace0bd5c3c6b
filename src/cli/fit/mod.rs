//! `ringmaze fit`: finds by experiment which dialect a program's functions are in.
//!
//! It parses no C. [`objects`] and [`cast`] find the functions and globals, [`examine`] finds
//! their dialect, and whole runs of the program then check the header itself.

mod cast;
mod driver;
mod examine;
mod experiment;
mod header;
mod infer;
mod model;
mod objects;
mod plan;
mod refusal;
mod tour;
mod units;
mod wiring;

use crate::compare::build::{Builds, NotWithLibrary, explain};
use crate::compare::inputs::{InputArgs, Inputs};
use crate::compare::survey::{Effort, Finding, Tally, Verdict, survey};
use crate::compare::trial::Overrun;
use crate::output::count;
use crate::rig::{Rejected, Rig, Source, TRAP_BOUNDS};
use anyhow::Result;
use cast::Cast;
use driver::Driver;
use examine::Bench;
use objects::Objects;
use refusal::{Refusal, refuse};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use units::Units;

/// The experiments have already tried far more states than whole runs can.
const WHOLE_RUNS: Effort =
    Effort { mazes: 100, time: Duration::from_secs(3), forgives_own_maze: true };
/// The most bytes in the queue, or in the maze.
const LARGEST_ARRAY: u64 = 64 << 20;
const BINDS_BY_HAND: &str =
    "the program binds the library by hand; fit the version from before that change";
const NOT_INSTRUMENTED: &str = "`fit` cannot build the program as unoptimized, instrumented C";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let inputs = args.inputs.read()?;
    let rig = Rig::new(&args.source)?;
    let (status, remark) = match fit(&rig, &inputs) {
        Ok((header, remark)) => {
            out.write_all(header.as_bytes())?;
            (ExitCode::SUCCESS, remark)
        }
        Err(error) => {
            (ExitCode::FAILURE, format!("no dialect fits: {}", error.downcast::<Refusal>()?))
        }
    };
    // The verdict is in the status, even if nobody reads this.
    let stop = if remark.ends_with('.') { "" } else { "." };
    let _ = writeln!(io::stderr(), "ringmaze: {remark}{stop}");
    Ok(status)
}

/// The header, and a remark on what it serves.
fn fit(rig: &Rig, inputs: &Inputs) -> Result<(String, String)> {
    let units = Units::new(rig)?;
    let (files, [checked, traced]) =
        build(&units).map_err(|error| explain(rig, error, BINDS_BY_HAND, NOT_INSTRUMENTED))?;
    let objects = &Objects::read(&files)?;
    let mut cast = Cast::find(&units, objects)?;
    if let Some(array) =
        cast.maze.into_iter().chain([cast.queue]).find(|array| array.symbol.size > LARGEST_ARRAY)
    {
        refuse!("`{}` is over 64 MiB, which is too large to experiment on", array.symbol.name);
    }
    let driver = |program| Driver::new(rig, program, inputs.timeout);
    let bench = Bench { objects, checked: driver(checked)?, traced: driver(traced)? };

    let mut left_in_c = String::new();
    let header = loop {
        match bench.examine(&cast) {
            Ok(header) => break header,
            Err(error) => match error.downcast_ref().and_then(|refusal| cast.dismiss(refusal)) {
                Some(helper) => left_in_c += &format!("; `{}` stays in C", helper.name),
                None => return Err(error),
            },
        }
    };
    let tally = check_whole_runs(rig, inputs, &header)?;
    let names: Vec<_> = cast.functions().map(|(_, function)| &*function.name).collect();
    let (names, mazes) = (names.join(", "), count(tally.same, "maze"));
    let mut remark =
        format!("the header serves {names}, and whole runs agree on {mazes}{left_in_c}");
    if let Some(fault) = tally.own_fault {
        remark += &format!(". Beware: on its own maze the program {fault}");
    }
    Ok((header, remark))
}

/// The contents of the traced object files, and the checked and the traced program.
fn build(units: &Units) -> Result<(Vec<Vec<u8>>, [PathBuf; 2])> {
    let trace = ["-fsanitize-coverage=trace-pc,trace-cmp", "-fsanitize-coverage=no-prune"];
    // Only Clang leaves some branches out unless told not to, and only Clang knows the flag.
    let traced = units.compile("traced", &trace[..if units.rig.is_clang { 2 } else { 1 }])?;
    let files = traced.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?;
    objects::parse(&files[0])?;
    let (driver, checked) = rayon::join(
        || units.rig.support("driver", driver::SOURCE, &["-O1", "-D_DEFAULT_SOURCE"]),
        || units.compile("checked", &TRAP_BOUNDS),
    );
    let (driver, checked) = (driver?, checked?);
    let (checked, traced) = rayon::join(
        || units.link("checked_driver", &driver, &checked),
        || units.link("traced_driver", &driver, &traced),
    );
    Ok((files, [checked?, traced?]))
}

fn check_whole_runs(rig: &Rig, inputs: &Inputs, header: &str) -> Result<Tally> {
    const FOUND: &str = "the functions match a dialect, but";
    let builds = match Builds::new(rig, Some(&rig.write("ringmaze_found.h", header)?)) {
        Err(error) if error.is::<NotWithLibrary>() => {
            let words = error.downcast_ref().map_or("", Rejected::first_error);
            refuse!("{FOUND} the program does not build with its header ({words})");
        }
        builds => builds?,
    };
    match survey(&builds, inputs, WHOLE_RUNS)? {
        Verdict::Identical(tally) => Ok(tally),
        Verdict::Unknown(reason) => refuse!("{FOUND} whole runs cannot confirm it: {reason}"),
        Verdict::Differ(Finding { overrun: Overrun::Cause, .. }) => {
            refuse!(
                "{FOUND} on its own maze the program goes outside an array, and the library would \
                 not follow it"
            )
        }
        Verdict::Differ(Finding { difference, overrun, .. }) => {
            let (own, rust) = (difference.own, difference.rust);
            let after = if overrun == Overrun::Suspect {
                ", after the program goes outside an array"
            } else {
                ""
            };
            refuse!("{FOUND} whole runs {} (C: {own}; Rust: {rust}){after}", difference.summary)
        }
    }
}
