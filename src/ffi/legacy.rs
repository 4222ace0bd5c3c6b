//! The four original names, and the binding that they work on.
//!
//! `ringmaze_bind` must stay in this module. The program's own four functions are weak, which
//! never makes a linker search an archive: the reference to `ringmaze_bind` is what pulls in the
//! object file that holds ours.

use super::binding::Binding;
use super::status::status;
use crate::legacy::{Point, Program};
use core::ffi::{c_int, c_ulong};

static mut BOUND: Option<Binding> = None;
static mut CALLS: c_ulong = 0;

/// Makes the four functions work on the globals in `binding`, which is copied. The globals must
/// be five separate objects that outlive every call. Use RINGMAZE_BIND(), which checks their types.
///
/// Returns 0, or a negative status and keeps the previous binding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_bind(binding: *const Binding) -> c_int {
    status(|| {
        // SAFETY: the header asks for a whole record, and for one thread at a time.
        unsafe { BOUND = Some(Binding::read(binding)?) };
        Ok(())
    })
}

/// How many calls to the four functions the library has served, up to ULONG_MAX. If this stays 0,
/// the program is running its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_legacy_calls() -> c_ulong {
    // SAFETY: the header asks for one thread at a time.
    unsafe { CALLS }
}

/// Queues p. If the ring is full, prints "full of queue, cannot enqueue!" and drops p.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enqueue(p: Point) {
    // SAFETY: the header asks for one thread at a time, and the borrow ends with this call.
    unsafe { program() }.enqueue(p);
}

/// Takes the oldest point. If the ring is empty, prints "empty queue, cannot dequeue!" and returns
/// queue[head % MAX_LEN].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dequeue() -> Point {
    // SAFETY: as in `enqueue`.
    unsafe { program() }.dequeue()
}

/// Sets maze[row][col] to 2 and then enqueues it, so a full ring loses the cell for good.
/// Outside the maze, writes one line to standard error and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn visit(row: c_int, col: c_int) {
    // SAFETY: as in `enqueue`.
    if unsafe { program() }.visit(Point { row, col }).is_err() {
        let format = c"ringmaze: visit(%d, %d) is outside the maze; ignored\n";
        let mut line = [0u8; 96];
        // SAFETY: the format takes two ints, and `snprintf` keeps within `line`.
        let len = unsafe {
            libc::snprintf(line.as_mut_ptr().cast(), line.len(), format.as_ptr(), row, col)
        };
        complain(line.get(..len as usize).unwrap_or_default());
    }
}

/// Prints each row's cells with "%d" and a newline, then a line of ten asterisks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn print_maze() {
    // SAFETY: as in `enqueue`.
    unsafe { program() }.print_maze();
}

/// The bound globals. Without a binding this ends the process: a guessed size would write over
/// the program's memory.
///
/// # Safety
/// No other thread is in this module, and the result is dropped before C runs again.
unsafe fn program<'a>() -> Program<'a, impl FnMut(&[u8])> {
    // SAFETY: the caller has the statics and the globals to itself, and whoever called
    // `ringmaze_bind` vouched for the globals' sizes and lifetime.
    unsafe {
        let Some(binding) = BOUND else {
            complain(
                b"ringmaze: the globals are not bound: start main with RINGMAZE_BIND(); \
                  or compile with -include ringmaze_dropin.h\n",
            );
            libc::exit(libc::EXIT_FAILURE);
        };
        CALLS = CALLS.saturating_add(1);
        binding.program(print)
    }
}

/// Prints through C's `stdout` buffer, so that our output and the program's keep their order.
fn print(text: &[u8]) {
    // SAFETY: the precision keeps `printf` within `text`, which is at most a page long.
    unsafe { libc::printf(c"%.*s".as_ptr(), text.len() as c_int, text.as_ptr()) };
}

fn complain(line: &[u8]) {
    // SAFETY: `line` is readable for its length.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), line.len()) };
}
