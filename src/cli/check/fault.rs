//! Sets what a program did on one maze beside the plain search, and names the first difference.

use super::capacity::Capacity;
use super::plain::{AtGoal, Event, Searched, Turn, are_neighbours, stored, taken, turns};
use super::recorder::{BadIndex, Finish, Recording};
use super::subject::Subject;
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
    TakesAnother {
        wanted: Cell,
        got: Cell,
    },
    /// It ends though this cell is waiting.
    Leaves(Cell),
    PassesBy {
        from: Cell,
        open: Cell,
    },
    /// It stores a wall, or a cell outside the maze.
    Strays {
        from: Cell,
        to: Cell,
    },
    /// It searches rightly, and then crashes or loops.
    EndsBadly,
    FalsePath,
    /// It searches rightly, but only by luck.
    Undefined,
    /// It may be right, but it is another search than the plain one, for this reason.
    Departs(String),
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
    /// `None` if the program did what the plain search does.
    pub fn find(
        subject: &Subject,
        capacity: Capacity,
        walls: &[bool],
        recording: &Recording,
    ) -> Option<Self> {
        let (plain, events) = (subject.reference.search(walls), recording.events());
        let goal_is_wall =
            subject.setting().goal.is_some_and(|it| walls[subject.setting().index(it)]);
        // A program may well see that before it searches.
        let gives_up = events.is_empty() && goal_is_wall;
        let difference = first_difference(subject, walls, &plain, recording).filter(|_| !gives_up);
        let (finish, bad_index) = (recording.finish(), recording.bad_index());
        let ends_well = matches!(finish, Finish::Exits | Finish::Exhausted);
        let is_round = capacity.to_keep(stored(&events).count()) > capacity.slots && plain.found;

        let (overflow, all) =
            (capacity.overflow(&plain), Vec::from_iter(plain.all_events().copied()));
        let full_by = |turn| match overflow.map(|place| all.split_at(place)) {
            Some((before, &[Event::Store(cell), ..])) if taken(before).count() <= turn => {
                Some(Slip::Full(cell))
            }
            _ => None,
        };
        // No take of the search shows what became of the path's cells.
        let is_seen = |place| recording.dropped().is_some() || place >= plain.events.len();
        let slip = match difference {
            Some((turn, slip)) => full_by(turn).unwrap_or(slip),
            // With no link in its points, the program may only be printing its queue.
            None if is_round && (!ends_well || subject.recorder.width() > 2) => Slip::Overwritten,
            None if finish == Finish::OverrunsQueue => {
                full_by(usize::MAX).unwrap_or(Slip::Undefined)
            }
            None if overflow.is_some_and(is_seen) => full_by(usize::MAX)?,
            None if !ends_well => full_by(usize::MAX).unwrap_or(Slip::EndsBadly),
            None => bad_index.as_ref().and(Some(Slip::Undefined))?,
        };
        let arrives = plain.found && subject.reference.arrives(&events);
        Some(Self {
            walls: walls.to_vec(),
            slip,
            finish,
            bad_index,
            has_path: plain.found,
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

    /// Whether more slots would mend it.
    pub fn is_of_size(&self) -> bool {
        matches!(self.slip, Slip::Full(_) | Slip::Overwritten)
    }
}

/// With the number of its turn, counted from 1.
fn first_difference(
    subject: &Subject,
    walls: &[bool],
    plain: &Searched,
    recording: &Recording,
) -> Option<(usize, Slip)> {
    let (setting, events, dropped) = (subject.setting(), recording.events(), recording.dropped());
    let is_open = |cell| setting.can_open(cell) && !walls[setting.index(cell)];
    let is_sound = recording.finish() == Finish::Exits;
    let (mut own, count) = (turns(&events).peekable(), taken(&plain.events).count());
    for (number, wanted) in (1..).zip(turns(&plain.events)) {
        let Some(got) = own.next() else { return Some((number, Slip::Leaves(wanted.taken))) };
        if number == count && got.taken == wanted.taken && !plain.afterwards.is_empty() {
            return None;
        }
        // What it stores once it has come upon the goal is up to it.
        let is_last = subject.reference.at_goal == AtGoal::StopsOnSight
            && setting.goal.is_some_and(|goal| wanted.stored.contains(&goal));
        let slip = if got.taken != wanted.taken {
            Some(Slip::TakesAnother { wanted: wanted.taken, got: got.taken })
        } else if let Some((_, cell)) =
            dropped.filter(|it| it.0 == number && wanted.stored.contains(&it.1))
        {
            Some(Slip::Drops(cell))
        } else if is_last || got.stored == wanted.stored {
            None
        } else if !is_sound && own.peek().is_none() && wanted.stored.starts_with(&got.stored) {
            Some(Slip::Leaves(wanted.stored[got.stored.len()]))
        } else if Some(got.taken) == setting.goal && got.stored.iter().all(|&it| is_open(it)) {
            Some(Slip::Departs(format!(
                "it steps on from its goal {}, and stops only later",
                got.taken
            )))
        } else {
            let before = turns(&events).take(number - 1).flat_map(|turn| turn.stored);
            Some(wrong_steps(&wanted, &got, is_open, &before.collect()))
        };
        if let Some(slip) = slip {
            return Some((number, slip));
        }
    }
    // A take from an empty queue may be how it finds that out.
    let more = own.find(|turn| !turn.stored.is_empty()).filter(|_| is_sound)?;
    Some((
        usize::MAX,
        Slip::Departs(format!("it goes on to store {} when the search is over", more.stored[0])),
    ))
}

/// `known` are the cells that earlier turns stored.
fn wrong_steps(
    wanted: &Turn,
    got: &Turn,
    is_open: impl Fn(Cell) -> bool,
    known: &HashSet<Cell>,
) -> Slip {
    let from = got.taken;
    let is_lost = |cell: &&Cell| !got.stored.contains(cell) && !known.contains(cell);
    if let Some(&to) = got.stored.iter().find(|&&cell| !is_open(cell)) {
        Slip::Strays { from, to }
    } else if let Some(&open) = wanted.stored.iter().find(is_lost) {
        Slip::PassesBy { from, open }
    } else if let Some(to) = got.stored.iter().find(|&&cell| !are_neighbours(from, cell)) {
        Slip::Departs(format!(
            "it steps from {from} to {to}, which is not one of its four neighbours"
        ))
    } else if got.stored.len() != wanted.stored.len() {
        Slip::Departs(
            "it stores a cell again and again; mark every cell when it is stored, and not when it is \
             taken"
                .into(),
        )
    } else {
        Slip::Departs(format!("it tries the neighbours of {from} in another order than elsewhere"))
    }
}
