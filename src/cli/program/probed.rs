//! Builds a program with probe.c, so that it can be run on any maze.

use crate::rig::{Compile, Rig, Source};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// One of a program's files, followed by C that shows probe.c where its maze is.
pub struct Probed<'a> {
    rig: &'a Rig<'a>,
    file: PathBuf,
    wrapper: PathBuf,
}

impl<'a> Probed<'a> {
    /// `maze` names an array that `file` declares. `tail` is more C, which sees all that `file` does.
    /// A `file` that is none of the program's stands in for the first.
    pub fn new(
        rig: &'a Rig,
        name: &str,
        file: &Path,
        maze: Option<&str>,
        tail: &str,
    ) -> Result<Self> {
        let wrapper = rig.wrap(name, file, &(maze_in_view(maze) + tail))?;
        Ok(Self { rig, file: file.into(), wrapper })
    }

    /// The command that builds it with the user's flags. `probe_flags` are for probe.c alone.
    pub fn cc(&self, name: &str, probe_flags: &[&str]) -> Result<Compile<'a>> {
        let probe =
            self.rig.support(&format!("{name}_probe"), include_str!("probe.c"), probe_flags)?;
        let Source { program, flags } = self.rig.source;
        let cc = self.rig.cc().arg(probe).arg(&self.wrapper).naming_as_given(&self.file)?;
        flags.iter().try_fold(cc, |cc, flag| match Path::new(flag) == self.file {
            true => cc.file(program)?.naming_as_given(program),
            false => Ok(cc.arg(flag)),
        })
    }
}

fn maze_in_view(name: Option<&str>) -> String {
    let fields = name.map_or("0, 0, 0".into(), |maze| {
        format!("(int *){maze}, sizeof {maze} / sizeof *{maze}, sizeof *{maze} / sizeof(int)")
    });
    format!(
        "struct ringmaze_probe_view {{ int *ringmaze_cells; int ringmaze_rows, ringmaze_cols; }};\n\
         extern const struct ringmaze_probe_view ringmaze_probe_maze;\n\
         const struct ringmaze_probe_view ringmaze_probe_maze = {{ {fields} }};\n"
    )
}
