//! Jump point search (Harabor and Grastien, 2011 and 2014): A* that queues only the cells where a
//! path may have to turn. It needs no preprocessing.
//!
//! On open ground, many paths between two cells cost the same. It is enough to try those that take
//! their diagonal steps first. Such a path turns out of a straight line only where a wall *forces*
//! it to, having been in the way of that earlier diagonal:
//!
//! ```text
//!   . . # a b      Going right from S, the cells above are cheaper to reach by a diagonal step,
//!   S . . J .      until the wall. Nothing but a turn at J gets to a or b as cheaply.
//!   . . . . .      So J is a jump point, and the two cells before it are never queued.
//! ```
//!
//! Where corners may be cut, the jump point is one cell earlier, beside the wall. A straight jump
//! is a [`scan`]. A diagonal one goes a cell at a time, and scans along both its parts from each.
//!
//! The queue only orders the work: any cell of a jump may be queued, and any jump point may be
//! expanded at once. Both are used. A jump that grows long is queued where it has got to, so that a
//! cell from the queue takes bounded work, whatever the grid's size. And a new jump point on
//! a diagonal is *passed*: it gets its key, and the jump goes on. If a lower key comes later, it is
//! queued then.
//!
//! Before any of that, a short path with no detour is looked for [directly](direct).
//!
//! This is right only if all open cells cost the same, and a diagonal step costs at least one
//! straight step and less than two.

pub mod direct;
mod onward;
mod points;
mod scan;

use crate::search::memory::moves::{Estimate, Moves};
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::terrain::Terrain;
use crate::search::memory::weighted::Memory;
use crate::search::memory::workspace::Scratch;
use crate::search::primitives::FAVOURS_SPEED;
use crate::search::primitives::cpu::Cpu;
use crate::way::{Step, Steps, Way};
use crate::{Cell, Rules};
use points::Points;
use scan::LONG_SCAN;

/// The most steps of a diagonal jump. It bounds the work wasted on one that leads away from the goal.
const LONGEST_DIAGONAL: usize = 32;

/// One search. It takes two planes, and leaves its memory clean when it is dropped.
pub struct Jumps<'a> {
    moves: Moves<'a>,
    /// As all cells cost the same, its step costs are exact.
    estimate: Estimate,
    points: Points<'a>,
    start: Cell,
    /// How many there have been in this run.
    scans: u64,
}

/// A cell, the step by which a path enters or leaves it, and that path's cost up to it.
#[derive(Clone, Copy)]
struct Waypoint {
    cell: Cell,
    step: Step,
    /// It saturates.
    distance: u32,
}

impl<'a> Jumps<'a> {
    #[inline(never)]
    pub fn new<'s: 'a>(
        terrain: &'a Terrain,
        memory: &'a mut Memory,
        scratch: &mut Scratch<'s>,
        [start, goal]: [Cell; 2],
    ) -> Self {
        let (moves, heads, nodes) = memory.lend(terrain);
        let (estimate, mut points) = (moves.estimate(goal), Points::new(heads, nodes, scratch));
        points.offer(moves.shape.index(start), estimate.from(start), Step::Down);
        Self { moves, estimate, points, start, scans: 0 }
    }

    /// Goes on for about that many more scans, and gives the goal's distance if it is found by then.
    /// One past 32 bits never is.
    #[inline]
    pub fn run(&mut self, cpu: Cpu, scans: u64) -> Option<u32> {
        // In each of the first two copies, the rule for corners is a constant.
        match self.moves.has(Rules::CUT_CORNERS) {
            true if FAVOURS_SPEED => cpu.run(
                self,
                #[inline(always)]
                |search| search.expand(true, scans),
            ),
            false if FAVOURS_SPEED => cpu.run(
                self,
                #[inline(always)]
                |search| search.expand(false, scans),
            ),
            cuts_corners => cpu.run(self, |search| search.expand(cuts_corners, scans)),
        }
    }

    #[inline(always)]
    fn expand(&mut self, cuts_corners: bool, scans: u64) -> Option<u32> {
        self.scans = 0;
        while self.scans < scans {
            let (index, key, arrival) = self.points.pop()?;
            let cell = self.moves.shape.cell(index);
            if cell == self.estimate.goal {
                return Some(key);
            }
            let distance = key - self.estimate.from(cell) as u32;
            let by = |step| Waypoint { cell, step, distance };
            let steps = if cell == self.start {
                self.moves.exits(cell)
            } else {
                self.onward(cuts_corners, by(arrival))
            };
            for step in steps.and(Steps::STRAIGHT) {
                self.jump_straight(cuts_corners, by(step));
            }
            for step in steps.without(Steps::STRAIGHT) {
                // In each copy, the ways of the scans are constants.
                match step {
                    _ if !FAVOURS_SPEED => self.jump_diagonally(cuts_corners, by(step)),
                    Step::DownRight => self.jump_diagonally(cuts_corners, by(Step::DownRight)),
                    Step::UpLeft => self.jump_diagonally(cuts_corners, by(Step::UpLeft)),
                    Step::DownLeft => self.jump_diagonally(cuts_corners, by(Step::DownLeft)),
                    _ => self.jump_diagonally(cuts_corners, by(Step::UpRight)),
                }
            }
        }
        None
    }

