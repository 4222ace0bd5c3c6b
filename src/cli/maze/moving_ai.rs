//! The `.map` format of the Moving AI Lab's benchmarks.

use super::{Line, Maze, Rectangle, Value, within_limits};
use anyhow::{Context, Result, bail, ensure};

/// Whether a map's header starts with this line.
pub fn starts(line: &str) -> bool {
    line.split_whitespace().next() == Some("type")
}

pub fn parse<'a, T: Value>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Maze<T>> {
    let mut last = 0;
    let mut header = |key: &str| -> Result<Line> {
        let (number, line) = lines.next().unwrap_or((last + 1, ""));
        last = number;
        let value = line.strip_prefix(key).map(|value| (number, value.trim()));
        value.with_context(|| format!("line {number}: a .map header needs `{key}` here"))
    };
    let side = |(number, value): Line| -> Result<usize> {
        value.parse().with_context(|| format!("line {number}: not a size"))
    };
    header("type")?;
    let height = header("height")?;
    let (rows, cols) = (side(height)?, side(header("width")?)?);
    within_limits(height.0, rows, cols)?;
    let (number, rest) = header("map")?;
    ensure!(rest.is_empty(), "line {number}: a .map header needs `map` alone here");

    let mut maze = Rectangle::new();
    for (number, line) in lines {
        maze.push_packed((number, line), "one of .GS@OTW", |letter| match letter {
            '.' | 'G' | 'S' => Some(0),
            '@' | 'O' | 'T' | 'W' => Some(1),
            _ => None,
        })?;
        if maze.pending() != cols {
            bail!(
                "line {number}: the header says width {cols}, but this row has {}",
                maze.pending()
            );
        }
        maze.end_row(number)?;
    }
    maze.agree(height.0, Some(rows), Some(cols))?;
    maze.finish()
}
