//! A branch-free queue search on a byte a cell, for corridors and noise, where a visit to a tile
//! claims too few cells to pay for itself.
//!
//! Invariant: a cell's [`FREE`] bit is cleared as it is queued, so it is queued once, and cells
//! leave the queue nearest first. A queue that outgrows its buffer ends the search: [`Overflow`].

use super::scratch::{Word, get, set};
use super::tile::Shape;
use crate::Cell;

/// The queue grew too long. Wide layers suit the tile search, which cannot overflow.
pub(super) struct Overflow;

/// In a cell's byte: open, and not yet queued.
const FREE: u8 = 1;
/// Expanded by the search from the start, or by the one from the goal.
const FROM_START: u8 = 2;
const FROM_GOAL: u8 = 4;
/// The top two bits are the way by which the cell was entered.
const WAY_SHIFT: u32 = 6;

/// Eight cells' bits as their eight bytes.
static SPREAD: [[u8; 8]; 256] = {
    let (mut table, mut n) = ([[0; 8]; 256], 0);
    while n < 8 * 256 {
        table[n / 8][n % 8] = ((n / 8) >> (n % 8)) as u8 & FREE;
        n += 1;
    }
    table
};

/// The cells' bytes are row by row, with a solid row above and below and solid columns after each
/// row. A cell's place is the index of the byte above it, so that no neighbour is before it.
#[derive(Clone, Copy, Debug)]
struct Layout {
    /// From a place to the cell's own byte: the length of a row.
    centre: usize,
    /// From a place to the bytes down, up, right and left of the cell.
    around: [usize; 4],
}

impl Layout {
    #[inline]
    fn new(shape: Shape) -> Self {
        // Through `u32`, so that the compiler knows that the sums cannot wrap.
        let centre = (shape.stride as u32 * 8) as usize;
        Self { centre, around: [2 * centre, 0, centre + 1, centre - 1] }
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        cell.row as usize * self.centre + cell.col as usize
    }

    #[inline]
    fn step(&self, place: usize, way: usize) -> usize {
        place + self.around[way] - self.centre
    }
}

/// The grid's bytes, and a queue of entries: a place in the low half, and a tag in the high half.
struct Queue<'a> {
    layout: Layout,
    bytes: &'a mut [u8],
    entries: &'a mut [Word],
    tail: usize,
}

impl<'a> Queue<'a> {
    /// Unpacks the walls into the front of `scratch`, and takes the rest for the queue.
    #[inline(always)]
    fn new(shape: Shape, open: &[Word], scratch: &'a mut [u8]) -> Self {
        let layout = Layout::new(shape);
        let (bytes, rest) = scratch.split_at_mut((shape.rows as usize + 2) * layout.centre);
        // The solid row on top is the last row of the solid tiles there.
        for (row, bytes) in (7..).zip(bytes.chunks_exact_mut(layout.centre)) {
            let tiles = &open[row / 8 * shape.stride..];
            for (eight, tile) in bytes.as_chunks_mut().0.iter_mut().zip(tiles) {
                *eight = SPREAD[usize::from(tile[row % 8])];
            }
        }
        Self { layout, bytes, entries: rest.as_chunks_mut().0, tail: 0 }
    }

    /// Queues `cell`, even if it is a wall.
    #[inline]
    fn start_from(&mut self, cell: Cell, tag: u32) -> Result<(), Overflow> {
        let place = self.layout.place(cell);
        self.bytes[place + self.layout.centre] = 0;
        set(self.entries.get_mut(self.tail).ok_or(Overflow)?, place as u64 | u64::from(tag) << 32);
        self.tail += 1;
        Ok(())
    }

