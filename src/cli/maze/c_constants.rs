//! The integer constants of a C file: literals, `#define`s, enumerators, and sums of their products.

use anyhow::Result;
use regex::Regex;
use std::collections::HashMap;

/// The number that each name stands for. `None` if it is unknown, or defined in two ways.
pub struct Constants<'a>(HashMap<&'a str, Option<i64>>);

impl<'a> Constants<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut constants = Self(HashMap::new());
        let pattern =
            r"(?m-u:^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t])(.*)|(?-u:\benum\s*\w*\s*)\{([^{}]*)\}";
        for found in Regex::new(pattern)?.captures_iter(text) {
            let [name, body, list] = [1, 2, 3].map(|n| found.get(n).map_or("", |n| n.as_str()));
            constants.define(name, constants.value(body));
            let mut next = Some(0);
            for item in list.split(',') {
                let (name, value) = match item.split_once('=') {
                    Some((name, body)) => (name, constants.value(body)),
                    None => (item, next),
                };
                constants.define(name.trim(), value);
                next = value.and_then(|value| value.checked_add(1));
            }
        }
        Ok(constants)
    }

    fn define(&mut self, name: &'a str, value: Option<i64>) {
        if !name.is_empty() {
            let known = self.0.entry(name).or_insert(value);
            *known = value.filter(|_| *known == value);
        }
    }

    /// `None` for an unknown name, and for parentheses other than around the whole.
    pub fn value(&self, expression: &str) -> Option<i64> {
        let atom = |word: &str| literal(word.trim()).or_else(|| *self.0.get(word.trim())?);
        let product = |term: &str| -> Option<i64> {
            term.split('*').try_fold(1, |product: i64, word| product.checked_mul(atom(word)?))
        };
        let expression = expression.trim().trim_start_matches('(').trim_end_matches(')');
        atom(expression).or_else(|| {
            let terms = expression.replace('-', "+-1*");
            terms.split('+').try_fold(0, |sum: i64, term| sum.checked_add(product(term)?))
        })
    }
}

/// An integer as C writes it.
fn literal(word: &str) -> Option<i64> {
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&word[2..], 16).ok(),
        [b'0', ..] => i64::from_str_radix(word, 8).ok(),
        _ => word.parse().ok(),
    }
}
