//! What a grid allows beyond four straight steps of cost 1.

use crate::Error;
use core::ops::BitOr;

/// How a search moves on a grid. Rules are joined with `|`, and fixed when the grid is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules(u32);

impl Rules {
    /// Four straight steps, each of cost 1.
    pub const NONE: Self = Self(0);
    /// Eight steps. A diagonal one needs both cells beside it open.
    pub const DIAGONALS: Self = Self(1);
    /// With [`DIAGONALS`](Self::DIAGONALS): only the cell entered must be open.
    pub const CUT_CORNERS: Self = Self(2);
    /// Walls between cells too. Refused with [`DIAGONALS`](Self::DIAGONALS).
    pub const FENCES: Self = Self(4);
    /// Steps and cells have costs. A move costs its step times the cell entered.
    pub const COSTS: Self = Self(8);

    /// Whether every one of `other` is among these.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The rules as C passes them. They are checked when a grid is sized.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) const fn check(self) -> Result<(), Error> {
        let known = Self::DIAGONALS.0 | Self::CUT_CORNERS.0 | Self::FENCES.0 | Self::COSTS.0;
        let clashing =
            if self.contains(Self::DIAGONALS) { Self::FENCES } else { Self::CUT_CORNERS };
        if self.0 & !known != 0 || self.contains(clashing) { Err(Error::Rules) } else { Ok(()) }
    }

    /// Refuses a call that needs the rule `needed`.
    #[inline]
    pub(crate) const fn require(self, needed: Self) -> Result<(), Error> {
        if self.contains(needed) { Ok(()) } else { Err(Error::NotAllowed) }
    }

    /// Whether moves are more than straight steps of cost 1, so that tiles alone cannot measure
    /// them.
    #[inline]
    pub(crate) const fn is_weighted(self) -> bool {
        self.contains(Self::DIAGONALS) || self.contains(Self::COSTS)
    }
}

impl BitOr for Rules {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
