//! What every format gives: a rectangle of symbols, at about a byte a cell.

use super::cells::{Cells, RARE};
use super::legend::Meaning;
use super::no_room;
use super::symbol::Symbol;
use anyhow::{Context, Result, ensure};
use ringmaze::Cell;
use std::collections::HashMap;
use std::{fmt, mem};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Drawing,
    Table,
    Lists,
    Picture,
    Fences,
    MovingAi,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Drawing => "a drawing",
            Self::Table => "a table",
            Self::Lists => "lists",
            Self::Picture => "a picture",
            Self::Fences => "fences",
            Self::MovingAi => "a Moving AI map",
        })
    }
}

/// A side of a cell, as a bit.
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
pub struct Kind {
    pub symbol: Symbol,
    /// The line of the first.
    pub line: usize,
    /// Known once the sheet is finished.
    pub count: usize,
}

/// It grows row by row, and stays a rectangle.
pub struct Sheet {
    pub format: Format,
    pub is_c_program: bool,
    pub rows: usize,
    pub cols: usize,
    /// In the order of their first cells.
    pub kinds: Vec<Kind>,
    /// For each cell, the sum of its fenced [`Side`]s. Empty in a format without fences.
    pub fences: Vec<u8>,
    /// What was skipped or taken for granted, for the line that says how the file was read.
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
    /// `None` once memory has run out. Cells are still counted, so that the error has the size.
    cells: Option<Cells>,
    pending: usize,
    /// Where the first row and the last ended.
    first_line: usize,
    last_line: usize,
    by_symbol: HashMap<Symbol, usize>,
    /// A shortcut past `by_symbol`, by a character's [`slot`].
    recent: [Option<(char, usize)>; 256],
    /// A shorter one for the ASCII characters met so far. `RARE` for any other byte.
    by_byte: [u8; 256],
}

