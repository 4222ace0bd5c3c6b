//! Lanes as one AVX2 register.

use super::{Lanes, StoredRow, WIDE, each_row};
use crate::search::primitives::cpu::Avx2;
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Avx2Lanes<const N: usize>(__m256i);

/// Methods that work on each lane by itself, with their instructions for wide and for narrow lanes.
macro_rules! lane_by_lane {
    ($($name:ident = $wide:ident, $narrow:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: lanes exist only if the CPU has AVX2.
            Self(unsafe { if N == WIDE { $wide(self.0, other.0) } else { $narrow(self.0, other.0) } })
        }
    )*};
}

impl<const N: usize> Lanes<N> for Avx2Lanes<N> {
    type Proof = Avx2;

    #[inline(always)]
    fn splat(_: Avx2, number: u32) -> Self {
        // SAFETY: the first argument proves AVX2.
        Self(unsafe {
            if N == WIDE {
                _mm256_set1_epi32(number as i32)
            } else {
                _mm256_set1_epi16(number as i16)
            }
        })
    }

    #[inline(always)]
    fn from_bytes(_: Avx2, bytes: &[u8; N]) -> Self {
        // SAFETY: the first argument proves AVX2, and each load reads `N` bytes.
        Self(unsafe {
            match N {
                8 => _mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes.as_ptr().cast())),
                16 => _mm256_cvtepu8_epi16(_mm_loadu_si128(bytes.as_ptr().cast())),
                _ => unreachable!("lanes are wide or narrow"),
            }
        })
    }

    #[inline(always)]
    fn load(_: Avx2, row: &StoredRow) -> Self {
        // SAFETY: the first argument proves AVX2, and a row is 32 bytes.
        Self(unsafe { _mm256_loadu_si256(row.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, row: &mut StoredRow) {
        // SAFETY: lanes exist only if the CPU has AVX2, and a row is 32 bytes.
        unsafe { _mm256_storeu_si256(row.as_mut_ptr().cast(), self.0) }
    }

    lane_by_lane! {
        and = _mm256_and_si256, _mm256_and_si256;
        or = _mm256_or_si256, _mm256_or_si256;
        min = _mm256_min_epu32, _mm256_min_epu16;
        max = _mm256_max_epu32, _mm256_max_epu16;
        wrapping_mul = _mm256_mullo_epi32, _mm256_mullo_epi16;
        equals = _mm256_cmpeq_epi32, _mm256_cmpeq_epi16;
        saturating_add = saturating_add_32, _mm256_adds_epu16;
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
            let (low, high) = (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256(self.0, 1));
            if N != WIDE {
                return _mm_extract_epi16(_mm_minpos_epu16(_mm_min_epu16(low, high)), 0) as u32;
            }
            let four = _mm_min_epu32(low, high);
            let two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0b01_00_11_10));
            _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 1))).cast_unsigned()
        }
    }

    #[inline(always)]
    fn shifted_up(self) -> Self {
        // SAFETY: lanes exist only if the CPU has AVX2.
        Self(unsafe {
            let before = _mm256_permute2x128_si256(self.0, _mm256_set1_epi32(-1), 0x02);
            if N == WIDE {
                _mm256_alignr_epi8(self.0, before, 12)
            } else {
                _mm256_alignr_epi8(self.0, before, 14)
            }
        })
    }

    #[inline(always)]
    fn shifted_down(self) -> Self {
        // SAFETY: lanes exist only if the CPU has AVX2.
        Self(unsafe {
            let after = _mm256_permute2x128_si256(self.0, _mm256_set1_epi32(-1), 0x21);
            if N == WIDE {
                _mm256_alignr_epi8(after, self.0, 4)
            } else {
                _mm256_alignr_epi8(after, self.0, 2)
            }
        })
    }

    /// Each row swaps a half with the one half a square away. That leaves four small squares, which
    /// are transposed side by side: by interleaving single numbers, then pairs, then fours.
    #[inline(always)]
    fn transposed(rows: &[Self; N]) -> [Self; N] {
        let mut rows = each_row!(|n| {
            let (upper, lower) = (rows[n % (N / 2)].0, rows[n % (N / 2) + N / 2].0);
            // SAFETY: lanes exist only if the CPU has AVX2.
            Self(unsafe {
                if n < N / 2 {
                    _mm256_permute2x128_si256(upper, lower, 0x20)
                } else {
                    _mm256_permute2x128_si256(upper, lower, 0x31)
                }
            })
        });
        if N != WIDE {
            rows = interleaved::<N, 16>(&rows);
        }
        interleaved::<N, 64>(&interleaved::<N, 32>(&rows))
    }
}

/// One stage of a transposition: zips the rows in pairs, `BITS` bits at a time.
#[inline(always)]
fn interleaved<const N: usize, const BITS: usize>(rows: &[Avx2Lanes<N>; N]) -> [Avx2Lanes<N>; N] {
    each_row!(|n| {
        let (pair, gap) = (n / 2, BITS * N / 256);
        let upper = pair / gap * 2 * gap + pair % gap;
        let (a, b) = (rows[upper].0, rows[upper + gap].0);
        // SAFETY: lanes exist only if the CPU has AVX2.
        Avx2Lanes(unsafe {
            match (BITS, n % 2) {
                (16, 0) => _mm256_unpacklo_epi16(a, b),
                (16, _) => _mm256_unpackhi_epi16(a, b),
                (32, 0) => _mm256_unpacklo_epi32(a, b),
                (32, _) => _mm256_unpackhi_epi32(a, b),
                (_, 0) => _mm256_unpacklo_epi64(a, b),
                (_, _) => _mm256_unpackhi_epi64(a, b),
            }
        })
    })
}

/// AVX2 has no such instruction. `!b` is the most that can be added to `b`.
#[inline]
#[target_feature(enable = "avx2")]
fn saturating_add_32(a: __m256i, b: __m256i) -> __m256i {
    _mm256_add_epi32(_mm256_min_epu32(a, _mm256_xor_si256(b, _mm256_set1_epi32(-1))), b)
}
