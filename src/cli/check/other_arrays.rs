//! The program's other arrays, any of which may be a second queue.
//!
//! Only the search's own queue is sized, and all that the search writes beside it is named. An array
//! of points, or one with queue functions, is safe if it has a slot for each cell. A shorter one is
//! watched: if a run writes all of it, it may have wrapped round or dropped a cell.

use super::mazes::corridor;
use super::subject::Subject;
use crate::program::{Aggregate, Mode, refuse};
use anyhow::Result;

/// Slots that a watch may not count: a spare one, and one that is given the zeros it already has.
const UNSEEN_SLOTS: usize = 2;

pub struct OtherArray {
    pub name: String,
    /// Its length, if each item is known to hold a cell.
    pub slots: Option<usize>,
    /// Whether it has functions to enqueue and dequeue.
    pub is_queue: bool,
    /// Whether it is known to have fewer slots than the maze has cells.
    pub is_short: bool,
    /// Whether a run wrote all of its slots.
    is_filled: bool,
}

/// Those that the program uses once its search has begun, on its own maze or on the `hardest`.
pub fn find(subject: &Subject, hardest: &[Vec<bool>]) -> Result<Vec<OtherArray>> {
    let (program, recorder) = (subject.search.program, subject.recorder());
    let (queues, used) = (program.queues_beside(&recorder.queue.symbol.name), program.used());
    let (rows, cols) = subject.setting().size;
    let could_queue = |Aggregate { symbol, lengths }: &&Aggregate| {
        let is_table_of_cells = lengths[0] >= rows as usize && lengths[1] >= cols.max(2) as usize;
        let is_one_point = *lengths == [1, 1] && symbol.size <= recorder.queue.item_size as u64;
        used.has(symbol) && *symbol != recorder.queue.symbol && !is_table_of_cells && !is_one_point
    };
    let suspects: Vec<_> = program.aggregates.iter().filter(could_queue).collect();
    let mut runs = Vec::new();
    if !suspects.is_empty() {
        for walls in hardest.iter().chain([&subject.own_walls, &corridor(subject)]) {
            runs.push(subject.run(walls, Mode::Watched { last_dequeue: 0 })?);
        }
    }
    let others = suspects.into_iter().filter_map(|Aggregate { symbol, .. }| {
        let bytes = runs.iter().map(|run| recorder.writes(run, symbol).span).max()?;
        let is_queue = queues.iter().any(|queue| queue.symbol == *symbol);
        let array = program.arrays.iter().find(|array| array.symbol == *symbol);
        (is_queue || bytes > 0).then(|| OtherArray {
            name: symbol.name.clone(),
            slots: array.map(|it| it.len),
            is_queue,
            is_short: array.is_some_and(|it| it.len < subject.setting().cells()),
            is_filled: array
                .is_some_and(|it| bytes.div_ceil(it.item_size) + UNSEEN_SLOTS >= it.len),
        })
    });
    Ok(others.collect())
}

pub fn refuse_unchecked(subject: &Subject, others: &[OtherArray]) -> Result<()> {
    let (queue, cells) = (&subject.recorder().queue.symbol.name, subject.setting().cells());
    let overfull = others.iter().find(|it| it.is_short && it.is_filled);
    if let Some(OtherArray { name, slots: Some(slots), .. }) = overfull {
        refuse!(
            "beside `{queue}` it fills all {slots} slots of `{name}`, which may be a second queue \
             that is too small";
            "give that a slot for each of the {cells} cells, or check one queue alone with --queue \
             {queue}"
        );
    }
    Ok(())
}
