//! Builds the lean archive, which has no Rust runtime. `build.rs` does so for the command to
//! carry, and `make_lib.rs` for the Makefile. Both run in the project's root.
//!
//! `CARGO`, `RUSTC`, `LD`, `OBJCOPY` and `AR` name other tools, and `CARGOFLAGS` goes to Cargo.

use std::error::Error;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The library's halves are compiled apart, so that a program with its own `enqueue` can search.
const DROPIN: &str = "dropin";
const SEARCH: &str = "search";

/// The exports that do not start with `ringmaze_`.
const ORIGINAL_NAMES: [&str; 4] = ["enqueue", "dequeue", "visit", "print_maze"];

/// Writes `archive` for `target`, or else for this machine. Cargo keeps its files in `folder`.
pub fn build(target: Option<&str>, folder: &Path, archive: &Path) -> Result {
    let builder = Builder::new(target, folder)?;
    // Only ELF objects can be trimmed.
    let is_elf = !builder.targets(&["-windows-", "-uefi", "-cygwin", "-apple-", "-aix", "wasm"]);
    let can_trim = is_elf && exists(builder.ld()) && exists(builder.objcopy());
    if is_elf && !can_trim {
        eprintln!("binutils are missing (ld, objcopy): link this archive with --gc-sections.");
    }

    let mut members = Vec::new();
    for half in [DROPIN, SEARCH] {
        let whole = builder.compile(half)?;
        if !can_trim {
            members.push(builder.extract(&whole, half)?);
        } else if half == DROPIN {
            // Its functions share their state, and so one member.
            members.push(builder.trim(&whole, half, &exports(&whole)?)?);
        } else {
            // A program then links only what it calls, whatever its linker flags.
            for export in exports(&whole)? {
                members.push(builder.trim(&whole, &export, std::slice::from_ref(&export))?);
            }
        }
    }
    if archive.exists() {
        fs::remove_file(archive)?;
    }
    run(builder.ar().arg("rcs").arg(archive).args(members)).map(drop)
}

struct Builder {
    target: String,
    folder: PathBuf,
    /// Rust's own folder, if the target is another machine. This machine's binutils seldom know
    /// another CPU, and the LLVM tools that come with Rust know all.
    cross: Option<PathBuf>,
    host: String,
}

impl Builder {
    fn new(target: Option<&str>, folder: &Path) -> Result<Self> {
        let ask = |what: &str| -> Result<String> {
            let answer = run(program("RUSTC", "rustc").args(["--print", what]))?;
            Ok(String::from_utf8(answer)?.trim_end().into())
        };
        let (host, sysroot) = (ask("host-tuple")?, ask("sysroot")?);
        let target = target.unwrap_or(&host).to_owned();
        let cross = (target != host).then(|| sysroot.into());
        fs::create_dir_all(folder)?;
        fs::write(folder.join("Cargo.toml"), manifest()?)?;
        Ok(Self { target, folder: path::absolute(folder)?, cross, host })
    }

