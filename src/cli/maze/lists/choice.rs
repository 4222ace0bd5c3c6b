//! Which of a program's arrays is the maze.

use super::arrays::{Array, Contents, Form};
use super::tokens::FIRST;
use crate::maze::symbol::{excerpt, listing};
use anyhow::{Result, bail};

/// Names for a maze that are less sure than "maze".
const SYNONYMS: [&str; 7] = ["grid", "map", "board", "level", "labyrinth", "matrix", "layout"];

/// Those that are called `name`, or else those that are likeliest to be the maze. There is one
/// at least.
pub fn candidates<'a>(arrays: &'a [Array], name: Option<&str>) -> Result<Vec<&'a Array>> {
    let is_wanted = |array: &&Array| name.map_or(!array.is_side_table(), |name| array.name == name);
    let rank = |array: &Array| match name {
        Some(_) => [array.form != Form::Computed; 8],
        None => array.rank(),
    };
    let top = arrays.iter().filter(is_wanted).map(rank).max();
    let titles = listing(arrays.iter().map(Array::title));
    let others = if arrays.is_empty() { titles } else { format!(". --array picks among {titles}") };
    match (top, name) {
        (Some(top), _) => {
            Ok(arrays.iter().filter(is_wanted).filter(|it| rank(it) == top).collect())
        }
        (None, Some(name)) => bail!("no array is called `{}`{others}", excerpt(name)),
        (None, None) => bail!(
            "line {}: this is code or data, but it has no maze: no list of rows looks like \
             one{others}",
            arrays.first().map_or(1, |array| array.line)
        ),
    }
}

impl Array {
    /// The signs of being the maze, the surest first.
    fn rank(&self) -> [bool; 8] {
        let (name, is_written) = (self.name.to_lowercase(), self.form != Form::Computed);
        [
            is_written && name == "maze",
            !is_written || self.contents.has_nonzero,
            is_written && name.contains("maze"),
            !is_written,
            self.is_grid() && SYNONYMS.iter().any(|synonym| name.contains(synonym)),
            !self.contents.has_words,
            self.is_grid(),
            !self.contents.has_negative,
        ]
    }

    /// By those of the signs that come from its name.
    pub fn is_named_as_maze(&self) -> bool {
        self.rank()[2..5].contains(&true) && !self.is_side_table()
    }

    pub fn is_grid(&self) -> bool {
        let has_rows = self.contents.rows > 0 || self.contents.is_text();
        has_rows || self.sizes().len() == 2 || self.contents.items >= 256
    }

    /// Whether it is one of the small tables that programs have beside their maze.
    pub fn is_side_table(&self) -> bool {
        let Contents { items, strings, rows, widest, has_negative, has_large, has_words, .. } =
            self.contents;
        let is_sized = !self.sizes().is_empty();
        let is_steps =
            matches!(items, 8..=18) && has_negative && !has_large && (widest <= 2 || rows == 2);
        let is_coordinates = !is_sized && widest == 2 && (has_large || rows == 1);
        let is_variables = !is_sized && items <= 16 && has_words && strings == 0;
        let is_zeroed = items == 1 && strings + rows == 0 && is_sized;
        let name = self.name.to_lowercase();
        // A list that is the whole file is meant as the maze, whatever it holds.
        let is_plain = name == "maze" || SYNONYMS.contains(&&*name) || self.body.start <= FIRST + 1;
        !is_plain && (is_steps || is_coordinates || is_variables || is_zeroed)
    }
}
