//! Chooses at run time between the portable kernels and those for one kind of CPU. Both give the
//! same answers.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use avx2::Avx2;

/// The instructions that a grid's searches use.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

impl Cpu {
    #[inline]
    pub fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        cfg_select! {
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => { Self::Neon }
            _ => { Self::Portable }
        }
    }

    /// Runs `kernel` on `state`. It gets this CPU's instructions only as far as it is
    /// `#[inline(always)]`. Unlike what a closure captures, `state` is known to alias nothing.
    #[inline]
    pub fn run<S: ?Sized, T>(self, state: &mut S, kernel: impl FnOnce(&mut S) -> T) -> T {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(avx2) => avx2.run(state, kernel),
            _ => out_of_line(state, kernel),
        }
    }
}

/// So that a kernel has the registers to itself, and its stack is given back before the next runs.
#[inline(never)]
fn out_of_line<S: ?Sized, T>(state: &mut S, kernel: impl FnOnce(&mut S) -> T) -> T {
    kernel(state)
}
