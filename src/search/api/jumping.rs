//! A path by eight steps, where all cells cost the same.

use super::unit::{floods_meet, reachable_with_rules};
use crate::search::kernels::jumps::Jumps;
use crate::search::memory::layout::State;
use crate::search::memory::route::Route;
use crate::search::primitives::FAVOURS_FLASH;
use crate::{Cell, Error};

/// The tiles that a flood from each end visits at first: enough to find it shut in a room.
const FIRST_VISITS: usize = 6;

#[inline]
pub fn path(state: &mut State, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
    // A microcontroller has no stack for a flood beside the jumps, and asks first.
    if FAVOURS_FLASH && !reachable_with_rules(state, ends) {
        return Ok(None);
    }
    in_turns(state, ends)
}

/// Where there is no path, a flood says so far sooner than jumps do. Where there is one, the flood
/// is wasted, and can take longer than a short search. So a whole flood waits until the jumps have
/// cost about as much as it may.
#[inline(never)]
fn in_turns(state: &mut State, ends @ [start, _]: [Cell; 2]) -> Result<Option<Route>, Error> {
    let State { terrain, workspace, weighted, cpu } = state;
    terrain.with_open(start, |terrain| {
        let tiles = terrain.open.len();
        let mut scratch = workspace.scratch(tiles);
        let mut search = Jumps::new(terrain, weighted, &mut scratch, ends);
        for (visits, jumps) in [(FIRST_VISITS, tiles), (usize::MAX, usize::MAX)] {
            if !FAVOURS_FLASH
                && floods_meet(terrain, &mut scratch, *cpu, ends, visits) == Some(false)
            {
                return Ok(None);
            }
            if let Some(total) = search.run(*cpu, jumps) {
                return Ok(Some(search.trace(scratch, total)));
            }
        }
        Err(Error::TooFar)
    })
}
