//! Runs a program on maze after maze, and keeps the plainest fault.

use super::capacity::Capacity;
use super::fault::{Fault, Harm, Slip};
use super::mazes::corridor;
use super::subject::{SLOT_FOR_EACH, Subject};
use super::walk_back::{PrintedCells, printed_cells, run_to_end};
use crate::program::{Finish, Forgery, Refusal, are_neighbours, enqueued, refuse};
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

pub struct Trials<'a> {
    subject: &'a Subject<'a>,
    capacity: Capacity,
    /// How many mazes the program has been run on.
    pub count: usize,
    plainest: Option<Fault>,
    /// Why it seems to be another search than the reference.
    departure: Option<Refusal>,
    /// Whether it has been seen to print its path, which it must then do in every maze.
    prints_path: bool,
}

impl<'a> Trials<'a> {
    pub fn new(subject: &'a Subject, capacity: Capacity) -> Result<Self> {
        let mut trials = Self {
            subject,
            capacity,
            count: 0,
            plainest: None,
            departure: None,
            prints_path: false,
        };
        // A full queue could hide that it is another search.
        for walls in [trials.subject.with_walls([]), trials.subject.own_walls.clone()] {
            if let Some(Slip::Departs(reason)) = trials.slip_in_main(&walls)? {
                trials.departure = Some(reason);
            }
        }
        Ok(trials)
    }

    /// Whether no other maze could show a plainer fault.
    pub fn are_over(&self) -> bool {
        let most = if self.subject.setting().goal.is_some() {
            Harm::WrongAnswer
        } else {
            Harm::InMazeWithoutPath
        };
        self.plainest.as_ref().is_some_and(|fault| fault.harm() >= most && self.stands(fault))
    }

    /// Another search needs other numbers of slots, but no search may miss a cell or enter a wall.
    fn stands(&self, fault: &Fault) -> bool {
        self.departure.is_none()
            || matches!(fault.slip, Slip::PassesBy { .. } | Slip::Strays { .. })
    }

    /// Whether the program goes wrong on `walls`.
    pub fn fails_on(&mut self, walls: &[bool]) -> Result<bool> {
        self.count += 1;
        let Some(fault) = self.fault_on(walls)? else { return Ok(false) };
        let merit = |fault: &Fault| (self.stands(fault), fault.harm());
        if let Slip::Departs(reason) = fault.slip {
            self.departure.get_or_insert(reason);
            return Ok(false);
        }
        if self.plainest.as_ref().is_none_or(|old| merit(&fault) > merit(old)) {
            self.plainest = Some(fault);
        }
        Ok(true)
    }

    fn fault_on(&mut self, walls: &[bool]) -> Result<Option<Fault>> {
        let recording = run_to_end(self.subject, walls, Forgery::None)?;
        let fault = Fault::find(self.subject, self.capacity, walls, &recording);
        let is_plain =
            |it: &Fault| !matches!(it.slip, Slip::Overwritten) || it.finish != Finish::Exits;
        if fault.as_ref().is_some_and(is_plain) {
            return Ok(fault);
        }
        let printed = printed_cells(self.subject, walls, &recording)?;
        if fault.is_some() {
            // It may not have needed the slots that were overwritten.
            return Ok(fault.filter(|_| printed != PrintedCells::Path));
        }
        self.prints_path |= printed == PrintedCells::Path;
        Ok((self.prints_path && printed == PrintedCells::NoPath).then(|| Fault {
            walls: walls.to_vec(),
            slip: Slip::FalsePath,
            finish: Finish::Exits,
            bad_index: None,
            has_path: true,
            arrives: true,
        }))
    }

    /// How the program goes wrong even on a queue that is never full.
    fn slip_in_main(&self, walls: &[bool]) -> Result<Option<Slip>> {
        let recording = self.subject.run_unlimited(walls)?;
        let unlimited = Capacity { holds: usize::MAX, walks_back: false, ..self.capacity };
        Ok(Fault::find(self.subject, unlimited, walls, &recording).map(|fault| fault.slip))
    }

    /// The fault to show, on a maze with as few walls as `time` allows.
    pub fn verdict(&mut self, time: Duration) -> Result<Option<Fault>> {
        let Some(mut fault) = self.plainest.take().filter(|fault| self.stands(fault)) else {
            return self.departure.take().map_or(Ok(None), |reason| bail!(reason));
        };
        self.rule_out_design(&fault)?;
        // Each run that loops takes its time.
        let time = if fault.finish == Finish::Loops { time / 10 } else { time };
        self.subject.mazes().shrink(fault.walls.clone(), time, |simpler| {
            let walls = self.subject.admit(simpler.to_vec());
            let is_alike = |it: &Fault| {
                discriminant(&it.slip) == discriminant(&fault.slip) && it.harm() >= fault.harm()
            };
            let found =
                if walls == fault.walls { None } else { self.fault_on(&walls)?.filter(is_alike) };
            Ok(found.map(|found| fault = found).is_some())
        })?;
        if fault.finish == Finish::Loops {
            self.subject.recorder().patience.update(|it| 8 * it);
            let again = self.fault_on(&fault.walls)?.is_some_and(|it| it.finish == Finish::Loops);
            if !again {
                refuse!("it works so long between two cells that a loop cannot be told from that";
                    "check a copy without that delay");
            }
        }
        Ok(Some(fault))
    }

    /// Fails if what looks like a fault may be what the program is meant to do.
    fn rule_out_design(&self, fault: &Fault) -> Result<()> {
        let subject = self.subject;
        match fault.slip {
            Slip::PassesBy { from, open } if subject.setting().goal.is_none() => {
                if !subject.steps_from(from)?.iter().any(|&to| are_neighbours(from, to)) {
                    refuse!("it neither stops at {from} nor goes on from there"; "{SLOT_FOR_EACH}");
                }
                let events = subject.run_unlimited(&subject.with_walls([]))?.events();
                let reached: HashSet<_> = enqueued(&events).collect();
                if !reached.contains(&open) && reached.len() + 1 == subject.setting().cells() {
                    refuse!(
                        "it searches on without enqueuing {open}, which may be its goal";
                        "enqueue the goal like any other cell"
                    );
                }
            }
            Slip::Leaves(cell) if fault.finish == Finish::Exits => {
                if matches!(self.slip_in_main(&fault.walls)?, Some(Slip::Leaves(_))) {
                    refuse!(
                        "it stops with {cell} still to search, and not for having reached one goal";
                        "{SLOT_FOR_EACH}"
                    );
                }
            }
            Slip::EndsBadly if fault.finish == Finish::Loops => {
                let shut_in = subject.with_walls(subject.around(subject.setting().start));
                let mut ends = false;
                for walls in [corridor(subject), shut_in] {
                    ends = ends
                        || run_to_end(subject, &walls, Forgery::None)?.finish() != Finish::Loops;
                }
                if !ends {
                    refuse!("it does not end on any maze"; "if it needs input, see --input");
                }
            }
            _ => {}
        }
        Ok(())
    }
}
