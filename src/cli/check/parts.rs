//! Finds a program's maze, its queue, and the two functions that store and take a point.
//!
//! `fit` has to replace those functions, and `check` only to watch them. So here they may be
//! `static`, return a status, and work on a maze of any type of integer.

use crate::program::{Kind, Role, Sources, Symbol, Symbols};
use anyhow::{Context, Result, bail, ensure};
use std::cmp::Reverse;
use std::fmt;

/// The most bytes in the queue, or in the maze.
const LARGEST_ARRAY: u64 = 64 << 20;
/// The most bytes in a variable that may hold the queue's indices.
pub const LARGEST_STATE: u64 = 32;
/// What a maze's cells can be.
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

#[derive(Clone)]
pub struct MazeArray {
    pub symbol: Symbol,
    /// Rows and columns.
    pub size: (u32, u32),
    pub cell_type: &'static str,
    pub cell_size: usize,
}

pub struct QueueArray {
    pub symbol: Symbol,
    pub len: usize,
    pub point_size: usize,
}

pub struct SearchParts {
    pub maze: MazeArray,
    pub queue: QueueArray,
    pub store: Symbol,
    pub take: Symbol,
    /// The small variables that `store` can touch.
    pub state: Vec<Symbol>,
    /// Whether any other function than those two names the queue.
    pub shares_queue: bool,
}

impl SearchParts {
    /// One for each queue, the likeliest first. There is one at least.
    pub fn find(sources: &Sources, symbols: &Symbols) -> Result<Vec<Self>> {
        let (mazes, queues) = arrays(sources, symbols)?;
        let queues = rank_queues(sources, symbols, queues)?;
        let maze = mazes.into_iter().max_by_key(MazeArray::likelihood).context(
            "it has no global array like `int maze[ROWS][COLS]` that other mazes could be put in",
        )?;
        for Symbol { name, size, .. } in [&maze.symbol, &queues[0].0.symbol] {
            ensure!(*size <= LARGEST_ARRAY, "`{name}` is over 64 MiB, which is too large to try");
        }
        // Given no input, these leave the maze as it is, so that no run would show them at work.
        let reads =
            |name: &&str| name.contains("scanf") || ["fread", "fgets", "read"].contains(name);
        let reader = symbols.reach(symbols.of_kind(Kind::Function)).imports().find(reads);
        if maze.symbol.is_blank && reader.is_some() {
            bail!(maze.is_written());
        }
        Ok(queues
            .into_iter()
            .filter(|(it, _)| it.symbol.size <= LARGEST_ARRAY)
            .map(|(it, pair)| Self::new(symbols, maze.clone(), it, pair))
            .collect())
    }

    fn new(symbols: &Symbols, maze: MazeArray, queue: QueueArray, pair: [Symbol; 2]) -> Self {
        let [store, take] = pair;
        let mut state = symbols.reach([&store]).symbols(Kind::Variable);
        state.retain(|it| it.size <= LARGEST_STATE && !it.name.contains('.'));
        state.retain(|&it| ![&maze.symbol, &queue.symbol].contains(&it));
        let state = state.into_iter().cloned().collect();
        let shares_queue = symbols.reach_without(&[&store, &take]).has(&queue.symbol);
        Self { maze, queue, store, take, state, shares_queue }
    }

    pub fn is_named_stack(&self) -> bool {
        let names = [&self.queue.symbol, &self.take].map(|it| it.name.to_lowercase());
        names[0].contains("stack") || names[1].contains("pop") && !names[0].contains('q')
    }
}

impl MazeArray {
    /// A table of visited cells starts blank, and one of steps is tiny.
    fn likelihood(&self) -> impl Ord + use<> {
        let (name, (rows, cols)) = (self.symbol.name.to_lowercase(), self.size);
        let is_named = ["maze", "map", "grid"].iter().any(|word| name.contains(word));
        let is_tiny = rows.min(cols) <= 2 && rows.max(cols) <= 8;
        (name == "maze", !is_tiny, !self.symbol.is_blank, is_named, rows * cols)
    }

    pub fn is_written(&self) -> MazeIsWritten {
        MazeIsWritten(self.symbol.name.clone())
    }
}

/// Why a program that writes to this array before it searches cannot be checked.
#[derive(Debug)]
pub struct MazeIsWritten(String);

impl fmt::Display for MazeIsWritten {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "it loads or builds its own maze in `{}` as it runs, so no other can be tried",
            self.0
        )
    }
}

