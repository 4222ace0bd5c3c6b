//! What the `ringmaze` command needs of the library. It is not API, and changes in any release.

pub use crate::legacy::{Point, choices, dialect, machine};
pub use crate::sizing::{PlainSearch, size_search};
