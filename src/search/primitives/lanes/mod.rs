//! Eight 32-bit numbers in vector registers, so that a kernel is written once for every CPU that
//! has them. SSE2 alone is not among those: without an unsigned `min`, it loses to scalar code.

// A CPU without lanes runs no such kernel.
#![cfg_attr(not(any(target_feature = "sse2", target_feature = "neon")), allow(dead_code))]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;

use super::bytes::Slot;
use super::cpu::Cpu;

/// Every method is `#[inline(always)]`, and so must be whatever calls it within a [`LaneKernel`].
pub trait Lanes: Copy {
    /// Shows that the CPU has these lanes. It takes one to make them, so they show the same.
    type Proof: Copy;

    fn splat(proof: Self::Proof, number: u32) -> Self;
    fn from_bytes(proof: Self::Proof, bytes: &[u8; 8]) -> Self;
    fn load(proof: Self::Proof, slots: &[Slot; 8]) -> Self;
    fn store(self, slots: &mut [Slot; 8]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn shifted_right(self, bits: Self) -> Self;
    /// All ones in each lane where the two are equal, and 0 in the others.
    fn equals(self, other: Self) -> Self;

    fn is_all_ones(self) -> bool;
    fn least(self) -> u32;
    /// For each lane, the lesser of the two beside it. Each end has only one.
    fn least_beside(self) -> Self;
    /// With rows for columns.
    fn transposed(rows: [Self; 8]) -> [Self; 8];

    #[inline(always)]
    fn from_array(proof: Self::Proof, numbers: [u32; 8]) -> Self {
        Self::load(proof, &numbers.map(u32::to_ne_bytes))
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 8] {
        let mut slots = [Slot::default(); 8];
        self.store(&mut slots);
        slots.map(u32::from_ne_bytes)
    }
}

/// Work that can be done in any [`Lanes`].
pub trait LaneKernel {
    fn run<L: Lanes>(&mut self, proof: L::Proof);
}

impl Cpu {
    /// A constant `false` where no CPU has lanes, so that nothing behind it is linked.
    #[inline(always)]
    pub fn has_lanes(self) -> bool {
        !matches!(self, Self::Portable)
    }

    /// Only if [`Cpu::has_lanes`].
    #[inline(always)]
    pub fn run_in_lanes(self, _kernel: &mut impl LaneKernel) {
        match self {
            Self::Portable => unreachable!("this CPU has no lanes"),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(proof) => proof.run(
                _kernel,
                #[inline(always)]
                |kernel| {
                    // This aligns the stack. Otherwise spilled lanes may straddle lines of the
                    // cache, which costs a sweep up to a fifth of its time.
                    core::hint::black_box(&avx2::Avx2Lanes::splat(proof, 0));
                    kernel.run::<avx2::Avx2Lanes>(proof);
                },
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => self.run(_kernel, |kernel| kernel.run::<neon::NeonLanes>(())),
        }
    }
}

/// A caller's numbers, as lanes load and store them.
#[inline]
pub fn as_slots(numbers: &mut [u32]) -> &mut [Slot] {
    // SAFETY: a slot has the size of a `u32` and no alignment, and any bytes are valid as either.
    unsafe { core::slice::from_raw_parts_mut(numbers.as_mut_ptr().cast(), numbers.len()) }
}
