//! One choice of a program's functions, and the globals that they work on.

use crate::program::{Role, Symbol};

/// An array of `len` items, each of `width` ints: points, or rows of the maze.
#[derive(Clone)]
pub struct GlobalArray {
    pub symbol: Symbol,
    pub len: usize,
    pub width: usize,
}

#[derive(Clone)]
pub struct Parts {
    pub queue: GlobalArray,
    pub maze: Option<GlobalArray>,
    /// By role.
    pub functions: [Option<Symbol>; 4],
    /// Head, tail and the counter. The one index of a stack is its tail.
    pub counters: [Option<Symbol>; 3],
    /// Any other variables that the functions can touch.
    pub watched: Vec<Symbol>,
}

impl Parts {
    pub fn function(&self, role: Role) -> Option<&Symbol> {
        self.functions[role as usize].as_ref()
    }

    pub fn functions(&self) -> impl Iterator<Item = (Role, &Symbol)> {
        Role::ALL.into_iter().filter_map(|role| Some((role, self.function(role)?)))
    }

    /// The program's name for a function, or else the original's.
    pub fn name(&self, role: Role) -> &str {
        self.function(role).map_or(role.name(), |function| &function.name)
    }

    pub fn is_stack(&self) -> bool {
        self.counters[0].is_none()
    }

    /// The arrays and counters: what the library is bound to.
    pub fn globals(&self) -> impl Iterator<Item = &Symbol> {
        let arrays = self.maze.iter().chain([&self.queue]).map(|array| &array.symbol);
        arrays.chain(self.counters.iter().flatten())
    }

    pub fn has_counter(&self) -> bool {
        self.counters[2].is_some()
    }
}
