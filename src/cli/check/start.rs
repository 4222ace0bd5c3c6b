//! Whether a proof may count on the start that the program was seen to use.

use super::subject::Subject;
use crate::program::{Mode, enqueued};
use anyhow::Result;

/// The most that `argc` is tried with.
const MOST_ARGUMENTS: usize = 6;

/// What may move the start or the goal, as the subject of a sentence. `None` only if nothing can:
/// the program takes in no value, and its maze has only open cells and walls.
pub fn mover(subject: &Subject) -> Result<Option<String>> {
    let (mazes, setting) = (subject.mazes(), subject.setting());
    if (0..mazes.own.len()).any(|index| mazes.is_mark(index) && !mazes.closed[index]) {
        return Ok(Some("A mark in the maze".into()));
    } else if let Some(import) = subject.search.program.input() {
        return Ok(Some(format!("A value from `{import}`")));
    }
    // Arguments need no import. A program that ignores them does the same with a null `argv`.
    let mut values = mazes.values(&subject.own_walls);
    let outcome = |mode| subject.run_on(&values, mode).map(|run| (run.events(), run.finish()));
    let usual = outcome(Mode::Opening)?;
    for argc in 1..=MOST_ARGUMENTS {
        if outcome(Mode::NullArguments { argc })? != usual {
            return Ok(Some("An argument of `main`".into()));
        }
    }
    // The start may be the first open cell.
    values[setting.index(setting.start)] = mazes.wall;
    let first = enqueued(&subject.run_on(&values, Mode::Opening)?.events()).next();
    let moves = first.is_some_and(|it| it != setting.start) || !subject.rival_starts.is_empty();
    Ok(moves.then(|| "A wall".into()))
}
