//! What a file writes in a cell.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CellSymbol {
    Number(i32),
    /// A character or a word.
    Text(String),
}

impl CellSymbol {
    /// `1`, `1.0`, `1e+00` and `True` are one symbol. So are a blank cell and a space.
    pub fn new(word: &str) -> Self {
        let truth = || ["false", "true"].iter().position(|name| word.eq_ignore_ascii_case(name));
        let number =
            whole_number(word).filter(|_| !is_digit_run(word)).or_else(|| Some(truth()? as i32));
        let text = if word.is_empty() { " " } else { word };
        number.map_or_else(|| Self::Text(text.to_owned()), Self::Number)
    }

    pub fn of(letter: char) -> Self {
        Self::new(letter.encode_utf8(&mut [0; 4]))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// Whether it is one of these characters, none of which is a digit.
    pub fn is_among(&self, letters: &str) -> bool {
        matches!(self, Self::Text(text) if text.chars().count() == 1 && letters.contains(text))
    }

    pub fn is_digit_run(&self) -> bool {
        matches!(self, Self::Text(text) if is_digit_run(text))
    }

    /// As a flag's value.
    pub fn word(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

/// Such as `01`, which could be one cell or several.
fn is_digit_run(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..])
}

pub fn whole_number(word: &str) -> Option<i32> {
    let number: f64 = word.parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}

impl fmt::Display for CellSymbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "'{}'", excerpt(text)),
        }
    }
}

/// Enough of a file's words to find them by, with nothing that a terminal would obey or hide.
pub fn excerpt(words: &str) -> String {
    let shown = |letter: char| match letter {
        '\'' | '"' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    words.chars().take(24).map(shown).collect()
}

/// The first few of `items`, between commas.
pub fn listing<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    listing_with(", ", items)
}

pub fn listing_with<T: fmt::Display>(between: &str, items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(6).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(between),
        more => format!("{} and {more} more", shown.join(between)),
    }
}
