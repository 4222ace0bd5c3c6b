//! Which kernel answers a query for a path or for distances, and when it hands over.
//!
//! Rounds go first. If they fall behind their pace, the cell queue starts again. If that overflows,
//! rounds start again and keep on at any pace. Each choice depends on counts alone, never on time,
//! the CPU or an earlier search, so the same walls and ends always give the same path.

use crate::search::kernels::queue::Overflow;
use crate::search::kernels::rounds::{Pace, TooSlow};
use crate::search::memory::workspace::Workspace;

/// The kernel that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Flood,
    Plain,
    Rounds,
    Queue,
    RoundsAtAnyPace,
}

/// How a query begins.
#[derive(Clone, Copy)]
pub enum FirstKernel {
    Rounds(Pace),
    Queue,
    /// For a path, as the queue knows no fences.
    RoundsAlone,
}

#[inline(always)]
pub fn answer<Q, T>(
    first_kernel: FirstKernel,
    workspace: &mut Workspace,
    mut query: Q,
    rounds: impl Fn(&mut Workspace, &mut Q, Pace) -> Result<T, TooSlow>,
    queue: impl FnOnce(&mut Workspace, &mut Q) -> Result<T, Overflow>,
) -> (T, Kernel) {
    if let FirstKernel::Rounds(pace) = first_kernel
        && let Ok(answer) = rounds(workspace, &mut query, pace)
    {
        return (answer, Kernel::Rounds);
    }
    if !matches!(first_kernel, FirstKernel::RoundsAlone)
        && let Ok(answer) = queue(workspace, &mut query)
    {
        return (answer, Kernel::Queue);
    }
    let Ok(answer) = rounds(workspace, &mut query, Pace::ANY) else {
        unreachable!("rounds at any pace are never too slow")
    };
    (answer, Kernel::RoundsAtAnyPace)
}
