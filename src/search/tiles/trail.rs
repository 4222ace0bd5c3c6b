//! Walks a shortest path back to the source of a search by [rounds](super::rounds), from one bit
//! for each cell.
//!
//! With straight steps, two neighbours are always exactly one step apart in distance. So from a
//! cell at distance `d`, each claimed neighbour is at `d - 1` or at `d + 1`, and any bit that
//! differs between those two tells them apart. That bit is the cell's *colour*. For a search by
//! layers it is half the distance, odd or even:
//!
//! ```text
//!   distance   0 1 2 3 4 5      From distance 3, the way back is to the neighbour with the
//!   colour     0 0 1 1 0 0      colour of distance 2, which is 1. The other has colour 0.
//! ```
//!
//! For a search toward an aim, two more steps mean one more round, so it is the round, odd or even.

use super::rounds::Visit;
use crate::Cell;
use crate::search::route::Writer;
use crate::search::terrain::Walls;
use crate::search::tile::{Cells, bit};
use crate::search::workspace::{Claims, Room};
use crate::way::Way;

/// The cells of colour 1. It takes a plane and a list.
pub(super) struct Trail<'a>(Claims<'a>);

impl<'a> Trail<'a> {
    #[inline]
    pub fn new(room: &mut Room<'a>) -> Self {
        Self(Claims::new(room))
    }

    /// Gives the cells of a visit the lowest bit of `colour`.
    #[inline(always)]
    pub fn paint(&mut self, visit: Visit, colour: u32) {
        self.0.add(visit.tile, visit.cells & all_if_odd(colour));
    }

    /// Writes the steps from `at`, which is `distance` from the source, back to the source.
    /// `colour` gives what was painted on a cell if it is at a given distance.
    #[inline(always)]
    pub fn walk<const RULED: bool>(
        &self,
        walls: Walls<RULED>,
        claimed: &Claims,
        (mut at, distance): (Cell, u32),
        colour: impl Fn(Cell, u32) -> u32,
        route: &mut Writer,
    ) {
        let shape = walls.shape;
        let mut way = Way::Down;
        for distance in (0..distance).rev() {
            let leads = |way: Way| -> bool {
                let cell = at.step(way);
                let tile = shape.tile(cell);
                let wrong_colour = self.0.get(tile) ^ all_if_odd(colour(cell, distance));
                claimed.get(tile) & !wrong_colour & bit(cell) != 0
                    && walls.unfenced(shape.tile(at))[way] & bit(at) != 0
            };
            // Straight on is the most likely, and makes a path with few turns.
            if !leads(way) {
                let turn = way.sides().into_iter().find(|&side| leads(side));
                way = turn.unwrap_or(way.back());
                debug_assert!(leads(way), "a claimed cell has a neighbour nearer the source");
            }
            route.push(way);
            at = at.step(way);
        }
    }
}

#[inline(always)]
fn all_if_odd(number: u32) -> Cells {
    Cells::from(number % 2).wrapping_neg()
}
