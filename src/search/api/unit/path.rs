//! A shortest path between two cells.
//!
//! Rounds go first. If they fall behind their pace, the cell queue starts again. If that overflows,
//! rounds start again and keep on at any pace. Each choice depends on counts alone, never on time,
//! the CPU or an earlier search, so the same walls and ends always give the same path.

use crate::search::kernels::flood::{self, Flood};
use crate::search::kernels::queue;
use crate::search::kernels::rounds::heading::{Heading, Toward};
use crate::search::kernels::rounds::trail::Trail;
use crate::search::kernels::rounds::{self, Pace, Then, TooSlow};
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::FAVOURS_SPEED;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::shape::Tile;
use crate::search::primitives::tile::bit;
use crate::{Cell, Rules};
use core::ops::RangeInclusive;

/// The kernel that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Flood,
    Rounds,
    Queue,
    RoundsAtAnyPace,
}

/// Below this many cells a visit, the cell queue from both ends is faster.
const CELLS_A_VISIT: u32 = 3;
/// A visit costs as much as unpacking this many tiles for the queue.
const TILES_A_SPARE_VISIT: u32 = 8;
/// And this many cost as much as the rest of its setting up.
const LEAST_SPARE_VISITS: u32 = 16;

/// Rounds run from the goal, so they end soon if it is shut in. To notice a start that is shut in,
/// a flood *probes* from there: it visits one tile for every so many of theirs. Most such regions
/// are tiny, so that number starts low, and grows by one each time. A small machine has no stack
/// for both at once, and asks first whether the ends are connected.
const VISITS_A_PROBE: RangeInclusive<u32> = 10..=48;

/// A shortest path between two open cells.
#[inline(always)]
pub fn find<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    ends: [Cell; 2],
) -> (Option<Route>, Kernel) {
    if !FAVOURS_SPEED
        && !cpu.run(workspace, |workspace| flood::connected::<RULES>(terrain, workspace, ends))
    {
        return (None, Kernel::Flood);
    }
    let rounds = |workspace: &mut Workspace, pace: Pace| {
        cpu.run(
            workspace,
            #[inline(always)]
            |workspace| by_rounds::<RULES>(terrain, workspace, ends, pace),
        )
    };
    // The queue knows no fences.
    if !Walls::<RULES>::of(terrain).has(Rules::FENCES) {
        let spare_visits = terrain.open.len() as u32 / TILES_A_SPARE_VISIT + LEAST_SPARE_VISITS;
        if let Ok(route) = rounds(workspace, Pace { cells_a_visit: CELLS_A_VISIT, spare_visits }) {
            return (route, Kernel::Rounds);
        }
        if let Ok(route) = queue::path(terrain, workspace, ends) {
            return (route, Kernel::Queue);
        }
    }
    let Ok(route) = rounds(workspace, Pace::ANY) else {
        unreachable!("rounds at any pace are never too slow")
    };
    (route, Kernel::RoundsAtAnyPace)
}

/// Searches from the goal, so that the walk back along the trail is the path in its own order.
#[inline(always)]
pub fn by_rounds<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    [start, goal]: [Cell; 2],
    pace: Pace,
) -> Result<Option<Route>, TooSlow> {
    let walls = Walls::<RULES>::of(terrain);
    let mut scratch = workspace.scratch(walls.tiles());
    let mut trail = Trail::new(&mut scratch);
    let (home, mut arrived) = (walls.shape.tile(start), false);
    {
        let mut scratch = scratch.lend();
        let mut probe = FAVOURS_SPEED.then(|| Flood::new(walls, &mut scratch, start));
        let (mut waits, mut countdown) = (VISITS_A_PROBE, *VISITS_A_PROBE.start());
        rounds::run(
            walls,
            scratch,
            &mut trail.claimed,
            goal,
            (Toward(start), pace),
            #[inline(always)]
            |visit| {
                trail.colours.paint(visit, visit.round);
                if visit.tile == home && visit.cells & bit(start) != 0 {
                    arrived = true;
                    return Then::Stop;
                }
                countdown -= u32::from(FAVOURS_SPEED);
                if countdown == 0
                    && let Some(probe) = &mut probe
                {
                    countdown = match probe.advance(goal) {
                        None => waits.next().unwrap_or(*VISITS_A_PROBE.end()),
                        Some(true) => u32::MAX,
                        Some(false) => return Then::Stop,
                    };
                }
                Then::GoOn
            },
        )?;
    }
    if !arrived {
        return Ok(None);
    }
    // A step back that goes toward the start undoes a detour, and so changes the round.
    let flips = |tile: Tile| Toward(start).free_moves(walls.shape, tile).exits();
    let mut route = Writer::new(scratch.into_bytes(), walls.shape, Width::Straight);
    trail.walk(walls, [start, goal], flips, &mut route);
    Ok(Some(route.finish()))
}
