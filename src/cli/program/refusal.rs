//! The answer that a program is not of the kind that a command takes.

use super::role::Role;
use std::fmt;

/// Travels as an error, but is a verdict.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The function at fault, if it is one of the four.
    pub role: Option<Role>,
    /// One sentence, without its full stop.
    pub reason: String,
    /// What to do next, as the rest of that sentence.
    pub advice: String,
}

impl Refusal {
    pub fn new(reason: impl Into<String>, advice: &str) -> Self {
        Self { role: None, reason: reason.into(), advice: advice.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}; {}", self.reason, self.advice)
    }
}

impl std::error::Error for Refusal {}

/// Returns a [`Refusal`]: `refuse!(role => "reason", arguments; "advice")`. The role is optional.
macro_rules! refuse {
    ($reason:literal $($rest:tt)*) => {
        refuse!(None => $reason $($rest)*)
    };
    ($role:expr => $reason:literal $(, $argument:expr)* $(,)?; $advice:literal) => {{
        let (role, reason) = ($role.into(), format!($reason $(, $argument)*));
        return Err($crate::program::Refusal { role, reason, advice: format!($advice) }.into());
    }};
}

pub(crate) use refuse;
