//! Finds the queue of a program's search, and its two functions, by running the program.
//!
//! Types say which arrays and functions could be those. Names only order the trials.

use super::build_error::blame;
use super::outline::{Array, Program, Queue};
use super::recorder::{Mode, Recorder, Recording};
use super::refusal::{Refusal, refuse};
use super::symbols::Symbol;
use crate::output::escaped;
use crate::rig::Inputs;
use anyhow::{Result, bail};

/// The globals that the user has chosen.
#[derive(clap::Args)]
pub struct Names {
    /// The global table that holds the maze [default: the one whose walls steer the search]
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    pub maze: Option<String>,
    /// The global array that holds the queue [default: the one that the program uses first]
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    pub queue: Option<String>,
}

/// A name is written into C, where it must stay a name.
fn identifier(text: &str) -> Result<String> {
    match text.chars().all(|it| it.is_alphanumeric() || it == '_' || it == '$') && !text.is_empty()
    {
        true => Ok(text.into()),
        false => bail!("it is not a C identifier"),
    }
}

impl Names {
    /// Fails if the program has no such global of the right type.
    pub fn check(&self, program: &Program) -> Result<()> {
        let tables: Vec<_> = program.tables.iter().map(|table| &table.symbol).collect();
        let queues: Vec<_> = point_queues(program).map(|queue| &queue.array.symbol).collect();
        for (flag, name, kind, symbols) in [
            ("--maze", &self.maze, "two-dimensional array of integers", tables),
            (
                "--queue",
                &self.queue,
                "array of structs with functions to enqueue and dequeue",
                queues,
            ),
        ] {
            let Some(name) =
                name.as_ref().filter(|&name| symbols.iter().all(|it| it.name != *name))
            else {
                continue;
            };
            let name = escaped(name);
            match symbols[..] {
                [] => bail!("{flag} {name}: the program has no global {kind}"),
                _ => bail!("{flag} {name} is no global {kind}; choose from {}", names(symbols)),
            }
        }
        Ok(())
    }

    /// The queues that a search could be on, the likeliest first. There is one at least.
    pub fn queues<'a>(&self, program: &'a Program) -> Result<Vec<&'a Queue>> {
        let is_chosen =
            |it: &&Queue| self.queue.as_ref().is_none_or(|name| it.array.symbol.name == *name);
        let queues: Vec<_> = point_queues(program).filter(is_chosen).collect();
        if queues.is_empty() {
            // It may not build at all, which is the better thing to say.
            program.sources.rig.build_untouched().map_err(|it| blame(program.sources.rig, it))?;
            refuse!(
                "the program has no global array like `struct point queue[N]` with functions like \
                 `void enqueue(struct point)` and `struct point dequeue(void)`, under any names";
                "a slot for each cell is always enough, `ringmaze worst ROWSxCOLS` proves a \
                 smaller size for a ring, and `ringmaze compare NEW.c --against OLD.c` checks a \
                 move to `ringmaze_path`"
            );
        }
        Ok(queues)
    }
}

fn point_queues<'a>(program: &'a Program) -> impl Iterator<Item = &'a Queue> {
    program.queues.iter().filter(|it| it.array.holds_structs && it.array.item_size > 1)
}

/// Such as "`maze` and `seen`".
pub fn names<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> String {
    let names: Vec<_> = symbols.into_iter().map(|symbol| format!("`{}`", symbol.name)).collect();
    names.join(" and ")
}

/// One choice of a queue and its two functions.
pub struct Search<'a> {
    pub program: &'a Program<'a>,
    pub recorder: Recorder<'a>,
    /// The program as it is, on its own maze.
    pub own_run: Recording,
}

/// How a run uses a queue. The least is the likeliest to be the search's.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    First,
    AfterAnotherQueue,
    NeverDequeues,
}

impl Search<'_> {
    fn usage(&self) -> Usage {
        let rivals = self.program.queues_beside(&self.recorder.queue.symbol.name);
        let is_earlier =
            |it: &&Array| self.recorder.writes(&self.own_run, &it.symbol).before_search;
        match self.own_run.dequeues() {
            0 => Usage::NeverDequeues,
            _ if rivals.iter().any(is_earlier) => Usage::AfterAnotherQueue,
            _ => Usage::First,
        }
    }
}

/// Gives `examine` each choice of a queue and two functions, until it does not refuse one. The
/// queue that the program uses first comes first. If it refuses all, the first refusal is returned.
pub fn try_searches<'a, T>(
    program: &'a Program,
    inputs: &'a Inputs,
    names: &Names,
    mut examine: impl FnMut(Search<'a>) -> Result<T>,
) -> Result<T> {
    let (mut postponed, mut refusals) = (Vec::new(), Vec::new());
    let mut outcome = |search| match examine(search) {
        Err(error) if error.is::<Refusal>() => {
            refusals.push(error);
            None
        }
        outcome => Some(outcome),
    };
    for Queue { array, enqueues, dequeues } in names.queues(program)? {
        Array::check_size(&array.symbol)?;
        for functions in
            enqueues.iter().flat_map(|it| dequeues.iter().map(move |other| [it, other]))
        {
            let recorder = Recorder::build(program, inputs, array, functions)?;
            let own_run = recorder.run(None, Mode::Watched { last_dequeue: 0 })?;
            let search = Search { program, recorder, own_run };
            if search.usage() != Usage::First {
                postponed.push(search);
            } else if let Some(outcome) = outcome(search) {
                return outcome;
            }
        }
    }
    postponed.sort_by_key(Search::usage);
    postponed.into_iter().find_map(outcome).unwrap_or_else(|| Err(refusals.remove(0)))
}
