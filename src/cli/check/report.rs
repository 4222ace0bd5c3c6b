//! The answer: the verdict, the maze, the figures, and what to change.

use super::capacity::{Capacity, QueueKind};
use super::fault::{Fault, Slip};
use super::length::Length;
use super::plain::{Marks, offset};
use super::recorder::{BadIndex, Finish};
use super::subject::Subject;
use crate::output::{count, json};
use crate::program::Maze;
use ringmaze::Cell;
use serde_json::json;
use std::io::{self, Write};

pub struct Findings<'a> {
    pub subject: Subject<'a>,
    pub capacity: Capacity,
    pub length: Length,
    /// The capacity for the program's own maze, for the worst one found, and for every one.
    pub needs: usize,
    pub worst: usize,
    pub safe: usize,
    pub fault: Option<Fault>,
    pub fails_on_own: bool,
    pub tried: usize,
}

impl Findings<'_> {
    fn is_proved(&self) -> bool {
        self.fault.is_none() && self.capacity.slots >= self.safe
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (setting, pair) = (self.subject.setting(), |cell: Cell| [cell.row, cell.col]);
        let digits = |fault: &Fault| -> Vec<String> {
            let values = self.subject.values(&fault.walls);
            let own: Option<Vec<char>> =
                values.iter().map(|&it| char::from_digit(it.cast_unsigned(), 10)).collect();
            let plain = || fault.walls.iter().map(|&wall| if wall { '1' } else { '0' }).collect();
            own.unwrap_or_else(plain)
                .chunks(setting.size.1 as usize)
                .map(String::from_iter)
                .collect()
        };
        let answer = json!({
            "order": setting.order.to_string(),
            "start": pair(setting.start),
            "goal": setting.goal.map(pair),
            "queue": self.capacity.kind,
            "slots": self.capacity.slots,
            "needs": self.needs,
            "worst": self.worst,
            "safe": self.safe,
            "proved": self.is_proved(),
            "maze": self.fault.as_ref().map(digits),
            "fault": self.fault.as_ref().map(|fault| self.what_happened(fault)),
        });
        json(out, &answer)
    }

    pub fn write(&self, file: &str, out: &mut impl Write) -> io::Result<()> {
        let (setting, parts) = (self.subject.setting(), self.subject.recorder.parts);
        let (cols, queue) = (setting.size.1, &parts.queue.symbol.name);
        let every = self.every_maze();
        let tried =
            format!("It searched rightly on all {} tried", count(self.tried as u64, "maze"));
        match &self.fault {
            Some(fault) => {
                writeln!(out, "{file}: {} on this maze:\n", self.headline(fault))?;
                let maze = Maze::new(cols as usize, self.subject.values(&fault.walls));
                writeln!(out, "{}\n", maze.to_c_of(parts.maze.cell_type, &parts.maze.symbol.name))?;
                writeln!(out, "{}", self.what_happened(fault))?;
                if self.fails_on_own {
                    writeln!(out, "It goes wrong on its own maze too.")?;
                }
            }
            None if self.is_proved() => {
                writeln!(out, "{file}: `{queue}` is proved large enough for {every}.\n{tried}.")?;
            }
            None => writeln!(
                out,
                "{file}: no fault found, but `{queue}` is not proved large enough.\n{tried}."
            )?,
        }

        let manner =
            if self.capacity.kind == QueueKind::Stack { "depth-first" } else { "breadth-first" };
        let to = setting
            .goal
            .map_or("to every cell that it can reach".into(), |goal| format!("to {goal}"));
        writeln!(
            out,
            "\nThe search is {manner} from {} {to}, in the order {}.",
            setting.start, setting.order
        )?;
        match self.subject.reference.marks {
            Marks::WhenStored => {}
            Marks::AllButStart => {
                writeln!(out, "It does not mark its start, so it stores it twice.")?
            }
            Marks::WhenTaken => {
                writeln!(out, "It marks cells as it takes them, so it stores some twice.")?
            }
        }
        let Self { needs, worst, safe, capacity: Capacity { slots, .. }, .. } = *self;
        let width = slots.max(safe).to_string().len();
        writeln!(out, "  {slots:width$}  slots are in `{queue}`, {}", self.kind())?;
        writeln!(out, "  {needs:width$}  are needed for the program's own maze")?;
        writeln!(out, "  {worst:width$}  are needed for the worst maze found")?;
        writeln!(out, "  {safe:width$}  are proved enough for {every}")?;
        self.advice().iter().try_for_each(|advice| writeln!(out, "\n{advice}"))
    }

    /// The mazes that the figures are for.
    fn every_maze(&self) -> String {
        let setting = self.subject.setting();
        let ((rows, cols), [first, last]) = (setting.size, self.subject.corners());
        let area =
            (last.row + 1 - first.row) as usize * (last.col + 1).saturating_sub(first.col) as usize;
        match setting.cells() {
            cells if cells == setting.always_walls.len() => format!("every {rows}x{cols} maze"),
            cells if cells == area => format!("every maze in the cells from {first} to {last}"),
            _ => format!("every {rows}x{cols} maze with the same border"),
        }
    }

    fn kind(&self) -> String {
        let Capacity { kind, slots, walks_back, .. } = self.capacity;
        let mut text = String::from(match kind {
            _ if self.capacity.is_broken() => "which does not give back what is put in",
            QueueKind::Ring if walks_back => "a ring that the program walks back through",
            QueueKind::Ring => "a ring",
            QueueKind::Linear => "a queue that never goes round",
            QueueKind::Stack => "a stack",
        });
        if self.capacity.spare() > 0 {
            text += &format!(", with {}", count(self.capacity.spare() as u64, "spare slot"));
        }
        if self.length.is_masked {
            text += ", which wraps by `&` and so needs a power of two";
        }
        let len = self.subject.recorder.parts.queue.len;
        if slots != len {
            text += &format!(" (the program leaves the rest of its {len} unused)");
        }
        text
    }

    fn headline(&self, fault: &Fault) -> String {
        let outcome = match (&fault.slip, fault.finish) {
            _ if fault.misses_path() => "misses the path",
            (_, Finish::Crashes(_)) => "crashes",
            (_, Finish::Loops) => "never ends",
            (Slip::Undefined, _) | (_, Finish::OverrunsQueue) => "goes outside an array",
            (Slip::Overwritten | Slip::FalsePath, _) => "gives a false path",
            (Slip::Full(_), _) => "runs out of slots",
            _ => "searches wrongly",
        };
        match fault.is_of_size() {
            true => format!(
                "`{}` is too small. The program {outcome}",
                self.subject.recorder.parts.queue.symbol.name
            ),
            false => format!("the program {outcome}"),
        }
    }

    /// One sentence.
    fn what_happened(&self, fault: &Fault) -> String {
        let (setting, parts) = (self.subject.setting(), self.subject.recorder.parts);
        let (queue, store, take) = (&parts.queue.symbol.name, &parts.store.name, &parts.take.name);
        let cause = match fault.slip {
            Slip::Full(cell) if self.capacity.kind == QueueKind::Linear => {
                format!("`{queue}` has no slot left for {cell}")
            }
            Slip::Full(cell) => {
                format!(
                    "With {} waiting, `{queue}` has no room for {cell}",
                    count(self.capacity.holds as u64, "cell")
                )
            }
            Slip::Overwritten => format!(
                "It walks back from the goal through slots of `{queue}` that later cells have overwritten"
            ),
            Slip::Drops(cell) => {
                format!("`{store}` does not put {cell} in `{queue}`, though there is room")
            }
            Slip::TakesAnother { wanted, got } => {
                format!("`{take}` gives {} when {wanted} is next", signed(got))
            }
            Slip::Leaves(cell) => format!("The search breaks off with {cell} still to go"),
            Slip::PassesBy { from, open } => format!("At {from} it passes by the open cell {open}"),
            Slip::Strays { from, to } if to.row < setting.size.0 && to.col < setting.size.1 => {
                format!("At {from} it steps into the wall at {to}")
            }
            Slip::Strays { from, to } => {
                format!("At {from} it steps out of the maze, to {}", signed(to))
            }
            Slip::FalsePath => "It reaches the goal, but what it prints is no path to it".into(),
            Slip::EndsBadly if fault.has_path => "It reaches the goal".into(),
            _ => "It searches rightly".into(),
        };
        let outside = |BadIndex { place, index, .. }: &BadIndex| {
            format!("at {place} the index {index} is outside its array")
        };
        let effect = match (fault.finish, &fault.bad_index, setting.goal) {
            (Finish::Crashes(ending), None, _) => format!(", and then it crashes ({ending})"),
            (Finish::Crashes(_), Some(index), _) => {
                format!(", and then {}, and it crashes", outside(index))
            }
            (Finish::Loops, Some(index), _) => {
                format!(", but {}, and it loops for ever", outside(index))
            }
            (Finish::Loops, ..) => ", and then it loops for ever".into(),
            (.., Some(goal)) if fault.misses_path() => {
                format!(", and it ends without reaching {goal}")
            }
            (_, Some(index), _) if matches!(fault.slip, Slip::Undefined) => {
                format!(", but {}", outside(index))
            }
            (_, Some(index), _) => format!(", and {}", outside(index)),
            _ if fault.arrives && matches!(fault.slip, Slip::Full(_)) => {
                ", though here it still reaches the goal".into()
            }
            _ => String::new(),
        };
        format!("{cause}{effect}.")
    }

    fn advice(&self) -> Option<String> {
        let (parts, safe, slots) = (self.subject.recorder.parts, self.safe, self.capacity.slots);
        let (queue, len) = (&parts.queue.symbol.name, parts.queue.len);
        let change = match &self.length.name {
            Some(name) if slots == len => format!("change {name} from {slots} to {safe}"),
            _ if slots == len => format!(
                "give `{queue}` {safe} slots, in its definition and wherever its length is used"
            ),
            _ if safe <= len => format!("let the program use {safe} slots of `{queue}`"),
            _ => format!("give `{queue}` {safe} slots, and let the program use them all"),
        };
        let caveat = match self.capacity.kind {
            QueueKind::Linear => " If it is meant as a ring, look at how its indices wrap.",
            _ => "",
        };
        let (change, store, take) = (change + "." + caveat, &parts.store.name, &parts.take.name);
        let mend = match self.fault.as_ref().map(|fault| &fault.slip) {
            None => return (!self.is_proved()).then(|| format!("To be sure, {change}")),
            Some(Slip::Full(_) | Slip::Overwritten) => {
                return Some(format!("To mend it, {change}"));
            }
            Some(&Slip::PassesBy { from, open: to } | &Slip::Strays { from, to }) => {
                format!("the test before the step {}", direction(from, to))
            }
            Some(Slip::Drops(_) | Slip::TakesAnother { .. } | Slip::Leaves(_)) => {
                format!("the indices in `{store}` and `{take}`, and the test for empty")
            }
            Some(_) if self.fault.as_ref().is_some_and(|it| it.bad_index.is_some()) => {
                "that line: make its array larger, or test the index first".into()
            }
            Some(_) => "how it notes the way back, and what it does after the search".into(),
        };
        let also = if slots < safe { format!(" Also {change}") } else { String::new() };
        Some(format!("More slots in `{queue}` will not mend this: look at {mend}.{also}"))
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
