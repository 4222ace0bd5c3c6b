//! Builds a program with the recorder between it and its queue's two functions, and runs it.

mod mode;
mod recording;

pub use mode::{Fill, Forgery, Mode};
pub use recording::{BadIndex, Drained, Finish, Recording, Writes};

use super::addresses::Addresses;
use super::build_error::blame;
use super::outline::{Array, LARGEST_ARRAY, Program};
use super::refusal::refuse;
use super::run::{MAZE_FILE_C, Manner, Runner};
use super::symbols::{Kind, Symbol};
use super::table::Table;
use crate::rig::Inputs;
use anyhow::Result;
use std::cell::{Cell, OnceCell};
use std::fmt::Write;
use std::path::PathBuf;

const SOURCE: &str = concat!(
    include_str!("log.c"),
    include_str!("watch.c"),
    include_str!("unlimited.c"),
    include_str!("fill.c"),
    include_str!("forge.c"),
    include_str!("hooks.c"),
    include_str!("main.c"),
);
/// The functions that hooks.c stands in for.
const WRAPPED: &str = "printf puts putchar srand srandom system sleep usleep nanosleep";
/// The most bytes in a variable that may hold the queue's indices.
const LARGEST_STATE: u64 = 32;

pub struct Recorder<'a> {
    pub queue: &'a Array,
    pub enqueue: &'a Symbol,
    pub dequeue: &'a Symbol,
    /// After how many hundredths of a second with no call to either, a small program is said to
    /// loop.
    pub patience: Cell<usize>,
    /// The first crash or overrun in any run on the program's own queue.
    pub failure: OnceCell<Failure>,
    /// The cells in the program's largest table, or else the slots in its queue.
    most_cells: usize,
    addresses: Addresses,
    runner: Runner<'a>,
    executable: PathBuf,
}

/// The maze for one run.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub table: &'a Table,
    /// Which of a point's fields are its row and its column.
    pub fields: [usize; 2],
    /// If there are none, the table keeps its own.
    pub values: &'a [i32],
}

/// A run that crashed, or used an index outside an array.
pub struct Failure {
    /// What was in the maze. `None` is the program's own.
    pub values: Option<Vec<i32>>,
    pub finish: Finish,
    pub bad_index: Option<BadIndex>,
    pub dequeues: usize,
}

