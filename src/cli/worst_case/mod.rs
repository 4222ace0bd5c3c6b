//! The search for the maze that needs the most slots, and the proof of a size that is always
//! enough.
//!
//! [`Bracket`] does both for a [`Board`]. [`Setting`] does both for a user's program.

mod anneal;
mod board;
mod bound;
mod bracket;
mod climb;
mod exhaust;
mod history;
mod layers;
mod setting;
#[cfg(test)]
mod tests;

pub use anneal::anneal_by;
pub use board::{Board, MAX_SIDE, Openings, WallKind};
pub use bracket::{Bracket, Budget};
pub use setting::Setting;
