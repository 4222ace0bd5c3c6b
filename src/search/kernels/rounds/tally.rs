//! Turns the visits of [rounds](super) into distances, a whole tile at a time.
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

use super::Visit;
use super::block::{Block, Stamps};
use super::heading::{Away, Heading, Layers};
use crate::Cell;
use crate::search::memory::workspace::Scratch;
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::shape::{Shape, Tile};
use crate::search::primitives::tile::get;
use core::array;
use core::hint::select_unpredictable as select;

const LAST_STAMP: u32 = 15;

/// How a heading's rounds measure distance.
pub trait Metric: Heading {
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

impl Metric for Away {
    #[inline(always)]
    fn source(self) -> Option<Cell> {
        Some(self.0)
    }
}

impl Metric for Layers {
    #[inline(always)]
    fn source(self) -> Option<Cell> {
        None
    }
}

/// The stamps of every tile. It takes four planes and a list, and [`StampedTiles::finish`] empties
/// them.
pub struct StampedTiles<'a, H> {
    stamps: &'a mut [Stamps],
    /// Each tile's base. It means nothing while the tile has no stamps.
    bases: &'a mut [Slot],
    output: Destination<'a, H>,
}

/// Where the distances go. Those past `max` are not written.
pub struct Destination<'a, H> {
    pub shape: Shape,
    pub heading: H,
    pub cpu: Cpu,
    pub max: u32,
    pub out: &'a mut [u32],
}

impl<'a, H: Metric> StampedTiles<'a, H> {
    #[inline(always)]
    pub fn new<'s: 'a>(scratch: &mut Scratch<'s>, output: Destination<'a, H>) -> Self {
        Self { stamps: scratch.planes(), bases: scratch.list(), output }
    }

    #[inline(always)]
    pub fn record(&mut self, Visit { round, tile, cells }: Visit) {
        let (stamps, slot) = (&mut self.stamps[tile], &mut self.bases[tile]);
        let mut base = select(is_blank(stamps), round, load(*slot));
        if round - base >= LAST_STAMP {
            self.output.flush(tile, stamps, base);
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
                self.output.flush(tile, &mut self.stamps[tile], load(self.bases[tile]));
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

impl<H: Metric> Destination<'_, H> {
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
        block.write(self.cpu, &mut self.out[shape.index(corner)..]);
    }
}
