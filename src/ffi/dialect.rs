//! The record in which a C program describes its dialect.

use super::binding::{Binding, read_record};
use super::legacy::bind;
use super::pointer::input;
use super::status::{RINGMAZE_ERROR_BINDING, Status, status};
use crate::legacy::choices::Choice;
use crate::legacy::dialect::{Dialect, FrameFormat, Guard, Stream};
use core::ffi::{c_char, c_int};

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

/// Like ringmaze_bind, for a program with a dialect. Its queue_count is NULL if it has no counter,
/// and its queue_head if it has a stack.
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
        let third = if third == 0 { None } else { Some(choice(third)?) };
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Dialect {
                head_step: choice(self.head_step)?,
                tail_step: choice(self.tail_step)?,
                full: self.full.guard()?,
                empty: self.empty.guard()?,
                empty_point: (self.has_empty_point != 0).then_some(self.empty_point),
                fields: [Some(choice(first)?), Some(choice(second)?), third],
                mark: self.mark,
                format: FrameFormat {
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
            when: choice(self.when)?,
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

fn choice<C: Choice>(number: c_int) -> Result<C, Status> {
    C::from_number(number).ok_or(RINGMAZE_ERROR_BINDING)
}
