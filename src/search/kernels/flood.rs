//! Reachability: two floods, one from each end, that head for each other a tile at a time.
//!
//! A flood takes the newest tile that has seeds, and claims every cell that those seeds reach
//! inside that tile. Each claimed cell on the tile's edge then seeds the open cell across it.
//! With tiles drawn four cells wide, and `s` a seed, `c` claimed and `#` a wall:
//!
//! ```text
//!     before            after
//!   s.#. | ....      cc#. | ....      The two dots at the top of the left tile are cut off
//!   ..#. | ....      cc#. | ....      inside it. They are claimed in a later visit, when
//!   #..# | ....      #cc# | ....      the flood comes back to them from the right.
//!   .... | ....      cccc | s...
//! ```
//!
//! The tile that lies toward the other flood is seeded last, and so is usually visited next. In
//! open country the two floods therefore meet along a line, and most of the grid is never touched.
//!
//! Invariant: a flood has claimed only cells that it can reach, and every cell one step from a
//! claimed cell is a wall, claimed or a seed. So a flood with no seeds left has its whole region.
//! Had that held the other's source, the two would have met.

use crate::search::memory::sets::{Claims, Frontier};
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{Known, Walls, step_eight_ways};
use crate::search::memory::workspace::{Scratch, Workspace};
use crate::search::primitives::count_work;
use crate::search::primitives::shape::Tile;
use crate::search::primitives::tile::{CellSet, InnerMoves, bit, cross, flood};
use crate::way::Way;
use crate::{Cell, Rules};
use core::hint::select_unpredictable as select;
use core::iter::repeat;

/// Whether there is a path between two open cells. It takes time by the smaller of their regions.
#[inline(always)]
pub fn connected<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    ends: [Cell; 2],
) -> bool {
    meet::<RULES>(terrain, workspace.scratch(terrain.open.len()), ends, repeat(())) == Some(true)
}

/// The same, if it is known after each flood has visited a tile for each of `turns`.
#[inline(always)]
pub fn meet<const RULES: Known>(
    terrain: &Terrain,
    mut scratch: Scratch,
    [start, goal]: [Cell; 2],
    turns: impl Iterator,
) -> Option<bool> {
    let walls = Walls::<RULES>::of(terrain);
    let mut first = Flood::new(walls, &mut scratch, start);
    let mut second = Flood::new(walls, &mut scratch, goal);
    for _ in turns {
        let (Some((a, a_seeds)), Some((b, b_seeds))) =
            (first.frontier.pop(), second.frontier.pop())
        else {
            return Some(false);
        };
        let [a_cells, b_cells] = flood([first.moves(a), second.moves(b)], [a_seeds, b_seeds]);
        let (here, there) = (walls.shape.corner(a), walls.shape.corner(b));
        first.claim(a, a_cells, here, there);
        second.claim(b, b_cells, there, here);
        if a_cells & second.claimed.get(a) | b_cells & first.claimed.get(b) != 0 {
            return Some(true);
        }
    }
    None
}

/// Whether there is a path from an open `start` to any of `goals`. One flood serves them all.
#[inline(never)]
pub fn reaches_any<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    start: Cell,
    goals: &[Cell],
) -> bool {
    let walls = Walls::<RULES>::of(terrain);
    let mut flood = Flood::new(walls, &mut workspace.scratch(walls.tiles()), start);
    goals.iter().any(|&goal| {
        loop {
            if let Some(is_reached) = flood.advance(goal) {
                return is_reached;
            }
        }
    })
}

/// One flood. It takes two planes and two lists.
pub struct Flood<'a, const RULES: Known> {
    walls: Walls<'a, RULES>,
    claimed: Claims<'a>,
    frontier: Frontier<'a>,
}

impl<'a, const RULES: Known> Flood<'a, RULES> {
    #[inline(always)]
    pub fn new<'s: 'a>(walls: Walls<'a, RULES>, scratch: &mut Scratch<'s>, source: Cell) -> Self {
        let mut frontier = Frontier::new(scratch);
        frontier.seed(walls.shape.tile(source), bit(source));
        Self { walls, claimed: Claims::new(scratch), frontier }
    }

    /// Visits one more tile on the way to `goal`. Once it is known, says whether there is a path.
    #[inline(never)]
    pub fn advance(&mut self, goal: Cell) -> Option<bool> {
        let shape = self.walls.shape;
        if self.claimed.get(shape.tile(goal)) & bit(goal) != 0 {
            return Some(true);
        }
        let Some((tile, seeds)) = self.frontier.pop() else {
            return Some(false);
        };
        let [cells] = flood([self.moves(tile)], [seeds]);
        self.claim(tile, cells, shape.corner(tile), goal);
        None
    }

    #[inline(always)]
    fn unclaimed(&self, tile: Tile) -> CellSet {
        self.walls.open(tile) & !self.claimed.get(tile)
    }

    #[inline(always)]
    fn moves(&self, tile: Tile) -> InnerMoves {
        self.walls.unfenced(tile).onto(self.unclaimed(tile))
    }

    /// Claims `cells` of the tile at `here`, and seeds its neighbours, those toward `there` last.
    #[inline(always)]
    fn claim(&mut self, tile: Tile, cells: CellSet, here: Cell, there: Cell) {
        debug_assert_eq!(cells & !self.unclaimed(tile), 0, "a cell is claimed once");
        count_work();
        self.claimed.add(tile, cells);
        // Only a step that cuts a corner joins cells that straight steps do not.
        if self.walls.has(Rules::CUT_CORNERS) {
            step_eight_ways(self.walls, tile, cells, |tile, touched| {
                self.frontier.seed(tile, touched & self.unclaimed(tile))
            });
        }
        let (shape, exits) = (self.walls.shape, self.walls.unfenced(tile));
        let across = |way: Way| (shape.beside(tile, way), cross(cells & exits[way], way));
        let (down, up) = (across(Way::Down), across(Way::Up));
        let (right, left) = (across(Way::Right), across(Way::Left));

        // Each pair is the worse way, then the better. The major pair has the longer way to go.
        let vertical = select(here.row < there.row, [up, down], [down, up]);
        let horizontal = select(here.col < there.col, [left, right], [right, left]);
        let is_steep = here.row.abs_diff(there.row) > here.col.abs_diff(there.col);
        let [minor, major] = select(is_steep, [horizontal, vertical], [vertical, horizontal]);
        for (tile, touched) in [major[0], minor[0], minor[1], major[1]] {
            self.frontier.seed(tile, touched & self.unclaimed(tile));
        }
    }
}
