//! The searches. None knows of another: the [API](super::api) chooses among them.
//!
//! | Kernel | Finds | Works on |
//! |---|---|---|
//! | `flood` | Whether two cells are connected | Tiles of bits |
//! | `rounds` | Paths and nearby cells, where every step costs 1 | Tiles of bits |
//! | `sweeps` | Distances under any rule, and paths with costs, where the CPU has vector lanes | Squares of distances |
//! | `queue` | Distances and paths where tiles and squares do not pay | Cells |
//! | `plain` | Distances where every step costs 1, in the least code | Cells |
//! | `best_first` | Every query with diagonals, costs or moves, on any CPU | Cells |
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
