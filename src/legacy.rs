//! The original's four functions, over its five globals. Output goes to a `print` callback.
//!
//! Nothing here or in [`crate::ring`] indexes or unwraps. With no path to a panic, the drop-in
//! links none of Rust's runtime, whichever archive it comes from.

use crate::Error;
use crate::ring::Ring;
use core::ffi::c_int;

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
pub const FRAME_END: &[u8] = b"**********\n";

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
        if self.queue.push(point).is_none() {
            (self.print)(b"full of queue, cannot enqueue!\n");
        }
    }

    /// Takes the oldest point, or warns and returns a stale slot if the ring is empty.
    pub fn dequeue(&mut self) -> Point {
        self.queue.pop().unwrap_or_else(|| {
            (self.print)(b"empty queue, cannot dequeue!\n");
            self.queue.under_head().unwrap_or_default()
        })
    }

    /// Marks `point` with 2 and then enqueues it, so a full ring loses the cell for good.
    pub fn visit(&mut self, point: Point) -> Result<(), Error> {
        *self.cell(point).ok_or(Error::Outside)? = 2;
        self.enqueue(point);
        Ok(())
    }

    /// The cell at `point`, if that is inside the maze.
    pub fn cell(&mut self, point: Point) -> Option<&mut c_int> {
        let row = usize::try_from(point.row).ok()?;
        let col = usize::try_from(point.col).ok().filter(|&c| c < self.cols)?;
        self.maze.get_mut(row.checked_mul(self.cols)?..)?.get_mut(col)
    }

    /// Prints each row's cells as `%d` would, with nothing between them, then [`FRAME_END`].
    pub fn print_maze(&mut self) {
        let mut page = Page { bytes: [0; PAGE], len: 0, print: &mut self.print };
        for row in self.maze.chunks(self.cols.max(1)) {
            row.chunks(PAGE).for_each(|cells| page.cells(cells));
            page.text(b"\n");
        }
        page.text(FRAME_END);
        page.flush();
    }
}

const PAGE: usize = 2048;

/// Gathers a frame into a few large prints: one print a cell is what makes the original slow.
struct Page<P> {
    bytes: [u8; PAGE],
    len: usize,
    print: P,
}

impl<P: FnMut(&[u8])> Page<P> {
    fn cells(&mut self, cells: &[c_int]) {
        // No early exit, so that both loops over single digits vectorize.
        if cells.iter().fold(true, |all, cell| all & (0..10).contains(cell)) {
            for (byte, &cell) in self.reserve(cells.len()).iter_mut().zip(cells) {
                *byte = b'0' + cell as u8;
            }
        } else {
            cells.iter().for_each(|&cell| self.number(cell));
        }
    }

    fn number(&mut self, number: c_int) {
        if number < 0 {
            self.text(b"-");
        }
        let mut rest = number.unsigned_abs();
        let digits = rest.checked_ilog10().unwrap_or(0) + 1;
        for byte in self.reserve(digits as usize).iter_mut().rev() {
            *byte = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }

    fn text(&mut self, text: &[u8]) {
        for (byte, &letter) in self.reserve(text.len()).iter_mut().zip(text) {
            *byte = letter;
        }
    }

    /// The next `len` bytes of output, for the caller to fill. `len` is at most `PAGE`.
    fn reserve(&mut self, len: usize) -> &mut [u8] {
        if self.len + len > PAGE {
            self.flush();
        }
        let start = self.len;
        self.len += len;
        self.bytes.get_mut(start..self.len).unwrap_or_default()
    }

    fn flush(&mut self) {
        (self.print)(self.bytes.get(..self.len).unwrap_or_default());
        self.len = 0;
    }
}
