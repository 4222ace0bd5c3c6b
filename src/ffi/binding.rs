//! The record in which a C program describes its five globals.

use super::pointer::check;
use super::status::{RINGMAZE_ERROR_BINDING, Status};
use crate::legacy::{Point, Program};
use crate::ring::Ring;
use core::ffi::{c_int, c_void};
use core::slice;

/// Where a program's five globals are, and how large. RINGMAZE_BIND() fills one in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Binding {
    /// sizeof this record, so that fields can be added at its end.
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

impl Binding {
    /// Copies a caller's record, if it can describe real arrays.
    ///
    /// # Safety
    /// `record` is null, or points to a record as long as its first field says.
    pub(super) unsafe fn read(record: *const Self) -> Result<Self, Status> {
        check(record)?;
        // SAFETY: every version of the record starts with its size.
        if unsafe { record.cast::<usize>().read() } != size_of::<Self>() {
            return Err(RINGMAZE_ERROR_BINDING);
        }
        // SAFETY: the record is this version, so all of it is readable.
        let this = unsafe { record.read() };
        check(this.queue_slots.cast::<Point>())?;
        [this.maze_cells, this.queue_head, this.queue_tail, this.queue_count]
            .into_iter()
            .try_for_each(|pointer| check(pointer))?;
        let cells = this.maze_rows.saturating_mul(this.maze_cols);
        let fits = (1..=isize::MAX as usize / size_of::<c_int>()).contains(&cells)
            && c_int::try_from(this.queue_capacity).is_ok();
        fits.then_some(this).ok_or(RINGMAZE_ERROR_BINDING)
    }

    /// Borrows the globals.
    ///
    /// # Safety
    /// They are five separate live objects of the recorded sizes, and nothing else uses them
    /// during `'a`.
    pub(super) unsafe fn program<'a, P>(self, print: P) -> Program<'a, P> {
        // SAFETY: `read` checked the pointers and sizes; the caller vouches for the rest.
        unsafe {
            Program {
                maze: slice::from_raw_parts_mut(self.maze_cells, self.maze_rows * self.maze_cols),
                cols: self.maze_cols,
                queue: Ring {
                    slots: slice::from_raw_parts_mut(self.queue_slots.cast(), self.queue_capacity),
                    head: &mut *self.queue_head,
                    tail: &mut *self.queue_tail,
                    len: &mut *self.queue_count,
                },
                print,
            }
        }
    }
}
