//! The search that a program is held to: the same ends and order, on a queue that is never full.

use crate::worst::Setting;
use ringmaze::{Cell, Order, PlainSearch};
use std::collections::VecDeque;

/// One call on a queue or a stack.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Store(Cell),
    Take(Cell),
}

/// A cell that is taken, and those that are stored before the next is.
pub struct Turn {
    pub taken: Cell,
    pub stored: Vec<Cell>,
}

pub fn turns(events: &[Event]) -> impl Iterator<Item = Turn> {
    events.chunk_by(|_, next| matches!(next, Event::Store(_))).filter_map(|turn| match *turn {
        [Event::Take(taken), ref rest @ ..] => Some(Turn { taken, stored: stored(rest).collect() }),
        _ => None,
    })
}

pub fn stored(events: &[Event]) -> impl Iterator<Item = Cell> {
    events
        .iter()
        .filter_map(|&event| if let Event::Store(cell) = event { Some(cell) } else { None })
}

pub fn taken(events: &[Event]) -> impl Iterator<Item = Cell> {
    events.iter().filter_map(|&event| if let Event::Take(cell) = event { Some(cell) } else { None })
}

/// The rows and columns from one cell to another.
pub fn offset(from: Cell, to: Cell) -> (i32, i32) {
    (to.row.wrapping_sub(from.row).cast_signed(), to.col.wrapping_sub(from.col).cast_signed())
}

pub fn are_neighbours(a: Cell, b: Cell) -> bool {
    matches!(offset(a, b), (0, -1 | 1) | (-1 | 1, 0))
}

#[derive(Clone)]
pub struct Reference {
    pub setting: Setting,
    pub is_stack: bool,
    /// Whether it ends with the turn that comes upon the goal, and does not wait to take it.
    pub stops_early: bool,
    /// If not, the start's first neighbour stores it a second time, which does no harm.
    pub marks_start: bool,
    /// Whether it searches on after the goal, from which it takes no step.
    pub goes_on: bool,
    pub stored_path: Option<StoredPath>,
}

/// How a program stores its path when its search is over, to turn it round.
#[derive(Clone, Copy)]
pub struct StoredPath {
    /// Whether it first gets rid of the cells that are still waiting.
    pub empties_first: bool,
    pub has_goal: bool,
    pub has_start: bool,
}

/// One whole search.
pub struct Searched {
    pub events: Vec<Event>,
    /// The calls that turn the path round.
    pub afterwards: Vec<Event>,
    /// Whether it got to its goal.
    pub found: bool,
}

impl Reference {
    /// `walls` has an entry for each cell, row by row.
    pub fn search(&self, walls: &[bool]) -> Searched {
        let Setting { start, order, .. } = self.setting;
        let mut events = Vec::with_capacity(2 * walls.len());
        events.push(Event::Store(start));
        let (closed, waiting) = (walls.to_vec(), VecDeque::from([start]));
        let mut search = Logged { reference: self, closed, waiting, events, sees_goal: false };
        search.closed[self.setting.index(start)] = self.marks_start;
        let mut steps = order.neighbours(Cell::default());
        let found = search.run([(); 4].map(|()| steps.next().unwrap_or_default()));
        let Logged { events, waiting, sees_goal, .. } = search;
        let found = found || sees_goal || self.goes_on && self.arrives(&events);
        let mut searched = Searched { found, events, afterwards: Vec::new() };
        if let (true, Some(goal), Some(how)) = (found, self.setting.goal, self.stored_path) {
            let left = waiting.into_iter().filter(|_| how.empties_first).map(Event::Take);
            let is_stored =
                |&it: &Cell| (how.has_goal || it != goal) && (how.has_start || it != start);
            let path = searched.path(goal).into_iter().filter(is_stored).map(Event::Store);
            searched.afterwards = left.chain(path).collect();
        }
        searched
    }

    /// Whether a search that made these calls got to the goal, given that it is open.
    pub fn arrives(&self, events: &[Event]) -> bool {
        let Some(goal) = self.setting.goal else { return false };
        taken(events).any(|cell| cell == goal || self.stops_early && are_neighbours(cell, goal))
    }
}

impl Searched {
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().chain(&self.afterwards)
    }

    /// The cells by which it came to `goal`, from there back to the start.
    pub fn path(&self, goal: Cell) -> Vec<Cell> {
        let (mut path, mut is_stored) = (vec![goal], false);
        for &event in self.events.iter().rev() {
            match event {
                Event::Store(cell) => is_stored |= path.last() == Some(&cell),
                Event::Take(cell) => path.extend(std::mem::take(&mut is_stored).then_some(cell)),
            }
        }
        path.dedup();
        path
    }
}

struct Logged<'a> {
    reference: &'a Reference,
    /// Walls, and cells that are marked.
    closed: Vec<bool>,
    waiting: VecDeque<Cell>,
    events: Vec<Event>,
    /// Whether it has come upon the goal, and stops there.
    sees_goal: bool,
}

impl PlainSearch for Logged<'_> {
    type Cell = Cell;
    /// Where the step leads from 0,0.
    type Way = Cell;

    fn dequeue(&mut self) -> Option<Cell> {
        let next = if self.reference.is_stack {
            self.waiting.pop_back()
        } else {
            self.waiting.pop_front()
        };
        next.filter(|_| !self.sees_goal).inspect(|&cell| self.events.push(Event::Take(cell)))
    }

    fn stops_at(&mut self, cell: Cell) -> bool {
        Some(cell) == self.reference.setting.goal && !self.reference.goes_on
    }

    fn try_step(&mut self, from: Cell, way: Cell) {
        let Reference { setting, stops_early, .. } = self.reference;
        let cell = Cell::new(from.row.wrapping_add(way.row), from.col.wrapping_add(way.col));
        if setting.can_open(cell)
            && Some(from) != setting.goal
            && !std::mem::replace(&mut self.closed[setting.index(cell)], true)
        {
            self.waiting.push_back(cell);
            self.events.push(Event::Store(cell));
            self.sees_goal |= *stops_early && Some(cell) == setting.goal;
        }
    }
}

/// All 24, the original's first.
pub fn orders() -> impl Iterator<Item = Order> {
    let letters =
        |number: usize| [6, 4, 2, 0].map(|shift| ['D', 'U', 'R', 'L'][number >> shift & 3]);
    (0..256).filter_map(move |number| String::from_iter(letters(number)).parse().ok())
}
