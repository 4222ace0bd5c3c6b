//! Where a program's functions are, so as to tell the code that runs first from the rest.

use super::statement::{is_among, is_keyword};
use super::tokens::Tokens;
use std::iter::successors;
use std::ops::Range;

#[derive(Clone, PartialEq)]
pub struct Function<'a> {
    /// Empty if it has none.
    pub name: &'a str,
    pub parameters: Range<usize>,
    pub body: Range<usize>,
}

impl<'a> Function<'a> {
    /// The one whose parameters open at `at`, or whose `=>` stands there.
    pub fn at(tokens: &'a Tokens, at: usize) -> Option<Self> {
        let name = |at: usize| tokens.get(at).last_part();
        if tokens.code(at) == "=>" {
            let (first, body) = (tokens.partner(at - 1), at + 1..tokens.value_end(at + 1)?);
            let is_named = tokens.code(first - 1) == "=";
            let own = if is_named { name(first - 2) } else { "" };
            let is_loop = name(first - 2) == "forEach";
            return (!is_loop).then_some(Self { name: own, parameters: first..at, body });
        } else if tokens.code(at) != "(" || is_keyword(tokens.code(at - 1)) {
            return None;
        }
        let parameters = tokens.inside(at);
        let announces = |at: usize| is_among(tokens.code(at), "def function fn func");
        let is_announced = (at - 2..at).any(announces);
        // A result's type or a `throws` can come before the brace.
        let has_more = is_announced || is_among(tokens.code(parameters.end + 1), "throws const");
        let after = successors(Some(parameters.end + 1), |&at| Some(tokens.partner(at) + 1));
        let mut after = after.take(if has_more { 16 } else { 1 });
        let next = after.find(|&at| tokens.code(at) == "{" || !tokens.is_joined(at));
        let is_inside = |&at: &usize| tokens.get(at).indent != Some(false) && !announces(at);
        let body = match next.filter(|&it| tokens.code(it) == "{" && name(at - 2) != "def") {
            Some(brace) => tokens.inside(brace),
            None if is_announced => {
                let start = parameters.end + 1;
                start..start + (start..tokens.end()).take_while(is_inside).count()
            }
            None => return None,
        };
        Some(Self { name: name(at - 1), parameters, body })
    }
}
