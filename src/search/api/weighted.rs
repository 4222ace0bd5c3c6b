//! The queries with diagonals, costs or moves.

use super::guess::{Sample, covers_much};
use super::jumping;
use super::unit::{self, reachable_with_rules};
use crate::search::kernels::best_first::BestFirst;
use crate::search::kernels::queue::dial;
use crate::search::kernels::sweeps;
use crate::search::memory::layout::State;
use crate::search::memory::moves::Moves;
use crate::search::memory::nodes::Nodes;
use crate::search::memory::route::Route;
use crate::search::memory::walk_back::walk_back;
use crate::search::memory::weighted::Lent;
use crate::search::memory::workspace::Workspace;
use crate::search::memory::{Field, OnReach};
use crate::search::primitives::FAVOURS_SPEED;
use crate::search::primitives::bytes::{load, take};
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::{NARROW, WIDE, all_ones, as_bytes};
use crate::{Cell, Error, Rules, UNREACHED};

/// The kernels for uneven costs. All give the same distances, and the same path. A small machine
/// links only the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Dial,
    /// If a distance does not fit, the wide sweeps start again.
    NarrowSweeps,
    WideSweeps,
    BestFirst,
}

/// For a search that goes about so many steps from its start.
#[inline(always)]
pub fn choose(moves: &Moves, cpu: Cpu, steps: u32) -> Kernel {
    let (can_sweep, covers_much) =
        (sweeps::can_run::<WIDE>(cpu, moves.shape), covers_much(moves.shape, steps));
    let in_corridors = can_sweep && covers_much && Sample::of(moves.terrain, cpu).is_corridors();
    // Corridors wind, so their distances are far more than the steps across the grid.
    let may_fit =
        !in_corridors && moves.dearest().saturating_mul(steps.max(1)) < all_ones::<NARROW>();
    if FAVOURS_SPEED && covers_much && (in_corridors || !can_sweep) && dial::can_run(moves) {
        Kernel::Dial
    } else if may_fit && sweeps::can_run::<NARROW>(cpu, moves.shape) {
        Kernel::NarrowSweeps
    } else if can_sweep {
        Kernel::WideSweeps
    } else {
        Kernel::BestFirst
    }
}

#[inline]
pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    if lend(state, |(moves, ..), _| moves.suits_jumps()) {
        jumping::path(state, ends)
    } else {
        uneven_path(state, ends)
    }
}

/// With one-way moves, only a search from the start can tell.
pub fn reachable(state: &mut State, ends: [Cell; 2]) -> bool {
    !matches!(uneven_path(state, ends), Ok(None))
}

/// By any kernel but the jumps.
#[inline(never)]
pub fn uneven_path(
    state: &mut State,
    ends @ [start, goal]: [Cell; 2],
) -> Result<Option<Route>, Error> {
    // The flood costs little beside a weighted search, and ends at once if either end is shut in.
    // It takes every move for allowed.
    if !reachable_with_rules(state, ends) {
        return Ok(None);
    }
    if let Some(route) = best_first(state, |search, workspace| search.direct_path(workspace, ends))
    {
        return Ok(Some(route));
    }
    let cpu = state.cpu;
    let kernel = lend(state, |(moves, ..), _| choose(&moves, cpu, start.manhattan(goal)));
    let route = path_by(kernel, state, ends);
    if route.is_none() && is_too_far(state, start, &[goal]) {
        Err(Error::TooFar)
    } else {
        Ok(route)
    }
}

/// `None` if there is no path whose cost fits in 32 bits.
#[inline(always)]
pub fn path_by(kernel: Kernel, state: &mut State, ends: [Cell; 2]) -> Option<Route> {
    let cpu = state.cpu;
    let narrow =
        |lent: Lent, workspace: &mut Workspace| sweeps::path::<NARROW>(lent, workspace, cpu, ends);
    let wide =
        |lent: Lent, workspace: &mut Workspace| sweeps::path::<WIDE>(lent, workspace, cpu, ends);
    match kernel {
        Kernel::Dial if FAVOURS_SPEED => {
            lend(state, |lent, workspace| path_by_dial(lent, workspace, ends))
        }
        Kernel::NarrowSweeps if FAVOURS_SPEED => lend(state, narrow).or_else(|| lend(state, wide)),
        Kernel::WideSweeps if FAVOURS_SPEED => lend(state, wide),
        _ => best_first(state, |search, workspace| search.path(workspace, ends)),
    }
}

