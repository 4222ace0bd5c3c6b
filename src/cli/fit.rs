//! `ringmaze fit`: finds by experiment which dialect a program's functions are in.

use crate::comparison::{Builds, Effort, Finding, NotWithLibrary, Overrun, Tally, Verdict, survey};
use crate::dialect;
use crate::output::{count, escaped};
use crate::program::{CProgram, Drivers, Kind, Parts, Refusal, Role, Symbol, refuse};
use crate::rig::{InputArgs, Inputs, Rejected, Rig, Source};
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The experiments have already tried far more states than whole runs can.
const WHOLE_RUNS: Effort = Effort {
    mazes: 100,
    time: Duration::from_secs(3),
    forgives_own_maze: true,
    fills_the_queue: false,
};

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
    leave_out_a_hidden_maze(&mut program)?;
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
        check_main_sees(program, global)?;
    }
    let header = dialect::find(program, drivers, &parts)?;
    let builds = build_both(program.sources.rig, &parts, &header)?;
    let renamed = check_renaming(program, &builds)?;
    let tally = check_whole_runs(&builds, inputs, &parts)?;

    let names: Vec<_> = parts.functions().map(|(_, function)| &*function.name).collect();
    let (names, mazes) = (names.join(", "), count(tally.same, "maze"));
    let served = format!("the header serves {names}, and whole runs agree on {mazes}");
    let fault = tally.own_fault.map(|fault| format!("Beware: on its own maze the program {fault}"));
    Ok((header, [Some(served), fault, renamed].into_iter().flatten().collect()))
}

/// The queue's two functions do without the maze.
fn leave_out_a_hidden_maze(program: &mut CProgram) -> Result<()> {
    let Some(maze) = &program.candidates.maze else { return Ok(()) };
    let Err(error) = check_main_sees(program, &maze.symbol) else { return Ok(()) };
    let reason = error.downcast::<Refusal>()?.to_string();
    program.candidates.maze = None;
    for role in Role::MAZE {
        while program.candidates.dismiss(role, &reason) {}
    }
    Ok(())
}

/// A header binds the globals just above `main`.
fn check_main_sees(CProgram { sources, symbols, .. }: &CProgram, global: &Symbol) -> Result<()> {
    let Some(main) = symbols.main() else {
        refuse!("the program has no `main`"; "name its other files after `--`");
    };
    let [home, file] = [global, main].map(|symbol| sources.files[symbol.unit()].display());
    let name = &global.name;
    if global.unit() == main.unit() {
        Ok(())
    } else if global.is_static {
        refuse!(
            "`{name}` is static in {home}, and the header binds it at `main` in {file}";
            "remove that keyword, and declare it `extern` above `main`, an array with its size"
        )
    } else if !sources.declares(main.unit(), global)? {
        refuse!(
            "the header binds `{name}` at `main`, and {file} does not declare it in full";
            "declare it `extern` above `main`, an array with its size"
        )
    } else {
        Ok(())
    }
}

const FOUND: &str = "the functions match a dialect, but";

/// A fault of the whole may lie with a function that can stay in C.
fn last_role(parts: &Parts) -> Option<Role> {
    parts.functions().map(|(role, _)| role).max()
}

fn build_both<'a>(rig: &'a Rig, parts: &Parts, header: &str) -> Result<Builds<'a>> {
    let error = match Builds::new(rig, Some(&rig.write("ringmaze_found.h", header)?), None) {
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
fn check_renaming(CProgram { symbols, .. }: &CProgram, builds: &Builds) -> Result<Option<String>> {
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

fn check_whole_runs(builds: &Builds, inputs: &Inputs, parts: &Parts) -> Result<Tally> {
    let suspect = last_role(parts);
    match survey(builds, inputs, WHOLE_RUNS)? {
        Verdict::Identical(tally) => Ok(tally),
        Verdict::Unknown(reason) => refuse!("{FOUND} whole runs cannot confirm it: {reason}"),
        Verdict::Differ(Finding { overrun: Overrun::Cause, .. }) => refuse!(
            "{FOUND} on its own maze the program goes outside an array, and the library would not \
             follow it";
            "build it with -fsanitize=bounds to see where"
        ),
        Verdict::Differ(Finding { difference, overrun: Overrun::Suspect, .. }) => {
            refuse!(suspect =>
                "{FOUND} whole runs {}, after the program goes outside an array", difference.in_a_line();
                "build it with -fsanitize=bounds to see where"
            )
        }
        Verdict::Differ(Finding { difference, .. }) => refuse!(suspect =>
            "{FOUND} whole runs {}", difference.in_a_line();
            "look for code elsewhere that sets the queue's globals"
        ),
    }
}
