//! The four jobs that a program's function can have.

use super::symbols::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Enqueue,
    Dequeue,
    Visit,
    Print,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Enqueue, Self::Dequeue, Self::Visit, Self::Print];
    /// The two that may stay in C.
    pub const MAZE: [Self; 2] = [Self::Visit, Self::Print];
    /// The two that every program needs.
    pub const QUEUE: [Self; 2] = [Self::Enqueue, Self::Dequeue];

    /// The original's name for it.
    pub fn name(self) -> &'static str {
        ["enqueue", "dequeue", "visit", "print_maze"][self as usize]
    }

    pub fn signature(self, name: &str) -> String {
        match self {
            Self::Enqueue => format!("void {name}(struct point)"),
            Self::Dequeue => format!("struct point {name}(void)"),
            Self::Visit => format!("void {name}(int, int)"),
            Self::Print => format!("void {name}(void)"),
        }
    }

    /// Whether `function` has the original's name, in any style.
    pub(super) fn is_name_of(self, function: &Symbol) -> bool {
        plain(&function.name) == plain(self.name())
    }

    /// Whether the name of `function` suggests this role. That orders trials, and decides nothing.
    pub fn is_suggested_by(self, function: &Symbol) -> bool {
        let name = plain(&function.name);
        let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match self {
            Self::Enqueue => has_any(&["enq", "push", "inq"]),
            Self::Dequeue => has_any(&["deq", "pop", "outq"]),
            Self::Visit => self.is_name_of(function),
            Self::Print => has_any(&["print", "show"]) && has_any(&["maze", "map", "queue"]),
        }
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}
