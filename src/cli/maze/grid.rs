//! What every format gives: a rectangle of symbols, at about a byte a cell.

use super::codes::Codes;
use super::no_room;
use super::symbol::CellSymbol;
use anyhow::{Context, Result, ensure};
use ringmaze::Cell;
use std::collections::{BTreeMap, HashMap};
use std::{fmt, mem};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Drawing,
    Table,
    Lists,
    Picture,
    Fences,
    WallMasks,
    MovingAi,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "a drawing",
            "a table",
            "lists",
            "a picture",
            "fences",
            "wall masks",
            "a Moving AI map",
        ];
        f.write_str(names[*self as usize])
    }
}

/// A side of a cell, as its bit in a wall mask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Top = 1,
    Right = 2,
    Bottom = 4,
    Left = 8,
}

impl Side {
    /// The cell across that side. Off the top or left edge, a coordinate wraps to `u32::MAX`.
    pub fn beyond(self, Cell { row, col }: Cell) -> Cell {
        match self {
            Self::Top => Cell::new(row.wrapping_sub(1), col),
            Self::Right => Cell::new(row, col + 1),
            Self::Bottom => Cell::new(row + 1, col),
            Self::Left => Cell::new(row, col.wrapping_sub(1)),
        }
    }
}

/// All the cells that have one symbol.
pub struct SymbolUse {
    pub symbol: CellSymbol,
    /// The line of the first.
    pub line: usize,
    /// Known once the grid is finished.
    pub count: usize,
}

/// Where a program has its maze.
#[derive(Clone)]
pub struct WrittenArray {
    pub name: Option<String>,
    pub line: usize,
}

/// It grows row by row, and stays a rectangle.
#[derive(Default)]
pub struct SymbolGrid {
    pub format: Format,
    pub is_c_program: bool,
    pub array: Option<WrittenArray>,
    pub rows: usize,
    pub cols: usize,
    /// In the order of their first cells.
    pub symbols: Vec<SymbolUse>,
    /// For each cell, its place in `symbols`.
    pub cells: Codes,
    /// For each cell, the sum of its fenced [`Side`]s. Empty in a format without fences.
    pub fences: Vec<u8>,
    /// What was skipped or taken for granted, for the line that says how the file was read.
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
    /// The names by which a program writes its cells, and their values.
    pub names: BTreeMap<String, CellSymbol>,
    /// The cells pushed since the last row ended.
    pub pending: usize,
    /// Where the first row ended.
    first_line: usize,
    by_symbol: HashMap<CellSymbol, usize>,
    /// Shortcuts past `by_symbol`: for ASCII characters, 1 more than the code; and the last word.
    by_byte: Vec<u8>,
    last_word: Option<(String, usize)>,
}

impl SymbolGrid {
    pub fn new(format: Format) -> Self {
        Self { format, first_line: 1, by_byte: vec![0; 256], ..Self::default() }
    }

    /// If memory runs out, cells are still counted, so that the error has the size.
    pub fn push(&mut self, line: usize, word: &str) {
        let code = self.code(line, word);
        self.pending += 1;
        _ = self.cells.push(code);
    }

    /// A cell for each character.
    pub fn push_letters(&mut self, line: usize, letters: &str) {
        let by_byte = &self.by_byte[..256];
        let codes = letters.bytes().map(|byte| by_byte[usize::from(byte)].wrapping_sub(1));
        if letters.is_ascii() && self.cells.extend_if_known(codes) != Some(false) {
            self.pending += letters.len();
        } else {
            letters.split_inclusive(|_| true).for_each(|letter| self.push(line, letter));
        }
    }

    fn code(&mut self, line: usize, word: &str) -> usize {
        match (word.as_bytes(), &self.last_word) {
            (&[byte], _) if self.by_byte[usize::from(byte)] > 0 => {
                usize::from(self.by_byte[usize::from(byte)] - 1)
            }
            (_, Some((last, code))) if last == word => *code,
            (bytes, _) => {
                let code =
                    *self.by_symbol.entry(CellSymbol::new(word)).or_insert_with_key(|symbol| {
                        self.symbols.push(SymbolUse { symbol: symbol.clone(), line, count: 0 });
                        self.symbols.len() - 1
                    });
                match (bytes, u8::try_from(code + 1)) {
                    (&[byte], Ok(entry)) => self.by_byte[usize::from(byte)] = entry,
                    _ => self.last_word = Some((word.to_owned(), code)),
                }
                code
            }
        }
    }

    pub fn end_row(&mut self, line: usize) -> Result<()> {
        let length = mem::take(&mut self.pending);
        if self.rows == 0 {
            (self.cols, self.first_line) = (length, line);
        }
        let Self { cols, first_line, .. } = *self;
        if length != cols {
            self.ensure_no_ellipsis()?;
        }
        ensure!(
            length == cols,
            "line {line}: ragged rows: this one has length {length}, but the first, on line \
             {first_line}, has length {cols}"
        );
        self.rows += 1;
        within_limits(line, self.rows, cols.max(1))
    }

    fn ensure_no_ellipsis(&self) -> Result<()> {
        let find = |dots| Some((dots, self.by_symbol.get(&CellSymbol::new(dots))?));
        let Some((dots, &code)) = ["...", "..", "…"].into_iter().find_map(find) else {
            return Ok(());
        };
        let line = self.symbols[code].line;
        anyhow::bail!(
            "line {line}: `{dots}` stands for cells that were left out in printing: save them all"
        )
    }

    /// Checks the rows against the size that `line` gives, as far as it gives one.
    pub fn agree(&self, line: usize, rows: Option<usize>, cols: Option<usize>) -> Result<()> {
        let (rows, cols) = (rows.unwrap_or(self.rows), cols.unwrap_or(self.cols));
        ensure!(
            (rows, cols) == (self.rows, self.cols),
            "line {line}: the size given is {rows}x{cols} (rows by columns), but the rows make {}x{}",
            self.rows,
            self.cols
        );
        Ok(())
    }

    pub fn finish(mut self) -> Result<Self> {
        ensure!(self.rows * self.cols > 0, "line {}: there is no maze: no rows", self.first_line);
        ensure!(
            self.cells.len() == self.rows * self.cols,
            no_room((self.rows as u32, self.cols as u32))
        );
        self.ensure_no_ellipsis()?;
        let counts = self.cells.counts(self.symbols.len());
        self.symbols.iter_mut().zip(counts).for_each(|(used, count)| used.count = count);
        Ok(self)
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.cols + cell.col as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as u32, (index % self.cols) as u32)
    }

    pub fn has(&self, symbol: &CellSymbol) -> bool {
        self.by_symbol.contains_key(symbol)
    }
}

pub fn within_limits(line: usize, rows: usize, cols: usize) -> Result<()> {
    let [height, width] = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
    ringmaze::cell_count(height, width).with_context(|| format!("line {line}: {rows}x{cols}"))?;
    Ok(())
}
