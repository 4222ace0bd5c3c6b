//! Grid search for C programs, and an exact drop-in for a ring-queue maze solver.

#![no_std]

// A static library needs a panic handler, and nothing else is taken from `std`. The Makefile's
// `--cfg bare` build has its own. That is no feature, as it would break any Rust program.
#[cfg(not(bare))]
extern crate std;

mod cell;
mod error;
#[allow(unsafe_code)]
mod ffi;
pub mod legacy;
pub mod ring;
mod search;
mod sizing;
mod way;

pub use cell::{Cell, MAX_CELLS, MAX_SIDE, cell_count};
pub use error::Error;
pub use search::{Grid, Path, UNREACHED};
#[doc(hidden)]
pub use sizing::PlainSearch;
pub use sizing::{Layer, Order, Sizing};
