//! For the `ringmaze` command: has cbindgen generate the C headers, compiles the C main program
//! against them as a test harness, and builds the archive that the command embeds. The library
//! alone needs none of that.

#[cfg(feature = "cli")]
#[path = "src/install/archive/mod.rs"]
mod archive;
#[cfg(feature = "cli")]
#[path = "src/install/headers.rs"]
mod headers;

#[cfg(feature = "cli")]
use archive::Result;
#[cfg(feature = "cli")]
use std::path::{Path, PathBuf};
#[cfg(feature = "cli")]
use std::{env, fs};

#[cfg(not(feature = "cli"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "cli")]
fn main() -> Result {
    watched("cbindgen.toml");
    watched(headers::HANDWRITTEN);
    for entry in fs::read_dir("src")? {
        let path = entry?.path();
        if !path.ends_with("cli") {
            watched(path);
        }
    }
    for variable in ["LD", "OBJCOPY", "AR", "CARGOFLAGS", "RINGMAZE_ORIGINAL"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    headers::generate(&out.join("include"))?;
    compile_harness(&out)?;
    let target = env::var("TARGET")?;
    let warning = archive::build(Some(&target), &out.join("lean"), &out.join("libringmaze.a"))?;
    warning.inspect(|warning| println!("cargo::warning={warning}"));
    Ok(())
}

/// Has Cargo run this script again when `path` changes.
#[cfg(feature = "cli")]
fn watched(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// Links the C main program into the command, and only there: never into the archive.
#[cfg(feature = "cli")]
fn compile_harness(out: &Path) -> Result {
    let original = env::var_os("RINGMAZE_ORIGINAL").filter(|path| !path.is_empty());
    let is_ours = original.is_none();
    let source = watched(original.unwrap_or_else(|| "c_tests/maze.c".into()));
    if !source.is_file() {
        return Err(format!("RINGMAZE_ORIGINAL: {} is not a file", source.display()).into());
    }
    let mut build = cc::Build::new();
    // Looking for the compiler also has Cargo watch CC, CFLAGS and their like.
    let force_include = if build.try_get_compiler()?.is_like_msvc() { "/FI" } else { "-include" };
    // src/cli/harness.rs names this library. Cargo's usual line would put it in the archive too.
    build
        .cargo_metadata(false)
        .file(source)
        .include(out.join("include"))
        .flags([force_include, "ringmaze_dropin.h"])
        .define("RINGMAZE_HARNESS_", None)
        .warnings(is_ours)
        .try_compile("ringmaze_harness")?;
    println!("cargo::rustc-link-search=native={}", out.display());
    Ok(())
}
