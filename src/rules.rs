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
    /// Each cell says which of its eight [`moves`](crate::moves) are allowed. At first all are. A
    /// move also needs the cell that it enters to be open, and nothing else. This rule can be joined
    /// with [`COSTS`](Self::COSTS) only.
    pub const MOVES: Self = Self(16);

    /// The steps that [`MOVES`](Self::MOVES) chooses among.
    const ANY_STEP: u32 = Self::DIAGONALS.0 | Self::CUT_CORNERS.0;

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
        match Self(self.0 & !Self::COSTS.0) {
            Self::NONE | Self::DIAGONALS | Self(Self::ANY_STEP) | Self::FENCES | Self::MOVES => {
                Ok(())
            }
            _ => Err(Error::Rules),
        }
    }

    /// The rules as the searches read them: `MOVES` brings diagonal steps that may cut corners.
    #[inline]
    pub(crate) const fn with_implied(self) -> Self {
        if self.contains(Self::MOVES) { Self(self.0 | Self::ANY_STEP) } else { self }
    }

    /// Undoes [`Rules::with_implied`].
    #[inline]
    pub(crate) const fn without_implied(self) -> Self {
        if self.contains(Self::MOVES) { Self(self.0 & !Self::ANY_STEP) } else { self }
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
        self.0 & (Self::DIAGONALS.0 | Self::COSTS.0 | Self::MOVES.0) != 0
    }
}

impl BitOr for Rules {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
