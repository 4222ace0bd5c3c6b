//! One run of one build. All that it prints or writes stays in files until it is dropped.

use crate::output::escaped;
use crate::rig::{self, Ending, Inputs, Rig, Stdin};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The C that reads the maze which a run is given.
pub const MAZE_FILE_C: &str = include_str!("maze_file.c");

#[derive(Clone, Copy, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub bytes: u64,
}

/// One of the things that a run leaves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Output {
    Stdout,
    Stderr,
    /// In the program's working folder.
    File(PathBuf),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("the output"),
            Self::Stderr => f.write_str("standard error"),
            Self::File(name) => write!(f, "the file {}", escaped(name.display())),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Manner<'a> {
    Plain,
    /// Standard error goes where the output does.
    Joined,
    /// Standard error goes nowhere, and the recorder gets these orders.
    Recorded(&'a str),
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub outputs: BTreeMap<Output, Metadata>,
    /// Whether it was stopped while its output still grew, and so may only be slow.
    pub was_busy: bool,
    folder: TempDir,
}

/// Starts runs, each in an empty folder of its own.
pub struct Runner<'a> {
    pub inputs: &'a Inputs,
    scratch: &'a Path,
    stdin: Option<PathBuf>,
}

impl<'a> Runner<'a> {
    pub fn new(rig: &'a Rig, inputs: &'a Inputs) -> Result<Self> {
        let stdin = match &inputs.stdin {
            Stdin::Nothing => None,
            Stdin::File(path) => Some(path.clone()),
            Stdin::Bytes(bytes) => Some(rig.write("stdin", bytes)?),
        };
        Ok(Self { inputs, scratch: rig.folder(), stdin })
    }

    /// The limits that the user set.
    pub fn full_limits(&self) -> Limits {
        let time = self.inputs.timeout;
        Limits { time, bytes: time.as_secs() * (64 << 20) }
    }

    /// Runs `program` with the bytes of `maze` in its table, or else on its own maze.
    pub fn run(
        &self,
        program: &Path,
        maze: Option<&[u8]>,
        limits: Limits,
        manner: Manner,
    ) -> Result<Run> {
        let folder = tempfile::tempdir_in(self.scratch)?;
        let place = folder.path();
        let given = self.furnish(&place.join("work"))?;
        if let Some(maze) = maze {
            fs::write(place.join("maze"), maze)?;
        }
        let mut command = Command::new(program);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "program");
        command
            .args(&self.inputs.arguments)
            .current_dir(place.join("work"))
            .env("RINGMAZE_RUN", place)
            .stdin(
                self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from),
            );
        let stdout = File::create(path(place, &Output::Stdout))?;
        match manner {
            Manner::Plain => command.stderr(File::create(path(place, &Output::Stderr))?),
            Manner::Joined => command.stderr(stdout.try_clone()?),
            Manner::Recorded(orders) => {
                command.stderr(Stdio::null()).env("RINGMAZE_ORDERS", orders)
            }
        };
        command.stdout(stdout);

        let start = Instant::now();
        let too_much = || total_bytes(&outputs(place)) > limits.bytes.saturating_add(given);
        let ending =
            rig::run(command, limits.time, too_much).context("cannot run the compiled program")?;
        let (time, outputs) = (start.elapsed(), outputs(place));
        let was_busy = outputs.values().any(|file| {
            let age = file.modified().ok().and_then(|time| time.elapsed().ok());
            file.len() > 0 && age.is_none_or(|age| age < time / 2)
        });
        Ok(Run { ending, time, outputs, was_busy, folder })
    }

    /// Makes a working folder with the user's files in it, and returns their size.
    fn furnish(&self, work: &Path) -> Result<u64> {
        fs::create_dir(work)?;
        let copy = |(place, file): (&PathBuf, &PathBuf)| {
            let copy = work.join(place);
            fs::create_dir_all(copy.parent().unwrap_or(work))?;
            fs::copy(file, copy).with_context(|| format!("cannot copy {}", file.display()))
        };
        self.inputs.files.iter().map(copy).sum()
    }
}

impl Run {
    pub fn path(&self, output: &Output) -> PathBuf {
        path(self.folder.path(), output)
    }

    /// A file that our own C left in the folder `RINGMAZE_RUN`. It is empty if there is none.
    pub fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap_or_default()
    }

    pub fn bytes(&self) -> u64 {
        total_bytes(&self.outputs)
    }

    pub fn was_stopped(&self) -> bool {
        !matches!(self.ending, Ending::Ended(_))
    }

    /// The memory of the maze. If the run was given none, it is the program's own, before `main`.
    /// Otherwise the recorder saves it as it is at the first enqueue, or at the end if there is
    /// none.
    pub fn maze(&self) -> Vec<u8> {
        self.file("maze")
    }
}

fn path(run: &Path, output: &Output) -> PathBuf {
    match output {
        Output::Stdout => run.join("stdout"),
        Output::Stderr => run.join("stderr"),
        Output::File(name) => run.join("work").join(name),
    }
}

/// The regular files that a run has left so far.
fn outputs(run: &Path) -> BTreeMap<Output, Metadata> {
    let mut found = BTreeMap::new();
    let mut waiting = vec![Output::Stdout, Output::Stderr, Output::File(PathBuf::new())];
    while let Some(output) = waiting.pop() {
        let path = path(run, &output);
        match (fs::symlink_metadata(&path), output) {
            (Ok(kind), output) if kind.is_file() => _ = found.insert(output, kind),
            (Ok(kind), Output::File(folder)) if kind.is_dir() => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                waiting.extend(entries.map(|entry| Output::File(folder.join(entry.file_name()))));
            }
            _ => {}
        }
    }
    found
}

fn total_bytes(outputs: &BTreeMap<Output, Metadata>) -> u64 {
    outputs.values().map(Metadata::len).sum()
}

/// Output in quotes, on one line: as text if it is UTF-8, or else as bytes.
pub fn quote(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| format!("\"{}\"", bytes.escape_ascii()), |text| format!("{text:?}"))
}
