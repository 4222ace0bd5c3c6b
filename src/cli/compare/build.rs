//! Compiles a user's program with its own functions and with the archive.

use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Carried in the command, so that only the archive has to be found.
const FILES: [(&str, &str); 3] = [
    ("probe.c", include_str!("probe.c")),
    ("ringmaze_bind.h", include_str!("../../../include/ringmaze_bind.h")),
    ("ringmaze_dropin.h", include_str!("../../../include/ringmaze_dropin.h")),
];

/// Builds both programs in `scratch`, and returns the C one and the Rust one.
pub fn both(source: &Path, flags: &[OsString], scratch: &Path) -> Result<[PathBuf; 2]> {
    fs::metadata(source).with_context(|| format!("cannot read {}", source.display()))?;
    let archive = find_archive()?;
    for (name, text) in FILES {
        fs::write(scratch.join(name), text)?;
    }
    let [probe_c, probe, header, own, rust] =
        ["probe.c", "probe.o", "ringmaze_dropin.h", "own", "rust"].map(|name| scratch.join(name));
    compile(&["-fPIC".as_ref(), "-c".as_ref(), probe_c.as_ref()], &probe)?;

    // Absolute, so that a name that starts with `-` or `@` is still a file to the compiler.
    let file = path::absolute(source)?;
    let mut args: Vec<&OsStr> = vec![probe.as_ref(), file.as_ref()];
    args.extend(flags.iter().map(OsString::as_os_str));
    compile(&args, &own)
        .with_context(|| format!("{} does not build with its own functions", source.display()))?;
    // `-x none` ends any `-x` among the user's flags.
    args.extend(["-include".as_ref(), header.as_os_str(), "-x".as_ref(), "none".as_ref()]);
    args.push(archive.as_ref());
    compile(&args, &rust)
        .with_context(|| format!("{} does not build with the library", source.display()))?;
    Ok([own, rust])
}

fn compile(args: &[&OsStr], output: &Path) -> Result<()> {
    let cc = env::var("CC").unwrap_or_default();
    let words = shlex::split(&cc).with_context(|| format!("CC has an unclosed quote: {cc}"))?;
    let compiler = words.first().map_or("cc", String::as_str);
    let status = Command::new(compiler)
        .args(words.iter().skip(1))
        .args(args)
        .arg("-o")
        .arg(output)
        .stdout(io::stderr())
        .status()
        .with_context(|| format!("cannot run the C compiler `{compiler}`; set CC to one"))?;
    ensure!(status.success(), "`{compiler}` failed ({status})");
    ensure!(output.is_file(), "`{compiler}` wrote no program");
    Ok(())
}

/// `RINGMAZE_ARCHIVE`, or where `cargo build` or `make install` puts it relative to the command.
fn find_archive() -> Result<PathBuf> {
    let command = env::current_exe()?;
    let places = match env::var_os("RINGMAZE_ARCHIVE") {
        Some(named) => vec![path::absolute(named)?],
        None => ["libringmaze.a", "../lib/libringmaze.a"]
            .map(|place| command.with_file_name(place))
            .into(),
    };
    let found = places.iter().find(|place| place.is_file()).cloned();
    found.with_context(|| {
        format!(
            "cannot find libringmaze.a (looked for {places:?}). In ringmaze's source folder, run \
             `cargo build --release` and set RINGMAZE_ARCHIVE to target/release/libringmaze.a \
             there, or run `make install`"
        )
    })
}
