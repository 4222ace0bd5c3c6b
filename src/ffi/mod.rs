//! The C boundary: every raw pointer is handled here. The doc comments are the C headers' text.

mod binding;
mod grid;
mod legacy;
mod pointer;
mod status;
mod version;

/// A panic is a bug in the library. It ends the process, and never unwinds into C.
#[cfg(bare)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: `abort` has no preconditions.
    unsafe { libc::abort() }
}
