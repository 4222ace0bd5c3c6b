//! The lines around the rows: titles and sizes above them, and notes below.

use super::{Body, is_separator, moving_ai, separator};
use crate::maze::legend::{Legend, usual};
use crate::maze::sheet::{Format, Sheet, within_limits};
use crate::maze::symbol::{Symbol, listing};
use crate::maze::text::Line;
use anyhow::{Result, bail};
use std::collections::HashSet;

/// Enough lines for a size and two ends, and enough numbers for all of them on one.
const MAX_NUMBER_LINES: usize = 4;
const MAX_NUMBERS: usize = 6;

#[derive(Default)]
pub struct Margins {
    pub is_moving_ai: bool,
    /// The numbers of the lines that were skipped as words.
    prose: Vec<usize>,
    /// Short lines of numbers, each with its own number.
    numbers: Vec<(usize, Vec<usize>)>,
}

impl Margins {
    /// Narrows `body` to its rows.
    pub fn cut(body: &mut Body) -> Result<Self> {
        let model = Model::find(body)?;
        let mut margins = Self::default();
        let mut range = body.range.clone();
        let mut lines = body.filled_lines()?;
        while let Some(Line { number, text }) = lines.next().transpose()? {
            if moving_ai::starts(&text) {
                margins.is_moving_ai = true;
                break;
            } else if is_prose(&text) && !model.could_be_row(&text) {
                margins.prose.push(number);
            } else if let Some(numbers) = model.short_numbers(&text, margins.numbers.len())
                && number < model.line
            {
                if let [rows, cols] = numbers[..] {
                    within_limits(number, rows.max(1), cols.max(1))?;
                }
                margins.numbers.push((number, numbers));
            } else {
                break;
            }
            range.start = number + 1;
        }

        if model.has_prose_below && !margins.is_moving_ai {
            let mut notes = Vec::new();
            for line in lines {
                let Line { number, text } = line?;
                let is_row = model.is_as_wide(&text) || model.could_be_row(&text);
                if number <= model.line || is_row { notes.clear() } else { notes.push(number) }
            }
            range.end = notes.first().copied().unwrap_or(range.end);
            margins.prose.extend(notes);
        } else {
            drop(lines);
        }
        body.range = range;
        Ok(margins)
    }

    /// Says what was skipped, and checks that the numbers were a size or cells, and no broken row.
    pub fn report(self, sheet: &mut Sheet) -> Result<()> {
        let lines = |lines: &[usize]| {
            format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listing(lines))
        };
        if !self.prose.is_empty() {
            sheet.remarks.push(format!("skipped the words on {}", lines(&self.prose)));
        }
        let Some(&(line, _)) = self.numbers.first() else { return Ok(()) };
        let (places, numbers): (Vec<usize>, Vec<Vec<usize>>) = self.numbers.into_iter().unzip();
        sheet.remarks.push(format!("skipped the numbers on {}", lines(&places)));

        let (rows, cols) = (sheet.rows, sheet.cols);
        let is_size = |a: usize, b: usize| (a, b) == (rows, cols) || (b, a) == (rows, cols);
        let is_cell = |pair: &[usize]| matches!(*pair, [a, b] if a.max(b) < rows.max(cols));
        let all = numbers.concat();
        let could_be_cells = sheet.format == Format::Table && all.iter().all(|&number| number < 2);
        match (&numbers[0][..], &all[..]) {
            (_, &[a, b, ..]) if is_size(a, b) => Ok(()),
            (&[side], _) if side > 1 && [rows, cols].contains(&side) => Ok(()),
            (_, [_, _, _, ..]) if all.chunks(2).all(is_cell) && !could_be_cells => Ok(()),
            (&[a, b], _) if a.min(b) > 0 => sheet.agree(line, Some(a), Some(b)),
            _ => bail!(
                "line {line}: ragged rows: this one is shorter than those below, and it is not \
                 their size, {rows}x{cols}"
            ),
        }
    }
}

/// Whether it has three different letters, as words do and most rows do not, or is the
/// start or end of a Markdown block.
pub fn is_prose(line: &str) -> bool {
    // Far quicker than the rest, on the long rows of a large maze.
    if line.bytes().fold(0, u8::max) < b'A' {
        return false;
    }
    let mut letters = line.chars().filter(|letter| letter.is_alphabetic());
    let first = letters.next();
    let second = letters.find(|&letter| Some(letter) != first);
    letters.any(|letter| ![first, second].contains(&Some(letter))) || is_markdown(line)
}

fn is_markdown(line: &str) -> bool {
    line.starts_with("```")
}

/// What a row of this file looks like: the last line that is not prose, or else the very last.
struct Model<'a> {
    legend: &'a Legend,
    line: usize,
    /// Its cells, and as many up to the last that is not blank.
    width: usize,
    filled_width: usize,
    /// With blank cells between tabs, only this tells its width.
    tabs: usize,
    is_table: bool,
    /// The characters in it, and in the first lines that are not prose.
    alphabet: HashSet<char>,
    is_prose: bool,
    has_prose_below: bool,
}

