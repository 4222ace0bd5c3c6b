//! A character for each cell, perhaps with a gap after each. Packed digits are a drawing too.

use super::{Body, inked, is_separator, stray_blank};
use crate::maze::sheet::{Format, Sheet, within_limits};
use crate::maze::symbol::Symbol;
use crate::maze::text::Line;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::iter;

pub fn read(body: &mut Body) -> Result<Sheet> {
    let legend = body.legend;
    let outline = Outline::measure(body)?;
    let symbols = || outline.letters.iter().map(Symbol::of);
    let floor = symbols().find(|symbol| legend.is_floor(symbol));
    // In `# #` over `# #`, gaps would leave nothing but one kind of wall.
    let is_mixed = symbols().filter(|symbol| !legend.is_mark(symbol)).count() > 1;
    let is_gapped = outline.is_gapped() && (floor.is_some() || is_mixed || outline.has_wide_space);
    let step = if is_gapped { 2 } else { 1 };
    let inner_space = outline.inner_space.filter(|_| !is_gapped || outline.has_wide_space);

    let has_space_cells = match (floor, inner_space) {
        _ if legend.names(&Symbol::of(' ')) && !outline.is_solid(body) => true,
        (Some(floor), Some(line)) if !legend.is_custom() => {
            return Err(stray_blank(line, "a space is among the cells", &floor));
        }
        (_, Some(_)) => true,
        (Some(_), None) => false,
        (None, None) => {
            !outline.is_solid(body) && !outline.letters.iter().all(|letter| letter.is_ascii_digit())
        }
    };
    let mut sheet = Sheet::new(Format::Drawing);
    if has_space_cells {
        read_with_spaces(body, &outline, step, &mut sheet)?;
    } else {
        for line in body.filled_lines()? {
            let Line { number, text } = line?;
            let letters = inked(&text, legend).trim_start();
            if is_gapped {
                letters.chars().step_by(2).for_each(|letter| sheet.push_letter(number, letter));
            } else {
                sheet.push_letters(number, letters);
            }
            sheet.end_row(number)?;
        }
    }
    sheet.remarks.extend(is_gapped.then(|| "a gap follows each cell".to_owned()));
    sheet.finish()
}

/// Where spaces are cells, those around the drawing may be cells too, or may only be its margin.
fn read_with_spaces(
    body: &mut Body,
    outline: &Outline,
    step: usize,
    sheet: &mut Sheet,
) -> Result<()> {
    let Outline { first_line, last_line, least_indent, reach, .. } = *outline;
    let is_framed = outline.is_framed(step) && !body.is_delimited;
    let indent = if is_framed { least_indent } else { least_indent % step };
    ensure!(
        least_indent < 2 * step || is_framed || body.is_delimited,
        "line {first_line}: the spaces that start every row could be open cells or an indent: \
         remove them, or write open cells as '.'"
    );
    if indent > 0 {
        sheet.remarks.push(format!("skipped an indent of {indent}"));
    }
    let full_length = outline.length.filter(|_| !is_framed);
    let cols = (full_length.unwrap_or(reach) - indent).div_ceil(step);
    within_limits(first_line, outline.rows, cols)?;

    let (legend, is_delimited) = (body.legend, body.is_delimited);
    let mut padded = 0;
    for line in body.lines()? {
        let Line { number, text } = line?;
        let ink = inked(&text, legend);
        if ink.is_empty() && !is_delimited && Some(text.len()) != full_length {
            if !(first_line..last_line).contains(&number) {
                continue;
            }
            let is_double_spaced =
                outline.rows > 2 && last_line - first_line >= 2 * (outline.rows - 1);
            if is_framed || is_double_spaced {
                bail!(
                    "line {number}: this could be a row of open cells, or no row: remove it, \
                     or write open cells as '.'"
                );
            }
        }
        padded += usize::from(text.chars().count().saturating_sub(indent).div_ceil(step) < cols);
        let letters = ink.chars().chain(iter::repeat(' ')).skip(indent).step_by(step);
        letters.take(cols).for_each(|letter| sheet.push_letter(number, letter));
        sheet.end_row(number)?;
    }
    if padded > 0 {
        sheet.remarks.push(format!("padded {padded} of the rows with spaces"));
    }
    Ok(())
}

