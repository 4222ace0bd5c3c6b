//! Builds a program with recorder.c, runs it, and reads what it did with its queue.

use super::parts::{LARGEST_STATE, SearchParts};
use super::plain::Event;
use crate::output::escaped;
use crate::program::{Output, Run, Runner, Sources, Symbol};
use crate::rig::{Ending, Inputs};
use anyhow::{Result, bail};
use ringmaze::Cell;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{cell, fs};

const WRAPPED: &str = "-Wl,--wrap=printf,--wrap=puts,--wrap=putchar,--wrap=sleep,--wrap=usleep,--wrap=nanosleep,--wrap=system";

/// What stands behind the program's calls to store and take.
#[derive(Clone, Copy)]
pub enum Mode {
    /// Its own functions. What it prints from the take numbered `last_take` on is kept.
    OwnQueue { last_take: usize, forgery: Forgery },
    /// A queue or stack that is never full, so that only `main` can go wrong. It never seems empty,
    /// so a run that ends with cells to spare differs from one that ran out of them.
    Unlimited { is_stack: bool },
    /// Such a queue, in which a cell waits only once: the cells come out in the same order however
    /// the program marks them. If it `shows_empty`, the program can see it run out.
    Merging { shows_empty: bool },
    /// The first take gives this cell, and the second ends the run.
    OneTurn(Cell),
    /// Its own functions, made to hold `count` cells while `laps` more pass through. The start must
    /// have one open neighbour: the cell numbered `spared`. `goal` is such a number too.
    Fill { count: usize, laps: usize, spared: usize, goal: usize },
}

/// What is put in the queue at the last take. A link is any field but a point's row and column.
#[derive(Clone, Copy)]
pub enum Forgery {
    None,
    /// The last cell links to another slot. All others hold the start, where a walk back ends.
    LinkToStart,
    /// The same, but the walk passes the cell before the last on its way there.
    LinkOnward,
    /// The same again, but the last cell has the start's link.
    NoLink,
}

/// What the entries of the log are: see recorder.c.
const STORED: i32 = 0;
const TAKEN: i32 = 1;
const DROPPED: i32 = 2;
const CHANGED: i32 = 3;
const OVERRUN: i32 = 4;
const EXHAUSTED: i32 = 5;
const LOOPS: i32 = 6;
const FILLED: i32 = 7;
const RESET: i32 = 8;
const WRITTEN: i32 = 9;

pub struct Recorder<'a> {
    pub parts: &'a SearchParts,
    /// Which of a point's fields are its row and its column.
    pub fields: [usize; 2],
    /// After how many hundredths of a second with no store or take a small program is said to loop.
    pub patience: cell::Cell<usize>,
    runner: Runner<'a>,
    program: PathBuf,
}

/// How a run came to its end.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Exits,
    Crashes(Ending),
    Loops,
    /// It was stopped at an index outside an array, in one of the queue's two functions.
    OverrunsQueue,
    /// It was stopped at a take from the unlimited queue, which was empty.
    Exhausted,
}

/// An index outside its array.
#[derive(Clone)]
pub struct BadIndex {
    /// As in `maze.c:41`.
    pub place: String,
    pub index: i32,
    /// Whether the program took another cell afterwards.
    pub is_in_search: bool,
}

/// What came back out of a queue that was filled, if the same cells did.
#[derive(Clone, Copy)]
pub struct Drained {
    pub is_in_order: bool,
    pub is_reversed: bool,
    /// How many of the array's slots had been written.
    pub written: usize,
}

pub struct Recording {
    log: Vec<[i32; 4]>,
    fields: [usize; 2],
    run: Run,
}

impl<'a> Recorder<'a> {
    pub fn build(sources: &'a Sources, parts: &'a SearchParts, inputs: &'a Inputs) -> Result<Self> {
        let rig = sources.rig;
        let ((rows, cols), (field, fields)) = (parts.maze.size, point_fields(parts));
        let macros = [
            format!("-DROWS={rows}"),
            format!("-DCOLS={cols}"),
            format!("-DCELL_SIZE={}", parts.maze.cell_size),
            format!("-DSLOTS={}L", parts.queue.len),
            format!("-DFIELD={field}"),
            format!("-DFIELDS={fields}"),
            format!("-DSTORE=\"{}\"", parts.store.name),
            format!("-DTAKE=\"{}\"", parts.take.name),
            format!("-DLARGEST_STATE={LARGEST_STATE}"),
        ];
        let flags: Vec<&str> = macros.iter().map(|it| &**it).chain(["-D_DEFAULT_SOURCE"]).collect();
        // It comes first, so that a write just past the program's last array misses it.
        let mut objects = vec![rig.support("recorder", include_str!("recorder.c"), &flags)?];
        // Clang's `bounds` also has checks that end the program without a word.
        let bounds = if rig.is_clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" };
        for (unit, file) in sources.files.iter().enumerate() {
            let name = format!("recorded{unit}");
            let wrapper = rig.wrap(&name, file, &in_view(parts, unit))?;
            let weak = rig.write("ringmaze_weak.h", weakened(parts, unit))?;
            objects.push(sources.cc(&wrapper)?.args([bounds, "-include"]).arg(weak).object(&name)?);
        }
        let cc = rig.cc().args(objects).args(&sources.flags).uninstrumented();
        let program = cc.args(["-w", WRAPPED]).program("recorded")?;
        Ok(Self {
            parts,
            fields: [0, 1],
            patience: 10.into(),
            runner: Runner::new(rig, inputs)?,
            program,
        })
    }

