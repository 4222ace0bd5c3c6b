//! The queries with costs. While every move costs the same, the [`unit`](mod@unit) kernels count
//! steps, and the answer is a multiple of theirs. Otherwise it is [`weighted`]'s.

use super::{unit, weighted};
use crate::search::kernels::rounds::local;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::memory::walls::{BASIC, DIAGONAL, FENCED};
use crate::search::memory::{Field, OnReach};
use crate::{Cell, Error, Rules, UNREACHED};

/// What every move costs, if that is the same, and no distance can be past 32 bits.
#[inline(never)]
pub fn move_cost(state: &mut State) -> Option<u32> {
    let (moves, ..) = state.weighted.lend(&state.terrain);
    moves.only_cost().filter(|_| moves.always_fits())
}

/// The same for a query that the unit kernels answer only by straight steps.
#[inline]
fn straight_move_cost(state: &mut State) -> Option<u32> {
    if state.terrain.rules.contains(Rules::DIAGONALS) { None } else { move_cost(state) }
}

#[inline]
fn priced(route: Option<Route>, cost: u32) -> Result<Option<Route>, Error> {
    Ok(route.map(|route| route.costing(route.distance * cost)))
}

pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    let Some(cost) = straight_move_cost(state) else { return weighted::path(state, ends) };
    let has_fences = state.terrain.rules.contains(Rules::FENCES);
    let kernel = if has_fences { unit::path::<FENCED> } else { unit::path::<BASIC> };
    priced(kernel(&mut state.terrain, &mut state.workspace, state.cpu, ends), cost)
}

pub fn nearest(state: &mut State, start: Cell, goals: &[Cell]) -> Result<Option<Route>, Error> {
    let Some(cost) = straight_move_cost(state) else {
        return weighted::nearest(state, start, goals);
    };
    priced(local::nearest::<FENCED>(&state.terrain, &mut state.workspace, start, goals), cost)
}

pub fn distances(state: &mut State, field: &mut Field) -> Result<(), Error> {
    let Some(cost) = move_cost(state) else { return weighted::distances(state, field) };
    let kernel = match state.terrain.rules {
        rules if rules.contains(Rules::DIAGONALS) => unit::distances::<DIAGONAL>,
        rules if rules.contains(Rules::FENCES) => unit::distances::<FENCED>,
        _ => unit::distances::<BASIC>,
    };
    field.max = in_steps(field.max, cost);
    kernel(&state.terrain, &mut state.workspace, state.cpu, field);
    if cost > 1 {
        let price = |steps: u32| if steps == UNREACHED { steps } else { steps.wrapping_mul(cost) };
        state.cpu.run(
            field.out,
            #[inline(always)]
            |out| out.iter_mut().for_each(|slot| *slot = price(*slot)),
        );
    }
    Ok(())
}

pub fn within(state: &mut State, start: Cell, max: u32, each: OnReach) -> Result<(), Error> {
    let Some(cost) = move_cost(state) else { return weighted::within(state, start, max, each) };
    let has_diagonals = state.terrain.rules.contains(Rules::DIAGONALS);
    let kernel = if has_diagonals { unit::within::<DIAGONAL> } else { unit::within::<FENCED> };
    kernel(state, start, in_steps(max, cost), &mut |cell, steps| each(cell, steps * cost))
}

#[inline]
fn in_steps(max: u32, cost: u32) -> u32 {
    if max == UNREACHED { max } else { max / cost }
}
