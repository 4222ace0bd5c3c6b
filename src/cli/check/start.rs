//! Whether a proof may count on the start that the program was seen to use.

use super::subject::Subject;
use crate::program::{Mode, enqueued};
use anyhow::Result;

/// The most that `argc` is tried with.
const MOST_ARGUMENTS: usize = 6;

/// False only if nothing can move the start or the goal: the program takes in no value, and its
/// maze has only open cells and walls.
pub fn can_move(subject: &Subject) -> Result<bool> {
    let (mazes, setting) = (subject.mazes(), subject.setting());
    let has_marks = (0..mazes.own.len()).any(|index| mazes.is_mark(index) && !mazes.closed[index]);
    if has_marks || subject.search.program.takes_input() {
        return Ok(true);
    }
    // Arguments need no import. A program that ignores them does the same with a null `argv`.
    let mut values = mazes.values(&subject.own_walls);
    let outcome = |mode| subject.run_on(&values, mode).map(|run| (run.events(), run.finish()));
    let usual = outcome(Mode::Opening)?;
    for argc in 1..=MOST_ARGUMENTS {
        if outcome(Mode::NullArguments { argc })? != usual {
            return Ok(true);
        }
    }
    // The start may be the first open cell.
    values[setting.index(setting.start)] = mazes.wall;
    let events = subject.run_on(&values, Mode::Opening)?.events();
    Ok(enqueued(&events).next().is_some_and(|first| first != setting.start))
}
