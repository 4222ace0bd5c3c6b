//! The loop of the original's `main`, for any kind of maze and queue.

/// A breadth-first search, as the original does it. Queue the starts, then call [`run`](Self::run).
pub trait PlainSearch {
    /// What the queue holds.
    type Cell: Copy;
    /// One of the four steps from a cell.
    type Way: Copy;

    /// Takes the oldest cell from the queue. `None` ends the search.
    fn dequeue(&mut self) -> Option<Self::Cell>;

    /// Whether the search ends with this cell, which has just left the queue.
    fn stops_at(&mut self, _cell: Self::Cell) -> bool {
        false
    }

    /// Marks the next cell that way and queues it, if it can be entered and is not yet marked.
    fn try_step(&mut self, from: Self::Cell, way: Self::Way);

    /// Called when all four steps from a cell have been tried. The original prints the maze here.
    fn expanded(&mut self) {}

    /// Searches, trying the steps in `order`. False if the queue ran out before it stopped.
    #[inline]
    fn run(&mut self, order: [Self::Way; 4]) -> bool {
        while let Some(cell) = self.dequeue() {
            if self.stops_at(cell) {
                return true;
            }
            for &way in &order {
                self.try_step(cell, way);
            }
            self.expanded();
        }
        false
    }
}
