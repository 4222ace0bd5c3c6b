//! The AVX2 kernel, which writes a tile's distances a row of eight at a time.
//!
//! A [`Block`] has each cell's four-bit stamp spread over four words. A row's stamps are therefore
//! in four bytes, one from each word. The kernel brings those four together as one 32-bit number,
//! and copies it to all eight lanes. Lane `n` shifts its copy right by `n`, so that the low bit of
//! each byte is its own cell's, and adds those bits up with their weights. Cell 0 is the
//! rightmost bit here:
//!
//! ```text
//!                     word 3     word 2     word 1     word 0
//!   the row's bytes   00000000   00100000   00001100   00101011
//!   lane 3 keeps             0          0          1          1
//!   times                    8          4          2          1      stamp 3
//! ```

use super::Block;
use crate::search::primitives::cpu::Avx2;
use core::arch::x86_64::*;

/// For a block of the full width. It has no `target_feature` of its own so that it can always be
/// inlined, into a kernel that has.
#[inline(always)]
pub fn write(_: Avx2, block: Block, out: &mut [u32]) {
    debug_assert_eq!(block.width, 8);
    let steps_a_round = if block.from_source.is_some() { 2 } else { 1 };
    // SAFETY: these need only AVX2, which the first argument proves.
    unsafe {
        let splat = |number: u32| _mm256_set1_epi32(number.cast_signed());
        let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        let away = |first: i32| _mm256_abs_epi32(_mm256_add_epi32(_mm256_set1_epi32(first), lanes));
        let (rows, cols) = match block.from_source {
            Some([top, left]) => (away(top), away(left)),
            None => (splat(0), splat(0)),
        };
        let cols =
            _mm256_add_epi32(cols, splat(block.base.wrapping_sub(1).wrapping_mul(steps_a_round)));

        // Lane `n` of `stamps` is row `n`'s byte from each of the four words.
        let word = |n: usize| _mm_cvtsi64_si128(i64::from_le_bytes(block.stamps[n]));
        let (low, high) =
            (_mm_unpacklo_epi8(word(0), word(1)), _mm_unpacklo_epi8(word(2), word(3)));
        let stamps = _mm256_set_m128i(_mm_unpackhi_epi16(low, high), _mm_unpacklo_epi16(low, high));

        let weights = splat(u32::from_le_bytes([1, 2, 4, 8]) * steps_a_round);
        // No distance is as much as 2^31, so a signed comparison will do.
        let max = splat(block.max.min(i32::MAX.cast_unsigned()));
        let (mut row, mut at) = (splat(0), 0);
        for _ in 0..block.height {
            let bytes = _mm256_srlv_epi32(_mm256_permutevar8x32_epi32(stamps, row), lanes);
            let bits = _mm256_and_si256(bytes, _mm256_set1_epi8(1));
            let steps =
                _mm256_madd_epi16(_mm256_maddubs_epi16(bits, weights), _mm256_set1_epi16(1));
            let distance = _mm256_add_epi32(
                steps,
                _mm256_add_epi32(cols, _mm256_permutevar8x32_epi32(rows, row)),
            );
            let keeps_old = _mm256_or_si256(
                _mm256_cmpeq_epi32(bits, splat(0)),
                _mm256_cmpgt_epi32(distance, max),
            );
            let slots = &mut out[at..at + 8].as_chunks_mut().0[0];
            store(slots, _mm256_blendv_epi8(distance, load(slots), keeps_old));
            (row, at) = (_mm256_add_epi32(row, splat(1)), at + block.stride);
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(lanes: &[u32; 8]) -> __m256i {
    // SAFETY: the array is 32 readable bytes, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(lanes: &mut [u32; 8], vector: __m256i) {
    // SAFETY: the array is 32 writable bytes, and this store needs no alignment.
    unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), vector) }
}
