//! Finds how a program searches: its start, its order, and the part of its array that is the maze.
//!
//! Every run here is on a queue that is never full, so a small one of its own hides nothing.

use super::reference::{AtGoal, Marks, Reference, orders};
use super::subject::{SLOT_FOR_EACH, Subject, UNLIMITED};
use crate::program::{
    Event, Finish, FoundMaze, Mode, Pass, Recording, Search, enqueued, offset, passes, refuse,
};
use crate::worst_case::Setting;
use anyhow::Result;
use ringmaze::{Cell, Order};
use std::collections::{BTreeSet, HashSet};

impl<'a> Subject<'a> {
    /// A refusal says why the program is no such search.
    pub fn study(search: &'a Search<'a>, mut maze: FoundMaze) -> Result<Self> {
        let own_events = maze.run(&search.recorder, &[], UNLIMITED)?.events();
        let mazes = &mut maze.mazes;
        let [Event::Enqueue(start), Event::Dequeue(_), ..] = own_events[..] else {
            refuse!(
                "it has several starts, or it works on a cell before `{}` returns it",
                search.recorder.dequeue.name;
                "`ringmaze worst` sizes a ring for any starts"
            );
        };
        let Some(start_index) = mazes.table.index(start) else {
            refuse!(
                "its first cell is outside `{}`", mazes.table.symbol.name;
                "if it needs input, see --input"
            );
        };
        mazes.closed[start_index] = false;
        // A mark is a wall, unless the search enters it.
        let mut own_walls: Vec<bool> = mazes.own.iter().map(|&it| it != mazes.open).collect();
        for index in enqueued(&own_events).filter_map(|cell| mazes.table.index(cell)) {
            own_walls[index] &= !mazes.is_mark(index);
        }
        let (size, always_walls) = (mazes.table.size, mazes.closed.clone());
        let reference = Reference {
            setting: Setting { size, start, goal: None, order: Order::DURL, always_walls },
            is_stack: false,
            marks: Marks::WhenEnqueued,
            at_goal: AtGoal::Stops,
            queued_path: None,
        };
        let mut subject = Self { search, maze, reference, own_walls, rival_starts: Vec::new() };
        subject.find_rival_starts()?;

        let on_open = subject.run(&subject.with_walls([]), UNLIMITED)?;
        let sign = subject.find_goal(&on_open)?;
        let flood = subject.flood()?;
        subject.reference.marks = subject.marks_in(&flood.events());
        subject.find_extent(&on_open, &flood);
        subject.find_order()?;
        sign.map_or(Ok(()), |sign| subject.find_ending(sign, &on_open))?;
        subject.own_walls = subject.admit(subject.own_walls.clone());
        Ok(subject)
    }

    /// A program may start on the first open cell that it finds, in order or at random.
    fn find_rival_starts(&mut self) -> Result<()> {
        const MOST: usize = 16;
        while self.rival_starts.len() < MOST {
            let run = self.run_on(&self.mazes().values(&self.with_walls([])), Mode::Opening)?;
            let first = enqueued(&run.events()).next().filter(|&it| it != self.setting().start);
            let index = first.and_then(|cell| self.mazes().table.index(cell));
            let Some(index) = index.filter(|&index| self.own_walls[index]) else { break };
            self.rival_starts.push(index);
        }
        Ok(())
    }

    /// Runs it on an open maze whose goal cannot be reached.
    fn flood(&mut self) -> Result<Recording> {
        let goal = self.setting().goal;
        let mut walls = self.with_walls(goal);
        let mut flood = self.run(&walls, UNLIMITED)?;
        if let Some(goal) = goal.filter(|_| flood.finish() != Finish::Exhausted) {
            // A program that gives up at once if its goal is a wall only ever searches for an open
            // one.
            let index = self.setting().index(goal);
            self.maze.mazes.kept[index] |= flood.dequeues() == 0;
            if self.mazes().kept[index] {
                walls = self.with_walls(self.around(goal));
                flood = self.run(&walls, UNLIMITED)?;
            }
        }
        // A goal near the start kept the finder from seeing this far.
        let avoided =
            self.maze.avoided_cells(self.recorder(), &self.mazes().values(&walls), &flood)?;
        self.maze.check_has_all_walls(&avoided).and(Ok(flood))
    }

    fn marks_in(&self, flood: &[Event]) -> Marks {
        let (&Setting { start, goal, .. }, mut seen) = (self.setting(), HashSet::new());
        // Whatever is enqueued after the goal's pass may be the path.
        let mut search = passes(flood).take_while(|pass| Some(pass.dequeued) != goal);
        let waits_twice =
            search.any(|pass| pass.enqueued.iter().any(|&it| Some(it) != goal && !seen.insert(it)));
        let enqueues_start =
            |pass: Pass| Some(pass.dequeued) != goal && pass.enqueued.contains(&start);
        match passes(flood).take(2).any(enqueues_start) {
            true => Marks::AllButStart,
            false if waits_twice => Marks::WhenDequeued,
            false => Marks::WhenEnqueued,
        }
    }

