//! Chooses the table in which other mazes are tried.
//!
//! Two builds can be compared on any values in any table, so a tie or an odd search is no obstacle
//! here. All that matters is that each maze which is counted is one that the search saw.

use crate::program::{
    FoundMaze, Mazes, Names, Program, Refusal, Search, Sources, Symbol, Table, names, try_searches,
};
use crate::rig::{Inputs, check_interrupt};
use anyhow::Result;

/// What the finder says of a program. It has nothing to say of C++, of a program with no queue
/// functions, or of one that does not search its own maze.
#[derive(Default)]
pub struct Experiment {
    pub queue: Option<Symbol>,
    /// The tables that may be the maze.
    found: Vec<FoundMaze>,
    /// Why there is none.
    refusal: Option<Refusal>,
}

#[derive(Default)]
pub struct Plan {
    pub table: Option<Table>,
    /// If there is a table but this is `None`, whole runs must show how mazes are written in it.
    pub mazes: Option<Mazes>,
    /// Sentences for the user, without their full stops.
    pub remarks: Vec<String>,
}

impl Experiment {
    pub fn make(program: &Program, inputs: &Inputs, names: &Names) -> Result<Self> {
        let examine = |search: Search| {
            if search.own_run.events().is_empty() {
                return Ok(Self::default());
            }
            let queue = Some(search.recorder.queue.symbol.clone());
            Ok(match search.find_maze(names.maze.as_deref()) {
                Ok(found) => Self { queue, found, refusal: None },
                Err(error) => Self { queue, found: Vec::new(), refusal: Some(error.downcast()?) },
            })
        };
        // Whatever else is wrong with the program, the builds that are compared will show.
        let experiment = try_searches(program, inputs, names, examine).unwrap_or_default();
        check_interrupt().and(Ok(experiment))
    }

    pub fn table_name(&self) -> Option<&str> {
        self.found.first().map(|maze| &*maze.mazes.table.symbol.name)
    }

    /// `maze` and `queue` are the names that the library is bound to. If the finder found no
    /// maze, whole runs are left to show whether the table called `maze` has any effect.
    pub fn plan(
        &self,
        sources: &Sources,
        program: Option<&Program>,
        maze: &str,
        queue: &str,
    ) -> Result<Plan> {
        let mut plan = Plan::default();
        let mut tables = program.iter().flat_map(|program| &program.tables);
        match (self.found.first(), tables.find(|table| table.symbol.name == maze)) {
            (Some(found), _) => {
                (plan.table, plan.mazes) =
                    (Some(found.mazes.table.clone()), Some(without_padding(found)));
            }
            // A blank one is loaded, or marks visited cells.
            (None, Some(table)) if self.refusal.is_some() && table.symbol.is_blank => {}
            (None, Some(table)) => plan.table = Some(table.clone()),
            (None, None) => plan.table = Table::declared(sources, maze)?,
        }
        if plan.table.is_none() {
            let unnamed = format!("it has no global table `{maze}`; name its maze with --maze");
            let reason = self.refusal.as_ref().map_or(unnamed, |it| {
                format!("{}; try others with --input, --arg or --file", it.reason)
            });
            plan.remarks.push(format!("Only the program's own maze was tried, as {reason}"));
        } else if let [first, _, ..] = &self.found[..] {
            let tables = names(self.found.iter().map(|maze| &maze.mazes.table.symbol));
            let first = &first.mazes.table.symbol.name;
            plan.remarks.push(format!(
                "{tables} all steer the search. Other mazes were put in `{first}`; see --maze"
            ));
        }
        for array in program.iter().flat_map(|program| program.queues_beside(queue)) {
            let name = &array.symbol.name;
            plan.remarks.push(format!(
                "`{name}` is another queue, and stays in C: the library replaces only one"
            ));
        }
        Ok(plan)
    }
}

/// A maze may fill only a corner of its table. Walls in the blank rest would never be seen.
fn without_padding(FoundMaze { mazes, farthest, .. }: &FoundMaze) -> Mazes {
    let mut mazes = mazes.clone();
    if let Some(farthest) = *farthest {
        mazes.close_beyond(mazes.last_used_or(farthest));
    }
    mazes
}
