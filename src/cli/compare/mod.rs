//! `ringmaze compare`: runs a program on its own functions and on the library's, side by side.

mod build;

use anyhow::{Context, Result, bail, ensure};
use ringmaze::legacy::FRAME_END;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

#[derive(clap::Args)]
pub struct Args {
    /// The C file with `main`
    #[arg(value_name = "PROGRAM.c")]
    program: PathBuf,
    /// Give both runs this file as standard input [default: no input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Stop both runs after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    timeout: u32,
    /// Compiler flags and further source files, for both builds. CC names the compiler
    #[arg(last = true)]
    flags: Vec<OsString>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let scratch = tempfile::tempdir()?;
    let [own, rust] = build::both(&args.program, &args.flags, scratch.path())?;
    let mut own = Run::start(&own, args.input.as_deref())?;
    let mut rust = Run::start(&rust, args.input.as_deref())?;

    let deadline = Instant::now() + Duration::from_secs(args.timeout.into());
    let left = || deadline.saturating_duration_since(Instant::now());
    let overdue = || {
        let seconds = args.timeout;
        format!("stopped the program: it did not end within {seconds} s (see --timeout)")
    };
    // Comparing as they print takes no memory or disk, however much they print.
    let (sender, receiver) = mpsc::channel();
    let streams = [own.stdout()?, rust.stdout()?];
    thread::spawn(move || sender.send(compare(streams)));
    let frames = match receiver.recv_timeout(left()).ok().with_context(overdue)?? {
        Outputs::Same { frames } => frames,
        Outputs::Differ(report) => {
            writeln!(out, "{report}")?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let [own_status, status]: [ExitStatus; 2] = [
        own.child.wait_timeout(left())?.with_context(overdue)?,
        rust.child.wait_timeout(left())?.with_context(overdue)?,
    ];
    if own_status != status {
        writeln!(out, "The runs print the same, but end differently:")?;
        writeln!(out, "  C:    {own_status}\n  Rust: {status}")?;
        return Ok(ExitCode::FAILURE);
    }

    let (Some(own_calls), Some(calls)) = (own.library_calls(), rust.library_calls()) else {
        bail!("both runs ended abruptly ({status}), leaving no proof that the Rust functions ran");
    };
    ensure!(own_calls == 0, "nothing was compared: both builds use the library; see your flags");
    ensure!(
        calls > 0,
        "nothing was compared: the run ({status}) never called the Rust enqueue, dequeue, visit \
         or print_maze"
    );
    writeln!(out, "The runs are identical: {frames} frames, {status}, {calls} calls into Rust.")?;
    Ok(ExitCode::SUCCESS)
}

/// A running build, in an empty folder of its own. Dropping it stops the program.
struct Run {
    child: Child,
    calls_file: PathBuf,
}

impl Run {
    fn start(program: &Path, input: Option<&Path>) -> Result<Self> {
        let (folder, calls_file) = (program.with_extension("d"), program.with_extension("calls"));
        fs::create_dir(&folder)?;
        let stdin = match input {
            Some(path) => {
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
            }
            None => Stdio::null(),
        };
        let child = Command::new(program)
            .arg0("program")
            .current_dir(folder)
            .env("RINGMAZE_CALLS_FILE", &calls_file)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot run the compiled program")?;
        Ok(Self { child, calls_file })
    }

    fn stdout(&mut self) -> Result<impl BufRead + use<>> {
        Ok(BufReader::new(self.child.stdout.take().context("no pipe")?))
    }

    /// What probe.c recorded, if the program lived to run it.
    fn library_calls(&self) -> Option<u64> {
        fs::read_to_string(&self.calls_file).ok()?.parse().ok()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // An error means that it has already ended.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

enum Outputs {
    Same { frames: u64 },
    Differ(String),
}

fn compare(mut streams: [impl BufRead; 2]) -> io::Result<Outputs> {
    /// A longer line is compared, and shown, in pieces.
    const PIECE: u64 = 100;
    let mut pieces: [Vec<u8>; 2] = Default::default();
    let (mut frames, mut line, mut line_in_frame, mut column) = (0u64, 1u64, 1u64, 1usize);
    loop {
        for (stream, piece) in streams.iter_mut().zip(&mut pieces) {
            piece.clear();
            stream.take(PIECE).read_until(b'\n', piece)?;
        }
        let [own, rust] = &pieces;
        if own != rust {
            column += own.iter().zip(rust).take_while(|(a, b)| a == b).count();
            let [own, rust] = pieces.map(|piece| match &piece[..] {
                [] => "(end of output)".to_owned(),
                text => format!("\"{}\"", text.escape_ascii()),
            });
            return Ok(Outputs::Differ(format!(
                "The runs differ in frame {}, line {line_in_frame} (line {line} of the output), \
                 column {column}:\n  C:    {own}\n  Rust: {rust}",
                frames + 1
            )));
        }
        match own.last() {
            None => return Ok(Outputs::Same { frames }),
            Some(b'\n') => (line, line_in_frame, column) = (line + 1, line_in_frame + 1, 1),
            Some(_) => column += own.len(),
        }
        if own == FRAME_END {
            (frames, line_in_frame) = (frames + 1, 1);
        }
    }
}
