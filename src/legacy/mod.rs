//! The original's four functions, over its five globals. Output goes to a `print` callback.
//!
//! The original is one dialect of a family of programs, and one implementation serves them all.
//!
//! Nothing here or in [`crate::ring`] indexes or unwraps. With no path to a panic, the drop-in
//! links none of Rust's runtime, whichever archive it comes from. Every program that uses it links
//! all of it, so what has several callers is `#[inline(never)]`, to keep it small.

// These three are public only for `ringmaze fit`, and may change in any release.
/// cbindgen:ignore
#[doc(hidden)]
pub mod choices;
/// cbindgen:ignore
#[doc(hidden)]
pub mod dialect;
/// cbindgen:ignore
#[doc(hidden)]
pub mod machine;
pub(crate) mod print_buffer;

use crate::Error;
use crate::ring::Ring;
use core::ffi::c_int;
use dialect::{Dialect, Stream};
use machine::{Machine, Slots, Stop};

/// A place in the maze, as the queue holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// From 0, at the top.
    pub row: c_int,
    /// From 0, at the left.
    pub col: c_int,
}

/// The line that [`Program::print_maze`] ends each frame with.
pub const FRAME_END: &[u8] = Dialect::ORIGINAL.format.frame_end;

/// The state of a program like the original, and its standard output.
#[derive(Debug)]
pub struct Program<'a, P> {
    /// The cells, row by row.
    pub maze: &'a mut [c_int],
    /// Cells in a row.
    pub cols: usize,
    /// `queue`, `head`, `tail` and `queue_len`.
    pub queue: Ring<'a, Point>,
    /// Receives every printed byte, in order, before the call that printed it returns.
    pub print: P,
}

impl<P: FnMut(&[u8])> Program<'_, P> {
    /// Queues `point`, or warns and drops it if the ring is full.
    pub fn enqueue(&mut self, point: Point) {
        // The original never exits, and its index always names a slot.
        let _ = self.machine().enqueue([point.row, point.col, 0]);
    }

    /// Takes the oldest point, or warns and returns a stale slot if the ring is empty.
    pub fn dequeue(&mut self) -> Point {
        let [row, col, _] = self.machine().dequeue().unwrap_or_default();
        Point { row, col }
    }

    /// Marks `point` with 2 and then enqueues it, so a full ring loses the cell for good.
    pub fn visit(&mut self, point: Point) -> Result<(), Error> {
        match self.machine().visit(point) {
            Err(Stop::OutsideMaze(_)) => Err(Error::Outside),
            _ => Ok(()),
        }
    }

    /// The cell at `point`, if that is inside the maze.
    pub fn cell(&mut self, point: Point) -> Option<&mut c_int> {
        machine::cell(self.maze, self.cols, point)
    }

    /// Prints each row's cells as `%d` would, with nothing between them, then [`FRAME_END`].
    pub fn print_maze(&mut self) {
        self.machine().print_maze();
    }

    fn machine(&mut self) -> Machine<'_, impl FnMut(Stream, &[u8])> {
        Machine {
            dialect: &Dialect::ORIGINAL,
            maze: self.maze,
            cols: self.cols,
            slots: Slots::Pairs(self.queue.slots),
            head: Some(self.queue.head),
            tail: self.queue.tail,
            count: Some(self.queue.len),
            print: |_, text: &[u8]| (self.print)(text),
        }
    }
}
