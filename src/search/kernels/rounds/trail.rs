//! Walks a shortest path back to the source of a search by [rounds](super), from one bit
//! for each cell.
//!
//! With straight steps, two neighbours are always exactly one step apart in distance. So a claimed
//! neighbour of a cell at distance `d` is at `d - 1` or at `d + 1`. Each cell keeps one bit, its
//! *colour*, chosen so that the same neighbour would have one colour in the first case and the
//! other in the second. For a search by layers it is half the distance, odd or even:
//!
//! ```text
//!   distance   0 1 2 3 4 5      From distance 3, the way back is to the neighbour with the
//!   colour     0 0 1 1 0 0      colour of distance 2, which is 1. The other has colour 0.
//! ```
//!
//! For a search toward an aim it is the round, odd or even. A cell's Manhattan distance to the aim
//! is fixed, so being two steps farther from the source would put it one round later. A step back
//! changes the round exactly when it undoes a detour.
//!
//! Either way, it is known in advance which steps back *flip* the colour. So a few masks give all
//! the cells of a tile that can step back one way, and a bit scan crosses a whole straight run.

use super::Visit;
use crate::Cell;
use crate::search::memory::route::Writer;
use crate::search::memory::sets::{self, Claims};
use crate::search::memory::walls::{Known, Walls};
use crate::search::memory::workspace::Scratch;
use crate::search::primitives::shape::Tile;
use crate::search::primitives::tile::{CellSet, Exits, Word, facing, get, run_length, set};
use crate::way::Way;

/// The cells of colour 1. It takes a plane.
pub struct Colours<'a>(&'a mut [Word]);

impl<'a> Colours<'a> {
    #[inline(always)]
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self(scratch.plane())
    }

    /// Gives the cells of a visit the lowest bit of `colour`.
    #[inline(always)]
    pub fn paint(&mut self, visit: Visit, colour: u32) {
        let word = &mut self.0[visit.tile];
        set(word, get(*word) | visit.cells & CellSet::from(colour % 2).wrapping_neg());
    }
}

/// What a search leaves behind. It empties the colours when it is dropped.
pub struct Trail<'a> {
    pub claimed: Claims<'a>,
    pub colours: Colours<'a>,
}

impl<'a> Trail<'a> {
    #[inline(always)]
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self { claimed: Claims::new(scratch), colours: Colours::new(scratch) }
    }

    /// Writes the steps from `at` back to `source`. `flips` gives the steps back from a tile's
    /// cells that change the colour.
    #[inline(always)]
    pub fn walk<const RULES: Known>(
        &self,
        walls: Walls<RULES>,
        [mut at, source]: [Cell; 2],
        flips: impl Fn(Tile) -> Exits,
        route: &mut Writer,
    ) {
        let mut way = Way::Down;
        while at != source {
            let tile = walls.shape.tile(at);
            let flips = flips(tile);
            let run = |way: Way| match way {
                Way::Down => self.run(walls, (at, tile), Way::Down, flips),
                Way::Up => self.run(walls, (at, tile), Way::Up, flips),
                Way::Right => self.run(walls, (at, tile), Way::Right, flips),
                Way::Left => self.run(walls, (at, tile), Way::Left, flips),
            };
            // Straight on is tried first, which makes a path with few turns.
            let mut turns = way.turns().into_iter();
            let steps = loop {
                way = turns.next().expect("a claimed cell has a neighbour nearer the source");
                if let steps @ 1.. = run(way) {
                    break steps;
                }
            };
            route.push_run(way.into(), steps);
            at = at.leap(way.into(), steps);
        }
    }

    /// How many steps that way lead back from a cell, as far as the first cell of the next tile.
    #[inline(always)]
    fn run<const RULES: Known>(
        &self,
        walls: Walls<RULES>,
        (at, tile): (Cell, Tile),
        way: Way,
        flips: Exits,
    ) -> u32 {
        let beside = walls.shape.beside(tile, way);
        let colours = get(self.colours.0[tile]);
        let differs = colours ^ facing(colours, get(self.colours.0[beside]), way);
        let faces_claimed = facing(self.claimed.get(tile), self.claimed.get(beside), way);
        run_length(at, way, faces_claimed & !(differs ^ flips[way]) & walls.unfenced(tile)[way])
    }
}

impl Drop for Trail<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        sets::empty(self.colours.0, self.claimed.few_tiles());
    }
}
