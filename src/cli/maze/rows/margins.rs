//! The lines around the rows: titles and sizes above them, and notes below. They are told from
//! rows by comparing them with one.

use super::lines::is_separator;
use super::sample::{Sample, is_prose};
use super::separator::separator;
use crate::maze::grid::{Format, SymbolGrid, within_limits};
use crate::maze::input::Line;
use crate::maze::legend::{Legend, Meaning, usual};
use crate::maze::symbol::{CellSymbol, listing};
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::ops::Range;

/// The most on a line above the rows, and the most such lines: enough for a size and two ends.
const MAX_NUMBERS: usize = 6;

pub struct Margins {
    /// The lines between them.
    pub rows: Range<usize>,
    /// The numbers of the lines that were skipped as words.
    prose: Vec<usize>,
    /// Short lines of numbers, each with its own number.
    numbers: Vec<(usize, Vec<usize>)>,
}

impl Margins {
    pub fn none() -> Self {
        Self { rows: 0..usize::MAX, prose: Vec::new(), numbers: Vec::new() }
    }

    pub fn look(sample: &Sample, legend: &Legend) -> Result<Self> {
        let (row, mut margins) = (TypicalRow::of(sample, legend), Self::none());
        for &Line { number, ref text } in &sample.head {
            let has_room = number < row.line && margins.numbers.len() < MAX_NUMBERS;
            if super::moving_ai::starts(text) {
                return Ok(margins);
            } else if is_prose(text) && !row.could_be_row(text)
                || row.is_comment(text)
                || margins.prose.last() == Some(&(number - 1)) && row.is_underline(text)
            {
                margins.prose.push(number);
            } else if has_room
                && let Some(numbers) = row.short_numbers(text, margins.numbers.is_empty())
            {
                if let [rows, cols] = numbers[..] {
                    within_limits(number, rows.max(1), cols.max(1))?;
                }
                margins.numbers.push((number, numbers));
            } else {
                break;
            }
            margins.rows.start = number + 1;
        }
        let is_note = |line: &&Line| {
            !row.is_prose && !row.is_as_wide(&line.text) && !row.could_be_row(&line.text)
        };
        let notes = sample.below.len() - sample.below.iter().rev().take_while(is_note).count();
        margins.prose.extend(sample.below.range(notes..).map(|line| line.number));
        margins.rows.end = sample.below.get(notes).map_or(usize::MAX, |line| line.number);
        Ok(margins)
    }

    /// Says what was skipped, and checks that the numbers were a size or cells, and no broken row.
    /// True if they say how many rows there are.
    pub fn report(self, grid: &mut SymbolGrid) -> Result<bool> {
        let lines = |lines: &[usize]| {
            format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listing(lines))
        };
        if !self.prose.is_empty() {
            grid.remarks.push(format!("skipped the words on {}", lines(&self.prose)));
        }
        let Some(&(line, _)) = self.numbers.first() else { return Ok(false) };
        let (places, numbers): (Vec<usize>, Vec<Vec<usize>>) = self.numbers.into_iter().unzip();
        grid.remarks.push(format!("skipped the numbers on {}", lines(&places)));

        let (rows, cols) = (grid.rows, grid.cols);
        let is_size = |a: usize, b: usize| (a, b) == (rows, cols) || (b, a) == (rows, cols);
        let is_cell = |pair: &[usize]| matches!(*pair, [a, b] if a.max(b) < rows.max(cols));
        let all = numbers.concat();
        let could_be_cells = grid.format == Format::Table && all.iter().all(|&number| number < 2);
        match (&numbers[0][..], &all[..]) {
            _ if all.as_chunks().0.iter().any(|&[a, b]| is_size(a, b)) => Ok(true),
            (&[side], _) if side > 1 && [rows, cols].contains(&side) => Ok(side == rows),
            (_, [_, _, _, ..]) if all.chunks(2).all(is_cell) && !could_be_cells => Ok(false),
            (&[a, b], _) if a.min(b) > 0 => grid.agree(line, Some(a), Some(b)).map(|()| true),
            _ => bail!(
                "line {line}: ragged rows: this one is shorter than those below, and it is not \
                 their size, {rows}x{cols}"
            ),
        }
    }
}

/// The last line that is not prose, or the very last if the rows seem to be made of letters.
struct TypicalRow<'a> {
    legend: &'a Legend,
    line: usize,
    text: &'a str,
    /// Its cells, and as many up to the last that is not blank.
    width: usize,
    filled_width: usize,
    is_table: bool,
    /// The characters in it, and in the first lines that are not prose.
    alphabet: HashSet<char>,
    is_prose: bool,
}

impl<'a> TypicalRow<'a> {
    fn of(sample: &'a Sample, legend: &'a Legend) -> Self {
        let prose = sample.below.back().filter(|_| sample.prose_below > sample.rows);
        let Line { number: line, text } = prose.unwrap_or(&sample.last_row);
        let rows = sample.head.iter().map(|line| &line.text).filter(|text| !is_prose(text));
        let alphabet = rows.chain([text]).flat_map(|text| text.chars()).collect();
        let is_table = separator(std::slice::from_ref(text), legend).is_some();
        let (line, is_prose) = (*line, prose.is_some());
        let row =
            Self { legend, line, text, width: 0, filled_width: 0, is_table, alphabet, is_prose };
        let [width, filled_width] =
            [text, text.trim_end_matches(is_separator)].map(|it| row.cells(it).len());
        Self { width, filled_width, ..row }
    }

