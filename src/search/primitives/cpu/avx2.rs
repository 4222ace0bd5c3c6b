//! Finding AVX2, and running code with it.

use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Proof that this CPU has AVX2, BMI, LZCNT and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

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
