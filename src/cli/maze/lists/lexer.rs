//! Splits lines into tokens, as far as JSON, Python, JavaScript, Java, C and their kin agree.

use super::tokens::{Class, Token};
use anyhow::{Result, bail};
use std::mem;

/// What the languages disagree on.
#[derive(Clone, Copy, Default)]
pub struct Syntax {
    /// `//` always starts a comment, and a word before a name declares it.
    pub is_c_like: bool,
    /// It is C or C++, by its directives.
    pub is_c: bool,
    /// Only then is `# if` more than a comment.
    pub has_endif: bool,
}

/// What starts and ends a comment or a string that can span lines, and whether it has escapes.
const SPANS: [(&str, &str, bool); 7] = [
    ("/*", "*/", false),
    ("\"\"\"", "\"\"\"", true),
    ("'''", "'''", true),
    ("`", "`", true),
    ("R\"(", ")\"", false),
    ("r#\"", "\"#", false),
    ("@\"", "\"", false),
];
const SIGNS: [&str; 25] = [
    "<<=", ">>=", "//=", "**=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", ":=", "++", "--", "=>", "&&", "||", "<<", ">>", "//",
];

#[derive(Default)]
pub struct Lexer {
    pub syntax: Syntax,
    /// The last token, or the string that is being read.
    token: Token,
    /// Of the span that is open: its end, whether it has escapes, and its first line.
    span: Option<(&'static str, bool, usize)>,
    /// Whether the last line ended in a backslash.
    is_continued: bool,
    is_in_line_comment: bool,
    /// For the next token.
    indent: Option<bool>,
}

impl Lexer {
    /// Whether the next line goes on with the last.
    pub fn is_mid_line(&self) -> bool {
        self.span.is_some() || self.is_continued
    }

    pub fn finish(&self) -> Result<()> {
        match self.span {
            Some(("*/", _, line)) => bail!("line {line}: this comment is never closed"),
            Some((.., line)) => bail!("line {line}: this string is never closed"),
            None => Ok(()),
        }
    }

    /// Calls `visit` with each token that ends on this line, and the line where it starts.
    pub fn line(
        &mut self,
        number: usize,
        line: &str,
        mut visit: impl FnMut(usize, &Token) -> Result<()>,
    ) -> Result<()> {
        if !self.is_mid_line() {
            (self.indent, self.is_in_line_comment) = (Some(line.starts_with([' ', '\t'])), false);
        }
        let (mut rest, mut has_code) = (line, false);
        while !self.is_in_line_comment {
            let mut start = number;
            if let Some((closer, has_escapes, first_line)) = self.span {
                let Some(after) = self.read_span(rest, closer, has_escapes) else { break };
                (self.span, rest, start) = (None, after, first_line);
                if closer == "*/" {
                    continue;
                }
            } else {
                rest = rest.trim_start();
                let Some(first) = rest.chars().next().filter(|_| rest != "\\") else { break };
                if !first.is_ascii_digit() && first != ',' {
                    self.is_in_line_comment = self.starts_comment(rest, has_code);
                    if self.is_in_line_comment || self.opens_span(&mut rest, number) {
                        continue;
                    }
                }
                rest = self.read_plain(rest, first);
            }
            self.token.indent = self.indent.take();
            has_code |= matches!(self.token.code(), "=" | "(");
            visit(start, &self.token)?;
        }
        self.is_continued = line.ends_with('\\') && (self.syntax.is_c || !self.is_in_line_comment);
        Ok(())
    }

    /// `has_code` if `=` or `(` is earlier on the line.
    fn starts_comment(&self, rest: &str, has_code: bool) -> bool {
        let (is_first, last) = (self.indent.is_some(), self.token.code());
        if let Some(after) = rest.strip_prefix("//") {
            // In Python, it divides.
            let is_operand = self.token.class == Class::Word || last == ")" || last == "]";
            let is_words = !after.trim_start().starts_with(|c: char| c.is_numeric() || c == '(');
            let could_divide = is_operand && (!is_words || has_code && last != "]");
            return self.syntax.is_c_like || is_first || !could_divide;
        }
        let is_lua = !self.syntax.is_c_like && (is_first || matches!(last, "," | "{" | "}"));
        let is_matlab = last == ";" || is_first && !self.syntax.is_c && last != "\"";
        let starts = [("#", true), ("```", true), ("--", is_lua), ("%", is_matlab)];
        starts.iter().any(|&(start, is_comment)| is_comment && rest.starts_with(start))
    }

