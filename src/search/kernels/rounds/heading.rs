//! The two ways to run [rounds](super). A heading says which moves are *free*, and so
//! what a cell's round says about its distance.
//!
//! A straight step always changes the Manhattan distance to a fixed cell by one. That is why
//! counting only the steps of one kind is enough to know the length of a route.

use crate::Cell;
use crate::search::primitives::FAVOURS_SPEED;
use crate::search::primitives::shape::{Shape, Tile};
use crate::search::primitives::tile::{CellSet, Exits, first_cols, first_rows};

pub trait Heading: Copy {
    fn free_moves(self, shape: Shape, tile: Tile) -> Free;
}

/// The free moves of a tile. Most tiles share no row or column with the aim, and so have the same
/// two free ways for all of their cells.
#[derive(Clone, Copy)]
pub enum Free {
    Quadrant { down: bool, right: bool },
    Mixed(Exits),
}

impl Free {
    #[inline(always)]
    pub fn exits(self) -> Exits {
        let all_if = |free: bool| CellSet::from(free).wrapping_neg();
        match self {
            Self::Quadrant { down, right } => {
                Exits([all_if(down), all_if(!down), all_if(right), all_if(!right)])
            }
            Self::Mixed(exits) => exits,
        }
    }
}

/// Moves toward this cell, the *aim*, are free. For a cell of round `k`, its distance from the
/// source plus its Manhattan distance to the aim is `2 * k` more than that from the source to the
/// aim.
#[derive(Clone, Copy)]
pub struct Toward(pub Cell);

/// No move is free, so round `k` is the cells at distance `k`.
#[derive(Clone, Copy)]
pub struct Layers;

impl Heading for Toward {
    #[inline(always)]
    fn free_moves(self, shape: Shape, tile: Tile) -> Free {
        let (Self(aim), corner) = (self, shape.corner(tile));
        let row = aim.row.cast_signed() - corner.row.cast_signed();
        let col = aim.col.cast_signed() - corner.col.cast_signed();
        if FAVOURS_SPEED && !(0..8).contains(&row) && !(0..8).contains(&col) {
            return Free::Quadrant { down: row > 0, right: col > 0 };
        }
        Free::Mixed(Exits([
            first_rows(row),
            !first_rows(row + 1),
            first_cols(col),
            !first_cols(col + 1),
        ]))
    }
}

impl Heading for Layers {
    #[inline(always)]
    fn free_moves(self, _: Shape, _: Tile) -> Free {
        Free::Mixed(Exits::NONE)
    }
}
