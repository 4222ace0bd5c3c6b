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
use super::terrain::Walls;
use super::tiles::{self, Field};
use super::weighted::Flow;
use crate::{Cell, Error, Rules};

type Found = Result<Option<Route>, Error>;
type Within = fn(&mut Grid, Cell, u32, &mut dyn FnMut(Cell, u32) -> Flow) -> Result<(), Error>;

pub(super) struct Ruled {
    pub walls_loaded: fn(&mut Grid),
    pub set_open: fn(&mut Grid, Cell, bool),
    pub reachable: fn(&mut Grid, [Cell; 2]) -> bool,
    pub path: fn(&mut Grid, [Cell; 2]) -> Found,
    pub nearest: fn(&mut Grid, Cell, &[Cell]) -> Found,
    pub distances: fn(&mut Grid, &mut Field) -> Result<(), Error>,
    pub within: Within,
}

/// Finishes a new grid that has rules.
pub(super) fn install(grid: &mut Grid) {
    grid.ruled =
        Some(&Ruled { walls_loaded, set_open, reachable, path, nearest, distances, within });
    if grid.rules().is_weighted() {
        grid.weighted.reset(&grid.terrain);
    }
}

fn walls_loaded(grid: &mut Grid) {
    if grid.rules().is_weighted() {
        grid.weighted.copy_walls(&grid.terrain);
    }
}

fn set_open(grid: &mut Grid, cell: Cell, open: bool) {
    if grid.rules().is_weighted() {
        grid.weighted.set_cell(&mut grid.terrain, cell, open, None);
    } else {
        grid.terrain.set_open(cell, open);
    }
}

fn reachable(grid: &mut Grid, ends: [Cell; 2]) -> bool {
    tiles::reachable::<true>(&mut grid.terrain, &mut grid.workspace, grid.cpu, ends)
}

fn path(grid: &mut Grid, ends: [Cell; 2]) -> Found {
    if !grid.rules().is_weighted() {
        return Ok(tiles::path::<true>(&mut grid.terrain, &mut grid.workspace, grid.cpu, ends));
    }
    // The flood costs little beside a weighted search, and ends at once if either end is shut in.
    if !reachable(grid, ends) {
        return Ok(None);
    }
    let route = grid.weighted.search(&grid.terrain).path(&mut grid.workspace, ends);
    route.ok_or(Error::TooFar).map(Some)
}

fn nearest(grid: &mut Grid, start: Cell, goals: &[Cell]) -> Found {
    if !grid.rules().is_weighted() {
        return Ok(tiles::nearest(
            Walls::<true>::of(&grid.terrain),
            &mut grid.workspace,
            start,
            goals,
        ));
    }
    let found = grid.weighted.search(&grid.terrain).nearest(&mut grid.workspace, start, goals);
    // Cells that are too far to measure matter only if one of them is a goal.
    let is_in_reach = |&goal: &Cell| grid.is_open(goal) && reachable(grid, [start, goal]);
    if found.is_err() && !goals.iter().any(is_in_reach) { Ok(None) } else { found }
}

fn distances(grid: &mut Grid, field: &mut Field) -> Result<(), Error> {
    if grid.rules().contains(Rules::COSTS) {
        return grid.weighted.search(&grid.terrain).distances(field);
    }
    tiles::distances::<true>(&grid.terrain, &mut grid.workspace, grid.cpu, field);
    Ok(())
}

fn within(
    grid: &mut Grid,
    start: Cell,
    max: u32,
    each: &mut dyn FnMut(Cell, u32) -> Flow,
) -> Result<(), Error> {
    if grid.rules().contains(Rules::COSTS) {
        return grid.weighted.search(&grid.terrain).within(start, max, each);
    }
    tiles::within(Walls::<true>::of(&grid.terrain), &mut grid.workspace, start, max, |reach| {
        _ = each(reach.cell, reach.distance)
    });
    Ok(())
}
