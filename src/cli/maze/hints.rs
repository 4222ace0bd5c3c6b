//! Offers flags from a short list: the other symbol as open, and two symbols that occur once each
//! as the ends. They are tried on the file itself, and offered only if they give a path.

use super::ends::{Origin, Wanted};
use super::grid::{Format, SymbolGrid, SymbolUse};
use super::input::InputFile;
use super::legend::{EndFlag, Legend, Meaning, usual};
use super::symbol::CellSymbol;
use super::{MazeFile, ReadFlags, picture, read_symbols};
use crate::output::{count, escaped};
use ringmaze::Rules;

/// The most bytes or cells that are read again for a hint: beside an answer, and after an error.
const MAX_SIZES: [usize; 2] = [1 << 20, 1 << 23];

/// `maze` is the reading by `flags` alone, if there is one.
pub fn find(
    file: &mut InputFile,
    flags: &ReadFlags,
    wanted: Wanted,
    rules: Rules,
    maze: Option<&MazeFile>,
) -> Option<String> {
    let is_small = |size: usize| size < MAX_SIZES[usize::from(maze.is_none())];
    // No hint mends a picture's errors, and a small file can take long to decode.
    let is_picture = picture::look(&file.head(16).ok()?).ok()?.is_some();
    if !is_small(file.len().ok()?) || is_picture && maze.is_none() {
        return None;
    }
    let unread = maze.is_none().then(|| read_symbols(file, flags).ok()).flatten();
    let grid = maze.map(|maze| &maze.grid).or(unread.as_ref())?;
    let is_settled = |maze: &MazeFile| match maze.ends.origin {
        Origin::Given => wanted != Wanted::Both || steps(maze, rules).is_some(),
        // A picture's outer wall has been found.
        Origin::Gaps => is_picture,
        Origin::Corners | Origin::OpenBorder => false,
    };
    let has_legend = matches!(grid.format, Format::Fences | Format::WallMasks | Format::MovingAi);
    if has_legend || !is_small(grid.cells.len()) || maze.is_some_and(is_settled) {
        return None;
    }

    let wanted = if wanted == Wanted::Corners { wanted } else { Wanted::Both };
    candidates(grid, &flags.legend).into_iter().find_map(|added| {
        let other = MazeFile::read_once(file, &with(flags, &added), wanted).ok()?;
        let steps = steps(&other, rules).filter(|&steps| steps > 0 && !has_open_border(&other))?;
        let quoted = |(meaning, symbol): &(Meaning, &CellSymbol)| {
            let word = Some(symbol.word()).filter(|word| escaped(word) == *word)?;
            Some(format!("--{} {}", meaning.flag(), shlex::try_quote(&word).ok()?))
        };
        let words = added.iter().map(quoted).collect::<Option<Vec<_>>>()?.join(" ");
        Some(format!("{words} gives {}, {}", count(steps as u64, "step"), other.ends))
    })
}

/// Flags to add, each by the meaning that it gives a symbol.
type Added<'a> = Vec<(Meaning, &'a CellSymbol)>;

/// Those that keep the customary legend come first.
fn candidates<'a>(grid: &'a SymbolGrid, legend: &Legend) -> Vec<Added<'a>> {
    let is_mark = |it: &&SymbolUse| legend.is_mark(&it.symbol) || could_be_mark(it);
    let (mut marks, mut others): (Vec<_>, Vec<_>) = grid.symbols.iter().partition(is_mark);
    // `e` and `x` are entry and exit.
    let is_goal = |it: &SymbolUse| usual(&it.symbol, grid.format) == Some(Meaning::Goal);
    marks.sort_by_key(|it| {
        (it.symbol.is_among("xX"), is_goal(it), !it.symbol.is_among("SsA"), &it.symbol)
    });
    let has_ends = legend.start.len() + legend.goal.len() > 0;
    let ends = match marks[..] {
        _ if marks.iter().all(|it| legend.is_mark(&it.symbol)) => Added::new(),
        [start, goal] if !has_ends && start.count + goal.count == 2 => {
            vec![(Meaning::Start, &start.symbol), (Meaning::Goal, &goal.symbol)]
        }
        // Any other symbol that occurs once is a cell like the rest.
        _ => {
            others.extend(marks.iter().filter(|it| !legend.is_mark(&it.symbol)));
            Added::new()
        }
    };

    let mut all = Vec::from_iter((!ends.is_empty()).then(|| ends.clone()));
    others.sort_by_key(|it| usize::MAX - it.count);
    if let ([a, b], false) = (&others[..], legend.is_custom()) {
        for (open, wall) in [(&a.symbol, &b.symbol), (&b.symbol, &a.symbol)] {
            let is_customary = usual(open, grid.format) == Some(Meaning::Open)
                && usual(wall, grid.format) == Some(Meaning::Wall);
            if !is_customary && !open.is_among("#█") && !wall.is_among(" .") {
                all.push([&[(Meaning::Open, open)], &ends[..]].concat());
            }
        }
    }
    all
}

/// One character or number that occurs once, and is not what walls and open cells usually are.
fn could_be_mark(used: &SymbolUse) -> bool {
    used.count == 1
        && match &used.symbol {
            CellSymbol::Number(number) => !matches!(number, 0 | 1),
            CellSymbol::Text(text) => text.chars().count() == 1 && !used.symbol.is_among("#█. "),
        }
}

fn with(flags: &ReadFlags, added: &Added) -> ReadFlags {
    let mut flags = flags.clone();
    for &(meaning, symbol) in added {
        match meaning {
            Meaning::Start => flags.legend.start.push(EndFlag::Marked(symbol.clone())),
            Meaning::Goal => flags.legend.goal.push(EndFlag::Marked(symbol.clone())),
            _ => flags.legend.open.push(symbol.clone()),
        }
    }
    flags
}

/// `None` unless there is a path, from one open start.
fn steps(maze: &MazeFile, rules: Rules) -> Option<usize> {
    let [start] = maze.ends.starts[..] else { return None };
    let memory = &mut Vec::new();
    let mut grid = maze.load_cells(maze.grid.cells.clone(), rules, memory).ok()?;
    let path = maze.ends.shortest_path(&mut grid).ok()?.filter(|_| !maze.is_wall(start))?;
    Some(path.len() - 1)
}

/// Whether the reading opens what could be an outer wall: all the border, or all but a few gaps.
fn has_open_border(maze: &MazeFile) -> bool {
    let ((rows, cols), sides) = (maze.size(), maze.outer_sides());
    let walls = sides.clone().filter(|&(cell, _)| maze.is_wall(cell)).count();
    walls <= if rows.min(cols) < 3 { 0 } else { (sides.count() / 8).max(2) }
}
