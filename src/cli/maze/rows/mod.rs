//! The formats that have a row on each line. Each has a `look`, which decides how the rows are
//! written, and a `parse`, which holds every row to that.

mod drawing;
mod fences;
mod lines;
mod margins;
mod moving_ai;
mod sample;
mod separator;
mod spacing;
mod table;

pub use sample::Sample;

use super::grid::{Format, SymbolGrid};
use super::input::InputFile;
use super::legend::Legend;
use super::symbol::CellSymbol;
use anyhow::{Result, anyhow, bail, ensure};
use drawing::DrawingStyle;
use fences::Lattice;
use lines::{Cleaner, RowLines};
use margins::Margins;
use table::TableStyle;

/// How a file of rows is written.
pub struct RowStyle {
    margins: Margins,
    has_comments: bool,
    cells: CellStyle,
}

enum CellStyle {
    Drawing(DrawingStyle),
    Table(TableStyle),
    Fences(Lattice),
    MovingAi,
}

/// The rows alone, from a program's strings. If each `is_delimited`, all its spaces are meant.
pub fn read_strings(
    file: &mut InputFile,
    legend: &Legend,
    is_delimited: bool,
) -> Result<SymbolGrid> {
    let (mut sample, mut lines) = (Sample::new(legend), file.lines()?);
    sample.cleaner.skips_comments = false;
    while let Some(line) = lines.next()?.filter(|_| sample.head.len() < sample::MAX_ROWS) {
        sample.see(line);
    }
    drop(lines);
    let mut grid =
        RowStyle::between(Margins::none(), file, &sample, is_delimited)?.parse(file, legend)?;
    if grid.format != Format::Fences {
        grid.format = Format::Lists;
    }
    Ok(grid)
}

impl RowStyle {
    /// For a whole file, which can have titles, sizes and comments beside its rows.
    pub fn look(file: &mut InputFile, sample: &Sample, legend: &Legend) -> Result<Self> {
        Self::between(Margins::look(sample, legend)?, file, sample, false)
    }

    fn between(
        margins: Margins,
        file: &mut InputFile,
        sample: &Sample,
        is_delimited: bool,
    ) -> Result<Self> {
        let (legend, has_comments) = (sample.cleaner.legend, sample.cleaner.has_skipped);
        let head = sample.head.iter().filter(|line| margins.rows.contains(&line.number));
        let head: Vec<String> = head.take(sample::MAX_ROWS).map(|line| line.text.clone()).collect();
        let mut style = Self { margins, has_comments, cells: CellStyle::MovingAi };
        if head.first().is_some_and(|top| moving_ai::starts(top)) {
            return Ok(style);
        }
        let has = |stroke: char| head.iter().any(|it| it.contains(stroke) && !sample::is_prose(it));
        ensure!(
            legend.is_custom() || !has('_') || !has('|'),
            "fences drawn with '_' and '|' cannot be read: draw them as +--+. If each character is \
             a cell, name the walls with --wall"
        );
        let lattice = Lattice::look(&head, style.lines(file, legend)?)?;
        if let Some(lattice) = lattice {
            let Some(line) = lattice.first_misfit(style.lines(file, legend)?)? else {
                return Ok(Self { cells: CellStyle::Fences(lattice), ..style });
            };
            bail!(
                "line {line}: this breaks the lattice of fences above it: line it up with the posts. \
                 If each character is a cell, name the walls, as in --wall + --wall - --wall '|'"
            );
        }
        style.cells = match separator::separator(&head, legend) {
            None => {
                CellStyle::Drawing(DrawingStyle::look(style.lines(file, legend)?, is_delimited)?)
            }
            Some(separator) => {
                let mut table = TableStyle::look(style.lines(file, legend)?, separator)?;
                if table.separator != separator {
                    table = TableStyle::look(style.lines(file, legend)?, table.separator)?;
                }
                CellStyle::Table(table)
            }
        };
        Ok(style)
    }

    fn lines<'a>(&self, file: &'a mut InputFile, legend: &'a Legend) -> Result<RowLines<'a>> {
        RowLines::new(file, self.margins.rows.clone(), Cleaner::new(legend, self.has_comments))
    }

    pub fn parse(self, file: &mut InputFile, legend: &Legend) -> Result<SymbolGrid> {
        let lines = &mut self.lines(file, legend)?;
        let grid = match &self.cells {
            CellStyle::Drawing(style) => style.parse(lines),
            CellStyle::Table(style) => style.parse(lines),
            CellStyle::Fences(lattice) => lattice.parse(lines),
            CellStyle::MovingAi => moving_ai::parse(lines),
        };
        let mut grid = grid?.finish()?;
        let has_size = self.margins.report(&mut grid)?;
        if let Some(line) = lines.spacing.second_maze().filter(|_| !has_size) {
            bail!(
                "line {line}: the rows stand in groups, which could be one maze or several: remove \
                 the blank lines between them, or keep only one maze"
            );
        }
        let is_spaced = lines.spacing.has_blank_lines();
        grid.remarks
            .extend(is_spaced.then(|| "skipped lines with no cells between the rows".into()));
        grid.remarks.extend(self.has_comments.then(|| "skipped comments".to_owned()));
        Ok(grid)
    }
}

/// The error for a space or a blank cell, in a file that writes its open cells as `floor`.
fn stray_blank(line: usize, what: &str, floor: &CellSymbol) -> anyhow::Error {
    anyhow!(
        "line {line}: {what}, though open cells are {floor}. If it is no cell, remove it. If it is \
         open, name it with --open"
    )
}