    #[inline(always)]
    fn jump_straight(&mut self, cuts_corners: bool, at: Waypoint) {
        if let Some(count) = self.scan(cuts_corners, at.cell, Way::from_bits(at.step as usize)) {
            self.offer(self.leap(at, count));
        }
    }

    #[inline(always)]
    fn jump_diagonally(&mut self, cuts_corners: bool, mut at: Waypoint) {
        let parts @ [vertical, horizontal] = at.step.parts();
        // While a search is small, so are its jumps.
        let longest = self.points.count().min(LONGEST_DIAGONAL);
        for steps in 1.. {
            at = self.leap(at, 1);
            let onward = self.onward(cuts_corners, at);
            let is_forced = cuts_corners && onward.and(onward::natural(at.step)) != onward;
            if is_forced || at.cell == self.estimate.goal || steps == longest {
                break;
            }
            let counts = [
                self.scan_aside(cuts_corners, at, vertical),
                self.scan_aside(cuts_corners, at, horizontal),
            ];
            if counts != [None; 2] {
                if counts.iter().any(|&count| count >= Some(LONG_SCAN)) || !self.pass(at) {
                    break;
                }
                for (way, count) in parts.into_iter().zip(counts) {
                    if let Some(count) = count {
                        self.offer(self.leap(Waypoint { step: way.into(), ..at }, count));
                    }
                }
            }
            if !onward.has(at.step) {
                return;
            }
        }
        self.offer(at);
    }

    #[inline(always)]
    fn scan(&mut self, cuts_corners: bool, cell: Cell, way: Way) -> Option<u32> {
        self.scans += 1;
        scan::scan(&self.moves, cuts_corners, [cell, self.estimate.goal], way)
    }

    /// A scan off a diagonal. A long one counts only if it is the best so far to where it ends.
    #[inline(always)]
    fn scan_aside(&mut self, cuts_corners: bool, at: Waypoint, way: Way) -> Option<u32> {
        let count = self.scan(cuts_corners, at.cell, way)?;
        (count < LONG_SCAN || self.improves(self.leap(Waypoint { step: way.into(), ..at }, count)))
            .then_some(count)
    }

    #[cold]
    #[inline(never)]
    fn improves(&self, at: Waypoint) -> bool {
        let known = self.points.get(self.moves.shape.index(at.cell));
        known.is_none_or(|(key, _)| self.key(at) < key.into())
    }

    #[inline(always)]
    fn onward(&self, cuts_corners: bool, at: Waypoint) -> Steps {
        onward::steps(cuts_corners, at.step, self.moves.open_around(at.cell))
    }

    #[inline(always)]
    fn cost(&self, step: Step) -> u32 {
        if step.is_diagonal() { self.estimate.diagonal } else { self.estimate.straight }
    }

    #[inline(always)]
    fn leap(&self, Waypoint { cell, step, distance }: Waypoint, count: u32) -> Waypoint {
        let distance = distance.saturating_add(count.saturating_mul(self.cost(step)));
        Waypoint { cell: cell.leap(step, count), step, distance }
    }

    #[inline(always)]
    fn key(&self, at: Waypoint) -> u64 {
        u64::from(at.distance) + self.estimate.from(at.cell)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn pass(&mut self, at: Waypoint) -> bool {
        self.points.pass(self.moves.shape.index(at.cell), self.key(at), at.step)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn offer(&mut self, at: Waypoint) {
        self.points.offer(self.moves.shape.index(at.cell), self.key(at), at.step);
    }

    /// Walks back from the goal, which is `total` away, against each arrival. A jump ends at the
    /// first point whose own distance is the one that the walk has come down to.
    #[inline(never)]
    pub fn trace(&self, scratch: Scratch, total: u32) -> Route {
        let shape = self.moves.shape;
        let mut route = Writer::new(scratch.into_bytes(), shape, Width::Any);
        let mut at = Waypoint { cell: self.estimate.goal, step: Step::Down, distance: total };
        while at.cell != self.start {
            if let Some((key, arrival)) = self.points.get(shape.index(at.cell))
                && self.key(at) == key.into()
            {
                at.step = arrival.back();
            }
            route.push(at.step);
            (at.cell, at.distance) = (at.cell.step(at.step), at.distance - self.cost(at.step));
        }
        debug_assert_eq!(at.distance, 0);
        route.turn_around();
        route.finish().costing(total)
    }
}
