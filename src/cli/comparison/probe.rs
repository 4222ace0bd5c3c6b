//! Builds a program with probe.c, so that it can be run on any maze, and reads probe.c's report.

use crate::program::{Addresses, MAZE_FILE_C, Run, Sources, Table};
use crate::rig::Compile;
use anyhow::Result;

/// The command that builds `sources` with the user's own flags. `macros` are for probe.c alone.
pub fn cc<'a>(
    sources: &Sources<'a>,
    name: &str,
    table: Option<&Table>,
    macros: &[&str],
) -> Result<Compile<'a>> {
    let (rig, addresses) =
        (sources.rig, Addresses(Vec::from_iter(table.map(|it| it.symbol.clone()))));
    let source = addresses.declarations() + MAZE_FILE_C + include_str!("probe.c");
    let mut macros = macros.to_vec();
    macros.extend(table.filter(|it| it.is_const()).map(|_| "-DHAS_CONST_TABLE"));
    let mut cc = rig.cc().arg(rig.support(&format!("{name}_probe"), &source, &macros)?);
    for (unit, file) in sources.files.iter().enumerate() {
        let around = [String::new(), addresses.definitions(unit)];
        cc = cc.arg(rig.wrap(&format!("{name}{unit}"), file, around)?).naming_as_given(file)?;
    }
    Ok(cc.args(&sources.flags))
}

/// What probe.c says at exit.
#[derive(Clone, Copy)]
pub struct ExitReport {
    pub library_calls: u64,
    /// Bytes written to `stdout`, wherever it led. 0 if it is closed or leads to no file.
    pub printed: u64,
    /// The same for `stderr`.
    pub complained: u64,
    /// The slots of the library's queue, or 0 if `enqueue` ever found it full.
    pub unfilled: u64,
}

impl ExitReport {
    /// `None` if the program did not live to run its destructors.
    pub fn of(run: &Run) -> Option<Self> {
        let text = String::from_utf8(run.file("report")).ok()?;
        // A position of -1 becomes 0.
        let mut numbers = text.split(' ').map(|number| number.parse().unwrap_or(0));
        let (library_calls, printed, complained) =
            (numbers.next()?, numbers.next()?, numbers.next()?);
        Some(Self { library_calls, printed, complained, unfilled: numbers.next()? })
    }
}

/// Whether a build without the library tried to bind it.
pub fn tried_to_bind(run: &Run) -> bool {
    !run.file("bound").is_empty()
}
