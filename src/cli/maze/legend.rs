//! What symbols mean: by the user's flags, and otherwise by custom.

use super::grid::Format;
use super::symbol::CellSymbol;
use anyhow::{Context, Result, bail};
use ringmaze::Cell;

/// A start or a goal is open too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Open,
    Wall,
    Start,
    Goal,
}

impl Meaning {
    /// The name of the flag that gives it.
    pub fn flag(self) -> &'static str {
        ["open", "wall", "start", "goal"][self as usize]
    }
}

/// An end, as a flag gives it.
#[derive(Clone, PartialEq)]
pub enum EndFlag {
    Cell(Cell),
    Marked(CellSymbol),
}

#[derive(clap::Args, Clone, Default)]
pub struct Legend {
    /// An open cell's symbol: every other is a wall, but for the marks of the ends. Can repeat
    #[arg(long, value_name = "SYMBOL", value_parser = symbol, allow_hyphen_values = true)]
    pub open: Vec<CellSymbol>,
    /// A wall's symbol: every other is open. Can repeat
    #[arg(long, value_name = "SYMBOL", value_parser = symbol, allow_hyphen_values = true)]
    pub wall: Vec<CellSymbol>,
    /// Counted from 0, or the symbol that marks it [default: S, a gap in the border, or top left]
    #[arg(long, value_name = "ROW,COL|SYMBOL", value_parser = place, allow_hyphen_values = true)]
    pub start: Vec<EndFlag>,
    /// Likewise; of several, the nearest counts [default: G or E, the other gap, or bottom right]
    #[arg(long, value_name = "ROW,COL|SYMBOL", value_parser = place, allow_hyphen_values = true)]
    pub goal: Vec<EndFlag>,
}

fn symbol(word: &str) -> Result<CellSymbol> {
    Ok(CellSymbol::new(word))
}

fn place(text: &str) -> Result<EndFlag> {
    let is_cell = text.contains(',') && text != ",";
    Ok(if is_cell { EndFlag::Cell(cell(text)?) } else { EndFlag::Marked(CellSymbol::new(text)) })
}

/// From `ROW,COL`.
pub fn cell(text: &str) -> Result<Cell> {
    let numbers = text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse()));
    let cell = numbers.and_then(|(row, col)| Some(Cell::new(row.ok()?, col.ok()?)));
    cell.context("a cell is two numbers from 0, such as 3,4")
}

impl Legend {
    pub fn check(&self) -> Result<()> {
        let is_open =
            |&symbol: &&CellSymbol| self.open.contains(symbol) || self.mark(symbol).is_some();
        match self.wall.iter().find(is_open) {
            Some(symbol) => bail!("the flags make {symbol} both a wall and open"),
            None => Ok(()),
        }
    }

    /// `None` for a symbol that neither the flags nor custom explain.
    pub fn meaning(&self, symbol: &CellSymbol, format: Format) -> Option<Meaning> {
        let usual = usual(symbol, format);
        let is_floor = format == Format::Fences && symbol.is_among(" ");
        match (self.mark(symbol), usual) {
            (Some(mark), _) => Some(mark),
            _ if self.wall.contains(symbol) => Some(Meaning::Wall),
            (_, Some(Meaning::Start | Meaning::Goal)) => usual,
            _ if is_floor || self.open.contains(symbol) => Some(Meaning::Open),
            _ => self.meaning_of_the_rest().or(usual),
        }
    }

    /// With both `--open` and `--wall`, as with neither, the rest is left to custom.
    fn meaning_of_the_rest(&self) -> Option<Meaning> {
        match (self.open.is_empty(), self.wall.is_empty()) {
            (true, false) => Some(Meaning::Open),
            (false, true) => Some(Meaning::Wall),
            _ => None,
        }
    }

    fn mark(&self, symbol: &CellSymbol) -> Option<Meaning> {
        let names = |place: &EndFlag| matches!(place, EndFlag::Marked(mark) if mark == symbol);
        let start = self.start.iter().any(names).then_some(Meaning::Start);
        start.or(self.goal.iter().any(names).then_some(Meaning::Goal))
    }

    /// Whether `--open` or `--wall` was given.
    pub fn is_custom(&self) -> bool {
        !self.open.is_empty() || !self.wall.is_empty()
    }

    /// Whether a flag names it. Such a symbol is a cell, and never a separator or a margin.
    pub fn names(&self, symbol: &CellSymbol) -> bool {
        self.open.contains(symbol) || self.wall.contains(symbol) || self.mark(symbol).is_some()
    }

    pub fn is_mark(&self, symbol: &CellSymbol) -> bool {
        matches!(self.meaning(symbol, Format::Drawing), Some(Meaning::Start | Meaning::Goal))
    }

    /// Whether it stands for open cells, so that spaces and blanks do not have to.
    pub fn is_floor(&self, symbol: &CellSymbol) -> bool {
        !symbol.is_among(" \t") && self.meaning(symbol, Format::Drawing) == Some(Meaning::Open)
    }
}

/// What a symbol means without flags.
pub fn usual(symbol: &CellSymbol, format: Format) -> Option<Meaning> {
    const MARKS: [(&str, Meaning); 2] = [("SsA", Meaning::Start), ("GgEeFB", Meaning::Goal)];
    let (open, walls, marks): (_, _, &[_]) = match (format, symbol) {
        (Format::MovingAi, _) => (".GS", "@OTW", &[]),
        // Between fences, `*` or a number is more often a route drawn in than a wall.
        (Format::Fences, _) => (" .oO", "#█", &MARKS),
        (_, CellSymbol::Number(0)) => return Some(Meaning::Open),
        (_, CellSymbol::Number(_)) => return Some(Meaning::Wall),
        _ => (" .oO", "#Xx*@%W█+-|", &MARKS),
    };
    let legend = [(open, Meaning::Open), (walls, Meaning::Wall)];
    let found = legend.iter().chain(marks).find(|(letters, _)| symbol.is_among(letters));
    found.map(|&(_, meaning)| meaning)
}
