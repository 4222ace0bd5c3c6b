//! `ringmaze trace`: the original's `main`, on the drop-in's four functions.

use crate::maze::{Wanted, zeroed};
use crate::query::Query;
use anyhow::{Result, ensure};
use ringmaze::internal::dialect::{Dialect, Stream};
use ringmaze::internal::machine::{self, Machine, Slots};
use ringmaze::internal::{PlainSearch, Point};
use std::cell::OnceCell;
use std::ffi::c_int;
use std::io::{self, Write};
use std::process::ExitCode;

/// Down, up, right and left, as rows and columns.
const STEPS: [(c_int, c_int); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    query: Query,
    /// The ring's slots: the original's MAX_LEN
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    capacity: u32,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let maze = args.query.read(Wanted::Corners)?;
    ensure!(
        !maze.has_fences(),
        "{}: the original cannot express fences, as each of its walls is a cell",
        args.query.name()
    );
    let ((rows, cols), mut cells) = (maze.size(), maze.numbers()?);
    drop(maze);
    // No cell is queued twice, so more slots than cells would change nothing.
    let slots = &mut zeroed(cells.len().min(args.capacity as usize), (rows, cols))?;
    let failure = OnceCell::new();
    let program = Machine {
        dialect: &Dialect::ORIGINAL,
        maze: &mut cells,
        cols: cols as usize,
        slots: Slots::Pairs(slots),
        head: Some(&mut 0),
        tail: &mut 0,
        count: Some(&mut 0),
        print: |_, text: &[u8]| _ = out.write_all(text).map_err(|error| failure.set(error)),
    };
    let goal = Point { row: (rows - 1).cast_signed(), col: (cols - 1).cast_signed() };

    let mut trace = Trace { program, goal, failure: &failure };
    trace.visit(Point::default());
    if trace.run(STEPS) {
        (trace.program.print)(Stream::Stdout, b"there is a path!");
    }
    failure.into_inner().map_or(Ok(ExitCode::SUCCESS), |error| Err(error.into()))
}

struct Trace<'a, P> {
    program: Machine<'a, P>,
    goal: Point,
    /// Set once printing has failed, which ends the search.
    failure: &'a OnceCell<io::Error>,
}

impl<P: FnMut(Stream, &[u8])> Trace<'_, P> {
    /// `cell` is inside the maze.
    fn visit(&mut self, cell: Point) {
        // The original never exits, and its index always names a slot.
        _ = self.program.visit(cell);
    }
}

impl<P: FnMut(Stream, &[u8])> PlainSearch for Trace<'_, P> {
    type Cell = Point;
    type Way = (c_int, c_int);

    fn dequeue(&mut self) -> Option<Point> {
        if self.program.count == Some(&mut 0) || self.failure.get().is_some() {
            return None;
        }
        self.program.dequeue().ok().map(|[row, col, _]| Point { row, col })
    }

    fn stops_at(&mut self, cell: Point) -> bool {
        cell == self.goal
    }

    fn try_step(&mut self, from: Point, (down, right): Self::Way) {
        let next = Point { row: from.row + down, col: from.col + right };
        if machine::cell(self.program.maze, self.program.cols, next) == Some(&mut 0) {
            self.visit(next);
        }
    }

    fn expanded(&mut self) {
        self.program.print_maze();
    }
}
