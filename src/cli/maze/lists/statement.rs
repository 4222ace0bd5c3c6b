//! The little grammar that the languages share: where a statement goes on, and what it assigns to.

use super::tokens::{Class, Span, Tokens};
use std::iter;

/// The most tokens that are looked at on either side of an `=` or an array.
const REACH: usize = 64;

/// Words that are no name, and no type of the name that follows.
const KEYWORDS: &str = "return in of if else try do yield default case new enum class struct";

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// `=`, `+=` and their kin.
pub fn assigns(sign: &str) -> bool {
    sign.ends_with('=') && !matches!(sign, "==" | "!=" | "<=" | ">=")
}

impl Tokens {
    /// Whether the token at `at` follows the one before it in the same expression.
    pub fn is_joined(&self, at: usize) -> bool {
        let (before, token) = (self.get(at - 1), self.get(at));
        let is_linked = before.class == Class::Sign && before.code() != ":"
            || token.class == Class::Sign && !matches!(token.code(), "@" | "$")
            || token.code().starts_with('.')
            || before.code() == "]" && token.code() == "{";
        let is_parted = before.has_comma || before.class == Class::Open;
        !is_parted
            && token.class != Class::Close
            && ![before, token].iter().any(|it| matches!(it.code(), ";" | "#"))
            && (!token.starts_line() || is_linked)
    }

    /// Whether a name comes just before the token at `at`, as a type or a function does.
    pub fn follows_name(&self, at: usize) -> bool {
        self.is_joined(at) && self.get(at - 1).is_name() && !is_among(self.code(at - 1), KEYWORDS)
    }

    /// The expression that starts at `start`, as far as [`REACH`].
    pub fn expression(&self, start: usize) -> Span {
        let step = |&at: &usize| self.is_joined(at).then(|| self.partner(at) + 1);
        let ends = iter::successors(Some(self.partner(start) + 1), step);
        start..ends.take(REACH).last().unwrap_or(start)
    }

    /// The `=` or the key's `:` that gives a name to the value at `at`, or to the calls around it.
    pub fn binder(&self, mut at: usize) -> Option<usize> {
        for _ in 0..REACH {
            match self.code(at - 1) {
                "=" | ":=" => return Some(at - 1),
                ":" => return (!self.is_joined(at - 2)).then_some(at - 1),
                "(" | "[" => at -= 1,
                "return" | "}" => break,
                _ if self.is_joined(at) || self.get(at - 1).has_comma => at = self.partner(at - 1),
                _ => break,
            }
        }
        None
    }

    /// The position of the name that is declared or assigned just before `end`.
    pub fn target(&self, end: usize) -> Option<usize> {
        let goes_back = |at: usize| self.is_joined(at) && !matches!(self.code(at - 1), "=" | "}");
        let step = |&at: &usize| goes_back(at).then(|| self.partner(at - 1));
        let mut before = iter::successors(Some(end), step).skip(1).take(REACH);
        let is_name = |&at: &usize| self.get(at).is_name() && !is_among(self.code(at), KEYWORDS);
        // The type can follow the name: `let maze: Grid`, `var maze [][]int`, `maze[9][9] PROGMEM`.
        let is_typed = |&at: &usize| match self.code(at + 1) {
            ":" => !self.is_joined(at) || self.follows_name(at),
            "[" if self.get(at + 2).class == Class::Word => self.follows_name(at),
            _ => self.code(at - 1) == "var",
        };
        let key = Some(end - 1)
            .filter(|&at| self.get(at).class == Class::Quoted || self.code(at).starts_with('.'));
        key.or_else(|| before.clone().filter(is_name).find(is_typed))
            .or_else(|| before.find(is_name))
    }

    /// The position after the square brackets that follow `name`, and what is inside each pair.
    pub fn subscripts(&self, name: usize) -> (usize, Vec<Span>) {
        let (mut end, mut insides) = (name + 1, Vec::new());
        while self.code(end) == "[" && self.is_joined(end) {
            insides.push(end + 1..self.partner(end));
            end = self.partner(end) + 1;
        }
        (end, insides)
    }
}
