//! The search that a program is held to: the same ends and order, on a queue that is never full.

use crate::program::{Event, are_neighbours, dequeued};
use crate::worst_case::Setting;
use ringmaze::internal::PlainSearch;
use ringmaze::{Cell, Order};
use std::collections::VecDeque;
use std::mem;

#[derive(Clone)]
pub struct Reference {
    pub setting: Setting,
    pub is_stack: bool,
    pub marks: Marks,
    pub at_goal: AtGoal,
    pub queued_path: Option<QueuedPath>,
}

/// When a search marks a cell, so that it is not enqueued again.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    WhenEnqueued,
    /// The same, but the start's first neighbour enqueues it a second time, which does no harm.
    AllButStart,
    /// A cell can wait once for each neighbour. Only its first dequeue leads to any steps.
    WhenDequeued,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AtGoal {
    /// It ends with the pass that comes upon the goal, and does not wait to dequeue it.
    StopsOnSight,
    Stops,
    /// It ends after the goal's pass, as under `while (!found)`.
    StepsOnce,
    /// It takes no step from the goal, but searches all the rest.
    GoesOn,
}

/// How a program enqueues its path when its search is over, to reverse it.
#[derive(Clone, Copy)]
pub struct QueuedPath {
    /// Whether it first gets rid of the cells that are still waiting.
    pub empties_first: bool,
    pub has_goal: bool,
    pub has_start: bool,
}

/// One whole search.
pub struct Searched {
    pub events: Vec<Event>,
    /// The calls that reverse the path.
    pub afterwards: Vec<Event>,
    /// Whether it got to its goal.
    pub found: bool,
}

impl Reference {
    /// `walls` has an entry for each cell, row by row.
    pub fn search(&self, walls: &[bool]) -> Searched {
        let Setting { start, order, .. } = self.setting;
        let mut events = Vec::with_capacity(2 * walls.len());
        events.push(Event::Enqueue(start));
        let (closed, waiting) = (walls.to_vec(), VecDeque::from([start]));
        let mut search =
            Logged { reference: self, closed, waiting, events, takes_steps: true, found: false };
        search.closed[self.setting.index(start)] = self.marks == Marks::WhenEnqueued;
        let mut steps = order.neighbours(Cell::default());
        search.run([(); 4].map(|()| steps.next().unwrap_or_default()));
        let Logged { events, waiting, found, .. } = search;
        let mut searched = Searched { found, events, afterwards: Vec::new() };
        if let (true, Some(goal), Some(how)) = (found, self.setting.goal, self.queued_path) {
            let left = waiting.into_iter().filter(|_| how.empties_first).map(Event::Dequeue);
            let is_enqueued =
                |&it: &Cell| (how.has_goal || it != goal) && (how.has_start || it != start);
            let path = searched.path(goal).into_iter().filter(is_enqueued).map(Event::Enqueue);
            searched.afterwards = left.chain(path).collect();
        }
        searched
    }

    /// Whether a search that made these calls got to the goal, given that it is open.
    pub fn arrives(&self, events: &[Event]) -> bool {
        let Some(goal) = self.setting.goal else { return false };
        let is_in_sight = |cell| self.at_goal == AtGoal::StopsOnSight && are_neighbours(cell, goal);
        dequeued(events).any(|cell| cell == goal || is_in_sight(cell))
    }

    /// The most cells that it enqueues in the search of any maze.
    pub fn most_enqueued(&self) -> usize {
        let setting = &self.setting;
        match self.marks {
            Marks::WhenEnqueued => setting.cells(),
            Marks::AllButStart => setting.cells() + 1,
            // Of two neighbours, only the one that is dequeued first enqueues the other.
            Marks::WhenDequeued => setting.neighbour_pairs() + 1,
        }
    }
}

impl Searched {
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().chain(&self.afterwards)
    }

    /// The cells by which it came to `goal`, from there back to the start.
    pub fn path(&self, goal: Cell) -> Vec<Cell> {
        let (mut path, mut is_enqueued) = (vec![goal], false);
        for &event in self.events.iter().rev() {
            match event {
                Event::Enqueue(cell) => is_enqueued |= path.last() == Some(&cell),
                Event::Dequeue(cell) => path.extend(mem::take(&mut is_enqueued).then_some(cell)),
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
    /// True if the cell just dequeued may enqueue its neighbours.
    takes_steps: bool,
    found: bool,
}

impl PlainSearch for Logged<'_> {
    type Cell = Cell;
    /// Where the step leads from 0,0.
    type Way = Cell;

    fn dequeue(&mut self) -> Option<Cell> {
        let &Reference { ref setting, is_stack, marks, at_goal, .. } = self.reference;
        if self.found && at_goal != AtGoal::GoesOn {
            return None;
        }
        let cell = if is_stack { self.waiting.pop_back() } else { self.waiting.pop_front() }?;
        let is_goal = Some(cell) == setting.goal;
        let is_repeat = marks == Marks::WhenDequeued
            && mem::replace(&mut self.closed[setting.index(cell)], true);
        self.takes_steps = !is_repeat && (!is_goal || at_goal == AtGoal::StepsOnce);
        self.found |= is_goal;
        self.events.push(Event::Dequeue(cell));
        Some(cell)
    }

    fn try_step(&mut self, from: Cell, way: Cell) {
        let &Reference { ref setting, marks, at_goal, .. } = self.reference;
        let cell = Cell::new(from.row.wrapping_add(way.row), from.col.wrapping_add(way.col));
        if self.takes_steps && setting.can_open(cell) && !self.closed[setting.index(cell)] {
            self.closed[setting.index(cell)] = marks != Marks::WhenDequeued;
            self.waiting.push_back(cell);
            self.events.push(Event::Enqueue(cell));
            self.found |= at_goal == AtGoal::StopsOnSight && Some(cell) == setting.goal;
        }
    }
}

/// All 24, the original's first.
pub fn orders() -> impl Iterator<Item = Order> {
    let letters =
        |number: usize| [6, 4, 2, 0].map(|shift| ['D', 'U', 'R', 'L'][number >> shift & 3]);
    (0..256).filter_map(move |number| String::from_iter(letters(number)).parse().ok())
}
