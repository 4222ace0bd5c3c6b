//! A solved maze in the terminal.

use super::fences::Fences;
use crate::maze::{Ends, Side};
use crate::output::screen;
use anyhow::Result;
use console::{StyledObject, style};
use ringmaze::{Cell, Grid};
use std::io::{self, Write};

type Glyph = StyledObject<char>;

pub fn draw(
    grid: &mut Grid,
    ends: &Ends,
    fences: Option<&Fences>,
    out: &mut impl Write,
) -> Result<()> {
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    let (height, width) = screen();
    let length = |cells: usize| if fences.is_some() { 2 * cells + 1 } else { cells };
    if length(rows) > height || length(cols) > width {
        return Ok(writeln!(
            out,
            "{rows}x{cols} is too large to draw here: try --image or --json."
        )?);
    }

    let floor = if fences.is_some() { style(' ') } else { style('.').dim() };
    let glyph = |cell: Cell| if grid.is_open(cell) { floor.clone() } else { style('#') };
    let line = |row: u32| (0..grid.cols()).map(|col| glyph(Cell::new(row, col))).collect();
    let mut lines: Vec<Vec<Glyph>> = (0..grid.rows()).map(line).collect();
    let path = ends.shortest_path(grid)?.into_iter().flatten().map(|cell| (cell, '*'));
    let goals = ends.goals.iter().map(|&goal| (goal, 'G'));
    for (cell, glyph) in path.chain(goals).chain([(ends.starts[0], 'S')]) {
        lines[cell.row as usize][cell.col as usize] = style(glyph).red().bold();
    }

    if let Some(fences) = fences {
        let padding = if 4 * cols < width { " " } else { "" };
        return Ok(between_fences(
            &lines,
            padding,
            |cell, side| fences.has(grid, cell, side),
            out,
        )?);
    }
    for line in lines {
        line.iter().try_for_each(|glyph| write!(out, "{glyph}"))?;
        writeln!(out)?;
    }
    Ok(())
}

/// With `padding` on both sides of each glyph.
fn between_fences(
    lines: &[Vec<Glyph>],
    padding: &str,
    is_fenced: impl Fn(Cell, Side) -> bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let cols = lines[0].len() as u32;
    let rails = |row: u32, side: Side| -> String {
        let rail = |col| if is_fenced(Cell::new(row, col), side) { "-" } else { " " };
        (0..cols).map(|col| rail(col).repeat(1 + 2 * padding.len()) + "+").collect()
    };
    let bar = |row, col, side| if is_fenced(Cell::new(row, col), side) { '|' } else { ' ' };
    writeln!(out, "+{}", rails(0, Side::Top))?;
    for (row, line) in (0..).zip(lines) {
        for (col, glyph) in (0..).zip(line) {
            write!(out, "{}{padding}{glyph}{padding}", bar(row, col, Side::Left))?;
        }
        writeln!(out, "{}\n+{}", bar(row, cols - 1, Side::Right), rails(row, Side::Bottom))?;
    }
    Ok(())
}
