//! A path by eight steps, where all cells cost the same.

use super::unit::{floods_meet, reachable_with_rules};
use crate::search::kernels::jumps::{Jumps, direct};
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::primitives::FAVOURS_FLASH;
use crate::{Cell, Error};

/// The scans that the jumps get before any flood: enough for most short paths.
const FIRST_SCANS: u64 = 256;
/// The tiles that a flood from each end visits at first: enough to find it shut in a room.
const FIRST_VISITS: usize = 6;
/// The jumps get so many scans for each of those visits that the floods add little.
const SCANS_A_VISIT: u64 = 256;
/// A flood of the whole grid costs as much as this many scans for each tile.
const SCANS_A_TILE: u64 = 4;

#[inline]
pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    if let Some(route) = without_detour(state, ends) {
        return Ok(Some(route));
    }
    // A microcontroller has no stack for a flood beside the jumps, and asks first.
    if FAVOURS_FLASH && !reachable_with_rules(state, ends) {
        return Ok(None);
    }
    in_turns(state, ends)
}

#[inline(never)]
fn without_detour(state: &mut State, ends: [Cell; 2]) -> Option<Route> {
    direct::path(&state.weighted.lend(&state.terrain).0, &mut state.workspace, ends)
}

/// Where there is no path, a flood says so far sooner than jumps do. Where there is one, the flood
/// is wasted, and can take longer than a short search. So they take turns, which grow longer.
#[inline(never)]
fn in_turns(state: &mut State, ends @ [start, _]: [Cell; 2]) -> Result<Option<Route>, Error> {
    let State { terrain, workspace, weighted, cpu } = state;
    terrain.with_open(start, |terrain| {
        let tiles = terrain.open.len();
        let mut scratch = workspace.scratch(tiles);
        let mut search = Jumps::new(terrain, weighted, &mut scratch, ends);
        let (mut scans, mut visits) =
            (if FAVOURS_FLASH { u64::MAX } else { FIRST_SCANS }, FIRST_VISITS);
        loop {
            if let Some(total) = search.run(*cpu, scans) {
                return Ok(Some(search.trace(scratch, total)));
            }
            // With no limit on the scans, the ends are known to be connected.
            if scans == u64::MAX {
                return Err(Error::TooFar);
            }
            scans = match floods_meet(terrain, &mut scratch, *cpu, ends, visits) {
                Some(false) => return Ok(None),
                Some(true) => u64::MAX,
                None => SCANS_A_VISIT * visits as u64,
            };
            visits = if scans > SCANS_A_TILE * tiles as u64 { usize::MAX } else { 4 * visits };
        }
    })
}
