//! Finds which of a program's symbols could be the queue, the maze and the four functions.
//!
//! Types and references say which can; names only choose among those. Experiments then decide.

use super::parts::{Array, Parts};
use super::refusal::{Refusal, refuse};
use super::role::Role;
use super::sources::Sources;
use super::symbols::{Kind, Symbol, Symbols};
use anyhow::Result;
use std::cmp::Reverse;

pub struct Candidates {
    pub queue: Array,
    pub maze: Option<Array>,
    /// The globals of type `int`, among which are head and tail.
    pub ints: Vec<Symbol>,
    /// For each role, the functions that could have it. The first is the one being tried.
    functions: [Vec<Symbol>; 4],
}

impl Candidates {
    pub fn find(sources: &Sources, symbols: &Symbols) -> Result<Self> {
        let Variables { ints, queues, mazes } = Variables::sort(sources, symbols)?;
        let queue = choose_queue(symbols, queues)?;
        let maze = choose(symbols, mazes, "maze", &[Role::Visit, Role::Print]);
        let mut found = Self { queue, maze, ints, functions: Default::default() };
        let signatures = signatures(sources, symbols, &found.queue.symbol)?;
        for role in Role::ALL {
            let typed = signatures.iter().filter(|(_, fits)| fits[role as usize] != 0);
            let typed: Vec<_> = typed.map(|&(function, _)| function).collect();
            found.functions[role as usize] =
                found.shortlist(symbols, role, typed)?.into_iter().cloned().collect();
        }
        Ok(found)
    }

    /// The likeliest function for each of `roles`, and the arrays. The counters are yet to be found.
    pub fn likeliest(&self, roles: &[Role]) -> Parts {
        let function =
            |role| self.functions[role as usize].first().filter(|_| roles.contains(&role));
        Parts {
            queue: self.queue.clone(),
            maze: self.maze.clone(),
            functions: Role::ALL.map(|role| function(role).cloned()),
            counters: Default::default(),
            watched: Vec::new(),
        }
    }

    /// Leaves in C the function that `refusal` blames, if it may be just a helper of the program.
    pub fn dismiss(&mut self, refusal: &Refusal) -> Option<Symbol> {
        let role = refusal.role.filter(|role| matches!(role, Role::Visit | Role::Print))?;
        let functions = &mut self.functions[role as usize];
        functions.first().filter(|function| !role.is_claimed_by(function))?;
        Some(functions.remove(0))
    }

    /// The likeliest first, of the functions that have the role's signature.
    fn shortlist<'a>(
        &self,
        symbols: &'a Symbols,
        role: Role,
        mut typed: Vec<&'a Symbol>,
    ) -> Result<Vec<&'a Symbol>> {
        if let Some(named) = symbols.of_kind(Kind::Function).find(|f| role.is_name_of(f)) {
            let name = &named.name;
            if !typed.contains(&named) {
                refuse!("`{name}` does not have the signature `{}`", role.signature(name));
            } else if role >= Role::Visit && self.maze.is_none() {
                refuse!("`{name}` needs a global `int maze[ROWS][COLS]`, and there is none");
            }
            return Ok(vec![named]);
        }
        typed.retain(|function| self.touches_the_right_globals(symbols, role, function));
        // A function that calls another of its kind is the likelier to be a helper.
        let size = |function| symbols.reach([function]).symbols(Kind::Function).len();
        typed.sort_by_key(|&function| (!role.is_claimed_by(function), size(function)));
        if typed.is_empty() && role < Role::Visit {
            let (wanted, queue) = (role.signature(role.name()), &self.queue.symbol.name);
            refuse!("no function like `{wanted}` works on `{queue}` and a global `int`");
        }
        Ok(typed)
    }

    fn touches_the_right_globals(&self, symbols: &Symbols, role: Role, function: &Symbol) -> bool {
        let reach = symbols.reach([function]);
        let has_queue = reach.has(&self.queue.symbol) && self.ints.iter().any(|int| reach.has(int));
        let has_maze = self.maze.as_ref().is_some_and(|maze| reach.has(&maze.symbol));
        match role {
            Role::Enqueue | Role::Dequeue => has_queue,
            Role::Visit => has_queue && has_maze,
            Role::Print => {
                let prints = reach.imports().any(|name| name.contains("printf"));
                prints && has_maze && !reach.has(&self.queue.symbol) && !is_main(function)
            }
        }
    }
}

