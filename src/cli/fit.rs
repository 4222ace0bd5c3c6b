//! `ringmaze fit`: finds by experiment which dialect a program's functions are in.

use crate::comparison::{Builds, Effort, Finding, NotWithLibrary, Overrun, Tally, Verdict, survey};
use crate::dialect;
use crate::output::count;
use crate::program::{Drivers, Program, Refusal, Role, refuse};
use crate::rig::{InputArgs, Inputs, Rejected, Rig, Source};
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The experiments have already tried far more states than whole runs can.
const WHOLE_RUNS: Effort =
    Effort { mazes: 100, time: Duration::from_secs(3), forgives_own_maze: true };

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
    let mut program = Program::read(rig)?;
    let drivers = Drivers::build(&program, inputs.timeout)?;
    let mut left_in_c = String::new();
    let (header, parts) = loop {
        let parts = drivers.parts(&program, &Role::ALL);
        match parts.and_then(|parts| Ok((dialect::find(&program, &drivers, &parts)?, parts))) {
            Ok(found) => break found,
            Err(error) => {
                match error.downcast_ref().and_then(|refusal| program.candidates.dismiss(refusal)) {
                    Some(helper) => left_in_c += &format!("; `{}` stays in C", helper.name),
                    None => return Err(error),
                }
            }
        }
    };
    let tally = check_whole_runs(rig, inputs, &header)?;
    let names: Vec<_> = parts.functions().map(|(_, function)| &*function.name).collect();
    let (names, mazes) = (names.join(", "), count(tally.same, "maze"));
    let mut remark =
        format!("the header serves {names}, and whole runs agree on {mazes}{left_in_c}");
    if let Some(fault) = tally.own_fault {
        remark += &format!(". Beware: on its own maze the program {fault}");
    }
    Ok((header, remark))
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
