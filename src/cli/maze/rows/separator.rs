//! Tells a table from a drawing, by the first rows.

use super::lines::is_separator;
use crate::maze::grid::Format;
use crate::maze::legend::{Legend, usual};
use crate::maze::symbol::CellSymbol;

/// What is between the cells of these rows, if they are a table.
/// A space stands for any white space.
pub fn separator(rows: &[String], legend: &Legend) -> Option<char> {
    let is_free = |&mark: &char| !legend.names(&CellSymbol::of(mark));
    let splits = |mark: char| {
        rows.iter().any(|row| {
            let cells = row.trim_end_matches(is_separator);
            cells.contains(mark) || cells.len() == 1 && row.matches(mark).count() > 1
        })
    };
    if let Some(mark) = [';', ','].into_iter().filter(is_free).find(|&mark| splits(mark)) {
        return Some(mark);
    }

    // These are also drawn with, so they separate only single characters, and must do so in
    // every row. As walls, they would then cut the maze into strips.
    let is_letter = |word: &str| word.chars().count() == 1;
    let splits_letters = |&mark: &char| {
        let is_split = |row: &String| {
            let inside = between_bars(row, mark);
            let is_cell = |cell: &str| is_letter(cell.trim()) || cell == " " && inside.is_some();
            let cells = inside.unwrap_or(row);
            cells.contains(mark) && cells.split(mark).all(is_cell)
        };
        !rows.is_empty() && rows.iter().all(is_split)
    };
    if let Some(mark) = ['|', ':'].into_iter().filter(is_free).find(splits_letters) {
        return Some(mark);
    }

    let words = || rows.iter().flat_map(|row| row.split(is_separator)).filter(|w| !w.is_empty());
    let has_floor = words().any(|word| legend.is_floor(&CellSymbol::new(word.trim_matches('"'))));
    let is_between = |mark: char| {
        rows.iter().any(|row| row.trim_end_matches(is_separator).trim().contains(mark))
    };
    let is_padded =
        || !is_between(' ') && words().all(is_letter) && rows.iter().all(|row| row.contains('\t'));
    if is_between('\t') || !has_floor && !rows.is_empty() && is_padded() {
        return Some('\t');
    }

    let numbers = words().filter(|word| word.parse::<f64>().is_ok()).count();
    let is_table = if !is_between(' ') {
        !rows.is_empty() && words().all(|word| is_decimal(word) || is_truth(word))
    } else if !is_free(&' ') || is_drawn_with_spaces(rows) {
        false
    } else if 2 * numbers > words().count() {
        true
    } else if words().all(is_letter) {
        has_floor && !is_gapped(rows)
    } else {
        !words().any(|word| is_run_of_cells(word, legend))
    };
    is_table.then_some(' ')
}

/// The cells of a row such as `|0|1|`, if its `separator` is a bar that also stands at both ends.
pub fn between_bars(row: &str, separator: char) -> Option<&str> {
    row.trim().strip_prefix('|')?.strip_suffix('|').filter(|_| separator == '|')
}

/// As numeric tools save a whole number: `1.0` or `1.000e+00`.
fn is_decimal(word: &str) -> bool {
    let is_number = matches!(CellSymbol::new(word), CellSymbol::Number(_));
    is_number && matches!(word.as_bytes(), [b'0'..=b'9', b'.', b'0', ..])
}

fn is_truth(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && matches!(CellSymbol::new(word), CellSymbol::Number(_))
}

/// Such as `##.` or `XXS`, where a table would have a number, a name or one character.
fn is_run_of_cells(word: &str, legend: &Legend) -> bool {
    let word = word.trim_matches(['"', '\'']);
    let is_number = word.parse::<f64>().is_ok();
    if word.chars().nth(1).is_none() || is_number || legend.names(&CellSymbol::new(word)) {
        return false;
    }
    let is_cell =
        |symbol: CellSymbol| legend.names(&symbol) || usual(&symbol, Format::Drawing).is_some();
    let is_name = word.chars().all(char::is_alphanumeric)
        && word.chars().any(|letter| !word.starts_with(letter))
        && !word.chars().map(CellSymbol::of).all(is_cell);
    !is_name
}

/// Whether every second column is blank.
fn is_gapped(rows: &[String]) -> bool {
    let columns =
        rows.iter().flat_map(|row| row.trim_end_matches(is_separator).chars().enumerate());
    let mut parities = columns.filter(|(_, letter)| !letter.is_whitespace()).map(|(at, _)| at % 2);
    parities.next().is_none_or(|first| parities.all(|parity| parity == first))
}

/// Whether runs such as `000` line up as characters, and not as words.
fn is_drawn_with_spaces(rows: &[String]) -> bool {
    let words = |row: &String| row.split_whitespace().count();
    let is_run = |word: &str| word.len() > 2 && word.bytes().all(|byte| word.as_bytes()[0] == byte);
    rows.iter().all(|row| row.len() == rows[0].len())
        && rows.iter().any(|row| {
            words(row) == 1 || *row != rows[0] && words(row) != words(&rows[rows.len() - 1])
        })
        && rows.iter().any(|row| row.split(' ').any(is_run))
}
