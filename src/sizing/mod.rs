//! How many slots a ring needs: the original's search, watched while it runs.

mod order;
mod plain;
mod replay;

pub use order::Order;
pub use plain::PlainSearch;

use crate::{Cell, Error, Grid};
use replay::Question;

/// All the cells at one distance from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// How many they are.
    pub width: u32,
    /// The most entries queued at once while they joined the queue. 0 if the search had ended.
    pub peak: u32,
}

/// What a maze asks of a ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizing {
    /// The most entries queued at once before the goal is dequeued: the slots that the ring needs.
    pub peak: u32,
    /// The most cells at one distance from the start, wherever the goal is.
    pub widest_layer: u32,
    /// Whether there is a goal, and a path to it.
    pub found: bool,
    /// Whether a ring of `widest_layer` slots misses that path.
    pub widest_loses_path: bool,
}

impl Grid<'_> {
    /// Runs the original's search, and calls `each_layer` for every layer from the start outward.
    /// Without a goal, or without a path, the search floods all that it can reach.
    ///
    /// `queue` is scratch space. Twice the widest layer is enough, and so is a slot for each cell.
    /// Fences are respected. A grid with diagonals, costs or moves gives [`Error::NotAllowed`].
    ///
    /// ```
    /// use ringmaze::{Cell, Grid, Order};
    ///
    /// let mut memory = vec![0; Grid::memory_size(3, 3)?];
    /// let mut grid = Grid::new(3, 3, &mut memory)?;
    /// grid.load(&[0, 0, 1, 0, 0, 0, 0, 1, 0], 3)?;
    /// let (start, goal, mut queue) = (Cell::new(0, 0), Cell::new(2, 2), [Cell::default(); 9]);
    /// let sizing = grid.size_queue(start, Some(goal), Order::DURL, &mut queue, |_| ())?;
    /// assert_eq!((sizing.peak, sizing.widest_layer, sizing.widest_loses_path), (3, 2, true));
    /// # Ok::<(), ringmaze::Error>(())
    /// ```
    pub fn size_queue(
        &mut self,
        start: Cell,
        goal: Option<Cell>,
        order: Order,
        queue: &mut [Cell],
        each_layer: impl FnMut(Layer),
    ) -> Result<Sizing, Error> {
        self.check(goal.as_slice())?;
        size_search(self, &[start], |cell| Some(cell) == goal, order, queue, each_layer)
    }

    /// Like [`size_queue`](Self::size_queue), for a whole flood from many sources.
    ///
    /// The sources are queued in the order given, even those that are walls, and make up the first
    /// layer. One that is repeated counts once. With none, there are no layers and the peak is 0.
    ///
    /// ```
    /// use ringmaze::{Cell, Grid, Order};
    ///
    /// let mut memory = vec![0; Grid::memory_size(16, 16)?];
    /// let mut grid = Grid::new(16, 16, &mut memory)?;
    /// let centre = [(7, 7), (7, 8), (8, 7), (8, 8)].map(|(row, col)| Cell::new(row, col));
    /// let sizing = grid.size_flood(&centre, Order::DURL, &mut [Cell::default(); 256], |_| ())?;
    /// assert_eq!(sizing.widest_layer, 32);
    /// # Ok::<(), ringmaze::Error>(())
    /// ```
    pub fn size_flood(
        &mut self,
        sources: &[Cell],
        order: Order,
        queue: &mut [Cell],
        each_layer: impl FnMut(Layer),
    ) -> Result<Sizing, Error> {
        size_search(self, sources, |_| false, order, queue, each_layer)
    }
}

/// Sizes the search from all of `starts` to the first cell dequeued that `is_goal`.
pub fn size_search(
    grid: &mut Grid,
    starts: &[Cell],
    is_goal: impl Fn(Cell) -> bool,
    order: Order,
    queue: &mut [Cell],
    mut each_layer: impl FnMut(Layer),
) -> Result<Sizing, Error> {
    grid.check(starts)?;
    let question = Question { starts, is_goal, order };
    let mut sizing = Sizing::default();
    let outcome = question.replay(grid, queue, &mut |layer| {
        sizing.peak = sizing.peak.max(layer.peak);
        sizing.widest_layer = sizing.widest_layer.max(layer.width);
        each_layer(layer);
    })?;
    if outcome.dropped {
        return Err(Error::Buffer);
    }
    sizing.found = outcome.found;
    if sizing.found && sizing.peak > sizing.widest_layer {
        let ring = &mut queue[..sizing.widest_layer as usize];
        sizing.widest_loses_path = !question.replay(grid, ring, &mut |_| ())?.found;
    }
    Ok(sizing)
}
