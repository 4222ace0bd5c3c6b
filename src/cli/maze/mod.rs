//! Reads a maze file, whose format is recognised by its content.
//!
//! A format ([`rows`], [`lists`], [`picture`]) gives a [`Sheet`] of symbols, and knows nothing of
//! paths. The [`Legend`] says what each symbol means, and [`ends`] where the search runs.

mod advice;
mod border;
mod cells;
mod codes;
mod ends;
mod legend;
mod lists;
mod picture;
mod rows;
mod sheet;
mod symbol;
#[cfg(test)]
mod tests;
mod text;

pub use ends::{Ends, Wanted, places};
pub use legend::cell;
pub use sheet::{Format, Side};
pub use text::open;

use anyhow::{Context, Result, ensure};
use legend::{Legend, Meaning};
use ringmaze::Cell;
use sheet::Sheet;
use std::hint::black_box;
use symbol::Symbol;
use text::{Source, Text};

/// The flags that say how to read a file.
#[derive(clap::Args, Default)]
pub struct Options {
    #[command(flatten)]
    legend: Legend,
    /// The array that is the maze, in a program that has several
    #[arg(long, value_name = "NAME")]
    array: Option<String>,
}

/// A maze within the library's size limits.
pub struct Maze {
    sheet: Sheet,
    /// What each of the sheet's kinds of symbol means.
    meanings: Vec<Meaning>,
    pub ends: Ends,
}

impl Maze {
    pub fn read(source: Box<dyn Source>, options: &Options, wanted: Wanted) -> Result<Self> {
        let legend = &options.legend;
        legend.check()?;
        let mut sheet = read_sheet(source, options)?;
        let meanings = advice::meanings(&sheet, legend)?;
        sheet.warnings.extend(advice::doubts(&sheet, legend, &meanings));
        let mut maze = Self { sheet, meanings, ends: Ends::default() };
        maze.ends = ends::find(&maze, legend, wanted)?;
        Ok(maze)
    }

    pub fn format(&self) -> Format {
        self.sheet.format
    }

    #[allow(dead_code)]
    pub fn is_c_program(&self) -> bool {
        self.sheet.is_c_program
    }

    pub fn has_fences(&self) -> bool {
        !self.sheet.fences.is_empty()
    }

    /// Rows and columns.
    pub fn size(&self) -> (u32, u32) {
        (self.sheet.rows as u32, self.sheet.cols as u32)
    }

    /// How the file was read, in one line.
    pub fn summary(&self) -> String {
        let Sheet { format, rows, cols, .. } = self.sheet;
        let size = format!("read as {format}, {rows}x{cols}");
        let parts = [size, advice::key(&self.sheet, &self.meanings), self.ends.to_string()];
        [&parts[..], &self.sheet.remarks].concat().join("; ")
    }

    /// Reasons to doubt that this is the maze that the user has in mind, the gravest first.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.ends.warnings.iter().chain(&self.sheet.warnings)
    }

    /// Whether a fence stands on that side of `cell`.
    pub fn is_fenced(&self, cell: Cell, side: Side) -> bool {
        self.sheet.fences.get(self.sheet.index(cell)).is_some_and(|sides| sides & side as u8 != 0)
    }

    /// Whether each cell is a wall, row by row. The cells' own memory is used, so none are left.
    pub fn take_walls(&mut self) -> Vec<bool> {
        let is_wall: Vec<bool> = self.meanings.iter().map(|&m| m == Meaning::Wall).collect();
        self.sheet.take_cells().map_in_place(&is_wall)
    }

    /// The cells as the original holds them: 0 if open, and otherwise the file's number, or 1.
    pub fn numbers(&self) -> Result<Vec<i32>> {
        let number = |kind: usize| match (self.meanings[kind], &self.sheet.kinds[kind].symbol) {
            (Meaning::Wall, &Symbol::Number(number)) if number != 0 => number,
            (meaning, _) => (meaning == Meaning::Wall).into(),
        };
        let mut numbers = zeroed(self.sheet.rows * self.sheet.cols, self.size())?;
        numbers.iter_mut().zip(self.sheet.cells()).for_each(|(cell, kind)| *cell = number(kind));
        Ok(numbers)
    }
}

fn read_sheet(mut source: Box<dyn Source>, options: &Options) -> Result<Sheet> {
    let sheet = match picture::read(&mut source)? {
        Some(sheet) => sheet,
        None => {
            let text = &mut Text::new(source)?;
            if let Some((mut sheet, is_c_program)) = lists::read(text, options)? {
                sheet.is_c_program = is_c_program;
                return Ok(sheet);
            }
            rows::read(text, &options.legend)?
        }
    };
    ensure!(options.array.is_none(), "--array picks an array in a program, but this file has none");
    Ok(sheet)
}

/// Working space for a maze of this size. Its pages cost nothing until they are written.
pub fn zeroed<T: Clone + Default>(len: usize, size: (u32, u32)) -> Result<Vec<T>> {
    ensure_room(len.saturating_mul(size_of::<T>()), size)?;
    Ok(vec![T::default(); len])
}

/// Tries an allocation that is about to be made by code that would abort if it failed.
fn ensure_room(bytes: usize, size: (u32, u32)) -> Result<()> {
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).ok().with_context(|| no_room(size))
}

pub fn no_room((rows, cols): (u32, u32)) -> String {
    format!("there is not enough memory for a maze of {rows}x{cols}")
}
