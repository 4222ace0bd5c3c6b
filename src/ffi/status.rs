//! Status codes. The numbers are part of the ABI.

use crate::Error;
use core::ffi::c_char;

/// 0 and above are answers. Errors are negative, and leave the handle usable.
pub type Status = i32;

/// Done; a search found its goal.
pub const RINGMAZE_OK: Status = 0;
/// The goal cannot be reached. This is an answer, not an error.
pub const RINGMAZE_NO_PATH: Status = 1;
/// A required pointer is NULL.
pub const RINGMAZE_ERROR_NULL: Status = -1;
/// A pointer is not aligned for its type, or ringmaze_init's memory is not aligned for a uint64_t.
pub const RINGMAZE_ERROR_MISALIGNED: Status = -2;
/// rows or cols is 0.
pub const RINGMAZE_ERROR_EMPTY: Status = -3;
/// The grid is past RINGMAZE_MAX_SIDE or RINGMAZE_MAX_CELLS, or its memory is past SIZE_MAX / 2.
pub const RINGMAZE_ERROR_TOO_LARGE: Status = -4;
/// A cell is outside the grid.
pub const RINGMAZE_ERROR_OUTSIDE: Status = -5;
/// A stride is shorter than a row, or longer than any array.
pub const RINGMAZE_ERROR_STRIDE: Status = -6;
/// A buffer is too short.
pub const RINGMAZE_ERROR_BUFFER: Status = -7;
/// malloc failed.
pub const RINGMAZE_ERROR_NO_MEMORY: Status = -8;
/// A neighbour order is not the letters D, U, R and L, once each.
pub const RINGMAZE_ERROR_ORDER: Status = -9;
/// A ringmaze_binding has an unknown record_size, or impossible sizes.
pub const RINGMAZE_ERROR_BINDING: Status = -10;
/// A rule is unknown, or clashes: CUT_CORNERS needs DIAGONALS, FENCES forbids them, and MOVES goes
/// only with COSTS.
pub const RINGMAZE_ERROR_RULES: Status = -11;
/// The handle's rules do not allow this call.
pub const RINGMAZE_ERROR_NOT_ALLOWED: Status = -12;
/// A fence is between two cells that do not share a side.
pub const RINGMAZE_ERROR_NOT_NEIGHBOURS: Status = -13;
/// A step's cost is 0, or past 65535.
pub const RINGMAZE_ERROR_STEP_COST: Status = -14;
/// A distance does not fit below RINGMAZE_UNREACHED.
pub const RINGMAZE_ERROR_TOO_FAR: Status = -15;

/// Any status in words, as a static string. Never NULL.
#[cfg(not(bare = "dropin"))]
#[unsafe(no_mangle)]
pub extern "C" fn ringmaze_status_message(status: Status) -> *const c_char {
    match status {
        RINGMAZE_OK => c"ok",
        RINGMAZE_NO_PATH => c"there is no path",
        RINGMAZE_ERROR_NULL => c"a required pointer is NULL",
        RINGMAZE_ERROR_MISALIGNED => c"memory is misaligned",
        RINGMAZE_ERROR_EMPTY => Error::Empty.message(),
        RINGMAZE_ERROR_TOO_LARGE => Error::TooLarge.message(),
        RINGMAZE_ERROR_OUTSIDE => Error::Outside.message(),
        RINGMAZE_ERROR_STRIDE => Error::Stride.message(),
        RINGMAZE_ERROR_BUFFER => Error::Buffer.message(),
        RINGMAZE_ERROR_NO_MEMORY => c"out of memory",
        RINGMAZE_ERROR_ORDER => Error::Order.message(),
        RINGMAZE_ERROR_BINDING => c"the binding has an unknown record size or impossible sizes",
        RINGMAZE_ERROR_RULES => Error::Rules.message(),
        RINGMAZE_ERROR_NOT_ALLOWED => Error::NotAllowed.message(),
        RINGMAZE_ERROR_NOT_NEIGHBOURS => Error::NotNeighbours.message(),
        RINGMAZE_ERROR_STEP_COST => Error::StepCost.message(),
        RINGMAZE_ERROR_TOO_FAR => Error::TooFar.message(),
        _ => c"unknown status",
    }
    .as_ptr()
}

impl From<Error> for Status {
    #[inline]
    fn from(error: Error) -> Self {
        match error {
            Error::Empty => RINGMAZE_ERROR_EMPTY,
            Error::TooLarge => RINGMAZE_ERROR_TOO_LARGE,
            Error::Outside => RINGMAZE_ERROR_OUTSIDE,
            Error::Stride => RINGMAZE_ERROR_STRIDE,
            Error::Buffer => RINGMAZE_ERROR_BUFFER,
            Error::Order => RINGMAZE_ERROR_ORDER,
            Error::Rules => RINGMAZE_ERROR_RULES,
            Error::NotAllowed => RINGMAZE_ERROR_NOT_ALLOWED,
            Error::NotNeighbours => RINGMAZE_ERROR_NOT_NEIGHBOURS,
            Error::StepCost => RINGMAZE_ERROR_STEP_COST,
            Error::TooFar => RINGMAZE_ERROR_TOO_FAR,
        }
    }
}

/// Runs the body of an export, in which `?` ends the call with a status.
#[inline]
pub(super) fn status(body: impl FnOnce() -> Result<(), Status>) -> Status {
    body().err().unwrap_or(RINGMAZE_OK)
}
