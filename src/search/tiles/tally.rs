//! Turns the visits of [rounds](super::rounds) into distances, a whole tile at a time.
//!
//! Writing each cell as it is claimed would take a loop of unpredictable length for every visit.
//! Instead a tile keeps a four-bit *stamp* for each cell, as four words: word `n` has bit `n` of
//! all 64 stamps. A visit then stamps all of its cells with four ORs.
//!
//! A stamp counts from the tile's *base*, the first round that claimed a cell in it. Stamp 1 is
//! that round, and stamp 0 is no round. For one row of a tile whose base is round 20:
//!
//! ```text
//!   round     20 20 21 22  #  24  .  .
//!   stamp      1  1  2  3  0   5  0  0
//!   word 0     1  1  0  1  0   1  0  0
//!   word 1     0  0  1  1  0   0  0  0
//!   word 2     0  0  0  0  0   1  0  0
//! ```
//!
//! A tile is *flushed*, its stamps written out as distances and cleared, when the search ends. It
//! is flushed early, and gets a new base, if a round comes that four bits cannot count to.

use super::heading::{Away, Heading, Layers};
use super::rounds::Visit;
use crate::Cell;
use crate::search::cpu::Cpu;
use crate::search::layout::{Slot, load, store};
use crate::search::shape::{Shape, Tile};
use crate::search::tile::{Word, get, rows_as_bytes};
use crate::search::workspace::Room;
use core::array;
use core::hint::select_unpredictable as select;

/// A tile's stamps.
pub(in crate::search) type Stamps = [Word; 4];
const LAST_STAMP: u32 = 15;

/// How a heading's rounds measure distance.
pub(super) trait Scale: Heading {
    /// A cell's distance is its Manhattan distance from this one, plus twice its round. With
    /// `None`, it is just the round.
    fn source(self) -> Option<Cell>;

    /// The least distance of any cell that `round` claims in the tile at `corner`.
    #[inline(always)]
    fn least(self, corner: Cell, round: u32) -> u32 {
        let gap = |first: u32, source: u32| source.abs_diff(source.min(first + 7).max(first));
        self.source().map_or(round, |source| {
            2 * round + gap(corner.row, source.row) + gap(corner.col, source.col)
        })
    }
}

impl Scale for Away {
    #[inline(always)]
    fn source(self) -> Option<Cell> {
        Some(self.0)
    }
}

impl Scale for Layers {
    #[inline(always)]
    fn source(self) -> Option<Cell> {
        None
    }
}

/// The stamps of every tile. It takes four planes and a list, and [`Tally::finish`] empties them.
pub(super) struct Tally<'a, H> {
    stamps: &'a mut [Stamps],
    /// Each tile's base. It means nothing while the tile has no stamps.
    bases: &'a mut [Slot],
    sheet: Sheet<'a, H>,
}

/// Where the distances go. Those past `max` are not written.
pub(super) struct Sheet<'a, H> {
    pub shape: Shape,
    pub heading: H,
    pub cpu: Cpu,
    pub max: u32,
    pub out: &'a mut [u32],
}

impl<'a, H: Scale> Tally<'a, H> {
    #[inline(always)]
    pub fn new<'room: 'a>(room: &mut Room<'room>, sheet: Sheet<'a, H>) -> Self {
        Self { stamps: room.planes(), bases: room.list(), sheet }
    }

    #[inline(always)]
    pub fn record(&mut self, Visit { round, tile, cells }: Visit) {
        let (stamps, slot) = (&mut self.stamps[tile], &mut self.bases[tile]);
        let mut base = select(is_blank(stamps), round, load(*slot));
        if round - base >= LAST_STAMP {
            self.sheet.flush(tile, stamps, base);
            base = round;
        }
        store(slot, base);
        let bits = &BITS[(round - base + 1) as usize];
        *stamps = array::from_fn(|n| (get(stamps[n]) | cells & bits[n]).to_le_bytes());
    }

