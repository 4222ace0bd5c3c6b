//! A rectangle of digits, which is how large mazes are saved, in one pass.
//!
//! It gives the same sheet as a drawing does. But finding the margins and the outline of a drawing
//! takes several passes over every line, which with short rows costs far more than the search.

use super::margins::Margins;
use super::{Body, SAMPLE_ROWS};
use crate::maze::sheet::{Format, Sheet};
use anyhow::Result;

/// `None` unless the text is a margin, then rows of digits, then blank lines.
pub fn read(body: &mut Body) -> Result<Option<Sheet>> {
    let (mut sheet, mut number, mut top) = (Sheet::new(Format::Drawing), 0, None);
    let is_packed = body.text.all_lines(|line| {
        number += 1;
        let is_digits = line.iter().fold(!line.is_empty(), |all, byte| all & byte.is_ascii_digit());
        if !is_digits {
            return Ok(if top.is_some() { line.is_empty() } else { number < SAMPLE_ROWS });
        }
        let top = *top.get_or_insert(number);
        let fits = number == top || number == top + sheet.rows && line.len() == sheet.cols;
        if fits {
            sheet.push_ascii(number, line);
            sheet.end_row(number)?;
        }
        Ok(fits)
    })?;
    let Some(top) = top.filter(|_| is_packed) else { return Ok(None) };
    if top > 1 {
        // The rows are all alike, so the first are enough to tell whether those above are rows too.
        let head = &mut Body { range: 0..top + SAMPLE_ROWS, ..Body::new(body.text, body.legend) };
        let margins = Margins::cut(head)?;
        if head.filled_lines()?.next().transpose()?.is_none_or(|line| line.number != top) {
            return Ok(None);
        }
        margins.report(&mut sheet)?;
    }
    sheet.finish().map(Some)
}