    /// A maze may fill only a part of its array. That is told from a mistyped bound by what is left
    /// out: it is blank, and more than a line, or more than two if no goal is reached.
    fn find_extent(&mut self, on_open: &Recording, flood: &Recording) {
        let Setting { size: (rows, cols), start, goal, .. } = *self.setting();
        let (events, more) = (on_open.events(), flood.events());
        let reached: Vec<Cell> = enqueued(&events).chain(enqueued(&more)).chain(goal).collect();
        let span = |line: fn(&Cell) -> u32| {
            let lines = reached.iter().map(line);
            lines.clone().min().unwrap_or(0)..=lines.max().unwrap_or(0)
        };
        let (used_rows, used_cols) = (span(|cell| cell.row), span(|cell| cell.col));
        let is_outside = |it: &Cell| !used_rows.contains(&it.row) || !used_cols.contains(&it.col);
        let outside = self.setting().open_cells().filter(is_outside);
        let outside: Vec<usize> = outside.map(|cell| self.setting().index(cell)).collect();
        let is_blank = outside.iter().all(|&index| self.mazes().own[index] == 0);
        let unused = (0..rows).filter(|row| !used_rows.contains(row)).count()
            + (0..cols).filter(|col| !used_cols.contains(col)).count();
        let is_whole = flood.finish() == Finish::Exhausted;

        let mazes = &mut self.maze.mazes;
        if is_blank && is_whole && unused > 1 + usize::from(goal.is_none()) {
            mazes.close(outside);
            self.reference.setting.always_walls.clone_from(&mazes.closed);
        }
        // Other marks than the ends are now cells like any other.
        for (index, _) in
            mazes.table.cells().enumerate().filter(|&(_, it)| it != start && Some(it) != goal)
        {
            mazes.kept[index] = mazes.closed[index];
        }
    }

    /// From passes at the cells in the middle of the maze, where none of the neighbours is marked.
    fn find_order(&mut self) -> Result<()> {
        let Setting { start, goal, .. } = *self.setting();
        let [first, last] = self.corners();
        let middle = Cell::new(first.row.midpoint(last.row), first.col.midpoint(last.col));
        let (mut lists, mut possible, mut distinct) = (Vec::new(), BTreeSet::new(), HashSet::new());
        for cell in self.block_around(middle).into_iter().filter(|&cell| Some(cell) != goal) {
            let offsets =
                |to: Vec<Cell>| to.into_iter().map(|it| offset(cell, it)).collect::<Vec<_>>();
            // A step that was copied and not changed leads to the same cell twice.
            let (mut steps, mut known) = (self.steps_from(cell)?, HashSet::new());
            steps.retain(|&step| known.insert(step));
            distinct.insert(steps.clone());
            lists.push(offsets(steps));
            possible.extend(offsets(
                self.around(cell).filter(|&it| it != start && Some(it) != goal).collect(),
            ));
        }
        if distinct.len() <= 1 && lists.len() >= 3 {
            refuse!(
                "it does not go on from just any cell that `{}` returns",
                self.recorder().dequeue.name;
                "search from that cell, and test each neighbour by its mark alone, not by comparing \
                 distances"
            );
        }
        let seen: BTreeSet<_> = lists.iter().flatten().copied().collect();
        let strange = seen.iter().filter(|(down, right)| down.abs_diff(0) + right.abs_diff(0) != 1);
        // One step that is wrong or missing is a slip, which some maze will show.
        if seen.len() > 4 || strange.count() > 1 {
            refuse!(
                "it steps in {} directions, and not to the four neighbours of a cell", seen.len();
                "{SLOT_FOR_EACH}"
            );
        } else if possible.difference(&seen).count() > 1 {
            refuse!(
                "it does not enqueue all of a cell's open neighbours in one pass: it backtracks, \
                 leaves some out, or has an `else` between them";
                "{SLOT_FOR_EACH}"
            );
        }

        let walled: Vec<Cell> = self.around(start).filter(|&it| Some(it) != goal).collect();
        let shut_in = self.run(&self.with_walls(walled.clone()), UNLIMITED)?.events();
        if walled.is_empty() {
            refuse!("its start has no neighbour but its goal"; "move one of them");
        } else if walled.iter().all(|&cell| shut_in.contains(&Event::Enqueue(cell))) {
            refuse!(
                "it enqueues cells without first looking for a wall in `{}`",
                self.mazes().table.symbol.name;
                "test each cell before it is enqueued"
            );
        }

        let fits = |order: &Order| {
            let place = |step| order.neighbours(start).position(|it| offset(start, it) == step);
            lists.iter().all(|list| list.iter().copied().filter_map(place).is_sorted())
        };
        let Some(order) = orders().find(fits) else {
            refuse!("it does not try the neighbours in a fixed order"; "{SLOT_FOR_EACH}");
        };
        self.reference.setting.order = order;
        Ok(())
    }
}
