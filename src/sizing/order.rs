//! The order in which a search tries a cell's neighbours.

use crate::way::Way;
use crate::{Cell, Error};
use core::fmt::{self, Write};
use core::str::FromStr;

/// The order in which a search tries a cell's neighbours, written as four letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(pub(super) [Way; 4]);

impl Order {
    /// The original's: down, up, right, left.
    pub const DURL: Self = Self(Way::ALL);
    const LETTERS: [u8; 4] = *b"DURL";

    pub(crate) fn from_bytes(letters: &[u8]) -> Result<Self, Error> {
        let mut ways = Way::ALL;
        for (way, letter) in Way::ALL.into_iter().zip(Self::LETTERS) {
            let place = letters.iter().position(|other| other.eq_ignore_ascii_case(&letter));
            *place.and_then(|place| ways.get_mut(place)).ok_or(Error::Order)? = way;
        }
        (letters.len() == 4).then_some(Self(ways)).ok_or(Error::Order)
    }

    /// The cells next to `cell`. Off the top or left edge, a coordinate wraps to `u32::MAX`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.0.into_iter().map(move |way| cell.step(way))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        Self::from_bytes(letters.as_bytes())
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&way| f.write_char(Self::LETTERS[way as usize].into()))
    }
}
