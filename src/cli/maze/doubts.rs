//! Holds a grid against the legend, and says what is in doubt.

use super::grid::{Format, SymbolGrid, SymbolUse};
use super::legend::{Legend, Meaning, usual};
use super::symbol::{CellSymbol, listing};
use anyhow::{Result, bail};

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
        (.., [first, ..]) if grid.has(&CellSymbol::of('_')) && grid.has(&CellSymbol::of('|')) => {
            bail!(
                "line {}: fences drawn with '_' and '|' cannot be read: draw them as +--+",
                first.line
            )
        }
        (.., [first, ..]) => bail!(
            "line {}: unknown symbol {}: name the open symbols with --open, or the walls with --wall{}",
            first.line,
            list(unknown.iter().copied()),
            grid.warnings.iter().map(|warning| format!(". {warning}")).collect::<String>()
        ),
        _ if !is_by_custom(grid, legend) => {}
        ([a, b, ..], [], _) => return alike([a, b], "open", "wall"),
        ([], [a, b], _) if a.symbol.is_text() || b.symbol.is_text() => {
            return alike([a, b], "wall", "open");
        }
        _ => {}
    }
    Ok(meanings.into_iter().flatten().collect())
}

/// Whether neither the flags nor the format say what is open and what is a wall.
fn is_by_custom(grid: &SymbolGrid, legend: &Legend) -> bool {
    !legend.is_custom() && grid.fences.is_empty() && grid.format != Format::MovingAi
}

/// About symbols that have a meaning, but perhaps not the one that their author had.
pub fn warnings(grid: &SymbolGrid, legend: &Legend, meanings: &[Meaning]) -> Vec<String> {
    let (mut warnings, walls) = (Vec::new(), having(grid, meanings, Meaning::Wall));
    let is_unnamed = |it: &&SymbolUse| !legend.names(&it.symbol) && grid.format != Format::MovingAi;
    let is_odd = |it: &&SymbolUse| matches!(it.symbol, CellSymbol::Number(..0 | 2..));
    let is_lone =
        |it: &&SymbolUse| it.count == 1 && (is_odd(it) || usual(&it.symbol, grid.format).is_none());
    let is_mixed = walls.len() > 1 && !walls.iter().all(|wall| wall.symbol.is_among("+-|"));
    let numbers = list(grid.symbols.iter().filter(is_odd).filter(is_unnamed));
    let lone = list(grid.symbols.iter().filter(is_lone).filter(is_unnamed));
    if is_by_custom(grid, legend) && !numbers.is_empty() {
        warnings.push(format!("Every number but 0 counts as a wall, here also {numbers}."));
    } else if is_by_custom(grid, legend) && is_mixed {
        warnings.push(format!("Several symbols count as walls: {}.", list(walls)));
    } else if !lone.is_empty() {
        warnings.push(format!("A symbol that occurs once may be a mark: {lone}."));
    }
    let marks =
        [Meaning::Start, Meaning::Goal].into_iter().flat_map(|it| having(grid, meanings, it));
    warnings.extend(marks.filter(is_unnamed).filter(|it| it.count > MAX_MARKS).map(|it| {
        format!("{} cells have {}, which is taken for an open mark.", it.count, it.symbol)
    }));
    let absent = legend.open.iter().chain(&legend.wall).filter(|symbol| !grid.has(symbol));
    warnings.extend(absent.map(|symbol| format!("A flag names {symbol}, but no cell has it.")));

    // As with `██`, to look square. In a smaller maze, it can be chance.
    let is_wall = grid.cells.iter().map(|code| meanings[code] == Meaning::Wall);
    let is_drawn_double = matches!(grid.format, Format::Drawing | Format::Lists)
        && grid.symbols.iter().all(|used| used.symbol.is_text())
        && grid.rows >= 3
        && grid.cols >= 6
        && grid.cols.is_multiple_of(2)
        && [Meaning::Open, Meaning::Wall].iter().all(|meaning| meanings.contains(meaning))
        && is_wall.clone().step_by(2).eq(is_wall.skip(1).step_by(2));
    let pairs = "The columns come in pairs, and each character counts as a cell. If a cell is two \
                 characters wide, remove every second column.";
    warnings.extend(is_drawn_double.then(|| pairs.to_owned()));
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
