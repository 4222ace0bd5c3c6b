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

#[cfg(test)]
thread_local! {
    pub static WORK: core::cell::Cell<u64> = const { core::cell::Cell::new(0) };
}

/// Marks a bounded piece of a kernel's work. Tests count these, to see how a search's cost grows.
#[inline(always)]
pub fn count_work() {
    #[cfg(test)]
    WORK.set(WORK.get() + 1);
}
