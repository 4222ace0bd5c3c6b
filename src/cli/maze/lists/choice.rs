//! Which array is the maze: the one called `maze`; else the only one with `maze` in its name; else
//! the only one that could be a maze.

use super::array::{Array, Form};
use super::directives::OR_EXPAND;
use super::tokens::Tokens;
use crate::maze::symbol::{CellSymbol, excerpt, listing};
use anyhow::{Result, bail};
use std::collections::HashSet;

/// An array is judged by this many rows, and this many cells of each.
const SAMPLE: usize = 32;

/// `wanted` is a name, or the number of a line.
pub fn choose<'a>(
    tokens: &Tokens,
    arrays: &'a [Array<'a>],
    wanted: Option<&str>,
) -> Result<&'a Array<'a>> {
    let such = |test: &dyn Fn(&Array) -> bool| Vec::from_iter(arrays.iter().filter(|it| test(it)));
    let mut found = match wanted {
        Some(wanted) => such(&|it| it.name == wanted || wanted.parse() == Ok(it.line)),
        None => such(&|it| is_maze(it.name) || it.is_whole_file()),
    };
    let others = match listing(arrays.iter().map(Array::title)) {
        none if none.is_empty() => none,
        titles => format!(". --array NAME or --array LINE picks among {titles}"),
    };
    if let (Some(wanted), []) = (wanted, &found[..]) {
        bail!("no array is called `{}`{others}", excerpt(wanted));
    } else if found.is_empty() {
        found = such(&could_be_maze);
        let has_maze_in_name = |it: &&Array| it.name.to_lowercase().contains("maze");
        // A table of the cells that were seen has only one value.
        let is_mixed = |it: &&Array| sample(it).concat().windows(2).any(|pair| pair[0] != pair[1]);
        if found.iter().any(|it| has_maze_in_name(it) && is_mixed(it)) {
            found.retain(has_maze_in_name);
        } else if let Some(at) = tokens.all().find(|&at| is_made_by_code(tokens, at, &found)) {
            bail!(
                "line {}: `{}` is not written out as rows of cells: print it, and read that{others}",
                tokens.line(at),
                tokens.get(at).last_part()
            );
        }
    }
    match found[..] {
        [only] => Ok(only),
        [] => bail!(
            "this is code or data, but no array in it looks like a maze: print the maze, and read \
             that{others}"
        ),
        [first, second, ..] => bail!(
            "line {}: several arrays could be the maze: {}. Pick one with --array NAME or --array \
             LINE{}",
            second.line,
            listing(found.iter().map(|it| it.title())),
            if first.name == second.name && tokens.has_directives { OR_EXPAND } else { "" }
        ),
    }
}

fn is_maze(name: &str) -> bool {
    name.eq_ignore_ascii_case("maze")
}

/// Whether `maze` is declared at `at` with no cells, or gets them from none of these `arrays`.
fn is_made_by_code(tokens: &Tokens, at: usize, arrays: &[&Array]) -> bool {
    if !is_maze(tokens.get(at).last_part()) {
        return false;
    }
    let (end, sizes) = tokens.subscripts(at);
    if !sizes.is_empty() {
        return tokens.follows_name(at) && matches!(tokens.code(end), ";" | "=");
    }
    let is_source = |at: usize| {
        let name = tokens.code(at).split('.').next().unwrap_or_default();
        is_maze(name) || arrays.iter().take(2).any(|it| it.name.is_empty() || it.name == name)
    };
    let mut value = if tokens.code(end) == "=" { tokens.expression(end + 1) } else { 0..0 };
    // `None` and `[]` say nothing.
    value.len() > 2 && !value.any(is_source)
}

/// Whether it is more than the coordinates that a title or a note beside rows can have.
pub fn is_no_title(array: &Array) -> bool {
    is_maze(array.name)
        || array.is_whole_file()
        || could_be_maze(array) && sample(array)[0].len() > 2
}

/// False for the other tables that programs have: of steps, coordinates, variables or words.
pub fn could_be_maze(array: &Array) -> bool {
    let rows = sample(array);
    let (cells, height, width) = (rows.concat(), rows.len(), rows.first().map_or(0, Vec::len));
    let has = |word: &str| cells.iter().any(|cell| cell == word);
    let is_coordinate = |cell: &String| match CellSymbol::new(cell) {
        CellSymbol::Number(number) => number > 1,
        CellSymbol::Text(text) => text.starts_with(char::is_lowercase),
    };
    let is_sum = |cell: &String| [" + ", " - ", " * "].iter().any(|sign| cell.contains(sign));
    let names: HashSet<_> = cells.iter().filter(|it| it.starts_with(char::is_alphabetic)).collect();

    let is_table = height > 1 && width > 1 || cells.len() > 4 || array.sizes.len() == 2;
    let is_steps = has("- 1") && has("1") && height.min(width) <= 3;
    let is_pairs = width == 2 && cells.iter().any(is_coordinate);
    // A maze has few letters or names, and repeats any beyond open, wall, start and goal.
    let is_words = names.len() > (cells.len() / 2).clamp(4, 8);
    is_table && cells.len() >= 4 && !(is_steps || is_pairs || is_words || cells.iter().any(is_sum))
}

/// The first cells of the first rows, as they are spelled.
fn sample(array: &Array) -> Vec<Vec<String>> {
    let letters = |line: &str| line.chars().take(SAMPLE).map(String::from).collect();
    let cells = |row| array.cells(row).take(SAMPLE).map(|it| array.tokens.spelling(it)).collect();
    let lines = array.strings(array.body.clone()).flat_map(str::lines);
    match array.form {
        Form::Text => lines.filter(|it| !it.trim().is_empty()).take(SAMPLE).map(letters).collect(),
        _ => array.rows(None).take(SAMPLE).map(cells).collect(),
    }
}
