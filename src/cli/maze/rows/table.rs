//! Cells with separators between them, as spreadsheets and data tools save them.

use super::{Body, between_bars, is_separator, stray_blank};
use crate::maze::sheet::{Format, Sheet};
use crate::maze::symbol::{Symbol, excerpt};
use crate::maze::text::Line;
use anyhow::{Result, ensure};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::collections::BTreeSet;
use std::io::{Cursor, SeekFrom};

/// A space for `separator` stands for any run of white space.
pub fn read(body: &mut Body, separator: char) -> Result<Sheet> {
    let mut splitter = Splitter::new(separator);
    let Layout { header_line, has_labels, floor } = Layout::find(body, &mut splitter)?;
    let has_blank_cells = separator != ' '
        && (body.legend.names(&Symbol::of(' ')) || floor.is_none() && !is_solid(body, separator)?);
    let floor = floor.filter(|_| !has_blank_cells);
    if separator == '\t' && !has_blank_cells {
        // With no blank cells to separate, tabs may also indent and align.
        return read(body, ' ');
    }
    let mut sheet = Sheet::new(Format::Table);
    let mut has_trailing_separators = false;
    for line in body.lines()? {
        let Line { number, mut text } = line?;
        if !has_blank_cells {
            let length = text.trim_end_matches(is_separator).len();
            has_trailing_separators |= length > 0 && text[length..].contains([',', ';']);
            text.truncate(length);
        }
        if is_empty(&text, separator) || header_line.is_some_and(|header| number <= header) {
            continue;
        }
        for word in splitter.split(text)?.skip(has_labels.into()) {
            if let ("", Some(floor)) = (word, &floor) {
                return Err(stray_blank(number, "a cell is empty", floor));
            }
            ensure!(
                !matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]),
                "line {number}: \"{}\" could be one cell or several",
                excerpt(word)
            );
            sheet.push_word(number, word)?;
        }
        sheet.end_row(number)?;
    }
    sheet.remarks.extend(header_line.map(|line| format!("skipped the header on line {line}")));
    sheet.remarks.extend(has_labels.then(|| "skipped the first column, a header".to_owned()));
    if has_trailing_separators {
        sheet.remarks.push("skipped the separators that end rows".to_owned());
    }
    sheet.finish()
}

/// Whether the cells that are not blank make a rectangle, so that the rest is only padding.
fn is_solid(body: &mut Body, separator: char) -> Result<bool> {
    let [mut widths, mut indents, mut lengths] = [const { BTreeSet::new() }; 3];
    for line in body.lines()? {
        let Line { text, .. } = line?;
        if is_empty(&text, separator) {
            continue;
        }
        let cells = || text.trim_end_matches(is_separator).trim_start().split(separator);
        widths.insert(cells().count());
        if widths.len() > 1 || cells().any(|cell| cell.trim().is_empty()) {
            return Ok(false);
        }
        indents.insert(text.split(separator).take_while(|cell| cell.trim().is_empty()).count());
        lengths.insert(text.split(separator).count());
    }
    // Rows of one length whose cells start in different columns have open cells at their ends.
    Ok(indents.len() == 1 || lengths.len() > 1)
}

/// Whether the line has no cells, not even blank ones.
fn is_empty(line: &str, separator: char) -> bool {
    line.trim().is_empty() && !(separator == '\t' && line.contains('\t'))
}

/// Splits one line after another.
struct Splitter {
    separator: char,
    csv: Reader<Cursor<Vec<u8>>>,
    fields: StringRecord,
}

impl Splitter {
    fn new(separator: char) -> Self {
        // No line has a zero byte, so that delimiter leaves it whole, to be split into words.
        let is_spaced = separator == ' ';
        let mut builder = ReaderBuilder::new();
        builder.delimiter(if is_spaced { 0 } else { separator as u8 }).quoting(!is_spaced);
        let csv = builder.has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { separator, csv, fields: StringRecord::new() }
    }

    /// The cells, of which a blank one is empty.
    fn split(&mut self, line: String) -> Result<impl Iterator<Item = &str>> {
        // A stray carriage return would end the record early.
        let line = if line.contains('\r') { line.replace('\r', " ") } else { line };
        let line = between_bars(&line, self.separator).map(str::to_owned).unwrap_or(line);
        *self.csv.get_mut().get_mut() = line.into_bytes();
        self.csv.seek_raw(SeekFrom::Start(0), Position::new())?;
        self.csv.read_record(&mut self.fields)?;
        Ok(self.fields.iter().flat_map(|field| {
            let mut words = field.split_whitespace().map(unquoted);
            [words.next().unwrap_or("")].into_iter().chain(words)
        }))
    }
}

