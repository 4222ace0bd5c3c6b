//! The two builds in which a program's functions are called one at a time.

use super::driver::{self, Driver};
use super::outline::{CProgram, blame};
use super::parts::{GlobalArray, Parts};
use super::refusal::refuse;
use super::role::Role;
use super::{counters, imports};
use crate::rig::TRAP_BOUNDS;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// The most bytes in the queue, or in the maze.
const LARGEST_ARRAY: u64 = 64 << 20;

/// The macros that change from one build to the next, as the traced build does not have them.
const ANOTHER_BUILD: [&str; 8] = [
    "-D__OPTIMIZE__",
    "-Wp,-U_FORTIFY_SOURCE",
    "-D__FILE__=\"@\"",
    "-D__FILE_NAME__=\"@\"",
    "-D__BASE_FILE__=\"@\"",
    "-D__DATE__=\"@@@@@@@@@@@\"",
    "-D__TIME__=\"@@@@@@@@\"",
    "-D__TIMESTAMP__=\"@@@@@@@@@@@@@@@@@@@@@@@@\"",
];

pub struct Drivers<'a> {
    /// Traps on an index outside its array. It has another `__FILE__`, `__DATE__` and `__TIME__`.
    pub checked: Driver<'a>,
    /// Reports branches and comparisons.
    pub traced: Driver<'a>,
}

impl<'a> Drivers<'a> {
    /// `timeout` limits each batch of calls.
    pub fn build(program: &CProgram<'a>, timeout: Duration) -> Result<Self> {
        let (rig, found) = (program.sources.rig, &program.candidates);
        let is_large = |array: &&GlobalArray| array.symbol.size > LARGEST_ARRAY;
        if let Some(array) = found.maze.iter().chain([&found.queue]).find(is_large) {
            refuse!(
                "`{}` is over 64 MiB, which is too large to experiment on", array.symbol.name;
                "try it with a smaller size, whose header also serves this one"
            );
        }
        let [checked, traced] = link(program).map_err(|error| blame(rig, error))?;
        let driver = |program| Driver::new(rig, program, timeout);
        Ok(Self { checked: driver(checked)?, traced: driver(traced)? })
    }

    /// The likeliest functions for `roles`, which include [`Role::QUEUE`], and their globals.
    pub fn parts(&self, program: &CProgram, roles: &[Role]) -> Result<Parts> {
        let parts = program.candidates.likeliest(roles);
        imports::check(&program.symbols, &parts)?;
        counters::find(&program.symbols, &program.candidates.ints, parts, &self.checked)
    }
}

fn link(CProgram { sources, traced, .. }: &CProgram) -> Result<[PathBuf; 2]> {
    let (driver, checked) = rayon::join(
        || sources.rig.support("driver", driver::SOURCE, &["-O1", "-D_DEFAULT_SOURCE"]),
        || sources.compile("checked", &[&TRAP_BOUNDS[..], &ANOTHER_BUILD].concat()),
    );
    let (driver, checked) = (driver?, checked?);
    let (checked, traced) = rayon::join(
        || sources.link("checked_driver", &driver, &checked),
        || sources.link("traced_driver", &driver, traced),
    );
    Ok([checked?, traced?])
}
