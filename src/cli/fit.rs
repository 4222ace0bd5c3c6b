//! `ringmaze fit`: finds by experiment which dialect a program's functions are in.

mod candidates;
mod visibility;
mod whole_runs;

use crate::comparison::Experiment;
use crate::dialect;
use crate::driver::Drivers;
use crate::output::escaped;
use crate::program::{Array, Names, Program, Queue, Refusal, Role, Sources};
use crate::rig::{InputArgs, Inputs, Rig, Source};
use anyhow::Result;
use candidates::Candidates;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let inputs = args.inputs.read()?;
    let rig = Rig::new(&args.source)?;
    let (status, remarks) = match fit(&rig, &args.names, &inputs) {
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

/// The header, and remarks on what it replaces.
fn fit(rig: &Rig, names: &Names, inputs: &Inputs) -> Result<(String, Vec<String>)> {
    let program = &Program::read(Sources::new(rig))?;
    names.check(program)?;
    let mut queues = names.queues(program)?;
    let experiment = Experiment::make(program, inputs, names)?;
    // The header is true whichever queue it is for, so the first with the right types will do.
    queues.sort_by_key(|Queue { array: Array { symbol, .. }, .. }| {
        (symbol.name != "queue", Some(symbol) != experiment.queue.as_ref())
    });
    let searched = names.maze.as_deref().or(experiment.table_name());
    let mut choices = queues.iter().map(|queue| Candidates::find(program, queue, searched));
    let first = choices.next().expect("there is a queue");
    let mut candidates = first.or_else(|error| choices.find_map(Result::ok).ok_or(error))?;

    let maze = candidates.maze.as_ref().map(|maze| &maze.symbol);
    let symbols = candidates.functions.iter().flatten().chain(maze).collect();
    let drivers = Drivers::build(program, symbols, inputs.timeout)?;
    visibility::leave_out_a_hidden_maze(program, &mut candidates)?;
    let try_likeliest = |candidates: &Candidates| -> Result<_> {
        let parts = drivers.complete(program, candidates.likeliest())?;
        parts.globals().try_for_each(|global| visibility::check_main_sees(program, global))?;
        let left: Vec<_> = candidates.left_in_c.iter().map(|(name, _)| &**name).collect();
        let header = dialect::find(program, &drivers, &parts, &left)?;
        let remarks = whole_runs::confirm(program, inputs, &experiment, &parts, &header)?;
        Ok((header, remarks))
    };
    // The refusal of the likeliest `enqueue` and `dequeue` says more than those of the others.
    let mut first_refusal = None;
    let (header, mut remarks) = loop {
        let refusal: Refusal = match try_likeliest(&candidates) {
            Ok(found) => break found,
            Err(error) => error.downcast()?,
        };
        match refusal.role.filter(|&role| candidates.dismiss(role, &refusal.reason)) {
            None => return Err(first_refusal.unwrap_or(refusal).into()),
            Some(role) if Role::QUEUE.contains(&role) => _ = first_refusal.get_or_insert(refusal),
            Some(_) => {}
        }
    };
    for (name, reason) in &candidates.left_in_c {
        let reason = reason
            .strip_prefix(&format!("`{name}`"))
            .map_or(reason.clone(), |rest| format!("it{rest}"));
        remarks.push(format!("`{name}` stays in C: {reason}"));
    }
    Ok((header, remarks))
}
