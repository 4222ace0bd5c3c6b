//! A maze as lines of text that `ringmaze size` reads, or as a picture.

use crate::render::picture;
use crate::worst_case::{Board, Openings, WallKind};
use anyhow::Result;
use ringmaze::{Cell, Grid, Rules};
use std::path::Path;

/// Digits for blocks, and the micromouse form for fences.
pub fn lines(board: &Board, maze: &Openings) -> Vec<String> {
    let (rows, cols) = (board.rows as usize, board.cols as usize);
    let mut canvas = match board.kind {
        WallKind::Blocks => vec![vec![b'0'; cols]; rows],
        WallKind::Fences => empty_field(rows, cols),
    };
    for (from, to) in walls(board, maze) {
        // On the canvas of fences, a cell's middle is at line 2 * row + 1 and column 4 * col + 2.
        let line = (from.row + to.row + 1) as usize;
        let column = (2 * (from.col + to.col) + 2) as usize;
        match board.kind {
            WallKind::Blocks => canvas[to.row as usize][to.col as usize] = b'1',
            WallKind::Fences if from.row == to.row => canvas[line][column] = b'|',
            WallKind::Fences => canvas[line][column - 1..=column + 1].fill(b'-'),
        }
    }
    canvas.into_iter().map(|line| line.into_iter().map(char::from).collect()).collect()
}

pub fn save_picture(file: &Path, board: &Board, maze: &Openings) -> Result<()> {
    let mut memory = vec![0; Grid::memory_size_with(board.rows, board.cols, Rules::FENCES)?];
    let mut grid = Grid::new_with(board.rows, board.cols, Rules::FENCES, &mut memory)?;
    for (from, to) in walls(board, maze) {
        match board.kind {
            WallKind::Blocks => grid.set_wall(to, true)?,
            WallKind::Fences => grid.set_fence(from, to, true)?,
        }
    }
    let starts: Vec<Cell> = board.sources.iter().map(|&index| board.cell(index)).collect();
    picture::save_flood(file, &mut grid, &starts, board.kind == WallKind::Fences)
}

/// For each wall that stands, the two cells of a step that it bars.
fn walls(board: &Board, maze: &Openings) -> impl Iterator<Item = (Cell, Cell)> {
    let standing = board.walls.iter().filter(|wall| maze.has(wall));
    standing.map(|wall| (board.cell(wall[0].from), board.cell(wall[0].to)))
}

/// The posts and the border.
fn empty_field(rows: usize, cols: usize) -> Vec<Vec<u8>> {
    let line = |at: usize| match at {
        _ if at == 0 || at == 2 * rows => format!("o{}", "---o".repeat(cols)),
        _ if at.is_multiple_of(2) => format!("o{}", "   o".repeat(cols)),
        _ => format!("|{}|", " ".repeat(4 * cols - 1)),
    };
    (0..=2 * rows).map(|at| line(at).into_bytes()).collect()
}
