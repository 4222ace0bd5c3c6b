//! What every format gives: a rectangle of symbols, at about a byte a cell.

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
    pub count: usize,
}

/// The kind of each cell, row by row.
#[derive(Default)]
pub struct Cells {
    codes: Vec<u8>,
    /// The kinds of the cells whose code is `RARE`, in order.
    rare: Vec<u32>,
}

/// The code of every kind that a byte has no room for.
const RARE: u8 = u8::MAX;

impl Cells {
    /// `None` if memory has run out.
    #[inline]
    fn push(&mut self, kind: usize) -> Option<()> {
        if kind >= RARE.into() {
            self.rare.try_reserve(1).ok()?;
            self.rare.push(kind as u32);
        }
        self.codes.try_reserve(1).ok()?;
        self.codes.push(kind.min(RARE.into()) as u8);
        Some(())
    }

    /// Each cell's entry in `by_kind`. Collecting bytes into bytes keeps their allocation.
    pub fn map_in_place(self, by_kind: &[bool]) -> Vec<bool> {
        let mut kind = decoder(&self.rare);
        self.codes.into_iter().map(|code| by_kind[kind(code)]).collect()
    }
}

/// Turns codes back into kinds, if it is given every one in order.
fn decoder(rare: &[u32]) -> impl FnMut(u8) -> usize {
    let mut rare = rare.iter();
    move |code| match code {
        RARE => rare.next().map_or(0, |&kind| kind as usize),
        _ => code.into(),
    }
}

/// It grows row by row, and stays a rectangle.
pub struct Sheet {
    pub format: Format,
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
    /// A shortcut past `by_symbol`, by a character's low byte.
    recent: [Option<(char, usize)>; 256],
}

impl Sheet {
    pub fn new(format: Format) -> Self {
        Self {
            format,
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
        }
    }

    #[inline]
    pub fn push_letter(&mut self, line: usize, letter: char) {
        let slot = letter as usize % self.recent.len();
        let kind = match self.recent[slot] {
            Some((recent, kind)) if recent == letter => kind,
            _ => {
                let kind = self.kind(line, Symbol::of(letter));
                self.recent[slot] = Some((letter, kind));
                kind
            }
        };
        self.push(kind);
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

    #[inline]
    fn push(&mut self, kind: usize) {
        self.kinds[kind].count += 1;
        self.pending += 1;
        if self.cells.as_mut().is_some_and(|cells| cells.push(kind).is_none()) {
            self.cells = None;
        }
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
        let cells = self.cells.as_mut();
        cells.with_context(|| no_room((self.rows as u32, self.cols as u32)))?.codes.shrink_to_fit();
        Ok(self)
    }

    /// The kind of each cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().flat_map(|cells| cells.codes.iter().copied().map(decoder(&cells.rare)))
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

    pub fn has(&self, symbol: &Symbol) -> bool {
        self.by_symbol.contains_key(symbol)
    }
}

pub fn within_limits(line: usize, rows: usize, cols: usize) -> Result<()> {
    let [height, width] = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
    ringmaze::cell_count(height, width).with_context(|| format!("line {line}: {rows}x{cols}"))?;
    Ok(())
}
