//! The rules, and the memory that a handle needs.

use crate::{Error, Grid, Rules};

/// A rule: eight steps. A diagonal one needs both cells beside it open.
pub const RINGMAZE_DIAGONALS: u32 = 1;
/// A rule, with RINGMAZE_DIAGONALS: only the cell entered must be open.
pub const RINGMAZE_CUT_CORNERS: u32 = 2;
/// A rule: walls between cells too. It is refused with RINGMAZE_DIAGONALS.
pub const RINGMAZE_FENCES: u32 = 4;
/// A rule: steps and cells have costs. A move costs its step times the cell entered.
pub const RINGMAZE_COSTS: u32 = 8;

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
    let weighted = (rules & (RINGMAZE_DIAGONALS | RINGMAZE_COSTS) != 0) as usize;
    let tiles = (rows.div_ceil(8) + 2) * (cols.div_ceil(8) + 1);
    let a_tile =
        RINGMAZE_TILE_BYTES_ + fences * RINGMAZE_FENCE_BYTES_ + weighted * RINGMAZE_LINE_BYTES_;
    let cells = (rows * cols * RINGMAZE_CELL_BYTES_).next_multiple_of(8);
    RINGMAZE_HANDLE_BYTES_ + tiles * a_tile + weighted * (RINGMAZE_TABLE_BYTES_ + cells)
}

// The header and the core agree: on the rules, and on the size of many grids under each set of
// them.
const _: () = {
    assert!(matches!(Rules::from_bits(RINGMAZE_DIAGONALS), Rules::DIAGONALS));
    assert!(matches!(Rules::from_bits(RINGMAZE_CUT_CORNERS), Rules::CUT_CORNERS));
    assert!(matches!(Rules::from_bits(RINGMAZE_FENCES), Rules::FENCES));
    assert!(matches!(Rules::from_bits(RINGMAZE_COSTS), Rules::COSTS));
    let mut n = 0;
    while n < 16 * 64 {
        let (rules, rows, cols) = (n % 16, 1 + n / 16, 1 + n * 7 % 1021);
        if let Ok(size) = size(rows, cols, Rules::from_bits(rules)) {
            assert!(size == size_by_macro(rows as usize, cols as usize, rules));
        }
        n += 1;
    }
};
