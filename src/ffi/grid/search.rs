//! The questions that a handle answers.

use super::handle::Handle;
use crate::ffi::pointer::{check, filled, input, object, output, result};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::{Cell, Error};

/// RINGMAZE_OK if there is a path from start to goal, else RINGMAZE_NO_PATH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_reachable(m: *mut Handle, start: Cell, goal: Cell) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let found = unsafe { object(m) }?.grid.reachable(start, goal)?;
        found.then_some(()).ok_or(RINGMAZE_NO_PATH)
    })
}

/// Writes a shortest path, start and goal included, and sets *count to its cells. The same walls
/// and ends give the same path on every CPU.
///
/// If capacity is too small, sets *count, writes no cells and returns RINGMAZE_ERROR_BUFFER. With
/// path NULL and capacity 0 it only counts, and that is no error. Otherwise, *count is 0 unless
/// the status is RINGMAZE_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_path(
    m: *mut Handle,
    start: Cell,
    goal: Cell,
    path: *mut Cell,
    capacity: usize,
    count: *mut usize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let count = unsafe { result(count, 0) }?;
        // SAFETY: the header's pointer rules.
        let (handle, slots) = unsafe { (object(m)?, output(path, capacity)?) };
        let cells = handle.grid.path(start, goal)?.ok_or(RINGMAZE_NO_PATH)?;
        *count = cells.len();
        if !path.is_null() {
            let slots = slots.get_mut(..*count).ok_or(Error::Buffer)?;
            for (slot, cell) in slots.iter_mut().zip(cells) {
                slot.write(cell);
            }
        }
        Ok(())
    })
}

/// Writes, row by row, each cell's steps from the nearest source. A source gets 0, even on a wall.
/// Any other wall, a cell that is cut off and a cell past max_steps get RINGMAZE_UNREACHED.
/// UINT32_MAX is no cap. out_len counts elements, and is at least rows * cols. Sources may repeat,
/// and there may be none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_distances(
    m: *mut Handle,
    sources: *const Cell,
    source_count: usize,
    max_steps: u32,
    out: *mut u32,
    out_len: usize,
) -> Status {
    status(|| {
        check(out)?;
        // SAFETY: the header's pointer rules.
        let (handle, sources, out) =
            unsafe { (object(m)?, input(sources, source_count)?, output(out, out_len)?) };
        handle.grid.check(sources)?;
        let out = out.get_mut(..handle.grid.cells()).ok_or(Error::Buffer)?;
        Ok(handle.grid.distances(sources, max_steps, filled(out, 0))?)
    })
}
