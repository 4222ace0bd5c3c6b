//! The questions about paths, and about the cells around one.

use super::handle::Handle;
use crate::ffi::pointer::{input, object, output, result};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::search::Route;
use crate::{Cell, Error, Grid, Reach, UNREACHED};
use core::mem::MaybeUninit;

/// Says whether there is a path from start to goal. Under RINGMAZE_MOVES, it takes as long as
/// finding that path.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED or _OUTSIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_reachable(m: *mut Handle, start: Cell, goal: Cell) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let found = unsafe { object(m) }?.grid.reachable(start, goal)?;
        found.then_some(()).ok_or(RINGMAZE_NO_PATH)
    })
}

/// Writes a shortest path, start and goal included, and sets *count to its cells. The same grid
/// and ends give the same path on every CPU.
///
/// If capacity is too small, sets *count, writes no cells and returns RINGMAZE_ERROR_BUFFER. With
/// path NULL and capacity 0 it only counts, and that is no error. Otherwise, *count is 0 unless
/// the status is RINGMAZE_OK.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE, _BUFFER
/// or _TOO_FAR.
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
        let route = handle.grid.route(start, goal)?.ok_or(RINGMAZE_NO_PATH)?;
        write_path(&handle.grid, (start, &route), (!path.is_null()).then_some(slots), count)
    })
}

/// Writes a shortest path to whichever of the goals is nearest, and sets *distance to its length.
/// path, capacity and count are as in ringmaze_path. If *count is 0, *distance is
/// RINGMAZE_UNREACHED. With one goal it is as fast as ringmaze_path, and so is the way to get a
/// path's cost. With more, it takes time by the cells that are nearer than the nearest.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE, _BUFFER
/// or _TOO_FAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_nearest(
    m: *mut Handle,
    start: Cell,
    goals: *const Cell,
    goal_count: usize,
    path: *mut Cell,
    capacity: usize,
    count: *mut usize,
    distance: *mut u32,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (count, distance) = unsafe { (result(count, 0), result(distance, UNREACHED)) };
        let (count, distance) = (count?, distance?);
        // SAFETY: the header's pointer rules.
        let (handle, goals, slots) =
            unsafe { (object(m)?, input(goals, goal_count)?, output(path, capacity)?) };
        let route = handle.grid.route_to_nearest(start, goals)?.ok_or(RINGMAZE_NO_PATH)?;
        *distance = route.distance;
        write_path(&handle.grid, (start, &route), (!path.is_null()).then_some(slots), count)
    })
}

/// Writes every cell up to max_distance from start, nearest first, beginning with start itself.
/// UINT32_MAX is no cap. It takes time by those cells, whatever the grid's size.
///
/// *count is the entries needed. If capacity is less, the nearest that fit are written, and the
/// status is RINGMAZE_ERROR_BUFFER. With out NULL and capacity 0 it only counts, and that is no
/// error. After any other error, *count is 0.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE, _BUFFER or _TOO_FAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_within(
    m: *mut Handle,
    start: Cell,
    max_distance: u32,
    out: *mut Reach,
    capacity: usize,
    count: *mut usize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (count, handle, slots) =
            unsafe { (result(count, 0)?, object(m)?, output(out, capacity)?) };
        let (room, mut slots, mut left_out) = (slots.len(), slots.iter_mut(), 0);
        handle.grid.within(start, max_distance, |reach| match slots.next() {
            Some(slot) => _ = slot.write(reach),
            None => left_out += 1,
        })?;
        *count = room - slots.len() + left_out;
        (out.is_null() || left_out == 0).then_some(()).ok_or(Error::Buffer.into())
    })
}

/// Without `slots`, it only counts. It is out of line so that a path is on the stack only once
/// the search has left it.
#[inline(never)]
fn write_path(
    grid: &Grid,
    (start, route): (Cell, &Route),
    slots: Option<&mut [MaybeUninit<Cell>]>,
    count: &mut usize,
) -> Result<(), Status> {
    let cells = grid.follow(start, *route);
    *count = cells.len();
    if let Some(slots) = slots {
        let slots = slots.get_mut(..*count).ok_or(Error::Buffer)?;
        for (slot, cell) in slots.iter_mut().zip(cells) {
            slot.write(cell);
        }
    }
    Ok(())
}
