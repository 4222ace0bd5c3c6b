//! The program's other queues, and its other arrays of points, which may be queues with no
//! functions.
//!
//! Only the search's own queue is sized. Another array is safe if it has a slot for each cell. A
//! shorter one is watched: if a run writes all of it, it may have wrapped round or dropped a cell.

use super::mazes::corridor;
use super::subject::Subject;
use crate::program::{Mode, refuse};
use anyhow::Result;

/// Slots that a watch may not count: a spare one, and one that is given the zeros it already has.
const UNSEEN_SLOTS: usize = 2;

pub struct OtherArray {
    pub name: String,
    pub len: usize,
    /// Whether it has functions to enqueue and dequeue.
    pub is_queue: bool,
    /// Whether it has fewer slots than the maze has cells.
    pub is_short: bool,
    /// Whether a run wrote all of it.
    is_filled: bool,
}

/// Those that the program uses once its search has begun, on its own maze or on the `hardest`.
pub fn find(subject: &Subject, hardest: &[Vec<bool>]) -> Result<Vec<OtherArray>> {
    let (program, recorder) = (subject.search.program, subject.recorder());
    let (queues, used) = (program.queues_beside(&recorder.queue.symbol.name), program.used());
    let mut arrays: Vec<_> = program.arrays.iter().filter(|it| used.has(&it.symbol)).collect();
    arrays.retain(|array| array.symbol != recorder.queue.symbol);
    let mut runs = Vec::new();
    if !arrays.is_empty() {
        for walls in hardest.iter().chain([&subject.own_walls, &corridor(subject)]) {
            runs.push(subject.run(walls, Mode::Watched { last_dequeue: 0 })?);
        }
    }
    let others = arrays.into_iter().filter_map(|array| {
        let bytes = runs.iter().map(|run| recorder.writes(run, &array.symbol).span).max()?;
        let is_queue = queues.iter().any(|queue| queue.symbol == array.symbol);
        (is_queue || bytes > 0).then(|| OtherArray {
            name: array.symbol.name.clone(),
            len: array.len,
            is_queue,
            is_short: array.len < subject.setting().cells(),
            is_filled: bytes.div_ceil(array.item_size) + UNSEEN_SLOTS >= array.len,
        })
    });
    Ok(others.collect())
}

pub fn refuse_unchecked(subject: &Subject, others: &[OtherArray]) -> Result<()> {
    let (queue, cells) = (&subject.recorder().queue.symbol.name, subject.setting().cells());
    if let Some(OtherArray { name, len, .. }) = others.iter().find(|it| it.is_short && it.is_filled)
    {
        refuse!(
            "beside `{queue}` it fills all {len} slots of `{name}`, which may be a second queue \
             that is too small";
            "give that a slot for each of the {cells} cells, or check one queue alone with --queue \
             {queue}"
        );
    }
    Ok(())
}
