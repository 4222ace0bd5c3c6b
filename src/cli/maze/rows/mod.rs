//! The formats that have a row on each line, and how to tell them apart.

mod drawing;
mod fences;
mod margins;
mod model;
mod moving_ai;
mod packed;
mod table;

pub use model::is_prose;

use super::legend::{Legend, usual};
use super::sheet::{Format, Sheet};
use super::symbol::Symbol;
use super::text::{Comments, Line, Text};
use anyhow::{Result, bail};
use margins::Margins;
use std::iter;
use std::ops::Range;

/// The first rows, and as many bytes of each, are enough to choose a format by. A wrong choice
/// ends in an error, as each format checks every row.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_BYTES: usize = 4096;

/// A whole file, which can have titles, sizes and comments beside its rows.
pub fn read(text: &mut Text, legend: &Legend) -> Result<Sheet> {
    let has_comments = !legend.names(&Symbol::of('/')) && text.has_any(b"/")?;
    let mut body = Body { has_comments, ..Body::new(text, legend) };
    if !has_comments && let Some(sheet) = packed::read(&mut body)? {
        return Ok(sheet);
    }
    let margins = Margins::cut(&mut body)?;
    let mut sheet = if margins.is_moving_ai { moving_ai::read(&mut body) } else { body.read() }?;
    margins.report(&mut sheet)?;
    if matches!(sheet.format, Format::Drawing | Format::Table) && sheet.lines() > sheet.rows {
        sheet.remarks.push("skipped lines with no cells between the rows".to_owned());
    }
    sheet.remarks.extend(body.has_skipped_comments.then(|| "skipped comments".to_owned()));
    Ok(sheet)
}

/// The rows alone, from a program's strings. If each `is_delimited`, all its spaces are meant.
pub fn read_strings(text: &mut Text, legend: &Legend, is_delimited: bool) -> Result<Sheet> {
    let mut sheet = Body { is_delimited, ..Body::new(text, legend) }.read()?;
    if sheet.format != Format::Fences {
        sheet.format = Format::Lists;
    }
    Ok(sheet)
}

/// The lines that hold the rows.
struct Body<'a> {
    text: &'a mut Text,
    legend: &'a Legend,
    /// By their numbers.
    range: Range<usize>,
    /// Whether to look for comments, and whether any were found.
    has_comments: bool,
    has_skipped_comments: bool,
    is_delimited: bool,
}

impl<'a> Body<'a> {
    fn new(text: &'a mut Text, legend: &'a Legend) -> Self {
        Self {
            text,
            legend,
            range: 0..usize::MAX,
            has_comments: false,
            has_skipped_comments: false,
            is_delimited: false,
        }
    }

    fn read(&mut self) -> Result<Sheet> {
        let shorten =
            |line: Line| line.text[..line.text.floor_char_boundary(SAMPLE_BYTES)].to_owned();
        let sample = self.filled_lines()?.take(SAMPLE_ROWS).map(|line| line.map(shorten));
        let sample: Vec<String> = sample.collect::<Result<_>>()?;
        let broken_lattice = match fences::read(self)? {
            fences::Outcome::Fences(sheet) => return Ok(*sheet),
            fences::Outcome::BrokenAt(line) => Some(line),
            fences::Outcome::NoFences => None,
        };
        if let Some(separator) = separator(&sample, self.legend) {
            return table::read(self, separator);
        }
        let mut sheet = drawing::read(self)?;
        sheet.warnings.extend(broken_lattice.map(|line| {
            format!("Line {line} breaks the lattice of fences, so each character counts as a cell.")
        }));
        Ok(sheet)
    }

    /// Without comments, odd kinds of space, or the quotes around a whole row.
    fn lines(&mut self) -> Result<impl Iterator<Item = Result<Line>>> {
        let (range, has_comments) = (self.range.clone(), self.has_comments);
        let has_skipped = &mut self.has_skipped_comments;
        let (mut lines, mut comments) = (self.text.lines()?, Comments::default());
        let mut next = move || -> Result<Option<Line>> {
            for line in lines.by_ref() {
                let mut line = line?;
                if line.number >= range.end && !has_comments {
                    break;
                }
                let had_comment = has_comments && comments.blank(&mut line);
                *has_skipped |= had_comment;
                if range.contains(&line.number) && !(had_comment && line.text.trim().is_empty()) {
                    return Ok(Some(tidy(line)));
                }
            }
            match comments.open.take() {
                Some(line) => bail!("line {line}: this comment is never closed"),
                None => Ok(None),
            }
        };
        Ok(iter::from_fn(move || next().transpose()))
    }

