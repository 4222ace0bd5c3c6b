//! What kind of queue a program has and how much it holds, found by filling it.

use super::reference::Searched;
use super::subject::{SLOT_FOR_EACH, Subject};
use crate::program::{Drained, Event, Fill, Mode, enqueued, refuse};
use anyhow::Result;
use serde::Serialize;
use std::cell::Cell;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QueueKind {
    Ring,
    /// It never wraps.
    Linear,
    Stack,
    /// It is broken, or too small to show whether it is a queue or a stack.
    Unknown,
}

/// The most slots that a queue can have beyond those that it fills, and still count as using them.
const MOST_SPARE: usize = 2;

#[derive(Clone, Copy)]
pub struct Capacity {
    pub kind: QueueKind,
    /// In the program's own terms: the array's length, unless the program sets a lower limit.
    pub slots: usize,
    /// The most cells that can wait at once, or in a linear queue, that can ever be enqueued.
    pub holds: usize,
    /// How many slots are ever written.
    pub written: usize,
    /// Whether it is a ring whose slots the program reads again when the search is over.
    pub walks_back: bool,
    /// Whether it is a linear queue that goes back to its first slot whenever it is empty.
    pub restarts: bool,
}

impl Capacity {
    pub fn measure(subject: &Subject) -> Result<Self> {
        let (setting, len) = (subject.setting(), subject.recorder().queue.len);
        let start = setting.start;
        let is_plain_step =
            |&cell: &_| Some(cell) != setting.goal && subject.around(start).any(|it| it == cell);
        let Some(spared) = subject.steps_from(start)?.into_iter().find(is_plain_step) else {
            refuse!("it takes no step from its start"; "look at the tests before its steps");
        };
        let walls = subject.with_walls(subject.around(start).filter(|&cell| cell != spared));
        let [spared, goal] =
            [spared, setting.goal.unwrap_or(start)].map(|cell| setting.index(cell));
        let goes_below_0 = Cell::new(false);
        let fill = |skip, count, laps| {
            let run = subject.run(&walls, Mode::Fill(Fill { skip, count, laps, spared, goal }))?;
            goes_below_0.update(|it| it || run.bad_index().is_some_and(|bad| bad.index < 0));
            let drained = run.drained();
            let is_orderly = |it: &Drained| it.is_in_order || it.is_reversed;
            // A ring that drops its oldest cell to keep a spare slot gives all back, but rotated.
            if !(drained.as_ref().is_none_or(is_orderly) || count == len && len > 3) {
                refuse!(
                    "`{}` returns neither the oldest cell nor the newest",
                    subject.recorder().dequeue.name;
                    "{SLOT_FOR_EACH}"
                );
            }
            Ok(drained.filter(is_orderly))
        };
        // Round the array and past any search's length, to end across the seam of a ring.
        let laps = (setting.cells() + 2).next_multiple_of(len) - 2;

        let Some((count, first)) = most(len, |count| fill(0, count, 0))? else {
            // The start takes a slot, so too few may be all that is wrong.
            return Ok(Self::unknown(len, len <= MOST_SPARE));
        };
        if !first.is_in_order {
            return Ok(Self::new(QueueKind::Stack, len, count, first.written));
        } else if count == 1 && first.undoes_enqueue {
            return Ok(Self::unknown(len, true));
        }
        let wraps = fill(0, count.min(2), laps + len)?.is_some();
        let ring = if wraps { most(count, |count| fill(0, count, laps))? } else { None };
        // A `char` index that overflows goes below 0, or makes a ring hold less for a while.
        let holds = ring.map_or(count.min(2) - 1, |(holds, _)| holds);
        let is_unsteady = goes_below_0.get()
            || wraps && holds < count
            || holds < len && fill(laps + 2, holds + 1, laps + len)?.is_some();
        if is_unsteady && count < subject.reference.most_enqueued() {
            return Ok(Self::unknown(len, false));
        }
        // If one search cannot get round the array, it does not matter how it would wrap.
        Ok(match ring.filter(|_| !is_unsteady) {
            Some((holds, last)) => Self::new(QueueKind::Ring, len, holds, last.written),
            // Unless the queue restarts, the start has used up a slot.
            None => Self {
                restarts: count == first.written && !is_unsteady,
                ..Self::new(QueueKind::Linear, len, count + 1, first.written)
            },
        })
    }

    fn new(kind: QueueKind, len: usize, holds: usize, written: usize) -> Self {
        let holds = holds.min(written);
        let is_near =
            |slots: &usize| slots - holds <= MOST_SPARE && slots.saturating_sub(written) <= 1;
        let slots = [len, written].into_iter().find(is_near).unwrap_or(holds);
        Self { kind, slots, holds, written, walks_back: false, restarts: false }
    }

    /// Unless it `is_tiny`, no fault is put down to its size.
    fn unknown(len: usize, is_tiny: bool) -> Self {
        let tiny = Self::new(QueueKind::Unknown, len, 1, len);
        if is_tiny { tiny } else { Self { slots: len, holds: usize::MAX, ..tiny } }
    }

    /// The slots that it has beyond those that it can fill.
    pub fn spare(self) -> usize {
        if self.kind == QueueKind::Unknown { MOST_SPARE } else { self.slots - self.holds }
    }

    /// How much of the queue is in use after each event.
    fn loads(self, searched: &Searched) -> impl Iterator<Item = usize> {
        searched.all_events().scan((0_usize, 0), move |(waiting, used), event| {
            match event {
                Event::Enqueue(_) => (*waiting, *used) = (*waiting + 1, *used + 1),
                Event::Dequeue(_) => *waiting = waiting.saturating_sub(1),
            }
            if self.kind != QueueKind::Linear || self.restarts && *waiting == 0 {
                *used = *waiting;
            }
            Some(*used)
        })
    }

    /// The place among all its events of the first enqueue for which there is no room.
    pub fn overflow(self, searched: &Searched) -> Option<usize> {
        self.loads(searched).position(|load| load > self.holds)
    }

    /// The slots that it takes to keep `cells` for walking back, or 0 if the program does not.
    pub fn to_keep(self, cells: usize) -> usize {
        if self.walks_back { cells + self.slots.saturating_sub(self.written) } else { 0 }
    }

    /// The least that `slots` can be for a search.
    pub fn needed_by(self, searched: &Searched) -> usize {
        let kept =
            if searched.found { self.to_keep(enqueued(&searched.events).count()) } else { 0 };
        kept.max(self.loads(searched).max().unwrap_or(0) + self.spare())
    }
}

/// The largest count up to `limit` that comes back from `fill`. Usually it is at or next to it.
fn most(
    limit: usize,
    fill: impl Fn(usize) -> Result<Option<Drained>>,
) -> Result<Option<(usize, Drained)>> {
    let (mut best, mut low, mut high) = (None, 1, limit);
    while low <= high {
        let count = if high + 2 >= limit { high } else { low.midpoint(high) };
        match fill(count)? {
            Some(drained) => (best, low) = (Some((count, drained)), count + 1),
            None => high = count - 1,
        }
    }
    Ok(best)
}
