//! Writes out one tile of a [tally](super::tally) as distances.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;

use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::tile::{Word, get, rows_as_bytes};
use core::array;
use core::hint::select_unpredictable as select;

/// A tile's stamps.
pub type Stamps = [Word; 4];

/// One tile's stamps, and all that it takes to write them out.
#[derive(Clone, Copy)]
pub struct Block {
    pub stamps: Stamps,
    pub base: u32,
    /// The rows and the columns from a single source to the tile's top left cell.
    pub from_source: Option<[i32; 2]>,
    pub max: u32,
    /// The part of the tile that is inside the grid.
    pub height: usize,
    pub width: usize,
    /// Slots of the output from one row to the next.
    pub stride: usize,
}

impl Block {
    /// `out` starts at the tile's top left cell. A slot keeps its value unless
    /// its cell has a stamp and is within `max`.
    #[inline(always)]
    pub fn write(self, cpu: Cpu, out: &mut [u32]) {
        match cpu {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Cpu::Avx2(avx2) if self.width == 8 => avx2::write(avx2, self, out),
            _ => self.write_portably(out),
        }
    }

    #[inline(never)]
    fn write_portably(&self, out: &mut [u32]) {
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
