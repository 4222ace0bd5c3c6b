//! Searches on a grid in the caller's memory.
//!
//! | Part | Job |
//! |---|---|
//! | `grid`, `queries` | The public API: it checks arguments, and calls a search |
//! | `layout`, `terrain`, `workspace`, `sets` | The memory: how it is divided, the walls, the scratch space, and what is built in it |
//! | `shape`, `tile` | Geometry |
//! | `tiles` | The searches in which every step costs 1 |
//! | `weighted` | The searches with diagonals or costs |
//! | `ruled` | Sends a grid with rules to one or the other |
//! | `regions`, `marks` | Two small searches that need neither |
//! | `route` | A path as every search leaves it |
//! | `cpu` | Vector instructions |

mod cpu;
mod grid;
mod layout;
mod marks;
mod queries;
mod regions;
mod route;
mod ruled;
mod sets;
mod shape;
mod terrain;
mod tile;
mod tiles;
mod weighted;
mod workspace;

pub use grid::Grid;
pub use queries::UNREACHED;
pub use route::Path;
