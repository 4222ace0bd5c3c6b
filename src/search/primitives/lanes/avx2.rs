//! Lanes as one AVX2 register.

use super::Lanes;
use crate::search::primitives::bytes::Slot;
use crate::search::primitives::cpu::Avx2;
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Avx2Lanes(__m256i);

/// Methods that work on each lane by itself.
macro_rules! lane_by_lane {
    ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, Self($b): Self) -> Self {
            let Self($a) = self;
            // SAFETY: lanes exist only if the CPU has AVX2.
            Self(unsafe { $result })
        }
    )*};
}

impl Lanes for Avx2Lanes {
    type Proof = Avx2;

    #[inline(always)]
    fn splat(_: Avx2, number: u32) -> Self {
        // SAFETY: the first argument proves AVX2.
        Self(unsafe { _mm256_set1_epi32(number.cast_signed()) })
    }

    #[inline(always)]
    fn from_bytes(_: Avx2, bytes: &[u8; 8]) -> Self {
        // SAFETY: the first argument proves AVX2.
        Self(unsafe { _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*bytes))) })
    }

    #[inline(always)]
    fn load(_: Avx2, slots: &[Slot; 8]) -> Self {
        // SAFETY: the first argument proves AVX2, and the slots are 32 bytes.
        Self(unsafe { _mm256_loadu_si256(slots.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, slots: &mut [Slot; 8]) {
        // SAFETY: lanes exist only if the CPU has AVX2, and the slots are 32 bytes.
        unsafe { _mm256_storeu_si256(slots.as_mut_ptr().cast(), self.0) }
    }

    lane_by_lane! {
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        min(a, b) = _mm256_min_epu32(a, b);
        max(a, b) = _mm256_max_epu32(a, b);
        wrapping_mul(a, b) = _mm256_mullo_epi32(a, b);
        shifted_right(a, b) = _mm256_srlv_epi32(a, b);
        equals(a, b) = _mm256_cmpeq_epi32(a, b);
        // `!b` is the most that can be added to `b`.
        saturating_add(a, b) =
            _mm256_add_epi32(_mm256_min_epu32(a, _mm256_xor_si256(b, _mm256_set1_epi32(-1))), b);
    }

    #[inline(always)]
    fn is_all_ones(self) -> bool {
        // SAFETY: lanes exist only if the CPU has AVX2.
        unsafe { _mm256_testc_si256(self.0, _mm256_set1_epi32(-1)) != 0 }
    }

    #[inline(always)]
    fn least(self) -> u32 {
        // SAFETY: lanes exist only if the CPU has AVX2.
        unsafe {
            let four =
                _mm_min_epu32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256(self.0, 1));
            let two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0b01_00_11_10));
            _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 1))).cast_unsigned()
        }
    }

    #[inline(always)]
    fn least_beside(self) -> Self {
        // SAFETY: lanes exist only if the CPU has AVX2.
        unsafe {
            let (lanes, ones) = (self.0, _mm256_set1_epi32(-1));
            let before =
                _mm256_alignr_epi8(lanes, _mm256_permute2x128_si256(lanes, ones, 0x02), 12);
            let after = _mm256_alignr_epi8(_mm256_permute2x128_si256(lanes, ones, 0x21), lanes, 4);
            Self(_mm256_min_epu32(before, after))
        }
    }

    /// Transposes blocks of 2x2 numbers, then of 2x2 pairs, then of 2x2 halves.
    #[inline(always)]
    fn transposed(rows: [Self; 8]) -> [Self; 8] {
        let (mut numbers, mut pairs, mut halves) = (rows, rows, rows);
        // SAFETY: lanes exist only if the CPU has AVX2.
        unsafe {
            for n in [0, 2, 4, 6] {
                numbers[n].0 = _mm256_unpacklo_epi32(rows[n].0, rows[n + 1].0);
                numbers[n + 1].0 = _mm256_unpackhi_epi32(rows[n].0, rows[n + 1].0);
            }
            for (to, n) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
                pairs[to].0 = _mm256_unpacklo_epi64(numbers[n].0, numbers[n + 2].0);
                pairs[to + 1].0 = _mm256_unpackhi_epi64(numbers[n].0, numbers[n + 2].0);
            }
            for n in 0..4 {
                halves[n].0 = _mm256_permute2x128_si256(pairs[n].0, pairs[n + 4].0, 0x20);
                halves[n + 4].0 = _mm256_permute2x128_si256(pairs[n].0, pairs[n + 4].0, 0x31);
            }
        }
        halves
    }
}
