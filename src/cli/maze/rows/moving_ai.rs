//! The `.map` format of the Moving AI Lab's benchmarks.

use super::lines::RowLines;
use crate::maze::grid::{Format, SymbolGrid, within_limits};
use anyhow::{Context, Result, ensure};

/// Whether a map's header starts with this line.
pub fn starts(line: &str) -> bool {
    line.split_whitespace().next() == Some("type")
}

pub fn parse(lines: &mut RowLines) -> Result<SymbolGrid> {
    let mut last = 0;
    let mut header = |key: &str| -> Result<(usize, String)> {
        let (number, text) = lines.next(true)?.unwrap_or((last + 1, ""));
        last = number;
        let value = text.trim().strip_prefix(key).map(|value| (number, value.trim().to_owned()));
        value.with_context(|| format!("line {number}: a .map header needs `{key}` here"))
    };
    let side = |(number, text): &(usize, String)| {
        text.parse::<usize>().with_context(|| format!("line {number}: not a size"))
    };
    header("type")?;
    let height = header("height")?;
    let (rows, cols) = (side(&height)?, side(&header("width")?)?);
    within_limits(height.0, rows, cols)?;
    let (number, text) = header("map")?;
    ensure!(text.is_empty(), "line {number}: a .map header needs `map` alone here");

    let mut grid = SymbolGrid::new(Format::MovingAi);
    while let Some((number, text)) = lines.next(true)? {
        grid.push_letters(number, text.trim());
        let length = grid.pending;
        ensure!(
            length == cols,
            "line {number}: the header says width {cols}, but this row has {length}"
        );
        grid.end_row(number)?;
    }
    grid.agree(height.0, Some(rows), Some(cols))?;
    Ok(grid)
}
