//! Code that changes the maze after it is written out. A search marks the cells that it has seen,
//! which leaves the maze what it was. Code that sets it up further does not.

use super::arrays::Array;
use super::names::Names;
use super::statement::{assigns, is_among, is_keyword};
use super::tokens::{Class, Tokens};
use crate::maze::grid::SymbolGrid;
use crate::maze::symbol::{CellSymbol, excerpt};
use anyhow::{Result, ensure};
use ringmaze::Cell;

const MUTATORS: &str = "append extend insert pop remove clear reverse sort push unshift shift \
                        splice fill push_back pop_back erase resize swap add set";
/// Functions that change their first argument.
const CHANGERS: &str = "del shuffle reverse memset Arrays.fill std::fill table.insert table.remove";
const FUNCTION_STARTS: &str = "def function fn func => while";
/// The most tokens from a test for an end's mark to the code that clears it.
const NEAR: usize = 48;

/// Refuses code that sets the maze up further, and gives the line of any other that writes to it.
pub fn check(
    tokens: &Tokens,
    names: &Names,
    array: &Array,
    grid: &SymbolGrid,
) -> Result<Option<usize>> {
    let Some(target) = &array.target else { return Ok(None) };
    let start = tokens.leading(target.at).last().unwrap_or(target.at);
    // Whether the code runs straight after the definition, and whether a script's next line will.
    let (mut is_setup, mut is_script) = (true, tokens.get(start).indent == Some(false));
    // `row` is another name for a part of the maze, as after `for row in maze`.
    let (mut depth, mut first, mut row) = (0, None, "");
    // In `main`, until a `while` starts the search: the counter of the last `for`.
    let mut counter = None;
    // Up to where a store clears an end's mark, and whether a script has solved the maze.
    let (mut near_mark, mut is_over) = (0, false);
    let last_loop = (1..tokens.end()).rfind(|&at| tokens.code(at) == "while");
    for at in tokens.value_end(array.body.end + 1).unwrap_or(array.body.end)..tokens.end() {
        let (token, before) = (tokens.get(at), tokens.code(at - 1));
        is_setup |= is_script && depth <= 0 && token.indent == Some(false) && token.is_name();
        is_script &= !is_setup || token.code() != "while";
        let is_body = token.code() == "{"
            && before == ")"
            && !is_keyword(tokens.code(tokens.partner(at - 1) - 1))
            || before == "[" && token.code() == "&";
        counter = match token.code() {
            "main" => Some(""),
            "while" | "return" => None,
            "for" => counter
                .and((at..at + 5).find(|&at| tokens.code(at + 1) == "=").map(|at| tokens.code(at))),
            _ => counter,
        };
        is_setup &= !is_body && !is_among(token.code(), FUNCTION_STARTS);
        depth += i32::from(token.class == Class::Open) - i32::from(token.class == Class::Close);

        let is_ours =
            |part: &&str| *part == array.name || is_setup && !row.is_empty() && *part == row;
        let mut parts = token.code().split('.').skip_while(|part| !is_ours(part));
        let Some(name) = parts.next().filter(|_| !tokens.is_declared(at) || before == "del") else {
            continue;
        };
        let (mut end, mut subscripts) = (at + 1, Vec::new());
        while matches!(tokens.code(end), "[" | "(") && tokens.is_joined(end) {
            subscripts.push(
                names.value(tokens.inside(end)).ok().and_then(|it| it.into_word().parse().ok()),
            );
            end = tokens.partner(end) + 1;
        }
        let method = parts.next().or(tokens.code(end).strip_prefix('.'));
        let callee = if before == "(" { tokens.get(at - 2).last_part() } else { before };
        let is_mutated = method.is_some_and(|it| is_among(it, MUTATORS))
            || method.is_none_or(|it| it == "begin")
                && [callee, tokens.code(at - 2)].iter().any(|it| is_among(it, CHANGERS))
                && matches!(before, "(" | "del");
        let is_unpacked = tokens.get(end - 1).has_comma && token.indent.is_some() && depth <= 0;
        let is_store = method.is_none()
            && (assigns(tokens.code(end)) && tokens.is_joined(end)
                || is_unpacked
                || matches!(tokens.code(end), "++" | "--"));
        let code = end + 1..tokens.value_end(end + 1).unwrap_or(tokens.end());
        let is_copy = tokens.code(end) == "="
            && subscripts.is_empty()
            && (name != array.name
                || tokens.only_converts(code.clone(), |it| it.eq_ignore_ascii_case(name)));
        if is_setup && matches!(before, "in" | "of" | "=") && method.is_none() {
            row = tokens.code(at - 2);
        }
        if !is_mutated && (!is_store || is_copy) {
            let is_lone = |at| {
                grid.symbols
                    .iter()
                    .any(|it| it.count == 1 && it.symbol.word() == tokens.get(at).text)
            };
            near_mark =
                if tokens.code(end) == "==" && is_lone(end + 1) { end + NEAR } else { near_mark };
            // Once the maze is handed to a solver, what follows can only show the result.
            let is_solved = is_setup
                && ["solve", "path", "search", "bfs", "astar", "a_star"]
                    .iter()
                    .any(|it| callee.to_lowercase().contains(it));
            is_over |= is_solved && is_script;
            is_setup &= !is_solved;
            continue;
        }
        let cell = if let [Some(row), Some(col)] = subscripts[..] {
            Some(Cell::new(row, col))
        } else {
            None
        };
        let stored = names.value(code.clone()).ok().filter(|_| tokens.code(end) == "=");
        let stored = stored.map(|value| CellSymbol::new(&value.into_word()));
        // A symbol that the maze does not have is a search's mark. So is any at the start, or in
        // place of an end's, and a distance.
        let is_foreign =
            |it: &CellSymbol| !grid.has(it) && !matches!(it, CellSymbol::Number(0 | 1));
        let is_search = !is_setup || Some(at) < last_loop;
        let is_idle =
            |cell| cell == Cell::default() && is_search || grid.symbol_at(cell) == stored.as_ref();
        let is_distance = tokens.code(code.start) == token.code()
            && tokens.spelling(code.end - 2..code.end) == "+ 1";
        let is_mark = is_over
            || stored.as_ref().is_some_and(is_foreign)
            || cell.map_or(at < near_mark || is_distance, is_idle);
        let is_counted = |at| tokens.code(at - 1) == "[" && Some(tokens.code(at)) == counter;
        let (line, is_setup) = (tokens.line(at), is_setup || (at..end).any(is_counted));
        ensure!(
            is_mark
                || !is_setup
                    && !tokens.is_random(code)
                    && (cell.is_none() || stored.is_none() && tokens.code(end) == "="),
            "line {line}: `{}` is changed here, so the maze is made at run time: print it, and \
             read that",
            excerpt(&array.name)
        );
        first.get_or_insert(line);
    }
    Ok(first)
}
