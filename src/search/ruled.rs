//! Sends a grid that has rules to the right search.
//!
//! | Query | [`tiles`] | [`weighted`](super::weighted) |
//! |---|---|---|
//! | `reachable` | Always | |
//! | `distances`, `within` | Without costs | With costs |
//! | `path`, `nearest` | With fences alone | With diagonals or costs |
//!
//! The queries reach this code only through a table that [`install`] puts in the grid. So a program
//! that never makes a grid with rules links none of it.

use super::Grid;
use super::route::Route;
use super::tiles::{self, Field};
use super::weighted::{Report, Search};
use super::workspace::Workspace;
use crate::{Cell, Error, Rules};

type Found = Result<Option<Route>, Error>;

pub(super) struct Ruled {
    pub walls_loaded: fn(&mut Grid),
    pub set_open: fn(&mut Grid, Cell, bool),
    pub reachable: fn(&mut Grid, [Cell; 2]) -> bool,
    pub path: fn(&mut Grid, [Cell; 2]) -> Found,
    pub nearest: fn(&mut Grid, Cell, &[Cell]) -> Found,
    pub distances: fn(&mut Grid, &mut Field) -> Result<(), Error>,
    pub within: fn(&mut Grid, Cell, u32, Report) -> Result<(), Error>,
}

static FENCED: Ruled = Ruled {
    walls_loaded: |_| (),
    set_open: |grid, cell, open| grid.terrain.set_open(cell, open),
    reachable,
    path: |grid, ends| {
        Ok(tiles::path::<true>(&mut grid.terrain, &mut grid.workspace, grid.cpu, ends))
    },
    nearest: |grid, start, goals| {
        Ok(tiles::nearest::<true>(&grid.terrain, &mut grid.workspace, start, goals))
    },
    distances: |grid, field| {
        tiles::distances::<true>(&grid.terrain, &mut grid.workspace, grid.cpu, field);
        Ok(())
    },
    within: |grid, start, max, each| {
        tiles::within::<true>(&grid.terrain, &mut grid.workspace, start, max, |reach| {
            _ = each(reach.cell, reach.distance)
        });
        Ok(())
    },
};

static COSTLY: Ruled = Ruled {
    walls_loaded: |grid| grid.weighted.copy_walls(&grid.terrain),
    set_open: |grid, cell, open| grid.weighted.set_cell(&mut grid.terrain, cell, open, None),
    reachable,
    path: weighted_path,
    nearest: weighted_nearest,
    distances: |grid, field| weigh(grid, |search, _| search.distances(field)),
    within: |grid, start, max, each| weigh(grid, |search, _| search.within(start, max, each)),
};

static DIAGONAL: Ruled = Ruled { distances: FENCED.distances, within: FENCED.within, ..COSTLY };

/// Finishes a new grid that has rules.
pub(super) fn install(grid: &mut Grid) {
    let rules = grid.rules();
    grid.ruled = Some(match rules.is_weighted() {
        false => &FENCED,
        true if rules.contains(Rules::COSTS) => &COSTLY,
        true => &DIAGONAL,
    });
    if rules.is_weighted() {
        grid.weighted.reset(&grid.terrain);
    }
}

fn reachable(grid: &mut Grid, ends: [Cell; 2]) -> bool {
    tiles::reachable::<true>(&mut grid.terrain, &mut grid.workspace, grid.cpu, ends)
}

fn weighted_path(grid: &mut Grid, ends: [Cell; 2]) -> Found {
    // The flood costs little beside a weighted search, and ends at once if either end is shut in.
    if !reachable(grid, ends) {
        return Ok(None);
    }
    weigh(grid, |search, workspace| search.path(workspace, ends)).ok_or(Error::TooFar).map(Some)
}

fn weighted_nearest(grid: &mut Grid, start: Cell, goals: &[Cell]) -> Found {
    let found = weigh(grid, |search, workspace| search.nearest(workspace, start, goals));
    // Cells that are too far to measure matter only if one of them is a goal.
    let is_in_reach = |&goal: &Cell| grid.is_open(goal) && reachable(grid, [start, goal]);
    if found.is_err() && !goals.iter().any(is_in_reach) { Ok(None) } else { found }
}

/// Out of line, so that a search's state is not on the stack while a flood runs.
#[inline(never)]
fn weigh<T>(grid: &mut Grid, query: impl FnOnce(&mut Search, &mut Workspace) -> T) -> T {
    query(&mut grid.weighted.search(&grid.terrain, grid.cpu), &mut grid.workspace)
}
