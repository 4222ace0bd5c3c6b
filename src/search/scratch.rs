//! The state of a tile search, laid over the grid's scratch bytes.
//!
//! Numbers are kept as byte arrays so that the cell queue can reuse the same bytes in safe code.
//! The conversions compile to plain loads and stores.

use super::tile::{Shape, bit};
use crate::Cell;

/// A tile's 64 cells. Byte `n` is its row `n`.
pub(super) type Word = [u8; 8];
/// A tile's or a cell's index.
pub(super) type Slot = [u8; 4];

#[inline]
pub(super) fn get(word: Word) -> u64 {
    u64::from_le_bytes(word)
}

#[inline]
pub(super) fn set(word: &mut Word, cells: u64) {
    *word = cells.to_le_bytes();
}

/// Two sets of cells not yet claimed, then two sets of seeds: cells that a flood is due to start
/// from. Between searches, the first two are the tile's open cells and the seeds are empty.
pub(super) type Record = [Word; 4];
pub(super) const SEEDS: usize = 2;

/// The records at the front of the scratch bytes.
#[inline]
pub(super) fn records(bytes: &[u8]) -> &[Record] {
    bytes.as_chunks().0.as_chunks().0
}

pub(super) struct Scratch<'a> {
    pub shape: Shape,
    pub records: &'a mut [Record],
    pub lists: [List<'a>; 2],
    pub log: Log<'a>,
}

impl<'a> Scratch<'a> {
    /// Lays the state over `bytes`, and undoes whatever the `visits` of the last search changed.
    #[inline]
    pub fn reset(shape: Shape, open: &[Word], bytes: &'a mut [u8], visits: &'a mut usize) -> Self {
        let tiles = open.len();
        let (records, rest) = bytes.split_at_mut(tiles * size_of::<Record>());
        let records: &mut [Record] = records.as_chunks_mut().0.as_chunks_mut().0;
        let (first, rest) = rest.as_chunks_mut().0.split_at_mut(tiles.next_power_of_two());
        let (second, rest) = rest.split_at_mut(first.len());
        let log = &mut rest[..tiles / 8];

        let clean = |open: Word| -> Record { [open, open, [0; 8], [0; 8]] };
        if let Some(visited) = log.get(..*visits) {
            for &tile in visited {
                let tile = u32::from_ne_bytes(tile) as usize;
                records[tile] = clean(open[tile]);
                for (tile, _) in shape.across(tile, 0) {
                    records[tile] = clean(open[tile]);
                }
            }
        } else {
            for (record, &open) in records.iter_mut().zip(open) {
                *record = clean(open);
            }
        }
        *visits = 0;
        Self {
            shape,
            records,
            lists: [List::new(first), List::new(second)],
            log: Log { tiles: log, visits },
        }
    }

    /// Lets the search enter `cell` even if it is a wall.
    #[inline]
    pub fn admit(&mut self, cell: Cell) {
        let tile = self.shape.tile(cell);
        self.log.note(tile);
        for unclaimed in &mut self.records[tile][..SEEDS] {
            set(unclaimed, get(*unclaimed) | bit(cell));
        }
    }

    /// Makes `cell` a seed of list `which`, even if it is a wall.
    #[inline]
    pub fn start_from(&mut self, cell: Cell, which: usize) {
        self.admit(cell);
        let tile = self.shape.tile(cell);
        self.lists[which].seed(tile, &mut self.records[tile][SEEDS + which], bit(cell));
    }
}

/// The tiles that a search visited, so that the next one cleans only those and their neighbours.
/// Once they are too many to hold, cleaning every tile is as cheap.
pub(super) struct Log<'a> {
    tiles: &'a mut [Slot],
    visits: &'a mut usize,
}

impl Log<'_> {
    /// A count of visits that has every tile cleaned.
    pub const EVERYTHING: usize = usize::MAX;

    #[inline]
    pub fn note_everything(&mut self) {
        *self.visits = Self::EVERYTHING;
    }

    #[inline]
    pub fn note(&mut self, tile: usize) {
        if let Some(slot) = self.tiles.get_mut(*self.visits) {
            *slot = (tile as u32).to_ne_bytes();
        }
        *self.visits += 1;
    }
}

/// A ring of the tiles that have seeds. A tile joins only when it gets its first seed, so it is
/// here at most once, and a ring with a slot for every tile cannot overflow.
pub(super) struct List<'a> {
    slots: &'a mut [Slot],
    head: usize,
    tail: usize,
}

impl<'a> List<'a> {
    /// `slots` is a power of two long.
    #[inline]
    fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, head: 0, tail: 0 }
    }

    #[inline]
    fn slot(&mut self, position: usize) -> &mut Slot {
        let mask = self.slots.len() - 1;
        &mut self.slots[position & mask]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// Adds `cells` to the `seeds` of `tile`. It has no branch, as none could be predicted.
    #[inline]
    pub fn seed(&mut self, tile: usize, seeds: &mut Word, cells: u64) {
        let old = get(*seeds);
        set(seeds, old | cells);
        *self.slot(self.tail) = (tile as u32).to_ne_bytes();
        self.tail += usize::from((old == 0) & (cells != 0));
    }

    #[inline]
    pub fn pop_newest(&mut self) -> Option<usize> {
        (!self.is_empty()).then(|| {
            self.tail -= 1;
            u32::from_ne_bytes(*self.slot(self.tail)) as usize
        })
    }

    #[inline]
    pub fn pop_oldest(&mut self) -> Option<usize> {
        (!self.is_empty()).then(|| {
            self.head += 1;
            u32::from_ne_bytes(*self.slot(self.head - 1)) as usize
        })
    }
}
