//! A program's tokens, at about a byte for each cell of a large list.
//!
//! Tokens that are alike are stored once, and a comma is part of the token before it. Brackets
//! balance, and every position before the first token or after the last holds a `;`.

use crate::maze::codes::Codes;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::iter;
use std::ops::Range;
use std::rc::Rc;

/// The position of the first token, with room before it to look back.
pub const FIRST: usize = 4;
/// The most brackets that can be open at once.
const MAX_DEPTH: usize = 100;
/// One token in this many has its line written down.
const LINE_STRIDE: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Class {
    /// A name or a number, with any dots in it.
    Word,
    /// A string or a character, with its escapes undone.
    Quoted,
    Open,
    Close,
    #[default]
    Sign,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Token {
    pub class: Class,
    pub text: String,
    pub has_comma: bool,
    /// For the first token of a line, whether it is indented.
    pub indent: Option<bool>,
    lines_down: usize,
}

impl Token {
    pub fn new(class: Class, text: &str) -> Self {
        Self { class, text: text.to_owned(), ..Self::default() }
    }

    /// Its text, unless it is quoted.
    pub fn code(&self) -> &str {
        if self.class == Class::Quoted { "\"" } else { &self.text }
    }

    pub fn is_name(&self) -> bool {
        self.class == Class::Word && self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    /// `WALL` for `Cell.WALL` and `Cell::WALL`.
    pub fn last_part(&self) -> &str {
        self.code().rsplit(['.', ':']).next().unwrap_or_default()
    }
}

pub struct Tokens {
    codes: Codes,
    distinct: Vec<Rc<Token>>,
    by_token: HashMap<Rc<Token>, usize>,
    /// A shortcut past `by_token`, by a token's first byte.
    recent: [usize; 256],
    lines: Vec<usize>,
    /// The last token, which a comma may still follow, and its line.
    last: Token,
    last_line: usize,
    depth: usize,
}

impl Tokens {
    pub fn new() -> Self {
        let (last, recent) = (Token::new(Class::Sign, ";"), [0; 256]);
        let (codes, distinct, by_token, lines) = Default::default();
        let mut tokens =
            Self { codes, distinct, by_token, recent, lines, last, last_line: 1, depth: 0 };
        (1..FIRST).for_each(|_| _ = tokens.store_last());
        tokens
    }

    pub fn push(&mut self, line: usize, token: &Token) -> Result<()> {
        if token.code() == "," && !self.last.has_comma && self.last.class != Class::Open {
            self.last.has_comma = true;
            return Ok(());
        }
        self.store_last().context("there is not enough memory for this program")?;
        let is_stray = token.class == Class::Close && self.depth == 0;
        let last = &mut self.last;
        last.class = if is_stray { Class::Sign } else { token.class };
        last.text.clone_from(&token.text);
        (last.has_comma, last.indent) = (false, token.indent);
        (last.lines_down, self.last_line) = (line - self.last_line, line);
        self.depth += usize::from(last.class == Class::Open);
        self.depth -= usize::from(last.class == Class::Close);
        ensure!(self.depth <= MAX_DEPTH, "line {line}: brackets are nested more than 100 deep");
        Ok(())
    }

    fn store_last(&mut self) -> Option<()> {
        let recent = &mut self.recent[usize::from(self.last.text.bytes().next().unwrap_or(0))];
        if self.distinct.get(*recent).is_none_or(|token| **token != self.last) {
            *recent = self.by_token.get(&self.last).copied().unwrap_or(self.distinct.len());
        }
        if *recent == self.distinct.len() {
            self.distinct.push(Rc::new(self.last.clone()));
            self.by_token.insert(self.distinct[*recent].clone(), *recent);
        }
        self.lines.extend(self.codes.len().is_multiple_of(LINE_STRIDE).then_some(self.last_line));
        self.codes.push(*recent)
    }

    /// A bracket that was left open gets a closer with no text.
    pub fn finish(mut self) -> Result<Self> {
        let closers = iter::repeat_n(Token::new(Class::Close, ""), self.depth);
        for token in closers.chain(iter::repeat_n(Token::new(Class::Sign, ";"), 2)) {
            self.push(self.last_line, &token)?;
        }
        Ok(self)
    }

    /// The position of the next token, or once finished, the position after the last `;`.
    pub fn end(&self) -> usize {
        self.codes.len() + 1
    }

    /// A `;` outside the program.
    pub fn get(&self, at: usize) -> &Token {
        if at < self.codes.len() { &self.distinct[self.codes.get(at)] } else { &self.last }
    }

    pub fn code(&self, at: usize) -> &str {
        self.get(at).code()
    }

    pub fn line(&self, at: usize) -> usize {
        let at = at.min(self.codes.len() - 1);
        let since = at - at % LINE_STRIDE + 1..=at;
        self.lines[at / LINE_STRIDE] + since.map(|at| self.get(at).lines_down).sum::<usize>()
    }

    /// The other bracket of a pair. Any other token is its own partner.
    pub fn partner(&self, mut at: usize) -> usize {
        let mut depth = 0_isize;
        loop {
            let class = self.get(at).class;
            depth += isize::from(class == Class::Open) - isize::from(class == Class::Close);
            if depth == 0 {
                return at;
            }
            at = at.wrapping_add_signed(depth.signum());
        }
    }

    /// What is between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.partner(open)
    }

    /// The first few, as code.
    pub fn spelling(&self, range: Range<usize>) -> String {
        range.take(12).map(|at| &*self.get(at).text).collect::<Vec<_>>().join(" ")
    }
}
