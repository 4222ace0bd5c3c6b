//! Turns the visits of [rounds](super::rounds) into distances, a whole tile at a time.
//!
//! Writing each cell as it is claimed would take a loop of unpredictable length for every visit.
//! Instead a tile keeps a four-bit *stamp* for each cell, as four words: word `n` has bit `n` of
//! all 64 stamps. A visit then stamps all of its cells with four ORs.
//!
//! A stamp counts from the tile's *base*, the first round that came to it. Stamp 1 is that round,
//! and stamp 0 is no round. For one row of a tile whose base is round 20:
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
use crate::search::cpu::Cpu;
use crate::search::layout::{Slot, load, store};
use crate::search::shape::{Shape, Tile};
use crate::search::tile::{Word, get, row_as_bytes, set};
use crate::search::workspace::Room;
use crate::{Cell, UNREACHED};
use core::array;
use core::hint::select_unpredictable as select;

/// A tile's stamps.
pub(in crate::search) type Stamps = [Word; 4];
const LAST_STAMP: u32 = 15;

/// How a heading's rounds measure distance. It is a sum of a part for the cell's round, a part for
/// its row and a part for its column.
pub(super) trait Scale: Heading {
    const STEPS_A_ROUND: u32;

    /// The parts for the rows, and for the columns, of the tile at `corner`.
    fn offsets(self, corner: Cell) -> [[u32; 8]; 2];

    /// The least distance of any cell that `round` claims in the tile at `corner`.
    fn least(self, corner: Cell, round: u32) -> u32;
}

impl Scale for Away {
    const STEPS_A_ROUND: u32 = 2;

    #[inline(always)]
    fn offsets(self, corner: Cell) -> [[u32; 8]; 2] {
        let from = |first: u32, source: u32| -> [u32; 8] {
            let first = first.cast_signed() - source.cast_signed();
            array::from_fn(|n| (first + n as i32).unsigned_abs())
        };
        [from(corner.row, self.0.row), from(corner.col, self.0.col)]
    }

    #[inline(always)]
    fn least(self, corner: Cell, round: u32) -> u32 {
        let gap = |first: u32, source: u32| source.abs_diff(source.min(first + 7).max(first));
        2 * round + gap(corner.row, self.0.row) + gap(corner.col, self.0.col)
    }
}

impl Scale for Layers {
    const STEPS_A_ROUND: u32 = 1;

    #[inline(always)]
    fn offsets(self, _: Cell) -> [[u32; 8]; 2] {
        [[0; 8]; 2]
    }

    #[inline(always)]
    fn least(self, _: Cell, round: u32) -> u32 {
        round
    }
}

/// The stamps of every tile. It takes four planes and a list, and [`Tally::finish`] empties them.
pub(super) struct Tally<'a, H> {
    stamps: &'a mut [Stamps],
    /// Each tile's base. It means nothing while the tile has no stamps.
    bases: &'a mut [Slot],
    sheet: Sheet<'a, H>,
}

/// Where the distances go.
struct Sheet<'a, H> {
    shape: Shape,
    heading: H,
    cpu: Cpu,
    max: u32,
    out: &'a mut [u32],
}

impl<'a, H: Scale> Tally<'a, H> {
    /// `out` is `UNREACHED` or right for each cell. Distances past `max` are not written.
    #[inline(always)]
    pub fn new<'room: 'a>(
        room: &mut Room<'room>,
        shape: Shape,
        heading: H,
        cpu: Cpu,
        max: u32,
        out: &'a mut [u32],
    ) -> Self {
        Self {
            stamps: room.planes(),
            bases: room.list(),
            sheet: Sheet { shape, heading, cpu, max, out },
        }
    }

    #[inline(always)]
    pub fn record(&mut self, Visit { round, tile, cells }: Visit) {
        let (stamps, slot) = (&mut self.stamps[tile], &mut self.bases[tile]);
        // The round that sets a base stamps its cells with 1, so they show in word 0.
        let mut base = select(get(stamps[0]) == 0, round, load(*slot));
        if round - base >= LAST_STAMP {
            self.sheet.flush_early(tile, stamps, base);
            base = round;
        }
        store(slot, base);
        let bits = &BITS[(round - base + 1) as usize];
        *stamps = array::from_fn(|n| (get(stamps[n]) | cells & bits[n]).to_le_bytes());
    }

    #[inline(always)]
    pub fn finish(mut self) {
        for (tile, (stamps, &base)) in self.stamps.iter_mut().zip(&*self.bases).enumerate() {
            if get(stamps[0]) != 0 {
                self.sheet.flush(tile, stamps, load(base));
            }
        }
    }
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
    #[inline(never)]
    fn flush_early(&mut self, tile: Tile, stamps: &mut Stamps, base: u32) {
        self.cpu.run(
            #[inline(always)]
            || self.flush(tile, stamps, base),
        );
    }

    #[inline(always)]
    fn flush(&mut self, tile: Tile, stamps: &mut Stamps, base: u32) {
        let (shape, corner) = (self.shape, self.shape.corner(tile));
        let [rows, cols] = self.heading.offsets(corner);
        let block = Block {
            stamps: *stamps,
            origin: base.wrapping_sub(1).wrapping_mul(H::STEPS_A_ROUND),
            steps_a_stamp: H::STEPS_A_ROUND,
            rows,
            cols,
            max: self.max,
            height: (shape.rows - corner.row).min(8) as usize,
            width: (shape.cols - corner.col).min(8) as usize,
            stride: shape.cols as usize,
        };
        self.cpu.write_block(&block, &mut self.out[shape.index(corner)..]);
        stamps.iter_mut().for_each(|word| set(word, 0));
    }
}

/// One tile's stamps, and all that it takes to write them out. A cell with a stamp is at distance
/// `origin + stamp * steps_a_stamp + rows[row] + cols[col]`, in wrapping arithmetic.
pub(in crate::search) struct Block {
    pub stamps: Stamps,
    pub origin: u32,
    pub steps_a_stamp: u32,
    pub rows: [u32; 8],
    pub cols: [u32; 8],
    pub max: u32,
    /// The part of the tile that is inside the grid.
    pub height: usize,
    pub width: usize,
    /// Slots of the output from one row to the next.
    pub stride: usize,
}

impl Block {
    /// The portable way. `out` starts at the tile's top left cell. A slot is `UNREACHED`, all ones,
    /// or already right, so `&` writes a distance to it, and `& UNREACHED` leaves it alone.
    #[inline(always)]
    pub fn write(&self, out: &mut [u32]) {
        for row in 0..self.height.min(8) {
            let bit = |n: usize| get(row_as_bytes(self.stamps[n][row])) << n;
            let stamps = (bit(0) | bit(1) | bit(2) | bit(3)).to_le_bytes();
            let first = self.origin.wrapping_add(self.rows[row]);
            let distances: [u32; 8] = array::from_fn(|col| {
                let stamp = u32::from(stamps[col]);
                let distance = first.wrapping_add(stamp * self.steps_a_stamp + self.cols[col]);
                if stamp != 0 && distance <= self.max { distance } else { UNREACHED }
            });
            let slots = &mut out[row * self.stride..][..self.width];
            slots.iter_mut().zip(distances).for_each(|(slot, distance)| *slot &= distance);
        }
    }
}
