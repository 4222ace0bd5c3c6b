//! The queries in which every step costs 1.

pub mod distances;
pub mod path;

use crate::search::kernels::flood;
use crate::search::kernels::rounds::local;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{ANY, Known};
use crate::search::memory::workspace::{Scratch, Workspace};
use crate::search::memory::{Field, OnReach};
use crate::search::primitives::cpu::Cpu;
use crate::{Cell, Error};

/// Whether there is a path from `start` to an open `goal`.
#[inline]
pub fn reachable<const RULES: Known>(
    terrain: &mut Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends @ [start, _]: [Cell; 2],
) -> bool {
    terrain.with_open(start, |terrain| {
        cpu.run(
            workspace,
            #[inline(always)]
            |workspace| flood::connected::<RULES>(terrain, workspace, ends),
        )
    })
}

/// The same for any rules.
pub fn reachable_with_rules(state: &mut State, ends @ [start, _]: [Cell; 2]) -> bool {
    let scratch = &mut state.workspace.scratch(state.terrain.open.len());
    let meet = |terrain: &Terrain| floods_meet(terrain, scratch, state.cpu, ends, usize::MAX);
    state.terrain.with_open(start, meet) == Some(true)
}

/// Whether two open cells are connected, if that many visits from each are enough to tell.
#[inline]
pub fn floods_meet(
    terrain: &Terrain,
    scratch: &mut Scratch,
    cpu: Cpu,
    ends: [Cell; 2],
    visits: usize,
) -> Option<bool> {
    cpu.run(
        scratch,
        #[inline(always)]
        |scratch| flood::meet::<ANY>(terrain, scratch.lend(), ends, 0..visits),
    )
}

/// Whether there is a path from `start` to any of `goals`, under any rules.
pub fn reaches_any(state: &mut State, start: Cell, goals: &[Cell]) -> bool {
    let State { terrain, workspace, .. } = state;
    terrain.with_open(start, |terrain| flood::reaches_any::<ANY>(terrain, workspace, start, goals))
}

/// A shortest path from `start` to a `goal` that is open or the same cell, by straight steps.
#[inline(never)]
pub fn path<const RULES: Known>(
    terrain: &mut Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends @ [start, _]: [Cell; 2],
) -> Option<Route> {
    terrain.with_open(start, |terrain| path::find::<RULES>(terrain, workspace, cpu, ends).0)
}

#[inline(never)]
pub fn distances<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) {
    distances::fill::<RULES>(terrain, workspace, cpu, field);
}

pub fn within<const RULES: Known>(
    state: &mut State,
    start: Cell,
    max: u32,
    each: OnReach,
) -> Result<(), Error> {
    local::within::<RULES>(&state.terrain, &mut state.workspace, start, max, |reach| {
        _ = each(reach.cell, reach.distance)
    });
    Ok(())
}
