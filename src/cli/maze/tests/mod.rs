mod examples;
mod fuzz;
mod hints;
mod pictures;
mod programs;
mod refusals;
mod spellings;

use super::{InputFile, MazeFile, ReadFlags, Wanted};
use clap::Parser;
use ringmaze::{Cell, Rules};
use std::io::Cursor;

/// The sketch of the maze that most examples spell.
const SMALL: &str = ".#./..# 0,0 1,2";

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    flags: ReadFlags,
}

/// With `flags` as a shell would split them.
fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Result<MazeFile, String> {
    let words = shlex::split(&format!("ringmaze {flags}")).unwrap();
    let Flags { flags } = Flags::try_parse_from(words).unwrap();
    let file = &mut InputFile::new(Cursor::new(bytes.as_ref().to_vec()), Vec::new());
    MazeFile::read(file, &flags, Wanted::Both, Rules::NONE).map_err(|error| format!("{error:#}"))
}

/// Rows of `#` and `.` between slashes, then the starts and the goals.
fn sketch(maze: MazeFile) -> String {
    let cols = maze.size().1 as usize;
    let letters: Vec<u8> = (0..maze.grid.cells.len())
        .map(|at| b".#"[usize::from(maze.is_wall(maze.grid.cell(at)))])
        .collect();
    let rows: Vec<_> = letters.chunks(cols).map(String::from_utf8_lossy).collect();
    let cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join("+");
    format!("{} {} {}", rows.join("/"), cells(&maze.ends.starts), cells(&maze.ends.goals))
}

/// The ways in which editors save the same text.
fn savings(text: &str) -> [Vec<u8>; 6] {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
    ]
}

/// Checks every case before it fails, so that one run shows all that is wrong.
#[track_caller]
fn assert_sketches<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>) {
    let mut faults = String::new();
    for (text, flags, expected) in cases {
        let mut results = savings(text).into_iter().map(|saved| read(saved, flags).map(sketch));
        if let Some(wrong) = results.find(|found| found.as_deref() != Ok(expected)) {
            faults += &format!("\n{text:?} {flags}\n  is {wrong:?}, not {expected}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

/// Each text is refused, with an error that has its phrase.
#[track_caller]
fn assert_refusals<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mut faults = String::new();
    for (text, phrase) in cases {
        let result = read(text, "").map(sketch);
        if !result.as_ref().is_err_and(|error| error.contains(phrase)) {
            faults += &format!("\n{text:?}: {result:?}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}
