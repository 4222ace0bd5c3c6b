//! Wall masks, as micromouse tools store them: a number for each cell, with 1 for a fence to the
//! north, 2 east, 4 south and 8 west. Neighbours must agree on the fence between them, which tells
//! masks from a table, and one order of the cells from the other.

use super::grid::{Format, SymbolGrid};
use super::symbol::CellSymbol;
use anyhow::{Result, bail, ensure};
use ringmaze::Cell;
use std::collections::BTreeMap;

/// A `.maz` has a byte for each cell of a square of 16 or 32.
pub const MAX_BYTES: usize = 1024;

/// Numbers with more faults than one in this many fences are a table. With fewer, they are masks
/// with a mistake.
const FENCES_PER_FAULT: usize = 10;

/// An order of the cells: its name, whether it goes by columns, and whether from the south.
type Layout = (&'static str, bool, bool);
const BY_COLUMNS: Layout = ("column by column from the south-west", true, true);
const LAYOUTS: [Layout; 3] = [
    ("row by row from the north", false, false),
    BY_COLUMNS,
    ("row by row from the south", false, true),
];

/// The side of the contest maze that has this many cells.
pub fn contest_side(cells: usize) -> Option<usize> {
    [16, 32].into_iter().find(|side| side * side == cells)
}

/// Row by row from the north, and the order that the file had them in.
#[derive(Default)]
struct Masks {
    sides: Vec<u8>,
    cols: usize,
    order: &'static str,
}

impl Masks {
    /// From lines of this `length`. Some tools keep flags of their own in the high bits.
    fn new(numbers: &[u8], length: usize, (order, by_columns, from_south): Layout) -> Self {
        let cols = if by_columns { numbers.len() / length } else { length };
        let rows = numbers.len() / cols;
        let mask = |at: usize| {
            let (row, col) = (if from_south { rows - 1 - at / cols } else { at / cols }, at % cols);
            numbers[if by_columns { col * rows + row } else { row * cols + col }] & 15
        };
        Self { sides: (0..numbers.len()).map(mask).collect(), cols, order }
    }

    /// In the layout in which the fewest neighbours disagree.
    fn likeliest(numbers: &[u8], length: usize) -> Self {
        let all = LAYOUTS.into_iter().map(|layout| Self::new(numbers, length, layout));
        all.min_by_key(|masks| masks.faults().count()).unwrap_or_default()
    }

    /// The neighbours that disagree.
    fn faults(&self) -> impl Iterator<Item = [usize; 2]> {
        let Self { sides, cols, .. } = self;
        let across = (1..sides.len())
            .filter(move |at| at % cols > 0 && sides[at - 1] >> 1 & 1 != sides[*at] >> 3);
        let down =
            (*cols..sides.len()).filter(move |at| sides[at - cols] >> 2 & 1 != sides[*at] & 1);
        across.map(|at| [at - 1, at]).chain(down.map(move |at| [at - cols, at]))
    }

    fn first_fault(&self) -> Option<String> {
        let cell = |at| Cell::new((at / self.cols) as u32, (at % self.cols) as u32);
        let [a, b] = self.faults().next()?.map(cell);
        Some(format!(
            "as wall masks, {}, {a} and {b} disagree on the fence between them",
            self.order
        ))
    }

    fn fences(&self) -> usize {
        self.sides.iter().map(|sides| sides.count_ones() as usize).sum()
    }

    /// How many fences stand between cells, and how many around them, if neighbours agree.
    fn inner_and_outer(&self) -> (usize, usize) {
        let Self { sides, cols, .. } = self;
        let inner = sides[*cols..].iter().filter(|&it| it & 1 != 0).count()
            + (0..sides.len()).filter(|at| at % cols > 0 && sides[*at] > 7).count();
        (inner, self.fences().saturating_sub(2 * inner))
    }

    /// Open cells between these fences, with the notes of the `old` grid.
    fn into_grid(self, old: SymbolGrid) -> Result<SymbolGrid> {
        if let Some(fault) = self.first_fault() {
            let is_text = old.rows > 0;
            bail!(
                fault
                    + if is_text { ". If each number is a cell, say so with --open 0" } else { "" }
            );
        }
        // Neighbours agree just as well where a bit stands for a way through.
        let (inner, outer) = self.inner_and_outer();
        ensure!(
            inner < 16 || outer > 2,
            "as wall masks, the maze has no fence around it. If a bit stands for an open side, \
             take each number from 15"
        );
        let (mut grid, row) = (SymbolGrid::new(Format::WallMasks), " ".repeat(self.cols));
        for _ in self.sides.chunks(self.cols) {
            grid.push_letters(1, &row);
            grid.end_row(1)?;
        }
        (grid.fences, grid.is_c_program, grid.array) = (self.sides, old.is_c_program, old.array);
        grid.remarks = [vec![self.order.to_owned()], old.remarks].concat();
        grid.finish()
    }
}

/// Whether a whole file is a `.maz`.
pub fn is_binary(file: &[u8]) -> bool {
    let is_plain = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    let is_text = || file.iter().all(is_plain) && str::from_utf8(file).is_ok();
    contest_side(file.len()).is_some_and(|side| {
        let masks = Masks::new(file, side, BY_COLUMNS);
        file.iter().all(|&byte| byte < 16)
            || !is_text() && masks.fences() > side && masks.faults().count() < side
    })
}

pub fn parse_bytes(bytes: &[u8]) -> Result<SymbolGrid> {
    Masks::likeliest(bytes, bytes.len().isqrt()).into_grid(SymbolGrid::default())
}

/// The grid as fences if it holds wall masks, and otherwise as it is.
pub fn interpret(grid: SymbolGrid) -> Result<SymbolGrid> {
    if !matches!(grid.format, Format::Drawing | Format::Table | Format::Lists) {
        return Ok(grid);
    }
    match listed_cells(&grid)?.or_else(|| numbered_cells(&grid)) {
        Some(masks) => masks.into_grid(grid),
        None => Ok(grid),
    }
}

/// Whether the grid holds wall masks, perhaps with a few faults.
pub fn resembles(grid: &SymbolGrid) -> bool {
    numbered_cells(grid).is_some()
}

fn numbered_cells(grid: &SymbolGrid) -> Option<Masks> {
    let by_code: Option<Vec<u8>> = grid.symbols.iter().map(|used| mask(&used.symbol)).collect();
    let by_code = by_code.filter(|masks| masks.iter().any(|&mask| mask > 3))?;
    // The first two rows are enough to turn down most tables, however large.
    let numbers = |count: usize| -> Vec<u8> {
        grid.cells.iter().take(count).map(|code| by_code[code]).collect()
    };
    let length = contest_side(grid.cells.len())
        .filter(|_| grid.rows.min(grid.cols) == 1)
        .unwrap_or(grid.cols);
    let is_close = |masks: &Masks| FENCES_PER_FAULT * masks.faults().count() <= masks.fences();
    if grid.cells.len() > MAX_BYTES && !is_close(&Masks::likeliest(&numbers(2 * length), length)) {
        return None;
    }
    let masks = Masks::likeliest(&numbers(usize::MAX), length);
    // A table with a mark or two can agree by chance, and so can a corridor between walls of 5.
    let ((inner, outer), half_way_round) =
        (masks.inner_and_outer(), length + grid.cells.len() / length);
    let is_varied = by_code.len() > 3 && inner > 1 && masks.fences() >= half_way_round;
    let is_fenced = by_code.len() > 1 && outer + 2 >= 2 * half_way_round;
    (is_close(&masks) && (is_varied || is_fenced)).then_some(masks)
}

/// From `9`, `09`, `C`, `0C` or `0x0C`.
fn mask(symbol: &CellSymbol) -> Option<u8> {
    match symbol {
        CellSymbol::Number(number) => u8::try_from(*number).ok(),
        CellSymbol::Text(text) => {
            u8::from_str_radix(text.to_lowercase().trim_start_matches("0x"), 16).ok()
        }
    }
    .map(|mask| mask & 15)
}

/// A `.num`: lines of `x y N E S W`, perhaps under those names.
fn listed_cells(grid: &SymbolGrid) -> Result<Option<Masks>> {
    let number = |at: usize| match grid.symbols[grid.cells.get(at)].symbol {
        CellSymbol::Number(number) => usize::try_from(number).ok(),
        CellSymbol::Text(_) => None,
    };
    let mut cells = BTreeMap::new();
    let rows = (0..grid.rows).filter(|_| grid.cols == 6 && grid.format == Format::Table);
    for row in rows.map(|row| [0, 1, 2, 3, 4, 5].map(|col| number(6 * row + col))) {
        match row {
            [None, None, None, None, None, None] if cells.is_empty() => {}
            [Some(x), Some(y), Some(n @ ..2), Some(e @ ..2), Some(s @ ..2), Some(w @ ..2)]
                if cells.insert((x, y), (n + 2 * e + 4 * s + 8 * w) as u8).is_none() => {}
            _ => return Ok(None),
        }
    }
    let (cols, rows) =
        cells.keys().fold((0, 0), |(cols, rows), (x, y)| (cols.max(x + 1), rows.max(y + 1)));
    // A few rows of a table of blocks can look like this by chance.
    if cells.len() <= 4 && (cells.len() < 4 || cols * rows > 4) {
        return Ok(None);
    }
    let listed = cells.len();
    ensure!(
        listed == rows * cols,
        "these lines of `x y N E S W` give {listed} of {rows}x{cols} cells"
    );
    let masks = Masks::new(&Vec::from_iter(cells.into_values()), rows, BY_COLUMNS);
    let is_plain = listed > 4 || masks.fences() >= 8 && masks.faults().next().is_none();
    Ok(is_plain.then_some(Masks { order: "a line of `x y N E S W` for each cell", ..masks }))
}
