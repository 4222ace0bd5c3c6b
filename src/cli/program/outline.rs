//! What a program is made of, as far as the compiler tells without running it.

use super::build_error::blame;
use super::imports::{is_input, reads_a_stream, source_name};
use super::refusal::refuse;
use super::role::Role;
use super::sources::Sources;
use super::symbols::{Kind, Symbol, Symbols, Uses};
use super::table::Table;
use anyhow::Result;
use std::cmp::Reverse;
use std::{array, fs, io};

/// The most bytes in an array that experiments are made on.
pub const LARGEST_ARRAY: u64 = 64 << 20;
/// What a table's cells can be.
const INTEGERS: [&str; 9] = [
    "int",
    "char",
    "unsigned char",
    "signed char",
    "short",
    "unsigned short",
    "unsigned",
    "long",
    "_Bool",
];

/// A global array of one dimension that is not `const`.
#[derive(Clone)]
pub struct Array {
    pub symbol: Symbol,
    pub len: usize,
    pub item_size: usize,
    pub holds_structs: bool,
}

/// An array, and the functions that use it and have the types of `enqueue` and `dequeue`. Each list
/// has one at least, and the likeliest comes first.
pub struct Queue {
    pub array: Array,
    pub enqueues: Vec<Symbol>,
    pub dequeues: Vec<Symbol>,
}

/// A global array or struct of any type that is not `const`.
pub struct Aggregate {
    pub symbol: Symbol,
    /// The lengths of its first two dimensions, or 1 for one that it lacks.
    pub lengths: [usize; 2],
}

pub struct Program<'a> {
    pub sources: Sources<'a>,
    pub symbols: Symbols,
    /// The globals of type `int`.
    pub ints: Vec<Symbol>,
    pub tables: Vec<Table>,
    /// The arrays of structs, and the arrays of `queues`.
    pub arrays: Vec<Array>,
    pub aggregates: Vec<Aggregate>,
    /// The likeliest first.
    pub queues: Vec<Queue>,
}

impl Array {
    pub fn check_size(symbol: &Symbol) -> Result<()> {
        if symbol.size > LARGEST_ARRAY {
            refuse!("`{}` is over 64 MiB, which is too large to experiment on", symbol.name;
                "try the program with a smaller size");
        }
        Ok(())
    }
}

impl<'a> Program<'a> {
    pub fn read(sources: Sources<'a>) -> Result<Self> {
        let rig = sources.rig;
        Self::ask_compiler(sources).map_err(|error| blame(rig, error))
    }

    fn ask_compiler(sources: Sources<'a>) -> Result<Self> {
        let objects =
            sources.compile("listed", sources.rig.trace_flags(), |_| Default::default())?;
        let symbols =
            Symbols::read(&objects.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?)?;
        let (ints, tables, arrays, aggregates, queues) = Default::default();
        let mut program = Self { sources, symbols, ints, tables, arrays, aggregates, queues };
        program.sort_globals()?;
        program.find_queues()?;
        Ok(program)
    }

