//! A program's named constants: macros, enumerators, and variables that have only one value.

use super::expression;
use super::lexer::Token;
use std::collections::HashMap;
use std::mem;

/// The most words in a constant's expression, with its macros expanded.
const MAX_WORDS: usize = 256;

#[derive(Default)]
pub struct Constants {
    /// The words that each name stands for. `None` if they are unknown, or not always the same.
    bodies: HashMap<String, Option<String>>,
    /// The words since the last comma, semicolon, brace or line.
    item: Vec<String>,
    /// Whether a lone name and a comma came before them, as in `a, b = 0, 1`.
    is_unpacking: bool,
    /// Inside an `enum`, the value of the next enumerator.
    next_in_enum: Option<Option<i64>>,
    is_enum_due: bool,
}

impl Constants {
    pub fn define(&mut self, name: &str, body: Option<String>) {
        let known = self.bodies.entry(name.to_owned()).or_insert_with(|| body.clone());
        known.take_if(|known| Some(&*known) != body.as_ref());
    }

    pub fn undefine(&mut self, name: &str) {
        if let Some(body) = self.bodies.get_mut(name) {
            *body = None;
        }
    }

    /// `None` if it has no single known value, so that it may or may not be.
    pub fn is_defined(&self, name: &str) -> Option<bool> {
        self.bodies.get(name).map_or(Some(false), |body| body.as_ref().map(|_| true))
    }

    /// Watches the program go by, for enumerators and assignments.
    pub fn see(&mut self, token: Token) {
        match token {
            Token::Comma | Token::Semicolon | Token::Close if !self.is_in_parentheses() => {
                self.end_item(token == Token::Comma);
                self.is_enum_due = false;
                self.next_in_enum.take_if(|_| token != Token::Comma);
            }
            Token::Open('{') => {
                self.item.clear();
                self.next_in_enum = mem::take(&mut self.is_enum_due).then_some(Some(0));
            }
            // The cells of a list are most of a file, and define nothing.
            Token::Word(word) if self.item.is_empty() && !is_name(word) => {}
            _ if self.item.len() < MAX_WORDS => {
                self.is_enum_due |= token == Token::Word("enum");
                self.item.push(token.spelling());
            }
            _ => self.item.clear(),
        }
    }

    fn is_in_parentheses(&self) -> bool {
        let count = |bracket: &str| self.item.iter().filter(|word| *word == bracket).count();
        count("=") > 0 && count("(") > count(")")
    }

    pub fn end_line(&mut self) {
        if self.next_in_enum.is_none() {
            self.end_item(false);
        }
    }

    fn end_item(&mut self, is_at_comma: bool) {
        let item = mem::take(&mut self.item);
        let words: Vec<&str> = item.iter().map(String::as_str).collect();
        let was_unpacking = mem::replace(&mut self.is_unpacking, is_at_comma && words.len() == 1);
        let (name, body) = match (words.iter().position(|&word| word == "="), self.next_in_enum) {
            (Some(1..), None) if was_unpacking => (words[0], None),
            (Some(at @ 1..), _) => (words[at - 1], self.settle(&words[at + 1..])),
            (None, Some(next)) if words.len() == 1 => (words[0], next.map(|next| next.to_string())),
            _ => return,
        };
        if let Some(next) = &mut self.next_in_enum {
            *next = body.as_ref().and_then(|body| body.parse::<i64>().ok()?.checked_add(1));
        }
        self.define(name, body);
    }

    /// One word with the value of these: a number, or a character as [`Token::spelling`] has it.
    pub fn settle(&self, words: &[&str]) -> Option<String> {
        match self.expand(words, None)?[..] {
            [letter] if letter.starts_with('\'') => Some(letter.to_owned()),
            ref words => expression::value(words).map(|value| value.to_string()),
        }
    }

    /// An `#if`'s condition, in which a name that is not defined is 0.
    pub fn condition(&self, mut words: &[&str]) -> Option<bool> {
        let mut plain = Vec::new();
        loop {
            words = match *words {
                ["defined", "(", name, ")", ref rest @ ..] | ["defined", name, ref rest @ ..] => {
                    plain.push(if self.is_defined(name)? { "1" } else { "0" });
                    rest
                }
                [word, ref rest @ ..] => {
                    plain.push(word);
                    rest
                }
                [] => return Some(expression::value(&self.expand(&plain, Some("0"))?)? != 0),
            };
        }
    }

    /// Replaces names by their words, with no parentheses added, as C does.
    fn expand<'a>(&'a self, words: &[&'a str], unknown: Option<&'a str>) -> Option<Vec<&'a str>> {
        let (mut ahead, mut done) = (words.iter().rev().copied().collect::<Vec<_>>(), Vec::new());
        for _ in 0..MAX_WORDS {
            let Some(word) = ahead.pop() else { return Some(done) };
            if ahead.last() == Some(&"::") {
                ahead.pop();
                continue;
            }
            // `Cell.WALL`, like `Cell::WALL`, is known by its last part.
            match (word, self.bodies.get(word.rsplit('.').next()?)) {
                _ if !is_name(word) => done.push(word),
                (_, Some(body)) => ahead.extend(body.as_ref()?.split_whitespace().rev()),
                ("true" | "True", None) => done.push("1"),
                ("false" | "False", None) => done.push("0"),
                (_, None) => done.push(unknown?),
            }
        }
        None
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
}