impl<'a> Model<'a> {
    fn find(body: &mut Body<'a>) -> Result<Self> {
        let (mut row, mut last_prose, mut alphabet) = (None, Line::default(), HashSet::new());
        let mut rows_seen = 0;
        for line in body.filled_lines()? {
            let line = line?;
            if is_prose(&line.text) {
                last_prose = line;
                continue;
            }
            rows_seen += 1;
            if rows_seen <= super::SAMPLE.0 {
                alphabet.extend(line.text.chars().take(super::SAMPLE.1));
            }
            row = Some(line);
        }
        let (is_prose, last) = (row.is_none(), last_prose.number);
        let Line { number, mut text } = row.unwrap_or(last_prose);
        text.truncate(text.floor_char_boundary(1 << 16));
        alphabet.extend(text.chars());
        let mut model = Self {
            legend: body.legend,
            line: number,
            width: 0,
            filled_width: 0,
            tabs: text.matches('\t').count(),
            is_table: separator(std::slice::from_ref(&text), body.legend).is_some(),
            alphabet,
            is_prose,
            has_prose_below: last > number,
        };
        model.width = model.cells(&text).len();
        model.filled_width = model.cells(text.trim_end_matches(is_separator)).len();
        Ok(model)
    }

    /// The cells that `line` would have as a row, as far as its first 64 KiB tell.
    fn cells<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let line = line[..line.floor_char_boundary(1 << 16)].trim();
        let unquoted = |cell: &'t str| cell.trim().trim_matches('"');
        if !self.is_table {
            line.trim_end_matches(is_separator).split_inclusive(|_| true).collect()
        } else if line.contains([',', ';']) {
            line.split([',', ';']).map(unquoted).collect()
        } else {
            line.split_whitespace().map(unquoted).collect()
        }
    }

    fn is_as_wide(&self, line: &str) -> bool {
        (self.filled_width..=self.width).contains(&self.cells(line).len()) && !is_markdown(line)
    }

    /// Whether a line with letters in it is like a row all the same. One with a slip or a note in
    /// it counts too, so that it ends in an error and is not skipped.
    fn could_be_row(&self, line: &str) -> bool {
        let mut cells = self.cells(line);
        let is_as_wide = self.is_as_wide(line);
        cells.retain(|cell| !cell.trim().is_empty());
        let is_shared = |cell: &str| cell.chars().all(|letter| self.alphabet.contains(&letter));
        let is_known = |cell: &str| {
            let symbol = Symbol::new(cell);
            is_shared(cell) || self.legend.names(&symbol) || usual(&symbol, Format::Table).is_some()
        };
        let shared = cells.iter().filter(|cell| is_shared(cell)).count();
        let known = cells.iter().filter(|cell| is_known(cell)).count();
        let has_shared_end =
            cells.first().into_iter().chain(cells.last()).any(|cell| is_shared(cell));
        // The names of a table's columns all differ.
        let repeats = self.is_table && cells.iter().collect::<HashSet<_>>().len() < cells.len();
        let letters = line.chars().filter(|letter| letter.is_alphabetic()).count();

        is_as_wide && (self.is_prose || repeats || 2 * known > self.width)
            || shared > 0 && known == cells.len()
            || shared >= 2
                && (has_shared_end && shared.abs_diff(self.filled_width) <= 1 || shared > letters)
    }

    /// The numbers of a line that is too short for a row, below `above` others like it.
    fn short_numbers(&self, line: &str, above: usize) -> Option<Vec<usize>> {
        // `5x7` is a size, but `0x0` and `1x1x1` are rows.
        let has_times = line.matches('x').count() == 1
            && !line.trim().starts_with(['0', 'x'])
            && !line.trim().ends_with('x');
        let is_times = |letter: char| letter == '×' || letter == 'x' && has_times;
        let words = line.split(|letter| is_separator(letter) || is_times(letter) || letter == '"');
        let words = words.filter(|word| !word.is_empty()).take(MAX_NUMBERS + 1);
        let number = |word: &str| word.parse().ok().filter(|n: &usize| n.to_string() == word);
        let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
        // Even above two columns, `3 2` is far more often a size than a row.
        let is_size = above == 0 && matches!(numbers[..], [a, b] if a.min(b) > 0 && a.max(b) > 1);
        let is_short =
            self.cells(line).len() < self.filled_width || !self.is_table && numbers.len() > 1;
        let has_all_tabs =
            (1..=line.matches('\t').count()).contains(&self.tabs) && !line.trim().contains(' ');
        let is_short = is_short && !(self.is_table && has_all_tabs);
        let fits = (1..=MAX_NUMBERS).contains(&numbers.len()) && above < MAX_NUMBER_LINES;
        let is_header =
            self.is_table && numbers.starts_with(&[0, 1, 2]) && numbers.len() + 1 == self.width;
        (fits && !is_header && (is_size || is_short)).then_some(numbers)
    }
}