    /// All that the program's code can touch, starting from `main` if there is one.
    pub fn used(&self) -> Uses<'_> {
        match self.symbols.main() {
            Some(main) => self.symbols.reach([main]),
            None => self.symbols.reach(self.symbols.of_kind(Kind::Function)),
        }
    }

    /// An import by which it may take in a value: from a file, `rand`, the time and so on.
    pub fn input(&self) -> Option<&str> {
        let all = self.symbols.reach(self.symbols.of_kind(Kind::Function));
        all.imports().find(|import| is_input(import)).map(source_name)
    }

    pub fn reads_a_stream(&self) -> bool {
        self.used().imports().any(reads_a_stream)
    }

    /// The arrays with queue functions that the program uses, apart from the one called `name`.
    pub fn queues_beside(&self, name: &str) -> Vec<&Array> {
        let used = self.used();
        let is_used = |it: &&Queue| it.dequeues.iter().any(|function| used.has(function));
        let arrays = self.queues.iter().filter(is_used).map(|queue| &queue.array);
        arrays.filter(|array| array.symbol.name != name).collect()
    }

    fn sort_globals(&mut self) -> Result<()> {
        let globals = [Kind::Variable, Kind::Constant].map(|kind| self.symbols.of_kind(kind));
        let mut globals: Vec<_> =
            globals.into_iter().flatten().filter(|it| !it.is_block_scoped()).collect();
        globals.sort_by_key(|global| global.unit());
        let answers = self.sources.ask(globals.iter().map(|global| {
            let (name, item) = (&global.name, format!("RINGMAZE_ITEM({})", global.name));
            let cell = format!("RINGMAZE_ITEM({item})");
            let numbered = |(number, it)| format!("RINGMAZE_HAS_TYPE({cell}, {it}) ? {number} : ");
            let questions = [
                format!("RINGMAZE_HAS_TYPE({name}, int)"),
                format!("RINGMAZE_IS_ARRAY({name}) + RINGMAZE_IS_ARRAY({item})"),
                format!("RINGMAZE_IS_STRUCT({name}) || RINGMAZE_IS_STRUCT({item})"),
                (1..).zip(INTEGERS).map(numbered).collect::<String>() + "0",
                format!("sizeof {item}"),
                format!("sizeof {cell}"),
            ];
            (global.unit(), questions)
        }))?;
        for (symbol, answers) in globals.into_iter().cloned().zip(answers) {
            let [is_int, dimensions, holds_structs, cell_type, item_size, cell_size] = answers;
            let len = symbol.size as usize / item_size.max(1);
            let lengths = [len, item_size / cell_size.max(1)];
            if symbol.kind == Kind::Variable && dimensions + holds_structs > 0 {
                let lengths = array::from_fn(|n| if n < dimensions { lengths[n] } else { 1 });
                self.aggregates.push(Aggregate { symbol: symbol.clone(), lengths });
            }
            if dimensions == 2 && cell_type != 0 {
                let size = (lengths[0] as u32, lengths[1] as u32);
                self.tables.push(Table { symbol, size, cell_type: INTEGERS[cell_type - 1] });
            } else if symbol.kind == Kind::Variable && dimensions == 1 {
                self.arrays.push(Array {
                    symbol,
                    len,
                    item_size,
                    holds_structs: holds_structs != 0,
                });
            } else if symbol.kind == Kind::Variable && is_int != 0 {
                self.ints.push(symbol);
            }
        }
        Ok(())
    }

    fn find_queues(&mut self) -> Result<()> {
        let symbols = &self.symbols;
        let mut users = Vec::new();
        for function in
            symbols.of_kind(Kind::Function).filter(|it| !it.is_main() && !it.is_block_scoped())
        {
            let reach = symbols.reach([function]);
            // Only in a file that uses the array is it sure to be declared.
            let is_used = |it: &&Symbol| reach.has(it) && symbols.unit_uses(function.unit(), it);
            let arrays = self.arrays.iter().map(|array| &array.symbol).filter(is_used);
            users.extend(arrays.map(|array| (function, array)));
        }
        let answers = self.sources.ask(users.iter().map(|(function, array)| {
            let item = format!("RINGMAZE_VALUE_TYPE({}[0])", array.name);
            let has_type = |it: String| format!("RINGMAZE_HAS_TYPE({}, {it})", function.name);
            let takes = |parameter: &str| {
                ["void", "int", "_Bool"]
                    .map(|it| has_type(format!("{it} ({parameter})")))
                    .join("||")
            };
            (function.unit(), [takes(&item), has_type(format!("{item} (void)")), takes("void")])
        }))?;
        for array in &self.arrays {
            let own = users.iter().zip(&answers).filter(|((_, it), _)| **it == array.symbol);
            let typed = |role: Role, is_typed: fn(&[usize; 3]) -> bool| {
                let typed = own.clone().filter(|(_, answers)| is_typed(answers));
                let mut functions: Vec<Symbol> = typed.map(|(&(it, _), _)| it.clone()).collect();
                functions.sort_by_cached_key(|function| trial_order(symbols, role, function));
                functions
            };
            // `void f()` has every type, so it counts only where no function has a prototype.
            let mut enqueues = typed(Role::Enqueue, |&[item, _, nothing]| item > nothing);
            if enqueues.is_empty() && array.holds_structs {
                enqueues = typed(Role::Enqueue, |&[item, ..]| item != 0);
            }
            let dequeues = typed(Role::Dequeue, |&[_, returns_item, _]| returns_item != 0);
            if !enqueues.is_empty() && !dequeues.is_empty() {
                self.queues.push(Queue { array: array.clone(), enqueues, dequeues });
            }
        }
        self.queues.sort_by_key(|queue| !Role::Enqueue.is_name_of(&queue.enqueues[0]));
        let is_queue = |array: &Array| self.queues.iter().any(|it| it.array.symbol == array.symbol);
        self.arrays.retain(|array| array.holds_structs || is_queue(array));
        Ok(())
    }
}

/// The function to try first for `role` has the least key. One that calls others is more likely a
/// helper, and one that touches few variables may only peek.
pub fn trial_order(symbols: &Symbols, role: Role, function: &Symbol) -> impl Ord + use<> {
    let reach = symbols.reach([function]);
    let [calls, variables] = [Kind::Function, Kind::Variable].map(|it| reach.symbols(it).len());
    (!role.is_name_of(function), !role.is_suggested_by(function), calls, Reverse(variables))
}
