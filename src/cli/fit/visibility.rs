//! Which of a program's globals a header can bind.

use super::candidates::Candidates;
use crate::program::{Program, Refusal, Role, Symbol, refuse};
use anyhow::Result;

/// The queue's two functions do without the maze.
pub fn leave_out_a_hidden_maze(program: &Program, candidates: &mut Candidates) -> Result<()> {
    let Some(maze) = &candidates.maze else { return Ok(()) };
    let Err(error) = check_main_sees(program, &maze.symbol) else { return Ok(()) };
    let reason = error.downcast::<Refusal>()?.to_string();
    candidates.maze = None;
    for role in Role::MAZE {
        while candidates.dismiss(role, &reason) {}
    }
    Ok(())
}

/// A header binds the globals just above `main`.
pub fn check_main_sees(Program { sources, symbols, .. }: &Program, global: &Symbol) -> Result<()> {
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
    } else if sources.sizes(main.unit(), [name])?.is_none() {
        refuse!(
            "the header binds `{name}` at `main`, and {file} does not declare it in full";
            "declare it `extern` above `main`, an array with its size"
        )
    } else {
        Ok(())
    }
}
