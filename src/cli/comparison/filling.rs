//! Mazes that fill a queue. Random ones fill less than half of what the worst maze does.

use crate::program::Mazes;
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

/// The walls of the maze that was found to queue the most cells, in a breadth-first search from
/// corner to corner. `None` if that is far short of `slots`.
pub fn fullest(mazes: &Mazes, (order, budget): Attempt, slots: usize) -> Result<Option<Vec<bool>>> {
    let cells = mazes.table.cells().zip(&mazes.closed);
    let cells: Vec<Cell> =
        cells.filter_map(|(cell, is_closed)| (!is_closed).then_some(cell)).collect();
    if slots > cells.len() {
        return Ok(None);
    }
    let setting = Setting {
        size: mazes.table.size,
        start: cells[0],
        goal: cells.last().copied(),
        order: order.parse()?,
        always_walls: mazes.closed.clone(),
    };
    let found = setting.fullest(budget)?;
    // Other attempts do little better, and a ring with a spare slot is full one cell sooner.
    Ok((found.peak + found.peak / 8 + 2 >= slots).then_some(found.walls))
}
