//! Which of a program's functions the library might replace, for one of its queues.
//!
//! Types and references say which it might. Experiments then decide.

use crate::driver::{GlobalArray, Parts};
use crate::program::{
    Array, Kind, Program, Queue, Role, Symbol, Symbols, Table, refuse, trial_order,
};
use anyhow::Result;

#[derive(Clone)]
pub struct Candidates {
    pub queue: GlobalArray,
    /// The table that `visit` and the printer work on.
    pub maze: Option<GlobalArray>,
    /// The names of the functions that looked like `visit` or the printer, and why they are not.
    pub left_in_c: Vec<(String, String)>,
    /// For each role, the functions that could have it. The first is the one being tried.
    pub functions: [Vec<Symbol>; 4],
}

/// A function, and whether it has the library's signature for each role.
type Typed<'a> = (&'a Symbol, [bool; 4]);

impl Candidates {
    /// `searched` names the table that was found to be the maze.
    pub fn find(program: &Program, queue: &Queue, searched: Option<&str>) -> Result<Self> {
        let Array { symbol, len, item_size, .. } = queue.array.clone();
        Array::check_size(&symbol)?;
        if ![8, 12].contains(&item_size) {
            refuse!(
                "the points in `{}` are not structs of two or three `int`s", symbol.name;
                "make its fields `int`s, and keep any further ones in an array of their own"
            );
        }
        let typed = signatures(program, queue)?;
        let mut enqueues = queue.enqueues.clone();
        enqueues.retain(|it| typed.iter().any(|&(function, fits)| function == it && fits[0]));
        if enqueues.is_empty() {
            let name = &queue.enqueues[0].name;
            refuse!(
                "`{name}` does not have the signature `{}`", Role::Enqueue.signature(name);
                "the library's returns nothing, so let its callers test for a full queue themselves"
            );
        }
        let base = Self {
            queue: GlobalArray { symbol, len, width: item_size / 4 },
            maze: None,
            left_in_c: Vec::new(),
            functions: [enqueues, queue.dequeues.clone(), Vec::new(), Vec::new()],
        };

        // The search may run on a copy of its maze, or fill its maze itself.
        let tables = program.tables.iter().filter(|it| it.cell_type == "int" && !it.is_const());
        let choices = tables.map(|table| {
            let choice = base.with_maze(&program.symbols, Some(table), &typed);
            let roles = choice.functions[2..].iter().filter(|it| !it.is_empty()).count();
            let name = &*table.symbol.name;
            ((roles > 0, Some(name) == searched, name == "maze", roles), choice)
        });
        let useful = choices.filter(|&((has_role, is_searched, ..), _)| has_role || is_searched);
        let best = useful.max_by_key(|&(merit, _)| merit).map(|(_, choice)| choice);
        let best = best.unwrap_or_else(|| base.with_maze(&program.symbols, None, &typed));
        best.maze.iter().try_for_each(|maze| Array::check_size(&maze.symbol))?;
        Ok(best)
    }

    /// The likeliest function for each role, and the arrays. The counters are yet to be found.
    pub fn likeliest(&self) -> Parts {
        Parts {
            queue: self.queue.clone(),
            maze: self.maze.clone(),
            functions: self.functions.each_ref().map(|functions| functions.first().cloned()),
            counters: Default::default(),
            watched: Vec::new(),
        }
    }

    /// Gives up on the function being tried for `role`, and returns whether that was possible.
    /// `visit` and the printer can stay in C. For the other two there must be another candidate.
    pub fn dismiss(&mut self, role: Role, reason: &str) -> bool {
        let functions = &mut self.functions[role as usize];
        match &functions[..] {
            [_, ..] if Role::MAZE.contains(&role) => {
                self.left_in_c.push((functions.remove(0).name, reason.into()));
            }
            [_, _, ..] => _ = functions.remove(0),
            _ => return false,
        }
        true
    }

    /// Adds the functions that could be `visit` and the printer, if `table` is their maze.
    fn with_maze(&self, symbols: &Symbols, table: Option<&Table>, typed: &[Typed]) -> Self {
        let maze = table.map(|Table { symbol, size: (rows, cols), .. }| GlobalArray {
            symbol: symbol.clone(),
            len: *rows as usize,
            width: *cols as usize,
        });
        let mut all = Self { maze, ..self.clone() };
        let [enqueues, dequeues, ..] = &self.functions;
        // A function that dequeues is the search.
        let is_helper = |&&(function, _): &&Typed| {
            !enqueues.contains(function)
                && dequeues.iter().all(|it| !symbols.reach([function]).has(it))
        };
        for role in Role::MAZE {
            let (mut fitting, mut misfits) = (Vec::new(), Vec::new());
            for &(function, fits) in typed.iter().filter(is_helper) {
                let (lack, name) = (all.lack(symbols, role, function), &function.name);
                let is_expected =
                    role.is_suggested_by(function) || role == Role::Visit && lack.is_none();
                let signature =
                    || format!("does not have the signature `{}`", role.signature(name));
                match if fits[role as usize] { lack } else { Some(signature()) } {
                    None => fitting.push(function.clone()),
                    Some(how) if is_expected => {
                        misfits.push((name.clone(), format!("`{name}` {how}")))
                    }
                    Some(_) => {}
                }
            }
            fitting.sort_by_cached_key(|function| trial_order(symbols, role, function));
            all.functions[role as usize] = fitting;
            all.left_in_c.append(&mut misfits);
        }
        all
    }

    /// What keeps `function` from being `visit` or the printer, by the globals that it can touch.
    fn lack(&self, symbols: &Symbols, role: Role, function: &Symbol) -> Option<String> {
        let (reach, queue) = (symbols.reach([function]), &self.queue.symbol);
        let prints = |import: &str| ["printf", "put", "write"].iter().any(|it| import.contains(it));
        match &self.maze {
            None => Some("has no global `int maze[ROWS][COLS]` to work on".into()),
            Some(maze) if !reach.has(&maze.symbol) => {
                Some(format!("does not use `{}`", maze.symbol.name))
            }
            _ if role == Role::Visit => {
                (!reach.has(queue)).then(|| format!("does not use `{}`", queue.name))
            }
            _ if reach.has(queue) => Some(format!("uses `{}`", queue.name)),
            _ => (!reach.imports().any(prints)).then(|| "prints nothing through stdio".into()),
        }
    }
}

fn signatures<'a>(
    Program { sources, symbols, .. }: &'a Program,
    queue: &Queue,
) -> Result<Vec<Typed<'a>>> {
    let functions =
        symbols.of_kind(Kind::Function).filter(|it| !it.is_main() && !it.is_block_scoped());
    let functions: Vec<_> = functions.collect();
    let answers = sources.ask(functions.iter().map(|&function| {
        let has_type =
            |signature: &str| format!("RINGMAZE_HAS_TYPE({}, {signature})", function.name);
        let enqueue = format!("void (RINGMAZE_VALUE_TYPE({}[0]))", queue.array.symbol.name);
        // Only the file of one of its `enqueues` is sure to declare the queue.
        let enqueue =
            if queue.enqueues.contains(function) { has_type(&enqueue) } else { "0".into() };
        (function.unit(), [enqueue, has_type("void (int, int)"), has_type("void (void)")])
    }))?;
    let typed = |(function, answers): (_, [usize; 3])| {
        let [enqueue, visit, print] = answers.map(|answer| answer != 0);
        (function, [enqueue, queue.dequeues.contains(function), visit, print])
    };
    Ok(functions.into_iter().zip(answers).map(typed).collect())
}
