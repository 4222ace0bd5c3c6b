//! The little grammar that the languages share: what an `=` assigns to, where a statement starts
//! and ends, and which code leaves a maze as it is.

use super::tokens::{Class, Token, Tokens};
use std::ops::Range;

/// The most tokens that are looked at on either side of an `=` or a list.
pub const REACH: usize = 256;

/// Words that are followed by a value or a statement, and declare nothing.
const KEYWORDS: &str = "return in of else try do yield default case global nonlocal if elif \
                        while for foreach switch catch and or not public private protected";
/// Words that may stand before a name that has its type after a colon.
const DECLARERS: &str = "let const var val static mut readonly public private";
/// What only splits, trims, copies or converts, and the usual names for a row while it does.
const CONVERSIONS: &str = "split splitlines strip lstrip rstrip trim trimIndent stripIndent lines \
    dedent textwrap list tuple array asarray matrix tensor np numpy torch astype dtype copy \
    deepcopy tolist toList toCharArray toArray map iter into into_iter to_vec to_string chars \
    collect bytes bytearray Array from Object freeze Number int str char bool for in as const \
    row line cell ch self this new Vec String uint8 int8 int32 int64 float double logical byte";

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub fn is_keyword(word: &str) -> bool {
    is_among(word, KEYWORDS)
}

/// `=`, `+=` and their kin.
pub fn assigns(sign: &str) -> bool {
    sign.ends_with('=') && !matches!(sign, "==" | "!=" | "<=" | ">=")
}

/// What stands before an `=`, or before a list with no `=`.
#[derive(Clone, Default)]
pub struct Target {
    /// The position of its name.
    pub at: usize,
    /// What is inside each pair of square brackets after it.
    pub subscripts: Vec<Range<usize>>,
    /// Whether a type or a word such as `let` comes first.
    pub is_declared: bool,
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
            && ![before.code(), token.code()].contains(&";")
            && (token.indent.is_none() || is_linked)
    }

    /// Where the expression that goes on at `at` ends, or `None` beyond reach.
    pub fn value_end(&self, mut at: usize) -> Option<usize> {
        for _ in 0..REACH {
            if !self.is_joined(at) {
                return Some(at);
            }
            at = self.partner(at) + 1;
        }
        None
    }

    /// The tokens of a statement from `at` backward, with a pair of brackets as its first.
    pub fn leading(&self, mut at: usize) -> impl Iterator<Item = usize> {
        let step = move || {
            let before = self.get(at - 1);
            let is_first = self.get(at).indent.is_some() && self.code(at) != "=";
            if is_first || before.class == Class::Open || matches!(before.code(), ";" | "}") {
                return None;
            }
            at = self.partner(at - 1);
            Some(at)
        };
        std::iter::from_fn(step).take(REACH)
    }

    /// The name that ends just before `end`, but for its sizes, attributes or type.
    pub fn target(&self, end: usize) -> Option<Target> {
        let is_annotated = |&colon: &usize| {
            let mut before = self.leading(colon).map(|at| self.code(at));
            self.code(colon) == ":"
                && before.next().is_some_and(|name| !is_keyword(name))
                && before.next().is_none_or(|word| is_among(word, DECLARERS))
        };
        let mut statement = self.leading(end).take_while(|&at| self.code(at) != "=");
        let colon = statement.find(is_annotated).filter(|_| self.code(end) == "=");
        let (mut at, mut subscripts) = (colon.unwrap_or(end) - 1, Vec::new());
        // As in `maze[9][9] PROGMEM` and `maze[9][9] __attribute__((aligned(4)))`.
        if self.code(at) == ")" && self.code(self.partner(at) - 1) == "__attribute__" {
            at = self.partner(at) - 2;
        }
        let is_capitals = !self.code(at).contains(char::is_lowercase) && self.get(at).is_name();
        if is_capitals && self.get(at).indent.is_none() && self.code(at - 1) == "]" {
            let is_sized = self.code(at - 2) != "[" && !self.get(at - 1).has_comma;
            at -= usize::from(is_sized);
        }
        while self.code(at) == "]" && self.get(at).class == Class::Close {
            let open = self.partner(at);
            // `[a, b] = c` unpacks.
            if !self.is_joined(open) || is_among(self.code(open - 1), DECLARERS) {
                return None;
            }
            subscripts.extend((subscripts.len() < 3).then_some(open + 1..at));
            at = open - 1;
        }
        subscripts.reverse();
        let name = self.get(at);
        let is_name = name.is_name() && !is_keyword(name.code()) || name.class == Class::Quoted;
        let is_declared = self.is_declared(at);
        (is_name || name.class == Class::Word && name.text.starts_with('.')).then_some(Target {
            at,
            subscripts,
            is_declared,
        })
    }

    pub fn is_declared(&self, name: usize) -> bool {
        let before = self.get(name - 1);
        self.is_joined(name)
            && (before.is_name() && !is_keyword(before.code())
                || matches!(before.code(), ">" | ">>" | "]"))
    }

    /// Whether a loop that can run a search starts at `at`: any but one over a range or a fixed list.
    pub fn loops_freely(&self, at: usize) -> bool {
        let grows = |list: &str| {
            (at..at + REACH).any(|at| self.code(at).strip_suffix(".append") == Some(list))
        };
        match (self.code(at), self.code(at + 1)) {
            ("while", _) | ("do" | "loop" | "for", "{") | ("for", "len") => true,
            ("for", "(") if self.code(at + 2) == ";" => true,
            ("for", _) => {
                (at + 2..at + 8).any(|at| self.code(at) == "in" && grows(self.code(at + 1)))
            }
            _ => false,
        }
    }

    pub fn is_random(&self, code: Range<usize>) -> bool {
        code.take(32).any(|at| ["rand", "Rand"].iter().any(|part| self.code(at).contains(part)))
    }

    /// Whether this code keeps every cell in its place. `is_known` accepts further names.
    pub fn only_converts(&self, code: Range<usize>, is_known: impl Fn(&str) -> bool) -> bool {
        let is_fine = |word: &str| {
            let is_variable = word.len() < 2 && word != "T" && !word.starts_with(char::is_numeric);
            is_variable || is_among(word, CONVERSIONS) || is_known(word)
        };
        let is_plain = |at: usize| match self.get(at) {
            Token { class: Class::Word, text, .. } => text.split(['.', ':']).all(is_fine),
            Token { class: Class::Quoted, text, .. } => text.trim().is_empty(),
            // A subscript picks or slices.
            token if token.code() == "[" => {
                !self.is_joined(at) || self.get(at - 1).class == Class::Sign
            }
            token => {
                token.class != Class::Sign
                    || matches!(token.code(), "=>" | "=" | "|" | "<" | ">" | ">>")
            }
        };
        code.len() <= REACH && code.into_iter().all(is_plain)
    }
}
