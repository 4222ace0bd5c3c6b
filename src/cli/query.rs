//! The arguments that `solve`, `size` and `trace` share: a maze, and how to read it.

use crate::maze::{Ends, InputFile, MazeFile, ReadFlags, Wanted, WrittenArray};
use crate::output::escaped;
use anyhow::{Context, Result};
use ringmaze::{Cell, Grid, Rules};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Query {
    /// The maze: a drawing, a table, lists in a program, a picture, fences or wall masks. `-`
    /// is standard input
    pub file: PathBuf,
    #[command(flatten)]
    flags: ReadFlags,
}

impl Query {
    /// The file's name in messages.
    pub fn name(&self) -> String {
        if *self.file == *"-" { "standard input".to_owned() } else { escaped(self.file.display()) }
    }

    /// Reads the maze, and says how on standard error.
    pub fn read(&self, wanted: Wanted) -> Result<MazeFile> {
        self.read_under(Rules::NONE, wanted)
    }

    /// The steps in a hint follow `rules`.
    pub fn read_under(&self, rules: Rules, wanted: Wanted) -> Result<MazeFile> {
        let read = |mut file| MazeFile::read(&mut file, &self.flags, wanted, rules);
        let maze = InputFile::open(&self.file).and_then(read).with_context(|| self.name())?;
        // The answer is still worth having with standard error gone.
        let say = |kind: &str, text: &str| {
            _ = writeln!(io::stderr(), "ringmaze: {kind}: {}", escaped(text))
        };
        maze.warnings.iter().for_each(|warning| say("warning", warning));
        say(&self.name(), &maze.summary());
        maze.hint.iter().for_each(|hint| say("hint", hint));
        Ok(maze)
    }
}

/// The array that an answer is for, as keys of its JSON. Both are null for a file with no program.
#[derive(Default, Serialize)]
pub struct Source {
    array: Option<String>,
    array_line: Option<usize>,
}

impl Source {
    pub fn of(maze: &MazeFile) -> Self {
        let keys = |WrittenArray { name, line }| Self { array: name, array_line: Some(line) };
        maze.array().cloned().map(keys).unwrap_or_default()
    }

    /// What an answer in words starts with.
    pub fn lead(&self) -> String {
        match (&self.array, self.array_line) {
            (Some(name), Some(line)) => format!("`{}`, as written on line {line}: ", escaped(name)),
            (None, Some(line)) => format!("The array, as written on line {line}: "),
            (_, None) => String::new(),
        }
    }
}

/// A sentence on the ends that are walls, as both corners are in a maze with a border.
pub fn walled_ends(grid: &Grid, ends: &Ends) -> Option<&'static str> {
    let are_walls =
        |cells: &[Cell]| !cells.is_empty() && !cells.iter().any(|&cell| grid.is_open(cell));
    match [are_walls(&ends.starts), are_walls(&ends.goals)] {
        [false, false] => None,
        [true, false] => Some("The start is a wall: --start chooses another."),
        [false, true] => Some("The goal is a wall: --goal chooses another."),
        [true, true] => Some("Both ends are walls: --start and --goal choose others."),
    }
}
