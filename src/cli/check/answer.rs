//! What `check` prints, as text and as JSON.

use super::capacity::QueueKind;
use crate::program::Mazes;
use serde::Serialize;

pub struct Verdict {
    /// Whole lines, to follow the file's name.
    pub text: String,
    pub answer: Answer,
}

/// docs/sizing.md describes the keys. One that is not known is null.
#[derive(Default, Serialize)]
pub struct Answer {
    pub order: Option<String>,
    pub start: Option<[u32; 2]>,
    pub goal: Option<[u32; 2]>,
    pub array: String,
    pub queue: Option<QueueKind>,
    pub slots: Option<usize>,
    pub needs: Option<usize>,
    pub worst: Option<usize>,
    pub safe: Option<usize>,
    pub any_start: Option<bool>,
    pub proved: bool,
    pub advice: Option<usize>,
    pub fault: Option<String>,
    pub maze: Option<Vec<String>>,
    pub other_arrays: Vec<String>,
}

/// A maze as rows of the program's own values if those are digits, and else of 0 for open and 1.
pub fn rows_of_digits(mazes: &Mazes, values: &[i32]) -> Vec<String> {
    let own: Option<Vec<char>> =
        values.iter().map(|&value| char::from_digit(value.cast_unsigned(), 10)).collect();
    let digit = |(&value, &is_closed)| if is_closed || value == mazes.wall { '1' } else { '0' };
    let digits = own.unwrap_or_else(|| values.iter().zip(&mazes.closed).map(digit).collect());
    digits.chunks(mazes.table.size.1 as usize).map(String::from_iter).collect()
}
