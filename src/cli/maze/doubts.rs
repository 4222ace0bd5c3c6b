//! Holds a grid against the legend, and refuses a symbol whose meaning is in doubt.

use super::grid::{Format, SymbolGrid, SymbolUse};
use super::legend::{Legend, Meaning, usual};
use super::symbol::{CellSymbol, excerpt, listing};
use anyhow::{Result, bail, ensure};

/// The most cells of a goal, as in a micromouse maze. More are perhaps floor, or walls.
const MAX_MARKS: usize = 9;

/// The symbols whose entry in `meanings` is `wanted`.
pub fn having<'a, M: PartialEq>(
    grid: &'a SymbolGrid,
    meanings: &[M],
    wanted: M,
) -> Vec<&'a SymbolUse> {
    grid.symbols
        .iter()
        .zip(meanings)
        .filter(|(_, it)| **it == wanted)
        .map(|(used, _)| used)
        .collect()
}

fn list<'a>(uses: impl IntoIterator<Item = &'a SymbolUse>) -> String {
    listing(uses.into_iter().map(|used| &used.symbol))
}

/// What each of the grid's symbols means.
pub fn meanings(grid: &SymbolGrid, legend: &Legend) -> Result<Vec<Meaning>> {
    let meanings: Vec<_> =
        grid.symbols.iter().map(|it| legend.meaning(&it.symbol, grid.format)).collect();
    let is_run = |it: &&SymbolUse| it.symbol.is_digit_run() && !legend.names(&it.symbol);
    if let Some(SymbolUse { symbol, line, .. }) = grid.symbols.iter().find(is_run) {
        bail!("line {line}: {symbol} could be one cell or several");
    }
    let alike = |[first, second]: [&SymbolUse; 2], both: &str, neither: &str| {
        let (line, a, b) = (second.line, &first.symbol, &second.symbol);
        bail!(
            "line {line}: {a} and {b} would both mean {both}: say which is {neither}, with --{neither}"
        )
    };
    let [open, walls, unknown] =
        [Some(Meaning::Open), Some(Meaning::Wall), None].map(|it| having(grid, &meanings, it));
    match (&open[..], &walls[..], &unknown[..]) {
        (.., [first, ..]) => bail!(
            "line {}: unknown symbol {}: name the open symbols with --open, or the walls with --wall",
            first.line,
            list(unknown.iter().copied()),
        ),
        ([_, _, ..], [], _) | ([], [_, _, ..], _) if names_no_cell(grid, legend) => bail!(
            "no cell has {}: the symbols that a flag can name are {}",
            listing(legend.open.iter().chain(&legend.wall)),
            list(&grid.symbols)
        ),
        _ if !is_by_custom(grid, legend) => {}
        ([a, b, ..], [], _) => return alike([a, b], "open", "wall"),
        ([], [a, b], _) if a.symbol.is_text() || b.symbol.is_text() => {
            return alike([a, b], "wall", "open");
        }
        (_, [_, _, ..], _) => ensure_all_are_walls(grid, &walls)?,
        _ => {}
    }
    if is_by_custom(grid, legend) {
        ensure_named_wall_is_one(grid, &open)?;
    }
    let meanings: Vec<Meaning> = meanings.into_iter().flatten().collect();
    for (SymbolUse { symbol, line, count }, meaning) in grid.symbols.iter().zip(&meanings) {
        let is_mark = matches!(meaning, Meaning::Start | Meaning::Goal);
        ensure!(
            !is_mark || *count <= MAX_MARKS || legend.names(symbol),
            "line {line}: {count} cells have {symbol}, which could be a mark or a wall: say which, \
             with --{} {symbol} or --wall {symbol}",
            meaning.flag()
        );
    }
    ensure!(
        legend.is_custom() || !has_paired_columns(grid, &meanings),
        "the columns come in pairs. If a cell is two characters wide, remove every second column. \
         If each character is a cell, name the walls with --wall"
    );
    Ok(meanings)
}

/// Whether `--open` or `--wall` was given, but only for symbols that the maze does not have.
fn names_no_cell(grid: &SymbolGrid, legend: &Legend) -> bool {
    let mut named = legend.open.iter().chain(&legend.wall);
    legend.is_custom() && grid.fences.is_empty() && !named.any(|symbol| grid.has(symbol))
}

