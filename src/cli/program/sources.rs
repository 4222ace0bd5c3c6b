//! Compiles a program's source files for experiments, and asks the compiler about their types.

use super::symbols::{self, Symbol};
use crate::rig::{Compile, Rejected, Rig};
use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};
use rayon::prelude::*;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// After the user's flags. Unoptimized, each function keeps its calls, branches and variables.
const FLAGS: [&str; 10] = [
    "-O0",
    "-g0",
    "-w",
    "-fno-lto",
    "-fvisibility=default",
    "-fno-stack-protector",
    "-ffunction-sections",
    "-fdata-sections",
    "-U_FORTIFY_SOURCE",
    "-Dmain=ringmaze_program_main",
];

/// Sends the program's calls to these functions through driver.c.
const WRAPPED: &str = "-Wl,--wrap=exit,--wrap=printf,--wrap=fprintf,--wrap=sprintf,--wrap=snprintf,\
    --wrap=vprintf,--wrap=vfprintf,--wrap=vsprintf,--wrap=vsnprintf";

/// Macros for questions. Each is valid for a variable of any type.
const QUESTIONS: &str = "
#define RINGMAZE_HAS_TYPE(x, ...) __builtin_types_compatible_p(__typeof__(x), __VA_ARGS__)
#define RINGMAZE_VALUE_TYPE(x) __typeof__(((void)0, x))
#define RINGMAZE_IS_ARRAY(x) !RINGMAZE_HAS_TYPE(x, RINGMAZE_VALUE_TYPE(x))
#define RINGMAZE_ITEM(x) (*__builtin_choose_expr(RINGMAZE_IS_ARRAY(x), x, (char *)0))
#define RINGMAZE_IS_STRUCT(x) (__builtin_classify_type(x) == 12)
";

pub struct Sources<'a> {
    pub rig: &'a Rig<'a>,
    pub files: Vec<&'a Path>,
    /// The user's, without the source files.
    pub flags: Vec<&'a OsString>,
}

impl<'a> Sources<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        Self { rig, files: rig.source.files(), flags: rig.source.split_flags().1 }
    }

    /// The command that compiles one file for experiments.
    pub fn cc(&self, file: &Path) -> Result<Compile<'_>> {
        let cc = self.rig.cc().args(["-x", "c"]).file(file)?.args(["-x", "none"]);
        Ok(cc.args(&self.flags).uninstrumented().args(FLAGS))
    }

    /// Whether the flags bring in objects, archives or assembly, whose symbols are not read.
    pub fn has_unread_code(&self) -> bool {
        let mut endings =
            self.flags.iter().filter_map(|flag| Path::new(flag).extension()?.to_str());
        endings.any(|ending| ["o", "a", "so", "s", "S", "cc", "cpp"].contains(&ending))
    }

    /// An object for each source file.
    pub fn compile(&self, name: &str, flags: &[&str]) -> Result<Vec<PathBuf>> {
        let compile =
            |(unit, file): (_, &&Path)| self.cc(file)?.args(flags).object(&format!("{name}{unit}"));
        self.files.par_iter().enumerate().map(compile).collect()
    }

    /// `driver` comes first, so that a write just past the program's last array misses it.
    pub fn link(&self, name: &str, driver: &Path, objects: &[PathBuf]) -> Result<PathBuf> {
        let cc = self.rig.cc().arg(driver).args(objects).args(&self.flags);
        cc.uninstrumented().args(["-w", "-Wl,--no-gc-sections", WRAPPED]).program(name)
    }

    /// Whether the file numbered `unit` declares `global`, with its size.
    pub fn declares(&self, unit: usize, global: &Symbol) -> Result<bool> {
        let tail = format!("const int ringmaze_size = sizeof {};\n", global.name);
        let wrapper = self.rig.wrap("declares", self.files[unit], &tail)?;
        match self.cc(&wrapper)?.object("declares") {
            Err(error) if error.is::<Rejected>() => Ok(false),
            built => built.and(Ok(true)),
        }
    }

    /// The values of `N` constant expressions about each symbol, in the file that defines it.
    pub fn ask<'s, const N: usize>(
        &self,
        subjects: &[&'s Symbol],
        questions: impl Fn(&Symbol) -> [String; N],
    ) -> Result<Vec<(&'s Symbol, [usize; N])>> {
        // A static local has a dot in its name, and cannot be named from outside its function.
        let symbols: Vec<_> = subjects.iter().filter(|symbol| !symbol.name.contains('.')).collect();
        let mut answers = Vec::new();
        for symbols in symbols.chunk_by(|a, b| a.unit() == b.unit()) {
            let list: Vec<_> = symbols.iter().flat_map(|symbol| questions(symbol)).collect();
            let tail =
                format!("{QUESTIONS}const int ringmaze_answers[] = {{{}}};\n", list.join(",\n"));
            let wrapper = self.rig.wrap("questions", self.files[symbols[0].unit()], &tail)?;
            let values = read_answers(&fs::read(self.cc(&wrapper)?.object("answers")?)?)?;
            let values = values.as_chunks().0.iter().copied();
            answers.extend(symbols.iter().map(|symbol| **symbol).zip(values));
        }
        Ok(answers)
    }
}

fn read_answers(object: &[u8]) -> Result<Vec<usize>> {
    let file = symbols::parse(object)?;
    let bytes = file.symbol_by_name("ringmaze_answers").and_then(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        section.data_range(symbol.address(), symbol.size()).ok()?
    });
    let ints = bytes.context("the compiler left out an array that it was given")?.as_chunks().0;
    Ok(ints.iter().map(|&int| u32::from_ne_bytes(int) as usize).collect())
}
