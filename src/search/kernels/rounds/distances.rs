//! Every cell's distance. Rounds run away from a single source, or by layers from several or with
//! diagonals.

use super::heading::{Away, Layers};
use super::tally::{Destination, Metric, StampedTiles};
use super::{Pace, Then, TooSlow};
use crate::search::memory::Field;
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{DIAGONAL, Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::cpu::Cpu;

#[inline]
pub fn fill<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
    pace: Pace,
) -> Result<(), TooSlow> {
    match *field.sources {
        [source] if RULES != DIAGONAL => cpu.run(
            workspace,
            #[inline(always)]
            move |workspace| {
                measure::<RULES, _>(terrain, workspace, cpu, field, (Away(source), pace))
            },
        ),
        _ => cpu.run(
            workspace,
            #[inline(always)]
            move |workspace| measure::<RULES, _>(terrain, workspace, cpu, field, (Layers, pace)),
        ),
    }
}

#[inline(always)]
fn measure<const RULES: Known, H: Metric>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
    (heading, pace): (H, Pace),
) -> Result<(), TooSlow> {
    let walls = Walls::<RULES>::of(terrain);
    let (shape, max) = (walls.shape, field.max);
    let has_cap = (max as usize) < shape.cells();
    let mut scratch = workspace.scratch(walls.tiles());
    let mut claimed = Claims::new(&mut scratch);
    let mut tally =
        StampedTiles::new(&mut scratch, Destination { shape, heading, cpu, max, out: field.out });
    let finished = super::run(
        walls,
        scratch,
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
