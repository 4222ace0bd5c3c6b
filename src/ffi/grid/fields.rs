//! The questions that read or write a number for every cell.

use super::handle::Handle;
use crate::ffi::pointer::{check, filled, input, object, output, result, update};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::{Cell, Error, Grid, UNREACHED};

/// Writes, row by row, each cell's distance from the nearest source. A source gets 0, even on a
/// wall. Any other wall, a cell that is cut off and a cell past max_steps get RINGMAZE_UNREACHED.
/// max_steps is a total cost if there are costs, and UINT32_MAX is no cap. out_len counts elements,
/// and is at least rows * cols. Sources may repeat, and there may be none. After
/// RINGMAZE_ERROR_TOO_FAR, the distances that fit are written.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE, _BUFFER or _TOO_FAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_distances(
    m: *mut Handle,
    sources: *const Cell,
    source_count: usize,
    max_steps: u32,
    out: *mut u32,
    out_len: usize,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe {
        measure(m, (sources, source_count), max_steps, (out, out_len), Grid::distances_unchecked)
    }
}

/// As ringmaze_distances, but each open cell's cost to reach the nearest goal. A goal gets 0 even
/// on a wall, but no move enters it there. One such field serves any number of units, each of which
/// follows it with ringmaze_next.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE, _BUFFER or _TOO_FAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_distances_to(
    m: *mut Handle,
    goals: *const Cell,
    goal_count: usize,
    max_distance: u32,
    out: *mut u32,
    out_len: usize,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe {
        measure(m, (goals, goal_count), max_distance, (out, out_len), Grid::distances_to_unchecked)
    }
}

/// Labels, row by row, each cell with its connected region, and sets *count to how many there are.
/// They are numbered from 1 in the order of their first cells. A wall gets 0. len is at least
/// rows * cols. RINGMAZE_MOVES is not allowed, as its moves can be one-way.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_regions(
    m: *mut Handle,
    labels: *mut u32,
    len: usize,
    count: *mut u32,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (count, handle, slots) =
            unsafe { (result(count, 0)?, object(m)?, output(labels, len)?) };
        check(labels)?;
        let slots = slots.get_mut(..handle.grid.cells()).ok_or(Error::Buffer)?;
        *count = handle.grid.regions(filled(slots, 0))?;
        Ok(())
    })
}

/// Takes each value of field other than RINGMAZE_UNREACHED as a source with that head start, even
/// on a wall, and lowers every open cell to its cheapest total. Games make flee maps this way.
/// len is at least rows * cols. After RINGMAZE_ERROR_TOO_FAR, the totals that fit are written.
/// Needs RINGMAZE_COSTS.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED, _BUFFER or _TOO_FAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_spread(m: *mut Handle, field: *mut u32, len: usize) -> Status {
    status(|| {
        check(field)?;
        // SAFETY: the header's pointer rules.
        let grid = &mut unsafe { object(m) }?.grid;
        // SAFETY: the header's pointer rules; no more is borrowed than the cells' own values.
        Ok(grid.spread(unsafe { update(field, len.min(grid.cells())) }?)?)
    })
}

/// Sets *to to the legal move from `from` with the lowest value in field. Of equal values it takes
/// the first: down, up, right, left, then the diagonals. If none is lower than from's own value,
/// the status is RINGMAZE_NO_PATH and *to is from. len is at least rows * cols.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE or
/// _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_downhill(
    m: *mut Handle,
    field: *const u32,
    len: usize,
    from: Cell,
    to: *mut Cell,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe { step(m, (field, len), from, to, Grid::downhill) }
}

/// As ringmaze_downhill, but of the lower neighbours it takes the one whose value plus the cost of
/// the move is least. On a field from ringmaze_distances_to, that follows a cheapest path.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED, _OUTSIDE or
/// _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_next(
    m: *mut Handle,
    field: *const u32,
    len: usize,
    from: Cell,
    to: *mut Cell,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe { step(m, (field, len), from, to, Grid::next) }
}

/// # Safety
/// The header's pointer rules.
#[inline(always)]
unsafe fn measure(
    m: *mut Handle,
    (sources, source_count): (*const Cell, usize),
    max: u32,
    (out, out_len): (*mut u32, usize),
    query: impl FnOnce(&mut Grid<'static>, &[Cell], u32, &mut [u32]) -> Result<(), Error>,
) -> Status {
    status(|| {
        check(out)?;
        // SAFETY: the caller's promise.
        let (Handle { grid, .. }, sources, out) =
            unsafe { (object(m)?, input(sources, source_count)?, output(out, out_len)?) };
        grid.check(sources)?;
        let out = out.get_mut(..grid.cells()).ok_or(Error::Buffer)?;
        Ok(query(grid, sources, max, filled(out, UNREACHED))?)
    })
}

/// # Safety
/// The header's pointer rules.
#[inline(always)]
unsafe fn step(
    m: *mut Handle,
    (field, len): (*const u32, usize),
    from: Cell,
    to: *mut Cell,
    query: impl FnOnce(&Grid<'static>, &[u32], Cell) -> Result<Option<Cell>, Error>,
) -> Status {
    status(|| {
        // SAFETY: the caller's promise.
        let (to, Handle { grid, .. }) = unsafe { (result(to, from)?, object(m)?) };
        check(field)?;
        // SAFETY: the caller's promise; no more is borrowed than the cells' own values.
        let field = unsafe { input(field, len.min(grid.cells())) }?;
        *to = query(grid, field, from)?.ok_or(RINGMAZE_NO_PATH)?;
        Ok(())
    })
}
