//! The searches. None knows of another: the [API](super::api) chooses among them.
//!
//! | Kernel | Finds | Works on |
//! |---|---|---|
//! | `flood` | Whether two cells are connected | Tiles of bits |
//! | `rounds` | Distances and paths, where every step costs 1 | Tiles of bits |
//! | `queue` | The same, where tiles do not pay | Cells |
//! | `plain` | Distances by straight steps, in the least code | Cells |
//! | `best_first` | Distances and paths, with diagonals or costs | Cells |
//! | `sweeps` | The same with uneven costs, where the CPU has vector lanes | Squares of distances |
//! | `jumps` | Paths by eight steps, where all cells cost the same | Lines of bits |
//! | `regions` | Connected regions | Runs of cells |
//! | `marks` | The next cells, for a caller with its own queue | Cells |

pub mod best_first;
pub mod flood;
pub mod jumps;
pub mod marks;
pub mod plain;
pub mod queue;
pub mod regions;
pub mod rounds;
pub mod sweeps;
