//! The three ways to run [rounds](super::rounds). A heading says which moves are *free*, and so
//! what a cell's round says about its distance.
//!
//! A straight step always changes the Manhattan distance to a fixed cell by one. That is why
//! counting only the steps of one kind is enough to know the length of a route.

use super::ROOMY;
use crate::Cell;
use crate::search::shape::{Shape, Tile};
use crate::search::tile::{Cells, Exits, first_cols, first_rows};

pub(super) trait Heading: Copy {
    /// Whether a round visits the newest of its tiles first, and so runs straight at its aim.
    /// Oldest first visits each tile fewer times, which suits a search that covers everything.
    const NEWEST_FIRST: bool;

    /// Calls `visit` with the free moves of a tile.
    fn with_free_moves<T>(self, shape: Shape, tile: Tile, visit: impl FnMut(Exits) -> T) -> T;
}

/// Moves toward this cell are free. Every other move adds two steps to a route that ends there, so
/// round `k` has the cells on routes that are `2 * k` longer than if there were no walls.
#[derive(Clone, Copy)]
pub(super) struct Toward(pub Cell);

/// Moves away from this cell, the only source, are free. A cell of round `k` is `2 * k` farther
/// from it than if there were no walls.
#[derive(Clone, Copy)]
pub(super) struct Away(pub Cell);

/// No move is free, so round `k` is the cells at distance `k`. It suits any number of sources.
#[derive(Clone, Copy)]
pub(super) struct Layers;

impl Heading for Toward {
    const NEWEST_FIRST: bool = true;

    #[inline(always)]
    fn with_free_moves<T>(self, shape: Shape, tile: Tile, visit: impl FnMut(Exits) -> T) -> T {
        with_moves_toward(self.0, shape.corner(tile), visit)
    }
}

impl Heading for Away {
    const NEWEST_FIRST: bool = false;

    #[inline(always)]
    fn with_free_moves<T>(self, shape: Shape, tile: Tile, mut visit: impl FnMut(Exits) -> T) -> T {
        with_moves_toward(
            self.0,
            shape.corner(tile),
            #[inline(always)]
            |toward| visit(!toward),
        )
    }
}

impl Heading for Layers {
    const NEWEST_FIRST: bool = true;

    #[inline(always)]
    fn with_free_moves<T>(self, _: Shape, _: Tile, mut visit: impl FnMut(Exits) -> T) -> T {
        visit(Exits::NONE)
    }
}

/// Calls `visit` with the moves that bring the cells of the tile at `corner` closer to `aim`.
///
/// Most tiles share no row or column with the aim, and have two such ways for all of their cells.
/// Each of those four cases gets its own copy of `visit`, in which the masks are constants.
#[inline(always)]
fn with_moves_toward<T>(aim: Cell, corner: Cell, mut visit: impl FnMut(Exits) -> T) -> T {
    const ALL: Cells = Cells::MAX;
    let row = aim.row.cast_signed() - corner.row.cast_signed();
    let col = aim.col.cast_signed() - corner.col.cast_signed();
    if ROOMY && !(0..8).contains(&row) && !(0..8).contains(&col) {
        return match (row > 0, col > 0) {
            (true, true) => visit(Exits([ALL, 0, ALL, 0])),
            (true, false) => visit(Exits([ALL, 0, 0, ALL])),
            (false, true) => visit(Exits([0, ALL, ALL, 0])),
            (false, false) => visit(Exits([0, ALL, 0, ALL])),
        };
    }
    visit(Exits([first_rows(row), !first_rows(row + 1), first_cols(col), !first_cols(col + 1)]))
}
