//! The program that is checked, as something to run on any maze.

use super::reference::Reference;
use crate::program::{
    FoundMaze, Mazes, Mode, Recorder, Recording, Search, enqueued, offset, passes, refuse,
};
use crate::worst_case::Setting;
use anyhow::Result;
use ringmaze::Cell;

/// The mode in which a search is studied. A queue that is never full hides nothing.
pub const UNLIMITED: Mode = Mode::Merging { shows_empty: false };

/// What to tell the author of another kind of search.
pub const SLOT_FOR_EACH: &str =
    "give its queue a slot for each cell, which is enough if no cell is enqueued twice";

/// It is given a maze as a wall or none for each cell, row by row.
pub struct Subject<'a> {
    pub search: &'a Search<'a>,
    pub maze: FoundMaze,
    pub reference: Reference,
    pub own_walls: Vec<bool>,
    /// Walls that every maze keeps, as the program would start on them if they were open.
    pub rival_starts: Vec<usize>,
}

impl Subject<'_> {
    pub fn setting(&self) -> &Setting {
        &self.reference.setting
    }

    pub fn mazes(&self) -> &Mazes {
        &self.maze.mazes
    }

    pub fn recorder(&self) -> &Recorder<'_> {
        &self.search.recorder
    }

    /// Makes `walls` a maze that the program can be given.
    pub fn admit(&self, mut walls: Vec<bool>) -> Vec<bool> {
        let setting = self.setting();
        let marked_goal = setting.goal.filter(|&it| self.mazes().kept[setting.index(it)]);
        walls.iter_mut().zip(&setting.always_walls).for_each(|(wall, always)| *wall |= always);
        self.rival_starts.iter().for_each(|&index| walls[index] = true);
        marked_goal
            .into_iter()
            .chain([setting.start])
            .for_each(|end| walls[setting.index(end)] = false);
        walls
    }

    /// The maze with no walls but these, and those that every maze has.
    pub fn with_walls(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<bool> {
        let mut walls = vec![false; self.own_walls.len()];
        let inside = cells.into_iter().filter(|&cell| self.setting().can_open(cell));
        inside.for_each(|cell| walls[self.setting().index(cell)] = true);
        self.admit(walls)
    }

    /// The neighbours of a cell that are open in some maze.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.setting().order.neighbours(cell).filter(|&next| self.setting().can_open(next))
    }

    /// The cells within a row and a column of `middle` that are open in some maze.
    pub fn block_around(&self, middle: Cell) -> Vec<Cell> {
        self.setting()
            .open_cells()
            .filter(|&it| matches!(offset(middle, it), (-1..=1, -1..=1)))
            .collect()
    }

    /// Runs it with any values in its table, or with its own if there are none.
    pub fn run_on(&self, values: &[i32], mode: Mode) -> Result<Recording> {
        self.maze.run(self.recorder(), values, mode)
    }

    /// Refuses the program if it does not search this very maze from its usual start.
    pub fn run(&self, walls: &[bool], mode: Mode) -> Result<Recording> {
        let (values, table, start) =
            (self.mazes().values(walls), &self.mazes().table, self.setting().start);
        let recording = self.run_on(&values, mode)?;
        let Some(first) = enqueued(&recording.events()).next() else { return Ok(recording) };
        if first != start {
            refuse!("it starts from {start} in one maze, and from {first} in another";
                "give it a fixed start, or see `ringmaze worst` for a ring that does for each");
        }
        let searched = table.decode(&recording.run.maze());
        if table
            .cells()
            .zip(values.iter().zip(&searched))
            .any(|(cell, (a, b))| a != b && cell != start)
        {
            refuse!(
                "it loads or builds its own maze in `{}` as it runs, so no other can be tried",
                table.symbol.name;
                "put all the walls in the initializer"
            );
        }
        Ok(recording)
    }

    /// Runs it on a queue or stack like its own, but never full.
    pub fn run_unlimited(&self, walls: &[bool]) -> Result<Recording> {
        self.run(walls, Mode::Unlimited { is_stack: self.reference.is_stack })
    }

    /// The cells that it enqueues when it has dequeued `cell` in an open maze.
    pub fn steps_from(&self, cell: Cell) -> Result<Vec<Cell>> {
        let events = self.run(&self.with_walls([]), Mode::OnePass(cell))?.events();
        Ok(passes(&events).next().map_or(Vec::new(), |pass| pass.enqueued))
    }

    /// The first and the last cell that are open in some maze.
    pub fn corners(&self) -> [Cell; 2] {
        let open = || self.setting().open_cells();
        [open().next(), open().last()].map(Option::unwrap_or_default)
    }
}
