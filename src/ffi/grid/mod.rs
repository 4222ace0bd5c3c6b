//! The exports that work on a handle. `ringmaze.h` has them in this order.

mod handle;
mod search;
mod sizing;