    /// Steps into the comment or string that starts `rest`, if one does.
    fn opens_span(&mut self, rest: &mut &str, number: usize) -> bool {
        let prefixed =
            rest.strip_prefix(['b', 'r', 'u', 'L']).filter(|r| r.starts_with(['"', '\'']));
        let text = prefixed.unwrap_or(rest);
        // A quote that is not closed is no string, unless a value is due, as Rust allows.
        let is_due = matches!(self.token.code(), "=" | "(") || text.ends_with('\\');
        let is_string = |quote: &&str| {
            text.strip_prefix(quote).is_some_and(|r| r.contains(quote) || is_due && *quote == "\"")
        };
        let quote = || ["\"", "'"].into_iter().find(is_string).map(|quote| (quote, quote, true));
        let span = SPANS.into_iter().find(|(opener, ..)| text.starts_with(opener)).or_else(quote);
        let Some((opener, closer, has_escapes)) = span else { return false };
        self.span = Some((closer, has_escapes && !rest.starts_with('r'), number));
        if closer != "*/" {
            self.token.class = Class::Quoted;
            self.token.text.clear();
        }
        *rest = &text[opener.len()..];
        true
    }

    /// What follows the span, if it ends on this line.
    fn read_span<'t>(&mut self, mut rest: &'t str, closer: &str, escapes: bool) -> Option<&'t str> {
        if closer == "*/" {
            return rest.split_once(closer).map(|(_, after)| after);
        }
        let text = &mut self.token.text;
        while let Some(at) = memchr::memchr2(b'\\', closer.as_bytes()[0], rest.as_bytes()) {
            text.push_str(&rest[..at]);
            if let Some(after) = rest[at..].strip_prefix(closer) {
                return Some(after);
            }
            let sign = char::from(rest.as_bytes()[at]);
            rest = &rest[at + 1..];
            text.push(if sign == '\\' && escapes { unescape(&mut rest)? } else { sign });
        }
        text.extend([rest, "\n"]);
        // Where a quote was taken for a string's wrongly, the harm ends with the line.
        (closer == "'" || closer == "\"" && rest.ends_with(';')).then_some("")
    }

    fn read_plain<'t>(&mut self, rest: &'t str, first: char) -> &'t str {
        let sign = || SIGNS.iter().find(|sign| rest.starts_with(**sign)).map(|sign| sign.len());
        let (class, length) = match first {
            ',' => (Class::Sign, 1),
            '[' | '{' | '(' => (Class::Open, 1),
            ']' | '}' | ')' => (Class::Close, 1),
            _ if is_in_word(first) => (Class::Word, word_length(rest, first)),
            _ => (Class::Sign, sign().unwrap_or(first.len_utf8())),
        };
        let (text, after) = rest.split_at(length);
        self.token.class = class;
        self.token.text.clear();
        self.token.text.push_str(text);
        after
    }
}

/// Takes what follows a backslash. `None` at the end of a line, which then goes on.
fn unescape(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    let (skip, radix, most) = match first {
        '0'..='7' => (0, 8, 3),
        'x' => (1, 16, 2),
        'u' => (1, 16, 4),
        _ => (first.len_utf8(), 10, 0),
    };
    let length = rest[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
    let digits = &mem::replace(rest, &rest[skip + length..])[skip..skip + length];
    let coded = u32::from_str_radix(digits, radix).ok().and_then(char::from_u32);
    Some(match first {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        _ if first.is_alphanumeric() => coded.unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => first,
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

fn word_length(rest: &str, first: char) -> usize {
    let is_decimal = first.is_ascii_digit() && !rest.starts_with("0x") && !rest.starts_with("0X");
    let goes_on = |&(at, letter): &(usize, char)| match letter {
        '+' | '-' => is_decimal && rest[..at].ends_with(['e', 'E']),
        ':' => !is_decimal && (rest[at..].starts_with("::") || rest[..at].ends_with(':')),
        _ => is_in_word(letter),
    };
    rest.char_indices().find(|letter| !goes_on(letter)).map_or(rest.len(), |(at, _)| at)
}
