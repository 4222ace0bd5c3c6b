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

use crate::search::tiles::Block;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Proof that this CPU has AVX2, BMI, LZCNT and POPCNT: only [`Avx2::detect`] makes one.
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
    pub fn run<S: ?Sized, T>(self, state: &mut S, kernel: impl FnOnce(&mut S) -> T) -> T {
        // SAFETY: `self` proves that the CPU has every feature that `with_features` enables.
        unsafe { with_features(state, kernel) }
    }

    /// [`Block::write`], for a block of the full width.
    #[inline(always)]
    pub fn write_block(self, block: Block, out: &mut [u32]) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { write_block(block, out) }
    }
}

fn ask_cpu() -> bool {
    const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
    const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    const LZCNT: u32 = 1 << 5;
    const OS_SAVES_YMM: u64 = 0b110;
    __cpuid(0).eax >= 7
        && __cpuid(1).ecx & POPCNT_OSXSAVE_AVX == POPCNT_OSXSAVE_AVX
        && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
        && __cpuid(0x8000_0001).ecx & LZCNT != 0
        // SAFETY: OSXSAVE, checked above, says that `xgetbv` exists.
        && unsafe { _xgetbv(0) } & OS_SAVES_YMM == OS_SAVES_YMM
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<S: ?Sized, T>(state: &mut S, kernel: impl FnOnce(&mut S) -> T) -> T {
    kernel(state)
}

/// # Safety
/// The CPU has AVX2. This has no `target_feature` of its own so that it can always be inlined,
/// into a kernel that has.
#[inline(always)]
unsafe fn write_block(block: Block, out: &mut [u32]) {
    debug_assert_eq!(block.width, 8);
    let steps_a_round = if block.from_source.is_some() { 2 } else { 1 };
    // SAFETY: these need only AVX2.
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