/// By custom 0 is open, but a program may say `enum { WALL, PATH }`.
fn ensure_named_wall_is_one(grid: &SymbolGrid, open: &[&SymbolUse]) -> Result<()> {
    let mut walls = grid.names.iter().filter(|(name, _)| name.to_lowercase().ends_with("wall"));
    // There may be a `NO_WALL` too.
    let are_open = walls.clone().all(|(_, symbol)| open.iter().any(|used| used.symbol == *symbol));
    let Some((name, symbol)) = walls.next().filter(|_| are_open) else { return Ok(()) };
    bail!(
        "`{}` is {symbol}, which would mean open: say which it is, with --wall {symbol} or --open \
         {symbol}",
        excerpt(name)
    )
}

/// Beside another wall, a `*` or an `X` is as often a route that is drawn in, or an end.
fn ensure_all_are_walls(grid: &SymbolGrid, walls: &[&SymbolUse]) -> Result<()> {
    let has_frame = ['-', '|'].iter().all(|&stroke| grid.has(&CellSymbol::of(stroke)));
    let is_stroke = |it: &&SymbolUse| it.symbol.is_among("+-|");
    let is_sure = |it: &&SymbolUse| {
        !it.symbol.is_text()
            || it.symbol.is_among("#█")
            || is_stroke(it) && (has_frame || walls.iter().all(is_stroke))
    };
    let Some(SymbolUse { symbol, line, .. }) = walls.iter().copied().find(|it| !is_sure(it)) else {
        return Ok(());
    };
    bail!(
        "line {line}: {} would all be walls, but {symbol} could be a route or a mark: name each wall \
         with --wall",
        list(walls.iter().copied())
    )
}

/// As with `██`, to look square. In a smaller maze, it can be chance.
fn has_paired_columns(grid: &SymbolGrid, meanings: &[Meaning]) -> bool {
    let is_wall = grid.cells.iter().map(|code| meanings[code] == Meaning::Wall);
    matches!(grid.format, Format::Drawing | Format::Lists)
        && grid.symbols.iter().all(|used| used.symbol.is_text())
        && grid.rows >= 3
        && grid.cols >= 6
        && grid.cols.is_multiple_of(2)
        && [Meaning::Open, Meaning::Wall].iter().all(|meaning| meanings.contains(meaning))
        && is_wall.clone().step_by(2).eq(is_wall.skip(1).step_by(2))
}

/// Whether neither the flags nor the format say what is open and what is a wall.
fn is_by_custom(grid: &SymbolGrid, legend: &Legend) -> bool {
    !legend.is_custom() && grid.fences.is_empty() && grid.format != Format::MovingAi
}

/// About what follows from the original's rule for numbers, or from the user's flags.
pub fn warnings(grid: &SymbolGrid, legend: &Legend, meanings: &[Meaning]) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_unnamed = |it: &&SymbolUse| !legend.names(&it.symbol) && grid.format != Format::MovingAi;
    let is_odd = |it: &&SymbolUse| matches!(it.symbol, CellSymbol::Number(..0 | 2..));
    let is_lone =
        |it: &&SymbolUse| it.count == 1 && (is_odd(it) || usual(&it.symbol, grid.format).is_none());
    let numbers = list(grid.symbols.iter().filter(is_odd).filter(is_unnamed));
    let lone = list(grid.symbols.iter().filter(is_lone).filter(is_unnamed));
    if is_by_custom(grid, legend) && !numbers.is_empty() {
        warnings.push(format!("Every number but 0 counts as a wall, here also {numbers}."));
    } else if !lone.is_empty() {
        warnings.push(format!("A symbol that occurs once may be a mark: {lone}."));
    }
    let absent = legend.open.iter().chain(&legend.wall).filter(|symbol| !grid.has(symbol));
    warnings.extend(absent.map(|symbol| format!("A flag names {symbol}, but no cell has it.")));
    let pairs = "The columns come in pairs. By the flags, each character counts as a cell.";
    warnings.extend(has_paired_columns(grid, meanings).then(|| pairs.to_owned()));
    warnings
}

/// The legend, as far as the grid uses it.
pub fn key(grid: &SymbolGrid, meanings: &[Meaning]) -> String {
    if grid.format == Format::WallMasks {
        return "north 1, east 2, south 4, west 8".to_owned();
    }
    let entry = |meaning: Meaning| {
        let symbols = list(having(grid, meanings, meaning));
        (!symbols.is_empty()).then(|| format!("{} {symbols}", meaning.flag()))
    };
    let all = [Meaning::Open, Meaning::Wall, Meaning::Start, Meaning::Goal];
    all.into_iter().filter_map(entry).collect::<Vec<_>>().join(", ")
}
