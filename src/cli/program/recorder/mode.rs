//! What the recorder can put behind a program's calls to `enqueue` and `dequeue`.

use ringmaze::Cell;

#[derive(Clone, Copy)]
pub enum Mode {
    /// The program's own functions. What it prints is kept from the dequeue with this number on,
    /// counted from 1.
    OwnQueue {
        last_dequeue: usize,
        forgery: Forgery,
    },
    /// The same, and its arrays are examined for changes: at the first enqueue, at each dequeue
    /// from this one on, and at the end.
    Watched {
        last_dequeue: usize,
    },
    /// A queue or stack that is never full, so that only the search loop can go wrong. It never
    /// seems empty, so a run that ends with cells waiting differs from one that ran out of them.
    Unlimited {
        is_stack: bool,
    },
    /// Such a queue, in which a cell waits only once: the cells come out in the same order however
    /// the program marks them. If it `shows_empty`, the program can see it run out.
    Merging {
        shows_empty: bool,
    },
    /// The first few thousand calls of such a run.
    Opening,
    /// The same, but `main` gets this `argc`, and null for `argv`.
    NullArguments {
        argc: usize,
    },
    /// The first dequeue returns this cell, and the second ends the run.
    OnePass(Cell),
    Fill(Fill),
}

/// The program's own functions, made to hold many cells. The start must have one open neighbour.
#[derive(Clone, Copy)]
pub struct Fill {
    /// How many cells first pass through the empty queue, one at a time.
    pub skip: usize,
    /// How many it must then hold.
    pub count: usize,
    /// How many more pass through while it holds those.
    pub laps: usize,
    /// The indices in the maze of the start's neighbour, and of the goal or else the start.
    pub spared: usize,
    pub goal: usize,
}

/// What is put in the queue at the last dequeue. A link is any field but a point's row and column.
#[derive(Clone, Copy)]
pub enum Forgery {
    None,
    /// The last cell links to another slot. All others hold the start, where a walk back ends.
    LinkToStart,
    /// The same, but the walk passes the cell before the last on its way there.
    LinkOnward,
    /// The same again, but the last cell has the start's link.
    NoLink,
}

impl Mode {
    /// Its number and its settings, as `orders` in log.c has them.
    pub(super) fn orders(self) -> (usize, [usize; 5]) {
        match self {
            Self::OwnQueue { last_dequeue, forgery } => {
                (0, [last_dequeue, forgery as usize, 0, 0, 0])
            }
            Self::Watched { last_dequeue } => (1, [last_dequeue, 0, 0, 0, 0]),
            Self::Unlimited { is_stack } => (2, [is_stack.into(), 0, 0, 0, 0]),
            Self::Merging { shows_empty } => (2, [0, shows_empty.into(), 1, 0, 0]),
            Self::Opening => (2, [0, 0, 1, 0, 0]),
            Self::NullArguments { argc } => (2, [0, 0, 1, argc, 0]),
            Self::OnePass(cell) => (3, [cell.row as usize, cell.col as usize, 0, 0, 0]),
            Self::Fill(Fill { skip, count, laps, spared, goal }) => {
                (4, [count, laps, skip, spared, goal])
            }
        }
    }

    /// Whether the program runs just as it would without the recorder.
    pub(super) fn is_genuine(self) -> bool {
        matches!(self, Self::OwnQueue { forgery: Forgery::None, .. } | Self::Watched { .. })
    }

    /// The calls after which a run is stopped, for a maze of `cells` and a queue of `slots`.
    pub(super) fn most_calls(self, cells: usize, slots: usize) -> usize {
        /// Enough to tell how a program searches, and to overrun any queue of a usual size.
        const MANY: usize = 8192;
        // A search enqueues and dequeues a cell once, or twice on average if it marks them late.
        let search = 8 * cells;
        match self {
            Self::Opening | Self::NullArguments { .. } => search.min(MANY),
            _ if self.is_genuine() => search + 2 * slots.min(MANY),
            _ => search,
        }
    }
}
