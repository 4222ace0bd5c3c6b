//! Grid search for C programs, and an exact drop-in for a ring-queue maze solver.

#![cfg_attr(not(test), no_std)]

// A static library needs a panic handler, and nothing else is taken from `std`. The shipped
// archive's `--cfg bare` build has its own. That is no feature, as it would break any Rust program.
#[cfg(not(bare))]
extern crate std;

// The kernels' own tests share the maps of those in `tests/`.
#[cfg(test)]
extern crate self as ringmaze;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/common/maps.rs"]
mod maps;

mod cell;
mod error;
#[allow(unsafe_code)]
mod ffi;
#[doc(hidden)]
pub mod internal;
#[allow(missing_docs, reason = "public only through `internal`")]
mod legacy;
pub mod moves;
mod rules;
mod search;
mod sizing;
mod way;

pub use cell::{Cell, MAX_CELLS, MAX_SIDE, Reach, cell_count};
pub use error::Error;
pub use rules::Rules;
pub use search::{Grid, Path, UNREACHED};
pub use sizing::{Layer, Order, Sizing};
