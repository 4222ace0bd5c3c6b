//! Geometry, the rule of a move, words and vector lanes. Nothing here knows how a grid is stored.

pub mod bytes;
pub mod cpu;
#[allow(unsafe_code)]
pub mod lanes;
pub mod moves;
pub mod shape;
pub mod tile;

/// Whether to spend code on faster copies of a loop. A small machine is short of flash, and has
/// too few registers to gain from them. The answers are the same.
pub const FAVOURS_SPEED: bool = usize::BITS >= 64;

/// Whether this is a microcontroller. Words of 64 bits do not pay there, and every kernel that a
/// program links counts.
pub const FAVOURS_FLASH: bool = !FAVOURS_SPEED && cfg!(target_os = "none");
