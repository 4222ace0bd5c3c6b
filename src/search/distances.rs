//! Distances: choosing the kernel, and turning what it claims into numbers.

use super::rounds::{self, End, Heading, Visit};
use super::scratch::{Log, Record, Scratch, Word, get, records};
use super::tile::{Shape, first_rows};
use super::{Grid, queue};
use crate::{Cell, Error};

/// The distance of a cell that no source reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Below this many cells a visit, the cell queue is faster than rounds.
const PACE: u32 = 5;

impl Grid<'_> {
    /// Writes, row by row, each cell's steps from the nearest source, or [`UNREACHED`] if that is
    /// more than `max_steps`. `out` has room for every cell.
    pub fn distances(
        &mut self,
        sources: &[Cell],
        max_steps: u32,
        out: &mut [u32],
    ) -> Result<(), Error> {
        self.check(sources)?;
        let cells = self.rows() as usize * self.cols() as usize;
        let out = out.get_mut(..cells).ok_or(Error::Buffer)?;
        out.fill(UNREACHED);
        // A kernel that gives up has written only right answers, so the next one can follow it.
        if let [source] = *sources
            && max_steps as usize >= cells
            && self.rounds_away(source, out) == End::Exhausted
        {
            return Ok(());
        }
        self.visits = Log::EVERYTHING;
        if queue::distances(self.shape, self.open, self.scratch, sources, max_steps, out).is_err() {
            self.layers(sources, max_steps, out);
        }
        Ok(())
    }

    /// Writes only the cells under a wall or the top edge as it goes, and the rest afterwards.
    fn rounds_away(&mut self, source: Cell, out: &mut [u32]) -> End {
        let (shape, open, cols) = (self.shape, &*self.open, self.shape.cols as usize);
        let mut scratch = Scratch::reset(shape, open, self.scratch, &mut self.visits);
        scratch.start_from(source, 0);
        let tops = &mut *out;
        let end = self.cpu.run(
            #[inline(always)]
            move || {
                rounds::run(
                    scratch,
                    Heading::Away(source),
                    PACE,
                    #[inline(always)]
                    move |visit| {
                        let above = under(open[visit.tile], open[visit.tile - shape.stride]);
                        let steps = |cell: Cell| cell.manhattan(source) + 2 * visit.round;
                        write(Visit { cells: visit.cells & !above, ..visit }, tops, cols, steps);
                        false
                    },
                )
            },
        );
        if end == End::Exhausted {
            let records = records(self.scratch);
            self.cpu.run(
                #[inline(always)]
                || fill_down(shape, open, records, source, out),
            );
            out[source.row as usize * cols + source.col as usize] = 0;
        }
        end
    }

    /// One layer a round. Slower than the others, but no input is too much for it.
    fn layers(&mut self, sources: &[Cell], max_steps: u32, out: &mut [u32]) {
        let cols = self.cols() as usize;
        let mut scratch = self.clean_scratch();
        for &source in sources {
            scratch.start_from(source, 0);
        }
        rounds::run(scratch, Heading::Nowhere, 0, |visit| {
            if visit.round <= max_steps {
                write(visit, out, cols, |_| visit.round);
            }
            visit.round > max_steps
        });
    }
}

#[inline(always)]
fn write(
    Visit { corner, mut cells, .. }: Visit,
    out: &mut [u32],
    cols: usize,
    steps: impl Fn(Cell) -> u32,
) {
    while cells != 0 {
        let bit = cells.trailing_zeros();
        let cell = Cell::new(corner.row + bit / 8, corner.col + bit % 8);
        out[cell.row as usize * cols + cell.col as usize] = steps(cell);
        cells &= cells - 1;
    }
}

/// Gives each claimed cell under an open cell that cell's distance, plus or minus one.
///
/// Within a round, a step away from the source's row adds one. Neighbours whose rounds differ in
/// parity have it the other way about.
#[inline(always)]
fn fill_down(shape: Shape, open: &[Word], records: &[Record], source: Cell, out: &mut [u32]) {
    let cols = shape.cols as usize;
    for (tile, (record, above)) in
        (shape.stride..).zip(records[shape.stride..open.len()].iter().zip(records))
    {
        let follows =
            get(open[tile]) & under(open[tile], open[tile - shape.stride]) & !get(record[0]);
        if follows == 0 {
            continue;
        }
        let corner = shape.corner(tile);
        let toward_source = first_rows(source.row.cast_signed() + 1 - corner.row.cast_signed());
        let falls = get(record[1]) ^ under(record[1], above[1]) ^ toward_source;

        let rows = corner.row.max(1) as usize..(corner.row + 8).min(shape.rows) as usize;
        let at = |row: usize| row * cols + corner.col as usize;
        if at(rows.end - 1) + 8 > out.len() {
            // Eight lanes would run past the end.
            for bit in (0..64).filter(|bit| follows >> bit & 1 == 1) {
                let at = at(corner.row as usize + bit / 8) + bit % 8;
                out[at] =
                    out[at - cols].wrapping_add_signed(if falls >> bit & 1 == 1 { -1 } else { 1 });
            }
            continue;
        }
        let mut upper = [0; 8];
        upper.copy_from_slice(&out[at(rows.start - 1)..][..8]);
        let (follows, falls) = ((!follows).to_le_bytes(), falls.to_le_bytes());
        for row in rows {
            let (keep, down) =
                (&LANES[usize::from(follows[row % 8])], &LANES[usize::from(falls[row % 8])]);
            let cells = &mut out[at(row)..at(row) + 8];
            // A cell that follows still holds UNREACHED, so `&` assigns to it.
            for n in 0..8 {
                upper[n] = cells[n] & (keep[n] | upper[n].wrapping_add(down[n] | 1));
            }
            cells.copy_from_slice(&upper);
        }
    }
}

/// The cells of a tile that lie under one of `cells`, or under one of the tile `above`.
#[inline(always)]
fn under(cells: Word, above: Word) -> u64 {
    get(cells) << 8 | get(above) >> 56
}

/// Each bit of a byte as a lane of all ones or all zeros.
static LANES: [[u32; 8]; 256] = {
    let (mut table, mut n) = ([[0; 8]; 256], 0);
    while n < 8 * 256 {
        table[n / 8][n % 8] = ((n / 8) >> (n % 8) & 1) as u32 * u32::MAX;
        n += 1;
    }
    table
};
