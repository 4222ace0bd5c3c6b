//! Runs the command as a user would, on a program in a folder of its own.
#![allow(dead_code)] // Each test file takes a part.

use crate::common::ARCHIVE;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub const COMMAND: &str = env!("CARGO_BIN_EXE_ringmaze");
/// A name that only survives if no shell and no C string ever sees it.
pub const NAME: &str = "my $(maze); 'a' \"b\".c";

pub struct Folder {
    files: TempDir,
    pub temporary: TempDir,
}

#[derive(Debug)]
pub struct Answer {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(source: impl AsRef<[u8]>) -> Self {
        let [files, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let folder = Self { files, temporary };
        folder.write(NAME, source);
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.files.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn command(&self, verb: &str, args: &[&str]) -> Command {
        let mut command = Command::new(COMMAND);
        command.args([verb, NAME]).args(args).current_dir(&self.files);
        command.env("RINGMAZE_ARCHIVE", &*ARCHIVE).env("TMPDIR", self.temporary.path());
        command
    }

    /// Runs `command`, which must leave nothing behind.
    pub fn answer(&self, command: &mut Command) -> Answer {
        let count = |folder: &TempDir| fs::read_dir(folder).unwrap().count();
        let before = count(&self.files);
        let output = command.output().unwrap();
        assert_eq!((count(&self.files), count(&self.temporary)), (before, 0), "files were left");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Answer { status: output.status.code(), stdout, stderr }
    }

    pub fn run(&self, verb: &str, args: &[&str]) -> Answer {
        self.answer(&mut self.command(verb, args))
    }
}

impl Answer {
    /// Checks the status, a phrase, and that only status 0 comes with "identical".
    #[track_caller]
    pub fn expect(self, status: i32, phrase: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{said}");
        assert!(said.contains(phrase), "no {phrase:?} in: {said}");
        assert_eq!(said.contains("The runs are identical"), status == 0, "{said}");
        self
    }
}
