//! A file's lines as rows: without comments, odd kinds of space, or the quotes around a whole row.

use super::spacing::Spacing;
use crate::maze::input::{InputFile, Line, LineReader};
use crate::maze::legend::Legend;
use crate::maze::symbol::CellSymbol;
use anyhow::{Result, bail};
use std::ops::Range;

#[derive(Clone)]
pub struct Cleaner<'a> {
    pub legend: &'a Legend,
    /// Whether `/` can start a comment, and whether one has.
    pub skips_comments: bool,
    pub has_skipped: bool,
    /// The line of a `/*` that is not yet closed.
    open_comment: Option<usize>,
}

impl<'a> Cleaner<'a> {
    pub fn new(legend: &'a Legend, may_have_comments: bool) -> Self {
        let skips_comments = may_have_comments && !legend.names(&CellSymbol::of('/'));
        Self { legend, skips_comments, has_skipped: false, open_comment: None }
    }

    /// False for a line that was only a comment.
    pub fn clean(&mut self, line: &mut Line) -> bool {
        let is_plain = |all, byte: u8| all & byte.is_ascii() & (byte != b'/') & (byte != b'"');
        if line.text.bytes().fold(self.open_comment.is_none(), is_plain) {
            return true;
        }
        let had_comment = self.skips_comments && self.blank_comments(line);
        self.has_skipped |= had_comment;
        let text = &mut line.text;
        // U+FE0F only asks for the colourful form of the character before it.
        let is_odd = |letter: char| !letter.is_ascii() && letter.is_whitespace();
        if text.contains(|letter| is_odd(letter) || letter == '\u{FE0F}') {
            *text = text.replace('\u{FE0F}', "").replace(is_odd, " ");
        }
        let quoted = text.trim_start().trim_end_matches(is_separator).strip_prefix('"');
        if let Some(row) =
            quoted.and_then(|rest| rest.strip_suffix('"')).filter(|row| !row.contains('"'))
        {
            // After a single cell, separators may stand for blank ones.
            *text =
                if row.chars().nth(1).is_some() { row.to_owned() } else { text.replace('"', "") };
        }
        !had_comment || !text.trim().is_empty()
    }

    /// Whether the line had a comment.
    fn blank_comments(&mut self, Line { number, text }: &mut Line) -> bool {
        let (mut at, mut found) = (0, false);
        loop {
            let mut inside = at;
            if self.open_comment.is_none() {
                let mut slashes = text[at..].match_indices('/').map(|(slash, _)| at + slash);
                let Some(start) = slashes.find(|&at| text[at + 1..].starts_with(['/', '*'])) else {
                    return found;
                };
                (at, inside) = (start, start + 2);
                self.open_comment = text[start..].starts_with("/*").then_some(*number);
            }
            let Some(end) =
                self.open_comment.and(text[inside..].find("*/")).map(|end| inside + end + 2)
            else {
                text.truncate(at);
                return true;
            };
            text.replace_range(at..end, &" ".repeat(end - at));
            (at, found, self.open_comment) = (end, true, None);
        }
    }
}

/// The lines of a file that hold its rows.
pub struct RowLines<'a> {
    reader: LineReader<'a>,
    range: Range<usize>,
    pub cleaner: Cleaner<'a>,
    pub spacing: Spacing,
}

impl<'a> RowLines<'a> {
    pub fn new(file: &'a mut InputFile, range: Range<usize>, cleaner: Cleaner<'a>) -> Result<Self> {
        Ok(Self { reader: file.lines()?, range, cleaner, spacing: Spacing::default() })
    }

    /// The next line's number and text. If it must be `filled`, it has more than separators.
    pub fn next(&mut self, filled: bool) -> Result<Option<(usize, &str)>> {
        while let Some(line) = self.reader.next()? {
            let is_wanted = self.cleaner.clean(line) && self.range.contains(&line.number);
            if is_wanted {
                self.spacing.see_line();
            }
            if is_wanted && !(filled && inked(&line.text, self.cleaner.legend).is_empty()) {
                return Ok(Some((self.reader.line.number, &self.reader.line.text)));
            }
        }
        match self.cleaner.open_comment {
            Some(line) => bail!("line {line}: this comment is never closed"),
            None => Ok(None),
        }
    }
}

pub fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || letter.is_whitespace()
}

/// Up to its last cell that is not blank.
pub fn inked<'t>(line: &'t str, legend: &Legend) -> &'t str {
    let (ink, rest) = line.split_at(line.trim_end_matches(is_separator).len());
    let last_named = |letter| rest.rfind(letter).filter(|_| legend.names(&CellSymbol::of(letter)));
    &line[..ink.len() + last_named(',').max(last_named(';')).map_or(0, |at| at + 1)]
}
