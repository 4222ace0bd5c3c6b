//! The steps from a cell to its neighbours.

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

    /// The way whose index is the low two bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: usize) -> Self {
        // Unlike a table, this compiles to nothing.
        match bits % 4 {
            0 => Self::Down,
            1 => Self::Up,
            2 => Self::Right,
            _ => Self::Left,
        }
    }

    /// The opposite way.
    #[inline]
    pub const fn back(self) -> Self {
        Self::from_bits(self as usize ^ 1)
    }

    /// This way, the two at right angles to it, and the opposite one.
    #[inline]
    pub const fn turns(self) -> [Self; 4] {
        [self, Self::from_bits(self as usize ^ 2), Self::from_bits(self as usize ^ 3), self.back()]
    }
}

/// A straight or a diagonal step. The first four are the [`Way`]s, with the same indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Down,
    Up,
    Right,
    Left,
    DownRight,
    UpLeft,
    DownLeft,
    UpRight,
}

impl Step {
    pub const ALL: [Self; 8] = {
        use Step::*;
        [Down, Up, Right, Left, DownRight, UpLeft, DownLeft, UpRight]
    };

    /// The step whose index is the low three bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: usize) -> Self {
        match bits % 8 {
            0 => Self::Down,
            1 => Self::Up,
            2 => Self::Right,
            3 => Self::Left,
            4 => Self::DownRight,
            5 => Self::UpLeft,
            6 => Self::DownLeft,
            _ => Self::UpRight,
        }
    }

    /// The opposite step.
    #[inline]
    pub const fn back(self) -> Self {
        Self::from_bits(self as usize ^ 1)
    }

    /// The rows and the columns that this step adds.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: &[(i32, i32); 8] =
            &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        OFFSETS[self as usize]
    }

    /// What this step adds to an index, in an array with `pitch` elements from one row to the next.
    #[inline]
    pub const fn delta(self, pitch: usize) -> isize {
        let (down, right) = self.offset();
        down as isize * pitch as isize + right as isize
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= Way::ALL.len()
    }

    /// The step that is this many eighths of a turn clockwise from this one.
    #[inline]
    pub const fn turn(self, eighths: i8) -> Self {
        use Step::*;
        const COMPASS: &[Step; 8] = &[Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft];
        const BEARINGS: &[i8; 8] = &[4, 0, 2, 6, 3, 7, 5, 1];
        COMPASS[(BEARINGS[self as usize] + eighths) as usize % 8]
    }

    /// The step with this [`Step::offset`]. Only the signs count, and they are not both 0.
    #[inline(always)]
    pub const fn from_offset((down, right): (i32, i32)) -> Self {
        match (down, right) {
            (1.., 0) => Self::Down,
            (_, 0) => Self::Up,
            (0, 1..) => Self::Right,
            (0, _) => Self::Left,
            (1.., 1..) => Self::DownRight,
            (1.., _) => Self::DownLeft,
            (_, 1..) => Self::UpRight,
            (_, _) => Self::UpLeft,
        }
    }

    /// The vertical and the horizontal part of a diagonal step. A straight one is both its parts.
    #[inline]
    pub const fn parts(self) -> [Way; 2] {
        match self {
            Self::DownRight => [Way::Down, Way::Right],
            Self::UpLeft => [Way::Up, Way::Left],
            Self::DownLeft => [Way::Down, Way::Left],
            Self::UpRight => [Way::Up, Way::Right],
            straight => [Way::from_bits(straight as usize); 2],
        }
    }
}

impl From<Way> for Step {
    #[inline]
    fn from(way: Way) -> Self {
        Self::from_bits(way as usize)
    }
}

/// A set of steps: bit `n` is the step with index `n`. It iterates in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps(u8);

impl Steps {
    pub const NONE: Self = Self(0);
    pub const STRAIGHT: Self = Self(0x0F);
    pub const ALL: Self = Self(u8::MAX);

    #[inline]
    pub const fn with(self, step: Step) -> Self {
        Self(self.0 | 1 << step as u8)
    }

    /// Those of these steps for which `keeps` holds.
    #[inline]
    pub fn such_that(self, keeps: impl Fn(Step) -> bool) -> Self {
        self.filter(|&step| keeps(step)).fold(Self::NONE, Self::with)
    }

    /// The diagonal steps whose [`Step::parts`] are both among these.
    #[inline]
    pub const fn flanked(self) -> Self {
        const TABLE: &[Steps; 16] = &{
            let (mut table, mut n) = ([Steps::NONE; 16], 0);
            while n < 8 * 16 {
                let (ways, step) = (n / 8, Step::from_bits(n));
                let [first, second] = step.parts();
                if step.is_diagonal() && ways >> first as usize & ways >> second as usize & 1 == 1 {
                    table[ways] = table[ways].with(step);
                }
                n += 1;
            }
            table
        };
        TABLE[self.index() % 16]
    }

    #[inline]
    pub const fn has(self, step: Step) -> bool {
        self.0 >> step as u8 & 1 != 0
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The set's number, below 256, for looking it up in a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }
}

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let first = self.0.trailing_zeros();
        self.0 &= self.0.checked_sub(1)?;
        Some(Step::from_bits(first as usize))
    }
}
