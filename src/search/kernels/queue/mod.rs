//! A queue search on a byte for each cell. It is for corridors and dense noise, where a tile or a
//! square has too few connected cells to pay for a visit, and for CPUs without lanes.
//!
//! The walls are first unpacked into bytes, as [`byte_grid`] lays them out. In a maze, no CPU can
//! predict which neighbours of a cell are free, so nothing branches on that. The four bytes make a
//! number, a table gives the offsets of just the free ones, and one store adds those to the queue:
//!
//! ```text
//!   free neighbours    down and right           The queue ends at b. Four entries are
//!   from the table     D R - -                  written after it, and two of them are kept.
//!   the queue          a b [D R] - -
//! ```
//!
//! | File | Finds |
//! |---|---|
//! | `distances` | Distances where every step costs 1, a layer at a time |
//! | `path` | A path, the same way from both ends |
//! | `dial` | Distances with small costs, a bucket at a time |
//!
//! Invariant: a cell's [`FREE`] bit is cleared as it is queued, so only a repeated source is queued
//! twice. None of these searches knows fences.

mod byte_grid;
pub mod dial;
mod distances;
mod layers;
mod neighbours;
mod path;

pub use distances::distances;
pub use path::path;
