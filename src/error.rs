//! Why a call was refused.

use core::ffi::CStr;
use core::fmt;

/// Bad input. The grid stays usable. A goal that cannot be reached is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The grid has no rows or no columns.
    Empty,
    /// The grid is past [`MAX_SIDE`](crate::MAX_SIDE) or [`MAX_CELLS`](crate::MAX_CELLS), or its
    /// memory is past half of the address space.
    TooLarge,
    /// A cell is outside the grid.
    Outside,
    /// A stride is shorter than a row, or longer than any array.
    Stride,
    /// A buffer is too short.
    Buffer,
    /// A neighbour order is not the four letters D, U, R and L.
    Order,
    /// The [`Rules`](crate::Rules) are unknown, or clash.
    Rules,
    /// The grid's rules do not allow this call.
    NotAllowed,
    /// A fence is between cells that are not neighbours.
    NotNeighbours,
    /// A step's cost is 0, or past 65,535.
    StepCost,
    /// A distance does not fit below [`UNREACHED`](crate::UNREACHED).
    TooFar,
}

impl Error {
    pub(crate) const fn message(self) -> &'static CStr {
        match self {
            Self::Empty => c"the grid has no rows or no columns",
            Self::TooLarge => c"the grid is too large: the limits are 2^24 a side, 2^31 cells and half of the address space",
            Self::Outside => c"a cell is outside the grid",
            Self::Stride => c"the stride is shorter than a row, or longer than any array",
            Self::Buffer => c"a buffer is too short",
            Self::Order => c"a neighbour order must be the letters D, U, R and L, once each",
            Self::Rules => c"a rule is unknown, or clashes: cut corners need diagonals, fences forbid them, and moves go only with costs",
            Self::NotAllowed => c"the grid's rules do not allow this call",
            Self::NotNeighbours => c"a fence must be between two cells that share a side",
            Self::StepCost => c"a step's cost must be from 1 to 65535",
            Self::TooFar => c"a distance does not fit in 32 bits",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message().to_str().map_err(|_| fmt::Error)?)
    }
}

impl core::error::Error for Error {}