    /// Expands cells until none is left, or `visit` returns `None`: then it returns that entry's
    /// place. `visit` gets a place, its tag, its byte and the union of its neighbours' bytes. A new
    /// neighbour's tag is what it returns. With `MARKS` the way there is added to that tag, and
    /// what `visit` writes to a byte is kept.
    #[inline(always)]
    fn run<const MARKS: bool>(
        &mut self,
        mut visit: impl FnMut(usize, u32, &mut u8, u8) -> Option<u32>,
    ) -> Result<Option<usize>, Overflow> {
        let Layout { centre, around } = self.layout;
        let (bytes, entries) = (&mut *self.bytes, &mut *self.entries);
        let mut tail = self.tail;
        while tail > 0 {
            // Only the front of the buffer is used, so that the queue stays in the cache.
            let window = entries.len().min(4 * tail + 512);
            if window < tail + tail / 8 + 4 {
                return Err(Overflow);
            }
            let mut head = 0;
            let entries = &mut entries[..window];
            while head < tail && tail <= window - 4 {
                let entry = get(entries[head]);
                head += 1;
                let place = entry as u32 as usize;
                let near = &mut bytes[place..place + 2 * centre + 1];
                // Not `around.map`, which is left out of line in some builds.
                let [down, up, right, left] =
                    [near[around[0]], near[around[1]], near[around[2]], near[around[3]]];
                let Some(tag) =
                    visit(place, (entry >> 32) as u32, &mut near[centre], down | up | right | left)
                else {
                    return Ok(Some(place));
                };
                // Every neighbour is written to the next slot, and only a free one keeps it.
                let base = (place as u64 | u64::from(tag) << 32).wrapping_sub(centre as u64);
                let (slots, mut added) = (&mut entries[tail..tail + 4], 0);
                for (way, byte) in [down, up, right, left].into_iter().enumerate() {
                    near[around[way]] = if MARKS { byte & !FREE } else { 0 };
                    let entered = if MARKS { (way as u64) << (32 + WAY_SHIFT) } else { 0 };
                    set(&mut slots[added], base.wrapping_add(around[way] as u64 + entered));
                    added += usize::from(byte & FREE);
                }
                tail += added;
            }
            entries.copy_within(head..tail, 0);
            tail -= head;
        }
        Ok(None)
    }
}

/// A tag is a distance.
#[inline(never)]
pub(super) fn distances(
    shape: Shape,
    open: &[Word],
    scratch: &mut [u8],
    sources: &[Cell],
    max_steps: u32,
    out: &mut [u32],
) -> Result<(), Overflow> {
    let mut queue = Queue::new(shape, open, scratch);
    sources.iter().try_for_each(|&source| queue.start_from(source, 0))?;
    let border = queue.layout.centre - shape.cols as usize;
    let run = queue.run::<false>(|place, steps, _, _| {
        (steps <= max_steps).then(|| {
            out[place - shape.by_stride.divide(place / 8) * border] = steps;
            steps + 1
        })
    });
    run.map(drop)
}

/// Searches from both ends in one queue, so their layers take turns, until a cell touches one that
/// the other end has expanded. A tag is the byte that its cell gets. Returns the steps of a
/// shortest path, and leaves a [`Trail`].
#[inline(never)]
pub(super) fn path(
    shape: Shape,
    open: &[Word],
    scratch: &mut [u8],
    start: Cell,
    goal: Cell,
) -> Result<Option<u32>, Overflow> {
    const SIDES: u8 = FROM_START | FROM_GOAL;
    let mut queue = Queue::new(shape, open, scratch);
    queue.start_from(start, FROM_START.into())?;
    queue.start_from(goal, FROM_GOAL.into())?;
    let met = queue.run::<true>(|_, tag, byte, around| {
        *byte = tag as u8;
        (around & !*byte & SIDES == 0).then_some(tag & u32::from(SIDES))
    })?;
    let Some(mut place) = met else {
        return Ok(None);
    };

    let Queue { layout, bytes, .. } = queue;
    let side = bytes[place + layout.centre] & SIDES;
    let touches = |&way: &usize| bytes[place + layout.around[way]] & SIDES & !side != 0;
    let mut back = (0..3).find(touches).unwrap_or(3) ^ 1;
    // The start's layers go first, so the goal's half is as long, or one step longer.
    let mut steps = 0;
    if side == FROM_GOAL {
        (place, back, steps) = (layout.step(place, back ^ 1), back ^ 1, 1);
    }
    // Turn the start's half around, as if the search from the goal had gone on to find it.
    loop {
        let byte = &mut bytes[place + layout.centre];
        let entered = usize::from(*byte >> WAY_SHIFT);
        *byte = (back as u8) << WAY_SHIFT;
        if place == layout.place(start) {
            return Ok(Some(steps));
        }
        (place, back, steps) = (layout.step(place, entered ^ 1), entered ^ 1, steps + 2);
    }
}

/// What [`path`] leaves behind: the way by which each cell of the path was entered from the goal.
#[derive(Clone, Debug)]
pub(super) struct Trail<'a> {
    layout: Layout,
    bytes: &'a [u8],
    place: usize,
}

impl<'a> Trail<'a> {
    pub fn new(shape: Shape, bytes: &'a [u8], start: Cell) -> Self {
        let layout = Layout::new(shape);
        Self { layout, bytes, place: layout.place(start) }
    }

    /// The way of the path's next step.
    #[inline(always)]
    pub fn next_way(&mut self) -> usize {
        let way = usize::from(self.bytes[self.place + self.layout.centre] >> WAY_SHIFT) ^ 1;
        self.place = self.layout.step(self.place, way);
        way
    }
}
