//! What the recorder logged in one run.

use crate::output::escaped;
use crate::program::events::Event;
use crate::program::role::Role;
use crate::program::run::{Output, Run};
use crate::rig::Ending;
use anyhow::Result;
use ringmaze::Cell;
use std::fs;

/// The first of the four ints in an entry of the log, as in log.c.
#[derive(Clone, Copy)]
enum Entry {
    Started,
    Enqueued,
    Dequeued,
    Dropped,
    Changed,
    Overrun,
    Exhausted,
    Loops,
    Filled,
    Reset,
}

impl Entry {
    fn is(self, entry: &[i32; 4]) -> bool {
        entry[0] == self as i32
    }
}

/// How a run came to its end.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Exits,
    Crashes(Ending),
    Loops,
    /// It was stopped at an index outside an array, in `enqueue` or `dequeue`.
    OverrunsQueue,
    /// It was stopped at a dequeue, as the recorder had no more cells to give.
    Exhausted,
}

/// An index outside its array.
#[derive(Clone)]
pub struct BadIndex {
    /// As in `maze.c:41`.
    pub place: String,
    pub index: i32,
    /// The compiler's name for the array's type, such as `'int [5]'`.
    pub array_type: String,
    /// `enqueue` or `dequeue`, if one of them was running.
    pub role: Option<Role>,
    /// Whether the program dequeued another cell afterwards.
    pub is_in_search: bool,
}

/// What came back out of a queue that was filled, if the same cells did.
#[derive(Clone, Copy)]
pub struct Drained {
    pub is_in_order: bool,
    pub is_reversed: bool,
    /// How many of the array's slots had been written.
    pub written: usize,
    /// Whether the first dequeue put the indices back to where they began, as a stack's does.
    pub undoes_enqueue: bool,
}

pub struct Recording {
    log: Vec<[i32; 4]>,
    /// Which of a point's fields are its row and its column.
    fields: [usize; 2],
    pub run: Run,
}

impl Recording {
    pub(super) fn read(run: Run, fields: [usize; 2]) -> Self {
        let bytes = run.file("log");
        let ints: Vec<i32> = bytes.as_chunks().0.iter().map(|&it| i32::from_ne_bytes(it)).collect();
        Self { log: ints.as_chunks().0.to_vec(), fields, run }
    }

    fn entries(&self, kind: Entry) -> impl Iterator<Item = &[i32; 4]> {
        self.log.iter().filter(move |entry| kind.is(entry))
    }

    pub fn events(&self) -> Vec<Event> {
        self.events_by(self.fields)
    }

    /// The events, if a point's row and column were these fields.
    pub fn events_by(&self, fields: [usize; 2]) -> Vec<Event> {
        let event = |entry| match entry {
            _ if Entry::Enqueued.is(entry) => Some(Event::Enqueue(cell(entry, fields))),
            _ if Entry::Dequeued.is(entry) => Some(Event::Dequeue(cell(entry, fields))),
            _ => None,
        };
        self.log.iter().filter_map(event).collect()
    }

    pub fn dequeues(&self) -> usize {
        self.entries(Entry::Dequeued).count()
    }

    /// The first cell that was nowhere in the array just after it was enqueued, and the number of
    /// that pass.
    pub fn dropped(&self) -> Option<(usize, Cell)> {
        let at = self.log.iter().position(|entry| Entry::Dropped.is(entry))?;
        let pass = self.log[..at].iter().filter(|entry| Entry::Dequeued.is(entry)).count();
        Some((pass, cell(&self.log[at], self.fields)))
    }

    /// Whether the program set the indices of the unlimited queue back to where they began.
    pub fn was_reset(&self) -> bool {
        self.entries(Entry::Reset).next().is_some()
    }

    /// What a watched run did to the array with this place in `regions`.
    pub(super) fn writes(&self, region: i32) -> Writes {
        let is_change = |entry: &&[i32; 4]| Entry::Changed.is(entry) && entry[1] == region;
        let start = self.log.iter().position(|entry| Entry::Enqueued.is(entry));
        let (before, after) = self.log.split_at(start.unwrap_or(self.log.len()));
        let spans = after.iter().filter(is_change).map(|&[.., first, last]| (first, last));
        let span = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let mut tail =
            after.rsplit(|entry| Entry::Dequeued.is(entry)).next().unwrap_or_default().iter();
        Writes {
            before_search: before.iter().any(|entry| is_change(&entry)),
            span: span.map_or(0, |(first, last)| (last - first + 1) as usize),
            after_search: tail.clone().any(|it| is_change(&it))
                && !tail.any(|it| Entry::Enqueued.is(it)),
        }
    }

    /// The one that stopped the run, or else the first.
    pub fn bad_index(&self) -> Option<BadIndex> {
        let at = self.log.iter().rposition(|entry| Entry::Overrun.is(entry))?;
        let ([_, line, index, running], text) = (self.log[at], self.run.file("overrun"));
        let text = String::from_utf8_lossy(&text);
        let (array_type, file) = text.split_once('\n')?;
        Some(BadIndex {
            place: format!("{}:{line}", escaped(file)),
            index,
            array_type: array_type.into(),
            role: [None, Some(Role::Enqueue), Some(Role::Dequeue)][running as usize],
            is_in_search: self.log[at..].iter().any(|entry| Entry::Dequeued.is(entry)),
        })
    }

    pub fn drained(&self) -> Option<Drained> {
        let &[_, order, written, undoes_enqueue] = self.entries(Entry::Filled).next()?;
        Some(Drained {
            is_in_order: order & 1 != 0,
            is_reversed: order & 2 != 0,
            written: written as usize,
            undoes_enqueue: undoes_enqueue != 0,
        })
    }

    pub fn finish(&self) -> Finish {
        match (self.log.last(), self.run.ending) {
            (Some(last), _) if Entry::Loops.is(last) => Finish::Loops,
            (Some(last), _) if Entry::Exhausted.is(last) => Finish::Exhausted,
            (Some(last @ [.., 1 | 2]), _) if Entry::Overrun.is(last) => Finish::OverrunsQueue,
            (_, Ending::Ended(status)) if status.code().is_some() => Finish::Exits,
            (_, ending) => Finish::Crashes(ending),
        }
    }

    /// Whether the program crashed, or used an index outside an array.
    pub fn has_failed(&self) -> bool {
        let has_crashed = matches!(self.finish(), Finish::Crashes(_));
        self.entries(Entry::Overrun).next().is_some()
            || has_crashed && self.entries(Entry::Started).next().is_some()
    }

    /// What it printed from its last dequeue on.
    pub fn printed(&self) -> Result<Vec<u8>> {
        Ok(fs::read(self.run.path(&Output::Stdout))?)
    }
}

/// A negative row or column becomes a very large one.
fn cell([_, point @ ..]: &[i32; 4], [row, col]: [usize; 2]) -> Cell {
    Cell::new(point[row].cast_unsigned(), point[col].cast_unsigned())
}

/// When a run changed an array.
pub struct Writes {
    /// Before its first enqueue.
    pub before_search: bool,
    /// The bytes from the first to the last that it changed from then on.
    pub span: usize,
    /// After its last dequeue, and not by enqueuing.
    pub after_search: bool,
}
