//! The four functions, for any dialect.

use super::Point;
use super::choices::{IndexStep, QueueState};
use super::dialect::{Dialect, Guard, Stream};
use super::print_buffer::PrintBuffer;
use core::ffi::c_int;

/// The `int`s of a point, in the program's order. With only two, the third is 0.
pub type Entry = [c_int; 3];

/// Why a function did not simply return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program exits with this status.
    Exit(c_int),
    /// The program's own `visit` would have written outside the maze. Nothing changed.
    OutsideMaze(Point),
    /// Its `enqueue` would have written outside the queue. The queue is unchanged.
    TailOutside(c_int),
    /// Its `dequeue` would have read outside the queue. Nothing changed.
    HeadOutside(c_int),
}

/// The queue's array, of at most `c_int::MAX` slots.
pub enum Slots<'a> {
    Pairs(&'a mut [Point]),
    Triples(&'a mut [Entry]),
}

impl Slots<'_> {
    fn capacity(&self) -> c_int {
        match self {
            Self::Pairs(slots) => slots.len() as c_int,
            Self::Triples(slots) => slots.len() as c_int,
        }
    }

    fn get(&self, slot: usize) -> Option<Entry> {
        match self {
            Self::Pairs(slots) => slots.get(slot).map(|point| [point.row, point.col, 0]),
            Self::Triples(slots) => slots.get(slot).copied(),
        }
    }

    fn set(&mut self, slot: usize, entry: Entry) -> Option<()> {
        match self {
            Self::Pairs(slots) => *slots.get_mut(slot)? = Point { row: entry[0], col: entry[1] },
            Self::Triples(slots) => *slots.get_mut(slot)? = entry,
        }
        Some(())
    }
}

/// A program's dialect, its globals and its output.
pub struct Machine<'a, P> {
    pub dialect: &'a Dialect<'a>,
    pub maze: &'a mut [c_int],
    pub cols: usize,
    pub slots: Slots<'a>,
    /// A stack has none.
    pub head: Option<&'a mut c_int>,
    pub tail: &'a mut c_int,
    pub count: Option<&'a mut c_int>,
    pub print: P,
}

impl<P: FnMut(Stream, &[u8])> Machine<'_, P> {
    /// Returns whether the check for a full queue held.
    #[inline(never)]
    pub fn enqueue(&mut self, entry: Entry) -> Result<bool, Stop> {
        let guard = &self.dialect.full;
        let full = self.check(guard);
        let stored = if full && !guard.goes_on { Some(()) } else { self.store(entry) };
        exit_if(full, guard)?;
        stored.and(Some(full)).ok_or(Stop::TailOutside(*self.tail))
    }

    pub fn dequeue(&mut self) -> Result<Entry, Stop> {
        let guard = &self.dialect.empty;
        let empty = self.check(guard);
        let entry = self.take(empty && !guard.goes_on);
        exit_if(empty, guard)?;
        entry.ok_or(Stop::HeadOutside(*self.taking_index()))
    }

    /// Returns what `enqueue` does.
    pub fn visit(&mut self, point: Point) -> Result<bool, Stop> {
        *cell(self.maze, self.cols, point).ok_or(Stop::OutsideMaze(point))? = self.dialect.mark;
        let state = self.state();
        let mut entry = Entry::default();
        for (int, field) in entry.iter_mut().zip(self.dialect.fields) {
            *int = field.map_or(0, |field| field.value(point.row, point.col, state));
        }
        self.enqueue(entry)
    }

    pub fn print_maze(&mut self) {
        let format = &self.dialect.format;
        let mut buffer = PrintBuffer::new(Stream::Stdout, &mut self.print);
        buffer.text(format.frame_start);
        for row in self.maze.chunks(self.cols.max(1)) {
            buffer.text(format.row_start);
            buffer.cells(row, format.cell_gap, format.cell_width);
            buffer.text(format.row_end);
        }
        buffer.text(format.frame_end);
        buffer.flush();
    }

    fn state(&self) -> QueueState {
        QueueState {
            head: self.head.as_deref().copied().unwrap_or(0),
            tail: *self.tail,
            count: self.count.as_deref().copied().unwrap_or(0),
            capacity: self.slots.capacity(),
        }
    }

    /// Whether the guard's test holds. If so, prints its message.
    #[inline(never)]
    fn check(&mut self, guard: &Guard) -> bool {
        let holds = guard.when.holds(self.state());
        if holds && !guard.message.is_empty() {
            (self.print)(guard.stream, guard.message);
        }
        holds
    }

    fn store(&mut self, entry: Entry) -> Option<()> {
        let (slot, tail) = self.dialect.tail_step.take(*self.tail, self.slots.capacity())?;
        self.slots.set(slot, entry)?;
        *self.tail = tail;
        self.add_to_count(1);
        Some(())
    }

    /// A take that is stopped moves nothing, and gives the dialect's point or else a stale slot.
    fn take(&mut self, is_stopped: bool) -> Option<Entry> {
        let (step, index) = match is_stopped {
            true => (IndexStep::Growing, self.state().head),
            false => (self.dialect.head_step, *self.taking_index()),
        };
        let taken = step.take(index, self.slots.capacity());
        let entry = taken.and_then(|(slot, _)| self.slots.get(slot));
        if is_stopped {
            return Some(self.dialect.empty_point.or(entry).unwrap_or_default());
        }
        *self.taking_index() = taken?.1;
        self.add_to_count(-1);
        entry
    }

    fn taking_index(&mut self) -> &mut c_int {
        self.head.as_deref_mut().unwrap_or(self.tail)
    }

    fn add_to_count(&mut self, change: c_int) {
        if let Some(count) = self.count.as_deref_mut() {
            *count = count.wrapping_add(change);
        }
    }
}

fn exit_if(held: bool, guard: &Guard) -> Result<(), Stop> {
    guard.exit.filter(|_| held).map_or(Ok(()), |status| Err(Stop::Exit(status)))
}

/// The cell at `point`, if that is inside the maze.
pub fn cell(maze: &mut [c_int], cols: usize, point: Point) -> Option<&mut c_int> {
    let row = usize::try_from(point.row).ok()?;
    let col = usize::try_from(point.col).ok().filter(|&col| col < cols)?;
    maze.get_mut(row.checked_mul(cols)?..)?.get_mut(col)
}
