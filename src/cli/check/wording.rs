//! A fault in words: what came of it, what happened, and where to look.

use super::capacity::{Capacity, QueueKind};
use super::fault::{Fault, Slip};
use super::subject::Subject;
use crate::output::count;
use crate::program::{BadIndex, Finish, Role, Search, offset};
use ringmaze::Cell;

/// Such as "at maze.c:41 `enqueue` writes `queue[-1]`, outside that array".
pub fn outside(Search { program, recorder, .. }: &Search, bad: &BadIndex) -> String {
    let (BadIndex { place, index, .. }, len) = (bad, recorder.queue.len);
    // The compiler gives only the array's type, which a row or column of a table could share.
    let mut sides = program.tables.iter().flat_map(|table| [table.size.0, table.size.1]);
    let is_queue =
        bad.array_type.ends_with(&format!("[{len}]'")) && sides.all(|side| side as usize != len);
    let (function, verb) = match bad.role.filter(|_| is_queue) {
        Some(Role::Enqueue) => (recorder.enqueue, "writes"),
        Some(_) => (recorder.dequeue, "reads"),
        None => return format!("at {place} the index {index} is outside its array"),
    };
    let queue = &recorder.queue.symbol.name;
    format!("at {place} `{}` overruns `{queue}`: it {verb} `{queue}[{index}]`", function.name)
}

impl Fault {
    /// The start of the report's first line.
    pub fn headline(&self, subject: &Subject) -> String {
        let outcome = match (&self.slip, self.finish) {
            _ if self.misses_path() => "misses the path",
            (_, Finish::Crashes(_)) => "crashes",
            (_, Finish::Loops) => "never ends",
            (Slip::Undefined, _) | (_, Finish::OverrunsQueue) => "goes outside an array",
            (Slip::Overwritten | Slip::FalsePath, _) => "gives a false path",
            (Slip::Full(_), _) => "runs out of slots",
            _ => "searches wrongly",
        };
        match self.is_of_size() {
            true => format!(
                "`{}` is too small. The program {outcome}",
                subject.recorder().queue.symbol.name
            ),
            false => format!("the program {outcome}"),
        }
    }

    /// One sentence.
    pub fn what_happened(&self, subject: &Subject, capacity: Capacity) -> String {
        let outside = |index| outside(subject.search, index);
        let effect = match (self.finish, &self.bad_index, subject.setting().goal) {
            (Finish::Crashes(ending), None, _) => format!(", and then it crashes ({ending})"),
            (Finish::Crashes(_), Some(index), _) => {
                format!(", and then {}, and it crashes", outside(index))
            }
            (Finish::Loops, Some(index), _) => {
                format!(", but {}, and it loops for ever", outside(index))
            }
            (Finish::Loops, ..) => ", and then it loops for ever".into(),
            (.., Some(goal)) if self.misses_path() => {
                format!(", and the search ends without reaching {goal}")
            }
            (_, Some(index), _) if matches!(self.slip, Slip::Undefined) => {
                format!(", but {}", outside(index))
            }
            (_, Some(index), _) => format!(", and {}", outside(index)),
            _ if self.arrives && matches!(self.slip, Slip::Full(_)) => {
                ", though here it still reaches the goal".into()
            }
            _ => String::new(),
        };
        format!("{}{effect}.", self.cause(subject, capacity))
    }

    fn cause(&self, subject: &Subject, capacity: Capacity) -> String {
        let recorder = subject.recorder();
        let [queue, enqueue, dequeue] =
            [&recorder.queue.symbol, recorder.enqueue, recorder.dequeue].map(|it| &it.name);
        match self.slip {
            Slip::Full(cell) if matches!(capacity.kind, QueueKind::Linear | QueueKind::Unknown) => {
                format!("`{queue}` has no slot left for {cell}")
            }
            Slip::Full(cell) => {
                let waiting = count(capacity.holds as u64, "cell");
                format!("With {waiting} waiting, `{queue}` has no room for {cell}")
            }
            Slip::Overwritten => format!(
                "It walks back from the goal through slots of `{queue}` that later cells have \
                 overwritten"
            ),
            Slip::Drops(cell) => {
                format!("`{enqueue}` does not put {cell} in `{queue}`, though there is room")
            }
            // Which cell is next depends on whether it is meant as a queue or as a stack.
            Slip::DequeuesAnother { got, .. } if capacity.kind == QueueKind::Unknown => {
                format!("`{dequeue}` returns {} out of order", signed(got))
            }
            Slip::DequeuesAnother { wanted, got } => {
                format!("`{dequeue}` returns {} when {wanted} is next", signed(got))
            }
            Slip::Leaves(cell) => format!("The search breaks off with {cell} still to go"),
            Slip::PassesBy { from, open } => format!("At {from} it passes by the open cell {open}"),
            Slip::Strays { from, to } if subject.mazes().table.index(to).is_some() => {
                format!("At {from} it steps into the wall at {to}")
            }
            Slip::Strays { from, to } => {
                format!("At {from} it steps out of the maze, to {}", signed(to))
            }
            Slip::FalsePath => "It reaches the goal, but what it prints is no path to it".into(),
            Slip::EndsBadly if self.has_path => "It reaches the goal".into(),
            _ => "It searches correctly".into(),
        }
    }

    /// The code to look at, for a fault that more slots would not fix.
    pub fn culprit(&self, subject: &Subject) -> String {
        let [enqueue, dequeue] =
            [subject.recorder().enqueue, subject.recorder().dequeue].map(|it| &it.name);
        match self.slip {
            Slip::PassesBy { from, open: to } | Slip::Strays { from, to } => {
                format!("the test before the step {}", direction(from, to))
            }
            Slip::Drops(_) | Slip::DequeuesAnother { .. } | Slip::Leaves(_) => {
                format!("the indices in `{enqueue}` and `{dequeue}`, and the test for empty")
            }
            _ if self.bad_index.is_some() => {
                "that line: make its array larger, or test the index first".into()
            }
            _ => "how it notes the way back, and what it does after the search".into(),
        }
    }
}

/// A cell that may be off the top or the left.
fn signed(cell: Cell) -> String {
    format!("{},{}", cell.row.cast_signed(), cell.col.cast_signed())
}

fn direction(from: Cell, to: Cell) -> &'static str {
    match offset(from, to) {
        (1, 0) => "down",
        (-1, 0) => "up",
        (0, 1) => "to the right",
        (0, -1) => "to the left",
        _ => "that leads there",
    }
}
