//! Code that changes the maze after it is written out. A search marks the cells that it has seen,
//! which leaves the maze what it was. Code that sets it up further does not.

use super::arrays::Array;
use super::expression::Value;
use super::names::Names;
use super::statement::{assigns, is_among, is_keyword};
use super::tokens::{Class, Tokens};
use crate::maze::grid::SymbolGrid;
use crate::maze::symbol::{CellSymbol, excerpt};
use anyhow::{Result, ensure};
use ringmaze::Cell;

const MUTATORS: &str = "append extend insert pop remove clear reverse sort push unshift shift \
                        splice fill push_back pop_back erase resize swap add set";
const FUNCTION_STARTS: &str = "def function fn func => while";

/// Refuses code that sets the maze up further, and gives the line of any other that writes to it.
pub fn check(
    tokens: &Tokens,
    names: &Names,
    array: &Array,
    grid: &SymbolGrid,
) -> Result<Option<usize>> {
    let Some(target) = &array.target else { return Ok(None) };
    // Whether the code runs straight after the definition, and how deep in brackets it is.
    let (mut is_setup, mut depth, mut first) = (true, 0, None);
    let is_script =
        tokens.get(tokens.leading(target.at).last().unwrap_or(target.at)).indent == Some(false);
    for at in tokens.value_end(array.body.end + 1).unwrap_or(array.body.end)..tokens.end() {
        let token = tokens.get(at);
        is_setup |= is_script && depth <= 0 && token.indent == Some(false) && token.is_name();
        let callee = || tokens.code(tokens.partner(at - 1) - 1);
        let is_body = token.code() == "{" && tokens.code(at - 1) == ")" && !is_keyword(callee());
        is_setup &= !is_body && !is_among(token.code(), FUNCTION_STARTS);
        depth += i32::from(token.class == Class::Open) - i32::from(token.class == Class::Close);

        let mut parts = token.code().split('.').skip_while(|part| *part != array.name);
        if parts.next().is_none() || tokens.is_declared(at) {
            continue;
        }
        let (mut end, mut subscripts) = (at + 1, Vec::new());
        while tokens.code(end) == "[" && tokens.is_joined(end) {
            subscripts.push(tokens.inside(end));
            end = tokens.partner(end) + 1;
        }
        let method = parts.next().or(tokens.code(end).strip_prefix('.'));
        let is_store = assigns(tokens.code(end)) && method.is_none() && tokens.is_joined(end);
        let is_mutated = method.is_some_and(|method| is_among(method, MUTATORS))
            || tokens.code(at - 1) == "del"
            || tokens.code(at - 1) == "("
                && is_among(tokens.get(at - 2).last_part(), "shuffle reverse memset");
        let code = end + 1..tokens.value_end(end + 1).unwrap_or(tokens.end());
        let is_copy = tokens.code(end) == "="
            && subscripts.is_empty()
            && tokens.only_converts(code.clone(), |name| name == array.name);
        if !is_mutated && (!is_store || is_copy) {
            continue;
        }
        let number = |code: &std::ops::Range<usize>| match names.value(code.clone()) {
            Ok(Value::Number(number)) => u32::try_from(number).ok(),
            _ => None,
        };
        let cell = match subscripts.iter().map(number).collect::<Vec<_>>()[..] {
            [Some(row), Some(col)] => Some(Cell::new(row, col)),
            _ => None,
        };
        let stored = names.value(code.clone()).ok().filter(|_| tokens.code(end) == "=");
        let stored = stored.map(|value| CellSymbol::new(&value.into_word()));
        // A symbol that the maze does not have is a search's mark, and so is any at the start.
        let is_mark = stored
            .as_ref()
            .is_some_and(|it| !grid.has(it) && !matches!(it, CellSymbol::Number(0 | 1)))
            || cell.is_some_and(|cell| {
                cell == Cell::default() && !is_setup || grid.symbol_at(cell) == stored.as_ref()
            });
        let is_random = code.take(64).any(|at| tokens.code(at).to_lowercase().contains("rand"));
        let line = tokens.line(at);
        ensure!(
            is_mark || !is_setup && !is_random && (cell.is_none() || stored.is_none()),
            "line {line}: `{}` is changed here, so the maze is made at run time: print it, and \
             read that",
            excerpt(&array.name)
        );
        first.get_or_insert(line);
    }
    Ok(first)
}
