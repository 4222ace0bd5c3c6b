//! The C boundary: every raw pointer is handled here. The doc comments are the C headers' text.

mod binding;
mod c_library;
mod pointer;
mod status;

// src/install/archive/ builds the drop-in and the search API one at a time.
#[cfg(not(bare = "search"))]
mod dialect;
#[cfg(not(bare = "dropin"))]
mod grid;
#[cfg(not(bare = "search"))]
mod legacy;
#[cfg(not(bare = "dropin"))]
mod version;

/// A panic is a bug in the library. It stops the program, and never unwinds into C. An illegal
/// instruction does that with no help from a C library, which firmware may not have.
#[cfg(bare)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: none of these returns, or has any precondition.
    unsafe {
        cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                core::arch::asm!("ud2", options(noreturn))
            }
            any(target_arch = "arm", target_arch = "aarch64") => {
                core::arch::asm!("udf #0", options(noreturn))
            }
            any(target_arch = "riscv32", target_arch = "riscv64") => {
                core::arch::asm!("unimp", options(noreturn))
            }
            _ => {
                unsafe extern "C" {
                    fn abort() -> !;
                }
                abort()
            }
        }
    }
}
