//! The queries with diagonals or costs.

use super::jumping;
use super::unit::{reachable_with_rules as reachable, reaches_any};
use crate::search::kernels::best_first::BestFirst;
use crate::search::kernels::sweeps::Sweeps;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::memory::workspace::Workspace;
use crate::search::memory::{Field, OnReach};
use crate::{Cell, Error};

#[inline]
pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    if suits_jumps(state) { jumping::path(state, ends) } else { uneven_path(state, ends) }
}

/// Which kernel answers depends on the CPU only where both give the same path.
#[inline(never)]
fn uneven_path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    // The flood costs little beside a weighted search, and ends at once if either end is shut in.
    if !reachable(state, ends) {
        return Ok(None);
    }
    if let Some(route) = best_first(state, |search, workspace| search.direct_path(workspace, ends))
    {
        return Ok(Some(route));
    }
    let route = if suits_sweeps(state) {
        sweeps(state, |search, workspace| search.path(workspace, ends))
    } else {
        best_first(state, |search, workspace| search.path(workspace, ends))
    };
    route.ok_or(Error::TooFar).map(Some)
}

pub fn distances(state: &mut State, field: &mut Field) -> Result<(), Error> {
    if suits_sweeps(state) {
        return sweeps(state, |search, _| search.distances(field));
    }
    best_first(state, |search, _| search.distances(field))
}

pub fn spread(state: &mut State, field: &mut [u32]) -> Result<(), Error> {
    if suits_sweeps(state) {
        return sweeps(state, |search, _| search.spread(field));
    }
    best_first(state, |search, _| search.spread(field))
}

pub fn within(state: &mut State, start: Cell, max: u32, each: OnReach) -> Result<(), Error> {
    best_first(state, |search, _| search.within(start, max, each))
}

pub fn nearest(state: &mut State, start: Cell, goals: &[Cell]) -> Result<Option<Route>, Error> {
    let found = best_first(state, |search, workspace| search.nearest(workspace, start, goals));
    // Cells that are too far to measure matter only if one of them is a goal.
    if found.is_err() && !reaches_any(state, start, goals) { Ok(None) } else { found }
}

/// Out of line, so that a search's state is not on the stack while a flood runs.
#[inline(never)]
fn best_first<T>(state: &mut State, query: impl FnOnce(&mut BestFirst, &mut Workspace) -> T) -> T {
    query(&mut BestFirst::new(&state.terrain, &mut state.weighted, state.cpu), &mut state.workspace)
}

#[inline(never)]
fn suits_jumps(state: &mut State) -> bool {
    state.weighted.lend(&state.terrain).0.suits_jumps()
}

#[inline(always)]
fn suits_sweeps(state: &State) -> bool {
    Sweeps::suit(state.cpu, state.terrain.shape)
}

#[inline]
fn sweeps<T>(state: &mut State, query: impl FnOnce(Sweeps, &mut Workspace) -> T) -> T {
    query(Sweeps::new(&state.terrain, &mut state.weighted, state.cpu), &mut state.workspace)
}
