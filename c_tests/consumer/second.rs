//! Another Rust static library, with all of `std`, for ringmaze to link beside.

/// Catches a panic, which works only if this library's own runtime was linked.
#[unsafe(no_mangle)]
pub extern "C" fn second_catches() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
