//! Where an index goes as a step is taken again and again, worked out from the step itself.

use ringmaze::internal::choices::IndexStep;
use std::iter;

/// Indexes stay this far below `INT_MAX`, where the program's own C would overflow.
const HIGHEST_INDEX: i32 = i32::MAX - (1 << 28);

#[derive(Clone, Copy, PartialEq)]
pub enum CourseKind {
    /// It stops at the end of the array.
    Ends,
    /// It comes round to the start.
    Wraps,
    /// It grows for ever, and is reduced only to pick a slot.
    Grows,
}

#[derive(Clone, Copy)]
pub struct Course {
    pub kind: CourseKind,
    /// The highest value of the index.
    pub last: i32,
    capacity: i32,
}

impl Course {
    /// Three steps through two slots show all that a step can do.
    pub fn of(step: IndexStep, capacity: i32) -> Self {
        let indexes = iter::successors(Some(0), |&index| Some(step.take(index, 2)?.1));
        let last = capacity - 1 + i32::from(indexes.clone().nth(2) == Some(2));
        match indexes.clone().nth(3) {
            None => Self { kind: CourseKind::Ends, last, capacity },
            Some(3) => Self { kind: CourseKind::Grows, last: HIGHEST_INDEX, capacity },
            Some(_) => Self { kind: CourseKind::Wraps, last, capacity },
        }
    }

    /// The index after so many steps, if it gets that far.
    pub fn after(self, from: i32, steps: i32) -> Option<i32> {
        let to = from.checked_add(steps).filter(|&to| steps >= 0 && to <= HIGHEST_INDEX)?;
        let first = self.last - self.capacity + 1;
        match self.kind {
            _ if steps == 0 || to <= self.last => Some(to),
            CourseKind::Wraps => Some(first + (to - first) % self.capacity),
            CourseKind::Ends | CourseKind::Grows => None,
        }
    }
}
