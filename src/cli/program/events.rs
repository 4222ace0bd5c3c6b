//! A search, as the list of its calls to `enqueue` and `dequeue`. A stack's are called the same.

use ringmaze::Cell;

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Enqueue(Cell),
    Dequeue(Cell),
}

/// One pass of the search loop: a cell is dequeued, and others are enqueued before the next is.
#[derive(PartialEq)]
pub struct Pass {
    pub dequeued: Cell,
    pub enqueued: Vec<Cell>,
}

pub fn passes(events: &[Event]) -> impl Iterator<Item = Pass> {
    events.chunk_by(|_, next| matches!(next, Event::Enqueue(_))).filter_map(|pass| match *pass {
        [Event::Dequeue(dequeued), ref rest @ ..] => {
            Some(Pass { dequeued, enqueued: enqueued(rest).collect() })
        }
        _ => None,
    })
}

pub fn enqueued(events: &[Event]) -> impl Iterator<Item = Cell> {
    events.iter().filter_map(|&it| if let Event::Enqueue(cell) = it { Some(cell) } else { None })
}

pub fn dequeued(events: &[Event]) -> impl Iterator<Item = Cell> {
    events.iter().filter_map(|&it| if let Event::Dequeue(cell) = it { Some(cell) } else { None })
}

/// The rows and columns from one cell to another.
pub fn offset(from: Cell, to: Cell) -> (i32, i32) {
    (to.row.wrapping_sub(from.row).cast_signed(), to.col.wrapping_sub(from.col).cast_signed())
}

pub fn are_neighbours(a: Cell, b: Cell) -> bool {
    matches!(offset(a, b), (0, -1 | 1) | (-1 | 1, 0))
}
