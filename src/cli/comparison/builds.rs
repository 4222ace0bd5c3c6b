//! Builds a program with its own functions and with the library's.

use super::probe;
use crate::program::{Role, Sources, Table, explain, mentions};
use crate::rig::TRAP_BOUNDS;
use anyhow::Result;
use object::{Object, ObjectSection};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs};

/// What to do about a program that calls the library by itself.
pub const BINDS_BY_HAND: &str = "nothing was compared: the program binds the library by hand or \
    through your flags, so it has no build on its own functions. Name the version from before that \
    change, with its function bodies and without RINGMAZE_BIND(), as --against OLD.c, and leave \
    out the library's flags";

/// The context of a compile error that only the library's header brings about.
#[derive(Debug)]
pub struct NotWithLibrary(PathBuf);

impl fmt::Display for NotWithLibrary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} does not build with the library", self.0.display())
    }
}

pub struct Builds<'a> {
    /// The program with its own functions. An old version may stand in for its first file.
    pub sources: Sources<'a>,
    /// The executable that is built from those.
    pub own: PathBuf,
    /// The one with the library's functions.
    pub rust: PathBuf,
    /// What is put before each file of that build, by `-include`.
    header: Option<PathBuf>,
    /// Where other mazes can be put.
    table: Option<Table>,
    checked: OnceLock<Option<PathBuf>>,
}

impl<'a> Builds<'a> {
    pub fn new(
        sources: Sources<'a>,
        header: Option<PathBuf>,
        table: Option<Table>,
    ) -> Result<Self> {
        let rig = sources.rig;
        let new = Sources { files: rig.source.files(), ..sources.clone() };
        let (own, rust) = rayon::join(
            || probe::cc(&sources, "own", table.as_ref(), &[])?.program("own"),
            || {
                let cc = probe::cc(&new, "rust", table.as_ref(), &["-DWITH_LIBRARY"])?;
                let mut cc = cc.arg("-I").arg(rig.folder());
                if let Some(header) = &header {
                    cc = cc.arg("-include").file(header)?;
                }
                // `-x none` ends any `-x` among the user's flags.
                cc.args(["-x", "none"]).arg(&rig.archive).program("rust")
            },
        );
        let not_with_library = NotWithLibrary(rig.source.program.clone());
        match (own, rust) {
            (Ok(own), Ok(rust)) => {
                Ok(Self { sources, own, rust, header, table, checked: OnceLock::new() })
            }
            (_, Err(error)) | (Err(error), _) if sources.files == new.files => {
                Err(explain(rig, error, BINDS_BY_HAND, not_with_library))
            }
            (Err(error), _) => {
                let old = sources.files[0].display();
                Err(error.context(format!("{old} does not build with its own functions")))
            }
            (_, Err(error)) => Err(error.context(not_with_library)),
        }
    }

    /// Builds both again at `-O0`, in the same files. An optimizer reads a `const` table while it
    /// compiles, so the program would not see all of another maze.
    pub fn unoptimized(&self) -> Result<Self> {
        let mut sources = self.sources.clone();
        sources.flags.push(OsStr::new("-O0"));
        Self::new(sources, self.header.clone(), self.table.clone())
    }

    /// Whether the new version makes a grid for `ringmaze_path` and the like. The library does not
    /// count those calls.
    pub fn uses_search_api(&self) -> Result<bool> {
        let image = fs::read(&self.rust)?;
        Ok(self.header.is_none()
            && ["ringmaze_new", "ringmaze_init"].iter().any(|it| mentions(&image, it)))
    }

    /// A function that ringmaze_dialect.h moves out of the library's way, and that can see so in
    /// its `__func__`.
    pub fn function_that_sees_its_new_name(&self) -> Result<Option<Role>> {
        let image = fs::read(&self.rust)?;
        let image = object::File::parse(&*image)?;
        let constants = image.section_by_name(".rodata").map(|it| it.data()).transpose()?;
        let name = |role: &Role| format!("ringmaze_own_{}", role.name());
        Ok(Role::ALL.into_iter().find(|role| mentions(constants.unwrap_or_default(), &name(role))))
    }

    /// The program's own functions again, but with a trap on any index outside its array. Built
    /// when first asked for, if the compiler can.
    pub fn checked(&self) -> Option<&Path> {
        let build = || {
            let cc = probe::cc(&self.sources, "checked", self.table.as_ref(), &["-DUNBUFFERED"])?;
            // Unoptimized, Clang lets a struct be copied to just past the end of an array.
            let cc = cc.args(self.sources.rig.is_clang.then_some("-O1"));
            cc.args(TRAP_BOUNDS).arg("-w").program("checked")
        };
        self.checked.get_or_init(|| build().ok()).as_deref()
    }

    /// Whether the program links a function that can send its standard output elsewhere.
    pub fn can_redirect(&self) -> Result<bool> {
        let program = fs::read(&self.own)?;
        Ok(["freopen", "dup2"].iter().any(|name| mentions(&program, name)))
    }
}
