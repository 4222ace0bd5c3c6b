//! Reads the one array that is the maze. Whatever is not a cell or a row is an error.

use super::array::{Array, Form};
use super::constants::{Constants, is_name};
use super::lexer::{self, Token};
use super::strings::Strings;
use crate::maze::legend::Legend;
use crate::maze::sheet::{Format, Sheet, within_limits};
use crate::maze::symbol::{Symbol, excerpt};
use crate::maze::text::Text;
use anyhow::{Result, anyhow, bail, ensure};
use std::mem;

pub fn read(
    text: &mut Text,
    is_c: bool,
    array: &Array,
    constants: &Constants,
    legend: &Legend,
) -> Result<Sheet> {
    let line = array.line;
    ensure!(
        !array.is_altered,
        "line {line}: the program works on this list further: write out every cell"
    );
    let size = |words: &Vec<String>| -> Option<usize> {
        constants.settle(&words.iter().map(String::as_str).collect::<Vec<_>>())?.parse().ok()
    };
    let sizes: Vec<Option<usize>> = array.sizes.iter().map(size).collect();
    ensure!(sizes.len() <= 2, "line {line}: the array has more than two dimensions");
    if array.contents.is_text() {
        let mut strings = Strings::new(array);
        walk(text, is_c, array, &mut strings)?;
        return strings.read(legend);
    }

    let [rows, cols] = sizes[..].try_into().unwrap_or([None; 2]);
    within_limits(line, rows.unwrap_or(1), cols.unwrap_or(1))?;
    let mut reader = Cells::new(array, constants, cols);
    walk(text, is_c, array, &mut reader)?;
    let Cells { mut sheet, is_flat, .. } = reader;
    sheet.agree(line, rows, cols).map_err(|error| anyhow!("{error}; write out every cell"))?;
    if let [Some(count)] = sizes[..] {
        let found = if is_flat { sheet.rows * sheet.cols } else { sheet.rows };
        ensure!(count == found, "line {line}: the header says {count}, but there are {found}");
    }
    let is_one_column = sheet.cols == 1 && sheet.rows > 1;
    let is_one_row = sheet.rows == 1 && array.form != Form::LooseRows;
    ensure!(
        !is_flat || rows.or(cols).is_some() || !is_one_row && (!is_one_column || !sizes.is_empty()),
        "line {line}: cannot tell where the rows end: put each on a line of its own"
    );
    if is_flat && is_one_column && cols.is_none() {
        sheet.warnings.push("With one cell on each line, the maze is one cell wide.".to_owned());
    }
    sheet.finish()
}

pub trait Reader {
    /// Takes the array's next token, which is inside `depth` of its brackets.
    fn see(&mut self, line: usize, token: Token, depth: usize) -> Result<()>;
}

/// Gives `reader` the tokens of `array`.
fn walk(text: &mut Text, is_c: bool, array: &Array, reader: &mut impl Reader) -> Result<()> {
    let (mut to_skip, mut depth, mut is_over, mut last_line) =
        (array.start, 0_usize, false, array.line);
    lexer::scan(text, is_c, |line, token| {
        if to_skip > 0 {
            to_skip -= 1;
            return Ok(());
        }
        is_over |=
            array.form == Form::String && !matches!(token, Token::Quoted(_) | Token::Operator("+"));
        if is_over {
            return Ok(());
        }
        match token {
            Token::Close if depth == 0 => bail!("line {line}: this bracket closes nothing"),
            Token::Comma | Token::Semicolon | Token::Open(_) => {}
            _ if depth == 0 && array.form == Form::LooseRows => {
                bail!("line {line}: a cell is outside the brackets")
            }
            _ => {}
        }
        reader.see(line, token, depth)?;
        depth = depth + usize::from(matches!(token, Token::Open(_)))
            - usize::from(token == Token::Close);
        (is_over, last_line) = (depth == 0 && array.form == Form::List, line);
        Ok(())
    })?;
    ensure!(depth == 0, "line {last_line}: the list ends without its closing bracket");
    Ok(())
}

/// Whether these words can stand before a row's bracket, as `new int`, `vec!` and `list` do.
pub fn is_constructor(words: &str) -> bool {
    words.is_empty()
        || is_name(words) && !words.contains(['+', '*', '-']) && !words.contains("for ")
}

pub fn not_a_cell(line: usize, words: &str) -> anyhow::Error {
    anyhow!(
        "line {line}: \"{}\" is not a cell: write out every cell, with commas between",
        excerpt(words.trim())
    )
}

/// An array with an item for each cell.
struct Cells<'a> {
    sheet: Sheet,
    array: &'a Array,
    constants: &'a Constants,
    /// With no inner lists, a row is the declared number of columns, or else a line.
    is_flat: bool,
    cols: Option<usize>,
    /// The words of the cell that is being read, each with a space after it, and their line.
    item: String,
    item_line: usize,
    /// Whether a comma would leave an empty cell.
    is_cell_due: bool,
    /// The lists inside each list that is open, from the file inward.
    children: Vec<usize>,
    /// Whether a list of several lists has ended. A maze is one such.
    has_ended_rows: bool,
}

