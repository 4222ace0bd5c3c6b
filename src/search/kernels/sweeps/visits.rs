//! The loop that visits squares, lowest key first.

use super::aim::Aim;
use super::ground::Ground;
use super::relax::relax;
use super::squares::{Square, Squares};
use crate::search::memory::buckets::Buckets;
use crate::search::memory::walls::{EVERY, Known};
use crate::search::primitives::bytes::{Slot, load, store};
use crate::search::primitives::lanes::{
    LaneKernel, Lanes, ROW_BYTES, all_ones, each_row, for_each_row, number_at,
};
use crate::way::Steps;
use crate::{Cell, Rules, UNREACHED};
use core::ops::Range;

pub struct Visits<'a, const N: usize, const RULES: Known> {
    ground: Ground<'a, RULES>,
    squares: Squares<N>,
    queue: Buckets<'a>,
    /// Row by row, in numbers of a lane's size. All ones is unreached.
    distances: &'a mut [u8],
    /// No distance past this is written.
    pub max: u32,
    /// Whether every cell that has a distance is a source.
    pub starts_everywhere: bool,
    /// For a path.
    pub aim: Option<Aim>,
    /// The numbers of the first squares visited.
    pub log: &'a mut [Slot],
    /// How many visits there have been.
    count: usize,
    /// The rows that the visits have covered.
    rows: Range<u32>,
}

impl<'a, const N: usize, const RULES: Known> Visits<'a, N, RULES> {
    /// The bytes of one distance.
    pub const WIDTH: usize = ROW_BYTES / N;
    /// To one square: the first, and one for each cell that a neighbour shares with it.
    const MOST_VISITS: usize = 1 + 4 * N + 4;

    #[inline]
    pub fn new(ground: Ground<'a, RULES>, queue: Buckets<'a>, distances: &'a mut [u8]) -> Self {
        Self {
            ground,
            squares: Squares::new(ground.terrain.shape),
            queue,
            distances,
            max: UNREACHED,
            starts_everywhere: false,
            aim: None,
            log: &mut [],
            count: 0,
            rows: Range { start: ground.terrain.shape.rows, end: 0 },
        }
    }

    pub fn start_at(&mut self, source: Cell) {
        let index = self.ground.terrain.shape.index(source);
        self.distances[index * Self::WIDTH..][..Self::WIDTH].fill(0);
        self.squares.around(source).for_each(|number| _ = self.queue.offer(number, 0));
    }

    /// The distance of the cell with this index, or `UNREACHED`.
    #[inline(always)]
    pub fn distance(&self, index: usize) -> u32 {
        let distance = number_at::<N>(self.distances, index);
        if distance == all_ones::<N>() { UNREACHED } else { distance }
    }

    /// The indices of the cells that may have a distance.
    pub fn covered(&self) -> Range<usize> {
        let cols = self.ground.terrain.shape.cols as usize;
        self.rows.start.min(self.rows.end) as usize * cols..self.rows.end as usize * cols
    }

    /// Makes every distance all ones again, and the log too, in time that follows the visits.
    pub fn forget(&mut self) {
        let log = core::mem::take(&mut self.log);
        let Some(log) = log.get_mut(..self.count) else {
            log.fill([u8::MAX; _]);
            return self.distances.fill(u8::MAX);
        };
        for number in log {
            let (bytes, pitch) =
                self.span(self.squares.corner(self.squares.numbered(load(*number) as usize)));
            (0..N).for_each(|n| bytes[n * pitch..][..ROW_BYTES].fill(u8::MAX));
            *number = [u8::MAX; _];
        }
    }

    /// The bytes from the square's first distance to its last, and those from one row to the next.
    #[inline(always)]
    fn span(&mut self, corner: Cell) -> (&mut [u8], usize) {
        let shape = self.ground.terrain.shape;
        let (first, pitch) = (shape.index(corner) * Self::WIDTH, shape.cols as usize * Self::WIDTH);
        (&mut self.distances[first..][..(N - 1) * pitch + ROW_BYTES], pitch)
    }

