//! Finds how a program searches: its start, its order, and the part of its array that is the maze.
//!
//! Every run here is on a queue that is never full, so a small one of its own hides nothing.

use super::notation::{Notation, UNLIMITED};
use super::plain::{AtGoal, Event, Marks, Reference, Turn, offset, orders, stored, turns};
use super::recorder::{Finish, Recorder, Recording};
use super::subject::Subject;
use crate::worst_case::Setting;
use anyhow::{Context, Result, bail, ensure};
use ringmaze::{Cell, Order};
use std::collections::{BTreeSet, HashSet};

impl<'a> Subject<'a> {
    /// An error says why the program is no such search.
    pub fn study(mut recorder: Recorder<'a>) -> Result<Self> {
        let notation = Notation::find(&mut recorder)?;
        let own_events = recorder.run(&[], UNLIMITED)?.events();
        let (size, cells) = (recorder.parts.maze.size, notation.own.len());
        let [Event::Store(start), Event::Take(_), ..] = own_events[..] else {
            bail!(
                "it does not begin by storing one start and taking it back: it has several, or it \
                 works on a cell before `{}` takes it",
                recorder.parts.take.name
            );
        };
        let always_walls = vec![false; cells];
        let setting = Setting { size, start, goal: None, order: Order::DURL, always_walls };
        ensure!(
            setting.can_open(start),
            "its first cell is outside `{}`",
            recorder.parts.maze.symbol.name
        );
        let mut own_walls: Vec<bool> = notation.own.iter().map(|&it| it != notation.open).collect();
        for cell in stored(&own_events).filter(|&cell| setting.can_open(cell)) {
            own_walls[setting.index(cell)] &= !notation.is_marked(setting.index(cell));
        }
        let kept = (0..cells).map(|index| notation.is_marked(index)).collect();
        let reference = Reference {
            setting,
            is_stack: false,
            marks: Marks::WhenStored,
            at_goal: AtGoal::Stops,
            stored_path: None,
        };
        let mut subject = Self { recorder, reference, own_walls, notation, kept };

        subject.find_border()?;
        let on_open = subject.run(&subject.with_walls([]), UNLIMITED)?;
        let sign = subject.find_goal(&on_open)?;
        let goal = subject.setting().goal;
        let flood = subject.run(&subject.with_walls(goal), UNLIMITED)?;
        subject.reference.marks = subject.marks_in(&flood.events());
        subject.find_extent(&on_open, &flood);
        subject.find_order()?;
        sign.map_or(Ok(()), |sign| subject.find_ending(sign, &on_open))?;
        subject.own_walls = subject.admit(subject.own_walls.clone());
        Ok(subject)
    }

    fn marks_in(&self, flood: &[Event]) -> Marks {
        let (&Setting { start, goal, .. }, mut seen) = (self.setting(), HashSet::new());
        // Whatever is stored after the goal's turn may be the path.
        let mut search = turns(flood).take_while(|turn| Some(turn.taken) != goal);
        let waits_twice =
            search.any(|turn| turn.stored.iter().any(|&it| Some(it) != goal && !seen.insert(it)));
        let stores_start = |turn: Turn| Some(turn.taken) != goal && turn.stored.contains(&start);
        match turns(flood).take(2).any(stores_start) {
            true => Marks::AllButStart,
            false if waits_twice => Marks::WhenTaken,
            false => Marks::WhenStored,
        }
    }

    fn wall_off(&mut self, cells: &[Cell]) {
        for &cell in cells {
            let index = self.setting().index(cell);
            (self.reference.setting.always_walls[index], self.kept[index]) = (true, true);
        }
    }

    /// Walls all round may be the program's only bounds check, so they stay. So do those on some
    /// sides only, or with a way in and out, if the program leaves its array without them.
    fn find_border(&mut self) -> Result<()> {
        // The walls may also stand inside a larger array, whose rest is left at 0.
        let used = || self.cells().filter(|&it| self.notation.own[self.setting().index(it)] != 0);
        let [rows, cols] = [used().map(|it| it.row).max(), used().map(|it| it.col).max()];
        let inner = Cell::new(rows.unwrap_or(0), cols.unwrap_or(0));
        let is_beyond = |it: &Cell| it.row > inner.row || it.col > inner.col;
        let is_boxed = self.notation.wall != 0
            && self.sides(inner).len() == 4
            && !is_beyond(&self.setting().start);
        let sides = self.sides(if is_boxed { inner } else { self.corners()[1] });
        let is_whole = sides.len() == 4 && sides.iter().all(|&(_, gaps)| gaps == 0);
        let mut border: Vec<Cell> = sides.into_iter().flat_map(|(walls, _)| walls).collect();
        border.extend(self.cells().filter(|cell| is_boxed && is_beyond(cell)));
        let bad_index = self.run(&self.with_walls([]), UNLIMITED)?.bad_index();
        if is_whole || bad_index.is_some_and(|it| it.is_in_search) {
            self.wall_off(&border);
        }
        Ok(())
    }