impl<'a> Recorder<'a> {
    pub fn build(
        program: &'a Program,
        inputs: &'a Inputs,
        queue: &'a Array,
        [enqueue, dequeue]: [&'a Symbol; 2],
    ) -> Result<Self> {
        let tables = program.tables.iter().map(|table| &table.symbol);
        let holds_cells: Vec<_> =
            tables.clone().chain(program.arrays.iter().map(|array| &array.symbol)).collect();
        let mut state = program.symbols.reach([enqueue]).symbols(Kind::Variable);
        state.retain(|it| it.size <= LARGEST_STATE && !holds_cells.contains(it));
        let constants = tables.filter(|table| table.kind == Kind::Constant);
        let watched = constants.chain(program.aggregates.iter().map(|it| &it.symbol));
        let watched: Vec<_> = watched.filter(|it| it.size <= LARGEST_ARRAY).collect();
        let regions = [&[&queue.symbol][..], &state, &watched].concat();
        let addresses = Addresses(regions.into_iter().cloned().collect());

        let (field, fields) = point_fields(queue);
        let mut macros = vec![
            "-D_DEFAULT_SOURCE".into(),
            format!("-DSLOTS={}L", queue.len),
            format!("-DFIELD={field}"),
            format!("-DFIELDS={fields}"),
            format!("-DSTATES={}", state.len()),
            format!("-DENQUEUE_NAME=\"{}\"", enqueue.name),
            format!("-DDEQUEUE_NAME=\"{}\"", dequeue.name),
        ];
        macros.extend(
            program.tables.iter().find(|it| it.is_const()).map(|_| "-DHAS_CONST_TABLE".into()),
        );
        let executable = link(program, &addresses, &macros, [enqueue, dequeue]);
        Ok(Self {
            queue,
            enqueue,
            dequeue,
            patience: 10.into(),
            failure: OnceCell::new(),
            most_cells: program.tables.iter().map(Table::len).max().unwrap_or(queue.len),
            addresses,
            runner: Runner::new(program.sources.rig, inputs)?,
            executable: executable.map_err(|error| blame(program.sources.rig, error))?,
        })
    }

    /// How many fields a point has.
    pub fn fields(&self) -> usize {
        point_fields(self.queue).1
    }

    pub fn run(&self, given: Option<Given>, mode: Mode) -> Result<Recording> {
        let (cells, patience) =
            (given.map_or(self.most_cells, |it| it.table.len()), self.patience.get());
        let ((rows, cols), fields) =
            given.map_or(((0, 0), [0, 1]), |it| (it.table.size, it.fields));
        let table = self.addresses.index(given.map(|it| &it.table.symbol));
        let limits = [
            mode.most_calls(cells, self.queue.len),
            // A frame for each cell, twice over.
            (2 * cells * cells + 1000) * patience,
            (10_000 + 5 * cells) * patience,
        ];
        let (number, settings) = mode.orders();
        let mut orders = format!("{number} {table} {rows} {cols}");
        for value in [&fields[..], &limits, &settings].concat() {
            _ = write!(orders, " {value}");
        }

        let given = given.filter(|it| !it.values.is_empty());
        let maze = given.map(|it| it.table.encode(it.values));
        let (limits, manner) = (self.runner.full_limits(), Manner::Recorded(&orders));
        let run = self.runner.run(&self.executable, maze.as_deref(), limits, manner)?;
        if run.was_stopped() {
            refuse!("a run was {}", run.ending; "if it is only slow, raise --timeout");
        }
        let recording = Recording::read(run, fields);
        if mode.is_genuine() && recording.has_failed() {
            self.failure.get_or_init(|| Failure {
                values: given.map(|it| it.values.to_vec()),
                finish: recording.finish(),
                bad_index: recording.bad_index(),
                dequeues: recording.dequeues(),
            });
        }
        Ok(recording)
    }

    /// What a run in [`Mode::Watched`] did to one of the program's arrays or tables.
    pub fn writes(&self, recording: &Recording, array: &Symbol) -> Writes {
        recording.writes(self.addresses.index(Some(array)))
    }
}

/// The type and the number of a point's fields, as far as its size tells.
fn point_fields(queue: &Array) -> (&'static str, usize) {
    match queue.item_size {
        size if size >= 8 && size.is_multiple_of(4) => ("int", size / 4),
        size if size >= 4 && size.is_multiple_of(2) => ("short", size / 2),
        size => ("char", size),
    }
}

fn link(
    Program { sources, .. }: &Program,
    addresses: &Addresses,
    macros: &[String],
    functions: [&Symbol; 2],
) -> Result<PathBuf> {
    let around = |unit| {
        let (mut before, mut after) = (String::new(), addresses.definitions(unit));
        // A write past the program's last initialized array would land in the recorder's variables.
        after += "static char ringmaze_padding[1 << 16] __attribute__((__used__)) = { 1 };\n";
        let jobs = ["enqueue", "dequeue"].into_iter().zip(functions);
        for (job, Symbol { name, is_static, .. }) in jobs.filter(|(_, it)| it.unit() == unit) {
            // C has no weak statics, but the assembler has, and unoptimized calls go by name.
            _ = match is_static {
                true => writeln!(before, "__asm__(\".weak {name}\");"),
                false => writeln!(before, "#pragma weak {name}"),
            };
            let alias = format!("__attribute__((__alias__(\"{name}\")))");
            _ = writeln!(after, "extern __typeof__({name}) ringmaze_real_{job} {alias};");
        }
        [before, after]
    };
    // Clang's `bounds` also has checks that end the program without a word.
    let bounds = if sources.rig.is_clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" };
    let (recorder, objects) = rayon::join(
        || {
            sources.rig.support(
                "recorder",
                &(addresses.declarations() + MAZE_FILE_C + SOURCE),
                macros,
            )
        },
        || sources.compile("recorded", &[bounds], around),
    );
    // A recorder that was built earlier may still be in use.
    let name =
        format!("recorded-{}-{}-{}", addresses.0[0].name, functions[0].name, functions[1].name);
    sources.link(&name, &recorder?, &objects?, WRAPPED)
}