    /// How many fields a point has.
    pub fn width(&self) -> usize {
        point_fields(self.parts).1
    }

    /// Runs the program with `values` in its maze, or with its own if there are none.
    pub fn run(&self, values: &[i32], mode: Mode) -> Result<Recording> {
        let [number, a, b, c, d] = match mode {
            Mode::OwnQueue { last_take, forgery } => [0, last_take, forgery as usize, 0, 0],
            Mode::Unlimited { is_stack } => [1, is_stack.into(), 0, 0, 0],
            Mode::Merging { shows_empty } => [1, 0, shows_empty.into(), 1, 0],
            Mode::OneTurn(cell) => [2, cell.row as usize, cell.col as usize, 0, 0],
            Mode::Fill { count, laps, spared, goal } => [3, count, laps, spared, goal],
        };
        let orders = [number, self.fields[0], self.fields[1], self.patience.get(), a, b, c, d];
        let mut bytes: Vec<u8> = orders.iter().flat_map(|&it| (it as i32).to_ne_bytes()).collect();
        for &value in values {
            match self.parts.maze.cell_size {
                1 => bytes.push(value as u8),
                2 => bytes.extend((value as i16).to_ne_bytes()),
                4 => bytes.extend(value.to_ne_bytes()),
                _ => bytes.extend(i64::from(value).to_ne_bytes()),
            }
        }
        let limits = self.runner.full_limits();
        let give = |folder: &Path, _: &mut _| Ok(fs::write(folder.join("orders"), bytes)?);
        let run = self.runner.run_with(&self.program, None, limits, give)?;
        if run.was_stopped() {
            bail!("a run was {} (see --timeout)", run.ending);
        }
        let log = fs::read(run.folder().join("events")).unwrap_or_default();
        let ints: Vec<i32> = log.as_chunks().0.iter().map(|&it| i32::from_ne_bytes(it)).collect();
        Ok(Recording { log: ints.as_chunks().0.to_vec(), fields: self.fields, run })
    }

    /// The values in the maze at the start of a run that was given none.
    pub fn own_values(&self, recording: &Recording) -> Vec<i32> {
        fn read<const N: usize>(bytes: &[u8], value: fn([u8; N]) -> i32) -> Vec<i32> {
            bytes.as_chunks().0.iter().copied().map(value).collect()
        }
        let bytes = &fs::read(recording.run.folder().join("first-maze")).unwrap_or_default();
        match self.parts.maze.cell_size {
            1 => read(bytes, |it| i8::from_ne_bytes(it).into()),
            2 => read(bytes, |it| i16::from_ne_bytes(it).into()),
            4 => read(bytes, i32::from_ne_bytes),
            _ => read(bytes, |it| i64::from_ne_bytes(it) as i32),
        }
    }
}

/// The type and the number of a point's fields, as far as its size tells.
fn point_fields(parts: &SearchParts) -> (&'static str, usize) {
    match parts.queue.point_size {
        size if size >= 8 && size.is_multiple_of(4) => ("int", size / 4),
        size if size >= 4 && size.is_multiple_of(2) => ("short", size / 2),
        size => ("char", size),
    }
}

/// C that shows recorder.c the parts that are defined in one of the program's files.
fn in_view(parts: &SearchParts, unit: usize) -> String {
    // A write past the program's last initialized array would land in the recorder's variables.
    let mut text =
        "static char ringmaze_padding[1 << 16] __attribute__((__used__)) = { 1 };\n".to_owned();
    let is_here = |symbol: &Symbol| symbol.unit() == unit;
    for (job, array) in [("maze", &parts.maze.symbol), ("queue", &parts.queue.symbol)] {
        if is_here(array) {
            _ = writeln!(text, "void *const ringmaze_{job} = (void *){};", array.name);
        }
    }
    for Symbol { name, .. } in parts.state.iter().filter(|it| is_here(it)) {
        _ = writeln!(
            text,
            "static struct {{ void *ringmaze_place; __SIZE_TYPE__ ringmaze_size; }} ringmaze_state_{name} \
             __attribute__((__used__, __section__(\"ringmaze_state\"), __aligned__(sizeof(void *)))) \
             = {{ (void *)&{name}, sizeof {name} }};"
        );
    }
    for (job, function) in [("store", &parts.store), ("take", &parts.take)] {
        let name = &function.name;
        if is_here(function) {
            let alias = format!("__attribute__((__alias__(\"{name}\")))");
            _ = writeln!(text, "extern __typeof__({name}) ringmaze_own_{job} {alias};");
        }
    }
    text
}

