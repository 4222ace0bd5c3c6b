//! The ways in which programs of the original's family differ, as data.

use super::choices::{Field, IndexStep, Test};
use core::ffi::c_int;

/// What one program's four functions do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect<'a> {
    /// How `dequeue` moves `head`, or in a stack `tail`.
    pub head_step: IndexStep,
    pub tail_step: IndexStep,
    /// Comes first in `enqueue`.
    pub full: Guard<'a>,
    /// Comes first in `dequeue`.
    pub empty: Guard<'a>,
    /// What `dequeue` returns when its guard stops it. `None` is the stale slot under `head`.
    pub empty_point: Option<[c_int; 3]>,
    /// What `visit` puts in each `int` of a point. The third is `None` if there are only two.
    pub fields: [Option<Field>; 3],
    /// What `visit` writes to its cell.
    pub mark: c_int,
    pub format: FrameFormat<'a>,
}

impl Dialect<'_> {
    pub const ORIGINAL: Self = Self {
        head_step: IndexStep::Growing,
        tail_step: IndexStep::Growing,
        full: Guard::warning(Test::CountIsN, b"full of queue, cannot enqueue!\n"),
        empty: Guard::warning(Test::CountIs0, b"empty queue, cannot dequeue!\n"),
        empty_point: None,
        fields: [Some(Field::Row), Some(Field::Col), None],
        mark: 2,
        format: FrameFormat {
            cell_width: 0,
            frame_start: b"",
            row_start: b"",
            cell_gap: b"",
            row_end: b"\n",
            frame_end: b"**********\n",
        },
    };

    /// Whether the program must have a counter.
    pub fn tests_count(&self) -> bool {
        self.full.when.needs_counter() || self.empty.when.needs_counter()
    }
}

/// A check for a full or an empty queue, and what follows when it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard<'a> {
    pub when: Test,
    pub message: &'a [u8],
    pub stream: Stream,
    /// Whether the point is stored or taken all the same.
    pub goes_on: bool,
    /// The status that the program exits with, last of all.
    pub exit: Option<c_int>,
}

impl<'a> Guard<'a> {
    const fn warning(when: Test, message: &'a [u8]) -> Self {
        Self { when, message, stream: Stream::Stdout, goes_on: false, exit: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// The text around the cells of a printed maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameFormat<'a> {
    /// Shorter numbers get spaces in front, as with `%2d`.
    pub cell_width: u8,
    pub frame_start: &'a [u8],
    pub row_start: &'a [u8],
    /// Between two cells of a row.
    pub cell_gap: &'a [u8],
    pub row_end: &'a [u8],
    pub frame_end: &'a [u8],
}
