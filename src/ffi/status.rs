//! Status codes. Their numbers are part of the ABI.

/// 0 and above are answers. Errors are negative, and leave the handle usable.
pub type Status = i32;

/// Done; a search found its goal.
pub const RINGMAZE_OK: Status = 0;
/// A required pointer is NULL.
pub const RINGMAZE_ERROR_NULL: Status = -1;
/// A pointer is not aligned for its type, or ringmaze_init's memory is not aligned to 8 bytes.
pub const RINGMAZE_ERROR_MISALIGNED: Status = -2;
/// A ringmaze_binding has an unknown record_size, or impossible sizes.
pub const RINGMAZE_ERROR_BINDING: Status = -10;

/// Runs the body of an export, in which `?` ends the call with a status.
pub(super) fn status(body: impl FnOnce() -> Result<(), Status>) -> Status {
    body().err().unwrap_or(RINGMAZE_OK)
}

/// Everything that can be checked about a pointer.
pub(super) fn check<T>(pointer: *const T) -> Result<(), Status> {
    if pointer.is_null() {
        Err(RINGMAZE_ERROR_NULL)
    } else if !pointer.is_aligned() {
        Err(RINGMAZE_ERROR_MISALIGNED)
    } else {
        Ok(())
    }
}
