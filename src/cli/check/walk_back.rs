//! What a program does when its search is over: walking back from the goal, and printing the path.

use super::mazes::corridor;
use super::plain::{stored, taken};
use super::recorder::{Finish, Forgery, Mode, Recording};
use super::subject::Subject;
use anyhow::Result;
use ringmaze::Cell;
use std::collections::HashSet;

/// Runs the program on its own queue, and keeps what it prints when its search should be over.
pub fn run_to_end(subject: &Subject, walls: &[bool], forgery: Forgery) -> Result<Recording> {
    let cells: Vec<Cell> = taken(&subject.reference.search(walls).events).collect();
    let goal = cells.iter().position(|&cell| Some(cell) == subject.setting().goal);
    let last_take = goal.map_or(cells.len(), |place| place + 1);
    subject.run(walls, Mode::OwnQueue { last_take, forgery })
}

/// Whether the program reads the slots of cells that it has taken, as in `queue[p.predecessor]`.
///
/// It does if its end depends both on the last cell's link and on what is in the other slots. One
/// that prints a count of steps meets only the first test, and one that prints its queue the second.
pub fn reads_old_slots(subject: &Subject) -> Result<bool> {
    if !subject.recorder.parts.shares_queue {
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
        let follows_link = subject.recorder.width() == 2 || linked != outcome(Forgery::NoLink)?;
        // Then the walk may not end. Nor does it if links are pointers, which the forged one is not.
        let reads_slots = linked.is_none() || linked != outcome(Forgery::LinkToStart)?;
        if !(follows_link && reads_slots && linked == outcome(Forgery::LinkOnward)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the program uses the array for something else once its search is over.
pub fn reuses_queue(subject: &Subject) -> Result<bool> {
    Ok(subject.recorder.parts.shares_queue
        && run_to_end(subject, &corridor(subject), Forgery::None)?.writes_queue())
}

/// What the cells that a program prints as `(row, col)` after its search come to.
#[derive(PartialEq)]
pub enum PrintedCells {
    /// Exactly those of its path, though it stored others too.
    Path,
    /// No way from the start to the goal, or cells that were left waiting beside a stored path.
    NoPath,
    Other,
}

/// For a run that searched rightly.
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
    let is_telling = (4..stored(&searched.events).count()).contains(&path.len());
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
    // Some print only where the path turns.
    Ok(if is_bends || subject.reference.search(&others).found {
        PrintedCells::Other
    } else {
        PrintedCells::NoPath
    })
}
