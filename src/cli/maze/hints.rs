//! Finds flags that give a file another reading. Each is tried, on the file itself, and offered
//! only if it gives two distinct open ends and a path. Those that change least are tried first.

use super::ends::Wanted;
use super::grid::{Format, SymbolGrid, SymbolUse};
use super::input::InputFile;
use super::legend::{Legend, Meaning, cell, usual};
use super::masks::contest_side;
use super::symbol::CellSymbol;
use super::{FileStyle, MazeFile, ReadFlags};
use crate::output::{count, escaped};
use ringmaze::Rules;

/// The most bytes or cells that are read again in all: beside an answer, and after an error.
const BUDGETS: [usize; 2] = [1 << 20, 1 << 25];
const MAX_TRIES: usize = 64;
const MAX_HINTS: usize = 3;

/// Flags to add, each a name and its value.
type Added = Vec<(&'static str, String)>;

/// `maze` is the reading by `flags` alone, if there is one.
pub fn find(
    file: &mut InputFile,
    flags: &ReadFlags,
    wanted: Wanted,
    rules: Rules,
    maze: Option<&MazeFile>,
) -> Vec<String> {
    let budget = BUDGETS[usize::from(maze.is_none())];
    let mut cost =
        file.len().unwrap_or(budget).max(maze.map_or(1024, |maze| maze.grid.cells.len()));
    if cost >= budget
        || flags.legend.is_custom() && maze.is_some_and(|maze| maze.warnings.is_empty())
    {
        return Vec::new();
    }
    let candidates = match maze {
        None => after_error(file, flags, &mut cost),
        Some(maze) => {
            // Nothing in a file of 0 and 1 says which is open, nor in one of fences where it ends.
            let is_unmarked = !maze.ends.origin.is_empty()
                && (maze.has_fences() || maze.grid.has(&CellSymbol::Number(1)));
            let is_cut_off = || wanted == Wanted::Both && steps(maze, rules).is_none();
            let is_doubtful = !maze.warnings.is_empty() || is_unmarked || is_cut_off();
            let arrays = (!maze.warnings.is_empty()).then(|| by_arrays(file, flags));
            let symbols = is_doubtful.then(|| by_symbols(&maze.grid, flags));
            arrays.into_iter().chain(symbols).flatten().collect()
        }
    };
    let wanted = if wanted == Wanted::Corners { wanted } else { Wanted::Both };
    let (mut hints, mut seen, mut best) =
        (Vec::new(), Vec::from_iter(maze.map(digest)), usize::MAX);
    for (change, added) in candidates.into_iter().take(MAX_TRIES.min(budget / cost)) {
        if change > best || hints.len() == MAX_HINTS {
            break;
        }
        let other =
            with(flags, &added).and_then(|flags| MazeFile::read_once(file, &flags, wanted).ok());
        let Some(other) = other.filter(|other| !seen.contains(&digest(other))) else { continue };
        seen.push(digest(&other));
        let has_walls = other.has_fences() || other.meanings.contains(&Meaning::Wall);
        let is_open = matches!(other.ends.starts[..], [start] if !other.is_wall(start));
        let quote = |(flag, value): &(_, String)| {
            let quoted = shlex::try_quote(value).ok().filter(|_| escaped(value) == *value)?;
            Some(format!("--{flag} {}", if is_cell(value) { value } else { &*quoted }))
        };
        if let Some(steps @ 1..) = steps(&other, rules).filter(|_| has_walls && is_open)
            && let Some(words) = added.iter().map(quote).collect::<Option<Vec<_>>>()
        {
            hints.push(format!(
                "{} gives {}, {}",
                words.join(" "),
                count(steps as u64, "step"),
                other.ends
            ));
            best = change;
        }
    }
    hints
}

/// Whether it is `ROW,COL`, which a shell takes as it stands.
fn is_cell(value: &str) -> bool {
    cell(value).is_ok_and(|cell| cell.to_string() == value)
}

/// `None` if the flags clash.
fn with(flags: &ReadFlags, added: &Added) -> Option<ReadFlags> {
    let mut flags = flags.clone();
    for (flag, value) in added {
        match *flag {
            "array" => flags.array = Some(value.clone()),
            "threshold" => flags.threshold = value.parse().ok(),
            _ => flags.legend.add(flag, value).ok()?,
        }
    }
    flags.legend.check().ok().map(|()| flags)
}

fn steps(maze: &MazeFile, rules: Rules) -> Option<usize> {
    let memory = &mut Vec::new();
    let mut grid = maze.load_cells(maze.grid.cells.clone(), rules, memory).ok()?;
    Some(grid.nearest(*maze.ends.starts.first()?, &maze.ends.goals).ok()??.len() - 1)
}

/// What two readings share if they are the same maze, in either direction.
fn digest(maze: &MazeFile) -> (Vec<(usize, bool)>, Vec<usize>) {
    let symbols = maze.grid.symbols.iter().zip(&maze.meanings);
    let ends = maze.ends.starts.iter().chain(&maze.ends.goals);
    let mut ends: Vec<usize> = ends.map(|&end| maze.grid.index(end)).collect();
    ends.sort_unstable();
    (symbols.map(|(used, &meaning)| (used.count, meaning == Meaning::Wall)).collect(), ends)
}

/// By the symbols, even if spaces are cells, or else by the arrays. Raises `cost` to the cells'.
fn after_error(file: &mut InputFile, flags: &ReadFlags, cost: &mut usize) -> Vec<(usize, Added)> {
    let spaced = with(flags, &vec![("open", " ".to_owned())]);
    for trial in [flags].into_iter().chain(&spaced) {
        let Ok(style) = FileStyle::look(file, trial) else { continue };
        if let Ok(grid) = style.parse(file, trial) {
            *cost = grid.cells.len().max(*cost);
            // No legend makes blocks of such fences.
            let is_unreadable = ['_', '|'].iter().all(|&it| grid.has(&CellSymbol::of(it)));
            return if is_unreadable { Vec::new() } else { by_symbols(&grid, flags) };
        }
    }
    by_arrays(file, flags)
}

fn by_arrays(file: &mut InputFile, flags: &ReadFlags) -> Vec<(usize, Added)> {
    let style = flags.array.is_none().then(|| FileStyle::look(file, flags));
    let Some(Ok(FileStyle::Lists(listing))) = style else { return Vec::new() };
    listing.names().map(|name| (0, vec![("array", name.to_owned())])).collect()
}

/// Every legend with every choice of ends, and how much each changes. The user's flags stand.
fn by_symbols(grid: &SymbolGrid, flags: &ReadFlags) -> Vec<(usize, Added)> {
    let (legend, usual) = (&flags.legend, |it: &SymbolUse| usual(&it.symbol, grid.format));
    let (mut lone, mut common): (Vec<_>, Vec<_>) =
        grid.symbols.iter().partition(|it| is_lone(it, grid));
    common.sort_by_key(|it| usize::MAX - it.count);
    common.truncate(8);
    // `e` and `x` are entry and exit, and `P` is a player.
    let is_goal = |it: &SymbolUse| usual(it) == Some(Meaning::Goal);
    lone.sort_by_key(|it| {
        (it.symbol.is_among("xX."), is_goal(it), !it.symbol.is_among("SsAP"), &it.symbol)
    });
    lone.truncate(5);

    let mut legends = vec![Added::new()];
    let has_legend =
        !legend.is_custom() && !matches!(grid.format, Format::MovingAi | Format::WallMasks);
    for meaning in [Meaning::Open, Meaning::Wall].into_iter().filter(|_| has_legend) {
        let flag = |it: &&SymbolUse| (meaning.flag(), it.symbol.word());
        let (alike, mut others): (Vec<_>, Vec<&SymbolUse>) =
            common.iter().partition(|it| usual(it) == Some(meaning));
        // A mark is open already.
        others.retain(|it| meaning == Meaning::Wall || !legend.is_mark(&it.symbol));
        let all = || alike.iter().map(flag);
        legends.extend(others.iter().chain(&alike).map(|it| vec![flag(it)]));
        legends.extend(others.iter().map(|it| all().chain([flag(it)]).collect()));
        legends.push(all().collect());
    }
    if grid.format == Format::Picture && flags.threshold.is_none() {
        legends.extend([64, 192].map(|level| vec![("threshold", level.to_string())]));
    }
    legends.sort_by_key(Vec::len);

    let (start, goal) =
        (|word: &str| ("start", word.to_owned()), |word: &str| ("goal", word.to_owned()));
    // The corners, or those inside a border that has no gap.
    let rim = (0..grid.cols).chain((0..grid.rows).map(|row| row * grid.cols));
    let mut rim = rim.flat_map(|at| [at, grid.cells.len() - 1 - at]);
    let inset = usize::from(
        grid.rows.min(grid.cols) > 2
            && grid.fences.is_empty()
            && rim.all(|at| grid.cells.get(at) == 0),
    );
    let first = start(&format!("{inset},{inset}"));
    let last = goal(&format!("{},{}", grid.rows - 1 - inset, grid.cols - 1 - inset));
    let marks: Vec<String> = lone.iter().map(|it| it.symbol.word()).collect();
    let mut ends = vec![Added::new()];
    for (place, a) in marks.iter().enumerate() {
        ends.extend(marks[place + 1..].iter().map(|b| vec![start(a), goal(b)]));
    }
    for mark in &marks {
        ends.extend([vec![start(mark)], vec![goal(mark)]]);
        ends.extend([vec![first.clone(), goal(mark)], vec![start(mark), last.clone()]]);
    }
    ends.extend((inset > 0).then(|| vec![first, last]));
    // A micromouse runs from the south-west to the four cells in the middle.
    if let Some(side) = contest_side(grid.fences.len()).filter(|&side| side == grid.cols) {
        let middle =
            (0..4).map(|at| format!("{},{}", side / 2 - 1 + at / 2, side / 2 - 1 + at % 2));
        let south_west = start(&format!("{},0", side - 1));
        ends.push([south_west].into_iter().chain(middle.map(|it| goal(&it))).collect());
    }
    let is_free = |(flag, _): &(&str, String)| {
        if *flag == "start" { &legend.start } else { &legend.goal }.is_empty()
    };
    ends.retain(|ends| ends.iter().all(is_free));

    let all =
        legends.iter().flat_map(|legend| ends.iter().map(move |ends| [&legend[..], ends].concat()));
    let rated = |added: Added| Some((change(grid, &with(flags, &added)?.legend, &added)?, added));
    let mut all: Vec<_> = all.filter(|added| !added.is_empty()).filter_map(rated).collect();
    all.sort_by_key(|(change, _)| *change);
    all
}

/// Whether it could be a mark. A `.` can, as in Pac-Man, where spaces are the open cells.
fn is_lone(used: &SymbolUse, grid: &SymbolGrid) -> bool {
    let plain = if grid.has(&CellSymbol::of(' ')) { "# " } else { "#." };
    used.count == 1
        && !used.symbol.is_among(plain)
        && !matches!(used.symbol, CellSymbol::Number(0 | 1))
}

/// How far `legend` is from custom. `None` if it leaves a symbol unknown, or opens a `#` or shuts a space.
fn change(grid: &SymbolGrid, legend: &Legend, added: &Added) -> Option<usize> {
    let of_symbol = |used: &SymbolUse| {
        let (symbol, now) = (&used.symbol, legend.meaning(&used.symbol, grid.format)?);
        let is_end = legend.names(symbol)
            || if now == Meaning::Start { &legend.start } else { &legend.goal }.is_empty();
        Some(match (usual(symbol, grid.format), now) {
            (_, Meaning::Start | Meaning::Goal) => 3 * usize::from(!is_end),
            (_, Meaning::Open) if symbol.is_among("#█") => return None,
            (_, Meaning::Wall) if symbol.is_among(" ") => return None,
            (was, _) if is_lone(used, grid) => 2 + usize::from(was != Some(now)),
            (None, _) => 0,
            (Some(was), _) if was == now => 0,
            _ => 1 + usize::from(8 * used.count > grid.cells.len()),
        })
    };
    let by_cell = added.iter().filter(|(_, value)| is_cell(value)).count();
    grid.symbols
        .iter()
        .take(64)
        .map(of_symbol)
        .sum::<Option<usize>>()
        .map(|sum| sum + by_cell.min(1))
}