    fn targets(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.target.contains(word))
    }

    /// Builds one half as Cargo's archive, which also holds the compiler's own routines.
    fn compile(&self, half: &str) -> Result<PathBuf> {
        let mut cargo = program("CARGO", "cargo");
        cargo.args(["rustc", "--lib", "--profile", "lean", "--target", &self.target]);
        cargo.arg("--manifest-path").arg(self.folder.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&self.folder);
        // The Cargo that runs a build script has locked any folder that the user's settings name,
        // and passes on flags and lints that are meant for the command.
        cargo.env("CARGO_BUILD_BUILD_DIR", &self.folder).env_remove("RUSTC_WORKSPACE_WRAPPER");
        if env::var_os("OUT_DIR").is_some() {
            cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        }
        cargo.args(env::var("CARGOFLAGS").unwrap_or_default().split_whitespace());
        if self.targets(&["-none"]) {
            // Without an operating system, flash and stack are what is scarce. Level 3 takes more
            // flash, and level s more stack.
            let level = "CARGO_PROFILE_LEAN_OPT_LEVEL";
            cargo.env(level, env::var_os(level).unwrap_or("2".into()));
        }
        cargo.args(["--", "--cap-lints=allow", "--cfg=bare", &format!("--cfg=bare=\"{half}\"")]);
        run(cargo.arg(format!("--remap-path-prefix={}=", env::current_dir()?.display())))?;

        let is_microsoft = self.targets(&["-msvc", "-uefi"]);
        let name = if is_microsoft { "ringmaze.lib" } else { "libringmaze.a" };
        // A target can be the path of a JSON file.
        let target = self.target.rsplit('/').next().unwrap_or_default().trim_end_matches(".json");
        Ok(self.folder.join(target).join("lean").join(name))
    }

    /// Makes a member of `exports` and what they reach. Every other symbol in it is hidden.
    fn trim(&self, whole: &Path, name: &str, exports: &[String]) -> Result<PathBuf> {
        let member = self.folder.join(format!("{name}.o"));
        let each = |flag| exports.iter().flat_map(move |export| [flag, export.as_str()]);
        let mut ld = self.ld();
        if self.targets(&["86-unknown-linux", "x86_64-unknown-linux"]) {
            // One object without this note takes the shadow stack from a whole program. Our code
            // returns only to its callers. CET's other half, IBT, takes a flag of nightly Rust's.
            ld.args(["-z", "shstk"]);
        }
        run(ld.args(["-r", "--gc-sections"]).args(each("-u")).arg(whole).arg("-o").arg(&member))?;
        run(self.objcopy().args(each("-G")).arg(&member))?;

        let mut strip = self.objcopy();
        strip.args(["--strip-unneeded", "-R", ".llvmbc", "-R", ".llvmcmd"]);
        if self.targets(&["-none"]) {
            // GNU ld warns if only some objects have this note, and C for bare metal has none.
            strip.args(["-R", ".note.GNU-stack"]);
        }
        run(strip.arg(&member))?;
        Ok(member)
    }

    /// Makes a member of all our code in `whole`, which takes no linker.
    fn extract(&self, whole: &Path, name: &str) -> Result<PathBuf> {
        let names = String::from_utf8(run(self.ar().arg("t").arg(whole))?)?;
        let ours = names.lines().find(|name| name.starts_with("ringmaze"));
        let code = run(self.ar().arg("p").arg(whole).arg(ours.ok_or("Cargo's archive is empty")?))?;
        let member = self.folder.join(format!("{name}.o"));
        fs::write(&member, code)?;
        Ok(member)
    }

    fn ld(&self) -> Command {
        self.binutil("LD", "ld", "rust-lld -flavor gnu")
    }

    fn objcopy(&self) -> Command {
        self.binutil("OBJCOPY", "objcopy", "rust-objcopy")
    }

    fn ar(&self) -> Command {
        let llvm = || self.binutil("AR", "ar", "llvm-ar");
        if self.cross.is_some() && exists(llvm()) { llvm() } else { program("AR", "ar") }
    }

    fn binutil(&self, variable: &str, native: &str, llvm: &str) -> Command {
        let Some(sysroot) = &self.cross else { return program(variable, native) };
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

/// A package of the library's source alone. With no dependency and no build script, it needs no
/// registry, and a build script can build it.
fn manifest() -> Result<String> {
    let ours = fs::read_to_string("Cargo.toml")?;
    let line = |key: &str| ours.lines().find(|line| line.starts_with(key)).unwrap_or_default();
    Ok(format!(
        "[package]\nname = 'ringmaze'\n{}\n{}\n\
         [lib]\npath = '''{}'''\ncrate-type = ['staticlib']\n\
         [profile.lean]\ninherits = 'release'\nopt-level = 3\n\
         codegen-units = 1\nlto = true\npanic = 'abort'\n\
         [workspace]\n",
        line("version ="),
        line("edition ="),
        path::absolute("src/lib.rs")?.display()
    ))
}

/// Our functions in the index of an archive of ELF objects. After 68 bytes of headers, that is a
/// count, as many offsets, and as many names that end in NUL.
fn exports(archive: &Path) -> Result<Vec<String>> {
    let bytes = fs::read(archive)?;
    let index = bytes.get(68..).and_then(<[u8]>::split_first_chunk);
    let (count, rest) = index.ok_or("Cargo's archive has no index")?;
    let count = u32::from_be_bytes(*count) as usize;
    let names = rest.get(4 * count..).unwrap_or_default().split(|&byte| byte == 0).take(count);
    let names = names.filter_map(|name| str::from_utf8(name).ok());
    let ours = names.filter(|name| name.starts_with("ringmaze_") || ORIGINAL_NAMES.contains(name));
    Ok(ours.map(String::from).collect())
}

/// The program that `variable` names, or else the usual one. Either can have flags.
fn program(variable: &str, usual: &str) -> Command {
    let line = env::var(variable).ok().filter(|line| !line.trim().is_empty());
    let line = line.as_deref().unwrap_or(usual);
    if Path::new(line).is_absolute() && Path::new(line).is_file() {
        return Command::new(line);
    }
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

fn exists(mut tool: Command) -> bool {
    tool.arg("--version").output().is_ok_and(|output| output.status.success())
}

/// What a command prints. Its errors go to ours.
fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(std::io::stderr()).output();
    let name = command.get_program().display();
    let output = output.map_err(|error| format!("cannot run `{name}`: {error}"))?;
    if !output.status.success() {
        return Err(format!("`{name}` failed, with {}", output.status).into());
    }
    Ok(output.stdout)
}
