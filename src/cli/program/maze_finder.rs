//! Finds a program's maze by putting other values in each of its tables.
//!
//! The maze is the table whose walls alone decide where the search goes. So a wall that is put in
//! it must keep the search out of that cell, which rules out an unused table and a table of steps.
//! And with all of it open no wall may be left, which rules out a table of visited cells.

use super::events::{Event, are_neighbours, dequeued, enqueued, passes};
use super::finder::{Search, names};
use super::mazes::Mazes;
use super::notation::Progress;
use super::outline::LARGEST_ARRAY;
use super::recorder::{Finish, Given, Mode, Recorder, Recording};
use super::refusal::refuse;
use super::table::Table;
use anyhow::Result;
use ringmaze::{Cell, Order};
use std::collections::HashSet;

/// How many cells each experiment is made on.
const SAMPLES: usize = 3;

/// A table whose walls stop the search.
#[derive(Clone)]
pub struct FoundMaze {
    pub mazes: Mazes,
    /// Which of a point's fields are its row and its column.
    pub fields: [usize; 2],
    /// Whether it has walls of its own, or the user named it. If not, it may mark visited cells.
    pub looks_like_maze: bool,
    is_named: bool,
    /// Some cells that the search avoids even when the whole table is open.
    avoided: Vec<Cell>,
    /// How many of its cells the search enters, then or on the program's own maze.
    entered: usize,
    /// The last row and the last column that the search then reaches, if the run went that far.
    pub farthest: Option<Cell>,
}

impl FoundMaze {
    /// Refuses a tie, and a table that does not hold all the walls.
    pub fn only(found: &[Self]) -> Result<&Self> {
        let tables = names(found.iter().map(|maze| &maze.mazes.table.symbol));
        match found {
            [maze] => maze.check_has_all_walls(&maze.avoided).and(Ok(maze)),
            _ if found[0].avoided.is_empty() => {
                refuse!("{tables} could each be the maze"; "name it with --maze")
            }
            _ => refuse!("{tables} each hold only some of the walls"; "keep them all in one table"),
        }
    }

    /// One `avoided` cell is taken for a mistake in the search, and more for walls from elsewhere.
    /// So is one, if the table was named, as no other has then been tried.
    pub fn check_has_all_walls(&self, avoided: &[Cell]) -> Result<()> {
        if let Some(cell) = avoided.get(usize::from(self.looks_like_maze && !self.is_named)) {
            refuse!(
                "the search avoids {cell}, though that cell is open in `{}`",
                self.mazes.table.symbol.name;
                "if that is meant, keep all the walls in one global table"
            );
        }
        Ok(())
    }

    pub fn run(&self, recorder: &Recorder, values: &[i32], mode: Mode) -> Result<Recording> {
        recorder.run(Some(Given { table: &self.mazes.table, fields: self.fields, values }), mode)
    }

    /// Some cells that are open in `values`, but that the search steps round. A mistyped bound
    /// closes a cell from one side only, so in what looks like a maze it takes two.
    pub fn avoided_cells(
        &self,
        recorder: &Recorder,
        values: &[i32],
        run: &Recording,
    ) -> Result<Vec<Cell>> {
        let Mazes { table, open, kept, .. } = &self.mazes;
        let (events, least) = (run.events(), 1 + usize::from(self.looks_like_maze));
        let entered: HashSet<Cell> = enqueued(&events).collect();
        // The start is enqueued with no test, so it may lie beyond such a bound.
        let left: HashSet<Cell> = dequeued(&events).skip(least - 1).collect();
        let sides = |cell| Order::DURL.neighbours(cell).filter(|it| left.contains(it));
        // An index past the end of a row marks a cell of the next, which is then never enqueued.
        let is_sound = run.bad_index().is_none();
        let suspects = table.cells().enumerate().filter(|&(index, cell)| {
            let is_open = is_sound && values[index] == *open && !kept[index];
            is_open && !entered.contains(&cell) && sides(cell).count() >= least
        });
        let mut avoided = Vec::new();
        for (_, cell) in suspects.take(SAMPLES) {
            // A cell may also be dequeued because it is the goal, or only to empty the queue.
            let mut passed_by = 0;
            for side in sides(cell) {
                let run = self.run(recorder, values, Mode::OnePass(side))?;
                let pass =
                    passes(&run.events()).next().filter(|_| run.finish() == Finish::Exhausted);
                passed_by += usize::from(
                    pass.is_some_and(|it| !it.enqueued.is_empty() && !it.enqueued.contains(&cell)),
                );
            }
            avoided.extend((passed_by >= least).then_some(cell));
        }
        Ok(avoided)
    }

