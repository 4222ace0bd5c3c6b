//! Constant expressions, as far as the languages give them the same value.

use super::tokens::{Class, Token};
use anyhow::{Context, Result, bail};

/// The most tokens in one.
pub const MAX_TOKENS: usize = 128;

/// From the loosest to the tightest. Those with `=`, `<` or `>` alone and the logic are C's only.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "//", "%"],
];

#[derive(Clone, PartialEq)]
pub enum Value {
    Number(i64),
    Text(String),
}

impl Value {
    pub fn into_word(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text,
        }
    }
}

/// The error for an expression that is wrong in itself, and not by a name in it.
#[derive(Debug)]
pub struct NotConstant;

impl std::fmt::Display for NotConstant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("it is no constant")
    }
}

type Lookup<'a> = &'a dyn Fn(&Token) -> Result<Value>;

/// Reads no more than [`MAX_TOKENS`].
pub fn value<'a>(
    tokens: impl Iterator<Item = &'a Token>,
    is_c: bool,
    lookup: Lookup,
) -> Result<Value> {
    let tokens: Vec<&Token> = tokens.take(MAX_TOKENS + 1).collect();
    let is_unsigned = |token: &&Token| !token.is_name() && token.code().contains(['u', 'U']);
    let has_unsigned = tokens.iter().any(is_unsigned);
    let mut parser = Parser { rest: &tokens, is_c, has_unsigned, lookup };
    let value = parser.binary(0)?;
    let is_one = !tokens.iter().rev().skip(1).any(|token| token.has_comma);
    (is_one && parser.rest.is_empty() && tokens.len() <= MAX_TOKENS)
        .then_some(value)
        .context(NotConstant)
}

struct Parser<'a> {
    rest: &'a [&'a Token],
    is_c: bool,
    /// Then a negative number may not stay negative.
    has_unsigned: bool,
    lookup: Lookup<'a>,
}

impl Parser<'_> {
    fn peek(&self) -> &str {
        self.rest.first().map_or("", |token| token.code())
    }

    fn binary(&mut self, loosest: usize) -> Result<Value> {
        let mut left = self.unary()?;
        while let Some(level) = (loosest..10).find(|&level| LEVELS[level].contains(&self.peek())) {
            let operator = self.rest.split_off_first().context(NotConstant)?.code();
            let right = self.binary(level + 1)?;
            left = self.apply(&left, operator, &right).context(NotConstant)?;
        }
        Ok(left)
    }

    fn apply(&self, left: &Value, operator: &str, right: &Value) -> Option<Value> {
        let (&Value::Number(a), &Value::Number(b)) = (left, right) else { return None };
        let is_whole = |rest: i64| self.is_c || a >= 0 && b > 0 && (operator != "/" || rest == 0);
        let number = match operator {
            "|" => a | b,
            "^" => a ^ b,
            "&" => a & b,
            "<<" => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?)?,
            ">>" => a.checked_shr(b.try_into().ok()?)?,
            "+" => a.checked_add(b)?,
            "-" => a.checked_sub(b)?,
            "*" => a.checked_mul(b)?,
            "/" | "//" => a.checked_rem(b).filter(|&rest| is_whole(rest)).map(|_| a / b)?,
            "%" => a.checked_rem(b).filter(|&rest| is_whole(rest))?,
            _ if !self.is_c => return None,
            "||" => (a != 0 || b != 0).into(),
            "&&" => (a != 0 && b != 0).into(),
            "!=" => (a != b).into(),
            _ => operator.contains(['<', '=', '>'][(a.cmp(&b) as i8 + 1) as usize]).into(),
        };
        // Beyond 32 bits, the languages part.
        i32::try_from(number).ok().filter(|&n| n >= 0 || !self.has_unsigned)?;
        Some(Value::Number(number))
    }

    fn unary(&mut self) -> Result<Value> {
        let token = self.rest.split_off_first().context(NotConstant)?;
        let (left, operator) = match token.code() {
            sign @ ("+" | "-") => (0, sign),
            "~" => (-1, "-"),
            "!" => (0, "=="),
            "(" => {
                let value = self.binary(0)?;
                let closer = self.rest.split_off_first().filter(|token| token.code() == ")");
                return closer.map(|_| value).context(NotConstant);
            }
            "true" | "True" | "np.True_" => return Ok(Value::Number(1)),
            "false" | "False" | "np.False_" => return Ok(Value::Number(0)),
            // As NumPy prints a number: `np.int64(0)`.
            call if self.peek() == "(" => {
                let types = ["np.int", "np.uint", "np.float", "np.str_"];
                let is_plain = types.iter().any(|name| call.starts_with(name));
                return if is_plain { self.unary() } else { bail!(NotConstant) };
            }
            _ if token.class == Class::Quoted => return Ok(Value::Text(token.text.clone())),
            _ if token.is_name() => return (self.lookup)(token),
            word => return number(word).map(Value::Number).context(NotConstant),
        };
        let right = self.unary()?;
        self.apply(&Value::Number(left), operator, &right).context(NotConstant)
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
