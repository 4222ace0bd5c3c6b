//! Finds which of a program's symbols play the queue, the maze and the four functions.
//!
//! Types and references say which can; names only choose among those. Experiments then decide.

use super::objects::{Kind, Objects, Symbol};
use super::refusal::{Refusal, refuse};
use super::units::Units;
use anyhow::Result;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Enqueue,
    Dequeue,
    Visit,
    Print,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Enqueue, Self::Dequeue, Self::Visit, Self::Print];

    /// The original's name for it.
    pub fn name(self) -> &'static str {
        ["enqueue", "dequeue", "visit", "print_maze"][self as usize]
    }

    fn signature(self, name: &str) -> String {
        match self {
            Self::Enqueue => format!("void {name}(struct point)"),
            Self::Dequeue => format!("struct point {name}(void)"),
            Self::Visit => format!("void {name}(int, int)"),
            Self::Print => format!("void {name}(void)"),
        }
    }

    /// Whether `function` has the original's name, in any style.
    fn is_name_of(self, function: &Symbol) -> bool {
        plain(&function.name) == plain(self.name())
    }

    /// Whether the name of `function` says that it has this role.
    pub fn is_claimed_by(self, function: &Symbol) -> bool {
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

/// An array of `len` items, each of `width` ints: points, or rows of the maze.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub symbol: &'a Symbol,
    pub len: usize,
    pub width: usize,
}

pub struct Cast<'a> {
    pub queue: Array<'a>,
    pub maze: Option<Array<'a>>,
    /// The globals of type `int`, among which are head and tail.
    pub ints: Vec<&'a Symbol>,
    /// For each role, the functions that could play it. The first is the one being tried.
    candidates: [Vec<&'a Symbol>; 4],
}

impl<'a> Cast<'a> {
    pub fn find(units: &Units, objects: &'a Objects) -> Result<Self> {
        let Variables { ints, queues, mazes } = Variables::sort(units, objects)?;
        let queue = choose_queue(objects, queues)?;
        let maze = choose(objects, mazes, "maze", &[Role::Visit, Role::Print]);
        let mut cast = Self { queue, maze, ints, candidates: Default::default() };
        let signatures = signatures(units, objects, queue.symbol)?;
        for role in Role::ALL {
            let typed = signatures.iter().filter(|(_, fits)| fits[role as usize] != 0);
            let typed: Vec<_> = typed.map(|&(function, _)| function).collect();
            cast.candidates[role as usize] = cast.audition(objects, role, typed)?;
        }
        Ok(cast)
    }

    pub fn function(&self, role: Role) -> Option<&'a Symbol> {
        self.candidates[role as usize].first().copied()
    }

    pub fn functions(&self) -> impl Iterator<Item = (Role, &'a Symbol)> {
        Role::ALL.into_iter().filter_map(|role| Some((role, self.function(role)?)))
    }

    /// Leaves in C the function that `refusal` blames, if it may be just a helper of the program.
    pub fn dismiss(&mut self, refusal: &Refusal) -> Option<&'a Symbol> {
        let role = refusal.role.filter(|role| matches!(role, Role::Visit | Role::Print))?;
        let function = self.function(role).filter(|function| !role.is_claimed_by(function))?;
        self.candidates[role as usize].remove(0);
        Some(function)
    }

    /// The likeliest first, of the functions that have the role's signature.
    fn audition(
        &self,
        objects: &'a Objects,
        role: Role,
        mut typed: Vec<&'a Symbol>,
    ) -> Result<Vec<&'a Symbol>> {
        if let Some(named) = objects.of_kind(Kind::Function).find(|f| role.is_name_of(f)) {
            let name = &named.name;
            if !typed.contains(&named) {
                refuse!("`{name}` does not have the signature `{}`", role.signature(name));
            } else if role >= Role::Visit && self.maze.is_none() {
                refuse!("`{name}` needs a global `int maze[ROWS][COLS]`, and there is none");
            }
            return Ok(vec![named]);
        }
        typed.retain(|function| self.touches_the_right_globals(objects, role, function));
        // A function that calls another of its kind is the likelier to be a helper.
        let size = |function| objects.reach([function]).symbols(Kind::Function).len();
        typed.sort_by_key(|&function| (!role.is_claimed_by(function), size(function)));
        if typed.is_empty() && role < Role::Visit {
            let (wanted, queue) = (role.signature(role.name()), &self.queue.symbol.name);
            refuse!("no function like `{wanted}` works on `{queue}` and a global `int`");
        }
        Ok(typed)
    }

    fn touches_the_right_globals(&self, objects: &Objects, role: Role, function: &Symbol) -> bool {
        let reach = objects.reach([function]);
        let has_queue = reach.has(self.queue.symbol) && self.ints.iter().any(|int| reach.has(int));
        let has_maze = self.maze.is_some_and(|maze| reach.has(maze.symbol));
        match role {
            Role::Enqueue | Role::Dequeue => has_queue,
            Role::Visit => has_queue && has_maze,
            Role::Print => {
                let prints = reach.imports().any(|name| name.contains("printf"));
                prints && has_maze && !reach.has(self.queue.symbol) && !is_main(function)
            }
        }
    }
}

