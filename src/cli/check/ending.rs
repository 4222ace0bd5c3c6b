//! Finds a program's goal, and what it does with its queue once it has dequeued that.

use super::mazes::{corridor, random};
use super::reference::{AtGoal, QueuedPath, Reference};
use super::subject::{SLOT_FOR_EACH, Subject, UNLIMITED};
use crate::program::{
    Event, Finish, Mode, Recording, are_neighbours, dequeued, enqueued, passes, refuse,
};
use anyhow::Result;
use ringmaze::Cell;
use std::collections::HashSet;

/// How a goal shows on a queue that never seems empty.
#[derive(Clone, Copy, PartialEq)]
pub enum GoalSign {
    /// The program ends there.
    Stop,
    /// It enqueues the cells of its path, to reverse it.
    PathQueued,
    /// It takes no step from there, but goes on dequeuing cells.
    DeadEnd,
}

impl Subject<'_> {
    /// `None` if it searches all that it can reach, with no goal that shows.
    pub fn find_goal(&mut self, on_open: &Recording) -> Result<Option<GoalSign>> {
        let start = self.setting().start;
        if let Some([from, again]) = enqueued_again(on_open, start) {
            // Only at its goal is that no part of the search.
            let is_goal = from != start
                && enqueued_again(&self.run(&self.with_walls([from]), UNLIMITED)?, start).is_none();
            if !is_goal {
                refuse!(
                    "it enqueues {again} again after dequeuing it, so it searches more than once, \
                     or does not keep away from the cells that it has visited";
                    "check a copy that searches once, and marks each cell that it enqueues"
                );
            }
            self.reference.setting.goal = Some(from);
            return Ok(Some(GoalSign::PathQueued));
        }
        let (events, on_own) = (on_open.events(), self.run(&self.own_walls, UNLIMITED)?);
        let runs = [(self.with_walls([]), on_open), (self.own_walls.clone(), &on_own)];
        if let Some((walls, stopped)) = runs.iter().find(|(_, recording)| self.stops(recording)) {
            self.find_cause_of_stop(walls, &stopped.events())?;
            return Ok(Some(GoalSign::Stop));
        }
        for cell in
            passes(&events).filter(|pass| pass.enqueued.is_empty()).map(|pass| pass.dequeued)
        {
            let has_way_on = cell != start && self.around(cell).any(|next| next != start);
            if has_way_on && self.setting().can_open(cell) && self.steps_from(cell)?.is_empty() {
                self.reference.setting.goal = Some(cell);
                return Ok(Some(GoalSign::DeadEnd));
            }
        }
        Ok(None)
    }

    /// Whether a run stopped short of the end of its queue, and not for having left the maze.
    fn stops(&self, recording: &Recording) -> bool {
        let events = recording.events();
        let is_inside = enqueued(&events).all(|cell| self.setting().can_open(cell));
        !events.is_empty() && is_inside && recording.finish() != Finish::Exhausted
    }

    /// The goal is the last cell dequeued or one beside it, and a wall there lets the search go on.
    fn find_cause_of_stop(&mut self, walls: &[bool], events: &[Event]) -> Result<()> {
        let last = dequeued(events).last().unwrap_or(self.setting().start);
        let is_new = |&cell: &Cell| !events.contains(&Event::Dequeue(cell));
        let near = self.block_around(last).into_iter();
        let mut suspects: Vec<Cell> = near.filter(is_new).chain([last]).collect();
        suspects.retain(|&cell| cell != self.setting().start);

        let mut goal = None;
        for &cell in &suspects {
            let (mut values, index) = (self.mazes().values(walls), self.setting().index(cell));
            values[index] = self.mazes().wall;
            let walled = self.run_on(&values, UNLIMITED)?;
            let after = walled.events();
            // A program that looks for its goal's mark goes astray without it.
            let has_changed = self.mazes().kept[index] && after != events;
            // One that counts its cells in `main` knows by itself when they have run out.
            let has_run_out = cell == last && enqueued(&after).count() == dequeued(&after).count();
            if !self.stops(&walled) || has_changed || has_run_out && after != events {
                goal = Some(cell);
                break;
            }
            // One that enters its goal even through a wall can be kept out only by walls around it.
            if cell == last && after == events {
                let sealed = self.run(&self.with_walls(self.around(last)), UNLIMITED)?;
                goal = Some(last).filter(|_| !self.stops(&sealed));
                self.maze.mazes.kept[index] = true;
            }
        }
        let Some(goal) = goal else {
            refuse!(
                "it stops calling `{}` at {last}, with cells still to search, and not for having \
                 reached one goal",
                self.recorder().dequeue.name;
                "{SLOT_FOR_EACH}"
            );
        };
        self.reference.setting.goal = Some(goal);
        if goal != last {
            self.reference.at_goal = AtGoal::StopsOnSight;
        } else if !self.steps_from(goal)?.is_empty() {
            self.reference.at_goal = AtGoal::StepsOnce;
        }
        let index = self.setting().index(goal);
        self.own_walls[index] &= !self.maze.mazes.kept[index];
        Ok(())
    }

    /// Whether it searches on past its goal, and whether it then enqueues its path.
    pub fn find_ending(&mut self, sign: GoalSign, on_open: &Recording) -> Result<()> {
        let Some(goal) = self.setting().goal.filter(|_| sign != GoalSign::Stop) else {
            return Ok(());
        };
        let enqueued_after = |events: &[Event]| -> Vec<Cell> {
            let after = events.iter().position(|&event| event == Event::Dequeue(goal));
            enqueued(&events[after.unwrap_or(events.len())..]).collect()
        };
        let going_on = Reference { at_goal: AtGoal::GoesOn, ..self.reference.clone() };
        let shows_it =
            |walls: &Vec<bool>| !enqueued_after(&going_on.search(walls).events).is_empty();
        let telling =
            || [self.with_walls([])].into_iter().chain(random(self)).take(200).find(shows_it);
        if let Some(walls) = (sign == GoalSign::DeadEnd).then(telling).flatten()
            && !enqueued_after(&self.run(&walls, UNLIMITED)?.events()).is_empty()
        {
            self.reference.at_goal = AtGoal::GoesOn;
        }

        let mode = Mode::Merging { shows_empty: true };
        let path = enqueued_after(&self.run(&corridor(self), mode)?.events());
        self.reference.queued_path = (!path.is_empty()).then(|| QueuedPath {
            empties_first: sign == GoalSign::DeadEnd || on_open.was_reset(),
            has_goal: path.contains(&goal),
            has_start: path.contains(&self.setting().start),
        });
        Ok(())
    }
}

/// The first pass that enqueues a cell that has been dequeued, and that cell. An unmarked start is
/// enqueued again in any search, beside other cells.
fn enqueued_again(recording: &Recording, start: Cell) -> Option<[Cell; 2]> {
    let mut done = HashSet::new();
    passes(&recording.events()).find_map(|pass| {
        done.insert(pass.dequeued);
        let is_whole_path = pass.enqueued == [start] && are_neighbours(pass.dequeued, start);
        let is_odd = |cell: &&Cell| **cell != start || is_whole_path;
        Some([
            pass.dequeued,
            *pass.enqueued.iter().filter(is_odd).find(|cell| done.contains(*cell))?,
        ])
    })
}