/// The distances are kept in the nodes' bytes.
fn path_by_dial(
    (moves, _, nodes): Lent,
    workspace: &mut Workspace,
    ends @ [start, goal]: [Cell; 2],
) -> Option<Route> {
    let distances = take(&mut nodes.0.as_flattened_mut(), moves.shape.cells());
    dial::distances(&moves, workspace, &[start], (UNREACHED, Some(goal)), distances);
    let route = walk_back(&moves, workspace, ends, |_, index| load(distances[index]));
    distances.as_flattened_mut().fill(u8::MAX);
    route
}

pub fn distances(state: &mut State, field: &mut Field) -> Result<(), Error> {
    let (cpu, is_reversed) = (state.cpu, field.is_reversed);
    let kernel = lend(state, |(moves, ..), _| {
        let steps = (field.max / moves.cheapest()).min(moves.shape.rows + moves.shape.cols);
        choose(&Moves { is_reversed, ..moves }, cpu, steps)
    });
    distances_by(kernel, state, field)
}

#[inline(always)]
pub fn distances_by(kernel: Kernel, state: &mut State, field: &mut Field) -> Result<(), Error> {
    let cpu = state.cpu;
    if !FAVOURS_SPEED || kernel == Kernel::BestFirst {
        return best_first(state, |search, _| search.distances(field));
    }
    lend(state, |(moves, heads, nodes), workspace| {
        let moves = Moves { is_reversed: field.is_reversed, ..moves };
        if kernel == Kernel::Dial {
            let out = as_bytes(field.out).as_chunks_mut().0;
            dial::distances(&moves, workspace, field.sources, (field.max, None), out);
            return Ok(());
        }
        if kernel == Kernel::NarrowSweeps
            && sweeps::narrow_distances((moves, heads, Nodes(nodes.0)), cpu, field).is_ok()
        {
            return Ok(());
        }
        sweeps::distances((moves, heads, nodes), cpu, field);
        // Whatever is too far to measure is also past any cap.
        let is_whole = field.max != UNREACHED || moves.always_fits();
        if is_whole { Ok(()) } else { check_range(cpu, &moves, field.out) }
    })
}

pub fn spread(state: &mut State, field: &mut [u32]) -> Result<(), Error> {
    let cpu = state.cpu;
    if !sweeps::can_run::<WIDE>(cpu, state.terrain.shape) {
        return best_first(state, |search, _| search.spread(field));
    }
    lend(state, |lent @ (moves, ..), _| {
        sweeps::spread(lent, cpu, field);
        check_range(cpu, &moves, field)
    })
}

pub fn within(state: &mut State, start: Cell, max: u32, each: OnReach) -> Result<(), Error> {
    best_first(state, |search, _| search.within(start, max, each))
}

pub fn nearest(state: &mut State, start: Cell, goals: &[Cell]) -> Result<Option<Route>, Error> {
    let found = best_first(state, |search, workspace| search.nearest(workspace, start, goals));
    // Cells that are too far to measure matter only if one of them is a goal.
    if found.is_err() && !is_too_far(state, start, goals) { Ok(None) } else { found }
}

/// After a search has found none of `goals` within 32 bits, whether there is a path to one.
fn is_too_far(state: &mut State, start: Cell, goals: &[Cell]) -> bool {
    if !state.terrain.rules.contains(Rules::MOVES) {
        return unit::reaches_any(state, start, goals);
    }
    best_first(state, |search, _| !search.moves.always_fits() && search.reaches_any(start, goals))
}

/// [`Error::TooFar`] if some move leads from a cell that has a distance to one that has none.
fn check_range(cpu: Cpu, moves: &Moves, field: &mut [u32]) -> Result<(), Error> {
    // Plus 1, UNREACHED wraps to below every distance.
    let farthest = cpu.run(
        field,
        #[inline(always)]
        |field| field.iter().fold(0, |most, distance| distance.wrapping_add(1).max(most)),
    );
    let is_cut_short = |index| moves.leads_past_32_bits(index, |index| field[index]);
    if farthest > UNREACHED - Moves::DEAREST && (0..field.len()).any(is_cut_short) {
        return Err(Error::TooFar);
    }
    Ok(())
}

/// Out of line, so that a search's state is not on the stack while a flood runs.
#[inline(never)]
fn lend<T>(state: &mut State, query: impl FnOnce(Lent, &mut Workspace) -> T) -> T {
    query(state.weighted.lend(&state.terrain), &mut state.workspace)
}

/// Out of line for the same reason.
#[inline(never)]
fn best_first<T>(state: &mut State, query: impl FnOnce(&mut BestFirst, &mut Workspace) -> T) -> T {
    query(&mut BestFirst::new(&state.terrain, &mut state.weighted, state.cpu), &mut state.workspace)
}