/// C to come before that file. It lets recorder.c's functions take the place of the program's.
fn weakened(parts: &SearchParts, unit: usize) -> String {
    let functions = [&parts.store, &parts.take].into_iter().filter(|it| it.unit() == unit);
    // C has no weak statics, but the assembler has, and unoptimized calls go by name.
    let line = |Symbol { name, is_static, .. }: &Symbol| match is_static {
        true => format!("__asm__(\".weak {name}\");\n"),
        false => format!("#pragma weak {name}\n"),
    };
    functions.map(line).collect()
}

impl Recording {
    fn entries(&self, kind: i32) -> impl Iterator<Item = [i32; 3]> {
        self.log.iter().filter(move |entry| entry[0] == kind).map(|&[_, rest @ ..]| rest)
    }

    /// A negative row or column becomes a very large one.
    fn cell(point: [i32; 3], fields: [usize; 2]) -> Cell {
        Cell::new(point[fields[0]].cast_unsigned(), point[fields[1]].cast_unsigned())
    }

    pub fn events(&self) -> Vec<Event> {
        self.events_by(self.fields)
    }

    /// The events, if a point's row and column were these fields.
    pub fn events_by(&self, fields: [usize; 2]) -> Vec<Event> {
        let event = |&[kind, ref point @ ..]: &[i32; 4]| match kind {
            STORED => Some(Event::Store(Self::cell(*point, fields))),
            TAKEN => Some(Event::Take(Self::cell(*point, fields))),
            _ => None,
        };
        self.log.iter().filter_map(event).collect()
    }

    /// The first cell that was nowhere in the array just after it was stored, with its turn.
    pub fn dropped(&self) -> Option<(usize, Cell)> {
        let before = self.log.iter().take_while(|entry| entry[0] != DROPPED);
        let turn = before.filter(|entry| entry[0] == TAKEN).count();
        self.entries(DROPPED).next().map(|point| (turn, Self::cell(point, self.fields)))
    }

    /// Whether the program set the indices of the unlimited queue back to where they began.
    pub fn was_reset(&self) -> bool {
        self.entries(RESET).next().is_some()
    }

    /// Whether the program wrote to its queue after its last take, and not by storing.
    pub fn writes_queue(&self) -> bool {
        self.entries(WRITTEN).next().is_some()
    }

    /// Up to two cells of the maze that the program had changed when it first stored one.
    pub fn changed(&self) -> Vec<Cell> {
        self.entries(CHANGED).map(|point| Self::cell(point, [0, 1])).collect()
    }

    /// The one that stopped the run, or else the first.
    pub fn bad_index(&self) -> Option<BadIndex> {
        let at = self.log.iter().rposition(|entry| entry[0] == OVERRUN)?;
        let [_, line, index, _] = self.log[at];
        let file = fs::read(self.run.folder().join("overrun-file")).ok()?;
        let place = format!("{}:{line}", escaped(String::from_utf8_lossy(&file)));
        Some(BadIndex {
            place,
            index,
            is_in_search: self.log[at..].iter().any(|it| it[0] == TAKEN),
        })
    }

    pub fn drained(&self) -> Option<Drained> {
        let [is_in_order, is_reversed, written] = self.entries(FILLED).next()?;
        Some(Drained {
            is_in_order: is_in_order != 0,
            is_reversed: is_reversed != 0,
            written: written as usize,
        })
    }

    pub fn finish(&self) -> Finish {
        match (self.log.last(), self.run.ending) {
            (Some([LOOPS, ..]), _) => Finish::Loops,
            (Some([EXHAUSTED, ..]), _) => Finish::Exhausted,
            (Some([OVERRUN, .., 1]), _) => Finish::OverrunsQueue,
            (_, Ending::Ended(status)) if status.code().is_some() => Finish::Exits,
            (_, ending) => Finish::Crashes(ending),
        }
    }

    /// What it printed from its last take on.
    pub fn printed(&self) -> Result<Vec<u8>> {
        Ok(fs::read(self.run.path(&Output::Stdout))?)
    }
}
