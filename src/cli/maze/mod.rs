//! Reads a maze file, whose format is recognised by its content.

mod c_constants;
mod c_source;
mod moving_ai;
mod rows;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a maze file.
const MAX_FILE: u64 = 1 << 30;

/// What a cell is kept as.
pub trait Value {
    fn from_int(cell: i32) -> Self;
}

impl Value for i32 {
    fn from_int(cell: i32) -> Self {
        cell
    }
}

/// Whether it is a wall.
impl Value for bool {
    fn from_int(cell: i32) -> Self {
        cell != 0
    }
}

/// A maze within the library's size limits.
#[derive(Debug, PartialEq)]
pub struct Maze<T> {
    pub rows: u32,
    pub cols: u32,
    /// Row by row.
    pub cells: Vec<T>,
}

/// The file's name in messages.
pub fn name(file: &Path) -> String {
    if file == "-" { "standard input".to_owned() } else { file.display().to_string() }
}

/// Reads `file`, or standard input for `-`.
pub fn read<T: Value>(file: &Path) -> Result<Maze<T>> {
    open(file).and_then(parse).with_context(|| name(file))
}

fn open(file: &Path) -> Result<Box<dyn Read>> {
    if file == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(file)?;
    ensure!(file.metadata()?.len() <= MAX_FILE, "the file is larger than the limit of 1 GiB");
    Ok(Box::new(file))
}

fn parse<T: Value>(source: impl Read) -> Result<Maze<T>> {
    let mut source = source.take(MAX_FILE + 1);
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(&mut source)
        .read_to_end(&mut bytes)?;
    ensure!(source.limit() > 0, "the input is larger than the limit of 1 GiB");
    if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
        let line = line_at(&bytes, at);
        bail!("line {line}: a zero byte: this is not text, or is UTF-16 with no byte-order mark");
    }
    if !bytes.contains(&b'\n') {
        replace(&mut bytes, b'\r', b'\n');
    }
    if !bytes.contains(&b'{') {
        // Outside C, quotes are a spreadsheet's.
        replace(&mut bytes, b'"', b' ');
    }
    c_source::blank_comments(&mut bytes)?;

    let text = &*String::from_utf8_lossy(&bytes);
    if text.contains(['{', '}']) {
        return c_source::parse(text);
    }
    let lines = (1..).zip(text.lines()).map(|(number, line)| (number, line.trim()));
    let mut lines = lines.filter(|(_, line)| !line.chars().all(rows::is_separator)).peekable();
    for next in lines.clone().skip(1).map(|(_, line)| line).chain([""]) {
        if lines.next_if(|&(_, line)| is_title(line, next) && !moving_ai::starts(line)).is_none() {
            break;
        }
    }
    match lines.peek() {
        Some((_, line)) if moving_ai::starts(line) => moving_ai::parse(lines),
        _ => rows::parse(lines),
    }
}

fn replace(bytes: &mut [u8], from: u8, to: u8) {
    bytes.iter_mut().filter(|byte| **byte == from).for_each(|byte| *byte = to);
}

/// Mostly words, and with clearly fewer cells than the `next` line, so that a first row with a
/// slip or a note in it is reported and not skipped.
fn is_title(line: &str, next: &str) -> bool {
    let letters = || line.chars().filter(|letter| letter.is_alphabetic());
    let varied = letters().zip(letters().skip(1)).filter(|(a, b)| a != b).count() >= 2;
    let [cells, next] = [line, next].map(|line| line.matches(['0', '1', '#', '.']).count());
    varied && letters().count() >= cells && (cells < 2 || cells.abs_diff(next) > 1)
}

/// A line's number, and its text.
type Line<'a> = (usize, &'a str);

/// A maze that grows row by row, and stays a rectangle.
struct Rectangle<T> {
    cells: Vec<T>,
    rows: usize,
    cols: usize,
    first_line: usize,
}

impl<T: Value> Rectangle<T> {
    fn new() -> Self {
        Self { cells: Vec::new(), rows: 0, cols: 0, first_line: 1 }
    }

    fn push(&mut self, cell: i32) {
        self.cells.push(T::from_int(cell));
    }

    /// Pushes a cell for each character.
    fn push_packed(
        &mut self,
        (number, line): Line,
        known: &str,
        cell: impl Fn(char) -> Option<i32>,
    ) -> Result<()> {
        for letter in line.chars() {
            let Some(cell) = cell(letter) else {
                bail!("line {number}: unknown character {letter:?}: a cell is {known}");
            };
            self.push(cell);
        }
        Ok(())
    }

    /// The cells pushed since the last row ended.
    fn pending(&self) -> usize {
        self.cells.len() - self.rows * self.cols
    }

    fn end_row(&mut self, line: usize) -> Result<()> {
        let length = self.pending();
        if self.rows == 0 {
            (self.cols, self.first_line) = (length, line);
        }
        let Self { cols, first_line, .. } = *self;
        ensure!(
            length == cols,
            "line {line}: ragged rows: this one has length {length}, but the first, on line \
             {first_line}, has length {cols}"
        );
        self.rows += 1;
        Ok(())
    }

    /// Checks the rows against what the header on `line` says, as far as it says anything.
    fn agree(&self, line: usize, rows: Option<usize>, cols: Option<usize>) -> Result<()> {
        let (rows, cols) = (rows.unwrap_or(self.rows), cols.unwrap_or(self.cols));
        ensure!(
            (rows, cols) == (self.rows, self.cols),
            "line {line}: the header says {rows}x{cols} (rows by columns), but the rows make {}x{}",
            self.rows,
            self.cols
        );
        Ok(())
    }

    fn finish(self) -> Result<Maze<T>> {
        ensure!(!self.cells.is_empty(), "line {}: there is no maze: no rows", self.first_line);
        let [rows, cols] = within_limits(self.first_line, self.rows, self.cols)?;
        Ok(Maze { rows, cols, cells: self.cells })
    }
}

fn within_limits(line: usize, rows: usize, cols: usize) -> Result<[u32; 2]> {
    let sides = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
    ringmaze::cell_count(sides[0], sides[1])
        .with_context(|| format!("line {line}: {rows}x{cols}"))?;
    Ok(sides)
}

fn line_at(text: &[u8], at: usize) -> usize {
    1 + text[..at].iter().filter(|&&byte| byte == b'\n').count()
}

/// Enough of a word to find it by.
fn excerpt(word: &str) -> &str {
    &word[..word.floor_char_boundary(24)]
}
