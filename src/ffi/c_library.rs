//! All that the library takes from the C library, on every platform.
//!
//! A program's own global replaces any function of the same name, and maze programs do have
//! globals called `exit` or `write`. So the drop-in calls only what such a program cannot define:
//! names that C89's `<stdio.h>` declares, and names that start with an underscore. The exception
//! is `exit`, which runs only for a dialect whose own functions call it.

use core::ptr::null_mut;
pub(super) use functions::{exit, free, malloc};

#[cfg(all(not(bare), any(unix, windows, target_os = "wasi")))]
use libc as functions;

/// The `libc` crate has no functions where there is no operating system, and the shipped archive is
/// built with no crate at all.
#[cfg(any(bare, not(any(unix, windows, target_os = "wasi"))))]
mod functions {
    use core::ffi::{c_char, c_int, c_void};

    #[allow(clippy::upper_case_acronyms)]
    pub type FILE = c_void;

    #[allow(dead_code)] // Each platform takes a part.
    unsafe extern "C" {
        pub fn malloc(size: usize) -> *mut c_void;
        pub fn free(memory: *mut c_void);
        pub fn printf(format: *const c_char, ...) -> c_int;
        pub fn fwrite(items: *const c_void, size: usize, count: usize, file: *mut FILE) -> usize;
        pub fn fflush(file: *mut FILE) -> c_int;
        pub fn exit(status: c_int) -> !;
        pub fn _exit(status: c_int) -> !;
    }
}

// `stdout` and `stderr` are macros, which each C library spells out in its own way.
cfg_select! {
    windows => {
        unsafe extern "C" {
            safe fn __acrt_iob_func(index: core::ffi::c_uint) -> *mut functions::FILE;
        }

        /// Not `printf`: Microsoft's is inline, and has no symbol without a further library.
        pub(super) fn print(text: &[u8]) {
            // SAFETY: `text` is readable for its length, and stream 1 is `stdout`.
            unsafe { functions::fwrite(text.as_ptr().cast(), 1, text.len(), __acrt_iob_func(1)) };
        }

        pub(super) fn print_error(text: &[u8]) {
            // SAFETY: `text` is readable for its length, and stream 2 is `stderr`.
            unsafe { functions::fwrite(text.as_ptr().cast(), 1, text.len(), __acrt_iob_func(2)) };
        }
    }
    any(
        target_os = "linux",
        target_os = "android",
        target_os = "wasi",
        target_os = "freebsd",
        target_vendor = "apple"
    ) => {
        unsafe extern "C" {
            #[cfg_attr(any(target_os = "freebsd", target_vendor = "apple"), link_name = "__stderrp")]
            static mut stderr: *mut functions::FILE;
        }

        pub(super) fn print_error(text: &[u8]) {
            // SAFETY: `text` is readable for its length, and the C library keeps `stderr` valid.
            unsafe { functions::fwrite(text.as_ptr().cast(), 1, text.len(), stderr) };
        }
    }
    _ => {
        unsafe extern "C" {
            #[cfg_attr(unix, link_name = "write")]
            fn _write(file: core::ffi::c_int, bytes: *const u8, len: usize) -> isize;
        }

        /// Straight to file 2, as the unbuffered `stderr` would write it.
        pub(super) fn print_error(text: &[u8]) {
            // SAFETY: `text` is readable for its length.
            unsafe { _write(2, text.as_ptr(), text.len()) };
        }
    }
}

/// Prints through C's `stdout` buffer, so that our output and the program's keep their order.
#[cfg(not(windows))]
pub(super) fn print(text: &[u8]) {
    let len = text.len().try_into().unwrap_or(core::ffi::c_int::MAX);
    // SAFETY: the precision keeps `printf` within `text`.
    unsafe { functions::printf(c"%.*s".as_ptr(), len, text.as_ptr()) };
}

/// Ends the process with status 1, once its output is written. Runs no `atexit` handler.
pub(super) fn fail() -> ! {
    // SAFETY: a null stream means every stream, and `_exit` has no preconditions.
    unsafe {
        functions::fflush(null_mut());
        functions::_exit(1)
    }
}