/// The global tables of integers, and the global arrays of structs.
fn arrays(sources: &Sources, symbols: &Symbols) -> Result<(Vec<MazeArray>, Vec<QueueArray>)> {
    let mut globals: Vec<_> =
        [Kind::Variable, Kind::Constant].into_iter().flat_map(|it| symbols.of_kind(it)).collect();
    globals.sort_by_key(|global| global.unit());
    let answers = sources.ask(&globals, |Symbol { name, .. }| {
        let item = format!("RINGMAZE_ITEM({name})");
        let cell = format!("RINGMAZE_ITEM({item})");
        let types =
            (1..).zip(INTEGERS).map(|(n, it)| format!("RINGMAZE_HAS_TYPE({cell}, {it}) ? {n} : "));
        [
            format!("RINGMAZE_IS_STRUCT({item})"),
            format!("!RINGMAZE_IS_ARRAY({item}) ? 0 : {}0", types.collect::<String>()),
            format!("sizeof {item}"),
            format!("sizeof {cell}"),
        ]
    })?;
    let (mut mazes, mut queues) = (Vec::new(), Vec::new());
    for (symbol, [holds_structs, cell_type, item_size, cell_size]) in answers {
        let (symbol, len) = (symbol.clone(), symbol.size as usize / item_size.max(1));
        if cell_type != 0 {
            let (size, cell_type) =
                ((len as u32, (item_size / cell_size) as u32), INTEGERS[cell_type - 1]);
            mazes.push(MazeArray { symbol, size, cell_type, cell_size });
        } else if holds_structs != 0 && symbol.kind == Kind::Variable && item_size > 1 {
            queues.push(QueueArray { symbol, len, point_size: item_size });
        }
    }
    Ok((mazes, queues))
}

/// The arrays that have both functions. A stack beside a queue is there to turn the path round.
fn rank_queues(
    sources: &Sources,
    symbols: &Symbols,
    queues: Vec<QueueArray>,
) -> Result<Vec<(QueueArray, [Symbol; 2])>> {
    let mut found = Vec::new();
    for queue in queues {
        found.extend(functions(sources, symbols, &queue.symbol)?.map(|pair| (queue, pair)));
    }
    found.sort_by_key(|(queue, [store, _])| {
        let mentions = |it: &Symbol| it.name.to_lowercase().contains('q');
        Reverse((
            mentions(store),
            mentions(&queue.symbol),
            queue.symbol.is_blank,
            queue.symbol.size,
        ))
    });
    ensure!(
        !found.is_empty(),
        "it has no global array of points with a pair of functions like `void enqueue(struct \
         point)` and `struct point dequeue(void)`, or `push` and `pop`"
    );
    Ok(found)
}

/// The likeliest functions to store a point in `queue`, and to take one.
fn functions(sources: &Sources, symbols: &Symbols, queue: &Symbol) -> Result<Option<[Symbol; 2]>> {
    let reach = |function: &Symbol| symbols.reach([function]);
    // Only in a file that uses the queue is it sure to be declared.
    let uses_queue = |it: &&Symbol| reach(it).has(queue) && symbols.unit_uses(it.unit(), queue);
    let users: Vec<_> = symbols.of_kind(Kind::Function).filter(uses_queue).collect();
    let answers = sources.ask(&users, |Symbol { name, .. }| {
        let point = format!("RINGMAZE_VALUE_TYPE({}[0])", queue.name);
        let has_type = |signature: String| format!("RINGMAZE_HAS_TYPE({name}, {signature})");
        let stores = ["void", "int", "_Bool"].map(|result| has_type(format!("{result} ({point})")));
        [stores.join(" || "), has_type(format!("{point} (void)"))]
    })?;
    let [store, take] = [0, 1].map(|job| {
        let typed = answers.iter().filter(|(it, fits)| fits[job] != 0 && !it.is_main());
        // One that calls another of its kind is a helper, and one that moves no index only looks.
        typed.map(|&(function, _)| function).max_by_key(|&function| {
            let [calls, variables] =
                [Kind::Function, Kind::Variable].map(|kind| reach(function).symbols(kind).len());
            (Role::QUEUE[job].is_claimed_by(function), Reverse(calls), variables)
        })
    });
    Ok(store.zip(take).map(|(store, take)| [store.clone(), take.clone()]))
}
