//! The lines that a file of rows is judged by: its first and its last. A wrong choice ends in an
//! error, as each format checks every row.

use super::lines::{Cleaner, inked, is_separator};
use crate::maze::input::{InputFile, Line};
use crate::maze::legend::Legend;
use anyhow::Result;
use std::collections::VecDeque;

/// The most rows at the top, the most lines at either end, and the bytes kept of each.
pub const MAX_ROWS: usize = 64;
const MAX_LINES: usize = 256;
const MAX_BYTES: usize = 4096;

/// It has no blank lines.
pub struct Sample<'a> {
    pub(super) cleaner: Cleaner<'a>,
    pub(super) head: Vec<Line>,
    /// The last line that is not prose, and those after it.
    pub(super) last_row: Line,
    pub(super) below: VecDeque<Line>,
    /// How many lines are not prose, and how many follow the last of them.
    pub(super) rows: usize,
    pub(super) prose_below: usize,
    /// The lines with a bracket or `=`, without which there is no array.
    pub code_lines: usize,
    /// How many rows follow the last of them. Code that is prose as well may be a note.
    rows_after_code: usize,
}

impl<'a> Sample<'a> {
    pub(super) fn new(legend: &'a Legend) -> Self {
        let (head, last_row, below, rows, prose_below, code_lines, rows_after_code) =
            Default::default();
        let cleaner = Cleaner::new(legend, true);
        Self { cleaner, head, last_row, below, rows, prose_below, code_lines, rows_after_code }
    }

    pub fn of(file: &mut InputFile, legend: &'a Legend) -> Result<Self> {
        let (mut sample, mut lines) = (Self::new(legend), file.lines()?);
        while let Some(line) = lines.next()? {
            sample.see(line);
        }
        Ok(sample)
    }

    /// Whether the brackets could be those of titles and notes, around rows.
    pub fn could_be_rows(&self) -> bool {
        let ends_in_words =
            self.rows == 0 && self.below.back().is_some_and(|it| !is_code(&it.text));
        self.rows_after_code > 1
            || self.code_lines == 1 && (self.rows_after_code > 0 || ends_in_words)
    }

    pub(super) fn see(&mut self, line: &mut Line) {
        if !self.cleaner.clean(line) || inked(&line.text, self.cleaner.legend).is_empty() {
            return;
        }
        let is_code = is_code(&line.text);
        self.code_lines += usize::from(is_code);
        let (number, text) = (line.number, &line.text[..line.text.floor_char_boundary(MAX_BYTES)]);
        if self.rows < MAX_ROWS && self.head.len() < MAX_LINES {
            self.head.push(Line { number, text: text.to_owned() });
        }
        if is_prose(&line.text) {
            self.below.drain(..usize::from(self.below.len() == MAX_LINES));
            self.below.push_back(Line { number, text: text.to_owned() });
            self.prose_below += 1;
        } else {
            self.below.clear();
            self.rows_after_code = if is_code { 0 } else { self.rows_after_code + 1 };
            text.clone_into(&mut self.last_row.text);
            (self.last_row.number, self.rows, self.prose_below) = (number, self.rows + 1, 0);
        }
    }
}

fn is_code(line: &str) -> bool {
    let bytes = line.as_bytes();
    memchr::memchr3(b'[', b'{', b'=', bytes).or(memchr::memchr2(b']', b'}', bytes)).is_some()
        || line.trim_end_matches(is_separator).ends_with(')')
}

/// Whether it has three different letters, as words do and most rows do not, or is the start or
/// end of a Markdown block.
pub(super) fn is_prose(line: &str) -> bool {
    // Far quicker than the rest, on the long rows of a large maze. One letter may be a post.
    let post = line.bytes().next().filter(u8::is_ascii_alphabetic).unwrap_or(0);
    let is_wordlike =
        |it: u8| it.is_ascii_alphabetic() & (it != post) | !it.is_ascii() | (it == b'`');
    if line.bytes().fold(0, |any, byte| any | u8::from(is_wordlike(byte))) == 0 {
        return false;
    }
    let mut letters = line.chars().filter(|letter| letter.is_alphabetic());
    let first = letters.next();
    let second = letters.find(|&letter| Some(letter) != first);
    let is_hex = || {
        line.chars()
            .all(|letter| letter.is_ascii_hexdigit() || letter == 'x' || is_separator(letter))
            && (line.contains(char::is_numeric) || line.len() > 7 && !line.contains('x'))
    };
    letters.any(|letter| ![first, second].contains(&Some(letter))) && !is_hex()
        || line.starts_with("```")
}
