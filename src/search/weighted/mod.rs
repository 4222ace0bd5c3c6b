//! The searches with diagonals or costs. They work a cell at a time, cheapest first.
//!
//! | File | Job |
//! |---|---|
//! | `memory` | The costs and the other arrays, and keeping them in step with the walls |
//! | `lines` | The walls as rows and as columns of bits |
//! | `moves` | Which moves are legal, and what they cost |
//! | `buckets` | The priority queue |
//! | `dijkstra` | Kernel: expands a cell to its neighbours |
//! | `jump` | Kernel: expands a cell to distant ones, where all cells cost the same |
//!
//! This file builds each query from them.

mod buckets;
mod dijkstra;
mod jump;
mod lines;
mod memory;
mod moves;
#[cfg(test)]
mod tests;

pub(super) use memory::Memory;

use super::route::{Route, Width, Writer};
use super::tile::bit;
use super::workspace::{Claims, Room};
use crate::way::Step;
use crate::{Cell, Error, Reach, UNREACHED};
use buckets::Buckets;
use moves::{Guess, Moves};

/// One search. It leaves its memory clean when it is dropped.
pub(super) struct Search<'a> {
    moves: Moves<'a>,
    queue: Buckets<'a>,
    /// For each cell that has a key, the index of the step by which it got that key.
    arrivals: &'a mut [u8],
}

impl Search<'_> {
    /// A cheapest path between two connected cells, or `None` if its cost is past 32 bits.
    pub fn path(mut self, room: Room, [start, goal]: [Cell; 2]) -> Option<Route> {
        let guess = self.moves.guess(goal);
        let found = if self.moves.suits_jumps() {
            self.by_jumps(start, guess)
        } else {
            self.by_neighbours(start, guess)
        };
        found.then(|| self.trace(room, [start, goal], |cell| guess.from(cell)))
    }

    /// A*: the key of a cell is its distance, plus a guess at the rest that is never too high.
    fn by_neighbours(&mut self, start: Cell, guess: Guess) -> bool {
        self.offer(start, guess.from(start), Step::Down);
        while let Some((cell, key)) = self.pop() {
            if cell == guess.goal {
                return true;
            }
            self.expand(cell, u64::from(key) - guess.from(cell), |cell| guess.from(cell));
        }
        false
    }

    /// A cheapest path to any of `goals`. [`Error::TooFar`] if it found none, but had to leave
    /// cells out.
    pub fn nearest(
        mut self,
        mut room: Room,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<Route>, Error> {
        let shape = self.moves.shape();
        let found = {
            let mut wanted = Claims::new(&mut room.lend());
            goals.iter().for_each(|&goal| wanted.add(shape.tile(goal), bit(goal)));
            self.offer(start, 0, Step::Down);
            self.sweep(&mut |Reach { cell, .. }| wanted.get(shape.tile(cell)) & bit(cell) == 0)?
        };
        Ok(found.map(|goal| self.trace(room, [start, goal], |_| 0)))
    }

    /// Reports every cell up to `max` from the nearest source, nearest first.
    pub fn within(
        mut self,
        sources: &[Cell],
        max: u32,
        each: &mut dyn FnMut(Reach),
    ) -> Result<(), Error> {
        sources.iter().for_each(|&source| self.offer(source, 0, Step::Down));
        let swept = self.sweep(&mut |reach| (reach.distance <= max).then(|| each(reach)).is_some());
        // Whatever is too far to measure is also past any cap.
        if max == UNREACHED { swept.map(drop) } else { Ok(()) }
    }

    pub fn spread(mut self, field: &mut [u32]) -> Result<(), Error> {
        let shape = self.moves.shape();
        for (index, &head_start) in field.iter().enumerate() {
            self.queue.offer(index, head_start.into());
        }
        self.sweep(&mut |reach| {
            field[shape.index(reach.cell)] = reach.distance;
            true
        })?;
        Ok(())
    }

    /// Dijkstra's search. Visits cells nearest first, until `go_on` refuses one: then returns it.
    fn sweep(&mut self, go_on: &mut dyn FnMut(Reach) -> bool) -> Result<Option<Cell>, Error> {
        let mut farthest = 0;
        while let Some((cell, distance)) = self.pop() {
            if !go_on(Reach { cell, distance }) {
                return Ok(Some(cell));
            }
            self.expand(cell, distance.into(), |_| 0);
            farthest = distance;
        }
        let may_have_left_cells = farthest.saturating_add(Moves::DEAREST) == UNREACHED;
        if may_have_left_cells && self.has_left_cells() { Err(Error::TooFar) } else { Ok(None) }
    }

    /// Whether a finished search has a move to a cell that it gave no key. That key did not fit.
    #[cold]
    fn has_left_cells(&self) -> bool {
        let shape = self.moves.shape();
        self.queue.settled().map(|index| shape.cell(index)).any(|cell| {
            let mut exits = self.moves.exits(cell);
            exits.any(|step| self.queue.key(shape.index(cell.step(step))) == UNREACHED)
        })
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, key: u64, arrival: Step) {
        let index = self.moves.shape().index(cell);
        if self.queue.offer(index, key) {
            self.arrivals[index] = arrival as u8;
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Cell, u32)> {
        self.queue.pop().map(|(index, key)| (self.moves.shape().cell(index), key))
    }

    #[inline(always)]
    fn arrival(&self, cell: Cell) -> Step {
        Step::from_bits(self.arrivals[self.moves.shape().index(cell)].into())
    }

    /// Walks back from the goal against each arrival. One arrival can stand for a jump over many
    /// cells. It ends at the first cell whose own distance is the one that the walk has come down to.
    fn trace(&self, room: Room, [start, goal]: [Cell; 2], guess: impl Fn(Cell) -> u64) -> Route {
        let shape = self.moves.shape();
        let distance_of = |cell: Cell| -> Option<u64> {
            let key = self.queue.key(shape.index(cell));
            (key != UNREACHED).then(|| u64::from(key) - guess(cell))
        };
        let total = self.queue.key(shape.index(goal));
        let (mut at, mut distance, mut step) = (goal, u64::from(total), self.arrival(goal));
        let mut route = Writer::new(room.into_bytes(), shape, Width::Any);
        while at != start {
            if distance_of(at) == Some(distance) {
                step = self.arrival(at);
            }
            distance -= self.moves.cost(step, shape.index(at));
            route.push(step.back());
            at = at.step(step.back());
        }
        debug_assert_eq!(distance, 0);
        route.turn_around();
        let mut route = route.finish();
        route.distance = total;
        route
    }
}
