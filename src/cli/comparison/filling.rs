//! Mazes that fill a queue. Random ones fill less than half of what the worst maze does.

use crate::program::Maze;
use crate::worst_case::{Budget, Setting};
use anyhow::Result;
use ringmaze::Cell;

/// An order of neighbours, and how hard to search for it.
type Attempt = (&'static str, Budget);

const BRIEF: Budget = Budget { search: 0.002, proof: 0.0 };

/// The program's order is not known. These are the usual ones.
pub const ATTEMPTS: [Attempt; 6] = [
    ("RDLU", BRIEF),
    ("DURL", BRIEF),
    ("UDLR", BRIEF),
    ("URDL", BRIEF),
    ("RDLU", Budget::QUICK),
    ("DURL", Budget::QUICK),
];

/// The maze, like `own` in size and border, that was found to queue the most cells in a
/// breadth-first search from corner to corner. `None` if that is far short of `slots`.
pub fn fullest(own: &Maze, (order, budget): Attempt, slots: usize) -> Result<Option<Maze>> {
    let (free, cols) = (own.free_cells(), own.cols());
    if slots > free.len() {
        return Ok(None);
    }
    let cell = |index: usize| Cell::new((index / cols) as u32, (index % cols) as u32);
    let mut always_walls = vec![true; own.cells().len()];
    free.iter().for_each(|&cell| always_walls[cell] = false);
    let setting = Setting {
        size: (own.rows() as u32, cols as u32),
        start: cell(free[0]),
        goal: Some(cell(free[free.len() - 1])),
        order: order.parse()?,
        always_walls,
    };
    let found = setting.fullest(budget)?;
    // Other attempts do little better, and a ring with a spare slot is full one cell sooner.
    let is_near = found.peak + found.peak / 8 + 2 >= slots;
    Ok(is_near.then(|| Maze::new(cols, found.walls.into_iter().map(i32::from).collect())))
}