fn is_main(function: &Symbol) -> bool {
    function.name == "ringmaze_program_main"
}

/// The globals whose types the library can work with.
#[derive(Default)]
struct Variables<'a> {
    ints: Vec<&'a Symbol>,
    /// Arrays of structs. A width of 0 is not a whole number of ints.
    queues: Vec<Array<'a>>,
    mazes: Vec<Array<'a>>,
}

impl<'a> Variables<'a> {
    fn sort(units: &Units, objects: &'a Objects) -> Result<Self> {
        let variables: Vec<_> = objects.of_kind(Kind::Variable).collect();
        let answers = units.ask(&variables, |Symbol { name, .. }| {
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
            let array = Array { symbol, len: symbol.size as usize / item_size.max(1), width };
            sorted.ints.extend((is_int != 0).then_some(symbol));
            sorted.queues.extend((holds_structs != 0).then_some(array));
            sorted.mazes.extend((holds_rows != 0).then_some(array));
        }
        Ok(sorted)
    }
}

/// The array with the usual name; else the one that `users` work on; else the largest.
fn choose<'a>(
    objects: &Objects,
    arrays: Vec<Array<'a>>,
    usual: &str,
    users: &[Role],
) -> Option<Array<'a>> {
    let functions = objects.of_kind(Kind::Function);
    let users = functions.filter(|f| users.iter().any(|role| role.is_claimed_by(f)));
    let used = objects.reach(users);
    arrays.into_iter().min_by_key(|Array { symbol, .. }| {
        Reverse((symbol.name == usual, used.has(symbol), symbol.size))
    })
}

fn choose_queue<'a>(objects: &Objects, arrays: Vec<Array<'a>>) -> Result<Array<'a>> {
    let Some(queue) = choose(objects, arrays, "queue", &[Role::Enqueue, Role::Dequeue]) else {
        refuse!("the program has no global array like `struct point queue[N]`");
    };
    if !matches!(queue.width, 2 | 3) {
        refuse!("the points in `{}` are not structs of two or three `int`s", queue.symbol.name);
    }
    Ok(queue)
}

/// For each function, whether it has the signature of each role.
fn signatures<'a>(
    units: &Units,
    objects: &'a Objects,
    queue: &Symbol,
) -> Result<Vec<(&'a Symbol, [usize; 4])>> {
    let functions: Vec<_> = objects.of_kind(Kind::Function).collect();
    units.ask(&functions, |function| {
        let point = match objects.unit_uses(function.unit(), queue) {
            true => format!("RINGMAZE_VALUE_TYPE({}[0])", queue.name),
            // The queue may not be declared in this file, so no function here takes its points.
            false => "long double".into(),
        };
        let (enqueue, dequeue) = (format!("void ({point})"), format!("{point} (void)"));
        [&enqueue, &dequeue, "void (int, int)", "void (void)"]
            .map(|signature| format!("RINGMAZE_HAS_TYPE({}, {signature})", function.name))
    })
}
