//! Chooses at run time between the two builds of each kernel: portable, and AVX2 with BMI.
//!
//! Both are compiled from the same safe source, so they give the same answers.

/// The instructions that a grid's searches use. Only [`Cpu::detect`] can turn on more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    avx2: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { avx2: false };

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if x86::has_avx2() {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// Runs `kernel`. It gets the wider instructions only as far as it is `#[inline(always)]`.
    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found every feature that `with_avx2` enables.
            return unsafe { x86::with_avx2(kernel) };
        }
        portable(kernel)
    }
}

/// Out of line, so that a kernel has the registers to itself.
#[inline(never)]
fn portable<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    /// Cached, because a virtual machine takes microseconds over one `cpuid`.
    pub fn has_avx2() -> bool {
        const UNKNOWN: u8 = 2;
        static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
        if FOUND.load(Relaxed) == UNKNOWN {
            FOUND.store(ask_cpu().into(), Relaxed);
        }
        FOUND.load(Relaxed) == 1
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
}
