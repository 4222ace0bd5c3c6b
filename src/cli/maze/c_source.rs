//! A C array initializer, alone or in a whole program.

use super::c_constants::Constants;
use super::{Maze, Rectangle, Value, excerpt, line_at, within_limits};
use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::{Captures, Regex, bytes};

/// Overwrites comments and the insides of literals with spaces, so that lines keep their numbers.
pub fn blank_comments(text: &mut [u8]) -> Result<()> {
    let pattern = r#"(?s-u)//[^\n]*|/\*.*?(?:\*/|\z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[ -~])'"#;
    let pattern = bytes::Regex::new(pattern)?;
    let mut at = 0;
    while let Some(found) = pattern.find_at(text, at).map(|found| found.range()) {
        at = found.end;
        let is_closed = text[found.start + 1..at].len() > 2 && text[..at].ends_with(b"*/");
        if text[found.start..].starts_with(b"/*") && !is_closed {
            bail!("line {}: this comment is never closed", line_at(text, found.start));
        }
        // A literal keeps its first quote, so that it is an error where a cell should be.
        let inside = text[found.start] != b'/';
        let blank = text[found].iter_mut().skip(inside.into());
        blank.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    Ok(())
}

pub fn parse<T: Value>(text: &str) -> Result<Maze<T>> {
    let constants = Constants::new(text)?;
    let Some(array) = find_array(text)? else {
        let line = Regex::new(r"(?m)^.*[=(]")?
            .find(text)
            .map(|code| line_at(text.as_bytes(), code.start()));
        if let Some(line) = line {
            bail!("line {line}: this is C, but it initializes no array");
        }
        return initializer(text, 1, &constants, None)?.finish();
    };

    let whole = array.get_match();
    let line = line_at(text.as_bytes(), whole.start());
    let name = &array["name"];
    let blank_maze = Regex::new(r"(?:int|char)\s+maze\s*(?:\[[^\[\]]*\]\s*)+;")?;
    ensure!(
        name.to_lowercase().contains("maze") || !blank_maze.is_match(text),
        "line {line}: `{name}` has an initializer, but `maze` has none: give the maze's alone"
    );
    let sizes = array["sizes"].split_terminator(']').filter_map(|size| size.split_once('['));
    let sizes: Vec<Option<usize>> =
        sizes.map(|(_, size)| constants.value(size)?.try_into().ok()).collect();
    let (rows, cols) = match sizes[..] {
        [rows, cols] => (rows, cols),
        [_] => (None, None),
        _ => bail!("line {line}: the array has more than two dimensions"),
    };
    within_limits(line, rows.unwrap_or(1), cols.unwrap_or(1))?;

    let start = whole.end() - 1;
    let end = text[start..].find(';').map_or(text.len(), |end| start + end);
    let maze = initializer(&text[start..end], line_at(text.as_bytes(), start), &constants, cols)?;
    maze.agree(line, rows, cols).map_err(|error| anyhow!("{error}; write out every cell"))?;
    if let [Some(count)] = sizes[..] {
        let cells = maze.cells.len();
        ensure!(
            count == cells,
            "line {line}: the header says {count} cells, but there are {cells}"
        );
    }
    ensure!(
        maze.rows > 1 || rows.or(cols).is_some() || text[start + 1..end].contains('{'),
        "line {line}: cannot tell where the rows end: put each on a line of its own"
    );
    maze.finish()
}

/// The declaration of the array that is most like a maze: by its name, and then by its shape.
fn find_array(text: &str) -> Result<Option<Captures<'_>>> {
    let pattern = Regex::new(r"(?<name>[\w&&[:ascii:]]+)\s*(?<sizes>(?:\[[^\[\]]*\]\s*)+)=\s*\{")?;
    let rank = |array: &Captures| -> [bool; 4] {
        let name = array["name"].to_lowercase();
        // A table of directions has a negative number near its start.
        let start = text[array.get_match().end()..].bytes().take(64);
        let is_signed = start.take_while(|&byte| byte != b';').any(|byte| byte == b'-');
        [
            name == "maze",
            name.contains("maze"),
            !is_signed,
            array["sizes"].matches('[').count() == 2,
        ]
    };
    let best = pattern.captures_iter(text).map(|array| rank(&array)).max();
    let mut arrays = pattern.captures_iter(text).filter(|array| Some(rank(array)) == best);
    let first = arrays.next();
    if let (Some(first), Some(second)) = (&first, arrays.next()) {
        let [a, b] =
            [first, &second].map(|array| line_at(text.as_bytes(), array.get_match().start()));
        bail!(
            "line {b}: this array and the one on line {a} could each be the maze: call only one `maze`"
        );
    }
    Ok(first)
}

/// A row is an inner pair of braces. Without those it is `cols` cells, or failing that, a line.
fn initializer<T: Value>(
    text: &str,
    first_line: usize,
    constants: &Constants,
    cols: Option<usize>,
) -> Result<Rectangle<T>> {
    let nested = text.matches('{').nth(1).is_some();
    let (mut maze, mut depth, mut last_line) = (Rectangle::new(), 0_usize, first_line);
    let mut cell_is_due = true;
    for (number, line) in (first_line..).zip(text.lines()) {
        for piece in line.split_inclusive(['{', '}', ',', ';']) {
            let word = piece.trim_end_matches(['{', '}', ',', ';']).trim();
            if !word.is_empty() {
                let cell = constants.value(word).and_then(|cell| cell.try_into().ok());
                maze.push(cell.with_context(|| {
                    format!("line {number}: {:?} is not an int", excerpt(word))
                })?);
                ensure!(depth > 0, "line {number}: a cell is outside the braces");
                ensure!(cell_is_due, "line {number}: a comma is missing before this line");
                (cell_is_due, last_line) = (false, number);
            }
            if !nested && Some(maze.pending()) == cols {
                maze.end_row(number)?;
            }
            match piece.bytes().last() {
                Some(b',') => {
                    ensure!(!cell_is_due, "line {number}: a cell is empty");
                    cell_is_due = true;
                }
                Some(b'{') => {
                    ensure!(
                        maze.pending() == 0,
                        "line {number}: a cell is outside its row's braces"
                    );
                    (depth, cell_is_due) = (depth + 1, true);
                    ensure!(depth <= 2, "line {number}: the array has more than two dimensions");
                }
                Some(b'}') => {
                    depth = depth
                        .checked_sub(1)
                        .with_context(|| format!("line {number}: unmatched `}}`"))?;
                    if maze.pending() > 0 || (nested && depth > 0) {
                        maze.end_row(last_line)?;
                    }
                    cell_is_due = false;
                }
                _ => {}
            }
        }
        if !nested && cols.is_none() && maze.pending() > 0 {
            maze.end_row(number)?;
        }
    }
    ensure!(depth == 0, "line {last_line}: the initializer ends without its `}}`");
    Ok(maze)
}
