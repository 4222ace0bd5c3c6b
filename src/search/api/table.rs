//! Sends a grid that has rules to the right search.
//!
//! | Query | [`unit`](mod@unit) | [`even`] | [`weighted`] |
//! |---|---|---|---|
//! | `reachable` | Without moves | | With moves |
//! | `distances`, `within` | Without costs | With costs | With moves |
//! | `path`, `nearest` | With fences alone | With diagonals or costs | With moves |
//!
//! The queries reach this code only through a table that [`install`] gives the grid. So a program
//! that never makes a grid with rules links none of it.

use super::{even, unit, weighted};
use crate::search::kernels::rounds::local;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::memory::walls::{BASIC, DIAGONAL, FENCED, Known};
use crate::search::memory::{Field, OnReach};
use crate::{Cell, Error, Rules};

type Found = Result<Option<Route>, Error>;

pub struct Kernels {
    pub walls_loaded: fn(&mut State),
    pub set_open: fn(&mut State, Cell, bool),
    pub reachable: fn(&mut State, [Cell; 2]) -> bool,
    pub path: fn(&mut State, [Cell; 2]) -> Found,
    pub nearest: fn(&mut State, Cell, &[Cell]) -> Found,
    pub distances: fn(&mut State, &mut Field) -> Result<(), Error>,
    pub within: fn(&mut State, Cell, u32, OnReach) -> Result<(), Error>,
}

static FOR_FENCES: Kernels = Kernels {
    walls_loaded: |_| (),
    set_open: |state, cell, open| state.terrain.set_open(cell, open),
    reachable: |state, ends| {
        unit::reachable::<FENCED>(&mut state.terrain, &mut state.workspace, state.cpu, ends)
    },
    path: |state, ends| {
        Ok(unit::path::<FENCED>(&mut state.terrain, &mut state.workspace, state.cpu, ends))
    },
    nearest: |state, start, goals| {
        Ok(local::nearest::<FENCED>(&state.terrain, &mut state.workspace, start, goals))
    },
    distances: unit_distances::<FENCED>,
    within: unit::within::<FENCED>,
};

static FOR_COSTS: Kernels = Kernels {
    walls_loaded: |state| state.weighted.copy_walls(&state.terrain),
    set_open: |state, cell, open| state.weighted.set_cell(&mut state.terrain, cell, open, None),
    reachable: unit::reachable_with_rules,
    path: even::path,
    nearest: even::nearest,
    distances: even::distances,
    within: even::within,
};

static FOR_DIAGONALS: Kernels = Kernels {
    distances: unit_distances::<DIAGONAL>,
    within: unit::within::<DIAGONAL>,
    ..FOR_COSTS
};

static FOR_MOVES: Kernels = Kernels {
    reachable: weighted::reachable,
    path: weighted::uneven_path,
    nearest: weighted::nearest,
    distances: weighted::distances,
    within: weighted::within,
    ..FOR_COSTS
};

fn unit_distances<const RULES: Known>(state: &mut State, field: &mut Field) -> Result<(), Error> {
    unit::distances::<RULES>(&state.terrain, &mut state.workspace, state.cpu, field);
    Ok(())
}

/// The table of a grid with fences alone, unless the basic kernels know those.
#[inline]
pub fn for_fences() -> Option<&'static Kernels> {
    (BASIC != FENCED).then_some(&FOR_FENCES)
}

/// Finishes a new grid, and gives its table if it needs one.
pub fn install(state: &mut State) -> Option<&'static Kernels> {
    let rules = state.terrain.rules;
    if !rules.is_weighted() {
        return for_fences().filter(|_| rules == Rules::FENCES);
    }
    state.weighted.reset(&state.terrain);
    Some(match rules {
        rules if rules.contains(Rules::MOVES) => &FOR_MOVES,
        rules if rules.contains(Rules::COSTS) => &FOR_COSTS,
        _ => &FOR_DIAGONALS,
    })
}
