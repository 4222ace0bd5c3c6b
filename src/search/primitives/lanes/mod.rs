//! A row of numbers in vector registers, so that a kernel is written once for every CPU that has
//! them. SSE2 alone is not among those: without an unsigned `min`, it loses to scalar code.
//!
//! A row is 32 bytes, and has `N` *lanes*: [`WIDE`] ones of 32 bits, or [`NARROW`] ones of 16.

// A CPU without lanes runs no such kernel.
#![cfg_attr(not(any(target_feature = "sse2", target_feature = "neon")), allow(dead_code))]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;

use super::cpu::Cpu;

pub const WIDE: usize = 8;
pub const NARROW: usize = 16;

/// A row as it is stored. Every CPU with lanes is little-endian.
pub type StoredRow = [u8; ROW_BYTES];
pub const ROW_BYTES: usize = 32;

/// The number that is all ones in one of `N` lanes.
pub const fn all_ones<const N: usize>() -> u32 {
    if N == WIDE { u32::MAX } else { u16::MAX as u32 }
}

/// Every method is `#[inline(always)]`, and so must be whatever calls it within a [`LaneKernel`].
pub trait Lanes<const N: usize>: Copy {
    /// Shows that the CPU has these lanes. It takes one to make them, so they show the same.
    type Proof: Copy;

    /// Only as many low bits of `number` as a lane has are used.
    fn splat(proof: Self::Proof, number: u32) -> Self;
    fn from_bytes(proof: Self::Proof, bytes: &[u8; N]) -> Self;
    fn load(proof: Self::Proof, row: &StoredRow) -> Self;
    fn store(self, row: &mut StoredRow);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    /// All ones in each lane where the two are equal, and 0 in the others.
    fn equals(self, other: Self) -> Self;

    fn is_all_ones(self) -> bool;
    fn least(self) -> u32;
    /// Each number moves into the next lane, and the first lane gets all ones.
    fn shifted_up(self) -> Self;
    /// Each number moves into the lane before, and the last lane gets all ones.
    fn shifted_down(self) -> Self;
    /// With rows for columns.
    fn transposed(rows: &[Self; N]) -> [Self; N];

    /// Each number must fit in a lane.
    #[inline(always)]
    fn from_fn(proof: Self::Proof, number: impl Fn(usize) -> u32) -> Self {
        let mut row = [0; ROW_BYTES];
        for (lane, bytes) in row.chunks_exact_mut(ROW_BYTES / N).enumerate() {
            bytes.copy_from_slice(&number(lane).to_le_bytes()[..ROW_BYTES / N]);
        }
        Self::load(proof, &row)
    }

    #[inline(always)]
    fn stored(self) -> StoredRow {
        let mut row = [0; ROW_BYTES];
        self.store(&mut row);
        row
    }

    /// The numbers in the first lane and in the last.
    #[inline(always)]
    fn ends(self) -> [u32; 2] {
        [number_at::<N>(&self.stored(), 0), number_at::<N>(&self.stored(), N - 1)]
    }
}

/// Runs a statement with every number below `N`. It is no loop, so that each index is a constant
/// from the start, and the compiler keeps an array of rows in registers.
macro_rules! for_each_row {
    (|$n:ident| $body:expr) => { $crate::search::primitives::lanes::for_each_row!($n, $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($n:ident, $body:expr; $($row:literal)*) => {{
        #[allow(unused_mut, reason = "only some bodies change what they capture")]
        let mut each = {
            #[inline(always)]
            |$n: usize| $body
        };
        $(if const { $row < N } { each($row); })*
    }};
}

/// An array of `N` rows, made in the same way.
macro_rules! each_row {
    (|$n:ident| $body:expr) => {{
        let row = {
            #[inline(always)]
            |$n: usize| $body
        };
        let mut rows = [row(0); N];
        $crate::search::primitives::lanes::for_each_row!(|n| rows[n] = row(n));
        rows
    }};
}

pub(crate) use {each_row, for_each_row};

/// One of the numbers in `bytes`, each of which has the size of one of `N` lanes.
#[inline(always)]
pub fn number_at<const N: usize>(bytes: &[u8], index: usize) -> u32 {
    match N {
        WIDE => u32::from_le_bytes(bytes.as_chunks().0[index]),
        _ => u16::from_le_bytes(bytes.as_chunks().0[index]).into(),
    }
}

/// Work that can be done in any CPU's lanes.
pub trait LaneKernel<const N: usize> {
    fn run<L: Lanes<N>>(&mut self, proof: L::Proof);
}

impl Cpu {
    /// A constant `false` where no CPU has lanes, so that nothing behind it is linked.
    #[inline(always)]
    pub fn has_lanes(self) -> bool {
        !matches!(self, Self::Portable)
    }

    /// Only if [`Cpu::has_lanes`].
    #[inline(always)]
    pub fn run_in_lanes<const N: usize>(self, _kernel: &mut impl LaneKernel<N>) {
        match self {
            Self::Portable => unreachable!("this CPU has no lanes"),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(proof) => proof.run(
                _kernel,
                #[inline(always)]
                |kernel| {
                    // This aligns the stack. Otherwise spilled lanes may straddle lines of the
                    // cache, which costs a sweep up to a fifth of its time.
                    core::hint::black_box(&avx2::Avx2Lanes::<N>::splat(proof, 0));
                    kernel.run::<avx2::Avx2Lanes<N>>(proof);
                },
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => self.run(_kernel, |kernel| kernel.run::<neon::NeonLanes<N>>(())),
        }
    }
}

/// A caller's numbers, as lanes load and store them.
#[inline]
pub fn as_bytes(numbers: &mut [u32]) -> &mut [u8] {
    // SAFETY: these are the numbers' own bytes, and any bytes are valid numbers.
    unsafe { core::slice::from_raw_parts_mut(numbers.as_mut_ptr().cast(), size_of_val(numbers)) }
}
