//! `ringmaze library`: writes out the headers and the archive that the command carries.

use crate::carried::{ARCHIVE, HEADERS};
use crate::output::escaped;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Lists what was written, so that a later release knows which files it may replace.
const RECORD: &str = "lib/.ringmaze-written";
const RECORD_TITLE: &str = "Written by `ringmaze library`: CRC-32, size and name\n";

#[derive(clap::Args)]
pub struct Args {
    /// Gets include/ and lib/libringmaze.a. No file that this command did not write is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let headers = HEADERS.iter().map(|(name, text)| (format!("include/{name}"), text.as_bytes()));
    let files: Vec<_> = headers.chain([("lib/libringmaze.a".into(), ARCHIVE)]).collect();

    let record_path = folder.join(RECORD);
    let old_record = read(&record_path)?.unwrap_or(RECORD_TITLE.into());
    let old_record = String::from_utf8_lossy(&old_record);
    ensure!(old_record.starts_with(RECORD_TITLE), not_ours(&record_path));

    // Every file is checked before any is written.
    let mut due = Vec::new();
    for &(ref name, contents) in &files {
        let path = folder.join(name);
        match read(&path)? {
            Some(old) if old == contents => continue,
            Some(old) => ensure!(old_record.contains(&entry(name, &old)), not_ours(&path)),
            None => {}
        }
        due.push((path, entry(name, contents), contents));
    }

    // The record grows first, so that a run that is cut short disowns no file, old or new.
    if !due.is_empty() {
        let entries: String = due.iter().map(|(_, entry, _)| entry.as_str()).collect();
        write(&record_path, format!("{old_record}{entries}").as_bytes())?;
    }
    for (path, _, contents) in &due {
        write(path, contents)?;
    }
    let [include, archive] =
        ["include", "lib/libringmaze.a"].map(|name| escaped(folder.join(name).display()));
    writeln!(out, "The headers are in {include}, and the archive is {archive}")?;
    Ok(ExitCode::SUCCESS)
}

fn entry(name: &str, contents: &[u8]) -> String {
    format!("{:08x} {} {name}\n", crc32fast::hash(contents), contents.len())
}

fn not_ours(path: &Path) -> String {
    format!(
        "{} is not as `ringmaze library` wrote it, so nothing was written: remove it, or name \
         another folder",
        path.display()
    )
}

/// What is at `path`, if anything. This command writes only regular files.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let context = || format!("cannot read {}", path.display());
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => ensure!(other.with_context(context)?.is_file(), not_ours(path)),
    }
    fs::read(path).map(Some).with_context(context)
}

/// An old file stays whole until the new one is.
fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let replace = || -> Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // A temporary file of the usual kind could be read only by its owner.
        let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        new.write_all(contents)?;
        new.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
