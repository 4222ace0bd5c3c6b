//! Builds a program with its own functions and with the library's.

use crate::program::{Probed, explain, mentions};
use crate::rig::{Rig, TRAP_BOUNDS};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs};

/// What to do about a program that calls the library by itself.
pub const BINDS_BY_HAND: &str = "nothing was compared: the program binds the library by hand or \
    through your flags, so it has no build on its own functions. Compare the version from before \
    that change, with its function bodies and without RINGMAZE_BIND() or the library's flags";

/// The context of a compile error that only the library's header brings about.
#[derive(Debug)]
pub struct NotWithLibrary(PathBuf);

impl fmt::Display for NotWithLibrary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} does not build with the library", self.0.display())
    }
}

pub struct Builds<'a> {
    pub rig: &'a Rig<'a>,
    /// With the program's own functions.
    pub own: PathBuf,
    /// With the library's.
    pub rust: PathBuf,
    /// The name of the maze's array, if the library is given one.
    pub maze: Option<String>,
    probed: Probed<'a>,
    checked: OnceLock<Option<PathBuf>>,
}

impl<'a> Builds<'a> {
    /// `fit` is the header of the program's dialect, if it has one.
    pub fn new(rig: &'a Rig, fit: Option<&Path>) -> Result<Self> {
        let maze = fit.map_or(Ok(Some("maze".into())), |header| maze_name(rig, header))?;
        let probed = Probed::new(rig, "compared", &rig.source.program, maze.as_deref(), "")?;
        let plain = rig.folder().join("ringmaze_dropin.h");
        let (own, rust) = rayon::join(
            || probed.cc("own", &[])?.program("own"),
            || {
                let cc = probed.cc("rust", &["-DWITH_LIBRARY"])?.arg("-I").arg(rig.folder());
                // `-x none` ends any `-x` among the user's flags.
                let cc = cc.arg("-include").file(fit.unwrap_or(&plain))?.args(["-x", "none"]);
                cc.arg(&rig.archive).program("rust")
            },
        );
        match (own, rust) {
            (Ok(own), Ok(rust)) => {
                Ok(Self { rig, own, rust, maze, probed, checked: OnceLock::new() })
            }
            (_, Err(error)) | (Err(error), _) => {
                Err(explain(rig, error, BINDS_BY_HAND, NotWithLibrary(rig.source.program.clone())))
            }
        }
    }

    /// The program's own functions again, but with a trap on any index outside its array. Built
    /// when first asked for, if the compiler can.
    pub fn checked(&self) -> Option<&Path> {
        let build = || {
            let cc = self.probed.cc("checked", &["-DUNBUFFERED"])?;
            // Unoptimized, Clang lets a struct be copied to just past the end of an array.
            let cc = cc.args(self.rig.is_clang.then_some("-O1"));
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

fn maze_name(rig: &Rig, header: &Path) -> Result<Option<String>> {
    let unreadable = || format!("cannot read {}", header.display());
    let text = fs::read(header).with_context(unreadable)?;
    // A refused `fit > prog.fit.h` leaves an empty file.
    ensure!(
        mentions(&text, "include"),
        "{} is not a header from `ringmaze fit`: it does not include ringmaze_dialect.h",
        header.display()
    );
    let mut macros =
        rig.cc().arg(rig.write("fit_macros.c", text)?).macros().with_context(unreadable)?;
    let name = macros.remove("RINGMAZE_MAZE").unwrap_or("maze".into());
    Ok((!macros.contains_key("RINGMAZE_NO_MAZE")).then_some(name))
}
