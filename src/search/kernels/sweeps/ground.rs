//! The grid as the sweeps read it: a square's walls, fences, costs and forbidden moves, as rows of
//! lanes.

use super::forbidden::Forbidden;
use crate::search::memory::moves::Moves;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{EVERY, Known};
use crate::search::primitives::lanes::{Lanes, each_row, number_at};
use crate::search::primitives::tile::{CellSet, get, straddling};
use crate::{Cell, Rules};

#[derive(Clone, Copy)]
pub struct Ground<'a, const RULES: Known> {
    pub terrain: &'a Terrain<'a>,
    /// Of a straight step, and of a diagonal one.
    pub step_costs: [u32; 2],
    /// These two are as in [`Moves`], or empty where every move costs 1.
    cell_costs: &'a [u8],
    forbidden: &'a [u8],
    is_reversed: bool,
}

impl<'a> From<&Moves<'a>> for Ground<'a, EVERY> {
    #[inline]
    fn from(&Moves { terrain, step_costs, costs, forbidden, is_reversed, .. }: &Moves<'a>) -> Self {
        Self { terrain, step_costs, cell_costs: costs, forbidden, is_reversed }
    }
}

impl<'a, const RULES: Known> Ground<'a, RULES> {
    /// Every move costs 1, and is legal both ways.
    #[inline]
    pub fn even(terrain: &'a Terrain) -> Self {
        Self { terrain, step_costs: [1, 1], cell_costs: &[], forbidden: &[], is_reversed: false }
    }

    #[inline(always)]
    pub fn has(&self, rule: Rules) -> bool {
        Rules::from_bits(RULES).contains(rule) && self.terrain.rules.contains(rule)
    }

    #[inline(always)]
    pub fn is_reversed(&self) -> bool {
        RULES == EVERY && self.is_reversed
    }

    /// The square's walls. Each lane is a row, with a bit for each column.
    #[inline(always)]
    pub fn walls<const N: usize, L: Lanes<N>>(&self, proof: L::Proof, corner: Cell) -> L {
        self.bits(proof, corner, self.terrain.open, |open| !get(open))
    }

    /// What it costs to enter each cell by a step that costs `step`: all ones for a wall.
    #[inline(always)]
    pub fn costs<const N: usize, L: Lanes<N>>(
        &self,
        proof: L::Proof,
        corner: Cell,
        walls: &[L; N],
        step: u32,
    ) -> [L; N] {
        if !self.has(Rules::COSTS) || self.cell_costs.is_empty() {
            return each_row!(|n| L::splat(proof, 1).or(walls[n]));
        }
        let cells = self.bytes::<N, L>(proof, self.cell_costs, corner);
        each_row!(|n| cells[n].wrapping_mul(L::splat(proof, step)).or(walls[n]))
    }

    /// The steps that fences or the cells themselves forbid, if the rules have either.
    #[inline(always)]
    pub fn forbidden<const N: usize, L: Lanes<N>>(
        &self,
        proof: L::Proof,
        corner: Cell,
    ) -> Option<Forbidden<N, L>> {
        if self.has(Rules::MOVES) {
            Some(Forbidden::new(proof, self.bytes(proof, self.forbidden, corner)))
        } else if self.has(Rules::FENCES) {
            let floors = self.bits(proof, corner, self.terrain.fences, |[floors, _]| get(floors));
            let sides = self.bits(proof, corner, self.terrain.fences, |[_, sides]| get(sides));
            Some(Forbidden::by_fences(proof, &ones_at(proof, floors), &ones_at(proof, sides)))
        } else {
            None
        }
    }

    /// The square's part of an array with a byte for each cell.
    #[inline(always)]
    fn bytes<const N: usize, L: Lanes<N>>(
        &self,
        proof: L::Proof,
        bytes: &[u8],
        corner: Cell,
    ) -> [L; N] {
        let (shape, pitch) = (self.terrain.shape, self.terrain.shape.cols as usize);
        let bytes = &bytes[shape.index(corner)..][..(N - 1) * pitch + N];
        each_row!(|n| L::from_bytes(proof, &bytes[n * pitch..][..N].as_chunks().0[0]))
    }

    /// The square's part of a set, given the set's cells in each of `tiles`.
    #[inline(always)]
    fn bits<const N: usize, L: Lanes<N>, T: Copy>(
        &self,
        proof: L::Proof,
        corner: Cell,
        tiles: &[T],
        cells: impl Fn(T) -> CellSet,
    ) -> L {
        let (blocks, stride) = (N / 8, self.terrain.shape.stride());
        let tiles = &tiles[self.terrain.shape.tile(corner)..][..blocks * stride + blocks + 1];
        let mut halves = [[0; N]; 2];
        for block in 0..blocks * blocks {
            let (down, across) = (block / 2, block % 2);
            let pair = |band: usize| {
                [cells(tiles[band * stride + across]), cells(tiles[band * stride + across + 1])]
            };
            halves[across].as_chunks_mut().0[down] =
                straddling([pair(down), pair(down + 1)], corner).to_le_bytes();
        }
        let [left, right] = &halves;
        L::from_bytes(proof, left)
            .or(L::from_bytes(proof, right).wrapping_mul(L::splat(proof, 1 << 8)))
    }
}

/// All ones for each of `cells`, and 0 for the others. Each lane of `cells` is a row of bits.
#[inline(always)]
pub fn ones_at<const N: usize, L: Lanes<N>>(proof: L::Proof, cells: L) -> [L; N] {
    let (rows, bits) = (cells.stored(), L::from_fn(proof, |col| 1 << col));
    // From memory, a number is copied to every lane without a shuffle.
    let rows = core::hint::black_box(&rows);
    each_row!(|n| L::splat(proof, number_at::<N>(rows, n)).and(bits).equals(bits))
}
