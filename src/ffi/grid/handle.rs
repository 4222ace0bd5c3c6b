//! Making and freeing a handle, and setting its walls.

use crate::ffi::pointer::{check, filled, input, longest, object, output, result};
use crate::ffi::status::{RINGMAZE_ERROR_NO_MEMORY, Status, status};
use crate::{Cell, Error, Grid};
use core::ffi::{c_int, c_void};
use core::ptr::null_mut;

/// A grid's walls and the scratch space of its searches. Every search writes to it, so a handle
/// is for one thread at a time. Separate handles share nothing.
pub struct Handle {
    pub(super) grid: Grid<'static>,
    /// Whether the memory came from `malloc`.
    owned: bool,
}

/// A handle's memory starts with the handle. RINGMAZE_MEMORY_SIZE repeats this number.
const HEADER: usize = 128;
const _: () = assert!(size_of::<Handle>() <= HEADER && align_of::<Handle>() <= 8);

/// Allocates a grid with no walls. Nothing allocates after this. On an error, *out is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_new(rows: u32, cols: u32, out: *mut *mut Handle) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let out = unsafe { result(out, null_mut()) }?;
        let size = HEADER + Grid::memory_size(rows, cols)?;
        // SAFETY: `malloc` takes any size.
        let memory = unsafe { libc::malloc(size) };
        if memory.is_null() {
            return Err(RINGMAZE_ERROR_NO_MEMORY);
        }
        // SAFETY: the memory is fresh, `size` long and aligned for anything.
        *out = unsafe { place(memory, rows, cols, true) }?;
        Ok(())
    })
}

/// Frees a handle from ringmaze_new. Does nothing with NULL, or with a handle from ringmaze_init.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_free(m: *mut Handle) {
    // SAFETY: the header's pointer rules; an owned handle is the start of a `malloc` block.
    unsafe {
        if object(m).is_ok_and(|handle| handle.owned) {
            libc::free(m.cast());
        }
    }
}

/// The bytes that ringmaze_init needs, or 0 if the size is empty or too large.
#[unsafe(no_mangle)]
pub extern "C" fn ringmaze_memory_size(rows: u32, cols: u32) -> usize {
    Grid::memory_size(rows, cols).map_or(0, |size| HEADER + size)
}

/// Like ringmaze_new, but in the caller's memory: aligned to 8 bytes, with any contents. It must
/// not be moved, copied or otherwise used for as long as the handle is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_init(
    memory: *mut c_void,
    size: usize,
    rows: u32,
    cols: u32,
    out: *mut *mut Handle,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let out = unsafe { result(out, null_mut()) }?;
        check(memory.cast::<u64>())?;
        if size < HEADER + Grid::memory_size(rows, cols)? {
            return Err(Error::Buffer.into());
        }
        // SAFETY: the memory is aligned and long enough, and the caller has given it up.
        *out = unsafe { place(memory, rows, cols, false) }?;
        Ok(())
    })
}

/// # Safety
/// `memory` is aligned for a handle, `ringmaze_memory_size` long, and ours while the handle is used.
unsafe fn place(
    memory: *mut c_void,
    rows: u32,
    cols: u32,
    owned: bool,
) -> Result<*mut Handle, Status> {
    let handle = memory.cast::<Handle>();
    // SAFETY: the handle and the grid's bytes are separate parts of `memory`.
    unsafe {
        let bytes = output(memory.cast::<u8>().add(HEADER), Grid::memory_size(rows, cols)?)?;
        handle.write(Handle { grid: Grid::new(rows, cols, filled(bytes, 0))?, owned });
    }
    Ok(handle)
}

/// Replaces every cell: 0 is open, anything else a wall. stride counts elements from one row to
/// the next. The cells are copied.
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
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_load_bytes(
    m: *mut Handle,
    cells: *const u8,
    stride: usize,
) -> Status {
    // SAFETY: the header's pointer rules.
    unsafe { load(m, cells, stride) }
}

/// # Safety
/// The header's pointer rules.
unsafe fn load<T: Copy + Into<i64>>(m: *mut Handle, cells: *const T, stride: usize) -> Status {
    status(|| {
        // SAFETY: the caller's promise.
        let grid = &mut unsafe { object(m) }?.grid;
        let span = grid.span(stride)?;
        if span > longest::<T>() {
            return Err(Error::Stride.into());
        }
        // SAFETY: the array reaches from the first cell to the last.
        Ok(grid.load(unsafe { input(cells, span) }?, stride)?)
    })
}

/// Makes one cell a wall, or opens it if wall is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_set_wall(m: *mut Handle, cell: Cell, wall: c_int) -> Status {
    // SAFETY: the header's pointer rules.
    status(|| Ok(unsafe { object(m) }?.grid.set_wall(cell, wall != 0)?))
}
