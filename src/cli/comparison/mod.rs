//! Whole runs of a program on its own functions and on the library's, held against each other.

mod builds;
mod difference;
mod filling;
mod header;
mod judge;
mod plan;
mod probe;
mod survey;

pub use builds::{Builds, NotWithLibrary};
pub use header::Header;
pub use judge::Overrun;
pub use plan::{Experiment, Plan};
pub use survey::{Effort, Finding, Tally, Verdict, survey};
