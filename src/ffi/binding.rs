//! The record in which a C program describes its five globals.

use super::pointer::{check, longest};
use super::status::{RINGMAZE_ERROR_BINDING, Status};
use crate::legacy::dialect::Dialect;
use crate::legacy::machine::{Entry, Machine, Slots};
use core::ffi::{c_int, c_void};
use core::hint::black_box;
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
    /// Refuses a record that cannot describe separate, real objects, or that lacks one which
    /// `dialect` needs.
    pub(super) fn check(&self, dialect: &Dialect) -> Result<(), Status> {
        let cells = self.maze_rows.saturating_mul(self.maze_cols);
        let point_ints = if dialect.fields[2].is_some() { 3 } else { 2 };
        let (has_head, has_count) = (!self.queue_head.is_null(), !self.queue_count.is_null());
        // Each global's address, its ints, and whether it has to be there.
        let globals = [
            (self.maze_cells, cells, true),
            (self.queue_slots.cast(), self.queue_capacity.wrapping_mul(point_ints), true),
            (self.queue_head, usize::from(has_head), !dialect.head_step.pops()),
            (self.queue_tail, 1, true),
            (self.queue_count, usize::from(has_count), dialect.tests_count() || has_count),
        ];
        let mut fits = (1..=longest::<c_int>()).contains(&cells)
            && self.queue_capacity <= longest::<Entry>().min(c_int::MAX as usize)
            && has_head != dialect.head_step.pops();
        // Hidden from the optimizer, which would spend a kilobyte on unrolling these loops.
        let globals = black_box(&globals[..]);
        for &(address, ints, is_needed) in globals {
            if is_needed {
                check(address)?;
            }
            let offset = |other: *mut c_int| other.addr().wrapping_sub(address.addr());
            let inside = globals
                .iter()
                .filter(|other| other.1 != 0 && offset(other.0) / size_of::<c_int>() < ints);
            // One of those that start inside it is itself.
            fits &= inside.count() <= 1;
        }
        fits.then_some(()).ok_or(RINGMAZE_ERROR_BINDING)
    }

    /// Borrows the globals.
    ///
    /// # Safety
    /// `check` has passed with `dialect`. The globals are live objects of the recorded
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
                head: self.queue_head.as_mut(),
                tail: &mut *self.queue_tail,
                count: self.queue_count.as_mut(),
                print,
            }
        }
    }
}