impl Sheet {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            is_c_program: false,
            rows: 0,
            cols: 0,
            kinds: Vec::new(),
            fences: Vec::new(),
            remarks: Vec::new(),
            warnings: Vec::new(),
            cells: Some(Cells::default()),
            pending: 0,
            first_line: 1,
            last_line: 1,
            by_symbol: HashMap::new(),
            recent: [None; 256],
            by_byte: [RARE; 256],
        }
    }

    pub fn push_letter(&mut self, line: usize, letter: char) {
        let kind = match self.recent[slot(letter)] {
            Some((recent, kind)) if recent == letter => kind,
            _ => self.learn(line, letter),
        };
        self.push(kind);
    }

    fn learn(&mut self, line: usize, letter: char) -> usize {
        let kind = self.kind(line, Symbol::of(letter));
        self.recent[slot(letter)] = Some((letter, kind));
        if letter.is_ascii() {
            self.by_byte[slot(letter)] = kind.try_into().unwrap_or(RARE);
        }
        kind
    }

    /// A cell for each character.
    pub fn push_letters(&mut self, line: usize, letters: &str) {
        if letters.is_ascii() {
            self.push_ascii(line, letters.as_bytes());
        } else {
            letters.chars().for_each(|letter| self.push_letter(line, letter));
        }
    }

    /// All at once, if a byte has room for the kind of any ASCII character.
    pub fn push_ascii(&mut self, line: usize, letters: &[u8]) {
        if self.kinds.len() + 128 > RARE.into() {
            return letters.iter().for_each(|&letter| self.push_letter(line, letter.into()));
        }
        for &letter in letters {
            if self.by_byte[usize::from(letter)] == RARE {
                self.learn(line, letter.into());
            }
        }
        let kinds = letters.iter().map(|&letter| self.by_byte[usize::from(letter)]);
        self.pending += letters.len();
        self.cells.take_if(|cells| cells.extend(kinds).is_none());
    }

    pub fn push_word(&mut self, line: usize, word: &str) -> Result<()> {
        if let [letter] = *word.as_bytes() {
            self.push_letter(line, letter.into());
            return Ok(());
        }
        ensure!(
            !matches!(word, "..." | ".." | "…"),
            "line {line}: `{word}` stands for cells that were left out in printing: save them all"
        );
        let kind = self.kind(line, Symbol::new(word));
        self.push(kind);
        Ok(())
    }

    fn kind(&mut self, line: usize, symbol: Symbol) -> usize {
        *self.by_symbol.entry(symbol).or_insert_with_key(|symbol| {
            self.kinds.push(Kind { symbol: symbol.clone(), line, count: 0 });
            self.kinds.len() - 1
        })
    }

    fn push(&mut self, kind: usize) {
        self.pending += 1;
        self.cells.take_if(|cells| cells.push(kind).is_none());
    }

    /// Gives the next cell that has none its fences.
    pub fn push_fences(&mut self, sides: u8) {
        match self.fences.try_reserve(1) {
            Ok(()) if self.cells.is_some() => self.fences.push(sides),
            _ => (self.cells, self.fences) = (None, Vec::new()),
        }
    }

    /// How many lines the rows are spread over.
    pub fn lines(&self) -> usize {
        self.last_line - self.first_line + 1
    }

    /// The cells pushed since the last row ended.
    pub fn pending(&self) -> usize {
        self.pending
    }

    pub fn end_row(&mut self, line: usize) -> Result<()> {
        let length = mem::take(&mut self.pending);
        if self.rows == 0 {
            (self.cols, self.first_line) = (length, line);
        }
        let Self { cols, first_line, .. } = *self;
        ensure!(
            length == cols,
            "line {line}: ragged rows: this one has length {length}, but the first, on line \
             {first_line}, has length {cols}"
        );
        (self.rows, self.last_line) = (self.rows + 1, line);
        within_limits(line, self.rows, cols.max(1))
    }

    /// Checks the rows against what the header on `line` says, as far as it says anything.
    pub fn agree(&self, line: usize, rows: Option<usize>, cols: Option<usize>) -> Result<()> {
        let (rows, cols) = (rows.unwrap_or(self.rows), cols.unwrap_or(self.cols));
        ensure!(
            (rows, cols) == (self.rows, self.cols),
            "line {line}: the header says {rows}x{cols} (rows by columns), but the rows make {}x{}",
            self.rows,
            self.cols
        );
        Ok(())
    }

    pub fn finish(mut self) -> Result<Self> {
        ensure!(self.rows * self.cols > 0, "line {}: there is no maze: no rows", self.first_line);
        let cells =
            self.cells.as_mut().with_context(|| no_room((self.rows as u32, self.cols as u32)))?;
        cells.shrink_to_fit();
        let counts = cells.counts(self.kinds.len());
        self.kinds.iter_mut().zip(counts).for_each(|(kind, count)| kind.count = count);
        Ok(self)
    }

    /// The kind of each cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells_at(0..self.rows * self.cols)
    }

    /// The kinds of the cells at `indices`, which ascend.
    pub fn cells_at(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        self.cells.as_ref().map(|cells| cells.at(indices)).into_iter().flatten()
    }

    pub fn take_cells(&mut self) -> Cells {
        self.cells.take().unwrap_or_default()
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.cols + cell.col as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as u32, (index % self.cols) as u32)
    }

    /// The kinds whose entry in `meanings` is `wanted`.
    pub fn kinds_meaning<'a>(
        &'a self,
        wanted: Meaning,
        meanings: &'a [Meaning],
    ) -> impl Iterator<Item = &'a Kind> + Clone {
        let kinds = self.kinds.iter().zip(meanings);
        kinds.filter(move |(_, meaning)| **meaning == wanted).map(|(kind, _)| kind)
    }

    pub fn symbol_at(&self, cell: Cell) -> Option<&Symbol> {
        let is_inside = (cell.row as usize) < self.rows && (cell.col as usize) < self.cols;
        let kind = self.cells_at(is_inside.then(|| self.index(cell)).into_iter()).next()?;
        Some(&self.kinds[kind].symbol)
    }

    pub fn has(&self, symbol: &Symbol) -> bool {
        self.by_symbol.contains_key(symbol)
    }
}

/// A character's low byte.
fn slot(letter: char) -> usize {
    letter as usize % 256
}

pub fn within_limits(line: usize, rows: usize, cols: usize) -> Result<()> {
    let [height, width] = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
    ringmaze::cell_count(height, width).with_context(|| format!("line {line}: {rows}x{cols}"))?;
    Ok(())
}
