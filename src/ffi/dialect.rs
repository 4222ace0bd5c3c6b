//! The record in which a C program describes its dialect. The numbers are part of the ABI.

use super::binding::{Binding, read_record};
use super::legacy::bind;
use super::pointer::input;
use super::status::{RINGMAZE_ERROR_BINDING, Status, status};
use crate::legacy::dialect::{Dialect, Field, Guard, Layout, Stream, Test};
use crate::ring::Step;
use core::ffi::{c_char, c_int};

/// Step: `queue[i++]`
pub const RINGMAZE_LINEAR: c_int = 0;
/// Step: `queue[++i]`
pub const RINGMAZE_LINEAR_AHEAD: c_int = 1;
/// Step: `queue[i++ % N]`
pub const RINGMAZE_GROWING: c_int = 2;
/// Step: `queue[++i % N]`
pub const RINGMAZE_GROWING_AHEAD: c_int = 3;
/// Step: `queue[i]; i = (i + 1) % N`
pub const RINGMAZE_WRAPPING: c_int = 4;
/// Step: `i = (i + 1) % N; queue[i]`
pub const RINGMAZE_WRAPPING_AHEAD: c_int = 5;
/// Step: `i %= N; queue[i++]`
pub const RINGMAZE_WRAPPING_LATE: c_int = 6;

/// Test: there is no check.
pub const RINGMAZE_NEVER: c_int = 0;
/// Test: `counter == 0`
pub const RINGMAZE_COUNT_IS_0: c_int = 1;
/// Test: `counter == N`
pub const RINGMAZE_COUNT_IS_N: c_int = 2;
/// Test: `counter == N - 1`
pub const RINGMAZE_COUNT_IS_LAST: c_int = 3;
/// Test: `tail == head`
pub const RINGMAZE_TAIL_IS_HEAD: c_int = 4;
/// Test: `tail == N`
pub const RINGMAZE_TAIL_IS_N: c_int = 5;
/// Test: `tail == N - 1`
pub const RINGMAZE_TAIL_IS_LAST: c_int = 6;
/// Test: `tail - head == N`
pub const RINGMAZE_SPAN_IS_N: c_int = 7;
/// Test: `tail - head == N - 1`
pub const RINGMAZE_SPAN_IS_LAST: c_int = 8;
/// Test: `tail + 1 == head`
pub const RINGMAZE_TAIL_BEFORE_HEAD: c_int = 9;
/// Test: `(tail + 1) % N == head`
pub const RINGMAZE_NEXT_IS_HEAD: c_int = 10;
/// Test: `(tail + 1) % N == head % N`
pub const RINGMAZE_NEXT_SLOT_IS_HEADS: c_int = 11;
/// Test: `tail % N == head % N`
pub const RINGMAZE_SAME_SLOT: c_int = 12;

/// Field: `row`
pub const RINGMAZE_ROW: c_int = 1;
/// Field: `col`
pub const RINGMAZE_COL: c_int = 2;
/// Field: `head`
pub const RINGMAZE_AT_HEAD: c_int = 3;
/// Field: `head - 1`
pub const RINGMAZE_BEFORE_HEAD: c_int = 4;
/// Field: `(head - 1) % N`
pub const RINGMAZE_BEFORE_HEAD_MOD_N: c_int = 5;
/// Field: `(head + N - 1) % N`
pub const RINGMAZE_SLOT_BEFORE_HEAD: c_int = 6;
/// Field: `0`
pub const RINGMAZE_ZERO: c_int = 7;
/// Field: `-1`
pub const RINGMAZE_MINUS_ONE: c_int = 8;

/// Bytes to print, none of them NUL. They are not copied, and must outlive every call.
#[repr(C)]
pub struct TextRecord {
    pub bytes: *const c_char,
    pub len: usize,
}

/// A check for a full or an empty queue, and what follows when it holds.
#[repr(C)]
pub struct GuardRecord {
    pub when: c_int,
    pub message: TextRecord,
    pub to_stderr: c_int,
    pub goes_on: c_int,
    pub exits: c_int,
    pub exit_status: c_int,
}

/// The settings above, as the library takes them. RINGMAZE_BIND() fills one in.
#[repr(C)]
pub struct DialectRecord {
    /// sizeof this record.
    pub record_size: usize,
    pub head_step: c_int,
    pub tail_step: c_int,
    pub full: GuardRecord,
    pub empty: GuardRecord,
    pub has_empty_point: c_int,
    pub empty_point: [c_int; 3],
    /// The third is 0 if a point has two ints.
    pub fields: [c_int; 3],
    pub mark: c_int,
    pub cell_width: c_int,
    pub frame_start: TextRecord,
    pub row_start: TextRecord,
    pub cell_gap: TextRecord,
    pub row_end: TextRecord,
    pub frame_end: TextRecord,
}

