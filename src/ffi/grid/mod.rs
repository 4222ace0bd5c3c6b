//! The exports that work on a handle. `ringmaze.h` has them in this order, which the blank lines
//! keep from being sorted.

mod memory;

mod handle;

mod edit;

mod search;

mod fields;

mod sizing;
