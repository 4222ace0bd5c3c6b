//! The rules, and the memory that a handle needs.

use crate::{Error, Grid, Rules, moves};

/// A rule: eight steps. A diagonal one needs both cells beside it open.
pub const RINGMAZE_DIAGONALS: u32 = 1;
/// A rule, with RINGMAZE_DIAGONALS: only the cell entered must be open.
pub const RINGMAZE_CUT_CORNERS: u32 = 2;
/// A rule: walls between cells too. It is refused with RINGMAZE_DIAGONALS.
pub const RINGMAZE_FENCES: u32 = 4;
/// A rule: steps and cells have costs. A move costs its step times the cell entered.
pub const RINGMAZE_COSTS: u32 = 8;
/// A rule: each cell says which of its eight moves are allowed. At first all are. A move also needs
/// the cell that it enters to be open, and nothing else. It can be joined with RINGMAZE_COSTS only.
pub const RINGMAZE_MOVES: u32 = 16;

/// The bits of a cell's moves. Down is to the next row, and right is to the next column.
pub const RINGMAZE_DOWN: u8 = 1;
pub const RINGMAZE_UP: u8 = 2;
pub const RINGMAZE_RIGHT: u8 = 4;
pub const RINGMAZE_LEFT: u8 = 8;
pub const RINGMAZE_DOWN_RIGHT: u8 = 16;
pub const RINGMAZE_DOWN_LEFT: u8 = 32;
pub const RINGMAZE_UP_RIGHT: u8 = 64;
pub const RINGMAZE_UP_LEFT: u8 = 128;

// The terms of RINGMAZE_MEMORY_SIZE_WITH. They are compiled into users' programs, so none may grow.
pub const RINGMAZE_HANDLE_BYTES_: usize = 128;
pub const RINGMAZE_TILE_BYTES_: usize = 88;
pub const RINGMAZE_FENCE_BYTES_: usize = 16;
pub const RINGMAZE_LINE_BYTES_: usize = 16;
pub const RINGMAZE_CELL_BYTES_: usize = 14;
pub const RINGMAZE_TABLE_BYTES_: usize = 2560;

/// The bytes that ringmaze_init needs, or 0 if the size is empty or too large.
#[unsafe(no_mangle)]
pub extern "C" fn ringmaze_memory_size(rows: u32, cols: u32) -> usize {
    size(rows, cols, Rules::NONE).unwrap_or(0)
}

/// The same for ringmaze_init_with. It is also 0 if the rules are unknown or clash.
#[unsafe(no_mangle)]
pub extern "C" fn ringmaze_memory_size_with(rows: u32, cols: u32, rules: u32) -> usize {
    size(rows, cols, Rules::from_bits(rules)).unwrap_or(0)
}

/// A handle's memory is the handle, and then its grid's.
#[inline]
pub(super) const fn size(rows: u32, cols: u32, rules: Rules) -> Result<usize, Error> {
    match Grid::memory_size_with(rows, cols, rules) {
        Ok(size) => Ok(RINGMAZE_HANDLE_BYTES_ + size),
        error => error,
    }
}

/// RINGMAZE_MEMORY_SIZE_WITH, term for term.
const fn size_by_macro(rows: usize, cols: usize, rules: u32) -> usize {
    let fences = (rules & RINGMAZE_FENCES != 0) as usize;
    let weighted = (rules & (RINGMAZE_DIAGONALS | RINGMAZE_COSTS | RINGMAZE_MOVES) != 0) as usize;
    let moves = (rules & RINGMAZE_MOVES != 0) as usize * (rows * cols).next_multiple_of(8);
    let tiles = (rows.div_ceil(8) + 2) * (cols.div_ceil(8) + 1);
    let a_tile =
        RINGMAZE_TILE_BYTES_ + fences * RINGMAZE_FENCE_BYTES_ + weighted * RINGMAZE_LINE_BYTES_;
    let cells = (rows * cols * RINGMAZE_CELL_BYTES_).next_multiple_of(8);
    RINGMAZE_HANDLE_BYTES_ + tiles * a_tile + weighted * (RINGMAZE_TABLE_BYTES_ + cells) + moves
}

// The header and the core agree: on the rules, and on the size of many grids under each set of
// them.
const _: () = {
    assert!(matches!(Rules::from_bits(RINGMAZE_DIAGONALS), Rules::DIAGONALS));
    assert!(matches!(Rules::from_bits(RINGMAZE_CUT_CORNERS), Rules::CUT_CORNERS));
    assert!(matches!(Rules::from_bits(RINGMAZE_FENCES), Rules::FENCES));
    assert!(matches!(Rules::from_bits(RINGMAZE_COSTS), Rules::COSTS));
    assert!(matches!(Rules::from_bits(RINGMAZE_MOVES), Rules::MOVES));
    assert!(matches!(
        [RINGMAZE_DOWN, RINGMAZE_UP, RINGMAZE_RIGHT, RINGMAZE_LEFT],
        [moves::DOWN, moves::UP, moves::RIGHT, moves::LEFT]
    ));
    assert!(matches!(
        [RINGMAZE_DOWN_RIGHT, RINGMAZE_DOWN_LEFT, RINGMAZE_UP_RIGHT, RINGMAZE_UP_LEFT],
        [moves::DOWN_RIGHT, moves::DOWN_LEFT, moves::UP_RIGHT, moves::UP_LEFT]
    ));
    let mut n = 0;
    while n < 32 * 64 {
        let (rules, rows, cols) = (n % 32, 1 + n / 32, 1 + n * 7 % 1021);
        if let Ok(size) = size(rows, cols, Rules::from_bits(rules)) {
            assert!(size == size_by_macro(rows as usize, cols as usize, rules));
        }
        n += 1;
    }
};
