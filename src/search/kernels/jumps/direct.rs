//! A short path with no detour, which most of a game's paths are. It takes no queue at all.
//!
//! Such a path takes only two kinds of step: straight along the longer way to the goal, and the one
//! diagonal that also gains on the shorter way. Either moves on by one line of cells. So the cells
//! that can be reached in each line follow from those in the line before, by one shift:
//!
//! ```text
//!   S . . .      x . . .      x is reached. Each x is below an x, or diagonally below
//!   . . # .      x x # .      one where the rule for corners allows that step.
//!   # . . .      # x . .
//!   . . G .      . x x .
//! ```
//!
//! Its cost equals the estimate, so no path is cheaper.

use crate::Cell;
use crate::search::memory::lines::SPAN;
use crate::search::memory::moves::Moves;
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::count_work;
use crate::search::primitives::moves::passable;
use crate::search::primitives::tile::{Word, get};
use crate::way::{Step, Way};

/// Only where [`Moves::suits_jumps`]. `None` if there is no such path, or the ends are far apart.
#[inline]
pub fn path(moves: &Moves, workspace: &mut Workspace, [start, goal]: [Cell; 2]) -> Option<Route> {
    let (down, across) = (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col));
    let (longer, shorter) = (down.max(across), down.min(across));
    if longer >= SPAN {
        return None;
    }
    let vertical = if start.row < goal.row { Way::Down } else { Way::Up };
    let horizontal = if start.col < goal.col { Way::Right } else { Way::Left };
    let (lines, straight, aside) = if down >= across {
        (moves.rows, vertical, horizontal)
    } else {
        (moves.cols, horizontal, vertical)
    };
    let open = |steps: u32| -> u64 {
        let cell = start.leap(straight.into(), steps);
        let at = if down >= across {
            lines.position(cell.row, cell.col)
        } else {
            lines.position(cell.col, cell.row)
        };
        match aside {
            Way::Down | Way::Right => lines.ahead(at)[1],
            Way::Up | Way::Left => lines.behind(at)[1].reverse_bits(),
        }
    };

    // Bit `n` of a line is the cell that is `n` to the side. The planes have a word for each line.
    let [planes, lists] = workspace.borrow_split(0);
    let diagonals: &mut [Word] = &mut planes.as_chunks_mut().0[..longer as usize];
    let (mut reached, mut last) = (1, open(0));
    for (line, entered) in (1..).zip(&mut *diagonals) {
        count_work();
        let here = open(line);
        let slanted =
            (reached & passable(moves.rules, here)) << 1 & passable(moves.rules, last) & here;
        (reached, last, *entered) = (reached & here | slanted, here, slanted.to_le_bytes());
    }

    let route = (reached >> shorter & 1 == 1).then(|| {
        let offset =
            (start.row.wrapping_sub(goal.row) as i32, start.col.wrapping_sub(goal.col) as i32);
        let back = [straight.back().into(), Step::from_offset(offset)];
        let (mut route, mut side) = (Writer::new(lists, moves.shape, Width::Any), shorter);
        for &entered in diagonals.iter().rev() {
            let is_diagonal = (get(entered) >> side & 1) as u32;
            route.push(back[is_diagonal as usize]);
            side -= is_diagonal;
        }
        route.turn_around();
        route.finish().costing(moves.estimate(goal).from(start) as u32)
    });
    diagonals.fill(Word::default());
    route
}
