//! What every run of a program is given, apart from its maze.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// The most that is read from a pipe or a device, which may never end.
const STREAM_LIMIT: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct InputArgs {
    /// Give every run this file as standard input [default: no input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Give every run this argument. Repeatable
    #[arg(long = "arg", value_name = "ARG", allow_hyphen_values = true)]
    arguments: Vec<OsString>,
    /// Copy this file into every run's folder. Repeatable
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Stop a run after this long, or after 64 MiB of output for each of these seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    timeout: u32,
}

pub enum Stdin {
    Nothing,
    File(PathBuf),
    /// A pipe can be read only once, so its bytes are kept.
    Bytes(Vec<u8>),
}

pub struct Inputs {
    pub stdin: Stdin,
    pub arguments: Vec<OsString>,
    /// For each path in a run's folder, the file that is copied there.
    pub files: BTreeMap<PathBuf, PathBuf>,
    pub timeout: Duration,
}

impl Inputs {
    /// Whether the user gave the program nothing to read.
    pub fn is_empty(&self) -> bool {
        matches!(self.stdin, Stdin::Nothing) && self.arguments.is_empty() && self.files.is_empty()
    }
}

impl InputArgs {
    pub fn read(&self) -> Result<Inputs> {
        let stdin = self.input.as_deref().map_or(Ok(Stdin::Nothing), |path| {
            read_stdin(path).with_context(|| format!("cannot read {}", path.display()))
        })?;
        let timeout = Duration::from_secs(self.timeout.into());
        Ok(Inputs { stdin, arguments: self.arguments.clone(), files: self.places()?, timeout })
    }

    /// A file goes under its bare name, and `data/maze.txt` under that path too.
    fn places(&self) -> Result<BTreeMap<PathBuf, PathBuf>> {
        let (mut places, mut nested) = (BTreeMap::new(), BTreeMap::new());
        for file in &self.files {
            let name = file.display();
            let kind = fs::metadata(file).with_context(|| format!("cannot read {name}"))?;
            let bare = file.file_name().filter(|_| kind.is_file());
            let bare = bare.with_context(|| format!("{name} is not a regular file"))?;
            if let Some(other) = places.insert(PathBuf::from(bare), file.clone()) {
                let is_repeat = same_file::is_same_file(&other, file)?;
                ensure!(is_repeat, "{} and {name} have the same name", other.display());
            }
            let parts = file.components().filter(|part| *part != Component::CurDir);
            if parts.clone().all(|part| matches!(part, Component::Normal(_))) {
                nested.insert(parts.collect(), file.clone());
            }
        }
        places.append(&mut nested);
        Ok(places)
    }
}

fn read_stdin(path: &Path) -> Result<Stdin> {
    ensure!(!path.is_dir(), "it is a folder");
    let file = File::open(path)?;
    if file.metadata()?.is_file() {
        // The real name, since each opening of /dev/stdin may share one position.
        if let Ok(path) = path.canonicalize() {
            return Ok(Stdin::File(path));
        }
    }
    let mut bytes = Vec::new();
    file.take(STREAM_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= STREAM_LIMIT, "a pipe may hold at most 64 MiB; use a file");
    Ok(Stdin::Bytes(bytes))
}