/// Like ringmaze_bind, for a program with a dialect. Its queue_count is NULL if it has no counter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_bind_dialect(
    binding: *const Binding,
    dialect: *const DialectRecord,
) -> c_int {
    // SAFETY: the header asks for whole records, lasting texts, and one thread at a time.
    status(|| unsafe { bind(binding, &read_record(dialect)?.dialect()?) })
}

impl DialectRecord {
    /// # Safety
    /// Every text is readable for its length, and never changes or goes away.
    unsafe fn dialect(&self) -> Result<Dialect<'static>, Status> {
        let [first, second, third] = self.fields;
        let third = if third == 0 { None } else { Some(field(third)?) };
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Dialect {
                head_step: step(self.head_step)?,
                tail_step: step(self.tail_step)?,
                full: self.full.guard()?,
                empty: self.empty.guard()?,
                empty_point: (self.has_empty_point != 0).then_some(self.empty_point),
                fields: [Some(field(first)?), Some(field(second)?), third],
                mark: self.mark,
                layout: Layout {
                    cell_width: self.cell_width.try_into().or(Err(RINGMAZE_ERROR_BINDING))?,
                    frame_start: self.frame_start.text()?,
                    row_start: self.row_start.text()?,
                    cell_gap: self.cell_gap.text()?,
                    row_end: self.row_end.text()?,
                    frame_end: self.frame_end.text()?,
                },
            })
        }
    }
}

impl GuardRecord {
    /// # Safety
    /// As for [`DialectRecord::dialect`].
    #[inline(never)]
    unsafe fn guard(&self) -> Result<Guard<'static>, Status> {
        Ok(Guard {
            when: test(self.when)?,
            // SAFETY: the caller's promise.
            message: unsafe { self.message.text() }?,
            stream: if self.to_stderr == 0 { Stream::Stdout } else { Stream::Stderr },
            goes_on: self.goes_on != 0,
            exit: (self.exits != 0).then_some(self.exit_status),
        })
    }
}

impl TextRecord {
    /// # Safety
    /// As for [`DialectRecord::dialect`].
    unsafe fn text(&self) -> Result<&'static [u8], Status> {
        // SAFETY: the caller's promise.
        unsafe { input(self.bytes.cast(), self.len) }
    }
}

fn step(number: c_int) -> Result<Step, Status> {
    Ok(match number {
        RINGMAZE_LINEAR => Step::Linear,
        RINGMAZE_LINEAR_AHEAD => Step::LinearAhead,
        RINGMAZE_GROWING => Step::Growing,
        RINGMAZE_GROWING_AHEAD => Step::GrowingAhead,
        RINGMAZE_WRAPPING => Step::Wrapping,
        RINGMAZE_WRAPPING_AHEAD => Step::WrappingAhead,
        RINGMAZE_WRAPPING_LATE => Step::WrappingLate,
        _ => return Err(RINGMAZE_ERROR_BINDING),
    })
}

fn test(number: c_int) -> Result<Test, Status> {
    Ok(match number {
        RINGMAZE_NEVER => Test::Never,
        RINGMAZE_COUNT_IS_0 => Test::CountIs0,
        RINGMAZE_COUNT_IS_N => Test::CountIsN,
        RINGMAZE_COUNT_IS_LAST => Test::CountIsLast,
        RINGMAZE_TAIL_IS_HEAD => Test::TailIsHead,
        RINGMAZE_TAIL_IS_N => Test::TailIsN,
        RINGMAZE_TAIL_IS_LAST => Test::TailIsLast,
        RINGMAZE_SPAN_IS_N => Test::SpanIsN,
        RINGMAZE_SPAN_IS_LAST => Test::SpanIsLast,
        RINGMAZE_TAIL_BEFORE_HEAD => Test::TailBeforeHead,
        RINGMAZE_NEXT_IS_HEAD => Test::NextIsHead,
        RINGMAZE_NEXT_SLOT_IS_HEADS => Test::NextSlotIsHeads,
        RINGMAZE_SAME_SLOT => Test::SameSlot,
        _ => return Err(RINGMAZE_ERROR_BINDING),
    })
}

fn field(number: c_int) -> Result<Field, Status> {
    Ok(match number {
        RINGMAZE_ROW => Field::Row,
        RINGMAZE_COL => Field::Col,
        RINGMAZE_AT_HEAD => Field::AtHead,
        RINGMAZE_BEFORE_HEAD => Field::BeforeHead,
        RINGMAZE_BEFORE_HEAD_MOD_N => Field::BeforeHeadModN,
        RINGMAZE_SLOT_BEFORE_HEAD => Field::SlotBeforeHead,
        RINGMAZE_ZERO => Field::Zero,
        RINGMAZE_MINUS_ONE => Field::MinusOne,
        _ => return Err(RINGMAZE_ERROR_BINDING),
    })
}
