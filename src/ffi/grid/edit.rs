//! Setting a handle's walls, fences, costs and moves.

use super::handle::Handle;
use crate::ffi::pointer::{check, longest, object};
use crate::ffi::status::{Status, status};
use crate::{Cell, Error, Grid};
use core::ffi::c_int;
use core::slice;

/// Replaces every cell: 0 is open, anything else a wall. stride counts elements from one row to
/// the next. The cells are copied, and what lies between the rows is not read. Fences, costs and
/// moves stay.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED or _STRIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_ints(
    m: *mut Handle,
    cells: *const c_int,
    stride: usize,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe { load(m, cells, stride) }
}

/// The same, from a byte a cell.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED or _STRIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_bytes(
    m: *mut Handle,
    cells: *const u8,
    stride: usize,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe { load(m, cells, stride) }
}

/// Makes one cell a wall, or opens it if wall is 0.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED or _OUTSIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_wall(m: *mut Handle, cell: Cell, wall: c_int) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_wall(cell, wall != 0)?))
}

/// Puts up the fence between two neighbours, or takes it down if closed is 0. A fence blocks both
/// ways. Needs RINGMAZE_FENCES.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED, _OUTSIDE or
/// _NOT_NEIGHBOURS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_fence(
    m: *mut Handle,
    a: Cell,
    b: Cell,
    closed: c_int,
) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_fence(a, b, closed != 0)?))
}

/// Replaces every fence, from a byte a cell. The fence below a cell is up if the byte has any of
/// down_bits, and the one to its right if it has any of right_bits. stride is as in
/// ringmaze_load_ints. Walls and costs stay. Needs RINGMAZE_FENCES.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _STRIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_fences(
    m: *mut Handle,
    cells: *const u8,
    stride: usize,
    down_bits: u8,
    right_bits: u8,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let grid = &mut unsafe { object(m) }?.grid;
        // SAFETY: the header's pointer rules.
        Ok(grid.load_fence_rows(unsafe { rows(grid, cells, stride) }?, [down_bits, right_bits])?)
    })
}

/// Sets what the two kinds of step cost: any pair from 1 to 65535. At first both are 1. 70 and 99
/// are close to true lengths. Needs RINGMAZE_COSTS.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _STEP_COST.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_step_costs(
    m: *mut Handle,
    straight: u32,
    diagonal: u32,
) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_step_costs(straight, diagonal)?))
}

/// Replaces every cell, as ringmaze_set_cost would. stride is as in ringmaze_load_ints.
/// Needs RINGMAZE_COSTS.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _STRIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_costs(
    m: *mut Handle,
    costs: *const u8,
    stride: usize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let grid = &mut unsafe { object(m) }?.grid;
        // SAFETY: the header's pointer rules.
        Ok(grid.load_cost_rows(unsafe { rows(grid, costs, stride) }?)?)
    })
}

/// Opens a cell and gives it a cost, or makes it a wall if cost is 0. A wall that is opened in any
/// other way has the last cost other than 0 that it had. Needs RINGMAZE_COSTS.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _OUTSIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_cost(m: *mut Handle, cell: Cell, cost: u8) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_cost(cell, cost)?))
}

/// Replaces every cell's allowed moves, as ringmaze_set_moves would. stride is as in
/// ringmaze_load_ints. Walls and costs stay. Needs RINGMAZE_MOVES.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _STRIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_moves(
    m: *mut Handle,
    moves: *const u8,
    stride: usize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let grid = &mut unsafe { object(m) }?.grid;
        // SAFETY: the header's pointer rules.
        Ok(grid.load_move_rows(unsafe { rows(grid, moves, stride) }?)?)
    })
}

/// Says which moves from a cell are allowed: RINGMAZE_DOWN and the seven like it, joined with |.
/// Needs RINGMAZE_MOVES.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED or _OUTSIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_moves(m: *mut Handle, cell: Cell, moves: u8) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_moves(cell, moves)?))
}

/// # Safety
/// The header's pointer rules.
unsafe fn load<T: Copy + Into<i64>>(m: *mut Handle, cells: *const T, stride: usize) -> Status {
    status(|| {
        // SAFETY: the caller's promise.
        let grid = &mut unsafe { object(m) }?.grid;
        // SAFETY: the caller's promise.
        grid.load_rows(unsafe { rows(grid, cells, stride) }?);
        Ok(())
    })
}

/// Lends each row of a C array by itself: the padding between them may not be initialised, or may
/// belong to another thread.
///
/// # Safety
/// `first` is null, misaligned, or starts the rows of `grid`, which do not change during `'a`.
unsafe fn rows<'a, T: 'a>(
    grid: &Grid,
    first: *const T,
    stride: usize,
) -> Result<impl Fn(usize) -> &'a [T] + use<'a, T>, Status> {
    if grid.span(stride)? > longest::<T>() {
        return Err(Error::Stride.into());
    }
    check(first)?;
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    Ok(move |row: usize| {
        assert!(row < rows);
        // SAFETY: that row is in the array, which `span` found to be of a possible length.
        unsafe { slice::from_raw_parts(first.add(row * stride), cols) }
    })
}
