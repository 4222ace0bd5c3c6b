//! A name has a value if the program gives it one literal, and never anything else.

use super::array::Array;
use super::statement::{assigns, is_among};
use super::tokens::{Class, Span, Tokens};
use std::collections::HashMap;

pub struct Names<'a> {
    tokens: &'a Tokens,
    /// `None` for a name that gets two values, or one that is no literal.
    values: HashMap<&'a str, Option<String>>,
}

impl<'a> Names<'a> {
    pub fn around(array: &Array<'a>) -> Self {
        let tokens = array.tokens;
        let (mut names, mut enum_end) = (Self { tokens, values: HashMap::new() }, 0);
        for at in array.outside() {
            let (before, after) = (tokens.code(at - 1), tokens.code(at + 1));
            let is_changed = assigns(after) && !is_among(after, "= :=")
                || is_among(after, "++ --")
                || is_among(before, "++ -- >> for as import")
                || before == "&" && !tokens.is_joined(at - 1);
            match tokens.code(at) {
                _ if at < enum_end => {}
                "enum" => enum_end = names.see_enum(at),
                "=" | ":=" => names.see_assignment(at),
                _ if is_changed => names.define(at, None),
                _ => {}
            }
        }
        names
    }

    fn define(&mut self, name: usize, value: Option<String>) {
        let known = self.values.entry(self.tokens.get(name).last_part()).or_insert(value.clone());
        known.take_if(|known| Some(&*known) != value.as_ref());
    }

    fn see_assignment(&mut self, at: usize) {
        let tokens = self.tokens;
        // As in `[a, b] = c`.
        let open = tokens.partner(at - 1);
        if open < at - 1 && !tokens.is_joined(open) {
            return (open..at).for_each(|name| self.define(name, None));
        }
        let Some(name) = tokens.target(at).filter(|it| tokens.code(it + 1) != "[") else { return };
        // As in `a, b = 0, 1`.
        let is_listed = |&at: &usize| {
            tokens.get(at).has_comma && tokens.get(at).is_name() && tokens.code(at - 1) != "="
        };
        let first = (0..name).rev().take_while(is_listed).last().unwrap_or(name);
        let value = self.value(tokens.expression(at + 1)).filter(|_| first == name);
        (first..=name).for_each(|name| self.define(name, value.clone()));
    }

    /// Gives the position after the last enumerator that is understood.
    fn see_enum(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        let open = (at..at + 8).find(|&at| is_among(tokens.code(at), "{ ; ="));
        let Some(open) = open.filter(|&open| tokens.code(open) == "{") else { return at };
        let (mut at, mut value) = (open + 1, Some("0".to_owned()));
        while tokens.get(at).is_name() {
            let end = tokens.expression(at).end;
            if end > at + 1 {
                value = self.value(at + 1 + usize::from(tokens.code(at + 1) == "=")..end);
            }
            let next = value.as_ref().and_then(|it| it.parse::<i64>().ok()?.checked_add(1));
            self.define(at, value);
            (at, value) = (end, next.map(|next| next.to_string()));
        }
        at
    }

    /// The symbol that `code` stands for. `None` unless it is one literal, or a name for one.
    pub fn value(&self, code: Span) -> Option<String> {
        let (first, rest) = (self.tokens.get(code.start), code.start + 1..code.end);
        match (first.code(), code.len()) {
            ("true" | "True" | "np.True_", 1) => Some("1".into()),
            ("false" | "False" | "np.False_", 1) => Some("0".into()),
            (_, 1) if first.class == Class::Quoted => Some(first.text.clone()),
            (_, 1) if first.is_name() => self.values.get(first.last_part())?.clone(),
            (word, 1) => Some(number(word)?.to_string()),
            ("-", 2) => Some(number(self.tokens.code(rest.start))?.checked_neg()?.to_string()),
            ("b" | "L", 2) => self.value(rest),
            ("(", 3 | 4) => self.value(rest.start..rest.end - 1),
            // As NumPy prints a cell: `np.int64(0)`.
            (call, 4 | 5) if call.starts_with("np.") => self.value(rest),
            _ => None,
        }
    }
}

/// A whole number, however it is spelled.
fn number(word: &str) -> Option<i64> {
    let word = word.split(['u', 'U', 'l', 'L', 'i']).next()?.trim_end_matches('_');
    match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&word[2..], 16).ok(),
        [b'0', b'b' | b'B', ..] => i64::from_str_radix(&word[2..], 2).ok(),
        [b'0', b'0'..=b'9', ..] => i64::from_str_radix(word, 8).ok(),
        _ => {
            let number: f64 = word.trim_end_matches('f').parse().ok()?;
            (number == number.trunc()).then_some(number as i64)
        }
    }
}
