//! A rectangle's border, and the gaps in it.

use super::grid::Side;
use ringmaze::Cell;

/// The cells from `first`, at the top left, to `last`.
#[derive(Clone, Copy, PartialEq)]
pub struct Rectangle {
    pub first: Cell,
    pub last: Cell,
}

/// An open run of a border, in reading order.
pub type Gap = Vec<Cell>;

impl Rectangle {
    pub fn contains(self, Cell { row, col }: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&row)
            && (self.first.col..=self.last.col).contains(&col)
    }

    /// Rows and columns.
    pub fn size(self) -> (u32, u32) {
        (self.last.row - self.first.row + 1, self.last.col - self.first.col + 1)
    }

    pub fn corners(self) -> [Cell; 4] {
        let Self { first, last } = self;
        [first, Cell::new(first.row, last.col), Cell::new(last.row, first.col), last]
    }

    /// Without its border. `None` if that leaves nothing.
    pub fn inside(self) -> Option<Self> {
        let (Self { first, last }, (rows, cols)) = (self, self.size());
        (rows.min(cols) > 2).then(|| Self {
            first: Cell::new(first.row + 1, first.col + 1),
            last: Cell::new(last.row - 1, last.col - 1),
        })
    }

    /// The sides that face outward, clockwise from the top left.
    pub fn sides(self) -> impl Iterator<Item = (Cell, Side)> + Clone {
        let Self { first, last } = self;
        let (rows, cols) = (first.row..last.row + 1, first.col..last.col + 1);
        let top = cols.clone().map(move |col| (Cell::new(first.row, col), Side::Top));
        let right = rows.clone().map(move |row| (Cell::new(row, last.col), Side::Right));
        let bottom = cols.rev().map(move |col| (Cell::new(last.row, col), Side::Bottom));
        let left = rows.rev().map(move |row| (Cell::new(row, first.col), Side::Left));
        top.chain(right).chain(bottom).chain(left)
    }

    /// The gaps in reading order, if there are just two.
    pub fn two_gaps(self, is_shut: impl Fn(Cell, Side) -> bool) -> Option<[Gap; 2]> {
        let sides = self.sides();
        // From a shut side to the same again, so that no run is cut in two.
        let first = sides.clone().position(|(cell, side)| is_shut(cell, side))?;
        let (mut gaps, mut gap) = (Vec::new(), Gap::new());
        for (cell, side) in sides.clone().skip(first).chain(sides.take(first + 1)) {
            if !is_shut(cell, side) {
                gap.push(cell);
            } else if !gap.is_empty() && gaps.len() <= 2 {
                gap.sort_by_key(|cell| (cell.row, cell.col));
                gaps.push(std::mem::take(&mut gap));
            }
        }
        gaps.sort_by_key(|gap| (gap[0].row, gap[0].col));
        // In a maze one cell thick, an open cell shows on both sides and is no way through.
        gaps.dedup_by_key(|gap| gap[0]);
        gaps.try_into().ok()
    }
}
