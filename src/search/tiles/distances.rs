//! Every cell's distance. Rounds run away from a single source, or by layers from several.
//!
//! A kernel that gives up has written only right answers, so the next one can write over them.

use super::handover::{self, Kernel};
use super::heading::{Away, Layers};
use super::queue::{self, Straight};
use super::rounds::{self, Pace, Then, TooSlow};
use super::tally::{Scale, Tally};
use crate::Cell;
use crate::search::cpu::Cpu;
use crate::search::terrain::Walls;
use crate::search::workspace::{Claims, Room, Workspace};

/// Below this pace, the cell queue is faster.
const PACE: Pace = Pace(4);

/// A request for distances. `out` has a slot for each cell, and starts as all `UNREACHED`.
pub(in crate::search) struct Field<'a> {
    pub sources: &'a [Cell],
    pub max: u32,
    pub out: &'a mut [u32],
}

#[inline]
pub(super) fn fill<const RULED: bool>(
    walls: Walls<RULED>,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    let ((), kernel) = handover::answer::<RULED, _, _>(
        workspace,
        field,
        (PACE, |room, field, pace| by_rounds(walls, room, cpu, field, pace)),
        |bytes, field| queue::distances(walls.shape, walls.open, bytes, Straight, field),
    );
    kernel
}

#[inline(never)]
pub(super) fn by_rounds<const RULED: bool>(
    walls: Walls<RULED>,
    room: Room,
    cpu: Cpu,
    field: &mut Field,
    pace: Pace,
) -> Result<(), TooSlow> {
    match *field.sources {
        [source] => cpu.run(
            #[inline(always)]
            move || measure(walls, room, cpu, field, (Away(source), pace)),
        ),
        _ => cpu.run(
            #[inline(always)]
            move || measure(walls, room, cpu, field, (Layers, pace)),
        ),
    }
}

#[inline(always)]
fn measure<const RULED: bool, H: Scale>(
    walls: Walls<RULED>,
    mut room: Room,
    cpu: Cpu,
    field: &mut Field,
    (heading, pace): (H, Pace),
) -> Result<(), TooSlow> {
    let (shape, max) = (walls.shape, field.max);
    let has_cap = (max as usize) < shape.cells();
    let mut claimed = Claims::new(&mut room);
    let mut tally = Tally::new(&mut room, shape, heading, cpu, max, field.out);
    let finished = rounds::run(
        walls,
        room,
        &mut claimed,
        field.sources,
        (heading, pace),
        #[inline(always)]
        |visit| {
            tally.record(visit);
            let is_at_cap = || heading.least(shape.corner(visit.tile), visit.round) >= max;
            if has_cap && is_at_cap() { Then::Prune } else { Then::GoOn }
        },
    );
    tally.finish();
    finished
}
