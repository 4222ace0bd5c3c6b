//! Builds and runs C programs against the real archive. Shared with the benchmarks.
#![allow(dead_code)] // Each user takes a part.

pub mod dialects;
pub mod maps;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};
use tempfile::TempDir;

pub const STRICT: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];
pub const DROPIN: [&str; 2] = ["-include", "ringmaze_dropin.h"];

/// `RINGMAZE_ARCHIVE`, or else the archive that the command embeds. Without the command it
/// is Cargo's archive, built now: `cargo test` refreshes none.
pub static ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(named) = env::var_os("RINGMAZE_ARCHIVE") {
        return named.into();
    } else if cfg!(feature = "cli") {
        return Path::new(env!("OUT_DIR")).join("libringmaze.a");
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("archive");
    let build = ["build", "--release", "--lib", "--no-default-features", "--target-dir"];
    stdout(Command::new(env!("CARGO")).args(build).arg(&target).env_remove("CARGO_BUILD_TARGET"));
    target.join("release/libringmaze.a")
});

/// The words of an environment variable.
fn words(name: &str) -> Vec<String> {
    let value = env::var(name).unwrap_or_default();
    value.split_whitespace().map(String::from).collect()
}

/// `CC`, or else `cc`.
pub fn compiler() -> Command {
    let words = words("CC");
    let mut cc = Command::new(words.first().map_or("cc", String::as_str));
    cc.args(words.iter().skip(1));
    cc
}

/// The compiler, with the project's headers in view.
pub fn cc() -> Command {
    let mut cc = compiler();
    cc.arg("-Iinclude");
    cc
}

/// What a command prints. It must succeed.
pub fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

/// The best of five runs, with the output discarded.
pub fn best_time(command: &mut Command) -> Duration {
    let run = |_| {
        let start = Instant::now();
        assert!(command.stdout(Stdio::null()).status().unwrap().success());
        start.elapsed()
    };
    (0..5).map(run).min().unwrap()
}

/// A built C program.
#[derive(Debug)]
pub struct Program(TempDir);

impl Program {
    /// Compiles `sources`, given as text, and links the archive. An error is the compiler's words.
    pub fn try_build(sources: &[&str], flags: &[&str]) -> Result<Self, String> {
        let program = Self(tempfile::tempdir().unwrap());
        let mut cc = cc();
        for (index, source) in sources.iter().enumerate() {
            let file = program.0.path().join(format!("{index}.c"));
            fs::write(&file, source).unwrap();
            cc.arg(file);
        }
        cc.arg("-Ic_tests").args(flags).arg(&*ARCHIVE);
        let output = cc.arg("-o").arg(program.path()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        output.status.success().then_some(program).ok_or(errors)
    }

    pub fn build(sources: &[&str], flags: &[&str]) -> Self {
        Self::try_build(sources, flags).unwrap_or_else(|errors| panic!("{flags:?}\n{errors}"))
    }

    /// Like `try_build`, with the text of a dialect's header to put first.
    pub fn try_fitted(header: &str, sources: &[&str], flags: &[&str]) -> Result<Self, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, header).unwrap();
        Self::try_build(sources, &[flags, &["-include", file.path().to_str().unwrap()]].concat())
    }

    pub fn fitted(header: &str, sources: &[&str], flags: &[&str]) -> Self {
        Self::try_fitted(header, sources, flags).unwrap_or_else(|errors| panic!("{header}{errors}"))
    }

    pub fn path(&self) -> PathBuf {
        // MinGW would add the extension, and no other platform minds it.
        self.0.path().join("program.exe")
    }

    /// Runs under `RINGMAZE_RUNNER`, such as valgrind, if that is set.
    pub fn command(&self) -> Command {
        let runner = words("RINGMAZE_RUNNER");
        let Some((name, args)) = runner.split_first() else {
            return Command::new(self.path());
        };
        let mut command = Command::new(name);
        command.args(args).arg(self.path());
        command
    }

    pub fn output(&self) -> Output {
        self.command().output().unwrap()
    }

    pub fn stdout(&self) -> String {
        stdout(&mut self.command())
    }
}

/// `text` with every `from` replaced. There must be one.
pub fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to replace");
    text.replace(from, to)
}

/// `text` after each of these edits.
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text, (from, to)| edit(&text, from, to))
}

/// The harness's source: `RINGMAZE_ORIGINAL`, or else our own.
pub fn harness() -> String {
    let original = env::var_os("RINGMAZE_ORIGINAL").filter(|path| !path.is_empty());
    fs::read_to_string(original.unwrap_or("c_tests/maze.c".into())).unwrap()
}

/// The harness with other sizes and another initializer, as people edit it.
pub fn resized(rows: usize, cols: usize, capacity: usize, cells: &str) -> String {
    let mut source = harness();
    let start = source.find("[MAX_COL] = {").unwrap();
    let end = start + source[start..].find("};").unwrap();
    source.replace_range(start..end, &format!("[MAX_COL] = {{{cells}"));
    source = edit(&source, "MAX_ROW 5", &format!("MAX_ROW {rows}"));
    source = edit(&source, "MAX_COL 5", &format!("MAX_COL {cols}"));
    edit(&source, "MAX_LEN 3", &format!("MAX_LEN {capacity}"))
}
