//! Whole runs of a program on its own functions and on the library's, held against each other.

mod builds;
mod difference;
mod filling;
mod judge;
mod survey;

pub use builds::{Builds, NotWithLibrary};
pub use judge::Overrun;
pub use survey::{Effort, Finding, Tally, Verdict, survey};
