//! Shortest paths: choosing the kernel, and walking the trail that it leaves.

use super::rounds::{self, End, Heading};
use super::scratch::{Log, records};
use super::{Grid, queue, tile::bit};
use crate::{Cell, Error};

/// Below this many cells a visit, the cell queue from both ends is faster than rounds.
const PACE: u32 = 3;

impl Grid<'_> {
    /// A shortest path, if there is one. The same walls and ends always give the same path.
    pub fn path(&mut self, start: Cell, goal: Cell) -> Result<Option<Path<'_>>, Error> {
        self.check(&[start, goal])?;
        if start != goal && !self.is_open(goal) {
            return Ok(None);
        }
        let path = |trail, steps: u32| Path { trail, at: start, cells: steps + 1 };
        let mut end = self.rounds_toward(start, goal, PACE);
        if end == End::TooSlow {
            self.visits = Log::EVERYTHING;
            if let Ok(found) = queue::path(self.shape, self.open, self.scratch, start, goal) {
                let trail = Trail::Queue(queue::Trail::new(self.shape, self.scratch, start));
                return Ok(found.map(|steps| path(trail, steps)));
            }
            end = self.rounds_toward(start, goal, 0);
        }
        let End::Stopped(round) = end else {
            return Ok(None);
        };
        let direct = start.manhattan(goal);
        let (shape, open, records) = (self.shape, &*self.open, records(self.scratch));
        let trail = Trail::Rounds(rounds::Trail { shape, open, records, start, direct, way: 0 });
        Ok(Some(path(trail, direct + 2 * round)))
    }

    /// Searches backward, so that the trail is walked forward.
    fn rounds_toward(&mut self, start: Cell, goal: Cell, pace: u32) -> End {
        let (cpu, home) = (self.cpu, self.shape.tile(start));
        let mut scratch = self.clean_scratch();
        scratch.admit(start);
        scratch.start_from(goal, 0);
        cpu.run(
            #[inline(always)]
            move || {
                let arrived =
                    |visit: rounds::Visit| visit.tile == home && visit.cells & bit(start) != 0;
                rounds::run(scratch, Heading::Toward(start), pace, arrived)
            },
        )
    }
}

/// The cells of a shortest path, start and goal included. Its length is known at once.
#[derive(Clone, Debug)]
pub struct Path<'a> {
    trail: Trail<'a>,
    at: Cell,
    /// Those still to come, `at` included.
    cells: u32,
}

#[derive(Clone, Debug)]
enum Trail<'a> {
    Rounds(rounds::Trail<'a>),
    Queue(queue::Trail<'a>),
}

impl Iterator for Path<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let at = self.at;
        self.cells = self.cells.checked_sub(1)?;
        if let Some(steps) = self.cells.checked_sub(1) {
            let way = match &mut self.trail {
                Trail::Rounds(trail) => trail.next_way(at, steps),
                Trail::Queue(trail) => trail.next_way(),
            };
            self.at = at.step(crate::way::Way::ALL[way % 4]);
        }
        Some(at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cells as usize, Some(self.cells as usize))
    }
}

impl ExactSizeIterator for Path<'_> {}
