//! A user's program as an object. No C is parsed: the compiler and experiments tell all.
//!
//! [`CProgram`] knows its functions and globals, and [`Drivers`] call one function at a time, on any
//! state. [`Probed`] and [`Runner`] run the whole of it, on any [`Maze`].

mod build_error;
mod call;
mod candidates;
mod counters;
mod driver;
mod drivers;
mod imports;
mod maze;
mod outline;
mod parts;
mod probed;
mod refusal;
mod role;
mod run;
mod sources;
mod symbols;

pub use build_error::{binds_by_hand, explain, mentions};
pub use call::{CallEnd, Counters, Effect, Trial, TrialCall, point, trim};
pub use driver::{Driver, Record, UNSET};
pub use drivers::Drivers;
pub use maze::Maze;
pub use outline::CProgram;
pub use parts::Parts;
pub use probed::Probed;
pub use refusal::Refusal;
pub(crate) use refusal::refuse;
pub use role::Role;
pub use run::{ExitReport, Limits, Output, Run, Runner, quote};
pub use sources::Sources;
pub use symbols::{Kind, Symbol, Symbols};
