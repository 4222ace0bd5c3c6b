//! The outline of a picture's walls, whatever its shape: a tilted square, a circle or a hexagon.
//!
//! A cell is outside it if a whole quarter of the picture, seen from that cell, has no wall. So the
//! outline follows the outer wall, and bridges the gaps in it.

use super::MazeFile;
use super::border::Rectangle;
use super::legend::Meaning;

/// The first and the last cell of a row or a column. With none, the first is the greater.
pub type Span = [u32; 2];

const EMPTY: Span = [u32::MAX, 0];

impl MazeFile {
    /// For each row of `all_walls`, its cells inside the outline. Also how much of that is wall.
    pub(super) fn outline(&self, all_walls: Rectangle) -> (Vec<Span>, f64) {
        let (mut rows, mut cols) = (vec![EMPTY; self.grid.rows], vec![EMPTY; self.grid.cols]);
        let mut cells = self.grid.cells.iter();
        for (row, in_row) in (0..).zip(&mut rows) {
            for ((col, in_col), code) in (0..).zip(&mut cols).zip(&mut cells) {
                if self.meanings[code] == Meaning::Wall {
                    (*in_row, *in_col) = (union(*in_row, [col; 2]), union(*in_col, [row; 2]));
                }
            }
        }
        let Rectangle { first, last } = all_walls;
        let walls = [
            &rows[first.row as usize..=last.row as usize],
            &cols[first.col as usize..=last.col as usize],
        ];
        let [by_row, by_col] = walls.map(bridged);
        let ends = [by_row.as_flattened(), by_col.as_flattened()].concat();
        let on_wall =
            ends.iter().zip(walls.concat().as_flattened()).filter(|(a, b)| a == b).count();
        (by_row, on_wall as f64 / ends.len() as f64)
    }
}

fn union(a: Span, b: Span) -> Span {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Widens each span as far as the spans before it and the spans after it both reach.
fn bridged(spans: &[Span]) -> Vec<Span> {
    let widen = |all: &mut Span, &span: &Span| {
        *all = union(*all, span);
        Some(*all)
    };
    let after: Vec<Span> = spans.iter().rev().scan(EMPTY, widen).collect();
    let both = spans.iter().scan(EMPTY, widen).zip(after.into_iter().rev());
    both.map(|(a, b)| [a[0].max(b[0]), a[1].min(b[1])]).collect()
}
