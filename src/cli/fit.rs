//! `ringmaze fit`: finds by experiment which dialect a program's functions are in.

mod visibility;
mod whole_runs;

use crate::dialect;
use crate::output::escaped;
use crate::program::{CProgram, Drivers, Refusal, Role};
use crate::rig::{InputArgs, Inputs, Rig, Source};
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;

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
    let (status, remarks) = match fit(&rig, &inputs) {
        Ok((header, remarks)) => {
            out.write_all(header.as_bytes())?;
            (ExitCode::SUCCESS, remarks)
        }
        Err(error) => {
            let refusal: Refusal = error.downcast()?;
            (ExitCode::FAILURE, vec![format!("no dialect fits: {refusal}")])
        }
    };
    for remark in remarks {
        // The verdict is in the status, even if nobody reads this.
        let _ = writeln!(io::stderr(), "ringmaze: {}.", escaped(remark));
    }
    Ok(status)
}

/// The header, and remarks on what it serves.
fn fit(rig: &Rig, inputs: &Inputs) -> Result<(String, Vec<String>)> {
    let mut program = CProgram::read(rig)?;
    let drivers = Drivers::build(&program, inputs.timeout)?;
    visibility::leave_out_a_hidden_maze(&mut program)?;
    let (header, mut remarks) = loop {
        let refusal: Refusal = match try_likeliest(&program, &drivers, inputs) {
            Ok(found) => break found,
            Err(error) => error.downcast()?,
        };
        if !refusal.role.is_some_and(|role| program.candidates.dismiss(role, &refusal.reason)) {
            return Err(refusal.into());
        }
    };
    for (name, reason) in &program.candidates.left_in_c {
        let reason = reason
            .strip_prefix(&format!("`{name}`"))
            .map_or(reason.clone(), |rest| format!("it{rest}"));
        remarks.push(format!("`{name}` stays in C: {reason}"));
    }
    Ok((header, remarks))
}

fn try_likeliest(
    program: &CProgram,
    drivers: &Drivers,
    inputs: &Inputs,
) -> Result<(String, Vec<String>)> {
    let parts = drivers.parts(program, &Role::ALL)?;
    for global in parts.globals() {
        visibility::check_main_sees(program, global)?;
    }
    let header = dialect::find(program, drivers, &parts)?;
    let remarks = whole_runs::confirm(program, inputs, &parts, &header)?;
    Ok((header, remarks))
}
