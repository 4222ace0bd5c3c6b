//! Searches on a grid in the caller's memory. There are four floors, and each uses only those below.
//!
//! | Floor | Job |
//! |---|---|
//! | [`api`] | Checks arguments, and chooses a kernel |
//! | [`kernels`] | The searches. None knows of another |
//! | [`memory`] | What a grid stores, and the scratch space of its searches |
//! | [`primitives`] | Geometry, the rule of a move, words and vector lanes |

mod api;
mod kernels;
mod memory;
mod primitives;
#[cfg(test)]
mod tests;

pub use api::Grid;
pub use memory::route::Path;
pub(crate) use memory::route::Route;

/// The distance of a cell that no source reaches.
pub const UNREACHED: u32 = u32::MAX;
