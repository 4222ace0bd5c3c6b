//! Integer expressions, with C's operators and precedence.

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["|"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// `None` if these words are anything but numbers, operators and parentheses, or overflow.
pub fn value(mut words: &[&str]) -> Option<i64> {
    binary(&mut words, 0).filter(|_| words.is_empty())
}

fn binary(words: &mut &[&str], level: usize) -> Option<i64> {
    let Some(operators) = LEVELS.get(level) else { return unary(words) };
    let mut left = binary(words, level + 1)?;
    while words.first().is_some_and(|word| operators.contains(word)) {
        let operator = *words.split_off_first()?;
        let right = binary(words, level + 1)?;
        left = match operator {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "|" => left | right,
            "&" => left & right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            "<=" => (left <= right).into(),
            ">" => (left > right).into(),
            ">=" => (left >= right).into(),
            "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?)?,
            "+" => left.checked_add(right)?,
            "-" => left.checked_sub(right)?,
            "*" => left.checked_mul(right)?,
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        };
    }
    Some(left)
}

fn unary(words: &mut &[&str]) -> Option<i64> {
    match *words.split_off_first()? {
        "+" => unary(words),
        "-" => unary(words)?.checked_neg(),
        "!" => Some((unary(words)? == 0).into()),
        "(" => binary(words, 0).filter(|_| words.split_off_first() == Some(&")")),
        word => literal(word),
    }
}

fn literal(word: &str) -> Option<i64> {
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&word[2..], 16).ok(),
        [b'0', ..] => i64::from_str_radix(word, 8).ok(),
        _ => word.parse().ok(),
    }
}
