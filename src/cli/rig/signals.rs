//! Turns Ctrl-C and similar signals into an error, so that a command cleans up on its way out, and
//! keeps the signals that end a child from leaving core dumps.

use anyhow::Result;
use std::ffi::c_int;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error that unwinds a command after Ctrl-C, `SIGQUIT`, `SIGTERM` or `SIGHUP`.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Fails with [`Interrupted`] after Ctrl-C. For long work that starts no child.
pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}

pub(super) fn catch_interrupts() {
    handle(libc::SIGINT, note as *const () as libc::sighandler_t);
    handle(libc::SIGTERM, note as *const () as libc::sighandler_t);
    #[cfg(unix)]
    {
        handle(libc::SIGQUIT, note as *const () as libc::sighandler_t);
        // `nohup` starts a command with this one ignored, and so it stays.
        if handle(libc::SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
            handle(libc::SIGHUP, note as *const () as libc::sighandler_t);
        }
        // While this one is ignored, the system throws away the exit status of every child.
        handle(libc::SIGCHLD, libc::SIG_DFL);
    }
}

/// Children inherit the limit. A core dump would count as a file that a run wrote, and no two are
/// the same.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) fn forbid_core_dumps() {
    let none = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call only reads `none`. Lowering a limit cannot fail.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &none) };
}

extern "C" fn note(_signal: c_int) {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Sets what a signal does, and returns what it did.
#[allow(unsafe_code)]
fn handle(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: every handler here is one of C's constants, or `note`, which only sets an atomic.
    unsafe { libc::signal(signal, handler) }
}
