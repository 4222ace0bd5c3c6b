//! Finds a program's goal, and what it does with its queue once it has taken that.

use super::mazes::{corridor, random};
use super::notation::UNLIMITED;
use super::plain::{AtGoal, Event, Reference, StoredPath, are_neighbours, stored, taken, turns};
use super::recorder::{Finish, Mode, Recording};
use super::subject::Subject;
use anyhow::{Context, Result, ensure};
use ringmaze::Cell;
use std::collections::HashSet;

/// How a goal shows on a queue that never seems empty.
#[derive(Clone, Copy, PartialEq)]
pub enum GoalSign {
    /// The program ends there.
    Stop,
    /// It stores the cells of its path, to turn it round.
    PathStored,
    /// It takes no step from there, but goes on taking cells.
    DeadEnd,
}

impl Subject<'_> {
    /// `None` if it searches all that it can reach, with no goal that shows.
    pub fn find_goal(&mut self, on_open: &Recording) -> Result<Option<GoalSign>> {
        let start = self.setting().start;
        if let Some([from, again]) = put_back(on_open, start) {
            // Only at its goal is that no part of the search.
            let is_goal = from != start
                && put_back(&self.run(&self.with_walls([from]), UNLIMITED)?, start).is_none();
            ensure!(
                is_goal,
                "it stores {again} again after taking it, so it searches more than once, or does \
                 not keep away from the cells that it has been to"
            );
            self.reference.setting.goal = Some(from);
            return Ok(Some(GoalSign::PathStored));
        }
        let (events, on_own) = (on_open.events(), self.run(&self.own_walls, UNLIMITED)?);
        let runs = [(self.with_walls([]), on_open), (self.own_walls.clone(), &on_own)];
        if let Some((walls, stopped)) = runs.iter().find(|(_, recording)| self.stops(recording)) {
            self.find_cause_of_stop(walls, &stopped.events())?;
            return Ok(Some(GoalSign::Stop));
        }
        for cell in turns(&events).filter(|turn| turn.stored.is_empty()).map(|turn| turn.taken) {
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
        let is_inside = stored(&events).all(|cell| self.setting().can_open(cell));
        !events.is_empty() && is_inside && recording.finish() != Finish::Exhausted
    }

    /// The goal is the last cell taken or one beside it, and a wall there lets the search go on.
    fn find_cause_of_stop(&mut self, walls: &[bool], events: &[Event]) -> Result<()> {
        let last = taken(events).last().context("it never takes a cell")?;
        let is_new = |&cell: &Cell| !events.contains(&Event::Take(cell));
        let near = self.block_around(last).into_iter();
        let mut suspects: Vec<Cell> = near.filter(is_new).chain([last]).collect();
        suspects.retain(|&cell| cell != self.setting().start);

        let mut goal = None;
        for &cell in &suspects {
            let (mut values, index) = (self.values(walls), self.setting().index(cell));
            values[index] = self.notation.wall;
            let walled = self.recorder.run(&values, UNLIMITED)?;
            let after = walled.events();
            // A program that looks for its goal's mark goes astray without it.
            let has_changed = self.kept[index] && after != events;
            // One that counts its cells in `main` knows by itself when they have run out.
            let has_run_out = cell == last && stored(&after).count() == taken(&after).count();
            if !self.stops(&walled) || has_changed || has_run_out && after != events {
                goal = Some(cell);
                break;
            }
            // One that enters its goal even through a wall can be kept out only by walls around it.
            if cell == last && after == events {
                let sealed = self.run(&self.with_walls(self.around(last)), UNLIMITED)?;
                (goal, self.kept[index]) = (Some(last).filter(|_| !self.stops(&sealed)), true);
            }
        }
        let goal = goal.with_context(|| {
            format!(
                "it stops at {last} with cells still to search, and not for having reached one goal"
            )
        })?;
        self.reference.setting.goal = Some(goal);
        if goal != last {
            self.reference.at_goal = AtGoal::StopsOnSight;
        } else if !self.steps_from(goal)?.is_empty() {
            self.reference.at_goal = AtGoal::StepsOnce;
        }
        let index = self.setting().index(goal);
        self.own_walls[index] &= !self.kept[index];
        Ok(())
    }

    /// Whether it searches on past its goal, and whether it then stores its path.
    pub fn find_ending(&mut self, sign: GoalSign, on_open: &Recording) -> Result<()> {
        let Some(goal) = self.setting().goal.filter(|_| sign != GoalSign::Stop) else {
            return Ok(());
        };
        let stored_after = |events: &[Event]| -> Vec<Cell> {
            let after = events.iter().position(|&event| event == Event::Take(goal));
            stored(&events[after.unwrap_or(events.len())..]).collect()
        };
        let going_on = Reference { at_goal: AtGoal::GoesOn, ..self.reference.clone() };
        let shows_it = |walls: &Vec<bool>| !stored_after(&going_on.search(walls).events).is_empty();
        let telling =
            || [self.with_walls([])].into_iter().chain(random(self)).take(200).find(shows_it);
        if let Some(walls) = (sign == GoalSign::DeadEnd).then(telling).flatten()
            && !stored_after(&self.run(&walls, UNLIMITED)?.events()).is_empty()
        {
            self.reference.at_goal = AtGoal::GoesOn;
        }

        let mode = Mode::Merging { shows_empty: true };
        let path = stored_after(&self.run(&corridor(self), mode)?.events());
        self.reference.stored_path = (!path.is_empty()).then(|| StoredPath {
            empties_first: sign == GoalSign::DeadEnd || on_open.was_reset(),
            has_goal: path.contains(&goal),
            has_start: path.contains(&self.setting().start),
        });
        Ok(())
    }
}

/// The first turn that stores a cell that has been taken, and that cell. An unmarked start is
/// stored again in any search, beside other cells.
fn put_back(recording: &Recording, start: Cell) -> Option<[Cell; 2]> {
    let mut done = HashSet::new();
    turns(&recording.events()).find_map(|turn| {
        done.insert(turn.taken);
        let is_whole_path = turn.stored == [start] && are_neighbours(turn.taken, start);
        let is_odd = |cell: &&Cell| **cell != start || is_whole_path;
        Some([turn.taken, *turn.stored.iter().filter(is_odd).find(|cell| done.contains(*cell))?])
    })
}
