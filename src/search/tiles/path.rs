//! A shortest path between two cells.

use super::flood::Flood;
use super::handover::{self, Kernel};
use super::heading::Toward;
use super::queue;
use super::rounds::{self, Pace, Then, TooSlow};
use super::trail::Trail;
use crate::Cell;
use crate::search::route::{Route, Width, Writer};
use crate::search::terrain::Walls;
use crate::search::tile::bit;
use crate::search::workspace::{Claims, Room, Workspace};

/// Below this pace, the cell queue from both ends is faster.
const PACE: Pace = Pace(3);

/// Rounds run from the goal, so they end soon if it is shut in. To notice a start that is shut in,
/// a flood runs from there too, and visits one tile for this many of theirs.
const VISITS_A_PROBE: u32 = 16;

/// A shortest path between two open cells.
#[inline]
pub(super) fn find<const RULED: bool>(
    walls: Walls<RULED>,
    workspace: &mut Workspace,
    ends: [Cell; 2],
) -> (Option<Route>, Kernel) {
    handover::answer::<RULED, _, _>(
        workspace,
        ends,
        (PACE, |room, ends, pace| by_rounds(walls, room, *ends, pace)),
        |bytes, ends| queue::path(walls.shape, walls.open, bytes, *ends),
    )
}

/// Searches from the goal, so that the walk back along the trail is the path in its own order.
#[inline(never)]
pub(super) fn by_rounds<const RULED: bool>(
    walls: Walls<RULED>,
    mut room: Room,
    [start, goal]: [Cell; 2],
    pace: Pace,
) -> Result<Option<Route>, TooSlow> {
    let (mut claimed, mut trail) = (Claims::new(&mut room), Trail::new(&mut room));
    let (home, mut last_round) = (walls.shape.tile(start), None);
    {
        let mut room = room.lend();
        let (mut probe, mut countdown) = (Flood::new(walls, &mut room, start), VISITS_A_PROBE);
        rounds::run(
            walls,
            room,
            &mut claimed,
            &[goal],
            (Toward(start), pace),
            #[inline(always)]
            |visit| {
                trail.paint(visit, visit.round);
                if visit.tile == home && visit.cells & bit(start) != 0 {
                    last_round = Some(visit.round);
                    return Then::Stop;
                }
                countdown -= 1;
                if countdown == 0 {
                    countdown = match probe.advance(goal) {
                        None => VISITS_A_PROBE,
                        Some(true) => u32::MAX,
                        Some(false) => return Then::Stop,
                    };
                }
                Then::GoOn
            },
        )?;
    }
    let Some(round) = last_round else {
        return Ok(None);
    };

    let direct = start.manhattan(goal);
    let round_of = |cell: Cell, distance: u32| -> u32 {
        distance.wrapping_add(cell.manhattan(start)).wrapping_sub(direct) / 2
    };
    let mut route = Writer::new(room.into_bytes(), walls.shape, Width::Straight);
    trail.walk(walls, &claimed, (start, direct + 2 * round), round_of, &mut route);
    Ok(Some(route.finish()))
}
