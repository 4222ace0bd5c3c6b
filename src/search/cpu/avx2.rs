//! The AVX2 kernel, which writes a tile's distances a row of eight at a time.
//!
//! A [`Block`] has each cell's four-bit stamp spread over four words. A row's stamps are therefore
//! in four bytes, one from each word. The kernel brings those four together as one 32-bit number,
//! and copies it to all eight lanes. Lane `n` shifts its copy right by `n`, so that the low bit of
//! each byte is its own cell's, and adds those bits up with their weights:
//!
//! ```text
//!                     word 3     word 2     word 1     word 0
//!   the row's bytes   00000000   00100000   00001100   00101011
//!   lane 3 keeps             0          0          1          1
//!   times                    8          4          2          1      stamp 3
//! ```

use crate::search::tiles::Block;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Proof that this CPU has AVX2, BMI and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Avx2(());

impl Avx2 {
    /// The answer is kept, because a virtual machine takes microseconds over one `cpuid`.
    pub fn detect() -> Option<Self> {
        const UNKNOWN: u8 = 2;
        static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
        if FOUND.load(Relaxed) == UNKNOWN {
            FOUND.store(ask_cpu().into(), Relaxed);
        }
        (FOUND.load(Relaxed) == 1).then_some(Self(()))
    }

    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the CPU has every feature that `with_features` enables.
        unsafe { with_features(kernel) }
    }

    /// [`Block::write`], for a block of the full width.
    #[inline(always)]
    pub fn write_block(self, block: &Block, out: &mut [u32]) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { write_block(block, out) }
    }
}

fn ask_cpu() -> bool {
    const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
    const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    const OS_SAVES_YMM: u64 = 0b110;
    __cpuid(0).eax >= 7
        && __cpuid(1).ecx & POPCNT_OSXSAVE_AVX == POPCNT_OSXSAVE_AVX
        && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
        // SAFETY: OSXSAVE, checked above, says that `xgetbv` exists.
        && unsafe { _xgetbv(0) } & OS_SAVES_YMM == OS_SAVES_YMM
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_features<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[inline]
#[target_feature(enable = "avx2")]
fn write_block(block: &Block, out: &mut [u32]) {
    debug_assert_eq!(block.width, 8);
    let splat = |number: u32| _mm256_set1_epi32(number.cast_signed());

    // Lane `n` of `rows` is row `n`'s byte from each of the four words.
    let word = |n: usize| _mm_cvtsi64_si128(i64::from_le_bytes(block.stamps[n]));
    let (low, high) = (_mm_unpacklo_epi8(word(0), word(1)), _mm_unpacklo_epi8(word(2), word(3)));
    let rows = _mm256_set_m128i(_mm_unpackhi_epi16(low, high), _mm_unpacklo_epi16(low, high));

    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let weights = splat(u32::from_le_bytes([1, 2, 4, 8]) * block.steps_a_stamp);
    let cols = _mm256_add_epi32(load(&block.cols), splat(block.origin));
    for row in 0..block.height.min(8) {
        let bytes = _mm256_permutevar8x32_epi32(rows, splat(row as u32));
        let bits = _mm256_and_si256(_mm256_srlv_epi32(bytes, lanes), _mm256_set1_epi8(1));
        let steps = _mm256_madd_epi16(_mm256_maddubs_epi16(bits, weights), _mm256_set1_epi16(1));
        let distance = _mm256_add_epi32(steps, _mm256_add_epi32(cols, splat(block.rows[row])));

        let is_blank = _mm256_cmpeq_epi32(bits, _mm256_setzero_si256());
        let is_near = _mm256_cmpeq_epi32(_mm256_min_epu32(distance, splat(block.max)), distance);
        let is_wanted = _mm256_andnot_si256(is_blank, is_near);
        let slots = &mut out[row * block.stride..][..8].as_chunks_mut().0[0];
        store(slots, _mm256_blendv_epi8(load(slots), distance, is_wanted));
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
