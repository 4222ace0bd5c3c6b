//! How many slots a ring needs: the original's search, watched while it runs.

use crate::way::Way;
use crate::{Cell, Error, Grid};
use core::fmt::{self, Write};
use core::str::FromStr;

/// The order in which a search tries a cell's neighbours, written as four letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Way; 4]);

impl Order {
    /// The original's: down, up, right, left.
    pub const DURL: Self = Self(Way::ALL);
    const LETTERS: [u8; 4] = *b"DURL";

    pub(crate) fn from_bytes(letters: &[u8]) -> Result<Self, Error> {
        let mut ways = Way::ALL;
        for (way, letter) in Way::ALL.into_iter().zip(Self::LETTERS) {
            let place = letters.iter().position(|other| other.eq_ignore_ascii_case(&letter));
            *place.and_then(|place| ways.get_mut(place)).ok_or(Error::Order)? = way;
        }
        (letters.len() == 4).then_some(Self(ways)).ok_or(Error::Order)
    }

    /// The cells next to `cell`. Off the top or left edge, a coordinate wraps to `u32::MAX`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.0.into_iter().map(move |way| cell.step(way))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        Self::from_bytes(letters.as_bytes())
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&way| f.write_char(Self::LETTERS[way as usize].into()))
    }
}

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
        mut each_layer: impl FnMut(Layer),
    ) -> Result<Sizing, Error> {
        self.check(&[start, goal.unwrap_or(start)])?;
        let mut sizing = Sizing::default();
        let run = self.replay(start, goal, order, queue, &mut |layer| {
            sizing.peak = sizing.peak.max(layer.peak);
            sizing.widest_layer = sizing.widest_layer.max(layer.width);
            each_layer(layer);
        })?;
        if run.dropped {
            return Err(Error::Buffer);
        }
        sizing.found = run.found;
        if run.found && sizing.peak > sizing.widest_layer {
            let ring = &mut queue[..sizing.widest_layer as usize];
            sizing.widest_loses_path = !self.replay(start, goal, order, ring, &mut |_| ())?.found;
        }
        Ok(sizing)
    }

    /// The original's search on `ring`, carried on past the goal. Like the original, it marks a
    /// cell before a full ring drops it.
    fn replay(
        &mut self,
        start: Cell,
        goal: Option<Cell>,
        order: Order,
        ring: &mut [Cell],
        each_layer: &mut dyn FnMut(Layer),
    ) -> Result<Run, Error> {
        let Some(first) = ring.first_mut() else {
            return Ok(Run { found: false, dropped: true });
        };
        *first = start;
        let mut marks = self.marks()?;
        marks.start(start);
        let mut run = Run { found: false, dropped: false };
        let slots = ring.len();
        let wrap = |slot: usize| if slot < slots { slot } else { slot - slots };
        let (mut head, mut len, mut peak) = (0, 1, 1);
        while len > 0 {
            // Between layers, the queue holds exactly the next one.
            let width = len;
            each_layer(Layer { width: width as u32, peak: peak as u32 });
            peak = 0;
            for _ in 0..width {
                let cell = ring[head];
                (head, len) = (wrap(head + 1), len - 1);
                run.found |= Some(cell) == goal;
                for next in order.0.into_iter().filter_map(|way| marks.enter(cell, way)) {
                    if len == slots {
                        run.dropped = true;
                        continue;
                    }
                    ring[wrap(head + len)] = next;
                    len += 1;
                    peak = if run.found { peak } else { peak.max(len) };
                }
            }
        }
        Ok(run)
    }
}

struct Run {
    found: bool,
    dropped: bool,
}
