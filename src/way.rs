//! The four straight steps.

/// A straight step. As an index, it follows the original's order: down, up, right, left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Down,
    Up,
    Right,
    Left,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::Right, Self::Left];

    /// The rows and the columns that this step adds.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(1, 0), (-1, 0), (0, 1), (0, -1)][self as usize]
    }
}
