//! Runs experiments on a program's own functions, by way of driver.c.

use super::call::{CallEnd, Counters, Effect, TrialCall};
use super::parts::Parts;
use crate::program::{Addresses, refuse};
use crate::rig::{self, Ending, Rig};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{iter, mem};

// These five are as in driver.c.
const SEPARATOR: &[u8] = b"\0\x01ringmaze\x02\0";
const LOAD_QUEUE: i32 = 4;
const LOAD_MAZE: i32 = 5;
pub const MAX_WATCHED: usize = 31;
/// What a local holds if the function never sets it.
pub const UNSET: i32 = 0x5EED_F00D;

const OUTPUT_LIMIT: u64 = 256 << 20;

/// What the driver saw of one call.
pub struct Record {
    pub effect: Effect,
    /// A letter in a `printf` format whose text depends on the locale, `errno` or an address.
    pub odd_conversion: Option<char>,
    /// How many of the instrumented places this call and those before it have reached.
    pub sites: usize,
    /// A hash of the branches taken, and of the difference between the sides of each comparison.
    pub trail: i32,
    /// The constants that it was the first to compare something with.
    pub constants: Vec<i32>,
}

/// The program, linked with driver.c.
pub struct Driver<'a> {
    pub(super) rig: &'a Rig<'a>,
    pub(super) executable: PathBuf,
    pub(super) addresses: Addresses,
    pub(super) timeout: Duration,
}

impl Driver<'_> {
    /// A record for each experiment.
    pub fn run(&self, parts: &Parts, calls: &[TrialCall]) -> Result<Vec<Record>> {
        self.run_with(parts, calls, &[])
    }

    /// The same, but every print fails, as on a full disk.
    pub fn run_muted(&self, parts: &Parts, calls: &[TrialCall]) -> Result<Vec<Record>> {
        self.run_with(parts, calls, &["muted"])
    }

    fn run_with(
        &self,
        parts: &Parts,
        calls: &[TrialCall],
        arguments: &[&str],
    ) -> Result<Vec<Record>> {
        let folder = tempfile::tempdir_in(self.rig.folder())?;
        let [plan, results, stdout, stderr] =
            ["plan", "results", "stdout", "stderr"].map(|name| folder.path().join(name));
        let ints = [self.symbols(parts), steps(calls, parts.queue.width)].concat();
        fs::write(plan, ints.iter().flat_map(|int| int.to_ne_bytes()).collect::<Vec<_>>())?;

        let mut command = Command::new(&self.executable);
        command.args(arguments).current_dir(&folder).stdin(Stdio::null());
        command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let is_large = |path: &Path| fs::metadata(path).is_ok_and(|file| file.len() > OUTPUT_LIMIT);
        let ending = rig::run(command, self.timeout, || is_large(&stdout) || is_large(&stderr))
            .context("cannot run the compiled program")?;

        let results = fs::read(results).context("the program ended before `main`")?;
        let mut ints = results.as_chunks().0.iter().map(|&int| i32::from_ne_bytes(int));
        let mut records: Vec<_> = iter::from_fn(|| read_record(&mut ints)).collect();
        if let Some(last) = calls.get(records.len()) {
            refuse!(last.role => "{} does not return ({ending})", last.describe(parts);
                "fix that, or if it is only slow, raise --timeout");
        }
        ensure!(
            matches!(ending, Ending::Ended(status) if status.success()),
            "experiments {ending}"
        );
        let (stdout, stderr) = (fs::read(stdout)?, fs::read(stderr)?);
        for (record, (out, err)) in records.iter_mut().zip(pieces(&stdout).zip(pieces(&stderr))) {
            (record.effect.stdout, record.effect.stderr) = (out.into(), err.into());
        }
        Ok(records)
    }

    /// The start of a plan: the sizes, and the places of the symbols in `regions`.
    fn symbols(&self, parts: &Parts) -> Vec<i32> {
        let (queue, maze) = (&parts.queue, parts.maze.as_ref());
        let sizes = [queue.width, maze.map_or(0, |maze| maze.width), parts.watched.len()];
        let symbols = parts.functions.iter().chain(&parts.counters).map(Option::as_ref);
        let arrays = [Some(&queue.symbol), maze.map(|maze| &maze.symbol)];
        let symbols = symbols.chain(arrays).chain(parts.watched.iter().map(Some));
        let indices = symbols.map(|symbol| self.addresses.index(symbol));
        sizes.map(|size| size as i32).into_iter().chain(indices).collect()
    }
}

/// The rest of a plan. The queue's and the maze's contents are sent only when they change.
fn steps(calls: &[TrialCall], point_ints: usize) -> Vec<i32> {
    let mut ints = Vec::new();
    let mut previous: Option<&TrialCall> = None;
    for call in calls {
        let TrialCall { role, argument, counters, slots, maze, earlier, .. } = call;
        if previous.is_none_or(|previous| !Rc::ptr_eq(&previous.slots, slots)) {
            ints.push(LOAD_QUEUE);
            ints.extend(slots.iter().flat_map(|slot| &slot[..point_ints]));
        }
        if previous.is_none_or(|previous| !Rc::ptr_eq(&previous.maze, maze)) {
            ints.push(LOAD_MAZE);
            ints.extend(maze.iter());
        }
        ints.push(*role as i32);
        ints.extend(argument);
        ints.push(earlier.len() as i32);
        ints.extend(earlier.iter().chain([counters]).flat_map(|at| [at.head, at.tail, at.count]));
        previous = Some(call);
    }
    ints
}

fn read_record(ints: &mut impl Iterator<Item = i32>) -> Option<Record> {
    let mut next = || ints.next();
    let (ending, status, point) = (next()?, next()?, [next()?, next()?, next()?]);
    let end =
        *[CallEnd::Returns(point), CallEnd::Exits(status), CallEnd::Undefined, CallEnd::Crashes]
            .get(ending as usize)?;
    let counters = Counters { head: next()?, tail: next()?, count: next()? };
    let mut changes = || -> Vec<_> {
        iter::from_fn(|| Some((usize::try_from(next()?).ok()?, next()?))).collect()
    };
    let (queue, maze) = (changes(), changes());
    let (others, letter) = (next()?.cast_unsigned(), next()? as u8);
    let (sites, trail) = (next()? as usize, next()?);
    let constants = (0..next()?).map(|_| next()).collect::<Option<_>>()?;
    let (stdout, stderr) = Default::default();
    Some(Record {
        effect: Effect { end, stdout, stderr, counters, queue, maze, others },
        odd_conversion: (letter != 0).then_some(letter.into()),
        sites,
        trail,
        constants,
    })
}

/// What each call printed.
fn pieces(stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memmem::find_iter(stream, SEPARATOR)
        .scan(0, |start, end| Some(&stream[mem::replace(start, end + SEPARATOR.len())..end]))
}
