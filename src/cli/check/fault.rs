//! Sets what a program did on one maze beside the reference search, and names the first difference.

use super::capacity::Capacity;
use super::reference::{AtGoal, Searched};
use super::subject::{SLOT_FOR_EACH, Subject};
use crate::program::{
    BadIndex, Event, Finish, Pass, Recording, Refusal, are_neighbours, dequeued, enqueued, passes,
};
use ringmaze::Cell;
use std::collections::HashSet;

/// What went wrong first.
#[derive(Clone)]
pub enum Slip {
    /// The queue has no room for this cell.
    Full(Cell),
    /// The ring has been round, over cells that the program then walks back through.
    Overwritten,
    /// There is room for this cell, but it does not get into the queue.
    Drops(Cell),
    DequeuesAnother {
        wanted: Cell,
        got: Cell,
    },
    /// It ends though this cell is waiting.
    Leaves(Cell),
    PassesBy {
        from: Cell,
        open: Cell,
    },
    /// It enqueues a wall, or a cell outside the maze.
    Strays {
        from: Cell,
        to: Cell,
    },
    /// It searches correctly, and then crashes or loops.
    EndsBadly,
    FalsePath,
    /// It searches correctly, but only by luck.
    Undefined,
    /// It may be right, but it is another search than the reference, for this reason.
    Departs(Refusal),
}

#[derive(Clone)]
pub struct Fault {
    pub walls: Vec<bool>,
    pub slip: Slip,
    pub finish: Finish,
    pub bad_index: Option<BadIndex>,
    pub has_path: bool,
    /// Whether the program got to its goal.
    pub arrives: bool,
}

/// How plainly a fault shows, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    Undefined,
    InMazeWithoutPath,
    InMazeWithPath,
    WrongAnswer,
}

impl Fault {
    /// `None` if the program did what the reference search does.
    pub fn find(
        subject: &Subject,
        capacity: Capacity,
        walls: &[bool],
        recording: &Recording,
    ) -> Option<Self> {
        let (expected, events) = (subject.reference.search(walls), recording.events());
        let difference = first_difference(subject, walls, &expected, recording);
        let (finish, bad_index) = (recording.finish(), recording.bad_index());
        let ends_well = matches!(finish, Finish::Exits | Finish::Exhausted);
        let is_round =
            capacity.to_keep(enqueued(&events).count()) > capacity.slots && expected.found;

        let (overflow, all) =
            (capacity.overflow(&expected), Vec::from_iter(expected.all_events().copied()));
        let full_by = |pass| match overflow.map(|place| all.split_at(place)) {
            Some((before, &[Event::Enqueue(cell), ..])) if dequeued(before).count() <= pass => {
                Some(Slip::Full(cell))
            }
            _ => None,
        };
        // No dequeue in the search shows what became of the path's cells.
        let is_seen = |place| recording.dropped().is_some() || place >= expected.events.len();
        let slip = match difference {
            Some((pass, slip)) => full_by(pass).unwrap_or(slip),
            // With no link in its points, the program may only be printing its queue.
            None if is_round && (!ends_well || subject.recorder().fields() > 2) => {
                Slip::Overwritten
            }
            None if finish == Finish::OverrunsQueue => {
                full_by(usize::MAX).unwrap_or(Slip::Undefined)
            }
            None if overflow.is_some_and(is_seen) => full_by(usize::MAX)?,
            None if !ends_well => full_by(usize::MAX).unwrap_or(Slip::EndsBadly),
            None => bad_index.as_ref().and(Some(Slip::Undefined))?,
        };
        let arrives = expected.found && subject.reference.arrives(&events);
        Some(Self {
            walls: walls.to_vec(),
            slip,
            finish,
            bad_index,
            has_path: expected.found,
            arrives,
        })
    }

    /// Whether it ends of itself, and has not found the path that there is.
    pub fn misses_path(&self) -> bool {
        self.has_path && !self.arrives && self.finish == Finish::Exits
    }

