//! Builds a program with its own functions and with the library's.

use crate::program::{Probed, Role, binds_by_hand, explain, mentions};
use crate::rig::{Rig, TRAP_BOUNDS};
use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};
use std::collections::HashMap;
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
    pub rig: &'a Rig<'a>,
    /// With the program's own functions.
    pub own: PathBuf,
    /// With the library's.
    pub rust: PathBuf,
    /// The name of the maze's array, if the library is given one.
    pub maze: Option<String>,
    /// What was put before each file of that build, by `-include`.
    pub header: Option<PathBuf>,
    probed: Probed<'a>,
    checked: OnceLock<Option<PathBuf>>,
}

impl<'a> Builds<'a> {
    /// `fit` is the header of the program's dialect, if it has one. `old` stands in for the
    /// program's first file in the build with its own functions.
    pub fn new(rig: &'a Rig, fit: Option<&Path>, old: Option<&Path>) -> Result<Self> {
        let (header, maze) = header_and_maze(rig, fit, old.is_some())?;
        let build = |file: &Path| {
            let probed = |name, file| Probed::new(rig, name, file, maze.as_deref(), "");
            let (new, probed) = (probed("new", file)?, probed("old", old.unwrap_or(file))?);
            let (own, rust) = rayon::join(
                || probed.cc("own", &[])?.program("own"),
                || {
                    let mut cc = new.cc("rust", &["-DWITH_LIBRARY"])?.arg("-I").arg(rig.folder());
                    if let Some(header) = &header {
                        cc = cc.arg("-include").file(header)?;
                    }
                    // `-x none` ends any `-x` among the user's flags.
                    cc.args(["-x", "none"]).arg(&rig.archive).program("rust")
                },
            );
            anyhow::Ok((own, rust, probed))
        };
        let mut built = build(&rig.source.program)?;
        // The maze may be out of the first file's sight.
        for file in rig.source.split_flags().0.into_iter().filter(|_| old.is_none()) {
            if built.0.is_ok() {
                break;
            }
            built = Some(build(file)?).filter(|other| other.0.is_ok()).unwrap_or(built);
        }
        let not_with_library = NotWithLibrary(rig.source.program.clone());
        match (built, old) {
            ((Ok(own), Ok(rust), probed), _) => {
                Ok(Self { rig, own, rust, maze, header, probed, checked: OnceLock::new() })
            }
            ((Err(error), ..), Some(old)) => {
                Err(error
                    .context(format!("{} does not build with its own functions", old.display())))
            }
            ((_, Err(error), _), Some(_)) => Err(error.context(not_with_library)),
            ((_, Err(error), _) | (Err(error), ..), None) => {
                Err(explain(rig, error, BINDS_BY_HAND, not_with_library))
            }
        }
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

/// The header to put before each file, and the name of the maze. Only a program that `may_bind`
/// can include the library's headers itself.
fn header_and_maze(
    rig: &Rig,
    fit: Option<&Path>,
    may_bind: bool,
) -> Result<(Option<PathBuf>, Option<String>)> {
    let mut macros = match fit {
        Some(header) => macros_of(rig, header)?,
        None if may_bind => {
            let cc = rig.cc().file(&rig.source.program)?.args(rig.source.split_flags().1);
            // The build will say what is wrong.
            cc.macros().unwrap_or_default()
        }
        None => HashMap::new(),
    };
    // One that includes them is built as it stands, so that a forgotten RINGMAZE_BIND() shows.
    let binds = may_bind && binds_by_hand(rig) || macros.contains_key("RINGMAZE_BIND()");
    let plain = (!binds).then(|| rig.folder().join("ringmaze_dropin.h"));
    let maze = macros.remove("RINGMAZE_MAZE").unwrap_or("maze".into());
    Ok((
        fit.map(PathBuf::from).or(plain),
        (!macros.contains_key("RINGMAZE_NO_MAZE")).then_some(maze),
    ))
}

fn macros_of(rig: &Rig, header: &Path) -> Result<HashMap<String, String>> {
    let unreadable = || format!("cannot read {}", header.display());
    let text = fs::read(header).with_context(unreadable)?;
    // A refused `fit > prog.fit.h` leaves an empty file.
    ensure!(
        mentions(&text, "include"),
        "{} is not a header from `ringmaze fit`: it does not include ringmaze_dialect.h",
        header.display()
    );
    rig.cc().arg(rig.write("fit_macros.c", text)?).macros().with_context(unreadable)
}
