//! The two builds in which a program's functions are called one at a time.

use super::counters;
use super::experiments::Driver;
use super::parts::Parts;
use crate::program::{
    Addresses, Kind, Program, Symbol, Symbols, blame, is_observed, refuse, source_name,
};
use crate::rig::TRAP_BOUNDS;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

const SOURCE: &str = concat!(include_str!("coverage.c"), include_str!("driver.c"));
/// The functions that driver.c stands in for.
const WRAPPED: &str = "exit printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf";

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
    /// They can work on `symbols`, and on the variables that those can touch. `timeout` limits each
    /// batch of calls.
    pub fn build(program: &Program<'a>, symbols: Vec<&Symbol>, timeout: Duration) -> Result<Self> {
        let variables = program.symbols.reach(symbols.iter().copied()).symbols(Kind::Variable);
        let addresses = Addresses(symbols.into_iter().chain(variables).cloned().collect());
        let rig = program.sources.rig;
        let executables = link(program, &addresses).map_err(|error| blame(rig, error))?;
        let [checked, traced] = executables.map(|executable| Driver {
            rig,
            executable,
            addresses: addresses.clone(),
            timeout,
        });
        Ok(Self { checked, traced })
    }

    /// Fills in the counters of `parts`, and the other variables that its functions touch.
    pub fn complete(&self, program: &Program, parts: Parts) -> Result<Parts> {
        check_imports(&program.symbols, &parts)?;
        counters::find(&program.symbols, &program.ints, parts, &self.checked)
    }
}

fn link(Program { sources, .. }: &Program, addresses: &Addresses) -> Result<[PathBuf; 2]> {
    let source = addresses.declarations() + SOURCE;
    let driver = sources.rig.support("driver", &source, &["-O1", "-D_DEFAULT_SOURCE"])?;
    let build = |name, flags: &[&str]| {
        let objects =
            sources.compile(name, flags, |unit| [String::new(), addresses.definitions(unit)])?;
        sources.link(&format!("{name}_driver"), &driver, &objects, WRAPPED)
    };
    let (checked, traced) = rayon::join(
        || build("checked", &[&TRAP_BOUNDS[..], &ANOTHER_BUILD].concat()),
        || build("traced", sources.rig.trace_flags()),
    );
    Ok([checked?, traced?])
}

/// Comes before any call, so that no function gets to read input or run a command.
fn check_imports(symbols: &Symbols, parts: &Parts) -> Result<()> {
    for (role, function) in parts.functions() {
        let (name, reach) = (&function.name, symbols.reach([function]));
        let import = reach.imports().find(|name| !is_observed(name)).map(source_name);
        let thread_local = reach.symbols(Kind::ThreadLocal).first().map(|it| it.source_name());
        if function.is_static {
            refuse!(role =>
                "`{name}` is static, so the library cannot replace it"; "remove that keyword"
            );
        } else if let Some(used) = thread_local.or(import) {
            refuse!(role =>
                "`{name}` uses `{used}`, and the library's would not"; "move that to its callers"
            );
        }
    }
    Ok(())
}
