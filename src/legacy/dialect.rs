//! The ways in which programs of the original's family differ, as data.

use super::FRAME_END;
use crate::ring::Step;
use core::ffi::c_int;

/// What one program's four functions do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect<'a> {
    pub head_step: Step,
    pub tail_step: Step,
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
    pub layout: Layout<'a>,
}

impl Dialect<'_> {
    pub const ORIGINAL: Self = Self {
        head_step: Step::Growing,
        tail_step: Step::Growing,
        full: Guard::warning(Test::CountIsN, b"full of queue, cannot enqueue!\n"),
        empty: Guard::warning(Test::CountIs0, b"empty queue, cannot dequeue!\n"),
        empty_point: None,
        fields: [Some(Field::Row), Some(Field::Col), None],
        mark: 2,
        layout: Layout {
            cell_width: 0,
            frame_start: b"",
            row_start: b"",
            cell_gap: b"",
            row_end: b"\n",
            frame_end: FRAME_END,
        },
    };

    /// Whether the program must have a counter.
    pub fn tests_count(&self) -> bool {
        let counts = |test| matches!(test, Test::CountIs0 | Test::CountIsN | Test::CountIsLast);
        counts(self.full.when) || counts(self.empty.when)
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

/// A condition on a queue of `N` slots. "Last" is `N - 1`, and the span is `tail - head`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Never,
    CountIs0,
    CountIsN,
    CountIsLast,
    TailIsHead,
    TailIsN,
    TailIsLast,
    SpanIsN,
    SpanIsLast,
    TailBeforeHead,
    NextIsHead,
    NextSlotIsHeads,
    SameSlot,
}

/// The numbers that tests and fields are worked out from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub head: c_int,
    pub tail: c_int,
    pub count: c_int,
    pub capacity: c_int,
}

impl State {
    /// C's `index % N`, or `index` if there are no slots.
    fn modulo(self, index: c_int) -> c_int {
        if self.capacity > 0 { index % self.capacity } else { index }
    }
}

impl Test {
    pub fn holds(self, state: State) -> bool {
        let State { head, tail, count, capacity } = state;
        let (last, next, span) = (capacity - 1, tail.wrapping_add(1), tail.wrapping_sub(head));
        let (left, right) = match self {
            Self::Never => return false,
            Self::CountIs0 => (count, 0),
            Self::CountIsN => (count, capacity),
            Self::CountIsLast => (count, last),
            Self::TailIsHead => (tail, head),
            Self::TailIsN => (tail, capacity),
            Self::TailIsLast => (tail, last),
            Self::SpanIsN => (span, capacity),
            Self::SpanIsLast => (span, last),
            Self::TailBeforeHead => (next, head),
            Self::NextIsHead => (state.modulo(next), head),
            Self::NextSlotIsHeads => (state.modulo(next), state.modulo(head)),
            Self::SameSlot => (state.modulo(tail), state.modulo(head)),
        };
        left == right
    }
}

/// What `visit` puts in one `int` of a point. Those about `head` link a point to its predecessor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Row,
    Col,
    AtHead,
    BeforeHead,
    BeforeHeadModN,
    SlotBeforeHead,
    Zero,
    MinusOne,
}

impl Field {
    #[inline(never)]
    pub fn value(self, point: super::Point, state: State) -> c_int {
        let before_head = state.head.wrapping_sub(1);
        match self {
            Self::Row => point.row,
            Self::Col => point.col,
            Self::AtHead => state.head,
            Self::BeforeHead => before_head,
            Self::BeforeHeadModN => state.modulo(before_head),
            Self::SlotBeforeHead => state.modulo(before_head.wrapping_add(state.capacity)),
            Self::Zero => 0,
            Self::MinusOne => -1,
        }
    }
}

/// The text around the cells of a printed maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// Shorter numbers get spaces in front, as with `%2d`.
    pub cell_width: u8,
    pub frame_start: &'a [u8],
    pub row_start: &'a [u8],
    /// Between two cells of a row.
    pub cell_gap: &'a [u8],
    pub row_end: &'a [u8],
    pub frame_end: &'a [u8],
}
