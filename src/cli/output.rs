//! What the commands share in printing.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};

/// The terminal's rows and columns, or a page's if the output goes elsewhere.
pub fn screen() -> (usize, usize) {
    let (rows, cols) = console::Term::stdout().size_checked().unwrap_or((80, 80));
    (rows.into(), cols.into())
}

/// Drawn on standard error if that is a terminal, and cleared at the end.
pub fn progress_bar(steps: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    Ok(ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// As [`progress_bar`], for work of no known length.
pub fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    spinner.with_finish(ProgressFinish::AndClear)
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

/// Text from a file or a file's name, with nothing that a terminal would obey: ESC is `\u{1b}`.
pub fn escaped(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        // Those beyond ASCII reorder the text around them.
        if letter.is_control()
            || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// As [`escaped`], but it keeps the lines and tabs of a message such as a compiler's.
pub fn escaped_lines(text: impl Display) -> String {
    let line = |line: &str| line.split('\t').map(escaped).collect::<Vec<_>>().join("\t");
    text.to_string().replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n")
}
