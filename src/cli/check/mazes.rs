//! The mazes that a program is tried on. All are chosen by the reference search, without running
//! it.

use super::capacity::{Capacity, QueueKind};
use super::reference::{AtGoal, Marks, Reference, orders};
use super::subject::Subject;
use crate::program::{Event, dequeued, enqueued};
use crate::rig::check_interrupt;
use crate::worst_case::{Budget, Setting, anneal_by};
use anyhow::Result;
use fastrand::Rng;
use std::mem;

/// Each search among mazes stops after this many cells in all: under a second.
const WORK: usize = 20_000_000;

/// The mazes that need the most slots among those found, and the slots that are enough for every
/// maze: from the start that was seen, or from any.
pub fn hardest(
    subject: &Subject,
    capacity: Capacity,
    any_start: bool,
) -> Result<(Vec<Vec<bool>>, usize)> {
    let setting = subject.setting();
    let mut mazes = vec![subject.with_walls([]), subject.with_walls(setting.goal)];
    let Reference { marks, at_goal, queued_path, .. } = subject.reference;
    // A queue that restarts when empty gets the start's slot back.
    let mut safe =
        subject.reference.most_enqueued() + capacity.spare() - usize::from(capacity.restarts);
    if queued_path.is_some() {
        // The path's cells have left the queue, but a linear one has used a slot for each.
        safe += setting.cells() * usize::from(capacity.kind == QueueKind::Linear);
    } else if capacity.walks_back {
        safe = capacity.to_keep(subject.reference.most_enqueued());
    } else if capacity.kind == QueueKind::Ring && marks != Marks::WhenDequeued {
        // A search that steps on from its goal is the first part of one that has none.
        let goal = setting.goal.filter(|_| at_goal != AtGoal::StepsOnce);
        let setting = Setting { goal, ..setting.clone() };
        let proof = if setting.can_try_every_maze() && !any_start { 1.0 } else { 0.0 };
        let mut fullest = setting.fullest(Budget { proof, ..Budget::QUICK })?;
        // A long search gains a few slots in a hundred, so it can break only a ring that is close.
        if (fullest.peak..fullest.safe.min(fullest.peak * 9 / 8 + 1)).contains(&capacity.holds) {
            mazes.push(subject.admit(fullest.walls));
            fullest = setting.fullest(Budget { search: 0.5, proof: 0.0 })?;
        }
        mazes.push(subject.admit(fullest.walls));
        let peak = if any_start { setting.safe_from_any_start()? } else { fullest.safe };
        // An unmarked start waits a second time, and that pass enqueues nothing.
        safe = peak + usize::from(marks == Marks::AllButStart) + capacity.spare();
    }
    let reference = &subject.reference;
    let need = |walls: &[bool]| capacity.needed_by(&reference.search(walls));
    mazes.sort_by_cached_key(|walls| std::cmp::Reverse(need(walls)));
    // A stack, or a search that differs from the original's, has worst mazes of its own.
    if need(&mazes[0]) < safe {
        let all = subject.admit(vec![true; subject.own_walls.len()]);
        let fewest = subject.with_walls([]);
        let is_free = |&cell: &usize| all[cell] && !fewest[cell];
        let places: Vec<usize> = (0..all.len()).filter(is_free).collect();
        mazes.insert(0, anneal_by(&need, &mazes[0], &places, tries(subject) as u64));
        check_interrupt()?;
    }
    Ok((mazes, safe))
}

/// How many mazes one search among them may look at.
fn tries(subject: &Subject) -> usize {
    let cells = subject.own_walls.len();
    (WORK / cells).min(100 * cells * cells)
}

/// Mazes that have a path and overflow the queue, found by wandering from one that overflows it.
/// The first, if there is any such, has no path but through the cell that finds no room.
pub fn overflowing(
    subject: &Subject,
    capacity: Capacity,
    first: &[bool],
) -> Result<Vec<Vec<bool>>> {
    let (mut current, mut solvable, rng) = (first.to_vec(), None, &mut Rng::with_seed(0));
    let Some(goal) = subject.setting().goal else { return Ok(Vec::new()) };
    let mut walls = current.clone();
    for _ in 0..tries(subject) / 4 {
        check_interrupt()?;
        let searched = subject.reference.search(&walls);
        let events = &searched.events;
        if let Some(place) = capacity.overflow(&searched).filter(|&place| place < events.len()) {
            // Up to there, the search goes the same way whatever is in the cells that it has not
            // seen.
            let (before, known) = (&events[..place], &events[..=place]);
            let closed_around = |cells: &mut dyn Iterator<Item = _>| {
                let mut walls = subject.with_walls(cells.flat_map(|cell| subject.around(cell)));
                enqueued(known).for_each(|cell| walls[subject.setting().index(cell)] = false);
                Some(walls).filter(|walls| subject.reference.search(walls).found)
            };
            solvable = solvable.or_else(|| closed_around(&mut dequeued(before)));
            let is_waiting = before.contains(&Event::Enqueue(goal));
            if let Some(losing) = closed_around(&mut enqueued(before)).filter(|_| !is_waiting) {
                return Ok([losing].into_iter().chain(solvable).collect());
            }
            current = walls;
        }
        let mut flipped = current.clone();
        flipped[rng.u32(..current.len() as u32) as usize] ^= true;
        walls = subject.admit(flipped);
    }
    Ok(solvable.into_iter().collect())
}

/// The same every time.
pub fn random<'a>(subject: &'a Subject) -> impl Iterator<Item = Vec<bool>> + 'a {
    subject.mazes().random().map(|walls| subject.admit(walls))
}

/// Random mazes. After the first few, only those in which the search takes a step, from a cell to
/// its neighbour, that it took in none before: a mistyped bound may spoil very few steps.
pub fn varied<'a>(subject: &'a Subject) -> impl Iterator<Item = Vec<bool>> + 'a {
    const FIRST: usize = 100;
    let setting = subject.setting();
    // For each cell and each of its four neighbours, whether a search has stepped there.
    let mut steps = vec![[false; 4]; subject.own_walls.len()];
    let mazes = random(subject).take(FIRST + (tries(subject) / 10).min(5000)).enumerate();
    mazes.filter_map(move |(number, walls)| {
        let (mut from, mut is_new) = (setting.start, number < FIRST);
        for event in subject.reference.search(&walls).events {
            match event {
                Event::Dequeue(cell) => from = cell,
                Event::Enqueue(to) => {
                    let way = setting.order.neighbours(from).position(|cell| cell == to);
                    is_new |= way.is_some_and(|way| {
                        !mem::replace(&mut steps[setting.index(from)][way], true)
                    });
                }
            }
        }
        is_new.then_some(walls)
    })
}

/// A long path to the goal, or else to where one usually is, with walls in all other cells. It fits
/// any ring.
pub fn corridor(subject: &Subject) -> Vec<bool> {
    let (setting, open) = (subject.setting(), subject.with_walls([]));
    // A depth-first path winds, and never touches itself.
    let path = |order| {
        let setting = Setting { order, ..setting.clone() };
        let reference =
            Reference { setting, is_stack: true, marks: Marks::WhenEnqueued, ..subject.reference };
        let searched = reference.search(&open);
        let others = dequeued(&searched.events).skip(1);
        searched.path(
            reference.setting.goal.or(others.max_by_key(|it| (it.row, it.col))).unwrap_or_default(),
        )
    };
    let mut walls = vec![true; open.len()];
    for cell in orders().map(path).max_by_key(Vec::len).unwrap_or_default() {
        walls[setting.index(cell)] = false;
    }
    walls
}
