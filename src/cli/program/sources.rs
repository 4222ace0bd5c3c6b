//! Compiles a program's source files for experiments, and asks the compiler about their types.

use crate::rig::{Rejected, Rig};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// After the user's flags. Unoptimized, each function keeps its calls, branches and variables.
const FLAGS: [&str; 11] = [
    "-pipe",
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

/// Macros for questions. Each is valid for a variable of any type.
const QUESTIONS: &str = "
#define RINGMAZE_HAS_TYPE(x, ...) __builtin_types_compatible_p(__typeof__(x), __VA_ARGS__)
#define RINGMAZE_VALUE_TYPE(x) __typeof__(((void)0, x))
#define RINGMAZE_IS_ARRAY(x) !RINGMAZE_HAS_TYPE(x, RINGMAZE_VALUE_TYPE(x))
#define RINGMAZE_ITEM(x) (*__builtin_choose_expr(RINGMAZE_IS_ARRAY(x), x, (char *)0))
#define RINGMAZE_IS_STRUCT(x) (__builtin_classify_type(x) == 12)
";
/// Stands before the answers, so that they can be found in an object file of any format.
const ANSWERS_FOLLOW: [u32; 3] = [0x7269_6E67, 0x6D61_7A65, 0x0F3F_213D];

#[derive(Clone)]
pub struct Sources<'a> {
    pub rig: &'a Rig<'a>,
    /// A file's place in this list is its *unit*.
    pub files: Vec<&'a Path>,
    /// The user's, without the source files.
    pub flags: Vec<&'a OsStr>,
}

impl<'a> Sources<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        Self { rig, files: rig.source.files(), flags: rig.source.split_flags().1 }
    }

    /// Whether the flags bring in objects, archives or assembly, whose symbols are not read.
    pub fn has_unread_code(&self) -> bool {
        let mut endings =
            self.flags.iter().filter_map(|flag| Path::new(flag).extension()?.to_str());
        endings.any(|ending| ["o", "a", "so", "s", "S", "cc", "cpp"].contains(&ending))
    }

    /// Compiles each file as C, between the two texts that `around` gives for its unit.
    pub fn compile(
        &self,
        name: &str,
        flags: &[&str],
        around: impl Fn(usize) -> [String; 2] + Sync,
    ) -> Result<Vec<PathBuf>> {
        let compile =
            |unit| self.compile_unit(&format!("{name}{unit}"), unit, "c", flags, around(unit));
        (0..self.files.len()).into_par_iter().map(compile).collect()
    }

    fn compile_unit(
        &self,
        name: &str,
        unit: usize,
        language: &str,
        flags: &[&str],
        around: [String; 2],
    ) -> Result<PathBuf> {
        let wrapper = self.rig.wrap(name, self.files[unit], around)?;
        let cc = self.rig.cc().args(["-x", language]).arg(wrapper).args(["-x", "none"]);
        cc.args(&self.flags).uninstrumented().args(FLAGS).args(flags).object(name)
    }

    /// Links `ours` first, so that a write just past the program's last array misses its variables.
    /// The program's calls to each function `f` in `wrapped` go to its `__wrap_f`.
    pub fn link(
        &self,
        name: &str,
        ours: &Path,
        objects: &[PathBuf],
        wrapped: &str,
    ) -> Result<PathBuf> {
        let cc = self.rig.cc().arg(ours).args(objects).args(&self.flags).uninstrumented();
        let wraps = wrapped.split(' ').map(|function| format!("-Wl,--wrap={function}"));
        cc.arg("-w").args(wraps).program(name)
    }

    /// The values of constant expressions in C, each group at the end of the unit given with it.
    pub fn ask<const N: usize>(
        &self,
        questions: impl IntoIterator<Item = (usize, [String; N])>,
    ) -> Result<Vec<[usize; N]>> {
        let questions: Vec<_> = questions.into_iter().collect();
        let mut answers = Vec::new();
        for group in questions.chunk_by(|a, b| a.0 == b.0) {
            let list: Vec<String> = group.iter().flat_map(|(_, it)| it.clone()).collect();
            answers.extend(self.evaluate(group[0].0, "c", &list)?);
        }
        Ok(answers.as_chunks().0.to_vec())
    }

    /// The `sizeof` each of `objects` at the end of `unit`, in C or C++, if it declares them in
    /// full.
    pub fn sizes<const N: usize>(
        &self,
        unit: usize,
        objects: [&str; N],
    ) -> Result<Option<[usize; N]>> {
        match self.evaluate(unit, "none", &objects.map(|it| format!("sizeof {it}"))) {
            Err(error) if error.is::<Rejected>() => Ok(None),
            sizes => Ok(sizes?.try_into().ok()),
        }
    }

    fn evaluate(&self, unit: usize, language: &str, questions: &[String]) -> Result<Vec<usize>> {
        let list = [&ANSWERS_FOLLOW.map(|it| it.to_string())[..], questions]
            .concat()
            .join("),\n(unsigned)(");
        let tail = format!("{QUESTIONS}unsigned ringmaze_answers[] = {{({list})}};\n");
        let object =
            fs::read(self.compile_unit("answers", unit, language, &[], [String::new(), tail])?)?;
        let mark = ANSWERS_FOLLOW.map(u32::to_ne_bytes).concat();
        let start = memchr::memmem::find(&object, &mark);
        let start = start.context("the compiler left out an array that it was given")?;
        let answers = object[start + mark.len()..].as_chunks().0.iter().take(questions.len());
        Ok(answers.map(|&bytes| u32::from_ne_bytes(bytes) as usize).collect())
    }
}
