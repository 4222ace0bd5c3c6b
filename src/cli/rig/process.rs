//! Runs a child and all that it starts within limits, and stops them on Ctrl-C.

use anyhow::Result;
use command_group::{CommandGroup, GroupChild};
use std::fmt;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// How often a running child is checked against its limits.
const TICK: Duration = Duration::from_millis(4);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error that unwinds a command after Ctrl-C or SIGTERM, so that it cleans up on its way out.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub(super) fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

/// Fails with [`Interrupted`] after Ctrl-C. For long work that starts no child.
pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}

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
pub fn run(
    command: &mut Command,
    time: Duration,
    too_much_output: impl Fn() -> bool,
) -> Result<Ending> {
    let start = Instant::now();
    let mut group = Group(command.group_spawn()?);
    loop {
        let status = group.0.inner().wait_timeout(TICK)?;
        check_interrupt()?;
        if let Some(status) = status {
            return Ok(Ending::Ended(status));
        } else if start.elapsed() > time {
            return Ok(Ending::OutOfTime);
        } else if too_much_output() {
            return Ok(Ending::TooMuchOutput);
        }
    }
}

/// A child and its descendants. Dropping this stops them all.
struct Group(GroupChild);

impl Drop for Group {
    fn drop(&mut self) {
        // An error means that they have already ended.
        let _ = self.0.kill();
        let _ = self.0.inner().wait();
    }
}
