//! An array, alone or in a program, as it is written. Nothing is run, and no language is parsed.
//!
//! The text becomes [`tokens`], in which [`search`] finds the arrays. [`choice`] says which is the
//! maze, [`cells`] reads it, and [`edits`] refuses a program that plainly changes it.

mod array;
mod cells;
mod choice;
mod directives;
mod edits;
mod lexer;
mod names;
mod search;
mod statement;
mod tokens;

use super::grid::{SymbolGrid, WrittenArray};
use super::input::InputFile;
use super::legend::Legend;
use super::symbol::{excerpt, listing};
use anyhow::Result;
use array::Array;
use names::Names;

/// The `wanted` array, or else the only one that could be the maze. If the file `could_be_rows`,
/// its brackets may be only those of a title, and the result is then `None`.
pub fn read(
    file: &mut InputFile,
    could_be_rows: bool,
    wanted: Option<&str>,
    legend: &Legend,
) -> Result<Option<SymbolGrid>> {
    let could_be_rows = could_be_rows && wanted.is_none();
    let tokens = &match directives::scan(file) {
        Err(_) if could_be_rows => return Ok(None),
        scanned => scanned?,
    };
    let arrays = search::arrays(tokens);
    if could_be_rows && !arrays.iter().any(choice::is_no_title) {
        return Ok(None);
    }

    let array = choice::choose(tokens, &arrays, wanted)?;
    let names = &Names::around(array);
    let mut grid = cells::read(array, names, legend)?;
    if wanted.is_none() {
        edits::refuse(array, names, &grid)?;
    }
    grid.is_c_program =
        tokens.has_directives && array.outside().any(|at| tokens.code(at) == "main");
    if !array.is_whole_file() {
        let name = Some(array.name.to_owned()).filter(|name| !name.is_empty());
        grid.array = Some(WrittenArray { name, line: array.line });
        let only = "only that is read, and not a start or goal that the file has beside it";
        grid.remarks.push(format!("the array is {}: {only}", array.title()));
    }
    let named = grid.names.iter().map(|(name, value)| format!("`{}` is {value}", excerpt(name)));
    let named = listing(named);
    grid.remarks.extend((!named.is_empty()).then_some(named));
    let others = arrays.iter().filter(|it| it.code != array.code && choice::could_be_maze(it));
    let others = listing(others.map(Array::title));
    grid.remarks.extend((!others.is_empty()).then(|| format!("skipped {others}")));
    Ok(Some(grid))
}
