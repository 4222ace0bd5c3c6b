//! The `.map` format of the Moving AI Lab's benchmarks.

use super::Body;
use crate::maze::sheet::{Format, Sheet, within_limits};
use crate::maze::text::Line;
use anyhow::{Context, Result, ensure};

/// Whether a map's header starts with this line.
pub fn starts(line: &str) -> bool {
    line.split_whitespace().next() == Some("type")
}

pub fn read(body: &mut Body) -> Result<Sheet> {
    let mut lines = body.filled_lines()?;
    let mut last = 0;
    let mut header = |key: &str| -> Result<Line> {
        let Line { number, text } =
            lines.next().transpose()?.unwrap_or(Line { number: last + 1, text: String::new() });
        last = number;
        let value = text.trim().strip_prefix(key).map(|value| value.trim().to_owned());
        let text =
            value.with_context(|| format!("line {number}: a .map header needs `{key}` here"))?;
        Ok(Line { number, text })
    };
    let side = |Line { number, text }: &Line| -> Result<usize> {
        text.parse().with_context(|| format!("line {number}: not a size"))
    };
    header("type")?;
    let height = header("height")?;
    let (rows, cols) = (side(&height)?, side(&header("width")?)?);
    within_limits(height.number, rows, cols)?;
    let Line { number, text } = header("map")?;
    ensure!(text.is_empty(), "line {number}: a .map header needs `map` alone here");

    let mut sheet = Sheet::new(Format::MovingAi);
    for line in lines {
        let Line { number, text } = line?;
        sheet.push_letters(number, text.trim());
        let length = sheet.pending();
        ensure!(
            length == cols,
            "line {number}: the header says width {cols}, but this row has {length}"
        );
        sheet.end_row(number)?;
    }
    sheet.agree(height.number, Some(rows), Some(cols))?;
    sheet.finish()
}
