//! Lanes as two NEON registers. This file is compiled only for targets that always have NEON.

use super::Lanes;
use crate::search::primitives::bytes::Slot;
use core::arch::aarch64::*;

/// The first four lanes, and the last four.
#[derive(Clone, Copy)]
pub struct NeonLanes(uint32x4_t, uint32x4_t);

/// Methods that work on each lane by itself.
macro_rules! lane_by_lane {
    ($($name:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the target has NEON.
            unsafe { Self($instruction(self.0, other.0), $instruction(self.1, other.1)) }
        }
    )*};
}

impl Lanes for NeonLanes {
    type Proof = ();

    #[inline(always)]
    fn splat((): (), number: u32) -> Self {
        // SAFETY: the target has NEON.
        unsafe { Self(vdupq_n_u32(number), vdupq_n_u32(number)) }
    }

    #[inline(always)]
    fn from_bytes((): (), bytes: &[u8; 8]) -> Self {
        // SAFETY: the target has NEON.
        unsafe {
            let halves = vmovl_u8(vcreate_u8(u64::from_le_bytes(*bytes)));
            Self(vmovl_u16(vget_low_u16(halves)), vmovl_high_u16(halves))
        }
    }

    #[inline(always)]
    fn load((): (), slots: &[Slot; 8]) -> Self {
        // SAFETY: the target has NEON, and the slots are 32 bytes.
        unsafe {
            let uint8x16x2_t(first, last) = vld1q_u8_x2(slots.as_ptr().cast());
            Self(vreinterpretq_u32_u8(first), vreinterpretq_u32_u8(last))
        }
    }

    #[inline(always)]
    fn store(self, slots: &mut [Slot; 8]) {
        // SAFETY: the target has NEON, and the slots are 32 bytes.
        unsafe {
            let bytes = uint8x16x2_t(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(self.1));
            vst1q_u8_x2(slots.as_mut_ptr().cast(), bytes);
        }
    }

    lane_by_lane! {
        and = vandq_u32;
        or = vorrq_u32;
        min = vminq_u32;
        max = vmaxq_u32;
        wrapping_mul = vmulq_u32;
        equals = vceqq_u32;
        saturating_add = vqaddq_u32;
    }

    #[inline(always)]
    fn shifted_right(self, bits: Self) -> Self {
        // SAFETY: the target has NEON.
        let shift = |four, bits| unsafe { vshlq_u32(four, vnegq_s32(vreinterpretq_s32_u32(bits))) };
        Self(shift(self.0, bits.0), shift(self.1, bits.1))
    }

    #[inline(always)]
    fn is_all_ones(self) -> bool {
        self.least() == u32::MAX
    }

    #[inline(always)]
    fn least(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vminvq_u32(vminq_u32(self.0, self.1)) }
    }

    #[inline(always)]
    fn least_beside(self) -> Self {
        // SAFETY: the target has NEON.
        unsafe {
            let (Self(first, last), ones) = (self, vdupq_n_u32(u32::MAX));
            let before = Self(vextq_u32(ones, first, 3), vextq_u32(first, last, 3));
            before.min(Self(vextq_u32(first, last, 1), vextq_u32(last, ones, 1)))
        }
    }

    /// Transposes each quarter, and swaps the two that are off the diagonal.
    #[inline(always)]
    fn transposed(mut rows: [Self; 8]) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = rows;
        let top = [quarter([a.0, b.0, c.0, d.0]), quarter([e.0, f.0, g.0, h.0])];
        let bottom = [quarter([a.1, b.1, c.1, d.1]), quarter([e.1, f.1, g.1, h.1])];
        for n in 0..4 {
            (rows[n], rows[n + 4]) = (Self(top[0][n], top[1][n]), Self(bottom[0][n], bottom[1][n]));
        }
        rows
    }
}

/// Transposes four rows of four.
#[inline(always)]
fn quarter([a, b, c, d]: [uint32x4_t; 4]) -> [uint32x4_t; 4] {
    // SAFETY: the target has NEON.
    unsafe {
        let (even, odd) = (vzipq_u32(a, c), vzipq_u32(b, d));
        let (top, bottom) = (vzipq_u32(even.0, odd.0), vzipq_u32(even.1, odd.1));
        [top.0, top.1, bottom.0, bottom.1]
    }
}
