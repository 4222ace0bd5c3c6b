//! Writes the file that `--image` names, and harms no other.

use crate::output::escaped;
use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

/// Refuses a name that a picture could not be written to, or should not.
pub fn check(image: &Path) -> Result<()> {
    let name = escaped(image.display());
    ensure!(
        image != "-",
        "--image needs a file's name: a picture is not written to standard output"
    );
    let Ok(old) = fs::symlink_metadata(image) else {
        ensure!(folder(image).is_dir(), "cannot write {name}: its folder does not exist");
        return Ok(());
    };
    ensure!(!old.is_symlink(), "{name} is a link: not followed, and not overwritten");
    ensure!(!old.is_dir(), "cannot write {name}: it is a folder");
    ensure!(!old.permissions().readonly(), "{name} is read-only: not overwritten");
    let is_png = image.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(is_png || old.len() == 0, "{name} exists and is not a .png: not overwritten");
    Ok(())
}

/// By the file's identity, so that a link or a redirection hides nothing.
pub fn is_input(image: &Path, file: &Path) -> bool {
    let input = || if file == "-" { Handle::stdin() } else { Handle::from_path(file) };
    // Only regular files are opened: a named pipe would block.
    image.is_file()
        && (file == "-" || file.is_file())
        && input().is_ok_and(|input| Handle::from_path(image).is_ok_and(|image| image == input))
}

/// An old file stays whole until the new one is.
pub fn write(image: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    check(image)?;
    let fill = |file: &File| -> Result<()> {
        let mut out = BufWriter::new(file);
        contents(&mut out)?;
        Ok(out.flush()?)
    };
    let replace = || -> Result<()> {
        let old = fs::metadata(image).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A pipe or a device has nothing to lose, and must stay what it is.
            return fill(&File::create(image)?);
        }
        // A temporary file of the usual kind could be read only by its owner.
        let new = tempfile::Builder::new().make_in(folder(image), |path| File::create_new(path))?;
        fill(new.as_file())?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.as_file().sync_all()?;
        new.persist(image)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", escaped(image.display())))
}

fn folder(image: &Path) -> &Path {
    image.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
