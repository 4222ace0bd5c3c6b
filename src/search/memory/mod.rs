//! What a grid stores, and the scratch space of its searches.
//!
//! | File | Job |
//! |---|---|
//! | `layout` | Divides the caller's bytes among the three parts of a [`State`](layout::State) |
//! | `terrain`, `walls` | Walls and fences: a cell at a time, and a tile at a time |
//! | `workspace`, `sets`, `route` | The scratch space of every grid, and what is built in it |
//! | `weighted`, `costs`, `lines`, `nodes`, `buckets` | What diagonals or costs add |
//! | `moves`, `walk_back` | Those as a search reads them, and a path from its distances |

pub mod buckets;
pub mod costs;
pub mod layout;
pub mod lines;
pub mod moves;
pub mod nodes;
pub mod route;
pub mod sets;
pub mod terrain;
pub mod walk_back;
pub mod walls;
pub mod weighted;
pub mod workspace;

use crate::Cell;
use core::ops::ControlFlow;

/// Gets a cell and its distance, and says whether the search goes on.
pub type OnReach<'a> = &'a mut dyn FnMut(Cell, u32) -> ControlFlow<()>;

/// A request for distances. `out` has a slot for each cell, and starts as all `UNREACHED`.
pub struct Field<'a> {
    pub sources: &'a [Cell],
    pub max: u32,
    pub out: &'a mut [u32],
}