    #[inline(always)]
    fn load<L: Lanes<N>>(&mut self, proof: L::Proof, corner: Cell) -> [L; N] {
        let (bytes, pitch) = self.span(corner);
        each_row!(|n| L::load(proof, &bytes[n * pitch..][..ROW_BYTES].as_chunks().0[0]))
    }

    #[inline(always)]
    fn visit<L: Lanes<N>>(&mut self, proof: L::Proof, square: Square) {
        let corner = self.squares.corner(square);
        self.rows = self.rows.start.min(corner.row)..self.rows.end.max(corner.row + N as u32);
        let old = self.load::<L>(proof, corner);
        let mut new = old;
        relax(proof, &self.ground, corner, &mut new);
        if self.max < all_ones::<N>() {
            let too_far = L::splat(proof, self.max + 1);
            new = each_row!(|n| old[n].min(new[n].or(new[n].min(too_far).equals(too_far))));
        }
        let (bytes, pitch) = self.span(corner);
        for_each_row!(|n| new[n].store(&mut bytes[n * pitch..][..ROW_BYTES].as_chunks_mut().0[0]));
        let changes = each_row!(|n| new[n].or(new[n].equals(old[n])));
        let columns = L::transposed(&changes);
        let mut edges = [changes[N - 1], changes[0], columns[N - 1], columns[0]];
        if let Some(aim) = self.aim.filter(|_| RULES == EVERY) {
            edges = aim.add_to(proof, edges, corner);
        }
        self.queue_neighbours(square, edges);
    }

    /// The edges have the keys of their cells, or all ones for a cell that has not changed.
    #[inline(always)]
    fn queue_neighbours<L: Lanes<N>>(
        &mut self,
        square: Square,
        [bottom, top, right, left]: [L; 4],
    ) {
        let ([up_left, up_right], [down_left, down_right]) = (top.ends(), bottom.ends());
        let keys = [
            bottom.least(),
            top.least(),
            right.least(),
            left.least(),
            down_right,
            up_left,
            down_left,
            up_right,
        ];

        // Which edges changed cannot be predicted, and one loop guesses wrong less than eight
        // tests.
        let changed =
            (0..8).fold(0, |set, step| set | usize::from(keys[step] != all_ones::<N>()) << step);
        let steps = if self.ground.has(Rules::DIAGONALS) { Steps::ALL } else { Steps::STRAIGHT };
        for step in steps.and(Steps::from_index(changed)) {
            if let Some(number) = self.squares.beside(square, step) {
                self.queue.offer(number, keys[step as usize].into());
            }
        }
    }

    /// No key past this matters. Those that equal a path's cost do, for the walk back.
    #[inline(always)]
    fn last_key(&self) -> u32 {
        self.aim.map_or(UNREACHED, |aim| self.distance(self.ground.terrain.shape.index(aim.goal)))
    }
}

impl<const N: usize, const RULES: Known> LaneKernel<N> for Visits<'_, N, RULES> {
    #[inline(always)]
    fn run<L: Lanes<N>>(&mut self, proof: L::Proof) {
        if self.starts_everywhere {
            for number in 0..self.squares.count() {
                let rows =
                    self.load::<L>(proof, self.squares.corner(self.squares.numbered(number)));
                let mut least = rows[0];
                for_each_row!(|n| least = least.min(rows[n]));
                self.queue.offer(number, least.least().into());
            }
        }
        while let Some(number) = self.queue.release(self.last_key()) {
            if let Some(slot) = self.log.get_mut(self.count) {
                store(slot, number as u32);
            }
            self.count += 1;
            debug_assert!(self.count <= Self::MOST_VISITS * self.squares.count());
            self.visit::<L>(proof, self.squares.numbered(number));
        }
    }
}
