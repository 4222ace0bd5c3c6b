//! The few pieces of code that plainly make the maze other than its array. Whether any other code
//! does cannot be known without running it, so the answer names the array "as written".

use super::array::Array;
use super::names::Names;
use super::statement::{assigns, is_among};
use super::tokens::{Class, Span};
use crate::maze::grid::SymbolGrid;
use crate::maze::symbol::{CellSymbol, excerpt};
use anyhow::{Result, bail};

/// What computes another maze from an array, if it stands in the same statement.
const OPERATIONS: &str =
    "* + - ~ : T reshape transpose flip flipud fliplr rot90 reverse reversed pad";

pub fn refuse(array: &Array, names: &Names, grid: &SymbolGrid) -> Result<()> {
    let tokens = array.tokens;
    let is_mention =
        |&at: &usize| !array.name.is_empty() && tokens.get(at).last_part() == array.name;
    let edit = || array.outside().filter(is_mention).find(|&at| is_edit(array, at, names, grid));
    let Some(at) = operation(array).or_else(edit) else { return Ok(()) };
    let flag = if array.name.is_empty() { array.line.to_string() } else { excerpt(array.name) };
    bail!(
        "line {}: this code may change the array, {}: print the maze, and read that. To read the \
         array as it is written, add --array {}",
        tokens.line(at),
        array.title(),
        shlex::try_quote(&flag)?
    )
}

/// As in `maze = [[0, 1]] * 2`.
fn operation(array: &Array) -> Option<usize> {
    let tokens = array.tokens;
    let value = tokens.expression(tokens.binder(array.code.start)? + 1);
    let mut around = (value.start..array.code.start).chain(array.code.end..value.end);
    around.find(|&at| is_among(tokens.code(at).rsplit('.').next().unwrap_or_default(), OPERATIONS))
}

/// Whether the array's name at `at` is in `&maze[`, `memcpy(maze`, or `maze[1][2] = 1`. A search
/// writes to cells that it computes, or stores a symbol that the maze does not have.
fn is_edit(array: &Array, at: usize, names: &Names, grid: &SymbolGrid) -> bool {
    let tokens = array.tokens;
    let (end, subscripts) = tokens.subscripts(at);
    let value = |code: Span| names.value(code).map(|word| CellSymbol::new(&word));
    // A name in small letters may have one value in `main`, and be a parameter here.
    let is_constant = |at: usize| {
        let token = tokens.get(at);
        !token.is_name() || !token.text.contains(char::is_lowercase) && value(at..at + 1).is_some()
    };
    let is_own =
        |symbol: CellSymbol| grid.has(&symbol) || matches!(symbol, CellSymbol::Number(0 | 1));
    match tokens.code(at - 1) {
        "(" if is_among(tokens.get(at - 2).last_part(), "memcpy memmove memset") => true,
        _ if subscripts.is_empty() => false,
        // After a value, it is a bitwise and.
        "&" => {
            tokens.code(at - 2) == "return"
                || tokens.get(at - 2).class != Class::Word
                || !tokens.is_joined(at - 1)
        }
        _ => {
            assigns(tokens.code(end))
                && (at + 1..end).all(is_constant)
                && value(tokens.expression(end + 1)).is_some_and(is_own)
        }
    }
}
