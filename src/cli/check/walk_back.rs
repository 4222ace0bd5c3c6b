//! What a program does when its search is over: walking back from the goal, and printing the path.

use super::mazes::{corridor, varied};
use super::plain::{stored, taken};
use super::recorder::{Finish, Mode, Recording};
use super::subject::Subject;
use anyhow::Result;
use ringmaze::Cell;
use std::collections::HashSet;

/// Runs the program on its own queue, and keeps what it prints when its search should be over.
pub fn run_to_end(subject: &Subject, walls: &[bool], spoils: bool) -> Result<Recording> {
    let last_take = taken(&subject.reference.search(walls).events).count();
    subject.run(walls, Mode::OwnQueue { last_take, spoils })
}

/// Whether the program reads the slots of cells that it has taken, as in `queue[p.predecessor]`.
/// If so, it ends otherwise when they are spoilt. Corridors fit any ring, and several lengths are
/// tried, as in a small one the links may be spoilt already.
pub fn reads_old_slots(subject: &Subject) -> Result<bool> {
    let mut lengths = HashSet::new();
    let corridors = varied(subject).take(100).filter_map(|walls| corridor(subject, &walls));
    for walls in
        corridors.filter(|it| lengths.insert(it.iter().filter(|&&wall| wall).count())).take(4)
    {
        let outcome = |spoils| -> Result<_> {
            let recording = run_to_end(subject, &walls, spoils)?;
            let finish = recording.finish();
            Ok((finish, if finish == Finish::Exits { recording.printed()? } else { Vec::new() }))
        };
        let [plain, spoilt] = [outcome(false)?, outcome(true)?];
        // It may print the time.
        if plain != spoilt && plain == outcome(false)? && spoilt == outcome(true)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What the cells that a program prints as `(row, col)` after its search come to.
#[derive(PartialEq)]
pub enum PrintedCells {
    /// Exactly those of its path, though it stored others too.
    Path,
    /// No way from the start to the goal.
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
    let printed: HashSet<Cell> =
        String::from_utf8_lossy(&text).split(['(', '[']).filter_map(cell).collect();
    let path = searched.path(goal);
    if path.len() < stored(&searched.events).count() && printed == path.into_iter().collect() {
        return Ok(PrintedCells::Path);
    }
    let mut others = vec![true; walls.len()];
    for &cell in printed.iter().filter(|&&cell| setting.can_open(cell)) {
        others[setting.index(cell)] = walls[setting.index(cell)];
    }
    Ok(if subject.reference.search(&others).found {
        PrintedCells::Other
    } else {
        PrintedCells::NoPath
    })
}