/// Whether every second column of these rows is blank.
pub fn is_gapped(rows: &[String]) -> bool {
    let mut outline = Outline::default();
    rows.iter().for_each(|row| outline.add(1, row, row.trim_end_matches(is_separator)));
    outline.is_gapped()
}

/// Where a drawing's ink is. Columns count characters, and blank lines count for nothing.
#[derive(Default)]
struct Outline {
    letters: Letters,
    rows: usize,
    first_line: usize,
    last_line: usize,
    least_indent: usize,
    /// The rows that have that indent.
    flush_rows: usize,
    /// The column after the last ink.
    reach: usize,
    /// The rows that reach it.
    full_rows: usize,
    /// The length of every line, spaces and all, if they agree.
    length: Option<usize>,
    /// The characters of the top row that are not spaces.
    top_ink: usize,
    /// Whether there is ink in even columns, and in odd ones.
    parities: [bool; 2],
    /// The first line with a space between its ink.
    inner_space: Option<usize>,
    /// Whether two spaces are side by side between ink.
    has_wide_space: bool,
}

impl Outline {
    fn measure(body: &mut Body) -> Result<Self> {
        let (mut outline, legend) = (Self::default(), body.legend);
        for line in body.filled_lines()? {
            let Line { number, text } = line?;
            outline.add(number, &text, inked(&text, legend));
        }
        Ok(outline)
    }

    fn add(&mut self, number: usize, line: &str, inked: &str) {
        let ink = inked.trim_start();
        let (reach, length) = (inked.chars().count(), line.chars().count());
        let indent = reach - ink.chars().count();
        if self.rows == 0 {
            (self.first_line, self.least_indent, self.length) = (number, indent, Some(length));
            self.top_ink = ink.chars().filter(|&letter| letter != ' ').count();
        }
        (self.rows, self.last_line) = (self.rows + 1, number);
        self.length = self.length.filter(|&others| others == length);
        if indent < self.least_indent {
            (self.least_indent, self.flush_rows) = (indent, 0);
        }
        if reach > self.reach {
            (self.reach, self.full_rows) = (reach, 0);
        }
        self.flush_rows += usize::from(indent == self.least_indent);
        self.full_rows += usize::from(reach == self.reach);
        if ink.contains(' ') {
            self.inner_space.get_or_insert(number);
            self.has_wide_space |= ink.contains("  ");
        }
        if self.parities != [true; 2] {
            let columns = inked.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace());
            columns.for_each(|(column, _)| self.parities[column % 2] = true);
        }
        self.letters.add(ink);
    }

    fn is_gapped(&self) -> bool {
        self.inner_space.is_some() && self.parities != [true; 2]
    }

    /// Whether the ink is a rectangle with no space in it, and nothing says that more is meant.
    fn is_solid(&self, body: &Body) -> bool {
        let is_rectangle = self.flush_rows == self.rows && self.full_rows == self.rows;
        self.rows == 0 || is_rectangle && self.inner_space.is_none() && !body.is_delimited
    }

    /// Whether walls run along the top and down both sides, but for a way in and a way out.
    fn is_framed(&self, step: usize) -> bool {
        let cols = (self.reach - self.least_indent).div_ceil(step);
        let holes = 2 * self.rows - self.flush_rows - self.full_rows;
        self.rows >= 3 && holes <= 2 && 3 * self.top_ink >= 2 * cols
    }
}

/// The characters that occur, but for the space.
struct Letters {
    /// Much quicker than a set, for ASCII.
    has_byte: [bool; 256],
    others: BTreeSet<char>,
}

impl Default for Letters {
    fn default() -> Self {
        Self { has_byte: [false; 256], others: BTreeSet::new() }
    }
}

impl Letters {
    fn add(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.has_byte[usize::from(byte)] = true);
        if !text.is_ascii() {
            self.others.extend(text.chars().filter(|letter| !letter.is_ascii()));
        }
    }

    fn iter(&self) -> impl Iterator<Item = char> {
        let ascii = (0..128).filter(|&byte| byte != b' ' && self.has_byte[usize::from(byte)]);
        ascii.map(char::from).chain(self.others.iter().copied())
    }
}
