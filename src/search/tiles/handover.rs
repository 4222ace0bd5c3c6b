//! Which kernel answers a query for a path or for distances, and when it hands over.
//!
//! Rounds go first. If they fall behind their pace, the cell queue starts again. If that overflows,
//! rounds start again and keep on at any pace. Each choice depends on counts alone, never on time,
//! the CPU or an earlier search, so the same walls and ends always give the same path.

use super::queue::Overflow;
use super::rounds::{Pace, TooSlow};
use crate::search::workspace::{Room, Workspace};

/// The kernel that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Rounds,
    Queue,
    RoundsAtAnyPace,
}

/// The queue knows no fences, so a grid with rules has only rounds.
#[inline(always)]
pub(super) fn answer<const RULED: bool, Q, T>(
    workspace: &mut Workspace,
    mut query: Q,
    (pace, rounds): (Pace, impl Fn(Room, &mut Q, Pace) -> Result<T, TooSlow>),
    queue: impl FnOnce(&mut [u8], &mut Q) -> Result<T, Overflow>,
) -> (T, Kernel) {
    if !RULED {
        if let Ok(answer) = rounds(workspace.room(), &mut query, pace) {
            return (answer, Kernel::Rounds);
        }
        if let Ok(answer) = workspace.with_bytes(|bytes| queue(bytes, &mut query)) {
            return (answer, Kernel::Queue);
        }
    }
    let Ok(answer) = rounds(workspace.room(), &mut query, Pace::ANY) else {
        unreachable!("rounds at any pace are never too slow")
    };
    (answer, Kernel::RoundsAtAnyPace)
}
