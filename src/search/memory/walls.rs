//! The terrain a tile at a time.

use super::terrain::{Terrain, TileFences};
use crate::Rules;
use crate::search::primitives::FAVOURS_FLASH;
use crate::search::primitives::moves::passable;
use crate::search::primitives::shape::{Shape, Tile};
use crate::search::primitives::tile::{CellSet, Exits, Word, cross, facing, get, stay};
use crate::way::Way;

/// The rules of movement that one compiled copy of a kernel knows. It pays nothing for the others,
/// in time or in code.
pub type Known = u32;
/// The copy that the queries call directly, and so that every program links. Where flash is scarce
/// it knows fences too: that takes less than a table of kernels, which links them all.
pub const BASIC: Known = if FAVOURS_FLASH { FENCED } else { Rules::NONE.bits() };
pub const FENCED: Known = Rules::FENCES.bits();
pub const DIAGONAL: Known = Rules::DIAGONALS.bits() | Rules::CUT_CORNERS.bits();
pub const ANY: Known = FENCED | DIAGONAL;
/// Those, and the rules that only the sweeps know.
pub const EVERY: Known = ANY | Rules::COSTS.bits() | Rules::MOVES.bits();

/// The terrain as a tile kernel reads it.
#[derive(Clone, Copy)]
pub struct Walls<'a, const RULES: Known> {
    pub shape: Shape,
    pub open: &'a [Word],
    fences: &'a [TileFences],
    rules: Rules,
}

impl<'a, const RULES: Known> Walls<'a, RULES> {
    #[inline]
    pub fn of(terrain: &'a Terrain) -> Self {
        debug_assert_eq!(terrain.rules.bits() & ANY & !RULES, 0);
        Self {
            shape: terrain.shape,
            open: terrain.open,
            fences: terrain.fences,
            rules: terrain.rules,
        }
    }

    #[inline]
    pub fn has(&self, rule: Rules) -> bool {
        Rules::from_bits(RULES).contains(rule) && self.rules.contains(rule)
    }

    #[inline]
    pub fn tiles(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub fn open(self, tile: Tile) -> CellSet {
        get(self.open[tile])
    }

    /// The cells of a real tile whose neighbour that way a diagonal step may pass beside.
    #[inline(always)]
    pub fn may_pass(self, tile: Tile, way: Way) -> CellSet {
        passable(self.rules, facing(self.open(tile), self.open(self.shape.beside(tile, way)), way))
    }

    /// The straight steps from a real tile that no fence stops.
    #[inline(always)]
    pub fn unfenced(self, tile: Tile) -> Exits {
        if !self.has(Rules::FENCES) {
            return Exits::ALL;
        }
        let [below, right] = self.fences[tile];
        let [above_tile, _] = self.fences[self.shape.beside(tile, Way::Up)];
        let [_, left_tile] = self.fences[self.shape.beside(tile, Way::Left)];
        let above = facing(get(below), get(above_tile), Way::Up);
        let left = facing(get(right), get(left_tile), Way::Left);
        !Exits([get(below), above, get(right), left])
    }
}

/// Calls `land` with each tile, and its cells that are one straight or diagonal step from `cells`.
/// Those may be walls, but no step to them cuts a corner unless the rules allow it.
///
/// A diagonal step is a horizontal one and then a vertical one, and either part may cross into
/// another tile. So one tile's cells can land in any of the nine tiles around and including it.
#[inline(always)]
pub fn step_eight_ways<const RULES: Known>(
    walls: Walls<RULES>,
    tile: Tile,
    cells: CellSet,
    mut land: impl FnMut(Tile, CellSet),
) {
    let shape = walls.shape;
    let may_pass = |way: Way| cells & walls.may_pass(tile, way);
    let [down, up, right, left] =
        [may_pass(Way::Down), may_pass(Way::Up), may_pass(Way::Right), may_pass(Way::Left)];

    // After its horizontal part, if it has one, a step ends, or goes on down, or goes on up.
    let staying = |rightward: CellSet, leftward: CellSet| {
        stay(rightward, Way::Right) | stay(leftward, Way::Left)
    };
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
