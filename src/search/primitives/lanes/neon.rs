//! Lanes as two NEON registers. This file is compiled only for targets that always have NEON.

use super::{Lanes, StoredRow, WIDE, all_ones, each_row};
use core::arch::aarch64::*;

/// The first half of the lanes, and the second. Narrow ones are two to each number here.
#[derive(Clone, Copy)]
pub struct NeonLanes<const N: usize>(uint32x4_t, uint32x4_t);

/// Applies to two registers an instruction for wide lanes, or one for narrow lanes.
macro_rules! by_width {
    ($wide:expr, $narrow:expr; $a:expr, $b:expr) => {
        // SAFETY: the target has NEON.
        unsafe {
            match N {
                WIDE => $wide($a, $b),
                _ => vreinterpretq_u32_u16($narrow(
                    vreinterpretq_u16_u32($a),
                    vreinterpretq_u16_u32($b),
                )),
            }
        }
    };
}

/// Methods that work on each lane by itself.
macro_rules! lane_by_lane {
    ($($name:ident = $wide:ident, $narrow:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(by_width!($wide, $narrow; self.0, other.0), by_width!($wide, $narrow; self.1, other.1))
        }
    )*};
}

impl<const N: usize> Lanes<N> for NeonLanes<N> {
    type Proof = ();

    #[inline(always)]
    fn splat((): (), number: u32) -> Self {
        let number = if N == WIDE { number } else { u32::from(number as u16) * 0x1_0001 };
        // SAFETY: the target has NEON.
        unsafe { Self(vdupq_n_u32(number), vdupq_n_u32(number)) }
    }

    #[inline(always)]
    fn from_bytes((): (), bytes: &[u8; N]) -> Self {
        // SAFETY: the target has NEON.
        unsafe {
            let eight = |n: usize| vmovl_u8(vcreate_u8(u64::from_le_bytes(bytes.as_chunks().0[n])));
            match N {
                WIDE => Self(vmovl_u16(vget_low_u16(eight(0))), vmovl_high_u16(eight(0))),
                _ => Self(vreinterpretq_u32_u16(eight(0)), vreinterpretq_u32_u16(eight(1))),
            }
        }
    }

    #[inline(always)]
    fn load((): (), row: &StoredRow) -> Self {
        // SAFETY: the target has NEON, and a row is 32 bytes.
        unsafe {
            let uint8x16x2_t(first, last) = vld1q_u8_x2(row.as_ptr());
            Self(vreinterpretq_u32_u8(first), vreinterpretq_u32_u8(last))
        }
    }

    #[inline(always)]
    fn store(self, row: &mut StoredRow) {
        // SAFETY: the target has NEON, and a row is 32 bytes.
        unsafe {
            let bytes = uint8x16x2_t(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(self.1));
            vst1q_u8_x2(row.as_mut_ptr(), bytes);
        }
    }

    lane_by_lane! {
        and = vandq_u32, vandq_u16;
        or = vorrq_u32, vorrq_u16;
        min = vminq_u32, vminq_u16;
        max = vmaxq_u32, vmaxq_u16;
        wrapping_mul = vmulq_u32, vmulq_u16;
        equals = vceqq_u32, vceqq_u16;
        saturating_add = vqaddq_u32, vqaddq_u16;
    }

    #[inline(always)]
    fn is_all_ones(self) -> bool {
        self.least() == all_ones::<N>()
    }

    #[inline(always)]
    fn least(self) -> u32 {
        let half = self.min(Self(self.1, self.0)).0;
        // SAFETY: the target has NEON.
        unsafe {
            if N == WIDE {
                vminvq_u32(half)
            } else {
                vminvq_u16(vreinterpretq_u16_u32(half)).into()
            }
        }
    }

    #[inline(always)]
    fn shifted_up(self) -> Self {
        let shift = |before, own| by_width!(vextq_u32::<3>, vextq_u16::<7>; before, own);
        Self(shift(Self::splat((), u32::MAX).0, self.0), shift(self.0, self.1))
    }

    #[inline(always)]
    fn shifted_down(self) -> Self {
        let shift = |own, after| by_width!(vextq_u32::<1>, vextq_u16::<1>; own, after);
        Self(shift(self.0, self.1), shift(self.1, Self::splat((), u32::MAX).0))
    }

    /// Zips each row with the one half a square below it, once for each halving of `N`.
    #[inline(always)]
    fn transposed(rows: &[Self; N]) -> [Self; N] {
        let rows = zipped(&zipped(&zipped(rows)));
        if N == WIDE { rows } else { zipped(&rows) }
    }
}

#[inline(always)]
fn zipped<const N: usize>(rows: &[NeonLanes<N>; N]) -> [NeonLanes<N>; N] {
    each_row!(|n| {
        let (upper, lower) = (rows[n / 2], rows[n / 2 + N / 2]);
        let (a, b) = if n % 2 == 0 { (upper.0, lower.0) } else { (upper.1, lower.1) };
        NeonLanes(by_width!(vzip1q_u32, vzip1q_u16; a, b), by_width!(vzip2q_u32, vzip2q_u16; a, b))
    })
}
