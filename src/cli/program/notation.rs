//! How a program writes its maze: which value is an open cell, and which walls are a border.

use super::mazes::Mazes;
use super::table::Table;
use anyhow::Result;
use ringmaze::Cell;
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

/// What a run of the program showed, with some values in a table.
pub struct Progress<T> {
    /// Anything that is greater for a longer search.
    pub length: T,
    /// Whether the search used an index outside an array.
    pub leaves_array: bool,
}

impl Mazes {
    /// `own` is what the program has in `table`, and `run` runs it with other values there. The
    /// open value is the one that makes the search longer. `None` if neither does.
    pub fn find<T: Ord>(
        table: &Table,
        own: Vec<i32>,
        mut run: impl FnMut(&[i32]) -> Result<Progress<T>>,
    ) -> Result<Option<Self>> {
        let pair = commonest_pair(&own);
        let kept: Vec<bool> = own.iter().map(|value| !pair.contains(value)).collect();
        let (closed, [open, wall]) = (vec![false; own.len()], pair);
        let mut mazes = Self { table: table.clone(), own, open, wall, kept, closed };
        let [low, high] =
            [false, true].map(|is_wall| run(&mazes.values(&vec![is_wall; table.len()])));
        let (mut on_open, on_walls) = (low?, high?);
        match on_open.length.cmp(&on_walls.length) {
            Ordering::Equal => return Ok(None),
            Ordering::Less => (mazes.open, mazes.wall, on_open) = (wall, open, on_walls),
            Ordering::Greater => {}
        }
        mazes.close_border(on_open.leaves_array);
        if !pair.contains(&0) {
            // Rows of text end in zeros.
            mazes.close(Vec::from_iter((0..table.len()).filter(|&index| mazes.own[index] == 0)));
        }
        Ok(Some(mazes))
    }

    /// Walls all round may be the program's only bounds check, so they stay in every maze. So do
    /// walls on some sides only, or with a way in and out, if the program `needs_them`.
    fn close_border(&mut self, needs_them: bool) {
        // The walls may also stand inside a larger array, whose rest is left at 0.
        let last_used = self.last_used_or(Cell::default());
        let last = match self.wall != 0 && self.walled_sides(last_used).len() == 4 {
            true => last_used,
            false => Cell::new(self.table.size.0 - 1, self.table.size.1 - 1),
        };
        let sides = self.walled_sides(last);
        if needs_them || sides.len() == 4 && sides.iter().all(|&(_, gaps)| gaps == 0) {
            self.close_beyond(last);
            self.close(sides.into_iter().flat_map(|(walls, _)| walls));
        }
    }

    /// The walls and the number of gaps in each walled side of the cells from 0,0 to `last`.
    fn walled_sides(&self, last: Cell) -> Vec<(Vec<usize>, usize)> {
        let side = |(row, col)| {
            let cells = self.table.cells().filter(|it| it.row <= last.row && it.col <= last.col);
            let cells = cells.filter(|it| Some(it.row) == row || Some(it.col) == col);
            let indices = cells.filter_map(|cell| self.table.index(cell));
            let (walls, gaps): (Vec<_>, Vec<_>) =
                indices.partition(|&at| self.own[at] == self.wall);
            (gaps.len() <= 2 && walls.len() > 2 * gaps.len()).then_some((walls, gaps.len()))
        };
        let lines =
            [(Some(0), None), (Some(last.row), None), (None, Some(0)), (None, Some(last.col))];
        // A block of walls with no cell inside it is no border.
        lines.into_iter().filter(|_| last.row.min(last.col) >= 2).filter_map(side).collect()
    }
}

/// The two values that a maze is made of, the lower first.
fn commonest_pair(values: &[i32]) -> [i32; 2] {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    // In rows of text, zeros are what is left after each.
    if !counts.contains_key(&1) && counts.range(32..127).count() > 1 {
        counts.remove(&0);
    }
    let mut counts: Vec<(i32, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let first = counts.first().map_or(0, |&(value, _)| value);
    // 0 goes with 1, and '0' with '1'. A value that occurs only once is more likely an end.
    let has_twin = counts.iter().any(|&(value, _)| value == first ^ 1);
    let second = match counts.get(1) {
        Some(&(value, count)) if count > 1 && !(has_twin && first < 2) => value,
        _ => first ^ 1,
    };
    [first.min(second), first.max(second)]
}
