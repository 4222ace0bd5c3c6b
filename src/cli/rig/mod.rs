//! Builds and runs C: in a scratch folder, within limits, and leaving nothing behind.

mod compiler;
mod flags;
mod inputs;
mod library;
mod process;
mod signals;

pub use compiler::{Compile, Rejected};
pub use inputs::{InputArgs, Inputs, Stdin};
pub use process::{Ending, run};
pub use signals::{Interrupted, check_interrupt};

use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use tempfile::TempDir;

/// Flags that stop a program at an index outside its array. They need no runtime library.
pub const TRAP_BOUNDS: [&str; 2] = ["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];

/// A C program, and what it takes to build it.
#[derive(clap::Args)]
pub struct Source {
    /// The C file with `main`
    #[arg(value_name = "PROGRAM.c")]
    pub program: PathBuf,
    /// Compiler flags and further source files, for every build. CC names the compiler
    #[arg(last = true)]
    pub flags: Vec<OsString>,
}

impl Source {
    /// Every source file, the program's own first.
    pub fn files(&self) -> Vec<&Path> {
        [vec![&*self.program], self.split_flags().0].concat()
    }

    /// The flags in two parts: the further source files, and the rest.
    pub fn split_flags(&self) -> (Vec<&Path>, Vec<&OsStr>) {
        let (mut files, mut rest) = (Vec::new(), Vec::<&OsStr>::new());
        for flag in &self.flags {
            let path = Path::new(flag);
            let is_c = path.extension().is_some_and(|ending| ending == "c") && path.is_file();
            if is_c && rest.last().is_none_or(|last| *last != "-include") {
                files.push(path);
            } else {
                rest.push(flag);
            }
        }
        (files, rest)
    }
}

/// A compiler and a scratch folder for one program. Dropping this removes all that was built.
pub struct Rig<'a> {
    pub source: &'a Source,
    pub archive: PathBuf,
    pub is_clang: bool,
    /// Whether the compiler knows `-fmacro-prefix-map`.
    maps_paths: bool,
    /// The words of `CC`.
    compiler: Vec<String>,
    scratch: TempDir,
}

impl<'a> Rig<'a> {
    pub fn new(source: &'a Source) -> Result<Self> {
        check_is_file(&source.program)?;
        let compiler = compiler::words()?;
        signals::catch_interrupts();
        #[cfg(unix)]
        signals::forbid_core_dumps();
        let scratch = tempfile::Builder::new().prefix("ringmaze-").tempdir()?;
        let archive = library::unpack(scratch.path())?;
        let mut rig =
            Self { source, archive, is_clang: false, maps_paths: false, compiler, scratch };
        let macros = rig.predefined_macros()?;
        let is_at_least =
            |name, least: u32| macros.get(name).and_then(|n| n.parse().ok()) >= Some(least);
        rig.is_clang = macros.contains_key("__clang__");
        rig.maps_paths = is_at_least("__clang_major__", 10) || is_at_least("__GNUC__", 8);
        Ok(rig)
    }

    /// The scratch folder, which also holds the library's headers.
    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder().join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// The flags that make a program report its branches and comparisons.
    pub fn trace_flags(&self) -> &'static [&'static str] {
        let flags = &["-fsanitize-coverage=trace-pc,trace-cmp", "-fsanitize-coverage=no-prune"];
        // Only Clang leaves some branches out unless told not to, and only Clang knows the flag.
        &flags[..if self.is_clang { 2 } else { 1 }]
    }

    /// Writes a source file that is `head`, `file` and `tail`. The tail thus sees even its statics.
    pub fn wrap(&self, name: &str, file: &Path, [head, tail]: [String; 2]) -> Result<PathBuf> {
        let path = path::absolute(file)?;
        let path = path.as_os_str().as_encoded_bytes();
        // An #include has no escapes, but it has two kinds of quotes.
        let [open, close] = if path.contains(&b'"') { *b"<>" } else { *b"\"\"" };
        ensure!(
            !path.iter().any(|&byte| byte == close || byte == b'\n' || byte == b'\r'),
            "C cannot #include a file named {file:?}: rename it"
        );
        // As a system header, the tail is spared the program's warning flags.
        let tail_name = format!("ringmaze_{name}.h");
        self.write(&tail_name, format!("#pragma GCC system_header\n{tail}"))?;
        let second = format!("\n#include \"{tail_name}\"\n");
        let text =
            [head.as_bytes(), b"#include ", &[open], path, &[close], second.as_bytes()].concat();
        self.write(&format!("ringmaze_{name}.{}", extension(file)), text)
    }
}

/// What tells the compiler a file's language.
fn extension(file: &Path) -> &str {
    file.extension().and_then(|ending| ending.to_str()).unwrap_or("c")
}

pub fn check_is_file(path: &Path) -> Result<()> {
    let name = path.display();
    let file = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(file.is_file(), "{name} is not a regular file");
    Ok(())
}
