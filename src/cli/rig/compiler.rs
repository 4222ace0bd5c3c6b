//! Calls to the C compiler.

use super::{Ending, Rig, Source, extension, flags, run};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fmt, fs};
use tempfile::NamedTempFile;

/// The compiler ran, and rejected its input with these words.
#[derive(Debug)]
pub struct Rejected(pub String);

impl Rejected {
    /// The first complaint, without its place.
    pub fn first_error(&self) -> &str {
        let error = self.0.lines().find_map(|line| Some(line.split_once("error: ")?.1));
        error.or(self.0.lines().next()).unwrap_or_default()
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the compiler says\n{}", self.0.trim_end())
    }
}

impl std::error::Error for Rejected {}

pub(super) fn words() -> Result<Vec<String>> {
    let cc = env::var("CC").unwrap_or_default();
    // MinGW installs no `cc`, and a backslash there is part of a path.
    let (usual, escaped) =
        if cfg!(windows) { ("gcc", cc.replace('\\', "/")) } else { ("cc", cc.clone()) };
    let words =
        shlex::split(&escaped).with_context(|| format!("CC has an unclosed quote: {cc}"))?;
    Ok(if words.is_empty() { vec![usual.into()] } else { words })
}

/// A command line for the compiler, being put together.
pub struct Compile<'a> {
    rig: &'a Rig<'a>,
    args: Vec<OsString>,
}

impl Rig<'_> {
    pub fn cc(&self) -> Compile<'_> {
        Compile { rig: self, args: Vec::new() }.args(&self.compiler[1..])
    }

    /// Compiles C of our own, which neither the program's flags nor a sanitizer in `CC` is meant
    /// for.
    pub fn support(&self, name: &str, text: &str, flags: &[impl AsRef<OsStr>]) -> Result<PathBuf> {
        let file = self.write(&format!("{name}.c"), text)?;
        self.cc()
            .uninstrumented()
            .args(["-x", "c", "-w", "-pipe"])
            .args(cfg!(unix).then_some("-fPIC"))
            .args(flags)
            .arg(file)
            .object(name)
    }

    /// Builds the program as its author would. The error says that the fault is not ours.
    pub fn build_untouched(&self) -> Result<PathBuf> {
        let Source { program, flags } = self.source;
        let built = self.cc().file(program)?.args(flags).program("untouched");
        built
            .with_context(|| format!("{} does not build with its own functions", program.display()))
    }

    /// Whether the user's own build takes the program for C++.
    pub fn is_cpp(&self) -> bool {
        let cc = self.cc().args(self.source.split_flags().1);
        let empty = self.write(&format!("language.{}", extension(&self.source.program)), "");
        empty
            .and_then(|file| cc.arg(file).macros())
            .is_ok_and(|all| all.contains_key("__cplusplus"))
    }

    /// Fails if they show that the compiler cannot build the drop-in.
    pub(super) fn predefined_macros(&self) -> Result<HashMap<String, String>> {
        let macros = self.cc().arg(self.write("empty.c", "")?).macros();
        let name = &self.compiler[0];
        let needs = "running an unedited program on the library needs GCC or Clang";
        let macros = macros
            .map_err(|error| if error.is::<Rejected>() { error.context(needs) } else { error })?;
        let is_known = macros.contains_key("__GNUC__") || macros.contains_key("__clang__");
        ensure!(is_known, "{needs}, and `{name}` is neither; set CC to one");
        Ok(macros)
    }
}

impl Compile<'_> {
    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    /// Adds a user's file by its absolute path, so that a name like `-x.c` is still a file.
    pub fn file(self, file: &Path) -> Result<Self> {
        Ok(self.arg(path::absolute(file)?))
    }

    /// Drops those of the flags so far that only instrument or harden the code.
    pub fn uninstrumented(mut self) -> Self {
        self.args.retain(|flag| !flags::only_instruments(flag));
        self
    }

    /// Keeps `__FILE__` as in the user's own build, though `file` is given by its absolute path.
    pub fn naming_as_given(self, file: &Path) -> Result<Self> {
        let mut map = OsString::from("-fmacro-prefix-map=");
        map.extend([path::absolute(file)?.as_os_str(), "=".as_ref(), file.as_os_str()]);
        // The flag has no way to escape a further `=`.
        let is_clear = map.as_encoded_bytes().iter().filter(|&&byte| byte == b'=').count() == 2;
        let is_known = self.rig.maps_paths;
        Ok(self.args((is_known && is_clear).then_some(map)))
    }

    /// The macros that are defined at the end of the input, by name.
    pub fn macros(self) -> Result<HashMap<String, String>> {
        let folder = self.rig.folder();
        let text = fs::read(self.args(["-E", "-dM", "-I"]).arg(folder).output("macros.txt")?)?;
        let text = String::from_utf8_lossy(&text);
        let definitions = text.lines().filter_map(|line| line.strip_prefix("#define "));
        let pairs = definitions.map(|line| line.split_once(' ').unwrap_or((line, "")));
        Ok(pairs.map(|(name, value)| (name.into(), value.trim().into())).collect())
    }

    pub fn object(self, name: &str) -> Result<PathBuf> {
        self.arg("-c").output(&format!("{name}.o"))
    }

    pub fn program(self, name: &str) -> Result<PathBuf> {
        self.output(&format!("{name}{EXE_SUFFIX}"))
    }

    /// Runs the compiler. If it fails, the error is a [`Rejected`].
    pub fn output(self, name: &str) -> Result<PathBuf> {
        let (compiler, output) = (&self.rig.compiler[0], self.rig.folder().join(name));
        let log = NamedTempFile::new_in(self.rig.folder())?;
        let (stdout, stderr) = (log.as_file().try_clone()?, log.as_file().try_clone()?);
        let mut command = Command::new(compiler);
        command.args(self.args.iter().filter(|flag| !flags::only_profiles(flag)));
        command.arg("-o").arg(&output).stdin(Stdio::null()).stdout(stdout).stderr(stderr);
        // A compiler that is stopped half way leaves its temporary files.
        command.env("TMPDIR", self.rig.folder());
        let ending = run(command, Duration::MAX, || false)
            .with_context(|| format!("cannot run the C compiler `{compiler}`; set CC to one"))?;
        let words = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
        ensure!(matches!(ending, Ending::Ended(status) if status.success()), Rejected(words));
        ensure!(output.is_file(), "`{compiler}` wrote no program");
        Ok(output)
    }
}
