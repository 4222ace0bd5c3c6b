//! Diagonal steps for a whole set of cells.
//!
//! Each is a horizontal step and then a vertical one, and either part may cross into another tile.
//! So one tile's cells can land in any of the nine tiles around and including it.

use crate::Rules;
use crate::search::shape::Tile;
use crate::search::terrain::Walls;
use crate::search::tile::{Cells, cross, facing, stay};
use crate::way::Way;

/// Calls `land` with each tile, and its cells that are one straight or diagonal step from `cells`.
/// Those may be walls, but no step to them cuts a corner unless the rules allow it.
#[inline(always)]
pub(super) fn step_eight_ways<const RULED: bool>(
    walls: Walls<RULED>,
    tile: Tile,
    cells: Cells,
    mut land: impl FnMut(Tile, Cells),
) {
    let shape = walls.shape;
    let may_pass = |way: Way| -> Cells {
        let beside_open = facing(walls.open(tile), walls.open(shape.beside(tile, way)), way);
        if walls.has(Rules::CUT_CORNERS) { cells } else { cells & beside_open }
    };
    let [down, up, right, left] =
        [may_pass(Way::Down), may_pass(Way::Up), may_pass(Way::Right), may_pass(Way::Left)];

    // After its horizontal part, if it has one, a step ends, or goes on down, or goes on up.
    let staying =
        |rightward: Cells, leftward: Cells| stay(rightward, Way::Right) | stay(leftward, Way::Left);
    let going_down = cells | staying(down & right, down & left);
    let going_up = cells | staying(up & right, up & left);
    land(tile, staying(cells, cells) | stay(going_down, Way::Down) | stay(going_up, Way::Up));
    land(shape.beside(tile, Way::Down), cross(going_down, Way::Down));
    land(shape.beside(tile, Way::Up), cross(going_up, Way::Up));

    for (side, way) in [(right, Way::Right), (left, Way::Left)] {
        let (side_tile, going_down, going_up) =
            (shape.beside(tile, way), cross(down & side, way), cross(up & side, way));
        land(side_tile, cross(cells, way) | stay(going_down, Way::Down) | stay(going_up, Way::Up));
        // Few steps reach a corner tile. Up and left of the first real tile would be tile -1.
        if cross(going_down, Way::Down) != 0 {
            land(shape.beside(side_tile, Way::Down), cross(going_down, Way::Down));
        }
        if cross(going_up, Way::Up) != 0 && side_tile >= shape.stride() {
            land(shape.beside(side_tile, Way::Up), cross(going_up, Way::Up));
        }
    }
}
