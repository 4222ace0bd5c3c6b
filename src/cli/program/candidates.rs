//! Finds which of a program's symbols could be the queue, the maze and the four functions.
//!
//! Types and references say which can; names only choose among those. Experiments then decide.

use super::parts::{GlobalArray, Parts};
use super::refusal::{Refusal, refuse};
use super::role::Role;
use super::sources::Sources;
use super::symbols::{Kind, Symbol, Symbols};
use anyhow::Result;
use std::cmp::Reverse;

pub struct Candidates {
    pub queue: GlobalArray,
    pub maze: Option<GlobalArray>,
    /// The globals of type `int`, among which are head and tail.
    pub ints: Vec<Symbol>,
    /// The names of the functions that looked like `visit` or the printer, and why they are not.
    pub left_in_c: Vec<(String, String)>,
    /// For each role, the functions that could have it. The first is the one being tried.
    functions: [Vec<Symbol>; 4],
}

impl Candidates {
    pub fn find(sources: &Sources, symbols: &Symbols) -> Result<Self> {
        let Variables { ints, queues, mazes } = Variables::sort(sources, symbols)?;
        let maze = ranked(symbols, mazes, "maze", Role::MAZE).into_iter().next();
        let mut first_refusal = None;
        for queue in ranked(symbols, queues, "queue", Role::QUEUE) {
            let (maze, ints, (left_in_c, functions)) = (maze.clone(), ints.clone(), <_>::default());
            match (Self { queue, maze, ints, left_in_c, functions })
                .with_functions(sources, symbols)
            {
                Err(error) if error.is::<Refusal>() => {
                    first_refusal = first_refusal.or(Some(error))
                }
                found => return found,
            }
        }
        first_refusal.map_or(Ok(()), Err)?;
        refuse!(
            "the program has no global array of points";
            "the library needs one like `struct point queue[N]`, for a queue or a stack"
        )
    }

