//! Tells the rows of a file from the words and numbers around them, by comparing with one row.

use super::{Body, SAMPLE_BYTES, SAMPLE_ROWS, is_separator, separator};
use crate::maze::legend::{Legend, Meaning, usual};
use crate::maze::sheet::Format;
use crate::maze::symbol::Symbol;
use crate::maze::text::Line;
use anyhow::Result;
use std::collections::HashSet;

/// The most on a line above the rows, and the most such lines: enough for a size and two ends.
pub const MAX_NUMBERS: usize = 6;
/// Lines are compared by their first bytes only.
const MAX_BYTES: usize = 1 << 16;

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

/// What a row of this file looks like: the last line that is not prose, or the very last if
/// the rows themselves seem to be made of letters.
pub struct Model<'a> {
    legend: &'a Legend,
    pub line: usize,
    text: String,
    /// Its cells, and as many up to the last that is not blank.
    width: usize,
    filled_width: usize,
    is_table: bool,
    /// The characters in it, and in the first lines that are not prose.
    alphabet: HashSet<char>,
    is_prose: bool,
    pub has_prose_below: bool,
}

impl<'a> Model<'a> {
    pub fn find(body: &mut Body<'a>) -> Result<Self> {
        let (mut row, mut last_prose, mut alphabet) = (None, Line::default(), HashSet::new());
        let (mut rows_seen, mut prose_below) = (0, 0);
        for line in body.filled_lines()? {
            let line = line?;
            if is_prose(&line.text) {
                (last_prose, prose_below) = (line, prose_below + 1);
                continue;
            }
            (rows_seen, prose_below) = (rows_seen + 1, 0);
            if rows_seen <= SAMPLE_ROWS {
                alphabet.extend(line.text.chars().take(SAMPLE_BYTES));
            }
            row = Some(line);
        }
        let row = row.filter(|_| prose_below <= rows_seen);
        let is_prose = row.is_none();
        let Line { number, mut text } = row.unwrap_or(last_prose);
        text.truncate(text.floor_char_boundary(MAX_BYTES));
        alphabet.extend(text.chars());
        let mut model = Self {
            legend: body.legend,
            line: number,
            width: 0,
            filled_width: 0,
            is_table: separator(std::slice::from_ref(&text), body.legend).is_some(),
            alphabet,
            is_prose,
            has_prose_below: prose_below > 0 && !is_prose,
            text,
        };
        model.width = model.cells(&model.text).len();
        model.filled_width = model.cells(model.text.trim_end_matches(is_separator)).len();
        Ok(model)
    }

    /// The cells that `line` would have as a row.
    fn cells<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let line = line[..line.floor_char_boundary(MAX_BYTES)].trim();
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

    pub fn is_as_wide(&self, line: &str) -> bool {
        (self.filled_width..=self.width).contains(&self.cells(line).len()) && !is_markdown(line)
    }

    /// Whether it is a rule, as under a title, and not the top of the maze.
    pub fn is_underline(&self, line: &str) -> bool {
        let is_rule = |stroke: char| {
            line.trim().chars().all(|letter| letter == stroke) && !self.text.contains([stroke, '|'])
        };
        ['-', '='].into_iter().any(is_rule) && !self.is_as_wide(line)
    }

    /// Whether a line with letters in it is like a row all the same. One with a slip or a note in
    /// it counts too, so that it ends in an error and is not skipped.
    pub fn could_be_row(&self, line: &str) -> bool {
        if is_prose(line) && self.is_title(line) {
            return false;
        }
        let mut cells = self.cells(line);
        cells.retain(|cell| !cell.trim().is_empty());
        let is_shared = |cell: &&&str| cell.chars().all(|letter| self.alphabet.contains(&letter));
        let is_known = |cell: &&&str| {
            let symbol = Symbol::new(cell);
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
            let is_used = self.alphabet.contains(&letter) || self.legend.names(&Symbol::of(letter));
            letter.is_alphabetic() && !is_used
        };
        let meaning = |letter: char| usual(&Symbol::of(letter), Format::Drawing);
        let is_second = |letter: char| {
            matches!(meaning(letter), Some(Meaning::Open | Meaning::Wall))
                && self.alphabet.iter().any(|&other| meaning(other) == meaning(letter))
        };
        !self.is_prose
            && word.chars().all(is_foreign)
            && (word.chars().skip(1).all(char::is_lowercase) || word.chars().any(is_second))
    }

    /// The numbers of a line that has only a few, and is no row.
    pub fn short_numbers(&self, line: &str, is_first: bool) -> Option<Vec<usize>> {
        let numbers = numbers(line)?;
        // Even above two columns, `3 2` is far more often a size than a row.
        let is_size = is_first && matches!(numbers[..], [a, b] if a.min(b) > 0 && a.max(b) > 1);
        let is_narrow = self.cells(line).len() < self.filled_width;
        let is_short = if self.is_table {
            // With blank cells between tabs, only the tabs tell a row's width.
            let tabs = |line: &str| line.matches('\t').count();
            let has_all_tabs = (1..=tabs(line)).contains(&tabs(&self.text));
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
