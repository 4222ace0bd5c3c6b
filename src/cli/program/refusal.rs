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
    /// What to do about it, as the rest of that sentence.
    pub advice: Option<String>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}

impl std::error::Error for Refusal {}

/// Returns a [`Refusal`]: `refuse!(role => "reason"; "advice")`, of which only the reason is needed.
macro_rules! refuse {
    ($reason:literal $($rest:tt)*) => {
        refuse!(None => $reason $($rest)*)
    };
    ($role:expr => $reason:literal $(, $argument:expr)* $(,)? $(; $advice:literal)?) => {{
        let (role, reason) = ($role.into(), format!($reason $(, $argument)*));
        let advice = None$(.or(Some(format!($advice))))?;
        return Err($crate::program::Refusal { role, reason, advice }.into());
    }};
}

pub(crate) use refuse;