    /// Those with more than separators in them.
    fn filled_lines(&mut self) -> Result<impl Iterator<Item = Result<Line>>> {
        let legend = self.legend;
        let is_empty = move |line: &Line| inked(&line.text, legend).is_empty();
        Ok(self.lines()?.filter(move |line| !line.as_ref().is_ok_and(is_empty)))
    }
}

fn tidy(Line { number, mut text }: Line) -> Line {
    if !text.is_ascii() {
        // U+FE0F only asks for the colourful form of the character before it.
        text.retain(|letter| letter != '\u{FE0F}');
        text = text.replace(|letter: char| letter.is_whitespace() && letter != '\t', " ");
    }
    let quoted = text.trim_start().trim_end_matches(is_separator).strip_prefix('"');
    let inside = quoted.and_then(|rest| rest.strip_suffix('"')).filter(|row| !row.contains('"'));
    if let Some(row) = inside {
        // After a single cell, separators may stand for blank ones.
        text = if row.chars().nth(1).is_some() { row.to_owned() } else { text.replace('"', "") };
    }
    Line { number, text }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || letter.is_whitespace()
}

/// Up to its last cell that is not blank.
fn inked<'t>(line: &'t str, legend: &Legend) -> &'t str {
    let is_named = |letter: char| !letter.is_whitespace() && legend.names(&Symbol::of(letter));
    line.trim_end_matches(|letter| is_separator(letter) && !is_named(letter))
}

/// What is between the cells of these rows, if they are a table.
/// A space stands for any white space.
fn separator(rows: &[String], legend: &Legend) -> Option<char> {
    let is_free = |&mark: &char| !legend.names(&Symbol::of(mark));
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
    let has_floor = words().any(|word| legend.is_floor(&Symbol::new(word.trim_matches('"'))));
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
    } else if !is_free(&' ') {
        false
    } else if 2 * numbers > words().count() {
        true
    } else if words().all(is_letter) {
        has_floor && !drawing::is_gapped(rows)
    } else {
        !words().any(|word| is_run_of_cells(word, legend))
    };
    is_table.then_some(' ')
}

/// The cells of a row such as `|0|1|`, if its `separator` is a bar that also stands at both ends.
fn between_bars(row: &str, separator: char) -> Option<&str> {
    row.trim().strip_prefix('|')?.strip_suffix('|').filter(|_| separator == '|')
}

/// As numeric tools save a whole number: `1.0` or `1.000e+00`.
fn is_decimal(word: &str) -> bool {
    let is_number = matches!(Symbol::new(word), Symbol::Number(_));
    is_number && matches!(word.as_bytes(), [b'0'..=b'9', b'.', b'0', ..])
}

fn is_truth(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && matches!(Symbol::new(word), Symbol::Number(_))
}

/// Such as `##.` or `XXS`, where a table would have a number, a name or one character.
fn is_run_of_cells(word: &str, legend: &Legend) -> bool {
    let word = word.trim_matches(['"', '\'']);
    let is_number = word.parse::<f64>().is_ok();
    if word.chars().nth(1).is_none() || is_number || legend.names(&Symbol::new(word)) {
        return false;
    }
    let is_cell =
        |symbol: Symbol| legend.names(&symbol) || usual(&symbol, Format::Drawing).is_some();
    let is_name = word.chars().all(char::is_alphanumeric)
        && word.chars().any(|letter| !word.starts_with(letter))
        && !word.chars().map(Symbol::of).all(is_cell);
    !is_name
}

/// The error for a space or a blank cell, in a file that writes its open cells as `floor`.
fn stray_blank(line: usize, what: &str, floor: &Symbol) -> anyhow::Error {
    let flags = [floor, &Symbol::of(' ')].map(|symbol| symbol.as_flag("open")).join(" ");
    anyhow::anyhow!(
        "line {line}: {what}, though open cells are {floor}. If it is no cell, remove it. If both \
         are open, use {flags}"
    )
}
