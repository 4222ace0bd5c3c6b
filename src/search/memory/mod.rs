//! What a grid stores, and the scratch space of its searches.
//!
//! | File | Job |
//! |---|---|
//! | `layout` | Divides the caller's bytes among the three parts of a [`State`](layout::State) |
//! | `terrain`, `walls` | Walls and fences: a cell at a time, and a tile at a time |
//! | `workspace`, `sets`, `route` | The scratch space of every grid, and what is built in it |
//! | `weighted`, `costs`, `lines`, `nodes`, `buckets` | What diagonals, costs or moves add |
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
use terrain::Terrain;

/// Gets a cell and its distance, and says whether the search goes on.
pub type OnReach<'a> = &'a mut dyn FnMut(Cell, u32) -> ControlFlow<()>;

/// A request for distances. `out` has a slot for each cell, and starts as all `UNREACHED`.
pub struct Field<'a> {
    pub sources: &'a [Cell],
    pub max: u32,
    pub out: &'a mut [u32],
    /// Whether the distances are those *to* the sources, so that moves are followed backward.
    pub is_reversed: bool,
}

impl<'a> Field<'a> {
    /// The sources that a search starts from. A move can leave a wall, but not end on one.
    #[inline(always)]
    pub fn sources<'t>(&self, terrain: &'t Terrain) -> impl Iterator<Item = Cell> + use<'a, 't> {
        let is_reversed = self.is_reversed;
        self.sources.iter().copied().filter(move |&source| !is_reversed || terrain.is_open(source))
    }
}
