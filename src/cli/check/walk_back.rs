//! What a program does when its search is over: walking back from the goal, and printing the path.

use super::mazes::corridor;
use super::subject::Subject;
use crate::program::{Finish, Forgery, Mode, Recording, dequeued, enqueued};
use anyhow::Result;
use ringmaze::Cell;
use std::collections::HashSet;

/// Runs the program on its own queue, and keeps what it prints when its search should be over.
pub fn run_to_end(subject: &Subject, walls: &[bool], forgery: Forgery) -> Result<Recording> {
    subject.run(walls, Mode::OwnQueue { last_dequeue: last_dequeue(subject, walls), forgery })
}

/// The number of the dequeue that ends the search, counted from 1.
fn last_dequeue(subject: &Subject, walls: &[bool]) -> usize {
    let cells: Vec<Cell> = dequeued(&subject.reference.search(walls).events).collect();
    let goal = cells.iter().position(|&cell| Some(cell) == subject.setting().goal);
    goal.map_or(cells.len(), |place| place + 1)
}

/// Whether any code but `enqueue` and `dequeue` names the queue.
fn shares_queue(subject: &Subject) -> bool {
    let (symbols, recorder) = (&subject.search.program.symbols, subject.recorder());
    symbols.reach_without(&[recorder.enqueue, recorder.dequeue]).has(&recorder.queue.symbol)
}

/// Whether the program reads the slots of cells that it has dequeued, as in `queue[p.predecessor]`.
///
/// It does if its end depends both on the last cell's link and on what is in the other slots. One
/// that prints a count of steps meets only the first test, and one that prints its queue the
/// second.
pub fn reads_old_slots(subject: &Subject) -> Result<bool> {
    if !shares_queue(subject) {
        return Ok(false);
    }
    let walls = corridor(subject);
    let outcome = |forgery| -> Result<_> {
        let recording = run_to_end(subject, &walls, forgery)?;
        (recording.finish() == Finish::Exits).then(|| recording.printed()).transpose()
    };
    // Again and again, as it may print the time.
    for _ in 0..3 {
        let linked = outcome(Forgery::LinkOnward)?;
        // Links may be kept beside the queue, where none can be forged.
        let follows_link = subject.recorder().fields() == 2 || linked != outcome(Forgery::NoLink)?;
        // Then the walk may not end. Nor does it if links are pointers, which the forged one is
        // not.
        let reads_slots = linked.is_none() || linked != outcome(Forgery::LinkToStart)?;
        if !(follows_link && reads_slots && linked == outcome(Forgery::LinkOnward)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the program uses the array for something else once its search is over.
pub fn reuses_queue(subject: &Subject) -> Result<bool> {
    if !shares_queue(subject) {
        return Ok(false);
    }
    let (walls, recorder) = (corridor(subject), subject.recorder());
    let last_dequeue = last_dequeue(subject, &walls);
    let run = subject.run(&walls, Mode::Watched { last_dequeue })?;
    Ok(run.dequeues() >= last_dequeue && recorder.writes(&run, &recorder.queue.symbol).after_search)
}

/// What the cells that a program prints as `(row, col)` after its search come to.
#[derive(PartialEq)]
pub enum PrintedCells {
    /// Exactly those of its path, though it enqueued others too.
    Path,
    /// No way from the start to the goal, or cells that were left waiting beside a enqueued path.
    NoPath,
    Other,
}

/// For a run that searched correctly.
pub fn printed_cells(
    subject: &Subject,
    walls: &[bool],
    recording: &Recording,
) -> Result<PrintedCells> {
    let (setting, searched) = (subject.setting(), subject.reference.search(walls));
    let Some(goal) = setting.goal.filter(|_| searched.found) else {
        return Ok(PrintedCells::Other);
    };
    let cell = |text: &str| {
        let (row, col) = text.split_once([')', ']'])?.0.split_once(',')?;
        Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    let text = recording.printed()?;
    let mut printed: HashSet<Cell> =
        String::from_utf8_lossy(&text).split(['(', '[']).filter_map(cell).collect();
    // Many leave out an end.
    printed.extend([setting.start, goal]);
    let path = searched.path(goal);
    let is_bend = |[a, _, b]: &&[Cell; 3]| a.row != b.row && a.col != b.col;
    let bends = path.array_windows().filter(is_bend).map(|&[_, bend, _]| bend);
    let is_bends = printed == bends.chain([setting.start, goal]).collect();
    let is_telling = (4..enqueued(&searched.events).count()).contains(&path.len());
    let path: HashSet<Cell> = path.into_iter().collect();
    if is_telling && printed == path {
        return Ok(PrintedCells::Path);
    } else if !searched.afterwards.is_empty() && printed != path && printed.is_superset(&path) {
        return Ok(PrintedCells::NoPath);
    }
    let mut others = vec![true; walls.len()];
    for &cell in printed.iter().filter(|&&cell| setting.can_open(cell)) {
        others[setting.index(cell)] = walls[setting.index(cell)];
    }
    // Some print only where the path bends.
    Ok(if is_bends || subject.reference.search(&others).found {
        PrintedCells::Other
    } else {
        PrintedCells::NoPath
    })
}
