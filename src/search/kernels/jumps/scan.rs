//! A straight jump. It scans its own line of cells and the two beside it, a *window* of 55 cells at
//! a time.

use crate::Cell;
use crate::search::memory::lines::{Lines, SPAN};
use crate::search::memory::moves::Moves;
use crate::search::primitives::count_work;
use crate::way::Way;

/// The new cells of a window. It starts with the cell that the scan is on, and its last cell is
/// only looked at.
const STRIDE: u32 = SPAN - 2;
/// A scan that has gone this far ends at the next multiple of it, as if that were a jump point. So
/// all the scans along a line end at the same few cells, and only the best one goes on.
pub const LONG_SCAN: u32 = 256;

/// The steps that way to the next jump point or the goal, unless a wall comes first.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn scan(moves: &Moves, cuts_corners: bool, [cell, goal]: [Cell; 2], way: Way) -> Option<u32> {
    let in_rows = [[cell.row, cell.col], [goal.row, goal.col]];
    let in_cols = [[cell.col, cell.row], [goal.col, goal.row]];
    match way {
        Way::Down => along::<true>(moves.cols, cuts_corners, in_cols),
        Way::Up => along::<false>(moves.cols, cuts_corners, in_cols),
        Way::Right => along::<true>(moves.rows, cuts_corners, in_rows),
        Way::Left => along::<false>(moves.rows, cuts_corners, in_rows),
    }
}

/// Each cell is given as its line and its place along that line.
#[inline(always)]
fn along<const FORWARD: bool>(
    lines: Lines<&[u8]>,
    cuts_corners: bool,
    [[line, along], [goal_line, goal_along]]: [[u32; 2]; 2],
) -> Option<u32> {
    const NEW: u64 = ((1 << STRIDE) - 1) << 1;
    let new = if FORWARD { NEW } else { NEW.reverse_bits() };
    // Each of these moves a window's bits so that a cell sees its predecessor, or successor.
    let before = |bits: u64| if FORWARD { bits << 1 } else { bits >> 1 };
    let after = |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 };
    let turns = |side: u64| if cuts_corners { !side & after(side) } else { side & !before(side) };
    let first = |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };

    let (mut at, mut passed) = (lines.position(line, along), 0);
    let (steps, is_open) = loop {
        count_work();
        let [one_side, own, other_side] = if FORWARD { lines.ahead(at) } else { lines.behind(at) };
        let walls = !own & new;
        let stops = walls | (turns(one_side) | turns(other_side)) & new;
        if stops != 0 {
            break (passed + first(stops), first(walls) != first(stops));
        }
        at = if FORWARD { at + STRIDE as usize } else { at - STRIDE as usize };
        passed += STRIDE;
        let past_multiple =
            if FORWARD { passed + along } else { passed.wrapping_sub(along) } % LONG_SCAN;
        if passed >= LONG_SCAN + past_multiple {
            break (passed - past_multiple, true);
        }
    };
    let to_goal =
        if FORWARD { goal_along.wrapping_sub(along) } else { along.wrapping_sub(goal_along) };
    if line == goal_line && to_goal <= steps { Some(to_goal) } else { is_open.then_some(steps) }
}
