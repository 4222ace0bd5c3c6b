//! Cuts an object down to a few exports and the code that they reach.

use super::tools::{Result, Tools, run};
use std::path::Path;

/// Parts of the names of the targets whose objects are not ELF.
const NOT_ELF: &[&str] = &["-windows-", "-uefi", "-cygwin", "-apple-", "-aix", "wasm"];

/// An error unless the linker is one whose `-r --gc-sections` is known to give a sound object.
/// gold refuses those flags, and mold can accept them and write a corrupt one.
pub fn check_tools(tools: &Tools) -> Result {
    if tools.targets(NOT_ELF) {
        return Err(format!("the objects of {} are not ELF", tools.target).into());
    }
    let version = run(tools.ld().arg("--version"))?;
    let version = version.lines().next().unwrap_or_default();
    if version.starts_with("GNU ld ") || version.split(' ').any(|word| word == "LLD") {
        return Ok(());
    }
    Err(format!("the linker is \"{version}\", and trimming needs GNU ld (LD=ld.bfd) or LLD").into())
}

/// Writes `member`, with `exports` from the archive `whole`. Every other symbol in it is local.
pub fn write_member(tools: &Tools, whole: &Path, exports: &[String], member: &Path) -> Result {
    let each = |flag| exports.iter().flat_map(move |export| [flag, export.as_str()]);
    let mut ld = tools.ld();
    if tools.targets(&["86-unknown-linux", "x86_64-unknown-linux"]) {
        // One object without this note takes the shadow stack from a whole program. Our code
        // returns only to its callers. CET's other half, IBT, takes a flag of nightly Rust's.
        ld.args(["-z", "shstk"]);
    }
    run(ld.args(["-r", "--gc-sections"]).args(each("-u")).arg(whole).arg("-o").arg(member))?;
    run(tools.objcopy().args(each("-G")).arg(member))?;

    let mut strip = tools.objcopy();
    strip.args(["--strip-unneeded", "-R", ".llvmbc", "-R", ".llvmcmd"]);
    if tools.targets(&["-none"]) {
        // GNU ld warns if only some objects have this note, and C for bare metal has none.
        strip.args(["-R", ".note.GNU-stack"]);
    }
    run(strip.arg(member)).map(drop)
}
