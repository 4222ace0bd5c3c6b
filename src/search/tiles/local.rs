//! The queries that look only around one cell. They run [rounds](super::rounds) of one layer each,
//! and touch only the tiles that those layers reach.

use super::rounds::{self, Then};
use super::trail::Trail;
use crate::search::route::{Route, Width, Writer};
use crate::search::terrain::Walls;
use crate::search::tile::{bit, each_cell};
use crate::search::workspace::{Claims, Room};
use crate::{Cell, Reach};

/// Reports every cell up to `max_steps` from `start`, nearest first.
#[inline]
pub(in crate::search) fn within<const RULED: bool>(
    walls: Walls<RULED>,
    mut room: Room,
    start: Cell,
    max_steps: u32,
    mut each: impl FnMut(Reach),
) {
    let mut claimed = Claims::new(&mut room);
    rounds::layers(walls, room, &mut claimed, start, |visit| {
        for cell in each_cell(walls.shape.corner(visit.tile), visit.cells) {
            each(Reach { cell, distance: visit.round });
        }
        if visit.round < max_steps { Then::GoOn } else { Then::Prune }
    });
}

/// A shortest path to whichever of `goals` is nearest.
#[inline(never)]
pub(in crate::search) fn nearest<const RULED: bool>(
    walls: Walls<RULED>,
    mut room: Room,
    start: Cell,
    goals: &[Cell],
) -> Option<Route> {
    let shape = walls.shape;
    let (mut claimed, mut trail) = (Claims::new(&mut room), Trail::new(&mut room));
    let mut found = None;
    {
        let mut room = room.lend();
        let mut wanted = Claims::new(&mut room);
        goals.iter().for_each(|&goal| wanted.add(shape.tile(goal), bit(goal)));
        rounds::layers(walls, room, &mut claimed, start, |visit| {
            trail.paint(visit, visit.round / 2);
            let met = visit.cells & wanted.get(visit.tile);
            if met == 0 {
                return Then::GoOn;
            }
            found = each_cell(shape.corner(visit.tile), met).next().map(|goal| (goal, visit.round));
            Then::Stop
        });
    }
    let mut route = Writer::new(room.into_bytes(), shape, Width::Straight);
    trail.walk(walls, &claimed, found?, |_, distance| distance / 2, &mut route);
    route.turn_around();
    Some(route.finish())
}
