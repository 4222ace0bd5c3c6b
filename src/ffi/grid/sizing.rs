//! Queue sizing, for C.

use super::handle::Handle;
use crate::ffi::pointer::{filled, input, object, output, result};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::{Cell, Error, Order};
use core::ffi::{CStr, c_char, c_int};

/// What a maze asks of the ring queue of a plain breadth-first search.
#[repr(C)]
#[derive(Default)]
pub struct QueueSize {
    /// The most entries queued at once before the goal is dequeued: the slots that the ring needs.
    pub peak: u32,
    /// The most cells at one distance from the start, wherever the goal is.
    pub widest_layer: u32,
    /// How many such distances there are.
    pub layer_count: u32,
    /// 1 if there is a path, and a ring of widest_layer slots misses it. Otherwise 0.
    pub widest_loses_path: c_int,
}

/// Runs the plain search from start, fills in *sizing, and writes the width of each layer.
///
/// goal may be NULL: then the search floods all that it can reach. So it does when there is no
/// path, which gives RINGMAZE_NO_PATH and the same outputs. order is four letters, in which to try
/// the neighbours; NULL is "DURL" (down, up, right, left).
///
/// scratch holds the search's queue, and rows * cols is always enough. If it is too short, the
/// status is RINGMAZE_ERROR_BUFFER and *sizing is all 0. If widths is too short, the status is the
/// same, but *sizing is right. With widths NULL and capacity 0 there are none, and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_size_queue(
    m: *mut Handle,
    start: Cell,
    goal: *const Cell,
    order: *const c_char,
    scratch: *mut Cell,
    scratch_len: usize,
    widths: *mut u32,
    capacity: usize,
    sizing: *mut QueueSize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let sizing = unsafe { result(sizing, QueueSize::default()) }?;
        // SAFETY: the header's pointer rules; an order that is not null is a C string.
        let (handle, goal, order, scratch, slots) = unsafe {
            let order = (!order.is_null()).then(|| CStr::from_ptr(order).to_bytes());
            let goal = input(goal, (!goal.is_null()).into())?.first().copied();
            (object(m)?, goal, order, output(scratch, scratch_len)?, output(widths, capacity)?)
        };
        let order = order.map_or(Ok(Order::DURL), Order::from_bytes)?;
        let needed = scratch.len().min(handle.grid.cells());
        let scratch = filled(&mut scratch[..needed], start);
        let mut layer_count = 0;
        let found = handle.grid.size_queue(start, goal, order, scratch, |layer| {
            if let Some(slot) = slots.get_mut(layer_count as usize) {
                slot.write(layer.width);
            }
            layer_count += 1;
        })?;
        *sizing = QueueSize {
            peak: found.peak,
            widest_layer: found.widest_layer,
            layer_count,
            widest_loses_path: found.widest_loses_path.into(),
        };
        if !widths.is_null() && layer_count as usize > capacity {
            return Err(Error::Buffer.into());
        }
        (found.found || goal.is_none()).then_some(()).ok_or(RINGMAZE_NO_PATH)
    })
}
