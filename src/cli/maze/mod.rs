//! Reads a maze file, whose format is recognised by its content, in two steps:
//!
//! 1. **Read** its symbols into a [`SymbolGrid`]: as a [`picture`], as [`lists`] or as [`rows`].
//! 2. **Interpret** them: as [`masks`] or by the [`Legend`], and then find the [`ends`].
//!
//! A file with two readings is refused, with what to type for each. A warning is only for an answer
//! that is right all the same. [`hints`] takes the same steps with other flags.

mod border;
mod codes;
mod doubts;
mod ends;
mod grid;
mod hints;
mod input;
mod legend;
mod lists;
mod margin;
mod masks;
mod outline;
mod picture;
mod rows;
mod symbol;
#[cfg(test)]
mod tests;

pub use ends::{Ends, Wanted, places};
pub use grid::{Format, Side, WrittenArray};
pub use input::InputFile;
pub use legend::cell;

use anyhow::{Context, Result, anyhow, ensure};
use grid::SymbolGrid;
use legend::{Legend, Meaning};
use ringmaze::{Cell, Grid, Rules};
use rows::{RowStyle, Sample};
use std::hint::black_box;
use symbol::CellSymbol;

/// The flags that say how to read a file.
#[derive(clap::Args, Clone, Default)]
pub struct ReadFlags {
    #[command(flatten)]
    legend: Legend,
    /// The array that is the maze, by its name or its line. It is read as written, whatever the
    /// program does to it
    #[arg(long, value_name = "NAME|LINE")]
    array: Option<String>,
    /// A pixel is dark below this brightness, of 255 [default: midway between the picture's usual
    /// dark and light]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
}

fn read_symbols(file: &mut InputFile, flags: &ReadFlags) -> Result<SymbolGrid> {
    const NO_ARRAY: &str = "--array picks an array in a program, but this file has none";
    let (ReadFlags { legend, array, threshold }, head) = (flags, file.head(masks::MAX_BYTES + 1)?);
    if let Some(format) = picture::look(&head)? {
        ensure!(array.is_none(), NO_ARRAY);
        return picture::parse(file, format, *threshold);
    }
    ensure!(threshold.is_none(), "--threshold is for pictures, and this is none");
    if masks::is_binary(&head) {
        ensure!(array.is_none(), NO_ARRAY);
        return masks::parse_bytes(&head);
    }
    let sample = Sample::of(file, legend)?;
    if sample.code_lines > 0
        && let Some(grid) = lists::read(file, sample.could_be_rows(), array.as_deref(), legend)?
    {
        return Ok(grid);
    }
    ensure!(array.is_none(), NO_ARRAY);
    RowStyle::look(file, &sample, legend)?.parse(file, legend)
}

/// A maze within the library's size limits, and how it was read.
pub struct MazeFile {
    grid: SymbolGrid,
    /// What each of the grid's symbols means.
    meanings: Vec<Meaning>,
    pub ends: Ends,
    /// What may surprise the user in an answer that is right, the gravest first.
    pub warnings: Vec<String>,
    /// Flags that give another reading, with the steps of its path.
    pub hint: Option<String>,
}

impl MazeFile {
    /// The steps in a hint follow `rules`.
    pub fn read(
        file: &mut InputFile,
        flags: &ReadFlags,
        wanted: Wanted,
        rules: Rules,
    ) -> Result<Self> {
        flags.legend.check()?;
        let maze = Self::read_once(file, flags, wanted);
        let hint = hints::find(file, flags, wanted, rules, maze.as_ref().ok());
        let line = hint.as_ref().map_or(String::new(), |hint| format!("\nhint: {hint}"));
        maze.map(|maze| Self { hint, ..maze }).map_err(|error| anyhow!("{error:#}{line}"))
    }

