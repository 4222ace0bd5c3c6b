//! The program that is checked, as something to run on any maze.

use super::notation::Notation;
use super::plain::{Reference, offset, stored, turns};
use super::recorder::{Mode, Recorder, Recording};
use crate::worst_case::Setting;
use anyhow::{Result, ensure};
use ringmaze::Cell;

/// It is given a maze as a wall or none for each cell, row by row.
pub struct Subject<'a> {
    pub recorder: Recorder<'a>,
    pub notation: Notation,
    pub reference: Reference,
    pub own_walls: Vec<bool>,
    /// The cells that keep the value that the program gave them: its border, and marks of its ends.
    pub kept: Vec<bool>,
}

impl Subject<'_> {
    pub fn setting(&self) -> &Setting {
        &self.reference.setting
    }

    /// Makes `walls` a maze that the program can be given.
    pub fn admit(&self, mut walls: Vec<bool>) -> Vec<bool> {
        let setting = self.setting();
        let ends = [Some(setting.start), setting.goal.filter(|&it| self.kept[setting.index(it)])];
        walls.iter_mut().zip(&setting.always_walls).for_each(|(wall, always)| *wall |= always);
        ends.into_iter().flatten().for_each(|end| walls[setting.index(end)] = false);
        walls
    }

    /// The maze with no walls but these, and those that every maze has.
    pub fn with_walls(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<bool> {
        let mut walls = vec![false; self.kept.len()];
        let inside = cells.into_iter().filter(|&cell| self.setting().can_open(cell));
        inside.for_each(|cell| walls[self.setting().index(cell)] = true);
        self.admit(walls)
    }

    /// The neighbours of a cell that are open in some maze.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.setting().order.neighbours(cell).filter(|&next| self.setting().can_open(next))
    }

    /// Those within a row and a column of `middle`, if they are open in some maze.
    pub fn block_around(&self, middle: Cell) -> Vec<Cell> {
        let is_near = |&cell: &Cell| matches!(offset(middle, cell), (-1..=1, -1..=1));
        self.cells().filter(is_near).filter(|&cell| self.setting().can_open(cell)).collect()
    }

    /// A maze as the program writes it.
    pub fn values(&self, walls: &[bool]) -> Vec<i32> {
        let Notation { ref own, open, wall } = self.notation;
        let value =
            |at: usize| if self.kept[at] { own[at] } else { [open, wall][usize::from(walls[at])] };
        (0..own.len()).map(value).collect()
    }

    pub fn run(&self, walls: &[bool], mode: Mode) -> Result<Recording> {
        let (recording, start) =
            (self.recorder.run(&self.values(walls), mode)?, self.setting().start);
        let is_untouched = recording.changed().iter().all(|&cell| cell == start);
        ensure!(is_untouched, self.recorder.parts.maze.is_written());
        let is_same = stored(&recording.events()).next().is_none_or(|first| first == start);
        ensure!(is_same, "it starts from {start} in one maze, and from elsewhere in another");
        Ok(recording)
    }

    /// Runs it on a queue or stack like its own, but never full.
    pub fn run_unlimited(&self, walls: &[bool]) -> Result<Recording> {
        self.run(walls, Mode::Unlimited { is_stack: self.reference.is_stack })
    }

    /// The neighbours that it stores when it takes `cell` in an open maze, and any other cells.
    pub fn steps_from(&self, cell: Cell) -> Result<Vec<Cell>> {
        let events = self.run(&self.with_walls([]), Mode::OneTurn(cell))?.events();
        Ok(turns(&events).next().map_or(Vec::new(), |turn| turn.stored))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = self.setting().size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// The first and the last cell that are open in some maze.
    pub fn corners(&self) -> [Cell; 2] {
        let open = || self.cells().filter(|&cell| self.setting().can_open(cell));
        [open().next(), open().last()].map(Option::unwrap_or_default)
    }
}
