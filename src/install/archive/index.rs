//! Reads the symbol index of an archive of ELF objects.

use super::tools::Result;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The index follows the archive's signature and its own member header.
const INDEX_START: usize = 8 + 60;

/// The exports that do not start with `ringmaze_`.
const ORIGINAL_NAMES: [&str; 4] = ["enqueue", "dequeue", "visit", "print_maze"];

/// The library's own functions in `archive`, sorted by name.
pub fn exports(archive: &Path) -> Result<Vec<String>> {
    let mut names = symbols_by_member(archive)?.concat();
    names.retain(|name| name.starts_with("ringmaze_") || ORIGINAL_NAMES.contains(&name.as_str()));
    names.sort();
    Ok(names)
}

/// For each member that defines global symbols, in the archive's order, their sorted names.
///
/// The index is a count, that many offsets of members, and that many names that end in NUL.
pub fn symbols_by_member(archive: &Path) -> Result<Vec<Vec<String>>> {
    let bytes = fs::read(archive)?;
    let split = || {
        let (count, rest) = bytes.get(INDEX_START..)?.split_first_chunk()?;
        rest.split_at_checked(4usize.checked_mul(u32::from_be_bytes(*count) as usize)?)
    };
    let (offsets, names) = split().ok_or("the archive has no symbol index")?;

    // Big-endian offsets sort as their bytes do.
    let mut members = BTreeMap::<&[u8], Vec<String>>::new();
    for (offset, name) in offsets.chunks(4).zip(names.split(|&byte| byte == 0)) {
        members.entry(offset).or_default().push(String::from_utf8_lossy(name).into());
    }
    members.values_mut().for_each(|names| names.sort());
    Ok(members.into_values().collect())
}