/// For quotes that CSV does not know: single ones, or those after a space.
fn unquoted(word: &str) -> &str {
    let inside = |quote: char| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(word)
}

/// What has to be known before the first cell is kept.
struct Layout {
    /// The line that numbers the columns.
    header_line: Option<usize>,
    /// Whether the first column numbers the rows.
    has_labels: bool,
    /// A symbol of open cells. Without one, blank cells are the open ones.
    floor: Option<Symbol>,
}

impl Layout {
    fn find(body: &mut Body, splitter: &mut Splitter) -> Result<Self> {
        let legend = body.legend;
        let floor_in = |word: &str| Some(Symbol::new(word)).filter(|word| legend.is_floor(word));
        let trimmed = |line: &str| line.trim_end_matches(is_separator).to_owned();
        let mut lines = body.filled_lines()?;
        let top = lines.next().transpose()?.unwrap_or_default();

        // The top row and the first column, each both with and without the corner that they share.
        let (mut across, mut down) = ([Count::default(); 2], [Count::default(); 2]);
        let (mut corner, mut top_floor, mut side_floor) = (String::new(), None, None);
        for (column, word) in splitter.split(trimmed(&top.text))?.enumerate() {
            across[..1 + column.min(1)].iter_mut().for_each(|count| count.add(word));
            match column {
                0 => corner = word.to_owned(),
                _ => top_floor = top_floor.or_else(|| floor_in(word)),
            }
        }
        down[0].add(&corner);
        let (mut inner_floor, mut width) = (None, None);
        for line in lines {
            let Line { text, .. } = line?;
            if width.is_none() {
                width = Some(splitter.split(trimmed(&text))?.count());
            }
            let mut words = splitter.split(text)?;
            let first = words.next().unwrap_or("");
            down.iter_mut().for_each(|count| count.add(first));
            side_floor = side_floor.or_else(|| floor_in(first));
            inner_floor = inner_floor.or_else(|| words.find_map(floor_in));
            if inner_floor.is_some() && down.iter().all(|count| count.is_broken) {
                break;
            }
        }

        // A number that a flag names is a mark, even where it happens to count up.
        let is_header = |count: &Count| {
            count.is_header() && !(count.len <= 4 && legend.names(&Symbol::Number(count.last)))
        };
        // A data frame leaves its corner blank, or out, and that leaves no doubt about the rest.
        let is_small_frame = across[1].is_from_zero() && down[1].is_from_zero();
        let is_frame = corner.is_empty() && (across[1].is_header() || is_small_frame)
            || across[0].is_header() && width == Some(across[0].len as usize + 1);
        let has_both =
            is_frame || across[0].is_broken && is_header(&across[1]) && is_header(&down[1]);
        let has_header = width.is_some() && (has_both || is_header(&across[0]));
        let has_labels =
            width > Some(1) && is_header(&down[usize::from(has_header)]) || has_header && has_both;
        let floor = inner_floor
            .or(top_floor.filter(|_| !has_header))
            .or(side_floor.filter(|_| !has_labels))
            .or(floor_in(&corner).filter(|_| !has_header && !has_labels));
        Ok(Self { header_line: has_header.then_some(top.number), has_labels, floor })
    }
}

/// Follows labels for as long as they count up from 0 or 1: `0 1 2`, `V1 V2 V3` or `A B C`.
#[derive(Clone, Copy, Default)]
struct Count {
    len: i32,
    last: i32,
    is_broken: bool,
}

impl Count {
    fn add(&mut self, label: &str) {
        let number = match (label.as_bytes(), Symbol::new(label.trim_start_matches(is_prefix))) {
            (&[letter @ b'A'..=b'Z'], _) => Some((letter - b'A').into()),
            (_, Symbol::Number(number)) => Some(number),
            _ => None,
        };
        let expected = if self.len == 0 { 0..=1 } else { self.last + 1..=self.last + 1 };
        match number.filter(|number| expected.contains(number)) {
            Some(number) => self.last = number,
            None => self.is_broken = true,
        }
        self.len += 1;
    }

    fn is_header(&self) -> bool {
        !self.is_broken && self.len >= 3
    }

    fn is_from_zero(&self) -> bool {
        !self.is_broken && self.len == self.last + 1
    }
}

fn is_prefix(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}