fn is_main(function: &Symbol) -> bool {
    function.name == "ringmaze_program_main"
}

/// The globals whose types the library can work with.
#[derive(Default)]
struct Variables {
    ints: Vec<Symbol>,
    /// Arrays of structs. A width of 0 is not a whole number of ints.
    queues: Vec<Array>,
    mazes: Vec<Array>,
}

impl Variables {
    fn sort(sources: &Sources, symbols: &Symbols) -> Result<Self> {
        let variables: Vec<_> = symbols.of_kind(Kind::Variable).collect();
        let answers = sources.ask(&variables, |Symbol { name, .. }| {
            let item = format!("RINGMAZE_ITEM({name})");
            [
                format!("RINGMAZE_HAS_TYPE({name}, int)"),
                format!("RINGMAZE_IS_STRUCT({item})"),
                format!("RINGMAZE_HAS_TYPE(RINGMAZE_ITEM({item}), int)"),
                format!("sizeof {item}"),
            ]
        })?;
        let mut sorted = Self::default();
        for (symbol, [is_int, holds_structs, holds_rows, item_size]) in answers {
            let width = if item_size.is_multiple_of(4) { item_size / 4 } else { 0 };
            let array = Array {
                symbol: symbol.clone(),
                len: symbol.size as usize / item_size.max(1),
                width,
            };
            sorted.ints.extend((is_int != 0).then(|| symbol.clone()));
            sorted.queues.extend((holds_structs != 0).then(|| array.clone()));
            sorted.mazes.extend((holds_rows != 0).then_some(array));
        }
        Ok(sorted)
    }
}

/// The array with the usual name; else the one that `users` work on; else the largest.
fn choose(symbols: &Symbols, arrays: Vec<Array>, usual: &str, users: &[Role]) -> Option<Array> {
    let functions = symbols.of_kind(Kind::Function);
    let users = functions.filter(|f| users.iter().any(|role| role.is_claimed_by(f)));
    let used = symbols.reach(users);
    arrays.into_iter().min_by_key(|Array { symbol, .. }| {
        Reverse((symbol.name == usual, used.has(symbol), symbol.size))
    })
}

fn choose_queue(symbols: &Symbols, arrays: Vec<Array>) -> Result<Array> {
    let Some(queue) = choose(symbols, arrays, "queue", &[Role::Enqueue, Role::Dequeue]) else {
        refuse!("the program has no global array like `struct point queue[N]`");
    };
    if !matches!(queue.width, 2 | 3) {
        refuse!("the points in `{}` are not structs of two or three `int`s", queue.symbol.name);
    }
    Ok(queue)
}

/// For each function, whether it has the signature of each role.
fn signatures<'a>(
    sources: &Sources,
    symbols: &'a Symbols,
    queue: &Symbol,
) -> Result<Vec<(&'a Symbol, [usize; 4])>> {
    let functions: Vec<_> = symbols.of_kind(Kind::Function).collect();
    sources.ask(&functions, |function| {
        let point = match symbols.unit_uses(function.unit(), queue) {
            true => format!("RINGMAZE_VALUE_TYPE({}[0])", queue.name),
            // The queue may not be declared in this file, so no function here takes its points.
            false => "long double".into(),
        };
        let (enqueue, dequeue) = (format!("void ({point})"), format!("{point} (void)"));
        [&enqueue, &dequeue, "void (int, int)", "void (void)"]
            .map(|signature| format!("RINGMAZE_HAS_TYPE({}, {signature})", function.name))
    })
}
