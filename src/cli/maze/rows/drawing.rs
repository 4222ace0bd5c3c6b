//! A character for each cell, perhaps with a gap after each. Packed digits are a drawing too.

use super::lines::{RowLines, inked};
use super::stray_blank;
use crate::maze::grid::{Format, SymbolGrid, within_limits};
use crate::maze::symbol::CellSymbol;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::ops::Range;
use std::{iter, mem};

const STRAY_SPACE: &str = "a space is among the cells";

pub struct DrawingStyle {
    /// 2 if a gap follows each cell.
    step: usize,
    spaces: Spaces,
}

enum Spaces {
    /// Only a margin. Among the cells, one is an error if open cells have this other symbol.
    Margin(Option<CellSymbol>),
    /// Cells, as far as these columns go. Short lines are padded.
    Cells { indent: usize, cols: usize, blank_lines: BlankLines },
}

/// Which blank lines are rows.
struct BlankLines {
    /// Those of this length are, or all if each row is a string of its own.
    length: Option<usize>,
    are_all_rows: bool,
    /// So are those between the rows, unless they could as well be none.
    between: Range<usize>,
    is_unclear: bool,
}

impl DrawingStyle {
    /// If each row `is_delimited`, all its spaces are meant.
    pub fn look(mut lines: RowLines, is_delimited: bool) -> Result<Self> {
        let (legend, mut outline, mut floor) = (lines.cleaner.legend, Outline::default(), None);
        while let Some((number, line)) = lines.next(true)? {
            let known = outline.letters.len();
            outline.add(number, line, inked(line, legend));
            if outline.letters.len() > known && floor.is_none() && known < 256 {
                floor = outline
                    .letters
                    .iter()
                    .map(|&it| CellSymbol::of(it))
                    .find(|it| legend.is_floor(it));
            }
            // With open cells of their own, no later row can make spaces cells, or gaps.
            let is_settled =
                floor.is_some() && outline.parities == [true; 2] && !legend.is_custom();
            if is_settled && outline.rows > super::sample::MAX_ROWS {
                break;
            }
        }
        // In `# #` over `# #`, gaps would leave nothing but one kind of wall.
        let is_mixed =
            outline.letters.iter().filter(|&&it| !legend.is_mark(&CellSymbol::of(it))).count() > 1;
        let is_gapped =
            outline.is_gapped() && (floor.is_some() || is_mixed || outline.has_wide_space);
        let step = if is_gapped { 2 } else { 1 };
        let inner_space = outline.inner_space.filter(|_| !is_gapped || outline.has_wide_space);
        let has_space_cells = match (&floor, inner_space) {
            _ if legend.names(&CellSymbol::of(' ')) && !outline.is_solid(is_delimited) => true,
            (Some(floor), Some(line)) if !legend.is_custom() => {
                return Err(stray_blank(line, STRAY_SPACE, floor));
            }
            (_, Some(_)) => true,
            (Some(_), None) => false,
            (None, None) => {
                !outline.is_solid(is_delimited) && !outline.letters.iter().all(char::is_ascii_digit)
            }
        };
        if !has_space_cells {
            return Ok(Self { step, spaces: Spaces::Margin(floor) });
        }

        // The spaces around the drawing may be cells too, or may only be its margin.
        let Outline { first_line, last_line, least_indent, reach, rows, .. } = outline;
        let is_framed = outline.is_framed(step) && !is_delimited;
        let indent = if is_framed { least_indent } else { least_indent % step };
        ensure!(
            least_indent < 2 * step || is_framed || is_delimited,
            "line {first_line}: the spaces that start every row could be open cells or an indent: \
             remove them, or write open cells as '.'"
        );
        let length = outline.length.filter(|_| !is_framed);
        let cols = (length.unwrap_or(reach) - indent).div_ceil(step);
        within_limits(first_line, rows, cols)?;
        let is_unclear = is_framed || rows > 2 && last_line - first_line >= 2 * (rows - 1);
        let blank_lines = BlankLines {
            length,
            are_all_rows: is_delimited,
            between: first_line..last_line,
            is_unclear,
        };
        Ok(Self { step, spaces: Spaces::Cells { indent, cols, blank_lines } })
    }

    pub fn parse(&self, lines: &mut RowLines) -> Result<SymbolGrid> {
        let (Self { step, spaces }, legend) = (self, lines.cleaner.legend);
        let (mut grid, mut row, mut padded) = (SymbolGrid::new(Format::Drawing), String::new(), 0);
        while let Some((number, line)) = lines.next(matches!(spaces, Spaces::Margin(_)))? {
            let mut ink = inked(line, legend);
            row.clear();
            match spaces {
                Spaces::Margin(floor) => {
                    ink = ink.trim_start();
                    if *step == 2 {
                        row.extend(ink.chars().step_by(2));
                        ink = &row;
                    }
                    if let Some(floor) = floor.as_ref().filter(|_| ink.contains(' ')) {
                        return Err(stray_blank(number, STRAY_SPACE, floor));
                    }
                }
                Spaces::Cells { indent, cols, blank_lines: blank } => {
                    if ink.is_empty() && !blank.are_all_rows && Some(line.len()) != blank.length {
                        if !blank.between.contains(&number) {
                            continue;
                        }
                        ensure!(
                            !blank.is_unclear,
                            "line {number}: this could be a row of open cells, or no row: remove \
                             it, or write open cells as '.'"
                        );
                    }
                    padded += usize::from(
                        line.chars().count().saturating_sub(*indent).div_ceil(*step) < *cols,
                    );
                    row.extend(
                        ink.chars()
                            .chain(iter::repeat(' '))
                            .skip(*indent)
                            .step_by(*step)
                            .take(*cols),
                    );
                    ink = &row;
                }
            }
            grid.push_letters(number, ink);
            grid.end_row(number)?;
            lines.spacing.see_row(number);
        }
        if let Spaces::Cells { indent: indent @ 1.., .. } = spaces {
            grid.remarks.push(format!("skipped an indent of {indent}"));
        }
        grid.remarks
            .extend((padded > 0).then(|| format!("padded {padded} of the rows with spaces")));
        grid.remarks.extend((*step == 2).then(|| "a gap follows each cell".to_owned()));
        Ok(grid)
    }
}

/// Where a drawing's ink is. Columns count characters, and blank lines count for nothing.
#[derive(Default)]
struct Outline {
    /// But for the space.
    letters: BTreeSet<char>,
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
        let mut last = ' ';
        self.letters
            .extend(ink.chars().filter(|&it| it != ' ' && it != mem::replace(&mut last, it)));
    }

    fn is_gapped(&self) -> bool {
        self.inner_space.is_some() && self.parities != [true; 2]
    }

    /// Whether the ink is a rectangle with no space in it, and nothing says that more is meant.
    fn is_solid(&self, is_delimited: bool) -> bool {
        let is_rectangle = self.flush_rows == self.rows && self.full_rows == self.rows;
        self.rows == 0 || is_rectangle && self.inner_space.is_none() && !is_delimited
    }

    /// Whether walls run along the top and down both sides, but for a way in and a way out.
    fn is_framed(&self, step: usize) -> bool {
        let cols = (self.reach - self.least_indent).div_ceil(step);
        let holes = 2 * self.rows - self.flush_rows - self.full_rows;
        self.rows >= 3 && holes <= 2 && 3 * self.top_ink >= 2 * cols
    }
}
