//! Borrows what C points to.
//!
//! A Rust reference promises that its target is initialised, and C's outputs seldom are. So an
//! output is borrowed as [`MaybeUninit`], and is a plain reference only once it has been written.

use super::status::{RINGMAZE_ERROR_MISALIGNED, RINGMAZE_ERROR_NULL, Status};
use core::mem::MaybeUninit;
use core::slice;

/// Everything that can be checked about a pointer.
#[inline]
pub(super) fn check<T>(pointer: *const T) -> Result<(), Status> {
    if pointer.is_null() {
        Err(RINGMAZE_ERROR_NULL)
    } else if !pointer.is_aligned() {
        Err(RINGMAZE_ERROR_MISALIGNED)
    } else {
        Ok(())
    }
}

/// # Safety
/// `pointer` is null, misaligned, or points to an initialised `T` that nothing else uses in `'a`.
pub(super) unsafe fn object<'a, T>(pointer: *mut T) -> Result<&'a mut T, Status> {
    check(pointer)?;
    // SAFETY: it is neither null nor misaligned; the caller vouches for the rest.
    Ok(unsafe { &mut *pointer })
}

/// A single output, set to what it holds if the call fails.
///
/// # Safety
/// `pointer` is null, misaligned, or points to room for a `T` that nothing else uses during `'a`.
pub(super) unsafe fn result<'a, T>(pointer: *mut T, blank: T) -> Result<&'a mut T, Status> {
    // SAFETY: any bytes are an initialised `MaybeUninit`; the caller vouches for the rest.
    Ok(unsafe { object(pointer.cast::<MaybeUninit<T>>()) }?.write(blank))
}

/// An array to read. With `len` 0 the pointer may be null.
///
/// # Safety
/// `pointer` is null, misaligned, or points to `len` initialised elements that do not change
/// during `'a`.
pub(super) unsafe fn input<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T], Status> {
    if len == 0 {
        return Ok(&[]);
    }
    check(pointer)?;
    // SAFETY: it is neither null nor misaligned; the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(pointer, len.min(longest::<T>())) })
}

/// An array to write. With `len` 0 the pointer may be null.
///
/// # Safety
/// `pointer` is null, misaligned, or points to room for `len` elements that nothing else uses
/// during `'a`.
pub(super) unsafe fn output<'a, T>(
    pointer: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], Status> {
    if len == 0 {
        return Ok(&mut []);
    }
    check(pointer)?;
    // SAFETY: it is neither null nor misaligned; the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), len.min(longest::<T>())) })
}

/// An array to read and write. With `len` 0 the pointer may be null.
///
/// # Safety
/// As for [`output`], and the elements are initialised.
pub(super) unsafe fn update<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T], Status> {
    // SAFETY: the caller's promise.
    unsafe { Ok(output(pointer, len)?.assume_init_mut()) }
}

/// Sets every element of an output, so that the core can read it too.
pub(super) fn filled<T: Copy>(slots: &mut [MaybeUninit<T>], value: T) -> &mut [T] {
    // Firmware's `memset` is slower than the unrolled loop that an unknown value gets.
    let hides_value = cfg!(target_os = "none") && size_of::<T>() > 1;
    slots.fill(MaybeUninit::new(if hides_value { core::hint::black_box(value) } else { value }));
    // SAFETY: every element was just written.
    unsafe { slots.assume_init_mut() }
}

/// The most elements that an array can have.
pub(super) const fn longest<T>() -> usize {
    isize::MAX as usize / size_of::<T>()
}
