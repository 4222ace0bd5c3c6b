//! The size of a maze, as an argument of the command.

use anyhow::{Context, Result, ensure};

/// Reads ROWSxCOLS.
pub fn parse(text: &str) -> Result<(u32, u32)> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides =
        sides.and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
    let (rows, cols) = sides.context("a size is rows and columns, such as 5x5")?;
    ensure!(rows > 0 && cols > 0, "a maze has at least one row and one column");
    Ok((rows, cols))
}
