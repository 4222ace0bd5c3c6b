//! The searches in which every step costs 1. Most work on 64 cells at a time, as 8x8 tiles.
//!
//! | File | Job |
//! |---|---|
//! | `path`, `distances`, `local` | Build each query from the kernels |
//! | `handover` | Chooses between rounds and the queue |
//! | `flood` | Kernel: whether two cells are connected |
//! | `rounds`, with `heading` | Kernel: exact distances, whole tiles at a time |
//! | `diagonals` | Eight steps at once, for the flood and for rounds |
//! | `trail`, `tally` | Turn what rounds claim into a path, or into numbers |
//! | `queue` | Kernel: a cell at a time, where tiles do not pay |

mod diagonals;
mod distances;
mod flood;
mod handover;
mod heading;
mod local;
mod path;
mod queue;
mod rounds;
mod tally;
#[cfg(test)]
mod tests;
mod trail;

pub(super) use distances::Field;
pub(super) use local::{nearest, within};
pub(super) use tally::Block;

use super::cpu::Cpu;
use super::route::Route;
use super::terrain::Terrain;
use super::workspace::Workspace;
use crate::Cell;

/// Whether to spend code on faster copies of a loop. A small machine is short of flash, and has
/// too few registers to gain from them. The answers are the same.
const ROOMY: bool = usize::BITS >= 64;

/// Whether there is a path from `start` to an open `goal`.
#[inline]
pub(super) fn reachable<const RULED: bool>(
    terrain: &mut Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends @ [start, _]: [Cell; 2],
) -> bool {
    terrain.with_open(start, |terrain| {
        cpu.run(
            workspace,
            #[inline(always)]
            |workspace| flood::connected::<RULED>(terrain, workspace, ends),
        )
    })
}

/// A shortest path from `start` to a `goal` that is open or the same cell, by straight steps.
#[inline(never)]
pub(super) fn path<const RULED: bool>(
    terrain: &mut Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends @ [start, _]: [Cell; 2],
) -> Option<Route> {
    terrain.with_open(start, |terrain| path::find::<RULED>(terrain, workspace, cpu, ends).0)
}

#[inline(never)]
pub(super) fn distances<const RULED: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) {
    distances::fill::<RULED>(terrain, workspace, cpu, field);
}
