//! A user's C program. No C is parsed: the compiler and experiments tell all.
//!
//! [`Program`] lists the globals and functions that have the right types. [`try_searches`] runs the
//! program to find which of them are its queue, and [`Search::find_maze`] to find which is its
//! maze.

mod addresses;
mod build_error;
mod events;
mod finder;
mod imports;
mod maze_finder;
mod mazes;
mod notation;
mod outline;
mod recorder;
mod refusal;
mod role;
mod run;
mod sources;
mod symbols;
mod table;

pub use addresses::Addresses;
pub use build_error::{binds_by_hand, blame, explain, mentions};
pub use events::{Event, Pass, are_neighbours, dequeued, enqueued, offset, passes};
pub use finder::{Names, Search, names, try_searches};
pub use imports::{is_observed, source_name};
pub use maze_finder::FoundMaze;
pub use mazes::Mazes;
pub use notation::Progress;
pub use outline::{Aggregate, Array, Program, Queue, trial_order};
pub use recorder::{BadIndex, Drained, Failure, Fill, Finish, Forgery, Mode, Recorder, Recording};
pub use refusal::Refusal;
pub(crate) use refusal::refuse;
pub use role::Role;
pub use run::{Limits, MAZE_FILE_C, Manner, Output, Run, Runner, quote};
pub use sources::Sources;
pub use symbols::{Kind, Symbol, Symbols, Uses};
pub use table::Table;
