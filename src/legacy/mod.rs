//! The original's four functions, over its five globals. Output goes to a `print` callback.
//!
//! The original is one dialect of a family of programs, and one implementation serves them all.
//!
//! Nothing here indexes or unwraps. With no path to a panic, the drop-in links none of Rust's
//! runtime, whichever archive it comes from. Every program that uses the drop-in links all of it,
//! so a function with several callers is `#[inline(never)]`, to keep it small.

/// cbindgen:ignore
pub mod choices;
/// cbindgen:ignore
pub mod dialect;
/// cbindgen:ignore
pub mod machine;
pub(crate) mod print_buffer;

use core::ffi::c_int;

/// A place in the maze, as the queue holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// From 0, at the top.
    pub row: c_int,
    /// From 0, at the left.
    pub col: c_int,
}
