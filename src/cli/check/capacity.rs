//! What kind of queue a program has and how much it holds, found by filling it.

use super::plain::{Event, Searched, stored};
use super::recorder::{Drained, Mode};
use super::subject::Subject;
use anyhow::{Context, Result, ensure};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QueueKind {
    Ring,
    /// It never uses a slot twice.
    Linear,
    Stack,
}

#[derive(Clone, Copy)]
pub struct Capacity {
    pub kind: QueueKind,
    /// In the program's own terms: the array's length, unless the program sets a lower limit.
    pub slots: usize,
    /// The most cells that can wait at once, or in a linear queue, that can ever be stored.
    pub holds: usize,
    /// How many slots are ever written.
    pub written: usize,
    /// Whether it is a ring whose slots the program reads again when the search is over.
    pub walks_back: bool,
}

impl Capacity {
    pub fn measure(subject: &Subject) -> Result<Self> {
        let (setting, parts) = (subject.setting(), subject.recorder.parts);
        let (start, len) = (setting.start, parts.queue.len);
        let mut steps = subject.steps_from(start)?;
        steps.retain(|&cell| {
            Some(cell) != setting.goal && subject.around(start).any(|it| it == cell)
        });
        let &spared = steps.first().context("it takes no step from its start")?;
        let walls = subject.with_walls(subject.around(start).filter(|&cell| cell != spared));
        let [spared, goal] =
            [spared, setting.goal.unwrap_or(spared)].map(|cell| setting.index(cell));
        let fill = |count, laps| {
            let mode = Mode::Fill { count, laps, spared, goal };
            let drained = subject.run(&walls, mode)?.drained();
            let is_orderly = |it: &Drained| it.is_in_order || it.is_reversed;
            // A ring that drops its oldest cell to keep a spare slot gives all back, but turned.
            ensure!(
                drained.as_ref().is_none_or(is_orderly) || count == len && len > 3,
                "`{}` takes neither the oldest cell nor the newest",
                parts.take.name
            );
            Ok(drained.filter(is_orderly))
        };
        // Round the array twice and past any search's length, to end across the seam of a ring.
        let laps = (2 + setting.cells() / len) * len + len - 2.min(len);

        let (kind, holds, written) = match most(len, |count| fill(count, 0))? {
            None if parts.is_named_stack() => (QueueKind::Stack, 0, len),
            // The start takes a slot, so too few may be all that is wrong.
            None => (QueueKind::Linear, usize::from(len <= 2), len),
            Some((count, last)) if !last.is_in_order => (QueueKind::Stack, count, last.written),
            // With one cell, only a name tells a stack from a ring.
            Some((1, last)) if parts.is_named_stack() => (QueueKind::Stack, 1, last.written),
            Some((count, last)) => match fill(count.min(2), laps)? {
                None => (QueueKind::Linear, count + 1, last.written),
                Some(pair) => {
                    let (count, last) =
                        most(count, |count| fill(count, laps))?.unwrap_or((1, pair));
                    (QueueKind::Ring, count, last.written)
                }
            },
        };
        let holds = holds.min(written);
        let is_near = |slots: &usize| slots - holds <= 2 && slots.saturating_sub(written) <= 1;
        let slots = [len, written].into_iter().find(is_near).unwrap_or(if holds == 0 {
            len
        } else {
            holds
        });
        Ok(Self { kind, slots, holds, written, walks_back: false })
    }

    /// Whether even one cell fails to come back, at any size.
    pub fn is_broken(self) -> bool {
        self.holds == 0
    }

    /// The slots that it has beyond those that it can fill.
    pub fn spare(self) -> usize {
        if self.is_broken() { 0 } else { self.slots - self.holds }
    }

    /// How much of the queue is in use after each event.
    fn loads(self, searched: &Searched) -> impl Iterator<Item = usize> {
        searched.all_events().scan(0_usize, move |load, event| {
            match event {
                Event::Store(_) => *load += 1,
                Event::Take(_) => {
                    *load = load.saturating_sub((self.kind != QueueKind::Linear).into())
                }
            }
            Some(*load)
        })
    }

    /// The place among all its events of the first store for which there is no room.
    pub fn overflow(self, searched: &Searched) -> Option<usize> {
        self.loads(searched).position(|load| load > self.holds && !self.is_broken())
    }

    /// The slots that it takes to keep `cells` for walking back, or 0 if the program does not.
    pub fn to_keep(self, cells: usize) -> usize {
        if self.walks_back { cells + self.slots.saturating_sub(self.written) } else { 0 }
    }

    /// The least that `slots` can be for a search.
    pub fn needed_by(self, searched: &Searched) -> usize {
        let kept = if searched.found { self.to_keep(stored(&searched.events).count()) } else { 0 };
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