    fn read_once(file: &mut InputFile, flags: &ReadFlags, wanted: Wanted) -> Result<Self> {
        let (legend, grid) = (&flags.legend, read_symbols(file, flags)?);
        let mut grid = if legend.is_custom() { grid } else { masks::interpret(grid)? };
        let meanings = doubts::meanings(&grid, legend)?;
        let mut warnings = std::mem::take(&mut grid.warnings);
        warnings.extend(doubts::warnings(&grid, legend, &meanings));
        let mut maze = Self { grid, meanings, ends: Ends::default(), warnings, hint: None };
        maze.find_ends(legend, wanted)?;
        Ok(maze)
    }

    pub fn format(&self) -> Format {
        self.grid.format
    }

    /// `None` unless the maze is an array with more around it, as in a program.
    pub fn array(&self) -> Option<&WrittenArray> {
        self.grid.array.as_ref()
    }

    pub fn is_c_program(&self) -> bool {
        self.grid.is_c_program
    }

    /// Rows and columns.
    pub fn size(&self) -> (u32, u32) {
        (self.grid.rows as u32, self.grid.cols as u32)
    }

    /// How the file was read, in one line.
    pub fn summary(&self) -> String {
        let SymbolGrid { format, rows, cols, .. } = self.grid;
        let size = format!("read as {format}, {rows}x{cols}");
        let parts = [size, doubts::key(&self.grid, &self.meanings), self.ends.to_string()];
        [&parts[..], &self.grid.remarks].concat().join("; ")
    }

    pub fn has_fences(&self) -> bool {
        !self.grid.fences.is_empty()
    }

    /// Whether a fence stands on that side of `cell`.
    pub fn is_fenced(&self, cell: Cell, side: Side) -> bool {
        self.grid.fences.get(self.grid.index(cell)).is_some_and(|sides| sides & side as u8 != 0)
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.meanings[self.grid.cells.get(self.grid.index(cell))] == Meaning::Wall
    }

    /// The maze as a grid in `memory`, under `rules` and with its fences.
    pub fn load(mut self, rules: Rules, memory: &mut Vec<u8>) -> Result<(Grid<'_>, Ends)> {
        let cells = std::mem::take(&mut self.grid.cells);
        Ok((self.load_cells(cells, rules, memory)?, self.ends))
    }

    fn load_cells<'m>(
        &self,
        cells: codes::Codes,
        rules: Rules,
        memory: &'m mut Vec<u8>,
    ) -> Result<Grid<'m>> {
        let (rows, cols) = self.size();
        let rules = if self.has_fences() { rules | Rules::FENCES } else { rules };
        let is_wall: Vec<bool> = self.meanings.iter().map(|&it| it == Meaning::Wall).collect();
        let walls = cells.map_in_place(&is_wall);
        *memory = zeroed(Grid::memory_size_with(rows, cols, rules)?, (rows, cols))?;
        let mut grid = Grid::new_with(rows, cols, rules, memory)?;
        grid.load(&walls, cols as usize)?;
        for cell in (0..self.grid.fences.len()).map(|index| self.grid.cell(index)) {
            for (side, is_inner) in [(Side::Top, cell.row > 0), (Side::Left, cell.col > 0)] {
                if is_inner && self.is_fenced(cell, side) {
                    grid.set_fence(cell, side.beyond(cell), true)?;
                }
            }
        }
        Ok(grid)
    }

    /// The cells as the original holds them: 0 if open, and otherwise the file's number, or 1.
    pub fn numbers(&self) -> Result<Vec<i32>> {
        let number = |code: usize| match (self.meanings[code], &self.grid.symbols[code].symbol) {
            (Meaning::Wall, &CellSymbol::Number(number)) if number != 0 => number,
            (meaning, _) => (meaning == Meaning::Wall).into(),
        };
        let mut numbers = zeroed(self.grid.cells.len(), self.size())?;
        numbers
            .iter_mut()
            .zip(self.grid.cells.iter())
            .for_each(|(cell, code)| *cell = number(code));
        Ok(numbers)
    }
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
