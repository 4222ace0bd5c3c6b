//! Compiles the library's source as a package of its own. With no dependency and no build script,
//! that package needs no registry, and a build script can build it.

use super::tools::{Result, Tools, program, run};
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

/// The library's halves are compiled apart, so that a program with its own `enqueue` can search.
pub const DROPIN: &str = "dropin";
pub const SEARCH: &str = "search";

/// Writes the package's manifest into `folder`, and the lock file that `--locked` asks for.
pub fn write_package(folder: &Path) -> Result {
    let ours = fs::read_to_string("Cargo.toml")?;
    let line = |key: &str| ours.lines().find(|line| line.starts_with(key)).unwrap_or_default();
    let (version, edition) = (line("version ="), line("edition ="));
    let manifest = format!(
        "[package]\nname = 'ringmaze'\n{version}\n{edition}\n\
         [lib]\npath = '''{}'''\ncrate-type = ['staticlib']\n\
         [features]\n{DROPIN} = []\n{SEARCH} = []\n\
         [profile.lean]\ninherits = 'release'\nopt-level = 3\n\
         codegen-units = 1\nlto = true\npanic = 'abort'\n\
         [workspace]\n",
        path::absolute("src/lib.rs")?.display()
    );
    let lock = format!("version = 4\n\n[[package]]\nname = \"ringmaze\"\n{version}\n");
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    Ok(fs::write(folder.join("Cargo.lock"), lock)?)
}

/// Builds one half of the library. Returns Cargo's archive, which also holds the compiler's routines.
pub fn half(tools: &Tools, folder: &Path, half: &str) -> Result<PathBuf> {
    let mut cargo = program("CARGO", "cargo");
    cargo.args(["rustc", "--lib", "--profile", "lean", "--target", &tools.target]);
    // The source reads no feature. It has Cargo keep each half's build apart, and so up to date.
    cargo.args(["--features", half]);
    cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    cargo.arg("--target-dir").arg(folder);
    // The Cargo that runs a build script has locked any folder that the user's settings name,
    // and passes on flags and lints that are meant for the command.
    cargo.env("CARGO_BUILD_BUILD_DIR", folder).env_remove("RUSTC_WORKSPACE_WRAPPER");
    if env::var_os("OUT_DIR").is_some() {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    }
    // Our profile is a release profile already, and Cargo refuses to be given two.
    let flags = env::var("CARGOFLAGS").unwrap_or_default();
    cargo.args(flags.split_whitespace().filter(|&flag| flag != "--release" && flag != "-r"));
    if tools.targets(&["-none"]) {
        // Without an operating system, flash and stack are what is scarce. Level 3 takes more
        // flash, and level s more stack.
        let level = "CARGO_PROFILE_LEAN_OPT_LEVEL";
        cargo.env(level, env::var_os(level).unwrap_or("2".into()));
    }
    cargo.args(["--", "--cap-lints=allow", "--cfg=bare", &format!("--cfg=bare=\"{half}\"")]);
    cargo.arg(format!("--remap-path-prefix={}=", env::current_dir()?.display()));
    run(cargo.stderr(io::stderr()))?;

    let name = if tools.targets(&["-msvc", "-uefi"]) { "ringmaze.lib" } else { "libringmaze.a" };
    // A target can be the path of a JSON file.
    let target = tools.target.rsplit('/').next().unwrap_or_default().trim_end_matches(".json");
    // Cargo writes both halves to one name.
    let kept = folder.join(format!("{half}.a"));
    fs::copy(folder.join(target).join("lean").join(name), &kept)?;
    Ok(kept)
}
