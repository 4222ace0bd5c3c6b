//! The queries that look only around one cell. They run [rounds](super) of one layer each,
//! and touch only the tiles that those layers reach.

use super::Then;
use super::trail::Trail;
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::tile::{CellSet, Exits, bit, each_cell};
use crate::{Cell, Reach};

/// The cells whose row and column add up to an even number.
const CHESSBOARD: CellSet = 0xAA55_AA55_AA55_AA55;

/// Reports every cell up to `max_steps` from `start`, nearest first.
#[inline(never)]
pub fn within<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    start: Cell,
    max_steps: u32,
    mut each: impl FnMut(Reach),
) {
    let walls = Walls::<RULES>::of(terrain);
    let mut scratch = workspace.scratch(walls.tiles());
    let mut claimed = Claims::new(&mut scratch);
    super::layers(walls, scratch, &mut claimed, start, |visit| {
        for cell in each_cell(walls.shape.corner(visit.tile), visit.cells) {
            each(Reach { cell, distance: visit.round });
        }
        if visit.round < max_steps { Then::GoOn } else { Then::Prune }
    });
}

/// A shortest path to whichever of `goals` is nearest.
#[inline(never)]
pub fn nearest<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    start: Cell,
    goals: &[Cell],
) -> Option<Route> {
    let walls = Walls::<RULES>::of(terrain);
    let shape = walls.shape;
    let mut scratch = workspace.scratch(walls.tiles());
    let mut trail = Trail::new(&mut scratch);
    let mut found = None;
    {
        let mut scratch = scratch.lend();
        let mut wanted = Claims::new(&mut scratch);
        goals.iter().for_each(|&goal| wanted.add(shape.tile(goal), bit(goal)));
        super::layers(walls, scratch, &mut trail.claimed, start, |visit| {
            trail.colours.paint(visit, visit.round / 2);
            let met = visit.cells & wanted.get(visit.tile);
            if met == 0 {
                return Then::GoOn;
            }
            found = each_cell(shape.corner(visit.tile), met).next();
            Then::Stop
        });
    }
    let mut route = Writer::new(scratch.into_bytes(), shape, Width::Straight);
    // Half the distance changes on a step back from an even one. Those cells are a chessboard.
    let even = if (start.row + start.col).is_multiple_of(2) { CHESSBOARD } else { !CHESSBOARD };
    trail.walk(walls, [found?, start], |_| Exits([even; 4]), &mut route);
    route.turn_around();
    Some(route.finish())
}
