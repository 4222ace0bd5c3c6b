//! A program's tokens, at about a byte for each cell of a large list.
//!
//! Tokens that are alike are stored once, and a comma is part of the token before it. Brackets
//! balance, and every position before the first token or after the last holds a `;`.

use crate::maze::codes::Codes;
use anyhow::{Context, Result, ensure};
use indexmap::IndexSet;

/// Positions of tokens.
pub type Span = std::ops::Range<usize>;

/// The position of the first token, with room before it to look back.
const FIRST: usize = 4;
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
    /// From the token before.
    lines_down: usize,
}

impl Token {
    pub fn starts_line(&self) -> bool {
        self.lines_down > 0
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

#[derive(Default)]
pub struct Tokens {
    pub has_directives: bool,
    codes: Codes,
    distinct: IndexSet<Token>,
    /// By a token's first byte, the code that it probably has, which saves hashing it.
    recent: Vec<usize>,
    lines: Vec<usize>,
    /// The last token, which a comma may still follow, and its line.
    last: Token,
    last_line: usize,
    depth: usize,
}

impl Tokens {
    pub fn new() -> Self {
        let last = Token { text: ";".into(), ..Token::default() };
        let mut tokens = Self { last, recent: vec![0; 256], ..Self::default() };
        (1..FIRST).for_each(|_| _ = tokens.store_last());
        tokens
    }

    pub fn push(&mut self, line: usize, class: Class, text: &str) -> Result<()> {
        if (class, text) == (Class::Sign, ",")
            && !self.last.has_comma
            && self.last.class != Class::Open
        {
            self.last.has_comma = true;
            return Ok(());
        }
        self.store_last().context("there is not enough memory for this program")?;
        let last = &mut self.last;
        last.class = if class == Class::Close && self.depth == 0 { Class::Sign } else { class };
        text.clone_into(&mut last.text);
        (last.has_comma, last.lines_down, self.last_line) = (false, line - self.last_line, line);
        self.depth += usize::from(last.class == Class::Open);
        self.depth -= usize::from(last.class == Class::Close);
        ensure!(self.depth <= MAX_DEPTH, "line {line}: brackets are nested more than 100 deep");
        Ok(())
    }

    /// The code that was pushed last, if that was on this `line`.
    pub fn last_on(&self, line: usize) -> &str {
        match self.last.has_comma {
            _ if self.last_line < line => "",
            true => ",",
            false => self.last.code(),
        }
    }

    fn store_last(&mut self) -> Option<()> {
        let recent = &mut self.recent[usize::from(self.last.text.bytes().next().unwrap_or(0))];
        if self.distinct.get_index(*recent) != Some(&self.last) {
            let known = self.distinct.get_index_of(&self.last);
            *recent = known.unwrap_or_else(|| self.distinct.insert_full(self.last.clone()).0);
        }
        self.lines.extend(self.codes.len().is_multiple_of(LINE_STRIDE).then_some(self.last_line));
        self.codes.push(*recent)
    }

    /// A bracket that was left open gets a closer with no text.
    pub fn finish(mut self) -> Result<Self> {
        (0..self.depth).try_for_each(|_| self.push(self.last_line, Class::Close, ""))?;
        (0..2).try_for_each(|_| self.push(self.last_line, Class::Sign, ";"))?;
        Ok(self)
    }

    pub fn all(&self) -> Span {
        FIRST..self.codes.len() - 1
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

    /// The first few, as code.
    pub fn spelling(&self, code: Span) -> String {
        code.take(12).map(|at| &*self.get(at).text).collect::<Vec<_>>().join(" ")
    }
}
