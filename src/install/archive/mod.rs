//! Builds the archive that C programs link, which has no Rust runtime. `build.rs` does so for the
//! command to embed, and `make_lib.rs` for the Makefile. Both run in the project's root.

mod compile;
mod index;
mod tools;
mod trim;

use compile::{DROPIN, SEARCH};
use std::fs;
use std::path::{self, Path, PathBuf};
pub use tools::Result;
use tools::{Tools, run};

/// Writes `archive` for `target`, or else for this machine. Work files go in `folder`.
///
/// If the archive had to be left untrimmed, returns a warning that says why, on one line.
pub fn build(target: Option<&str>, folder: &Path, archive: &Path) -> Result<Option<String>> {
    let (tools, folder) = (&Tools::new(target)?, &path::absolute(folder)?);
    compile::write_package(folder)?;
    let (dropin, search) =
        (compile::half(tools, folder, DROPIN)?, compile::half(tools, folder, SEARCH)?);

    // Only a finished archive gets the final name.
    let draft = &folder.join("draft.a");
    let warning = match write_trimmed(tools, folder, [&dropin, &search], draft) {
        Ok(()) => None,
        Err(reason) => {
            let members = [
                extract(tools, folder, &dropin, DROPIN)?,
                extract(tools, folder, &search, SEARCH)?,
            ];
            write(tools, &members, draft)?;
            Some(format!(
                "the archive works, but is not trimmed: {reason}. To leave out what a program does \
                 not call, link it with --gc-sections, -dead_strip or /OPT:REF"
            ))
        }
    };
    fs::copy(draft, archive)?;
    Ok(warning)
}

/// Gives each function of the search API a member of its own, so that a program links only what it
/// calls, whatever its linker flags. The drop-in's functions share their state, and so one member.
fn write_trimmed(tools: &Tools, folder: &Path, halves: [&Path; 2], archive: &Path) -> Result {
    trim::check_tools(tools)?;
    let [dropin, search] = halves;
    let mut wanted = vec![(DROPIN.to_owned(), dropin, index::exports(dropin)?)];
    for export in index::exports(search)? {
        wanted.push((export.clone(), search, vec![export]));
    }

    let mut members = Vec::new();
    for (name, whole, exports) in &wanted {
        let member = folder.join(format!("{name}.o"));
        trim::write_member(tools, whole, exports, &member)?;
        members.push(member);
    }
    write(tools, &members, archive)?;

    // `ar` has read each member to index it, as a linker will.
    let expected = wanted.into_iter().map(|(_, _, exports)| exports);
    if !index::symbols_by_member(archive)?.into_iter().eq(expected) {
        return Err("a trimmed member did not define exactly its exports".into());
    }
    Ok(())
}

/// Takes the one object with all our code out of Cargo's archive `whole`, which needs no linker.
fn extract(tools: &Tools, folder: &Path, whole: &Path, name: &str) -> Result<PathBuf> {
    let names = run(tools.ar().arg("t").arg(whole))?;
    let ours = names.lines().find(|name| name.starts_with("ringmaze"));
    let ours = ours.ok_or("Cargo's archive is empty")?;
    // Not `ar p`: on Windows, that changes the bytes which look like line ends.
    run(tools.ar().arg("x").arg(whole).arg(ours).current_dir(folder))?;
    let member = folder.join(format!("{name}.o"));
    fs::rename(folder.join(ours), &member)?;
    Ok(member)
}

fn write(tools: &Tools, members: &[PathBuf], archive: &Path) -> Result {
    // `ar` would add to an old archive.
    if archive.exists() {
        fs::remove_file(archive)?;
    }
    run(tools.ar().arg("rcs").arg(archive).args(members)).map(drop)
}
