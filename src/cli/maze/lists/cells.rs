//! Reads the array that is the maze. Whatever in it is not a cell or a row is an error.

use super::array::{Array, Form};
use super::directives::OR_EXPAND;
use super::names::Names;
use super::tokens::{Class, Span};
use crate::maze::grid::{Format, SymbolGrid, within_limits};
use crate::maze::input::{InputFile, spool};
use crate::maze::legend::Legend;
use crate::maze::symbol::{CellSymbol, excerpt};
use crate::maze::{masks, rows};
use anyhow::{Result, anyhow, bail, ensure};
use std::io::{BufWriter, Write};

const NO_ROWS: &str = "cannot tell where the rows end: write each";

pub fn read(array: &Array, names: &Names, legend: &Legend) -> Result<SymbolGrid> {
    let &Array { tokens, line, form, .. } = array;
    if let Some(at) = array.code.clone().find(|&at| tokens.code(at) == "#") {
        let line = tokens.line(at);
        bail!("line {line}: a directive stands inside the array: remove it{OR_EXPAND}");
    } else if tokens.code(array.code.end - 1).is_empty() {
        bail!("line {}: the list ends without its closing bracket", tokens.line(array.code.end));
    }
    if form == Form::Text {
        let is_delimited = !array.strings(array.body.clone()).any(|text| text.contains('\n'));
        return rows::read_strings(&mut lines(array)?, legend, is_delimited);
    }

    let sizes = Vec::from_iter(array.sizes.iter().map(|it| names.value(it.clone())?.parse().ok()));
    let [rows, cols] = sizes[..].try_into().unwrap_or([None; 2]);
    within_limits(line, rows.unwrap_or(1), cols.unwrap_or(1))?;
    let grid = match form {
        Form::Flat if sizes.len() < 2 => flat_cells(array, names)?,
        Form::Flat if cols.is_none() => {
            bail!("line {line}: {NO_ROWS} in braces, or the width as a number{OR_EXPAND}")
        }
        _ => cells(array, names, cols)?,
    };
    grid.agree(line, rows, cols).map_err(|error| anyhow!("{error}; write out every cell"))?;
    Ok(grid)
}

/// A flat list with no declared width has a row on each line, unless it holds wall masks.
fn flat_cells(array: &Array, names: &Names) -> Result<SymbolGrid> {
    let count = array.items(array.body.clone()).take(masks::MAX_BYTES + 1).count();
    let square = masks::contest_side(count).and_then(|side| cells(array, names, Some(side)).ok());
    if let Some(square) = square.filter(masks::resembles) {
        return Ok(square);
    }
    let grid = cells(array, names, None)?;
    // A size such as `[ROWS * COLS]` must agree with the lines.
    let size = array.sizes.first().cloned().unwrap_or_default();
    let mut factors = size.filter_map(|at| names.value(at..at + 1)?.parse().ok());
    let is_known = |factor: usize| [grid.rows, grid.cols, grid.cells.len()].contains(&factor);
    ensure!(
        grid.cols > 1 && factors.all(is_known),
        "line {}: {NO_ROWS} on a line of its own",
        array.line
    );
    Ok(grid)
}

fn cells(array: &Array, names: &Names, cols: Option<usize>) -> Result<SymbolGrid> {
    let (tokens, mut grid) = (array.tokens, SymbolGrid::new(Format::Lists));
    for row in array.rows(cols) {
        let line = tokens.line(row.start);
        for cell in array.cells(row) {
            let token = tokens.get(cell.start);
            // With no program around it, a name is a symbol too.
            let is_symbol = token.class == Class::Quoted
                || matches!(token.text.as_bytes(), [b'0'..=b'9'] | b"...")
                || token.is_name() && array.is_whole_file() && !token.text.starts_with("np.");
            if cell.len() == 1 && is_symbol {
                grid.push(line, &token.text);
            } else {
                let value =
                    names.value(cell.clone()).ok_or_else(|| not_a_cell(array, cell.clone()))?;
                if cell.len() == 1 && token.is_name() && !grid.names.contains_key(&token.text) {
                    grid.names.insert(token.text.clone(), CellSymbol::new(&value));
                }
                grid.push(line, &value);
            }
        }
        grid.end_row(line).map_err(|error| anyhow!("{error:#}; write out every cell"))?;
    }
    grid.finish()
}

fn not_a_cell(array: &Array, code: Span) -> anyhow::Error {
    let (tokens, start) = (array.tokens, code.start);
    let (line, shown) = (tokens.line(start), excerpt(&tokens.spelling(code.clone())));
    if array.list(&code).is_some() {
        anyhow!("line {line}: the array has more than two dimensions: keep one level of it")
    } else if code.len() == 1 && tokens.get(start).is_name() {
        let or = if tokens.has_directives { OR_EXPAND } else { "" };
        anyhow!(
            "line {line}: the file does not give `{shown}` just one literal: write its value{or}"
        )
    } else {
        anyhow!("line {line}: \"{shown}\" is not a cell: write out every cell, with commas between")
    }
}

/// An array of strings, set out as the lines of a file.
fn lines(array: &Array) -> Result<InputFile> {
    let (tokens, mut lines, mut origins) = (array.tokens, BufWriter::new(spool()), Vec::new());
    // C ends a list of strings with a null pointer.
    let is_row = |row: &Span| !matches!(tokens.code(row.start), "NULL" | "nullptr" | "0");
    for row in array.rows(None).filter(is_row) {
        // Around a row's strings there can only be calls, as in `list("S." + "#.")`.
        let is_string = |at: usize| tokens.get(at).class == Class::Quoted;
        let is_plain = |at: usize| match tokens.get(at).class {
            Class::Sign => tokens.code(at) == "+" && is_string(at - 1) && is_string(at + 1),
            _ => !tokens.code(at).starts_with(char::is_numeric),
        };
        ensure!(row.clone().all(is_plain) && row.clone().any(is_string), not_a_cell(array, row));
        let mut is_mid_line = false;
        for at in row.filter(|&at| is_string(at)) {
            for piece in tokens.get(at).text.split_inclusive('\n') {
                origins.extend((!is_mid_line).then(|| tokens.line(at)));
                lines.write_all(piece.as_bytes())?;
                is_mid_line = !piece.ends_with('\n');
            }
        }
        lines.write_all(if is_mid_line { b"\n" } else { b"" })?;
    }
    Ok(InputFile::new(lines.into_inner()?, origins))
}
