//! Which of a program's globals a header can bind.

use crate::program::{CProgram, Refusal, Role, Symbol, refuse};
use anyhow::Result;

/// The queue's two functions do without the maze.
pub fn leave_out_a_hidden_maze(program: &mut CProgram) -> Result<()> {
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
pub fn check_main_sees(
    CProgram { sources, symbols, .. }: &CProgram,
    global: &Symbol,
) -> Result<()> {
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
