//! `ringmaze trace`: the original's `main`, on the drop-in's four functions.

use crate::maze::{self, Maze};
use anyhow::Result;
use ringmaze::legacy::{Point, Program};
use ringmaze::ring::Ring;
use ringmaze::{Cell, Order};
use std::cell::OnceCell;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The maze, as for `solve`. Its numbers are printed as they are
    file: PathBuf,
    /// The ring's slots: the original's MAX_LEN
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    capacity: u32,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let Maze::<i32> { rows, cols, mut cells } = maze::read(&args.file)?;
    // No cell is queued twice, so more slots than cells would change nothing.
    let slots = &mut vec![Point::default(); cells.len().min(args.capacity as usize)];
    let queue = Ring { slots, head: &mut 0, tail: &mut 0, len: &mut 0 };
    let failure = OnceCell::new();
    let print = |text: &[u8]| _ = out.write_all(text).map_err(|error| failure.set(error));
    let mut program = Program { maze: &mut cells, cols: cols as usize, queue, print };

    let point = |cell: Cell| Point { row: cell.row.cast_signed(), col: cell.col.cast_signed() };
    program.visit(Point::default())?;
    while *program.queue.len != 0 && failure.get().is_none() {
        let Point { row, col } = program.dequeue();
        let cell = Cell::new(row.cast_unsigned(), col.cast_unsigned());
        if cell == Cell::new(rows - 1, cols - 1) {
            (program.print)(b"there is a path!");
            break;
        }
        for next in Order::DURL.neighbours(cell).map(point) {
            if program.cell(next) == Some(&mut 0) {
                program.visit(next)?;
            }
        }
        program.print_maze();
    }
    failure.into_inner().map_or(Ok(ExitCode::SUCCESS), |error| Err(error.into()))
}
