//! Holds a sheet against the legend, and says which flags would settle what is in doubt.

use super::legend::{Legend, Meaning, usual};
use super::sheet::{Format, Kind, Sheet};
use super::symbol::{Symbol, listing};
use anyhow::{Result, bail};

/// The most flags in one hint.
const MAX_FLAGS: usize = 12;
/// The most cells of a goal, as in a micromouse maze. More are perhaps floor, or walls.
const MAX_MARKS: usize = 9;

/// What each of the sheet's kinds means.
pub fn meanings(sheet: &Sheet, legend: &Legend) -> Result<Vec<Meaning>> {
    let meaning = |kind: &Kind| legend.meaning(&kind.symbol, sheet.format);
    let having = |wanted: Option<Meaning>| -> Vec<&Kind> {
        sheet.kinds.iter().filter(|kind| meaning(kind) == wanted).collect()
    };
    let [open, walls, unknown] = [Some(Meaning::Open), Some(Meaning::Wall), None].map(having);
    if !unknown.is_empty() {
        bail!(explain_unknown(&unknown, [&open, &walls], sheet, legend));
    }

    let is_guess = is_guess(sheet, legend);
    match (&open[..], &walls[..]) {
        ([first, second, ..], []) if is_guess => bail!(all_alike("open", "wall", [first, second])),
        ([], [first, second])
            if is_guess && (first.symbol.is_text() || second.symbol.is_text()) =>
        {
            bail!(all_alike("wall", "open", [first, second]))
        }
        _ => Ok(sheet.kinds.iter().filter_map(meaning).collect()),
    }
}

/// Whether neither the flags nor the format say what is open and what is a wall.
fn is_guess(sheet: &Sheet, legend: &Legend) -> bool {
    !legend.is_custom() && !matches!(sheet.format, Format::Fences | Format::MovingAi)
}

fn all_alike(both: &str, neither: &str, [first, second]: [&Kind; 2]) -> String {
    let [a, b] = [&first.symbol, &second.symbol];
    format!(
        "line {}: {a} and {b} would both mean {both}, and nothing would mean {neither}. Say which \
         does: {} or {}",
        second.line,
        b.as_flag(neither),
        a.as_flag(neither)
    )
}

fn explain_unknown(
    unknown: &[&Kind],
    [open, walls]: [&[&Kind]; 2],
    sheet: &Sheet,
    legend: &Legend,
) -> String {
    let ends = as_ends(unknown, sheet, legend);
    let mut group = unknown.to_vec();
    if ends.is_some() && unknown.iter().any(|kind| kind.count > 1) {
        group.retain(|kind| kind.count > 1);
    }
    let Kind { symbol, line, .. } = group[0];
    if sheet.has(&Symbol::of('_')) && sheet.has(&Symbol::of('|')) {
        return format!(
            "line {line}: fences drawn with '_' and '|' cannot be read: draw them as +--+"
        );
    }
    if open.is_empty() && walls.is_empty() {
        // They cannot all mean the same, and each flag gives the others the opposite meaning.
        group.truncate(1);
    }
    // The shorter of two ways to say it, where one would fill the screen.
    let hint = |[flag, opposite]: [&str; 2], alike: &[&Kind], unlike: &[&Kind]| {
        if alike.len() + group.len() > MAX_FLAGS && !unlike.is_empty() {
            flags(opposite, unlike.iter().copied())
        } else {
            flags(flag, alike.iter().chain(&group).copied())
        }
    };
    let others = listing(unknown.iter().map(|kind| &kind.symbol).filter(|&other| other != symbol));
    let (are_open, are_walls, otherwise) = match group.len() {
        1 => (format!("{symbol} is open"), "it is a wall", ""),
        _ => {
            ("they are all open".to_owned(), "all walls", " Or give each its own --open or --wall.")
        }
    };
    format!(
        "line {line}: unknown symbol {symbol}{}. If {are_open}, use {}. If {are_walls}, \
         use {}.{otherwise}{}",
        if others.is_empty() { others } else { format!(" (also {others})") },
        hint(["open", "wall"], open, walls),
        hint(["wall", "open"], walls, open),
        ends.unwrap_or_default()
    )
}

/// `flag` for each of `kinds`.
pub fn flags<'a>(flag: &str, kinds: impl Iterator<Item = &'a Kind>) -> String {
    let mut flags: Vec<_> =
        kinds.take(MAX_FLAGS + 1).map(|kind| kind.symbol.as_flag(flag)).collect();
    if let Some(excess) = flags.get_mut(MAX_FLAGS) {
        *excess = "and so on".to_owned();
    }
    flags.join(" ")
}

/// A sentence on the symbols among `odd` that occur once, if they could be the missing ends.
fn as_ends(odd: &[&Kind], sheet: &Sheet, legend: &Legend) -> Option<String> {
    let is_marked = |mark: Meaning| {
        sheet.kinds.iter().any(|kind| legend.meaning(&kind.symbol, sheet.format) == Some(mark))
    };
    let needs_start = legend.start.is_empty() && !is_marked(Meaning::Start);
    let needs_goal = legend.goal.is_empty() && !is_marked(Meaning::Goal);
    let mut lone: Vec<&Symbol> =
        odd.iter().filter(|kind| kind.count == 1).map(|kind| &kind.symbol).collect();
    lone.sort();
    let (role, flags) = match (&lone[..], needs_start, needs_goal) {
        ([start, goal], true, true) => {
            let flags = [start.as_flag("start"), goal.as_flag("goal")].join(" ");
            return Some(format!(" If {start} is the start and {goal} the goal, add {flags}."));
        }
        ([goal], true, true) => {
            ("goal, from the top left", format!("--start 0,0 {}", goal.as_flag("goal")))
        }
        ([goal], false, true) => ("goal", goal.as_flag("goal")),
        ([start], true, false) => ("start", start.as_flag("start")),
        _ => return None,
    };
    Some(format!(" If {} is the {role}, add {flags}.", lone[0]))
}

