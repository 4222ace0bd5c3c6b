//! Splits lines into tokens, as far as JSON, Python, JavaScript, Java, C and their kin agree. A
//! string of several lines gives a token for each.

use super::tokens::{Class, Tokens};
use anyhow::Result;

/// What starts and ends a comment or a string that can span lines.
const QUOTES: [(&str, &str); 6] = [
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("`", "`"),
    ("R\"(", ")\""),
    ("r#\"", "\"#"),
];

/// Of a comment or a string that is not yet closed: what will close it, and its first line.
pub type Unclosed = Option<(&'static str, usize)>;

pub fn lex(line: usize, text: &str, unclosed: &mut Unclosed, out: &mut Tokens) -> Result<()> {
    let mut rest = text;
    loop {
        if let Some((closer, _)) = *unclosed {
            let (text, after) = read_quoted(rest, closer);
            if closer != "*/" {
                out.push(line, Class::Quoted, &text)?;
            }
            let Some(after) = after else { return Ok(()) };
            (*unclosed, rest) = (None, after);
        }
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return Ok(()) };
        if !first.is_ascii_digit() && first != ',' {
            if rest == "\\" || is_comment(text, rest, out.last_on(line)) {
                return Ok(());
            } else if let Some((closer, inside)) = opening_quote(rest, out.last_on(line)) {
                (*unclosed, rest) = (Some((closer, line)), inside);
                continue;
            }
        }
        let (class, length) = match first {
            '[' | '{' | '(' => (Class::Open, 1),
            ']' | '}' | ')' => (Class::Close, 1),
            _ if is_in_word(first) => (Class::Word, word_length(rest)),
            // Such as `++`, `+=` and `==`.
            '+' | '-' | '&' | '<' | '>' if rest[1..].starts_with(first) => (Class::Sign, 2),
            '!'..='~' if rest[1..].starts_with('=') => (Class::Sign, 2),
            _ => (Class::Sign, first.len_utf8()),
        };
        out.push(line, class, &rest[..length])?;
        rest = &rest[length..];
    }
}

/// Most signs that start a comment in one language are an operator in another. `last` is the token
/// before, if the line has one.
fn is_comment(line: &str, rest: &str, last: &str) -> bool {
    let count = |brackets: [char; 3]| rest.matches(brackets).count();
    match rest.as_bytes() {
        // Python's division shows in the brackets that a comment would leave open, or as `n = 7 // 2`.
        [b'/', b'/', ..] if last.ends_with(is_in_word) || last == ")" => {
            count(['(', '[', '{']) == count([')', ']', '}'])
                && !(line.contains('=') && rest[2..].trim().parse::<u32>().is_ok())
        }
        [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => true,
        // Lua's and MATLAB's.
        [b'-', b'-', ..] => matches!(last, "" | "," | "{" | "}") && !rest.contains(';'),
        [b'%', ..] => matches!(last, "" | ";"),
        _ => false,
    }
}

/// What will close the comment or string that starts `rest`, and what follows its opening.
fn opening_quote<'t>(rest: &'t str, last: &str) -> Option<(&'static str, &'t str)> {
    // A lone quote starts no string, unless a value is due: Rust's strings can span lines.
    let is_due = matches!(last, "=" | "(" | "@") || rest.ends_with('\\');
    let short = [("\"", is_due), ("'", false)].into_iter().find_map(|(quote, is_due)| {
        Some((quote, rest.strip_prefix(quote).filter(|it| is_due || it.contains(quote))?))
    });
    QUOTES.iter().find_map(|&(opener, closer)| Some((closer, rest.strip_prefix(opener)?))).or(short)
}

/// The text up to `closer`, with its escapes undone, and what follows if the line has `closer`.
fn read_quoted<'t>(mut rest: &'t str, closer: &str) -> (String, Option<&'t str>) {
    let mut text = String::new();
    while let Some(at) = memchr::memchr2(b'\\', closer.as_bytes()[0], rest.as_bytes()) {
        text.push_str(&rest[..at]);
        let coded = || char::from_u32(u32::from_str_radix(rest.get(at + 2..at + 6)?, 16).ok()?);
        let (letter, length) = match rest.as_bytes()[at..] {
            _ if rest[at..].starts_with(closer) => return (text, Some(&rest[at + closer.len()..])),
            [b'\\'] => return (text, None),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', b'u', ..] => coded().map_or(('\\', 1), |letter| (letter, 6)),
            [b'\\', sign @ (b'\\' | b'"' | b'\'' | b'/'), ..] => (sign.into(), 2),
            _ => (rest.as_bytes()[at].into(), 1),
        };
        text.push(letter);
        rest = &rest[at + length..];
    }
    // Where a quote was wrongly taken to start a string, the harm ends with the line.
    (text + rest + "\n", (closer == "'" || closer == "\"" && rest.ends_with(';')).then_some(""))
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

/// `1.0e+00` and `Cell::Wall` are one word each.
fn word_length(rest: &str) -> usize {
    let goes_on = |&(at, letter): &(usize, char)| match letter {
        '+' | '-' => {
            rest[..at].strip_suffix(['e', 'E']).is_some_and(|it| it.parse::<f32>().is_ok())
        }
        ':' => rest[at..].starts_with("::") || rest[..at].ends_with(':'),
        _ => is_in_word(letter),
    };
    rest.char_indices().find(|letter| !goes_on(letter)).map_or(rest.len(), |(at, _)| at)
}
