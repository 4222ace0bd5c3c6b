//! The words before a list, which give it its name and its sizes.

use super::constants::is_name;
use super::lexer::Token;
use std::mem;

/// What was last said between one pair of brackets, which may name the next list.
#[derive(Default)]
pub struct Statement {
    /// The last word or string, and the subscripts after it.
    pub word: String,
    pub sizes: Vec<Vec<String>>,
    /// Whether another word came just before, as a type does.
    pub is_declared: bool,
    /// What stood before `=` or `:`, with its sizes.
    pub target: Option<(String, Vec<Vec<String>>)>,
    has_assign: bool,
    /// Whether `-` or `~` has come since `=`, as in `maze = 1 - array(...)`.
    pub is_negated: bool,
    pub previous: Previous,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Previous {
    /// The start of the line.
    #[default]
    Nothing,
    /// A word, or a subscript of one.
    Word,
    /// `=` or `:`.
    Binder,
    Other,
}

/// Words that are followed by a value, or by a colon that names nothing.
const KEYWORDS: [&str; 8] = ["return", "in", "of", "else", "try", "public", "private", "default"];

impl Statement {
    pub fn see(&mut self, token: Token) {
        let previous = mem::replace(&mut self.previous, Previous::Other);
        match token {
            Token::Word(word) if previous == Previous::Word && self.is_attribute(word) => {
                self.previous = previous;
            }
            Token::Operator("-" | "~") => self.is_negated = self.has_assign,
            Token::Word(word) | Token::Quoted(word) => {
                // A colon that ends a line and is followed by a word opens a block, as in Python.
                self.target
                    .take_if(|_| previous == Previous::Nothing && token == Token::Word(word));
                self.word.clear();
                self.sizes.clear();
                if !KEYWORDS.contains(&word) && is_name(word) && word.len() <= 100 {
                    self.word.push_str(word.rsplit('.').next().unwrap_or(word));
                    self.is_declared = previous == Previous::Word;
                    self.previous = Previous::Word;
                }
            }
            Token::Unsized => self.subscript(Vec::new()),
            Token::Assign | Token::Colon => {
                // In `maze: Grid = ...`, the colon has already given the name.
                let is_annotated =
                    token == Token::Assign && self.target.is_some() && !self.has_assign;
                if !is_annotated && (token == Token::Assign || !self.word.is_empty()) {
                    self.target = Some((mem::take(&mut self.word), mem::take(&mut self.sizes)));
                }
                (self.has_assign, self.previous) = (token == Token::Assign, Previous::Binder);
            }
            Token::Semicolon | Token::Comma => self.end(),
            _ => {}
        }
    }

    /// Whether it is a macro after a C array's sizes, as in `maze[9][9] PROGMEM`, and no name.
    fn is_attribute(&self, word: &str) -> bool {
        self.sizes.iter().flatten().any(|size| size != ",") && !word.contains(char::is_lowercase)
    }

    pub fn subscript(&mut self, words: Vec<String>) {
        self.sizes.extend((self.sizes.len() < 3).then_some(words));
        self.previous = Previous::Word;
    }

    /// A line ends a statement, unless it ends in `=` or `:`.
    pub fn start_line(&mut self) {
        if self.previous != Previous::Binder {
            self.unbind();
        }
        if !self.has_assign {
            self.previous = Previous::Nothing;
        }
    }

    fn unbind(&mut self) {
        (self.target, self.has_assign, self.is_negated) = (None, false, false);
    }

    fn end(&mut self) {
        self.unbind();
        self.word.clear();
        self.sizes.clear();
    }
}
