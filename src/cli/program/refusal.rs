//! The answer that a program is not of the kind that a command takes.

use super::role::Role;
use std::fmt;

/// Travels as an error, but is a verdict.
#[derive(Debug)]
pub struct Refusal {
    /// The function at fault, if it is one of the four.
    pub role: Option<Role>,
    /// One sentence, without its full stop.
    pub reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}

/// Returns a [`Refusal`]. `refuse!(role => "...")` blames a function.
macro_rules! refuse {
    ($role:expr => $($reason:tt)+) => {{
        let (role, reason) = ($role.into(), format!($($reason)+));
        return Err($crate::program::Refusal { role, reason }.into());
    }};
    ($($reason:tt)+) => {
        refuse!(None => $($reason)+)
    };
}

pub(crate) use refuse;
