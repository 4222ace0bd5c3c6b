//! Searches on a grid in the caller's memory. docs/architecture.md says how the kernels fit
//! together, and each kernel's file opens with its invariant.

#[allow(unsafe_code)]
mod cpu;
mod distances;
mod flood;
mod grid;
mod marks;
mod path;
mod queue;
mod rounds;
mod scratch;
mod tile;

pub use distances::UNREACHED;
pub use grid::Grid;
pub use path::Path;
