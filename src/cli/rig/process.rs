//! Runs a child and all that it starts within limits, and stops them on Ctrl-C.

use super::signals::check_interrupt;
use anyhow::Result;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::ErrorKind::ExecutableFileBusy;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, thread};

/// How often a running child is checked against its limits.
const TICK: Duration = Duration::from_millis(4);
/// How long a linker may take to let go of its output.
const LINKER_EXIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It exited, or died of a signal.
    Ended(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

impl Ending {
    /// Whether it met a trap instruction, which is how a failed bounds check ends a program.
    pub fn is_trap(self) -> bool {
        let Self::Ended(status) = self else { return false };
        #[cfg(unix)]
        let cause = std::os::unix::process::ExitStatusExt::signal(&status);
        #[cfg(unix)]
        let traps = [libc::SIGILL, libc::SIGTRAP];
        // STATUS_ILLEGAL_INSTRUCTION and STATUS_BREAKPOINT.
        #[cfg(not(unix))]
        let (cause, traps) = (status.code(), [0xC000_001D, 0x8000_0003].map(u32::cast_signed));
        cause.is_some_and(|cause| traps.contains(&cause))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ended(status) => status.fmt(f),
            Self::OutOfTime => f.write_str("still running when its time was up"),
            Self::TooMuchOutput => f.write_str("still printing at the limit on output"),
        }
    }
}

/// Runs `command` until it ends, `time` is up, or `too_much_output` says so.
pub fn run(command: Command, time: Duration, too_much_output: impl Fn() -> bool) -> Result<Ending> {
    let start = Instant::now();
    let mut group = Group::spawn(command)?;
    loop {
        // Most runs take a millisecond, so the wait starts short and grows with the run.
        thread::sleep((start.elapsed() / 8).clamp(TICK / 64, TICK));
        let status = group.0.inner_mut().try_wait()?;
        check_interrupt()?;
        if let Some(status) = status {
            return Ok(Ending::Ended(status));
        } else if start.elapsed() > time {
            return Ok(Ending::OutOfTime);
        } else if start.elapsed() > TICK && too_much_output() {
            return Ok(Ending::TooMuchOutput);
        }
    }
}

/// A child and its descendants. Dropping this stops them all.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn spawn(command: Command) -> Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        // mold returns while a process of its own still has the new program open for writing.
        let start = Instant::now();
        loop {
            match command.spawn() {
                Err(error)
                    if error.kind() == ExecutableFileBusy && start.elapsed() < LINKER_EXIT =>
                {
                    thread::sleep(TICK);
                }
                child => return Ok(Self(child?)),
            }
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // An error means that they have already ended.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::fs::{self, File};

    #[test]
    fn a_program_that_is_still_open_for_writing_is_waited_for() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("true");
        fs::copy("/bin/true", &program).unwrap();
        let writer = File::options().append(true).open(&program).unwrap();
        thread::spawn(move || {
            thread::sleep(10 * TICK);
            drop(writer);
        });
        let ending = run(Command::new(program), Duration::MAX, || false).unwrap();
        assert_eq!(ending, Ending::Ended(ExitStatus::default()));
    }
}
