//! Making and freeing a handle.

use super::memory::{RINGMAZE_HANDLE_BYTES_, size};
use crate::ffi::c_library;
use crate::ffi::pointer::{check, filled, object, output, result};
use crate::ffi::status::{RINGMAZE_ERROR_NO_MEMORY, Status, status};
use crate::{Error, Grid, Rules};
use core::ffi::c_void;
use core::ptr::null_mut;

/// A grid's walls and the scratch space of its searches. Every search writes to it, so a handle
/// is for one thread at a time. Separate handles share nothing.
pub struct Handle {
    pub(super) grid: Grid<'static>,
    /// Whether the memory came from `malloc`.
    owned: bool,
}

const _: () = assert!(
    size_of::<Handle>() <= RINGMAZE_HANDLE_BYTES_ && align_of::<Handle>() <= align_of::<u64>()
);

/// Allocates a grid with no walls. Nothing allocates after this. On an error, *out is NULL.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _EMPTY, _TOO_LARGE or _NO_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_new(rows: u32, cols: u32, out: *mut *mut Handle) -> Status {
    let make = |bytes| Grid::new(rows, cols, bytes);
    // SAFETY: the header's pointer rules.
    unsafe { allocate(size(rows, cols, Rules::NONE), make, out) }
}

/// The same, with rules: 0, or the RINGMAZE_ rules above joined with |. The grid has no fences, and
/// every cost is 1. A program that calls neither this nor ringmaze_init_with links no code for
/// diagonals, costs or moves.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _EMPTY, _TOO_LARGE, _RULES or
/// _NO_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_new_with(
    rows: u32,
    cols: u32,
    rules: u32,
    out: *mut *mut Handle,
) -> Status {
    let rules = Rules::from_bits(rules);
    let make = |bytes| Grid::new_with(rows, cols, rules, bytes);
    // SAFETY: the header's pointer rules.
    unsafe { allocate(size(rows, cols, rules), make, out) }
}

/// Frees an allocated handle. Does nothing with NULL, or with a handle in the caller's memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_free(m: *mut Handle) {
    // SAFETY: the header's pointer rules; an owned handle is the start of a `malloc` block.
    unsafe {
        if object(m).is_ok_and(|handle| handle.owned) {
            c_library::free(m.cast());
        }
    }
}

/// Like ringmaze_new, but in the caller's memory: aligned for a uint64_t, with any contents. It
/// must not be moved, copied or otherwise used for as long as the handle is.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _EMPTY, _TOO_LARGE or _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_init(
    memory: *mut c_void,
    size: usize,
    rows: u32,
    cols: u32,
    out: *mut *mut Handle,
) -> Status {
    let make = |bytes| Grid::new(rows, cols, bytes);
    // SAFETY: the header's pointer rules.
    unsafe { adopt(memory, size, self::size(rows, cols, Rules::NONE), make, out) }
}

/// The same, with rules as in ringmaze_new_with.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _EMPTY, _TOO_LARGE, _RULES or
/// _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_init_with(
    memory: *mut c_void,
    size: usize,
    rows: u32,
    cols: u32,
    rules: u32,
    out: *mut *mut Handle,
) -> Status {
    let rules = Rules::from_bits(rules);
    let make = |bytes| Grid::new_with(rows, cols, rules, bytes);
    // SAFETY: the header's pointer rules.
    unsafe { adopt(memory, size, self::size(rows, cols, rules), make, out) }
}

/// ringmaze_init_with for RINGMAZE_FENCES, in the same memory. It links no code for other rules.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _EMPTY, _TOO_LARGE or _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_init_fences(
    memory: *mut c_void,
    size: usize,
    rows: u32,
    cols: u32,
    out: *mut *mut Handle,
) -> Status {
    let make = |bytes| Grid::new_fenced(rows, cols, bytes);
    // SAFETY: the header's pointer rules.
    unsafe { adopt(memory, size, self::size(rows, cols, Rules::FENCES), make, out) }
}

/// Makes a grid in the bytes after a handle.
trait Make: FnOnce(&'static mut [u8]) -> Result<Grid<'static>, Error> {}
impl<F: FnOnce(&'static mut [u8]) -> Result<Grid<'static>, Error>> Make for F {}

/// # Safety
/// The header's pointer rules.
unsafe fn allocate(needed: Result<usize, Error>, make: impl Make, out: *mut *mut Handle) -> Status {
    status(|| {
        // SAFETY: the caller's promise.
        let (out, needed) = (unsafe { result(out, null_mut()) }?, needed?);
        // SAFETY: `malloc` takes any size.
        let memory = unsafe { c_library::malloc(needed) };
        if memory.is_null() {
            return Err(RINGMAZE_ERROR_NO_MEMORY);
        }
        // SAFETY: the memory is fresh, long enough and aligned for anything.
        *out = unsafe { place(memory, needed, make, true) }?;
        Ok(())
    })
}

/// # Safety
/// The header's pointer rules, and `memory` is ours for as long as the handle is used.
unsafe fn adopt(
    memory: *mut c_void,
    size: usize,
    needed: Result<usize, Error>,
    make: impl Make,
    out: *mut *mut Handle,
) -> Status {
    status(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { result(out, null_mut()) }?;
        check(memory.cast::<u64>())?;
        let needed = needed?;
        if size < needed {
            return Err(Error::Buffer.into());
        }
        // SAFETY: the memory is aligned and long enough, and the caller has given it up.
        *out = unsafe { place(memory, needed, make, false) }?;
        Ok(())
    })
}

/// # Safety
/// `memory` is aligned for a handle, `size` long, and ours for as long as the handle is used.
unsafe fn place(
    memory: *mut c_void,
    size: usize,
    make: impl Make,
    owned: bool,
) -> Result<*mut Handle, Status> {
    let handle = memory.cast::<Handle>();
    // SAFETY: the handle and the grid's bytes are separate parts of `memory`.
    unsafe {
        let bytes =
            output(memory.cast::<u8>().add(RINGMAZE_HANDLE_BYTES_), size - RINGMAZE_HANDLE_BYTES_)?;
        handle.write(Handle { grid: make(filled(bytes, 0))?, owned });
    }
    Ok(handle)
}