    pub fn harm(&self) -> Harm {
        let is_false =
            matches!(self.slip, Slip::Overwritten | Slip::FalsePath | Slip::Strays { .. });
        match self.slip {
            Slip::Undefined => Harm::Undefined,
            _ if !self.has_path => Harm::InMazeWithoutPath,
            _ if is_false || self.misses_path() || self.finish != Finish::Exits => {
                Harm::WrongAnswer
            }
            _ => Harm::InMazeWithPath,
        }
    }

    /// Whether more slots would fix it.
    pub fn is_of_size(&self) -> bool {
        matches!(self.slip, Slip::Full(_) | Slip::Overwritten)
    }
}

/// With the number of its pass, counted from 1.
fn first_difference(
    subject: &Subject,
    walls: &[bool],
    expected: &Searched,
    recording: &Recording,
) -> Option<(usize, Slip)> {
    let (setting, events, dropped) = (subject.setting(), recording.events(), recording.dropped());
    let is_open = |cell| setting.can_open(cell) && !walls[setting.index(cell)];
    let is_sound = recording.finish() == Finish::Exits;
    let (mut own, count) = (passes(&events).peekable(), dequeued(&expected.events).count());
    for (number, wanted) in (1..).zip(passes(&expected.events)) {
        let Some(got) = own.next() else { return Some((number, Slip::Leaves(wanted.dequeued))) };
        if number == count && got.dequeued == wanted.dequeued && !expected.afterwards.is_empty() {
            return None;
        }
        // What it enqueues once it has come upon the goal is up to it.
        let is_last = subject.reference.at_goal == AtGoal::StopsOnSight
            && setting.goal.is_some_and(|goal| wanted.enqueued.contains(&goal));
        let slip = if got.dequeued != wanted.dequeued {
            Some(Slip::DequeuesAnother { wanted: wanted.dequeued, got: got.dequeued })
        } else if let Some((_, cell)) =
            dropped.filter(|it| it.0 == number && wanted.enqueued.contains(&it.1))
        {
            Some(Slip::Drops(cell))
        } else if is_last || got.enqueued == wanted.enqueued {
            None
        } else if !is_sound && own.peek().is_none() && wanted.enqueued.starts_with(&got.enqueued) {
            Some(Slip::Leaves(wanted.enqueued[got.enqueued.len()]))
        } else if Some(got.dequeued) == setting.goal && got.enqueued.iter().all(|&it| is_open(it)) {
            Some(departs(format!(
                "it steps on from its goal {}, and stops only later",
                got.dequeued
            )))
        } else {
            let before = passes(&events).take(number - 1).flat_map(|pass| pass.enqueued);
            Some(wrong_steps(&wanted, &got, is_open, &before.collect()))
        };
        if let Some(slip) = slip {
            return Some((number, slip));
        }
    }
    // A dequeue from an empty queue may be how it finds that out.
    let more = own.find(|pass| !pass.enqueued.is_empty()).filter(|_| is_sound)?;
    let cell = more.enqueued[0];
    Some((usize::MAX, departs(format!("it goes on to enqueue {cell} when the search is over"))))
}

fn departs(reason: String) -> Slip {
    Slip::Departs(Refusal::new(reason, SLOT_FOR_EACH))
}

/// `known` are the cells that earlier passes enqueued.
fn wrong_steps(
    wanted: &Pass,
    got: &Pass,
    is_open: impl Fn(Cell) -> bool,
    known: &HashSet<Cell>,
) -> Slip {
    let from = got.dequeued;
    let is_lost = |cell: &&Cell| !got.enqueued.contains(cell) && !known.contains(cell);
    if let Some(&to) = got.enqueued.iter().find(|&&cell| !is_open(cell)) {
        Slip::Strays { from, to }
    } else if let Some(&open) = wanted.enqueued.iter().find(is_lost) {
        Slip::PassesBy { from, open }
    } else if let Some(to) = got.enqueued.iter().find(|&&cell| !are_neighbours(from, cell)) {
        departs(format!("it steps from {from} to {to}, which is not one of its four neighbours"))
    } else if got.enqueued.len() != wanted.enqueued.len() {
        let advice = "mark every cell when it is enqueued, and not when it is dequeued";
        Slip::Departs(Refusal::new("it enqueues a cell again and again", advice))
    } else {
        departs(format!("it tries the neighbours of {from} in another order than elsewhere"))
    }
}
