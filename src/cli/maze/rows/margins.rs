//! The lines around the rows: titles and sizes above them, and notes below.

use super::model::{MAX_NUMBERS, Model, is_prose};
use super::{Body, moving_ai};
use crate::maze::sheet::{Format, Sheet, within_limits};
use crate::maze::symbol::listing;
use crate::maze::text::Line;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Margins {
    pub is_moving_ai: bool,
    /// The numbers of the lines that were skipped as words.
    prose: Vec<usize>,
    /// Short lines of numbers, each with its own number.
    numbers: Vec<(usize, Vec<usize>)>,
}

impl Margins {
    /// Narrows `body` to its rows.
    pub fn cut(body: &mut Body) -> Result<Self> {
        let model = Model::find(body)?;
        let mut margins = Self::default();
        body.range.start = margins.cut_above(body, &model)?;
        if model.has_prose_below && !margins.is_moving_ai {
            body.range.end = margins.cut_below(body, &model)?;
        }
        Ok(margins)
    }

    /// The first line that is kept.
    fn cut_above(&mut self, body: &mut Body, model: &Model) -> Result<usize> {
        let mut first = 0;
        for line in body.filled_lines()? {
            let Line { number, text } = line?;
            let has_room = number < model.line && self.numbers.len() < MAX_NUMBERS;
            if moving_ai::starts(&text) {
                self.is_moving_ai = true;
                break;
            } else if is_prose(&text) && !model.could_be_row(&text)
                || self.prose.last() == Some(&(number - 1)) && model.is_underline(&text)
            {
                self.prose.push(number);
            } else if has_room
                && let Some(numbers) = model.short_numbers(&text, self.numbers.is_empty())
            {
                if let [rows, cols] = numbers[..] {
                    within_limits(number, rows.max(1), cols.max(1))?;
                }
                self.numbers.push((number, numbers));
            } else {
                break;
            }
            first = number + 1;
        }
        Ok(first)
    }

    /// The line after the last that is kept.
    fn cut_below(&mut self, body: &mut Body, model: &Model) -> Result<usize> {
        let mut notes = Vec::new();
        for line in body.filled_lines()? {
            let Line { number, text } = line?;
            if number <= model.line || model.is_as_wide(&text) || model.could_be_row(&text) {
                notes.clear();
            } else {
                notes.push(number);
            }
        }
        self.prose.extend(&notes);
        Ok(notes.first().copied().unwrap_or(usize::MAX))
    }

    /// Says what was skipped, and checks that the numbers were a size or cells, and no broken row.
    pub fn report(self, sheet: &mut Sheet) -> Result<()> {
        let lines = |lines: &[usize]| {
            format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listing(lines))
        };
        if !self.prose.is_empty() {
            sheet.remarks.push(format!("skipped the words on {}", lines(&self.prose)));
        }
        let Some(&(line, _)) = self.numbers.first() else { return Ok(()) };
        let (places, numbers): (Vec<usize>, Vec<Vec<usize>>) = self.numbers.into_iter().unzip();
        sheet.remarks.push(format!("skipped the numbers on {}", lines(&places)));

        let (rows, cols) = (sheet.rows, sheet.cols);
        let is_size = |a: usize, b: usize| (a, b) == (rows, cols) || (b, a) == (rows, cols);
        let is_cell = |pair: &[usize]| matches!(*pair, [a, b] if a.max(b) < rows.max(cols));
        let all = numbers.concat();
        let could_be_cells = sheet.format == Format::Table && all.iter().all(|&number| number < 2);
        match (&numbers[0][..], &all[..]) {
            (_, &[a, b, ..]) if is_size(a, b) => Ok(()),
            (&[side], _) if side > 1 && [rows, cols].contains(&side) => Ok(()),
            (_, [_, _, _, ..]) if all.chunks(2).all(is_cell) && !could_be_cells => Ok(()),
            (&[a, b], _) if a.min(b) > 0 => sheet.agree(line, Some(a), Some(b)),
            _ => bail!(
                "line {line}: ragged rows: this one is shorter than those below, and it is not \
                 their size, {rows}x{cols}"
            ),
        }
    }
}
