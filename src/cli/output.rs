//! What the commands share in printing.

use serde::Serialize;
use std::io::{self, Write};

/// The terminal's rows and columns, or a page's if the output goes elsewhere.
pub fn screen() -> (usize, usize) {
    let (rows, cols) = console::Term::stdout().size_checked().unwrap_or((80, 80));
    (rows.into(), cols.into())
}

pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Such as "1 slot" or "1,024 slots".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}
