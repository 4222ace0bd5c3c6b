//! Finds and runs the programs that build the archive. `CARGO`, `RUSTC`, `LD`, `OBJCOPY` and `AR`
//! name others than the usual ones.

use std::env;
use std::error::Error;
use std::path::{self, Path, PathBuf};
use std::process::Command;

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The linker, `objcopy` and `ar` for one target.
pub struct Tools {
    pub target: String,
    host: String,
    /// Rust's own folder, if the target is another machine. This machine's binutils seldom know
    /// another CPU, and the LLVM tools that come with Rust know all.
    cross_sysroot: Option<PathBuf>,
}

impl Tools {
    /// For `target`, or else for this machine.
    pub fn new(target: Option<&str>) -> Result<Self> {
        let ask = |what: &str| -> Result<String> {
            Ok(run(program("RUSTC", "rustc").args(["--print", what]))?.trim_end().into())
        };
        let (host, sysroot) = (ask("host-tuple")?, ask("sysroot")?);
        let target = target.unwrap_or(&host).to_owned();
        let cross_sysroot = (target != host).then(|| sysroot.into());
        Ok(Self { target, host, cross_sysroot })
    }

    /// True if the target's name contains one of `words`.
    pub fn targets(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.target.contains(word))
    }

    pub fn ld(&self) -> Command {
        self.binutil("LD", "ld", "rust-lld -flavor gnu")
    }

    pub fn objcopy(&self) -> Command {
        self.binutil("OBJCOPY", "objcopy", "rust-objcopy")
    }

    /// Not every Rust comes with `llvm-ar`.
    pub fn ar(&self) -> Command {
        let llvm = || self.binutil("AR", "ar", "llvm-ar");
        let has_llvm = self.cross_sysroot.is_some() && run(llvm().arg("--version")).is_ok();
        if has_llvm { llvm() } else { program("AR", "ar") }
    }

    fn binutil(&self, variable: &str, native: &str, llvm: &str) -> Command {
        let Some(sysroot) = &self.cross_sysroot else { return program(variable, native) };
        let mut tool = program(variable, llvm);
        let mut append = |variable: &str, folder: PathBuf| {
            let folders = env::var_os(variable).into_iter();
            let folders = folders.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
            if let Ok(list) = env::join_paths(folders.chain([folder])) {
                tool.env(variable, list);
            }
        };
        append("PATH", sysroot.join("lib/rustlib").join(&self.host).join("bin"));
        // rust-objcopy does not find LLVM's library by itself.
        append("LD_LIBRARY_PATH", sysroot.join("lib"));
        append("DYLD_FALLBACK_LIBRARY_PATH", sysroot.join("lib"));
        tool
    }
}

/// The program that `variable` names, or else the usual one. Either can have flags.
pub fn program(variable: &str, usual: &str) -> Command {
    let line = env::var(variable).ok().filter(|line| !line.trim().is_empty());
    let line = line.as_deref().unwrap_or(usual);
    if Path::new(line).is_absolute() && Path::new(line).is_file() {
        return Command::new(line);
    }
    let mut words = line.split_whitespace();
    let name = words.next().unwrap_or_default();
    // A path such as ./bin/ar must still be found when the program runs in another folder.
    let absolute = path::absolute(name).ok().filter(|_| name.contains(path::is_separator));
    let mut command = Command::new(absolute.unwrap_or(name.into()));
    command.args(words);
    command
}

/// What a command prints. If it fails, the error has the first line of its message.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output();
    let name = command.get_program().display();
    let output = output.map_err(|error| format!("cannot run `{name}`: {error}"))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        let cause = message.lines().next().map_or(output.status.to_string(), String::from);
        return Err(format!("`{name}` failed ({cause})").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