    /// Flushes these tiles, or all of them.
    #[inline(always)]
    pub fn finish(mut self, tiles: Option<&[Slot]>) {
        for n in 0..tiles.map_or(self.stamps.len(), <[Slot]>::len) {
            let tile = tiles.map_or(n, |tiles| load(tiles[n]) as Tile);
            if !is_blank(&self.stamps[tile]) {
                self.sheet.flush(tile, &mut self.stamps[tile], load(self.bases[tile]));
            }
        }
    }
}

/// The round that sets a base stamps its cells with 1, so they show in word 0.
#[inline(always)]
fn is_blank(stamps: &Stamps) -> bool {
    get(stamps[0]) == 0
}

/// Each bit of each stamp, as a word of all ones or all zeros.
static BITS: [[u64; 4]; 16] = {
    let (mut table, mut n) = ([[0; 4]; 16], 0);
    while n < 4 * 16 {
        table[n / 4][n % 4] = ((n / 4) as u64 >> (n % 4) & 1).wrapping_neg();
        n += 1;
    }
    table
};

impl<H: Scale> Sheet<'_, H> {
    #[inline(always)]
    fn flush(&mut self, tile: Tile, stamps: &mut Stamps, base: u32) {
        let (shape, corner) = (self.shape, self.shape.corner(tile));
        let from = |source: Cell| {
            [corner.row.wrapping_sub(source.row), corner.col.wrapping_sub(source.col)]
                .map(u32::cast_signed)
        };
        let block = Block {
            stamps: core::mem::take(stamps),
            base,
            from_source: self.heading.source().map(from),
            max: self.max,
            height: (shape.rows - corner.row).min(8) as usize,
            width: (shape.cols - corner.col).min(8) as usize,
            stride: shape.cols as usize,
        };
        self.cpu.write_block(block, &mut self.out[shape.index(corner)..]);
    }
}

/// One tile's stamps, and all that it takes to write them out.
#[derive(Clone, Copy)]
pub(in crate::search) struct Block {
    pub stamps: Stamps,
    pub base: u32,
    /// The rows and the columns from [`Scale::source`] to the tile's top left cell.
    pub from_source: Option<[i32; 2]>,
    pub max: u32,
    /// The part of the tile that is inside the grid.
    pub height: usize,
    pub width: usize,
    /// Slots of the output from one row to the next.
    pub stride: usize,
}

impl Block {
    /// The portable way. `out` starts at the tile's top left cell. A slot keeps its value unless
    /// its cell has a stamp and is within `max`.
    #[inline(never)]
    pub fn write(&self, out: &mut [u32]) {
        let (steps_a_round, [top, left]) = self.from_source.map_or((1, [0; 2]), |from| (2, from));
        // The rows or the columns between a cell and the source. They count for nothing with
        // layers.
        let away = |first: i32, n: usize| (first + n as i32).unsigned_abs() * (steps_a_round - 1);
        let cols: [u32; 8] = array::from_fn(|col| away(left, col));
        let words = self.stamps.map(|word| rows_as_bytes(get(word)));
        for row in 0..self.height.min(8) {
            let bit = |n: usize| words[n](row) << n;
            let steps =
                ((bit(0) | bit(1) | bit(2) | bit(3)) * u64::from(steps_a_round)).to_le_bytes();
            let origin =
                self.base.wrapping_sub(1).wrapping_mul(steps_a_round).wrapping_add(away(top, row));
            let write = |slots: &mut [u32]| {
                for ((slot, steps), col) in slots.iter_mut().zip(steps).zip(cols) {
                    let distance = origin.wrapping_add(u32::from(steps) + col);
                    *slot = select((steps != 0) & (distance <= self.max), distance, *slot);
                }
            };
            // A length that the compiler knows lets it use whatever vectors the CPU always has.
            match &mut out[row * self.stride..][..self.width] {
                slots @ [_, _, _, _, _, _, _, _] => write(slots),
                slots => write(slots),
            }
        }
    }
}
