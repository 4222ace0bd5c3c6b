//! The record in which a C program describes its five globals.

use super::pointer::{check, longest};
use super::status::{RINGMAZE_ERROR_BINDING, Status};
use crate::legacy::dialect::Dialect;
use crate::legacy::machine::{Entry, Machine, Slots};
use core::ffi::{c_int, c_void};
use core::slice;

/// Where a program's five globals are, and how large. RINGMAZE_BIND() fills one in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Binding {
    /// sizeof this record.
    pub record_size: usize,
    /// int maze[maze_rows][maze_cols]
    pub maze_cells: *mut c_int,
    pub maze_rows: usize,
    pub maze_cols: usize,
    /// struct point queue[queue_capacity]
    pub queue_slots: *mut c_void,
    pub queue_capacity: usize,
    /// &head, &tail and &queue_len
    pub queue_head: *mut c_int,
    pub queue_tail: *mut c_int,
    pub queue_count: *mut c_int,
}

/// Borrows a record that starts with its own size, if that is the size of `T`.
///
/// # Safety
/// `record` is null, or points to a record as long as its first field says, that lasts for `'a`.
pub(super) unsafe fn read_record<'a, T>(record: *const T) -> Result<&'a T, Status> {
    check(record)?;
    // SAFETY: every record starts with its size.
    if unsafe { record.cast::<usize>().read() } != size_of::<T>() {
        return Err(RINGMAZE_ERROR_BINDING);
    }
    // SAFETY: the record is as long as a `T`.
    Ok(unsafe { &*record })
}

impl Binding {
    /// Refuses a record that cannot describe real arrays, or lacks a counter that `dialect` tests.
    pub(super) fn check(&self, dialect: &Dialect) -> Result<(), Status> {
        for pointer in [self.maze_cells, self.queue_slots.cast(), self.queue_head, self.queue_tail]
        {
            check(pointer)?;
        }
        if dialect.tests_count() || !self.queue_count.is_null() {
            check(self.queue_count)?;
        }
        let cells = self.maze_rows.saturating_mul(self.maze_cols);
        let fits = (1..=longest::<c_int>()).contains(&cells)
            && self.queue_capacity <= longest::<Entry>().min(c_int::MAX as usize);
        fits.then_some(()).ok_or(RINGMAZE_ERROR_BINDING)
    }

    /// Borrows the globals.
    ///
    /// # Safety
    /// `check` has passed with `dialect`. The globals are separate live objects of the recorded
    /// sizes, and nothing else uses them during `'a`.
    pub(super) unsafe fn machine<'a, P>(&self, dialect: &'a Dialect, print: P) -> Machine<'a, P> {
        let (slots, capacity) = (self.queue_slots, self.queue_capacity);
        // SAFETY: `check` covers the pointers and sizes; the caller vouches for the rest.
        unsafe {
            Machine {
                dialect,
                maze: slice::from_raw_parts_mut(self.maze_cells, self.maze_rows * self.maze_cols),
                cols: self.maze_cols,
                slots: match dialect.fields {
                    [_, _, None] => Slots::Pairs(slice::from_raw_parts_mut(slots.cast(), capacity)),
                    _ => Slots::Triples(slice::from_raw_parts_mut(slots.cast(), capacity)),
                },
                head: &mut *self.queue_head,
                tail: &mut *self.queue_tail,
                count: self.queue_count.as_mut(),
                print,
            }
        }
    }
}
