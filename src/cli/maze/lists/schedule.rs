//! When each part of a program runs: before its search, after it, or at a time that is not known.

use super::arrays::Array;
use super::functions::Function;
use super::mentions::{Effect, Mention};
use super::tokens::{FIRST, Tokens};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// Parts of the names of functions that search.
const SOLVERS: [&str; 7] = ["solve", "path", "search", "bfs", "dfs", "astar", "a_star"];

#[derive(Clone, Copy, PartialEq)]
pub enum Stage<'a> {
    /// No search has begun. In a function that is given the maze, it has this other name.
    SetUp(&'a str),
    /// The same for `main`, where a `for` may be the search.
    Main,
    Unknown,
    /// It is a test, or a solver has been called.
    Afterwards,
}

/// What a function does with the maze's cells.
#[derive(Clone, Copy)]
enum Role<'a> {
    /// It looks at none, so it cannot be searching. It knows the maze by this name.
    Writes(&'a str),
    /// It tests and marks them, in a search's loop or by calling itself.
    Searches,
    Other,
}

pub struct Schedule<'a> {
    tokens: &'a Tokens,
    array: &'a Array,
    /// By where their parameters start, and by name.
    functions: HashMap<usize, Function<'a>>,
    by_name: HashMap<&'a str, usize>,
    /// For each function that has been called before the search: how often, and its role.
    called: HashMap<&'a str, (usize, Role<'a>)>,
    /// Where each stage begins.
    stages: BTreeMap<usize, Stage<'a>>,
}

impl<'a> Schedule<'a> {
    /// The tokens after `array` and in the functions that set it up, each with its stage.
    pub fn of(tokens: &'a Tokens, array: &'a Array) -> impl Iterator<Item = (usize, Stage<'a>)> {
        let start = tokens.value_end(array.body.end + 1).unwrap_or(array.body.end);
        let code = (FIRST..array.body.start).chain(start..tokens.end());
        let all: Vec<Function> = code.clone().filter_map(|at| Function::at(tokens, at)).collect();
        let by_name = all.iter().map(|it| (it.name, it.parameters.start)).collect();
        let functions = all.iter().map(|it| (it.parameters.start, it.clone())).collect();
        let (called, stages) = Default::default();
        let mut this = Self { tokens, array, functions, by_name, called, stages };

        let owner = all.iter().rfind(|it| it.body.contains(&array.body.start));
        let first = start..owner.map_or(tokens.end(), |owner| owner.body.end);
        if this.follow(first, Stage::SetUp(""))
            && let Some(main) = all.iter().find(|it| it.name.eq_ignore_ascii_case("main"))
            && owner.is_none()
        {
            this.follow(main.body.clone(), Stage::Main);
        }
        // One that is called elsewhere too may be a step of the search.
        for name in code.clone().filter_map(|at| this.callee(at)).collect::<Vec<_>>() {
            this.called.entry(name).and_modify(|(count, _)| *count = count.wrapping_sub(1));
        }
        for Function { name, body, .. } in all.iter().filter(|&it| Some(it) != owner) {
            match this.called.get(name) {
                Some(&(0, Role::Writes(alias))) => this.set(body, Stage::SetUp(alias)),
                _ if name.to_lowercase().starts_with("test") => this.set(body, Stage::Afterwards),
                _ => {}
            }
        }
        code.filter_map(move |at| {
            let stage = this.stages.range(..=at).next_back().map_or(Stage::Unknown, |it| *it.1);
            (at >= start || matches!(stage, Stage::SetUp(_) | Stage::Main)).then_some((at, stage))
        })
    }

    fn set(&mut self, code: &Range<usize>, stage: Stage<'a>) {
        if !code.is_empty() {
            self.stages.insert(code.start, stage);
            self.stages.entry(code.end).or_insert(Stage::Unknown);
        }
    }

    /// Goes through `code`, but not into the functions in it. Says whether no search began.
    fn follow(&mut self, code: Range<usize>, mut stage: Stage<'a>) -> bool {
        self.set(&code, stage);
        let mut at = code.start;
        while at < code.end && stage != Stage::Unknown {
            let (here, was) = (at, stage);
            at += 1;
            if let Some(function) = self.functions.get(&here) {
                at = at.max(function.body.end);
                self.stages.extend([(here, Stage::Unknown), (at.min(code.end - 1), stage)]);
            } else if stage != Stage::Afterwards && self.tokens.loops_freely(here) {
                stage = Stage::Unknown;
            } else if stage != Stage::Afterwards && self.calls_solver(here) {
                stage = Stage::Afterwards;
            }
            self.stages.extend((stage != was).then_some((here, stage)));
        }
        matches!(stage, Stage::SetUp(_))
    }

    /// The name at `at`, if it is called there.
    fn callee(&self, at: usize) -> Option<&'a str> {
        let is_call = self.tokens.code(at + 1) == "(" && !self.functions.contains_key(&(at + 2));
        (is_call && !self.tokens.is_declared(at)).then(|| self.tokens.get(at).last_part())
    }

    /// Notes the call too, if there is one at `at`.
    fn calls_solver(&mut self, at: usize) -> bool {
        let Some(name) = self.callee(at) else { return false };
        let is_given_maze =
            (at + 2..at + 5).any(|at| self.tokens.get(at).last_part() == self.array.name);
        let function = self.by_name.get(name).map(|start| &self.functions[start]);
        let (count, role) = match self.called.get(name) {
            Some(&known) => known,
            None => (0, function.map_or(Role::Other, |it| self.role(it, is_given_maze))),
        };
        let is_ours = function.is_some() || is_given_maze;
        self.called.insert(name, (count + 1, role));
        match role {
            Role::Writes(_) => false,
            Role::Searches => true,
            Role::Other => is_ours && SOLVERS.iter().any(|it| name.to_lowercase().contains(it)),
        }
    }

    fn role(&self, function: &Function, is_given_maze: bool) -> Role<'a> {
        let (tokens, Function { name, parameters, body }) = (self.tokens, function);
        let in_first = |&at: &usize| is_given_maze && !tokens.get(at - 1).has_comma;
        let aliases = parameters.clone().take(16).take_while(in_first).map(|at| tokens.code(at));
        let loops = body.clone().any(|at| tokens.loops_freely(at));
        let repeats = loops || body.clone().any(|at| self.callee(at) == Some(name));
        let is_random = body.clone().any(|at| tokens.is_random(at..at + 1));
        let role = |alias: &'a str| {
            let mentions = body.clone().filter_map(|at| Mention::at(tokens, at, &[alias]));
            let cells = mentions.filter(|it| !it.subscripts.is_empty());
            let (reads, writes): (Vec<_>, Vec<_>) =
                cells.partition(|it| it.effect == Effect::Reads);
            match (reads.len(), writes.len()) {
                (0, 1..) if !loops => Some(Role::Writes(alias)),
                (1.., 1..) if repeats && !is_random => Some(Role::Searches),
                _ => None,
            }
        };
        aliases.chain([&*self.array.name]).find_map(role).unwrap_or(Role::Other)
    }
}