    fn with_functions(mut self, sources: &Sources, symbols: &Symbols) -> Result<Self> {
        if !matches!(self.queue.width, 2 | 3) {
            refuse!(
                "the points in `{}` are not structs of two or three `int`s", self.queue.symbol.name;
                "make its fields `int`s, and keep any further ones in an array of their own"
            );
        }
        let signatures = signatures(sources, symbols, &self.queue.symbol)?;
        for role in Role::ALL {
            // `void f()` has the signature of both `visit` and the printer.
            let is_vague = |fits: &[usize]| role == Role::Visit && fits[Role::Print as usize] != 0;
            let typed = signatures.iter().filter(|(function, fits)| {
                fits[role as usize] != 0 && (role.is_claimed_by(function) || !is_vague(fits))
            });
            self.shortlist(symbols, role, &typed.map(|&(it, _)| it).collect::<Vec<_>>())?;
        }
        Ok(self)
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

    /// Gives up on the function being tried for `role`, and returns whether that was possible.
    /// `visit` and the printer can stay in C. For the other two there must be a rival, and no name
    /// that settles it.
    pub fn dismiss(&mut self, role: Role, reason: &str) -> bool {
        let functions = &mut self.functions[role as usize];
        match &functions[..] {
            [_, ..] if Role::MAZE.contains(&role) => {
                self.left_in_c.push((functions.remove(0).name, reason.into()));
            }
            [first, _, ..] if !role.is_claimed_by(first) => _ = functions.remove(0),
            _ => return false,
        }
        true
    }

    /// Lists the functions that could have `role`, the likeliest first. `typed` have its signature.
    fn shortlist(&mut self, symbols: &Symbols, role: Role, typed: &[&Symbol]) -> Result<()> {
        let misfit = |function| match typed.contains(&function) {
            true => self.lacks(symbols, role, function),
            false => {
                Some(format!("does not have the signature `{}`", role.signature(&function.name)))
            }
        };
        // It touches what `visit` or the printer does, and is not the search, which takes points.
        let resembles = |function: &Symbol| {
            let [stores, takes] = Role::QUEUE.map(|role| &self.functions[role as usize]);
            Role::MAZE.contains(&role)
                && (role == Role::Visit
                    || typed.iter().all(|it| self.lacks(symbols, role, it).is_some()))
                && self.lacks(symbols, role, function).is_none()
                && !stores.contains(function)
                && takes.iter().all(|take| !symbols.reach([function]).has(take))
        };
        let (mut fitting, mut claimed) = (Vec::new(), Vec::new());
        for function in symbols.of_kind(Kind::Function).filter(|function| !function.is_main()) {
            match misfit(function) {
                None => fitting.push(function.clone()),
                Some(how) if role.is_claimed_by(function) || resembles(function) => {
                    claimed.push((function.name.clone(), format!("`{}` {how}", function.name)));
                }
                Some(_) => {}
            }
        }
        // A function that calls another of its kind is the likelier to be a helper.
        let size = |function: &Symbol| symbols.reach([function]).symbols(Kind::Function).len();
        fitting.sort_by_key(|it| (!role.is_name_of(it), !role.is_claimed_by(it), size(it)));
        if Role::MAZE.contains(&role) {
            self.left_in_c.append(&mut claimed);
        } else if fitting.is_empty() {
            let (wanted, queue) = (role.signature(role.name()), &self.queue.symbol.name);
            let none = format!("no function like `{wanted}` works on `{queue}`");
            refuse!(
                "{}", claimed.first().map_or(&none, |(_, reason)| reason);
                "the library replaces only `void enqueue(struct point)` and `struct point \
                 dequeue(void)`, under any names: give the pair those types"
            );
        }
        self.functions[role as usize] = fitting;
        Ok(())
    }

    /// What keeps `function` from `role`, judged by the globals that it can touch.
    fn lacks(&self, symbols: &Symbols, role: Role, function: &Symbol) -> Option<String> {
        let (reach, queue) = (symbols.reach([function]), &self.queue.symbol);
        let needed = match (&self.maze, role) {
            (_, Role::Enqueue | Role::Dequeue) => vec![queue],
            (None, _) => return Some("has no global `int maze[ROWS][COLS]` to work on".into()),
            (Some(maze), Role::Visit) => vec![&maze.symbol, queue],
            (Some(_), Role::Print) if reach.has(queue) => {
                return Some(format!("uses `{}`", queue.name));
            }
            (Some(_), Role::Print) if reach.imports().all(|name| !prints(name)) => {
                return Some("prints nothing through stdio".into());
            }
            (Some(maze), Role::Print) => vec![&maze.symbol],
        };
        let missing = needed.into_iter().find(|global| !reach.has(global));
        missing.map(|global| format!("does not use `{}`", global.name))
    }
}

fn prints(import: &str) -> bool {
    ["printf", "put", "write"].iter().any(|word| import.contains(word))
}

/// The globals whose types the library can work with.
#[derive(Default)]
struct Variables {
    ints: Vec<Symbol>,
    /// Arrays of structs. A width of 0 is not a whole number of ints.
    queues: Vec<GlobalArray>,
    mazes: Vec<GlobalArray>,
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
            let array = GlobalArray {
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

/// The likeliest first: by its name, by whether `users` work on it, and by its contents and size.
fn ranked(
    symbols: &Symbols,
    mut arrays: Vec<GlobalArray>,
    usual: &str,
    users: [Role; 2],
) -> Vec<GlobalArray> {
    let functions = symbols.of_kind(Kind::Function);
    let used = symbols.reach(functions.filter(|f| users.iter().any(|role| role.is_claimed_by(f))));
    arrays.sort_by_key(|GlobalArray { symbol, .. }| {
        // A maze has walls from the start, as a table of visited cells has not. A queue is empty.
        let starts_right = symbol.is_blank == (users == Role::QUEUE);
        Reverse((symbol.name == usual, used.has(symbol), starts_right, symbol.size))
    });
    arrays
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