    /// How surely the search reads its walls from this table, by these fields: 2 or more is sure.
    ///
    /// A cell that it enters in the open maze is made a wall. That scores 1 if the search is the
    /// same up to that cell and then keeps out of it, and 2 if the rest of that pass is the same
    /// too.
    fn score(&self, recorder: &Recorder, on_open: &[Event]) -> Result<usize> {
        let Mazes { table, kept, closed, wall, .. } = &self.mazes;
        let Some(start) = enqueued(on_open).next().filter(|&it| table.index(it).is_some()) else {
            return Ok(0);
        };
        let mut known = HashSet::from([start]);
        let entries = on_open.iter().enumerate().filter_map(|(place, &event)| match event {
            // On the diagonal, a row cannot be told from a column.
            Event::Enqueue(cell) if cell.row != cell.col && known.insert(cell) => {
                table.index(cell).filter(|&index| !kept[index]).map(|index| (place, cell, index))
            }
            _ => None,
        });
        let entries: Vec<_> = entries.collect();
        let steps_on = |events: &[Event], cell| {
            passes(events).any(|it| it.dequeued == cell && !it.enqueued.is_empty())
        };
        let mut score = 0;
        for &(place, cell, index) in entries.iter().step_by(entries.len().div_ceil(SAMPLES).max(1))
        {
            let mut values = self.mazes.values(closed);
            values[index] = *wall;
            let walled = self.run(recorder, &values, Mode::Opening)?.events();
            let Some(rest) = walled.strip_prefix(&on_open[..place]) else { continue };
            if !rest.contains(&Event::Enqueue(cell)) {
                score += 1 + usize::from(rest_of_pass(&on_open[place + 1..]) == rest_of_pass(rest));
            } else {
                // Some programs enqueue walls too, and test each cell when they dequeue it.
                score += usize::from(steps_on(on_open, cell) && !steps_on(rest, cell));
            }
        }
        Ok(score)
    }
}

/// How many different cells `run` enqueues beside the one that it came from, if these fields are a
/// point's row and column. Until a search dequeues, it goes on from the cell that it last enqueued.
fn unit_steps(run: &Recording, fields: [usize; 2]) -> usize {
    let events = run.events_by(fields);
    let first: Vec<Cell> = enqueued(rest_of_pass(&events)).collect();
    let later =
        passes(&events).flat_map(|it| it.enqueued.into_iter().map(move |to| [it.dequeued, to]));
    let steps =
        first.array_windows().copied().chain(later).filter(|&[from, to]| are_neighbours(from, to));
    steps.map(|[_, to]| to).collect::<HashSet<_>>().len()
}

fn rest_of_pass(events: &[Event]) -> &[Event] {
    events.split(|event| matches!(event, Event::Dequeue(_))).next().unwrap_or_default()
}

