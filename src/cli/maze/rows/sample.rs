//! The lines that a file of rows is judged by: its first and its last. A wrong choice ends in an
//! error, as each format checks every row.

use super::lines::{Cleaner, inked, is_separator};
use crate::maze::input::Line;
use crate::maze::legend::Legend;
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
}

impl<'a> Sample<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let (head, last_row, below, rows, prose_below) = Default::default();
        Self { cleaner: Cleaner::new(legend, true), head, last_row, below, rows, prose_below }
    }

    /// Cleans the line, and says whether anything is left of it.
    pub fn see(&mut self, line: &mut Line) -> bool {
        if !self.cleaner.clean(line) || inked(&line.text, self.cleaner.legend).is_empty() {
            return false;
        }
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
            text.clone_into(&mut self.last_row.text);
            (self.last_row.number, self.rows, self.prose_below) = (number, self.rows + 1, 0);
        }
        true
    }
}

/// Whether it has three different letters, as words do and most rows do not, or is the start or
/// end of a Markdown block.
pub fn is_prose(line: &str) -> bool {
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
