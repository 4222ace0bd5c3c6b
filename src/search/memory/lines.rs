//! The open cells as *lines* of bits: either every row, or every column.
//!
//! One load then gives many cells along a line. There is a solid line before the first and after
//! the last, and at least eight solid cells between one line and the next, so nothing that reads
//! around a cell tests for an edge.

use super::terrain::Terrain;
use crate::search::primitives::tile::{get, transpose};

/// Solid bits before the solid line at the front, so that a load can reach backward from there.
const MARGIN: usize = 64;

/// The cells that [`Lines::ahead`] and [`Lines::behind`] give for certain.
pub const SPAN: u32 = 57;

#[derive(Clone, Copy)]
pub struct Lines<B> {
    bytes: B,
    /// Bytes from one line to the next.
    pitch: u32,
}

impl<'a> Lines<&'a mut [u8]> {
    /// Lines of `len` cells. Eight bytes for each tile of the grid hold either kind.
    #[inline]
    pub fn new(bytes: &'a mut [u8], len: u32) -> Self {
        Self { bytes, pitch: len.div_ceil(8) + 1 }
    }

    pub fn copy_from(terrain: &Terrain, rows: &mut Self, cols: &mut Self) {
        let shape = terrain.shape;
        rows.bytes.fill(0);
        cols.bytes.fill(0);
        for row in (0..shape.rows).step_by(8) {
            for col in (0..shape.cols).step_by(8) {
                let tile = get(terrain.open[shape.tile(crate::Cell::new(row, col))]);
                rows.copy_tile(row, col, tile);
                cols.copy_tile(col, row, transpose(tile));
            }
        }
    }

    /// Lines past the last are solid in a tile, and there is room for them.
    #[inline(always)]
    fn copy_tile(&mut self, first_line: u32, along: u32, tile: u64) {
        let (first, pitch) = (self.view().position(first_line, along) / 8, self.pitch as usize);
        let bytes = &mut self.bytes[first..][..7 * pitch + 1];
        for (line, byte) in tile.to_le_bytes().into_iter().enumerate() {
            bytes[line * pitch] = byte;
        }
    }

    pub fn set_open(&mut self, line: u32, along: u32, open: bool) {
        let at = self.view().position(line, along);
        self.bytes[at / 8] = self.bytes[at / 8] & !(1 << (at % 8)) | u8::from(open) << (at % 8);
    }

    #[inline]
    pub fn view(&self) -> Lines<&[u8]> {
        Lines { bytes: self.bytes, pitch: self.pitch }
    }

    #[inline]
    pub fn into_view(self) -> Lines<&'a [u8]> {
        Lines { bytes: self.bytes, pitch: self.pitch }
    }
}

impl Lines<&[u8]> {
    /// The number of a cell's bit.
    #[inline(always)]
    pub fn position(self, line: u32, along: u32) -> usize {
        MARGIN + (line as usize + 1) * self.pitch as usize * 8 + along as usize
    }

    #[cfg(test)]
    pub fn is_open(self, line: u32, along: u32) -> bool {
        let at = self.position(line, along);
        self.bytes[at / 8] >> (at % 8) & 1 == 1
    }

    /// The 3x3 block around a cell: three bits from each line, with the earliest lowest.
    #[inline(always)]
    pub fn block(self, line: u32, along: u32) -> usize {
        let [before, own, after] = self.ahead(self.position(line, along) - 1);
        (before & 7 | (own & 7) << 3 | (after & 7) << 6) as usize
    }

    /// For the line before, this line and the line after: the cell at `position` as the lowest bit,
    /// and those after it above that.
    #[inline(always)]
    pub fn ahead(self, position: usize) -> [u64; 3] {
        let ([before, own, after], shift) = (self.words(position / 8), position % 8);
        [before >> shift, own >> shift, after >> shift]
    }

    /// The same with that cell as the highest bit, and those before it below that.
    #[inline(always)]
    pub fn behind(self, position: usize) -> [u64; 3] {
        let ([before, own, after], shift) = (self.words(position / 8 - 7), 7 - position % 8);
        [before << shift, own << shift, after << shift]
    }

    #[inline(always)]
    fn words(self, byte: usize) -> [u64; 3] {
        // Through `u32`, so that the compiler knows that no sum wraps, and checks bounds once.
        let pitch = self.pitch as usize;
        let first = (byte - pitch) as u32 as usize;
        let bytes = &self.bytes[first..first + 2 * pitch + 8];
        let word = |at: usize| get(bytes[at..at + 8].as_chunks().0[0]);
        [word(0), word(pitch), word(2 * pitch)]
    }
}