impl Search<'_> {
    /// The tables with the best claim to be the maze: one, or those that no experiment tells
    /// apart. With a `name`, only that table is tried.
    pub fn find_maze(&self, name: Option<&str>) -> Result<Vec<FoundMaze>> {
        if self.own_run.events().is_empty() {
            refuse!(
                "the program never calls `{}` ({})",
                self.recorder.enqueue.name, self.own_run.run.ending;
                "if it needs input, see --input, --arg and --file"
            );
        }
        let used = self.program.used();
        let is_tried =
            |it: &&Table| name.map_or(used.has(&it.symbol), |name| it.symbol.name == name);
        let (mut found, mut reasons) = (Vec::new(), Vec::new());
        for table in self.program.tables.iter().filter(is_tried) {
            match self.try_table(table, name.is_some())? {
                Ok(maze) => found.push(maze),
                Err(reason) => reasons.push(format!(" (`{}` {reason})", table.symbol.name)),
            }
        }
        let claim = |FoundMaze { mazes, looks_like_maze, avoided, entered, .. }: &FoundMaze| {
            // A small table of steps may pass by chance, but opening it frees no more of the search.
            let has_all_walls = avoided.is_empty().then_some(*entered);
            // Of two blank tables, the one that the search writes to marks the visited cells.
            let is_written = self.recorder.writes(&self.own_run, &mazes.table.symbol).span > 0;
            (has_all_walls, *looks_like_maze, *looks_like_maze || !is_written)
        };
        let Some(best) = found.iter().map(claim).max() else {
            let input = self.program.reads_a_stream().then_some(", or see --input");
            let input = input.unwrap_or_default();
            if enqueued(&self.own_run.events()).count() == 1 {
                refuse!("it enqueues only its start, and no global table changes that";
                    "give it a goal that is not its start, and a global maze{input}");
            }
            refuse!(
                "the maze is not a global table that other mazes can be put in{}", reasons.concat();
                "make it a global like `int maze[ROWS][COLS] = {{...}}` that nothing changes \
                 before the search{input}"
            );
        };
        found.retain(|maze| claim(maze) == best);
        Ok(found)
    }

    /// The inner error says why `table` is not the maze, as the rest of a sentence.
    fn try_table(&self, table: &Table, is_named: bool) -> Result<Result<FoundMaze, &'static str>> {
        if table.symbol.size > LARGEST_ARRAY {
            return Ok(Err("is over 64 MiB, which is too large to experiment on"));
        }
        let run = |values: &[i32]| {
            self.recorder.run(Some(Given { table, fields: [0, 1], values }), Mode::Opening)
        };
        let own = table.decode(&run(&[])?.run.maze());
        if own.len() != table.len() {
            return Ok(Err("could not be read"));
        }
        // For each filling of the table: its values, and those in the table when the search began.
        let mut fillings = Vec::new();
        let mazes = Mazes::find(table, own, |values| {
            let recording = run(values)?;
            fillings.push([values.to_vec(), table.decode(&recording.run.maze())]);
            let leaves_array = recording.bad_index().is_some_and(|it| it.is_in_search);
            Ok(Progress { length: enqueued(&recording.events()).count(), leaves_array })
        })?;
        let is_overwritten = |&index: &usize| {
            let [given, searched] = [0, 1].map(|at| [0, 1].map(|run| fillings[run][at][index]));
            given[0] != given[1] && searched[0] == searched[1]
        };
        let overwritten: Vec<usize> = (0..table.len()).filter(is_overwritten).collect();
        // Most programs mark their start.
        let no_effect = match overwritten.len() {
            0 | 1 => "does not steer the search as walls would",
            _ => "is loaded or built as the program runs",
        };
        let Some(mut mazes) = mazes else { return Ok(Err(no_effect)) };
        overwritten.into_iter().for_each(|index| mazes.kept[index] = true);
        Ok(match self.find_fields(mazes, is_named)? {
            None => Err(no_effect),
            Some(maze) if !maze.looks_like_maze && !maze.avoided.is_empty() => {
                Err("seems to mark visited cells; if it is the maze, name it with --maze")
            }
            Some(maze) => Ok(maze),
        })
    }

    /// `None` if the walls in `mazes` do not stop the search, whichever field is the row.
    fn find_fields(&self, mazes: Mazes, is_named: bool) -> Result<Option<FoundMaze>> {
        let (recorder, open) = (&self.recorder, mazes.values(&mazes.closed));
        let (avoided, entered, farthest) = Default::default();
        let mut maze = FoundMaze {
            mazes,
            fields: [0, 1],
            looks_like_maze: is_named,
            is_named,
            avoided,
            entered,
            farthest,
        };
        let runs = [&self.own_run, &maze.run(recorder, &open, Mode::Opening)?];
        // A third field counts steps, or links to another slot.
        let pairs =
            [[0, 2], [1, 2], [0, 1]].into_iter().filter(|&[_, last]| last < recorder.fields());
        let [a, b] = pairs
            .max_by_key(|&pair| runs.map(|run| unit_steps(run, pair)).iter().sum::<usize>())
            .unwrap_or([0, 1]);
        let (mut best, mut best_score) = (None, 1);
        for fields in [[a, b], [b, a]] {
            maze.fields = fields;
            let on_open = maze.run(recorder, &open, Mode::Opening)?;
            let score = maze.score(recorder, &on_open.events())?;
            if score > best_score {
                (best, best_score) = (Some((fields, on_open)), score);
            }
            if score == 2 * SAMPLES {
                break;
            }
        }
        let Some((fields, on_open)) = best else { return Ok(None) };
        let cells: Vec<Cell> = enqueued(&on_open.events()).collect();
        let Mazes { table, own, .. } = &maze.mazes;
        // A table of visited cells may have its start marked from the outset.
        let mut values = table.cells().zip(own).filter(|&(cell, _)| cell != cells[0]);
        maze.looks_like_maze |= values.any(|(_, &value)| value != maze.mazes.open);
        let own_events = self.own_run.events_by(fields);
        let inside =
            enqueued(&own_events).chain(cells.iter().copied()).filter_map(|it| table.index(it));
        maze.entered = inside.collect::<HashSet<_>>().len();
        maze.fields = fields;
        maze.avoided = maze.avoided_cells(recorder, &open, &on_open)?;
        let farthest =
            cells.into_iter().reduce(|a, b| Cell::new(a.row.max(b.row), a.col.max(b.col)));
        maze.farthest = farthest.filter(|_| on_open.finish() != Finish::Loops);
        Ok(Some(maze))
    }
}
