//! Puts the library where a compiler can find it.

use crate::carried::{ARCHIVE, HEADERS};
use anyhow::{Context, Result, ensure};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

/// Writes the headers into `folder`, and returns the archive to link: `RINGMAZE_ARCHIVE`, or else
/// the command's own.
pub(super) fn unpack(folder: &Path) -> Result<PathBuf> {
    let write = |name: &str, contents: &[u8]| -> Result<PathBuf> {
        let path = folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    };
    for (name, text) in HEADERS {
        write(name, text.as_bytes())?;
    }
    let Some(named) = env::var_os("RINGMAZE_ARCHIVE").filter(|named| !named.is_empty()) else {
        return write("libringmaze.a", ARCHIVE);
    };
    ensure!(
        Path::new(&named).is_file(),
        "RINGMAZE_ARCHIVE is {}, which is not a file: unset it to use the command's own \
         libringmaze.a",
        named.display()
    );
    Ok(path::absolute(named)?)
}