    /// The walls and the number of gaps in each side that is walled, of the cells up to `last`.
    fn sides(&self, last: Cell) -> Vec<(Vec<Cell>, usize)> {
        let is_wall = |&cell: &Cell| {
            let value = self.notation.own[self.setting().index(cell)];
            value == self.notation.wall && cell != self.setting().start
        };
        let side = |(row, col)| {
            let cells = self.cells().filter(|it| it.row <= last.row && it.col <= last.col);
            let cells = cells.filter(|it| Some(it.row) == row || Some(it.col) == col);
            let (walls, gaps): (Vec<_>, Vec<_>) = cells.partition(is_wall);
            (gaps.len() <= 2 && walls.len() > 2 * gaps.len()).then_some((walls, gaps.len()))
        };
        let lines =
            [(Some(0), None), (Some(last.row), None), (None, Some(0)), (None, Some(last.col))];
        lines.into_iter().filter_map(side).collect()
    }

    /// A maze may fill only a part of its array. That is told from a mistyped bound by the goal,
    /// which is still reached, and by what is left out: more than one line, with nothing in it.
    fn find_extent(&mut self, on_open: &Recording, flood: &Recording) {
        let Setting { size: (rows, cols), start, goal, .. } = *self.setting();
        let (events, more) = (on_open.events(), flood.events());
        let reached: Vec<Cell> = stored(&events).chain(stored(&more)).chain(goal).collect();
        let span = |line: fn(&Cell) -> u32| {
            let lines = reached.iter().map(line);
            lines.clone().min().unwrap_or(0)..=lines.max().unwrap_or(0)
        };
        let (used_rows, used_cols) = (span(|cell| cell.row), span(|cell| cell.col));
        let is_outside = |it: &Cell| !used_rows.contains(&it.row) || !used_cols.contains(&it.col);
        let mut outside: Vec<Cell> = self.cells().filter(is_outside).collect();
        outside.retain(|&cell| self.setting().can_open(cell));
        let indices = outside.iter().map(|&cell| self.setting().index(cell));
        let is_blank = indices.clone().all(|index| self.notation.own[index] == 0);
        let unused = (0..rows).filter(|row| !used_rows.contains(row)).count()
            + (0..cols).filter(|col| !used_cols.contains(col)).count();
        let is_whole = goal.is_some() && flood.finish() == Finish::Exhausted;
        let is_padding = is_blank && is_whole && unused > 1;

        // Other marks than the ends are now cells like any other, but for the zeros after text.
        let is_text = ![self.notation.open, self.notation.wall].contains(&0);
        let is_after_text =
            |&it: &Cell| is_text && self.notation.own[self.setting().index(it)] == 0;
        let after_text: Vec<Cell> = self.cells().filter(is_after_text).collect();
        for cell in self.cells().filter(|&cell| cell != start && Some(cell) != goal) {
            let index = self.setting().index(cell);
            self.kept[index] = self.setting().always_walls[index];
        }
        self.wall_off(&after_text);
        if is_padding {
            self.wall_off(&outside);
        }
    }

    /// From turns at the cells in the middle of the maze, where none of the neighbours is marked.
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
        let take = &self.recorder.parts.take.name;
        ensure!(
            distinct.len() > 1 || lists.len() < 3,
            "it does not go on from the cell that `{take}` returns"
        );
        let seen: BTreeSet<_> = lists.iter().flatten().copied().collect();
        let strange = seen.iter().filter(|(down, right)| down.abs_diff(0) + right.abs_diff(0) != 1);
        // One step that is wrong or missing is a slip, which some maze will show.
        ensure!(
            seen.len() <= 4 && strange.count() <= 1,
            "it does not keep to the four neighbours of a cell: it steps in {} directions",
            seen.len()
        );
        ensure!(
            possible.difference(&seen).count() <= 1,
            "it does not store all of a cell's open neighbours in one turn: it backtracks, leaves \
             some out, or has an `else` between them"
        );

        let walled: Vec<Cell> = self.around(start).filter(|&it| Some(it) != goal).collect();
        let shut_in = self.run(&self.with_walls(walled.clone()), UNLIMITED)?.events();
        ensure!(!walled.is_empty(), "its start has no neighbour but its goal");
        ensure!(
            walled.iter().any(|&cell| !shut_in.contains(&Event::Store(cell))),
            "it stores cells without first looking for a wall in `{}`",
            self.recorder.parts.maze.symbol.name
        );

        let fits = |order: &Order| {
            let place = |step| order.neighbours(start).position(|it| offset(start, it) == step);
            lists.iter().all(|list| list.iter().copied().filter_map(place).is_sorted())
        };
        let order =
            orders().find(fits).context("it does not try the neighbours in a fixed order")?;
        self.reference.setting.order = order;
        Ok(())
    }
}
