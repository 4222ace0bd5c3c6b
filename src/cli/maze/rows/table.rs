//! Cells with separators between them, as spreadsheets and data tools save them.

use super::lines::{RowLines, inked, is_separator};
use super::separator::between_bars;
use super::stray_blank;
use crate::maze::grid::{Format, SymbolGrid};
use crate::maze::symbol::{CellSymbol, whole_number};
use anyhow::{Result, ensure};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::collections::BTreeSet;
use std::io::{Cursor, SeekFrom};

pub struct TableStyle {
    /// A space stands for any run of white space.
    pub separator: char,
    /// The line that numbers the columns.
    header_line: Option<usize>,
    /// Whether the first column numbers the rows.
    has_labels: bool,
    /// Blank cells are the open ones, unless they only pad a rectangle, or there is a `floor`.
    has_blank_cells: bool,
    floor: Option<CellSymbol>,
}

impl TableStyle {
    pub fn look(mut lines: RowLines, separator: char) -> Result<Self> {
        let (legend, mut splitter) = (lines.cleaner.legend, Splitter::new(separator));
        let floor_in =
            |word: &str| Some(CellSymbol::new(word)).filter(|word| legend.is_floor(word));
        // The top row and the first column, each both with and without the corner that they share.
        let (mut across, mut down) = ([Labels::default(); 2], [Labels::default(); 2]);
        let (mut top, mut corner, mut width, mut padding) =
            (None, String::new(), None, Padding::default());
        let (mut top_floor, mut side_floor, mut inner_floor) = (None, None, None);
        while let Some((number, line)) = lines.next(false)? {
            padding.see(line, separator);
            if inked(line, legend).is_empty() {
                continue;
            }
            let mut words = splitter.split(line.trim_end_matches(is_separator))?;
            let first = words.next().unwrap_or("");
            down[..1 + usize::from(top.is_some())].iter_mut().for_each(|labels| labels.add(first));
            if *top.get_or_insert(number) == number && across[0].len == 0 {
                across[0].add(first);
                corner = first.to_owned();
                for word in words {
                    across.iter_mut().for_each(|labels| labels.add(word));
                    top_floor = top_floor.or_else(|| floor_in(word));
                }
                continue;
            }
            side_floor = side_floor.or_else(|| floor_in(first));
            let mut count = 1;
            for word in words.filter(|word| !word.is_empty() || width.is_none()) {
                count += 1;
                inner_floor = inner_floor.or_else(|| floor_in(word));
            }
            width.get_or_insert(count);
            if inner_floor.is_some() && down.iter().all(|labels| labels.is_broken) {
                break;
            }
        }

        // A number that a flag names is a mark, even where it happens to count up.
        let is_header = |count: &Labels| {
            count.is_header() && !(count.len <= 4 && legend.names(&CellSymbol::Number(count.last)))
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
        let has_blank_cells = separator != ' '
            && (legend.names(&CellSymbol::of(' '))
                || floor.is_none() && !padding.is_only_padding());
        // With no blank cells to separate, tabs may also indent and align.
        let separator = if separator == '\t' && !has_blank_cells { ' ' } else { separator };
        let (header_line, floor) = (top.filter(|_| has_header), floor.filter(|_| !has_blank_cells));
        Ok(Self { separator, header_line, has_labels, has_blank_cells, floor })
    }

    pub fn parse(&self, lines: &mut RowLines) -> Result<SymbolGrid> {
        let Self { separator, header_line, has_labels, .. } = *self;
        let (mut grid, mut splitter) = (SymbolGrid::new(Format::Table), Splitter::new(separator));
        let (mut has_trailing_separators, legend) = (false, lines.cleaner.legend);
        // The line of the first row and of the last, if all its cells are blank.
        let mut blank_ends = [None; 2];
        while let Some((number, line)) = lines.next(false)? {
            let text =
                if self.has_blank_cells { line } else { line.trim_end_matches(is_separator) };
            has_trailing_separators |= !text.is_empty() && line[text.len()..].contains([',', ';']);
            if is_empty(text, separator) || header_line.is_some_and(|header| number <= header) {
                continue;
            }
            let blank = inked(text, legend).is_empty().then_some(number);
            blank_ends = [if grid.rows == 0 { blank } else { blank_ends[0] }, blank];
            for word in splitter.split(text)?.skip(has_labels.into()) {
                if let ("", Some(floor)) = (word, &self.floor) {
                    return Err(stray_blank(number, "a cell is empty", floor));
                }
                grid.push(number, if word.is_empty() { " " } else { word });
            }
            grid.end_row(number)?;
            lines.spacing.see_row(number);
        }
        if let Some(line) = blank_ends[0].or(blank_ends[1]) {
            ensure!(
                legend.names(&CellSymbol::of(' ')),
                "line {line}: this could be a row of open cells, or an empty line that a spreadsheet \
                 left. If it is a row, say so with --open ' '. If not, remove it"
            );
        }
        grid.remarks.extend(header_line.map(|line| format!("skipped the header on line {line}")));
        grid.remarks.extend(has_labels.then(|| "skipped the first column, a header".to_owned()));
        grid.remarks.extend(
            has_trailing_separators.then(|| "skipped the separators that end rows".to_owned()),
        );
        Ok(grid)
    }
}

/// The rows' blank cells: how many come first, and how many cells there are without and with them.
#[derive(Default)]
struct Padding {
    indents: BTreeSet<usize>,
    widths: BTreeSet<usize>,
    lengths: BTreeSet<usize>,
    has_holes: bool,
}

impl Padding {
    fn see(&mut self, line: &str, separator: char) {
        if !self.has_holes && !is_empty(line, separator) {
            let is_blank = |cell: &&str| cell.trim().is_empty();
            let cells = line.trim_end_matches(is_separator).trim_start().split(separator);
            self.widths.insert(cells.clone().count());
            self.has_holes = self.widths.len() > 1 || cells.clone().any(|cell| is_blank(&cell));
            self.indents.insert(line.split(separator).take_while(is_blank).count());
            self.lengths.insert(line.split(separator).count());
        }
    }

    /// Rows of one length whose cells start in different columns have open cells at their ends.
    fn is_only_padding(&self) -> bool {
        !self.has_holes && (self.indents.len() == 1 || self.lengths.len() > 1)
    }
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
    fn split(&mut self, line: &str) -> Result<impl Iterator<Item = &str> + use<'_>> {
        // A stray carriage return would end the record early.
        let line = between_bars(line, self.separator).unwrap_or(line).replace('\r', " ");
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

/// Follows labels for as long as they count up from 0 or 1: `0 1 2`, `V1 V2 V3` or `A B C`.
#[derive(Clone, Copy, Default)]
struct Labels {
    len: i32,
    last: i32,
    is_broken: bool,
}

impl Labels {
    fn add(&mut self, label: &str) {
        let number = match label.as_bytes() {
            &[letter @ b'A'..=b'Z'] => Some((letter - b'A').into()),
            _ => whole_number(label.trim_start_matches(|c: char| c.is_alphabetic() || c == '_')),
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
