//! The bare command: runs the C main program that `build.rs` linked in.

use anyhow::{Context, Result, ensure};
use std::ffi::{c_char, c_int, c_ulong};
use std::io;
use std::process::ExitCode;
use std::ptr::null_mut;

#[link(name = "ringmaze_harness", kind = "static")]
unsafe extern "C" {
    fn ringmaze_harness_main(argc: c_int, argv: *mut *mut c_char, envp: *mut *mut c_char) -> c_int;
}

unsafe extern "C" {
    fn ringmaze_legacy_calls() -> c_ulong;
}

pub fn run() -> Result<ExitCode> {
    let mut name = *b"ringmaze\0";
    let (mut argv, mut envp) = ([name.as_mut_ptr().cast(), null_mut()], [null_mut()]);
    // SAFETY: this is a C `main`, called once, on the only thread, with lists that end in null.
    let (status, calls) = unsafe {
        let status = ringmaze_harness_main(1, argv.as_mut_ptr(), envp.as_mut_ptr());
        (status, ringmaze_legacy_calls())
    };
    flush().context("cannot write the C program's output")?;
    ensure!(calls > 0, "the C program never called the Rust functions");
    Ok(ExitCode::from(status as u8))
}

/// C's `exit` would flush the output too, but tells nobody if that fails.
fn flush() -> io::Result<()> {
    // SAFETY: a null stream means every stream.
    if unsafe { libc::fflush(null_mut()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
