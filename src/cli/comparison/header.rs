//! The header that is put before each file of the library's build, and the globals that it binds.

use crate::program::{binds_by_hand, mentions};
use crate::rig::Rig;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Header {
    /// `None` if the program includes the library's headers itself.
    pub path: Option<PathBuf>,
    pub maze: String,
    pub queue: String,
}

impl Header {
    /// `fit` is the header of the program's dialect, if it has one. Only a program that `may_bind`
    /// can include the library's headers itself.
    pub fn choose(rig: &Rig, fit: Option<&Path>, may_bind: bool) -> Result<Self> {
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
        let maze =
            macros.remove("RINGMAZE_MAZE").filter(|_| !macros.contains_key("RINGMAZE_NO_MAZE"));
        Ok(Self {
            path: fit.map(PathBuf::from).or(plain),
            maze: maze.unwrap_or("maze".into()),
            queue: macros.remove("RINGMAZE_QUEUE").unwrap_or("queue".into()),
        })
    }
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
