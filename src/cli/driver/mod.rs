//! Calls a program's functions one at a time, on any state, and records all that each call does.

mod builds;
mod call;
mod counters;
mod experiments;
mod parts;

pub use builds::Drivers;
pub use call::{CallEnd, Counters, Effect, Trial, TrialCall, point, trim};
pub use experiments::{Driver, Record, UNSET};
pub use parts::{GlobalArray, Parts};