impl<'a> Cells<'a> {
    fn new(array: &'a Array, constants: &'a Constants, cols: Option<usize>) -> Self {
        Self {
            sheet: Sheet::new(Format::Lists),
            array,
            constants,
            is_flat: array.contents.rows == usize::from(array.form == Form::LooseRows),
            cols,
            item: String::new(),
            item_line: array.line,
            is_cell_due: true,
            children: vec![0],
            has_ended_rows: false,
        }
    }

    fn end_item(&mut self) -> Result<()> {
        let (item, line) = (mem::take(&mut self.item), self.item_line);
        let word = item.trim_end();
        let is_digit_or_decimal =
            matches!(word.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'.', ..]);
        if is_digit_or_decimal && !word.contains(' ') {
            self.push(line, word.trim_end_matches('f'))?;
        } else if !word.is_empty() {
            let word = self.resolve(word).ok_or_else(|| not_a_cell(line, word))?;
            self.push(line, &word)?;
        }
        self.item = item;
        self.item.clear();
        Ok(())
    }

    /// What a constant or an expression stands for. Any other name is a symbol, except in C.
    fn resolve(&self, item: &str) -> Option<String> {
        let words: Vec<&str> = item.split(' ').collect();
        match (self.constants.settle(&words), &words[..]) {
            (Some(value), _) => match value.strip_prefix('\'') {
                Some(code) => Some(char::from_u32(code.parse().ok()?)?.to_string()),
                None => value.parse::<i32>().is_ok().then_some(value),
            },
            (None, ["-", number]) => {
                Some(format!("-{number}")).filter(|n| matches!(Symbol::new(n), Symbol::Number(_)))
            }
            (None, ["..."]) => Some(item.to_owned()),
            (None, [word])
                if self.array.sizes.is_empty() && !self.constants.is_defined(word)? =>
            {
                Some(item.to_owned()).filter(|_| word.starts_with(char::is_alphanumeric))
            }
            _ => None,
        }
    }

    fn push(&mut self, line: usize, word: &str) -> Result<()> {
        ensure!(
            self.is_cell_due || !self.array.contents.has_commas,
            "line {line}: a comma is missing"
        );
        self.sheet.push_word(line, word)?;
        ensure!(
            self.children.last() == Some(&0),
            "line {line}: a cell is outside its row's brackets"
        );
        self.is_cell_due = false;
        if self.is_flat && Some(self.sheet.pending()) == self.cols {
            self.sheet.end_row(line)?;
        }
        Ok(())
    }

    fn end_flat_row(&mut self) -> Result<()> {
        if self.is_flat && self.cols.is_none() && self.sheet.pending() > 0 {
            self.sheet.end_row(self.item_line)?;
        }
        Ok(())
    }

    fn open(&mut self, line: usize) -> Result<()> {
        if !is_name(&self.item) {
            self.end_item()?;
        }
        ensure!(is_constructor(&self.item), not_a_cell(line, &self.item));
        ensure!(self.sheet.pending() == 0, "line {line}: a cell is outside its row's brackets");
        self.item.clear();
        if let Some(children) = self.children.last_mut() {
            *children += 1;
        }
        self.children.push(0);
        (self.is_cell_due, self.item_line) = (true, line);
        Ok(())
    }

    fn close(&mut self, line: usize) -> Result<()> {
        self.end_item()?;
        match self.children.pop() {
            Some(0) if !self.is_flat || self.sheet.pending() > 0 => {
                self.sheet.end_row(self.item_line)?
            }
            Some(2..) => ensure!(
                !mem::replace(&mut self.has_ended_rows, true),
                "line {line}: the array has more than two dimensions"
            ),
            _ => {}
        }
        self.is_cell_due = false;
        Ok(())
    }
}

impl Reader for Cells<'_> {
    fn see(&mut self, line: usize, token: Token, depth: usize) -> Result<()> {
        let starts_cell = matches!(token, Token::Word(_) | Token::Quoted(_) | Token::Operator("-"));
        // NumPy prints nothing but spaces between its cells.
        if starts_cell
            && !self.array.contents.has_commas
            && !self.item.ends_with("- ")
            && !self.item.starts_with("new ")
        {
            self.end_item()?;
        }
        if starts_cell && self.item.is_empty() {
            if line != self.item_line {
                self.end_flat_row()?;
            }
            self.item_line = line;
        }
        match token {
            Token::Open(_) => self.open(line)?,
            Token::Close => self.close(line)?,
            Token::Comma if self.item.contains('<') => {}
            Token::Comma | Token::Semicolon => {
                self.end_item()?;
                ensure!(!self.is_cell_due || depth == 0, "line {line}: a cell is empty");
                if token == Token::Semicolon {
                    self.end_flat_row()?;
                }
                self.is_cell_due = true;
            }
            Token::Quoted(word) if self.item.is_empty() => self.push(line, word)?,
            Token::Word(word) if self.item.len() < 1000 => self.item.extend([word, " "]),
            Token::Unsized => {}
            _ => {
                self.item.extend([&token.spelling(), " "]);
                ensure!(self.item.len() < 1000, not_a_cell(line, &self.item));
            }
        }
        Ok(())
    }
}