    /// Whether it starts as a comment does, above rows of numbers or fences.
    fn is_comment(&self, line: &str) -> bool {
        let has_no_such_cell = self.text.contains("--")
            || self.text.chars().all(|c| c.is_ascii_hexdigit() || is_separator(c));
        let is_marked = matches!(line.as_bytes(), [b'#'] | [b'#' | b'%', b' ', ..]);
        is_marked && has_no_such_cell && !self.is_as_wide(line)
    }

    /// The cells that `line` would have as a row.
    fn cells<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let line = line.trim();
        let unquoted = |cell: &'t str| cell.trim().trim_matches('"');
        let filled = line.trim_end_matches(is_separator);
        if !self.is_table {
            filled.split_inclusive(|_| true).collect()
        } else if filled.contains([',', ';']) || filled != line && !filled.contains([' ', '\t']) {
            line.split([',', ';']).map(unquoted).collect()
        } else {
            filled.split_whitespace().map(unquoted).collect()
        }
    }

    fn is_as_wide(&self, line: &str) -> bool {
        (self.filled_width..=self.width).contains(&self.cells(line).len())
            && !line.starts_with("```")
    }

    /// Whether it is a rule, as under a title, and not the top of the maze.
    fn is_underline(&self, line: &str) -> bool {
        let is_rule = |stroke: char| {
            line.trim().chars().all(|letter| letter == stroke) && !self.text.contains([stroke, '|'])
        };
        ['-', '='].into_iter().any(is_rule) && !self.is_as_wide(line)
    }

    /// Whether a line with letters in it is like a row all the same. One with a slip or a note in
    /// it counts too, so that it ends in an error and is not skipped.
    fn could_be_row(&self, line: &str) -> bool {
        if is_prose(line) && self.is_title(line) {
            return false;
        }
        let mut cells = self.cells(line);
        cells.retain(|cell| !cell.trim().is_empty());
        let is_shared = |cell: &&&str| cell.chars().all(|letter| self.alphabet.contains(&letter));
        let is_known = |cell: &&&str| {
            let symbol = CellSymbol::new(cell);
            is_shared(cell) || self.legend.names(&symbol) || usual(&symbol, Format::Table).is_some()
        };
        let [shared, known] =
            [cells.iter().filter(is_shared).count(), cells.iter().filter(is_known).count()];

        // The names of a table's columns all differ.
        let repeats = self.is_table && cells.iter().collect::<HashSet<_>>().len() < cells.len();
        let is_alike =
            self.is_as_wide(line) && (self.is_prose || repeats || 2 * known > self.width);
        let is_all_cells = shared > 0 && known == cells.len();
        let has_shared_end = [cells.first(), cells.last()].iter().flatten().any(is_shared);
        let has_note = shared > 1 && has_shared_end && shared.abs_diff(self.filled_width) <= 1;
        let letters = line.chars().filter(|letter| letter.is_alphabetic()).count();
        is_alike || is_all_cells || has_note || shared > letters
    }

    /// Whether it is a word such as `Box`, whose letters are symbols only by chance: no row or flag
    /// has one, and it is spelled as words are, or has a second symbol for open cells or walls.
    fn is_title(&self, line: &str) -> bool {
        let word = line.trim().trim_start_matches("# ");
        let is_foreign = |letter: char| {
            let is_used =
                self.alphabet.contains(&letter) || self.legend.names(&CellSymbol::of(letter));
            letter.is_alphabetic() && !is_used
        };
        let meaning = |letter: char| usual(&CellSymbol::of(letter), Format::Drawing);
        let is_second = |letter: char| {
            matches!(meaning(letter), Some(Meaning::Open | Meaning::Wall))
                && self.alphabet.iter().any(|&other| meaning(other) == meaning(letter))
        };
        !self.is_prose
            && word.chars().all(is_foreign)
            && (word.chars().skip(1).all(char::is_lowercase) || word.chars().any(is_second))
    }

    /// The numbers of a line that has only a few, and is no row.
    fn short_numbers(&self, line: &str, is_first: bool) -> Option<Vec<usize>> {
        let numbers = numbers(line)?;
        // Even above two columns, `3 2` is far more often a size than a row.
        let is_size = is_first && matches!(numbers[..], [a, b] if a.min(b) > 0 && a.max(b) > 1);
        let is_narrow = self.cells(line).len() < self.filled_width;
        let is_short = if self.is_table {
            // With blank cells between tabs, only the tabs tell a row's width.
            let tabs = |line: &str| line.matches('\t').count();
            let has_all_tabs = (1..=tabs(line)).contains(&tabs(self.text));
            let has_blank_cells = has_all_tabs && !line.trim().contains(' ');
            let is_header = numbers.starts_with(&[0, 1, 2]) && numbers.len() + 1 == self.width;
            is_narrow && !has_blank_cells && !is_header
        } else {
            is_narrow || numbers.len() > 1
        };
        (is_size || is_short).then_some(numbers)
    }
}

/// `None` if there is anything else on the line, or too many.
fn numbers(line: &str) -> Option<Vec<usize>> {
    // `5x7` is a size, but `0x0`, `1x` and `1x1x1` are rows.
    let line = line.trim();
    let has_times =
        line.matches('x').count() == 1 && !line.starts_with(['0', 'x']) && !line.ends_with('x');
    let is_between =
        |letter: char| is_separator(letter) || "\"×".contains(letter) || letter == 'x' && has_times;
    let words = line.split(is_between).filter(|word| !word.is_empty()).take(MAX_NUMBERS + 1);
    let number = |word: &str| word.parse().ok().filter(|number: &usize| number.to_string() == word);
    let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
    (1..=MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}
