//! The verdict on a program whose search is understood: the maze, the figures, and what to change.

use super::answer::{Answer, Verdict, rows_of_digits};
use super::capacity::{Capacity, QueueKind};
use super::fault::Fault;
use super::other_arrays::OtherArray;
use super::reference::Marks;
use super::subject::Subject;
use crate::output::count;
use ringmaze::Cell;

pub struct Findings<'a> {
    pub subject: &'a Subject<'a>,
    pub capacity: Capacity,
    /// The slots for the program's own maze, for the worst one found, and for every one.
    pub needs: usize,
    pub worst: usize,
    pub safe: usize,
    /// What may move the ends. With that, `safe` holds for any, and not only for those seen.
    pub mover: Option<String>,
    pub others: Vec<OtherArray>,
    /// Whether the user asked about this queue alone.
    pub is_chosen: bool,
    pub fault: Option<Fault>,
    pub fails_on_own: bool,
    pub tried: usize,
}

impl Findings<'_> {
    pub fn verdict(&self) -> Verdict {
        let paragraphs =
            [Some(self.opening()), self.figures(), self.other_arrays(), self.next_step()];
        let text = paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n") + "\n";
        Verdict { text, answer: self.answer() }
    }

    fn queue(&self) -> &str {
        &self.subject.recorder().queue.symbol.name
    }

    /// A second queue that is not known to be large enough.
    fn doubtful_queue(&self) -> Option<&OtherArray> {
        self.others.iter().find(|other| other.is_queue && other.is_short && !self.is_chosen)
    }

    fn is_proved(&self) -> bool {
        self.fault.is_none() && self.capacity.slots >= self.safe && self.doubtful_queue().is_none()
    }

    /// The length to give the queue, if it is short of `safe`. A ring whose length is a power of
    /// two may wrap by `&`, so it stays one.
    fn better_length(&self) -> Option<usize> {
        let (slots, safe) = (self.capacity.slots, self.safe);
        (slots < safe)
            .then(|| if slots.is_power_of_two() { safe.next_power_of_two() } else { safe })
    }

    fn answer(&self) -> Answer {
        let (setting, mazes, fault) =
            (self.subject.setting(), self.subject.mazes(), self.fault.as_ref());
        let pair = |cell: Cell| [cell.row, cell.col];
        let kind = Some(self.capacity.kind).filter(|&kind| kind != QueueKind::Unknown);
        Answer {
            order: Some(setting.order.to_string()),
            start: Some(pair(setting.start)),
            goal: setting.goal.map(pair),
            array: self.queue().into(),
            queue: kind,
            slots: Some(self.capacity.slots),
            needs: kind.and(Some(self.needs)),
            worst: kind.and(Some(self.worst)),
            safe: kind.and(Some(self.safe)),
            any_start: kind.and(Some(self.mover.is_some())),
            proved: self.is_proved(),
            advice: self.better_length().filter(|_| fault.is_none_or(Fault::is_of_size)),
            fault: fault.map(|fault| fault.what_happened(self.subject, self.capacity)),
            maze: fault.map(|fault| rows_of_digits(mazes, &mazes.values(&fault.walls))),
            other_arrays: self.others.iter().map(|other| other.name.clone()).collect(),
        }
    }

    fn opening(&self) -> String {
        let tried =
            format!("It searched correctly on all {} tried.", count(self.tried as u64, "maze"));
        let Some(fault) = &self.fault else {
            let is_enough = self.capacity.slots >= self.safe;
            let doubtful =
                self.doubtful_queue().filter(|_| is_enough).map_or(self.queue(), |it| &it.name);
            return match self.is_proved() {
                true => format!(
                    "`{}` is proved large enough for {}.\n{tried}",
                    self.queue(),
                    self.scope()
                ),
                false => {
                    format!("no fault found, but `{doubtful}` is not proved large enough.\n{tried}")
                }
            };
        };
        format!(
            "{} on this maze:\n\n{}\n\n{}{}",
            fault.headline(self.subject),
            self.subject.mazes().to_c(&fault.walls),
            fault.what_happened(self.subject, self.capacity),
            if self.fails_on_own { "\nIt goes wrong on its own maze too." } else { "" }
        )
    }

    fn figures(&self) -> Option<String> {
        let manner = match self.capacity.kind {
            QueueKind::Unknown => return None,
            QueueKind::Stack => "depth-first",
            QueueKind::Ring | QueueKind::Linear => "breadth-first",
        };
        let marks = match self.subject.reference.marks {
            Marks::WhenEnqueued => "",
            Marks::AllButStart => "\nIt does not mark its start, so it enqueues it twice.",
            Marks::WhenDequeued => {
                "\nIt marks cells as it dequeues them, so it enqueues some twice."
            }
        };
        let moves = self.mover.as_ref().map(|mover| format!("\n{mover} may move those ends."));
        let moves = moves.unwrap_or_default();
        let is_faulty = self.fault.as_ref().is_some_and(|fault| !fault.is_of_size());
        let fixed = if is_faulty { "\nThese figures are for when the fault is fixed." } else { "" };
        let Self { needs, worst, safe, capacity: Capacity { slots, .. }, .. } = *self;
        let (width, order) = (slots.max(safe).to_string().len(), self.subject.setting().order);
        let lines = [
            format!(
                "The search is {manner} {}, in the order {order}.{marks}{moves}{fixed}",
                self.ends()
            ),
            format!("  {slots:width$}  slots are in `{}`, {}", self.queue(), self.kind()),
            format!("  {needs:width$}  are needed for the program's own maze"),
            format!("  {worst:width$}  are needed for the worst maze found"),
            format!("  {safe:width$}  are proved enough for {}", self.scope()),
        ];
        Some(lines.join("\n"))
    }

    fn ends(&self) -> String {
        let setting = self.subject.setting();
        let goal = setting.goal.map_or("every cell that it can reach".into(), |it| it.to_string());
        format!("from {} to {goal}", setting.start)
    }

    /// The mazes and the ends that `safe` holds for.
    fn scope(&self) -> String {
        let setting = self.subject.setting();
        let ((rows, cols), [first, last]) = (setting.size, self.subject.corners());
        let area =
            (last.row + 1 - first.row) as usize * (last.col + 1).saturating_sub(first.col) as usize;
        let mazes = match setting.cells() {
            cells if cells == setting.always_walls.len() => format!("every {rows}x{cols} maze"),
            cells if cells == area => format!("every maze in the cells from {first} to {last}"),
            _ => format!("every {rows}x{cols} maze with the same border"),
        };
        match self.mover.is_some() {
            true => format!("{mazes}, from any start to any goal"),
            false => format!("{mazes}, {}", self.ends()),
        }
    }

    fn kind(&self) -> String {
        let Capacity { kind, slots, walks_back, restarts, .. } = self.capacity;
        let mut text = String::from(match kind {
            QueueKind::Ring if walks_back => "a ring that the program walks back through",
            QueueKind::Linear if restarts => "a queue that goes back to slot 0 only when empty",
            QueueKind::Linear => "a queue that never wraps",
            QueueKind::Stack => "a stack",
            _ => "a ring",
        });
        if self.capacity.spare() > 0 {
            text += &format!(", with {}", count(self.capacity.spare() as u64, "spare slot"));
        }
        let len = self.subject.recorder().queue.len;
        if slots != len {
            text += &format!(" (the program leaves the rest of its {len} unused)");
        }
        text
    }

    fn other_arrays(&self) -> Option<String> {
        let cells = self.subject.setting().cells();
        let sentence = |OtherArray { name, slots, is_short, .. }: &OtherArray| match slots {
            Some(slots) if *is_short => format!(
                "It also uses `{name}`, whose {slots} slots were not sized. A slot for each cell \
                 would be {cells}."
            ),
            Some(_) => format!("It also uses `{name}`, which has a slot for each cell."),
            None => format!("It also writes `{name}`, whose size was not checked."),
        };
        let sentences: Vec<_> = self.others.iter().map(sentence).collect();
        (!sentences.is_empty()).then(|| sentences.join("\n"))
    }

    fn next_step(&self) -> Option<String> {
        let (queue, slots, len) =
            (self.queue(), self.capacity.slots, self.subject.recorder().queue.len);
        let change = self.better_length().map(|length| match length {
            _ if slots == len => format!("change the length of `{queue}` from {slots} to {length}"),
            _ if length <= len => format!("let the program use {length} slots of `{queue}`"),
            _ => format!("give `{queue}` {length} slots and let the program use them all"),
        });
        let remark = match self.capacity.kind {
            _ if self.better_length() > Some(self.safe) => {
                "The length is kept a power of two, in case the indices wrap by `&`.\n"
            }
            QueueKind::Linear => "If it is meant as a ring, look at how its indices wrap.\n",
            _ => "",
        };
        Some(match &self.fault {
            None => format!("{remark}To be sure, {}, then check again.", change?),
            Some(fault) if fault.is_of_size() => {
                format!("{remark}To fix it, {}, then check again.", change?)
            }
            Some(fault) => format!(
                "More slots in `{queue}` will not fix this. Look at {}, then check again.",
                fault.culprit(self.subject)
            ),
        })
    }
}
