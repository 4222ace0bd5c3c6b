//! Builds the program with the header that was found, and compares whole runs.

use crate::comparison::{
    Builds, Effort, Experiment, Finding, NotWithLibrary, Overrun, Plan, Tally, Verdict, survey,
};
use crate::driver::Parts;
use crate::output::count;
use crate::program::{Kind, Program, Refusal, Role, Sources, Symbol, refuse};
use crate::rig::{Inputs, Rejected};
use anyhow::Result;
use std::time::Duration;

/// The experiments have already tried far more states than whole runs can.
const WHOLE_RUNS: Effort = Effort {
    mazes: 100,
    time: Duration::from_secs(3),
    forgives_own_maze: true,
    fills_the_queue: false,
};

const FOUND: &str = "the functions match a dialect, but";

/// Remarks on what `header` replaces, or a refusal.
pub fn confirm(
    program: &Program,
    inputs: &Inputs,
    experiment: &Experiment,
    parts: &Parts,
    header: &str,
) -> Result<Vec<String>> {
    let maze = parts.maze.as_ref().map_or("maze", |maze| &maze.symbol.name);
    let plan = experiment.plan(&program.sources, Some(program), maze, &parts.queue.symbol.name)?;
    let builds = build_both(&program.sources, &plan, parts, header)?;
    let renamed = check_renaming(program, &builds)?;
    let tally = check_whole_runs(&builds, plan, inputs, parts)?;

    let names: Vec<_> = parts.functions().map(|(_, function)| &*function.name).collect();
    let (names, mazes) = (names.join(", "), count(tally.mazes.len() as u64, "maze"));
    let replaced = format!("the header replaces {names}, and whole runs agree on {mazes}");
    let fault = tally.own_fault.map(|fault| format!("Beware: on its own maze the program {fault}"));
    Ok([Some(replaced), fault, renamed].into_iter().flatten().chain(tally.remarks).collect())
}

/// A fault of the whole may lie with a function that can stay in C.
fn last_role(parts: &Parts) -> Option<Role> {
    parts.functions().map(|(role, _)| role).max()
}

fn build_both<'a>(
    sources: &Sources<'a>,
    plan: &Plan,
    parts: &Parts,
    header: &str,
) -> Result<Builds<'a>> {
    let header = sources.rig.write("ringmaze_found.h", header)?;
    let error = match Builds::new(sources.clone(), Some(header), plan.table.clone()) {
        Err(error) if error.is::<NotWithLibrary>() => error,
        builds => return builds,
    };
    let words = error.downcast_ref().map_or("", Rejected::first_error);
    let is_quoted = |it: &&Symbol| words.split(['\'', '‘', '’']).any(|word| word == it.name);
    if let Some(Symbol { name, .. }) = parts.globals().find(is_quoted) {
        refuse!("the header binds `{name}` at `main` ({words})"; "declare it above `main`");
    }
    refuse!(last_role(parts) =>
        "{FOUND} the program does not build with its header ({words})";
        "declare each function before any other use of its name"
    )
}

/// The header renames a function that stays in C under one of the library's names. That is worth a
/// remark if only a failed `assert` would show it.
fn check_renaming(Program { symbols, .. }: &Program, builds: &Builds) -> Result<Option<String>> {
    let Some(name) = builds.function_that_sees_its_new_name()?.map(Role::name) else {
        return Ok(None);
    };
    let function = symbols.of_kind(Kind::Function).find(|function| function.name == name);
    let renamed = format!("`{name}` stays in C as `ringmaze_own_{name}`");
    if !symbols.reach(function).imports().any(|import| import.starts_with("__assert")) {
        refuse!("{renamed}, which its `__func__` would show"; "give it another name");
    }
    Ok(Some(format!("Beware: {renamed}, which a failed `assert` in it will show")))
}

fn check_whole_runs(builds: &Builds, plan: Plan, inputs: &Inputs, parts: &Parts) -> Result<Tally> {
    let suspect = last_role(parts);
    match survey(builds, plan, inputs, WHOLE_RUNS)? {
        Verdict::Identical(tally) => Ok(tally),
        Verdict::Unknown(Refusal { reason, advice, .. }) => {
            refuse!("{FOUND} whole runs cannot confirm it: {reason}"; "{advice}")
        }
        Verdict::Differ(Finding { overrun: Overrun::Cause, .. }) => refuse!(
            "{FOUND} on its own maze the program goes outside an array, and the library would not \
             follow it";
            "`ringmaze check` says where"
        ),
        Verdict::Differ(Finding { difference, overrun: Overrun::Suspect, .. }) => {
            refuse!(suspect =>
                "{FOUND} whole runs {}, after the program goes outside an array",
                difference.in_a_line();
                "`ringmaze check` says where"
            )
        }
        Verdict::Differ(Finding { difference, .. }) => refuse!(suspect =>
            "{FOUND} whole runs {}", difference.in_a_line();
            "look for code elsewhere that sets the queue's globals"
        ),
    }
}
