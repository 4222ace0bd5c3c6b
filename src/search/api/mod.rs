//! The public API, and the choice of a kernel for each call.
//!
//! | File | Job |
//! |---|---|
//! | `grid`, `queries` | Check the arguments of each edit, and of each question |
//! | `table` | What a grid with rules calls |
//! | `even` | Notices that a grid with costs needs only its steps counted |
//! | `unit`, `weighted` | Choose a kernel: where every step costs 1, and with diagonals, costs or moves |
//! | `guess` | How far a search will go, and what the walls are like |
//! | `jumping` | Gives jump points and a flood their turns |

pub mod even;
mod grid;
mod guess;
mod jumping;
mod queries;
mod table;
pub mod unit;
pub mod weighted;

pub use grid::Grid;
