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
//! Where corners may be cut, the jump point is one cell earlier, beside the wall.
//!
//! A straight jump scans its own line and the two beside it, 55 cells at a time. A diagonal jump
//! goes a cell at a time, and stops wherever a straight jump along either of its parts finds
//! something.
//!
//! This is right only if all open cells cost the same, and a diagonal step costs at least one
//! straight step and less than two.

use super::BestFirst;
use super::onward;
use crate::search::memory::lines::{Lines, SPAN};
use crate::search::memory::moves::{Estimate, Moves};
use crate::way::{Step, Steps, Way};
use crate::{Cell, Rules};

impl BestFirst<'_> {
    /// Whether it found the goal. As all cells cost the same, the estimate's step costs are exact.
    pub fn by_jumps(&mut self, start: Cell, estimate: Estimate) -> bool {
        if self.moves.has(Rules::CUT_CORNERS) {
            self.cpu.run(
                self,
                #[inline(always)]
                |search| search.jump_from::<true>(start, estimate),
            )
        } else {
            self.cpu.run(
                self,
                #[inline(always)]
                |search| search.jump_from::<false>(start, estimate),
            )
        }
    }

    #[inline(always)]
    fn jump_from<const CUTS: bool>(&mut self, start: Cell, estimate: Estimate) -> bool {
        let jumper = Jumper::<CUTS> { moves: self.moves, goal: estimate.goal };
        self.offer(start, estimate.from(start), Step::Down);
        while let Some((cell, key)) = self.pop() {
            if cell == estimate.goal {
                return true;
            }
            let distance = u64::from(key) - estimate.from(cell);
            let worth_trying = if cell == start {
                self.moves.exits(cell)
            } else {
                jumper.onward(cell, self.arrival(cell))
            };
            for step in worth_trying {
                if let Some(steps) = jumper.jump(cell, step) {
                    let cost =
                        if step.is_diagonal() { estimate.diagonal } else { estimate.straight };
                    let to = cell.leap(step, steps);
                    self.offer(
                        to,
                        distance + u64::from(steps) * u64::from(cost) + estimate.from(to),
                        step,
                    );
                }
            }
        }
        false
    }
}

/// `CUTS` is whether a diagonal step may cut a corner.
struct Jumper<'a, const CUTS: bool> {
    moves: Moves<'a>,
    goal: Cell,
}

impl<const CUTS: bool> Jumper<'_, CUTS> {
    #[inline(always)]
    fn onward(&self, cell: Cell, arrival: Step) -> Steps {
        onward::steps(CUTS, arrival, self.moves.open_around(cell))
    }

    /// How many times to take a legal `step` from `cell`, to the next jump point or the goal.
    #[inline(always)]
    fn jump(&self, mut cell: Cell, step: Step) -> Option<u32> {
        let [vertical, horizontal] = step.parts();
        if !step.is_diagonal() {
            return self.jump_straight(cell, vertical);
        }
        for steps in 1.. {
            cell = cell.step(step);
            let onward = self.onward(cell, step);
            if cell == self.goal
                || CUTS && onward.and(onward::natural(step)) != onward
                || self.jump_straight(cell, vertical).is_some()
                || self.jump_straight(cell, horizontal).is_some()
            {
                return Some(steps);
            }
            if !onward.has(step) {
                break;
            }
        }
        None
    }

    #[inline(always)]
    fn jump_straight(&self, cell: Cell, way: Way) -> Option<u32> {
        let (Moves { rows, cols, .. }, goal) = (self.moves, self.goal);
        let (in_rows, in_cols) = (
            [[cell.row, cell.col], [goal.row, goal.col]],
            [[cell.col, cell.row], [goal.col, goal.row]],
        );
        match way {
            Way::Down => self.scan::<true>(cols, in_cols),
            Way::Up => self.scan::<false>(cols, in_cols),
            Way::Right => self.scan::<true>(rows, in_rows),
            Way::Left => self.scan::<false>(rows, in_rows),
        }
    }

    /// The steps along a line to its next jump point or the goal, unless a wall comes first. Each
    /// cell is given as its line and its place along that line.
    #[inline(always)]
    fn scan<const FORWARD: bool>(
        &self,
        lines: Lines<&[u8]>,
        [[line, along], [goal_line, goal_along]]: [[u32; 2]; 2],
    ) -> Option<u32> {
        /// A window starts with the cell that the scan is on, and its last cell is only looked at.
        const STRIDE: u32 = SPAN - 2;
        const NEW: u64 = ((1 << STRIDE) - 1) << 1;
        // Each of these moves a window's bits so that a cell sees its predecessor, or successor.
        let before = |bits: u64| if FORWARD { bits << 1 } else { bits >> 1 };
        let after = |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 };
        let turns = |side: u64| if CUTS { !side & after(side) } else { side & !before(side) };
        let first = |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
        let window = |at: usize| if FORWARD { lines.ahead(at) } else { lines.behind(at) };

        let (mut at, mut passed) = (lines.position(line, along), 0);
        loop {
            let new = if FORWARD { NEW } else { NEW.reverse_bits() };
            let [one_side, own, other_side] = window(at);
            let walls = !own & new;
            let stops = walls | (turns(one_side) | turns(other_side)) & new;
            if stops != 0 {
                let steps = passed + first(stops);
                let to_goal = if FORWARD {
                    goal_along.wrapping_sub(along)
                } else {
                    along.wrapping_sub(goal_along)
                };
                if line == goal_line && to_goal <= steps {
                    return Some(to_goal);
                }
                return (first(walls) != first(stops)).then_some(steps);
            }
            at = if FORWARD { at + STRIDE as usize } else { at - STRIDE as usize };
            passed += STRIDE;
        }
    }
}
