//! A path by eight steps, where all cells cost the same.

use super::unit::{floods_meet, reachable_with_rules};
use crate::search::kernels::jumps::Jumps;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::primitives::FAVOURS_FLASH;
use crate::{Cell, Error};

/// The tiles that a flood from each end visits at first: enough to find it shut in a room.
const FIRST_VISITS: usize = 6;
/// The jumps get so many scans for each of those visits that the floods add little.
const SCANS_A_VISIT: u64 = 256;

#[inline]
pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    // A microcontroller has no stack for a flood beside the jumps, and asks first.
    if FAVOURS_FLASH && !reachable_with_rules(state, ends) {
        return Ok(None);
    }
    in_turns(state, ends)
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
        let mut visits = FIRST_VISITS;
        loop {
            let are_connected = if FAVOURS_FLASH {
                Some(true)
            } else {
                floods_meet(terrain, &mut scratch, *cpu, ends, visits)
            };
            let scans = match are_connected {
                Some(false) => return Ok(None),
                Some(true) => u64::MAX,
                None => SCANS_A_VISIT * visits as u64,
            };
            match search.run(*cpu, scans) {
                Some(total) => return Ok(Some(search.trace(scratch, total))),
                None if are_connected.is_some() => return Err(Error::TooFar),
                // A flood of the whole grid costs a few scans a tile.
                None if scans > 4 * tiles as u64 => visits = usize::MAX,
                None => visits *= 4,
            }
        }
    })
}
