//! The bits of a cell's byte under [`Rules::MOVES`](crate::Rules::MOVES). Each allows one move from
//! that cell. Down is to the next row, and right is to the next column.

#![allow(missing_docs, reason = "each name is its move")]

use crate::way::Steps;

pub const DOWN: u8 = 1;
pub const UP: u8 = 2;
pub const RIGHT: u8 = 4;
pub const LEFT: u8 = 8;
pub const DOWN_RIGHT: u8 = 16;
pub const DOWN_LEFT: u8 = 32;
pub const UP_RIGHT: u8 = 64;
pub const UP_LEFT: u8 = 128;

/// The same moves in the order of [`Steps`], where each is next to its opposite.
#[inline(always)]
pub(crate) const fn as_steps(moves: u8) -> Steps {
    let (moved_up, moved_down) = (DOWN_LEFT | UP_RIGHT, UP_LEFT);
    let kept = moves & !(moved_up | moved_down);
    Steps::from_index((kept | (moves & moved_up) << 1 | (moves & moved_down) >> 2) as usize)
}
