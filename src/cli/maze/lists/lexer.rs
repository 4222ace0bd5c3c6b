//! Tokens, as far as JSON, Python, JavaScript, Java, C and their kin agree on them.

use super::constants::Constants;
use super::preprocessor::Preprocessor;
use crate::maze::text::{Line, Text};
use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name or a number, with any dots in it.
    Word(&'a str),
    /// A string or a character, with its escapes undone. A string of many lines is one for each.
    Quoted(&'a str),
    Open(char),
    Close,
    /// The `[]` of a type.
    Unsized,
    Comma,
    Semicolon,
    Colon,
    Assign,
    Operator(&'a str),
}

/// Calls `visit` with each token that a compiler would see, and its line.
pub fn scan(
    text: &mut Text,
    is_c: bool,
    mut visit: impl FnMut(usize, Token) -> Result<()>,
) -> Result<Constants> {
    let (mut lexer, mut constants) = (Lexer::default(), Constants::default());
    let mut preprocessor = Preprocessor::default();
    for line in text.lines()? {
        let Line { number, text } = line?;
        let directive = text.trim_start().strip_prefix('#').filter(|_| lexer.closer.is_none());
        if let Some(directive) = directive.filter(|rest| Preprocessor::knows(rest, is_c)) {
            let mut words = Vec::new();
            lexer.line(number, directive, &mut |token| {
                words.push(token.spelling());
                Ok(())
            })?;
            if !preprocessor.obey(&words, &mut constants) {
                visit(number, Token::Operator("#if"))?;
            }
            continue;
        }
        let is_live = preprocessor.is_live();
        lexer.line(number, &text, &mut |token| {
            if is_live {
                constants.see(token);
                visit(number, token)?;
            }
            Ok(())
        })?;
        constants.end_line();
    }
    match lexer.closer {
        Some(("*/", line)) => bail!("line {line}: this comment is never closed"),
        _ => Ok(constants),
    }
}

impl Token<'_> {
    /// As a word of an expression. A character becomes a quote and its code.
    pub fn spelling(self) -> String {
        match self {
            Self::Word(text) | Self::Operator(text) => text.to_owned(),
            Self::Quoted(text) => match text.parse::<char>() {
                Ok(letter) => format!("'{}", u32::from(letter)),
                Err(_) => "\"".to_owned(),
            },
            Self::Open(bracket) => bracket.to_string(),
            Self::Close => ")".to_owned(),
            Self::Unsized => "[]".to_owned(),
            Self::Comma => ",".to_owned(),
            Self::Semicolon => ";".to_owned(),
            Self::Colon => ":".to_owned(),
            Self::Assign => "=".to_owned(),
        }
    }
}

/// What starts and ends a comment or a string that can span lines.
const SPANS: [(&str, &str); 5] =
    [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("`", "`"), ("R\"(", ")\"")];
const PAIRS: [&str; 13] =
    ["==", "!=", "<=", ">=", "+=", "-=", "--", "*=", "=>", "&&", "||", "<<", "::"];

#[derive(Default)]
struct Lexer {
    /// What will end the span that is open, and the line where it started.
    closer: Option<(&'static str, usize)>,
}

type Visit<'v> = dyn FnMut(Token) -> Result<()> + 'v;

impl Lexer {
    fn line(&mut self, number: usize, line: &str, visit: &mut Visit) -> Result<()> {
        let mut rest = line;
        loop {
            if let Some((closer, _)) = self.closer {
                let (inside, after) = rest.split_once(closer).unzip();
                match (closer, inside) {
                    ("*/", _) => {}
                    (_, Some(inside)) => visit(Token::Quoted(inside))?,
                    (_, None) if rest == "\\" => visit(Token::Quoted("\n"))?,
                    (_, None) => visit(Token::Quoted(&format!("{rest}\n")))?,
                }
                let Some(after) = after else { return Ok(()) };
                (self.closer, rest) = (None, after);
            }
            rest = rest.trim_start();
            let Some(first) = rest.chars().next() else { return Ok(()) };
            if first == '#' || rest.starts_with("//") || rest.starts_with("```") {
                return Ok(());
            }
            let mut spans = SPANS.iter().filter(|_| matches!(first, '/' | '"' | '\'' | '`' | 'R'));
            if let Some(&(opener, closer)) = spans.find(|(opener, _)| rest.starts_with(opener)) {
                (self.closer, rest) = (Some((closer, number)), &rest[opener.len()..]);
            } else if let Some((inside, after)) = quoted(rest, first) {
                visit(Token::Quoted(&inside))?;
                rest = after;
            } else {
                let (token, length) = token(&line[..line.len() - rest.len()], rest, first);
                visit(token)?;
                rest = &rest[length..];
            }
        }
    }
}

/// The token that starts `rest`, and its length.
fn token<'a>(before: &str, rest: &'a str, first: char) -> (Token<'a>, usize) {
    let is_type = |after: &str| {
        before.ends_with(|last| is_in_word(last) || last == ']')
            || after.starts_with(|next: char| next.is_alphabetic() || next == '[')
    };
    let token = match first {
        ',' => Token::Comma,
        '[' if rest.strip_prefix("[]").is_some_and(is_type) => return (Token::Unsized, 2),
        '[' | '{' | '(' => Token::Open(first),
        ']' | '}' | ')' => Token::Close,
        ';' => Token::Semicolon,
        _ if is_in_word(first) => {
            let word = &rest[..word_length(rest, first)];
            return (Token::Word(word), word.len());
        }
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => {
            return (Token::Operator(&rest[..2]), 2);
        }
        ':' if rest.starts_with(":=") => return (Token::Assign, 2),
        ':' => Token::Colon,
        '=' => Token::Assign,
        _ => Token::Operator(&rest[..first.len_utf8()]),
    };
    (token, first.len_utf8())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

fn word_length(rest: &str, first: char) -> usize {
    let is_decimal = first.is_ascii_digit() && !rest.starts_with("0x");
    let is_end = |&(at, letter): &(usize, char)| {
        let is_exponent =
            is_decimal && matches!(letter, '+' | '-') && rest[..at].ends_with(['e', 'E']);
        !is_in_word(letter) && !is_exponent
    };
    rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at)
}

/// The string that starts `rest`, and what follows it. A quote that is not closed is no string.
fn quoted(rest: &str, quote: char) -> Option<(String, &str)> {
    let mut letters = rest.strip_prefix(['"', '\''])?.chars();
    let mut inside = String::new();
    loop {
        inside.push(match letters.next()? {
            letter if letter == quote => return Some((inside, letters.as_str())),
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String = letters.by_ref().take(4).collect();
                    let code = u32::from_str_radix(&digits, 16).ok();
                    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                letter if letter.is_alphanumeric() => char::REPLACEMENT_CHARACTER,
                letter => letter,
            },
            letter => letter,
        });
    }
}
