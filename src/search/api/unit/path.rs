//! A shortest path between two cells.

use super::handover::{self, FirstKernel, Kernel};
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

/// Below this many cells a visit, the cell queue from both ends is faster.
const CELLS_A_VISIT: u32 = 3;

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
    let pace =
        Pace { cells_a_visit: CELLS_A_VISIT, spare_visits: terrain.open.len() as u32 / 8 + 16 };
    handover::answer(
        if Walls::<RULES>::of(terrain).has(Rules::FENCES) {
            FirstKernel::RoundsAlone
        } else {
            FirstKernel::Rounds(pace)
        },
        workspace,
        ends,
        |workspace, ends, pace| {
            cpu.run(
                workspace,
                #[inline(always)]
                |workspace| by_rounds::<RULES>(terrain, workspace, *ends, pace),
            )
        },
        |workspace, ends| queue::path(terrain, workspace, *ends),
    )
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
            &[goal],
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
