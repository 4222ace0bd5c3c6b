//! Every cell's distance. Rounds run away from a single source, or by layers from several or with
//! diagonals.
//!
//! A kernel that gives up has written only right answers, so the next one can write over them.

use super::handover::{self, Kernel, Opening};
use super::heading::{Away, Layers};
use super::queue;
use super::rounds::{self, Pace, Then, TooSlow};
use super::tally::{Scale, Sheet, Tally};
use crate::search::cpu::Cpu;
use crate::search::sets::Claims;
use crate::search::terrain::{Terrain, Walls};
use crate::search::workspace::Workspace;
use crate::{Cell, Rules};

/// Below this many cells a visit, the cell queue is faster.
const CELLS_A_VISIT: u32 = 5;
const CELLS_A_VISIT_WITH_DIAGONALS: u32 = 3;

/// A request for distances. `out` has a slot for each cell, and starts as all `UNREACHED`.
pub(in crate::search) struct Field<'a> {
    pub sources: &'a [Cell],
    pub max: u32,
    pub out: &'a mut [u32],
}

#[inline(always)]
pub(super) fn fill<const RULED: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    let rounds = |workspace: &mut Workspace, field: &mut &mut Field, pace| {
        by_rounds::<RULED>(terrain, workspace, cpu, field, pace)
    };
    let queue = |workspace: &mut Workspace, field: &mut &mut Field| {
        queue::distances::<RULED>(terrain, workspace, field)
    };
    handover::answer(opening::<RULED>(terrain, field.max), workspace, field, rounds, queue).1
}

#[inline]
fn opening<const RULED: bool>(terrain: &Terrain, max: u32) -> Opening {
    let shape = terrain.shape;
    if RULED && terrain.rules.contains(Rules::FENCES) {
        return Opening::RoundsAlone;
    }
    // In a grid of a few rows or columns, rounds can keep their pace and still lose, because a tile
    // is written out for only a few cells. They pay only if a cap keeps the search small.
    if shape.rows.min(shape.cols) <= 4 && max >= shape.rows.max(shape.cols) / 16 {
        return Opening::Queue;
    }
    // A cap may well end the search before the queue would have paid for its setting up.
    let cells_a_spare_visit = if max < shape.rows + shape.cols { 192 } else { 1024 };
    Opening::Rounds(Pace {
        cells_a_visit: if RULED { CELLS_A_VISIT_WITH_DIAGONALS } else { CELLS_A_VISIT },
        spare_visits: (shape.cells() / cells_a_spare_visit) as u32 + 8,
    })
}

#[inline]
pub(super) fn by_rounds<const RULED: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
    pace: Pace,
) -> Result<(), TooSlow> {
    match *field.sources {
        [source] if !(RULED && terrain.rules.contains(Rules::DIAGONALS)) => cpu.run(
            workspace,
            #[inline(always)]
            move |workspace| {
                measure::<RULED, _>(terrain, workspace, cpu, field, (Away(source), pace))
            },
        ),
        _ => cpu.run(
            workspace,
            #[inline(always)]
            move |workspace| measure::<RULED, _>(terrain, workspace, cpu, field, (Layers, pace)),
        ),
    }
}

#[inline(always)]
fn measure<const RULED: bool, H: Scale>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
    (heading, pace): (H, Pace),
) -> Result<(), TooSlow> {
    let walls = Walls::<RULED>::of(terrain);
    let (shape, max) = (walls.shape, field.max);
    let has_cap = (max as usize) < shape.cells();
    let mut room = workspace.room(walls.tiles());
    let mut claimed = Claims::new(&mut room);
    let mut tally = Tally::new(&mut room, Sheet { shape, heading, cpu, max, out: field.out });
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
    tally.finish(claimed.few_tiles());
    finished
}
