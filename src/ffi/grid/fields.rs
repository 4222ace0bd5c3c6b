//! The questions that read or write a number for every cell.

use super::handle::Handle;
use crate::ffi::pointer::{check, filled, input, object, output, result, update};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::{Cell, Error, UNREACHED};

/// Writes, row by row, each cell's distance from the nearest source. A source gets 0, even on a
/// wall. Any other wall, a cell that is cut off and a cell past max_steps get RINGMAZE_UNREACHED.
/// max_steps is a total cost if there are costs, and UINT32_MAX is no cap. out_len counts elements,
/// and is at least rows * cols. Sources may repeat, and there may be none. After
/// RINGMAZE_ERROR_TOO_FAR, the distances that fit are written.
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
        Ok(handle.grid.distances_unchecked(sources, max_steps, filled(out, UNREACHED))?)
    })
}

/// Labels, row by row, each cell with its connected region, and sets *count to how many there are.
/// They are numbered from 1 in the order of their first cells. A wall gets 0. len is at least
/// rows * cols.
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
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_downhill(
    m: *mut Handle,
    field: *const u32,
    len: usize,
    from: Cell,
    to: *mut Cell,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (to, Handle { grid, .. }) = unsafe { (result(to, from)?, object(m)?) };
        check(field)?;
        // SAFETY: the header's pointer rules; no more is borrowed than the cells' own values.
        let field = unsafe { input(field, len.min(grid.cells())) }?;
        *to = grid.downhill(field, from)?.ok_or(RINGMAZE_NO_PATH)?;
        Ok(())
    })
}
