//! A row on each line: digits, packed or separated, or a drawing.

use super::{Line, Maze, Rectangle, Value, excerpt, within_limits};
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Drawing,
    Packed,
    Separated,
}

impl Style {
    fn of(line: &str) -> Self {
        if line.starts_with(['#', '.']) {
            Self::Drawing
        } else if line.contains(is_separator) {
            Self::Separated
        } else {
            Self::Packed
        }
    }
}

pub fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || letter.is_whitespace()
}

pub fn parse<'a, T: Value>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Maze<T>> {
    let mut lines =
        lines.map(|(number, line)| (number, line.trim_end_matches(is_separator))).peekable();
    let header = size_line(lines.clone());
    if let Some((line, rows, cols)) = header {
        within_limits(line, rows, cols)?;
        lines.next();
    }
    let drawn = |letter: char| ".#".find(letter).map(|cell| cell as i32);
    let digit = |letter: char| letter.to_digit(10).map(u32::cast_signed);
    let mut maze = Rectangle::new();
    if let Some(line) = column_numbers(lines.clone()) {
        bail!("line {line}: this looks like the columns' numbers, not a row: remove it");
    }
    let style = lines.peek().map(|(_, line)| Style::of(line));
    for (number, line) in lines {
        match (style, Style::of(line)) {
            (Some(Style::Drawing), _) => maze.push_packed((number, line), "# or .", drawn),
            (_, Style::Separated) => separated((number, line), &mut maze),
            _ => maze.push_packed((number, line), "a digit, or in a drawing # or .", digit),
        }?;
        maze.end_row(number)?;
        ensure!(
            style == Some(Style::of(line)),
            "line {number}: only one of this row and line {} has separators",
            maze.first_line
        );
    }
    if let Some((line, rows, cols)) = header {
        maze.agree(line, Some(rows), Some(cols))?;
    }
    maze.finish()
}

/// The first line's number, rows and columns, if it is a size. `1 1` can also be a row of two walls.
fn size_line<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Option<(usize, usize, usize)> {
    let (number, line) = lines.next()?;
    let (rows, cols) = line.split_once(|letter| is_separator(letter) || letter == 'x')?;
    let side = |word: &str| -> Option<usize> {
        let word = word.trim_matches(|letter| is_separator(letter) || letter == 'x');
        word.parse().ok().filter(|_| !word.starts_with('0'))
    };
    let (rows, cols) = (side(rows)?, side(cols)?);
    let is_row = rows.max(cols) == 1 && lines.next().is_none_or(|(_, next)| next.len() > 1);
    (!is_row).then_some((number, rows, cols))
}

/// The first line's number, if it is the `0,1,2,3` that data tools put above rows of 0 and 1.
fn column_numbers<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Option<usize> {
    let (number, _) = lines.next().filter(|(_, line)| line.starts_with("0,1,2,3"))?;
    let mut rest = lines.flat_map(|(_, line)| line.bytes()).peekable();
    (rest.peek().is_some() && rest.all(|byte| b"01,".contains(&byte))).then_some(number)
}

fn separated<T: Value>((number, line): Line, maze: &mut Rectangle<T>) -> Result<()> {
    // Beside semicolons, a comma may be a decimal comma.
    for field in line.split(if line.contains(';') { ';' } else { ',' }) {
        ensure!(!field.trim().is_empty(), "line {number}: a cell is empty");
        for word in field.split_whitespace() {
            let wrong = |why: &str| format!("line {number}: {:?} {why}", excerpt(word));
            let is_packed = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
            ensure!(!is_packed, wrong("could be one cell or several"));
            maze.push(whole_number(word).with_context(|| wrong("is not an int"))?);
        }
    }
    Ok(())
}

/// Also as numeric tools save one: `1.0`, `1.0e+00`.
fn whole_number(word: &str) -> Option<i32> {
    let exact = |number: f64| Some(number as i32).filter(|&whole| f64::from(whole) == number);
    word.parse().ok().or_else(|| exact(word.parse().ok()?))
}
