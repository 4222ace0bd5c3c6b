//! Compiles the C main program into the command, builds the archive that the command carries, and
//! generates the C headers. The library alone needs none of that.

#[cfg(feature = "cli")]
#[path = "src/install/headers.rs"]
mod headers;
#[cfg(feature = "cli")]
#[path = "src/install/lean_archive.rs"]
mod lean_archive;

#[cfg(feature = "cli")]
use lean_archive::Result;
#[cfg(feature = "cli")]
use std::{env, fs, path::PathBuf};

#[cfg(not(feature = "cli"))]
fn main() {
    println!("cargo:rerun-if-changed=build.rs");
}

#[cfg(feature = "cli")]
fn main() -> Result {
    watched("cbindgen.toml");
    for entry in fs::read_dir("src")? {
        let path = entry?.path();
        if !path.ends_with("cli") {
            watched(path);
        }
    }
    compile_harness()?;

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    headers::generate(&out)?;
    lean_archive::build(Some(&env::var("TARGET")?), &out.join("lean"), &out.join("libringmaze.a"))
}

/// Has Cargo run this script again when `path` changes.
#[cfg(feature = "cli")]
fn watched(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    println!("cargo:rerun-if-changed={}", path.display());
    path
}

/// Links the C main program into the command, and only there: never into the archive.
#[cfg(feature = "cli")]
fn compile_harness() -> Result {
    println!("cargo:rerun-if-env-changed=RINGMAZE_ORIGINAL");
    let original = env::var_os("RINGMAZE_ORIGINAL").filter(|path| !path.is_empty());
    let ours = original.is_none();
    let source = watched(original.unwrap_or_else(|| "c_tests/maze.c".into()));
    if !source.is_file() {
        return Err(format!("RINGMAZE_ORIGINAL: {} is not a file", source.display()).into());
    }
    // src/cli/harness.rs names this library. Cargo's usual line would put it in the archive too.
    cc::Build::new()
        .cargo_metadata(false)
        .file(source)
        .include(watched("include"))
        .flags(["-include", "ringmaze_dropin.h"])
        .define("RINGMAZE_HARNESS_", None)
        .warnings(ours)
        .try_compile("ringmaze_harness")?;
    println!("cargo:rustc-link-search=native={}", env::var("OUT_DIR")?);
    Ok(())
}
