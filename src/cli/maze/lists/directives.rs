//! C's directives, of which none is worked out. `#if 0` is a comment, `#define N 5` becomes
//! `# N = 5`, and any other condition or `#include` leaves a `#` among the tokens.

use super::lexer::{is_in_word, lex};
use super::tokens::{Class, Tokens};
use crate::maze::input::{InputFile, Line};
use anyhow::{Result, bail};
use std::borrow::Cow;

/// Ends a message about something that only the preprocessor can settle.
pub const OR_EXPAND: &str = ", or read the output of `cc -E -P`";

/// The branch of an open `#if` that is being read.
#[derive(PartialEq)]
enum Branch {
    /// Under `#if 0`, or anywhere inside that.
    Never,
    /// Under the `#else` of `#if 0`.
    Always,
    Unknown,
}

pub fn scan(file: &mut InputFile) -> Result<Tokens> {
    let (mut tokens, mut lines) = (Tokens::new(), file.lines()?);
    let (mut open, mut unclosed, mut is_c) = (Vec::new(), None, false);
    while let Some(&mut Line { number, ref text }) = lines.next()? {
        let mut code = Cow::from(text);
        if let Some((word, rest)) = directive(text, is_c).filter(|_| unclosed.is_none()) {
            is_c |= matches!(word, "include" | "define");
            if follow(&mut open, word, rest) && !open.contains(&Branch::Never) {
                tokens.has_directives = true;
                tokens.push(number, Class::Sign, "#")?;
            }
            let (name, value) = first_word(rest);
            if word == "define" && !value.trim().is_empty() {
                code = format!("{name} = {value}").into();
            }
        }
        let unread = &mut open.contains(&Branch::Never).then(Tokens::new);
        lex(number, &code, &mut unclosed, unread.as_mut().unwrap_or(&mut tokens))?;
    }
    if let Some((closer, line)) = unclosed {
        let what = if closer == "*/" { "comment" } else { "string" };
        bail!("line {line}: this {what} is never closed");
    }
    tokens.finish()
}

/// A directive's word, and what follows. Until the file `is_c`, `# if ...` may be Python's comment.
fn directive(line: &str, is_c: bool) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix('#')?;
    let (word, rest) = first_word(line);
    let is_directive = match word {
        "ifdef" | "ifndef" | "elifdef" | "elifndef" | "endif" => true,
        "if" | "elif" | "else" | "define" => is_c || !line.starts_with(' '),
        "include" => rest.trim_start().starts_with(['<', '"']),
        _ => false,
    };
    is_directive.then_some((word, rest))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()))
}

/// Follows a directive into its branch. False if it belongs to an `#if 0`, and so leaves no doubt.
fn follow(open: &mut Vec<Branch>, word: &str, rest: &str) -> bool {
    let is_zero = rest.split('/').next().is_some_and(|condition| condition.trim() == "0");
    let branch = match word {
        "define" | "include" => return true,
        "endif" => return open.pop().is_none_or(|it| it == Branch::Unknown),
        "else" if open.last() == Some(&Branch::Never) => Branch::Always,
        _ if is_zero => Branch::Never,
        _ => Branch::Unknown,
    };
    let was_unknown = word.starts_with("el") && open.pop() == Some(Branch::Unknown);
    open.push(branch);
    was_unknown || open.last() == Some(&Branch::Unknown)
}
