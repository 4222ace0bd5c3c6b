//! An array with a string for each row.

use super::array::Array;
use super::cells::{Reader, is_constructor, not_a_cell};
use super::lexer::Token;
use crate::maze::legend::Legend;
use crate::maze::rows;
use crate::maze::sheet::Sheet;
use crate::maze::text::{Text, spool};
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::mem;
use tempfile::SpooledTempFile;

/// The strings are set out as lines, and read as a file's would be.
pub struct Strings {
    lines: BufWriter<SpooledTempFile>,
    /// The line of the program that each came from.
    origins: Vec<usize>,
    /// Whether rows end at their own newlines, so that strings side by side are one.
    has_newlines: bool,
    is_mid_line: bool,
    /// What has come since the last string or bracket.
    words: String,
    /// Whether this is the argument of a `.split()`.
    is_in_split: bool,
}

impl Strings {
    pub fn new(array: &Array) -> Self {
        Self {
            lines: BufWriter::new(spool()),
            origins: Vec::new(),
            has_newlines: array.contents.has_newline,
            is_mid_line: false,
            words: String::new(),
            is_in_split: false,
        }
    }

    fn write(&mut self, line: usize, text: &str) -> Result<()> {
        for piece in text.split_inclusive('\n') {
            self.origins.extend((!self.is_mid_line).then_some(line));
            self.lines.write_all(piece.as_bytes())?;
            self.is_mid_line = !piece.ends_with('\n');
        }
        Ok(())
    }

    pub fn read(self, legend: &Legend) -> Result<Sheet> {
        let text = &mut Text::excerpt(Box::new(self.lines.into_inner()?), self.origins);
        rows::read_strings(text, legend, !self.has_newlines)
    }
}

impl Reader for Strings {
    fn see(&mut self, line: usize, token: Token, depth: usize) -> Result<()> {
        let words = mem::take(&mut self.words);
        match token {
            _ if self.is_in_split => self.is_in_split = token != Token::Close,
            Token::Word(".split" | ".toCharArray") => self.is_in_split = true,
            Token::Open(_) if is_constructor(&words) => {}
            Token::Operator("+") if words.is_empty() && (self.has_newlines || depth == 0) => {}
            // The letter is a prefix, as in `b"..."`.
            Token::Quoted(text) if matches!(words.trim(), "" | "b" | "r" | "u" | "L") => {
                self.write(line, text)?;
                if !self.has_newlines {
                    self.write(line, "\n")?;
                }
            }
            // C ends a list of strings with a null pointer.
            Token::Comma | Token::Close if matches!(words.trim(), "" | "NULL" | "nullptr") => {
                if self.is_mid_line {
                    self.write(line, "\n")?;
                }
            }
            Token::Word(_) | Token::Operator(_) | Token::Unsized if words.len() < 100 => {
                self.words = format!("{words}{} ", token.spelling());
            }
            _ => return Err(not_a_cell(line, &(words + &token.spelling()))),
        }
        Ok(())
    }
}