/// Warnings about symbols that have a meaning, but perhaps not the one that their author had.
pub fn doubts(sheet: &Sheet, legend: &Legend, meanings: &[Meaning]) -> Vec<String> {
    let odd = odd_symbols(sheet, legend, meanings).or_else(|| mixed_walls(sheet, legend, meanings));
    let mut doubts = Vec::from_iter(odd);
    for (Kind { symbol, count, .. }, meaning) in sheet.kinds.iter().zip(meanings) {
        if *count > MAX_MARKS
            && matches!(meaning, Meaning::Start | Meaning::Goal)
            && !legend.names(symbol)
        {
            doubts.push(format!(
                "{count} cells have {symbol}, which is taken for an open mark. If it is a wall, \
                 name it and any other wall with --wall. If it is only an open cell, give both \
                 --start and --goal."
            ));
        }
    }
    let absent = legend.open.iter().chain(&legend.wall).filter(|symbol| !sheet.has(symbol));
    doubts.extend(absent.map(|symbol| format!("A flag names {symbol}, but no cell has it.")));
    if is_drawn_double(sheet, meanings) {
        doubts.push(
            "The columns come in pairs, and each character counts as a cell. If a cell is two \
             characters wide, remove every second column."
                .to_owned(),
        );
    }
    doubts
}

/// A warning about numbers other than 0 and 1, and symbols that may be marks.
fn odd_symbols(sheet: &Sheet, legend: &Legend, meanings: &[Meaning]) -> Option<String> {
    // Such as one `X`, where the walls are `#`.
    let is_outnumbered = |kind: &Kind| {
        let has_many = |meaning| sheet.kinds_meaning(meaning, meanings).any(|kind| kind.count > 1);
        kind.count == 1 && legend.meaning(&kind.symbol, sheet.format).is_some_and(has_many)
    };
    let is_odd = |kind: &&Kind| match kind.symbol {
        _ if legend.names(&kind.symbol) || sheet.format == Format::MovingAi => false,
        Symbol::Number(number) => !matches!(number, 0 | 1),
        Symbol::Text(_) => usual(&kind.symbol, sheet.format).is_none() || is_outnumbered(kind),
    };
    let odd: Vec<&Kind> = sheet.kinds.iter().filter(is_odd).collect();
    let ends = as_ends(&odd, sheet, legend);
    let numbers = listing(odd.iter().map(|kind| &kind.symbol).filter(|symbol| !symbol.is_text()));
    if legend.is_custom() || numbers.is_empty() {
        return Some(format!("A symbol that occurs once may be a mark.{}", ends?));
    }
    let advice = ends.unwrap_or_else(|| match meanings.contains(&Meaning::Open) {
        true => " If only 1 is a wall, add --wall 1.".to_owned(),
        false => " No cell is 0: name the open cells' number with --open.".to_owned(),
    });
    Some(format!("Every number but 0 counts as a wall, here also {numbers}.{advice}"))
}

/// A warning about a second symbol for walls, which is often a route that was drawn in, or a note.
fn mixed_walls(sheet: &Sheet, legend: &Legend, meanings: &[Meaning]) -> Option<String> {
    let walls = sheet.kinds_meaning(Meaning::Wall, meanings);
    let is_mixed =
        walls.clone().count() > 1 && !walls.clone().all(|kind| kind.symbol.is_among("+-|"));
    let commonest = &walls.clone().max_by_key(|kind| kind.count)?.symbol;
    (is_mixed && is_guess(sheet, legend)).then(|| {
        format!(
            "Several symbols count as walls: {}. If only {commonest} is one, add {}.",
            listing(walls.map(|kind| &kind.symbol)),
            commonest.as_flag("wall")
        )
    })
}

/// Whether walls and open cells are drawn two wide, as with `██`, to look square.
fn is_drawn_double(sheet: &Sheet, meanings: &[Meaning]) -> bool {
    let is_drawn = matches!(sheet.format, Format::Drawing | Format::Lists)
        && sheet.kinds.iter().all(|kind| kind.symbol.is_text());
    // In a smaller maze, it can be chance.
    let is_large = sheet.rows >= 3 && sheet.cols >= 6;
    let walls = || sheet.cells().map(|kind| meanings[kind] == Meaning::Wall);
    is_drawn
        && is_large
        && sheet.cols.is_multiple_of(2)
        && [Meaning::Open, Meaning::Wall].iter().all(|meaning| meanings.contains(meaning))
        && walls().step_by(2).eq(walls().skip(1).step_by(2))
}

/// The legend, as far as the sheet uses it.
pub fn key(sheet: &Sheet, meanings: &[Meaning]) -> String {
    let names = [
        (Meaning::Open, "open"),
        (Meaning::Wall, "wall"),
        (Meaning::Start, "start"),
        (Meaning::Goal, "goal"),
    ];
    let entry = |(meaning, name): (Meaning, &str)| -> Option<String> {
        let symbols = listing(sheet.kinds_meaning(meaning, meanings).map(|kind| &kind.symbol));
        (!symbols.is_empty()).then(|| format!("{name} {symbols}"))
    };
    names.into_iter().filter_map(entry).collect::<Vec<_>>().join(", ")
}
