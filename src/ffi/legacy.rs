//! The functions that replace a program's own, and the binding that they work on.
//!
//! `ringmaze_bind` and `bind` must stay in this module. The program's own functions are weak, which
//! never makes a linker search an archive: binding is what pulls in the object file with ours.

use super::binding::{Binding, read_record};
use super::c_library;
use super::status::{Status, status};
use crate::legacy::Point;
use crate::legacy::choices::Test;
use crate::legacy::dialect::{Dialect, Stream};
use crate::legacy::machine::{Entry, Machine, Stop};
use crate::legacy::print_buffer::PrintBuffer;
use core::ffi::{c_int, c_ulong};
use core::mem::MaybeUninit;

static mut BOUND: Option<Binding> = None;
/// Set with `BOUND`. Inside that `Option`, its bytes would take room in the program's file.
static mut DIALECT: MaybeUninit<Dialect> = MaybeUninit::uninit();
static mut CALLS: c_ulong = 0;
/// Calls that gave a point, less those that asked for one.
static mut QUEUED: isize = 0;
static mut WAS_FULL: bool = false;

/// Makes the four functions work on the globals in `binding`, which is copied. The globals must
/// be five separate objects that outlive every call. Use RINGMAZE_BIND(), which checks their types.
///
/// Returns 0, or a negative status and keeps the previous binding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_bind(binding: *const Binding) -> c_int {
    // SAFETY: the header asks for a whole record, and for one thread at a time.
    status(|| unsafe { bind(binding, &Dialect::ORIGINAL) })
}

/// # Safety
/// `binding` is null or a whole record, and no other thread is in this module.
#[inline(never)]
pub(super) unsafe fn bind(
    binding: *const Binding,
    dialect: &Dialect<'static>,
) -> Result<(), Status> {
    // SAFETY: the caller's promise.
    unsafe {
        let binding = read_record(binding)?;
        binding.check(dialect)?;
        BOUND = Some(*binding);
        DIALECT = MaybeUninit::new(*dialect);
    }
    Ok(())
}

/// How many calls to the four functions the library has served, up to ULONG_MAX. If this stays 0,
/// the program is running its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_legacy_calls() -> c_ulong {
    // SAFETY: the header asks for one thread at a time.
    unsafe { CALLS }
}

/// The queue's capacity if no point has yet come to a full queue, and else 0. It is private to
/// `ringmaze compare`.
/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn ringmaze_unfilled_() -> c_ulong {
    // SAFETY: as in `ringmaze_legacy_calls`.
    let unfilled = unsafe { BOUND.filter(|_| !WAS_FULL) };
    unfilled.map_or(0, |binding| binding.queue_capacity as c_ulong)
}

/// Queues p. If the ring is full, prints "full of queue, cannot enqueue!" and drops p.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enqueue(p: Point) {
    // SAFETY: the header asks for one thread at a time.
    unsafe { ringmaze_enqueue2(p) }
}

/// Takes the oldest point. If the ring is empty, prints "empty queue, cannot dequeue!" and returns
/// queue[head % MAX_LEN].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dequeue() -> Point {
    // SAFETY: as in `enqueue`.
    unsafe { ringmaze_dequeue2() }
}

/// Sets maze[row][col] to 2 and then enqueues it, so a full ring loses the cell for good.
/// Outside the maze, writes one line to standard error and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn visit(row: c_int, col: c_int) {
    // SAFETY: as in `enqueue`.
    unsafe { ringmaze_visit(row, col) }
}

/// Prints each row's cells with "%d" and a newline, then a line of ten asterisks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn print_maze() {
    // SAFETY: as in `enqueue`.
    unsafe { ringmaze_print_maze() }
}

// ringmaze_dialect.h renames a program's functions to the six below. No header declares them: the
// program does, with its own type for a point. Points of two and of three `int`s are passed
// differently, so each kind has its own pair.

/// A point of three `int`s.
#[repr(C)]
struct Triple(c_int, c_int, c_int);

/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn ringmaze_enqueue2(point: Point) {
    // SAFETY: as in `enqueue`.
    unsafe { ringmaze_enqueue3(Triple(point.row, point.col, 0)) }
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn ringmaze_dequeue2() -> Point {
    // SAFETY: as in `enqueue`.
    let Triple(row, col, _) = unsafe { ringmaze_dequeue3() };
    Point { row, col }
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn ringmaze_enqueue3(point: Triple) {
    // SAFETY: as in `enqueue`, and the borrow ends with this statement.
    let result = unsafe { machine() }.enqueue([point.0, point.1, point.2]);
    // SAFETY: as in `enqueue`.
    unsafe { after_store(result) }
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn ringmaze_dequeue3() -> Triple {
    // SAFETY: as in `ringmaze_enqueue3`.
    let result = unsafe {
        QUEUED = QUEUED.wrapping_sub(1);
        machine().dequeue()
    };
    let [first, second, third]: Entry = result.map_err(obey).unwrap_or_default();
    Triple(first, second, third)
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn ringmaze_visit(row: c_int, col: c_int) {
    // SAFETY: as in `ringmaze_enqueue3`.
    let result = unsafe { machine() }.visit(Point { row, col });
    // SAFETY: as in `enqueue`.
    unsafe { after_store(result) }
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn ringmaze_print_maze() {
    // SAFETY: as in `ringmaze_enqueue3`.
    unsafe { machine() }.print_maze();
}

/// The bound globals. Without a binding this ends the process: a guessed size would write over
/// the program's memory.
///
/// # Safety
/// No other thread is in this module, and the result is dropped before C runs again.
#[inline(never)]
unsafe fn machine<'a>() -> Machine<'a, impl FnMut(Stream, &[u8])> {
    let (bound, dialect) = (&raw const BOUND, &raw const DIALECT);
    // SAFETY: the caller has the statics and the globals to itself, and whoever bound the globals
    // vouched for their sizes and lifetime. With a binding, there is a dialect.
    unsafe {
        let Some(binding) = &*bound else {
            print(
                Stream::Stderr,
                b"ringmaze: the globals are not bound: start main with RINGMAZE_BIND(); \
                  each role needs a global of its own \
                  (-include ringmaze_dropin.h binds them only if the start-up code runs \
                  constructors, and main is written as main(...) below them)\n",
            );
            c_library::fail();
        };
        CALLS = CALLS.saturating_add(1);
        binding.machine((*dialect).assume_init_ref(), print)
    }
}

/// Notes whether the queue was full, and obeys a [`Stop`].
///
/// # Safety
/// No other thread is in this module, and the globals are bound and not borrowed.
#[inline(never)]
unsafe fn after_store(result: Result<bool, Stop>) {
    let (bound, dialect) = (&raw const BOUND, &raw const DIALECT);
    // SAFETY: the caller's promise. With a binding, there is a dialect.
    unsafe {
        QUEUED = QUEUED.wrapping_add(1);
        // A ring with no check shows no sign of being full.
        let is_overfull = (*dialect).assume_init_ref().full.when == Test::Never
            && (*bound).as_ref().is_some_and(|binding| QUEUED > binding.queue_capacity as isize);
        WAS_FULL |= is_overfull || !matches!(result, Ok(false) | Err(Stop::OutsideMaze(_)));
    }
    if let Err(stop) = result {
        obey(stop);
    }
}

#[inline(never)]
fn print(stream: Stream, text: &[u8]) {
    match stream {
        Stream::Stdout => c_library::print(text),
        Stream::Stderr => c_library::print_error(text),
    }
}

/// Exits, or says what the program's own function would have left undefined. The globals must not
/// be borrowed: `exit` runs the program's handlers, which may use them.
#[cold]
fn obey(stop: Stop) {
    let (before, number, after): (&[u8], _, &[u8]) = match stop {
        // SAFETY: `exit` has no preconditions.
        Stop::Exit(status) => unsafe { c_library::exit(status) },
        Stop::OutsideMaze(point) => (b"visit(", point.row, b") is outside the maze; ignored\n"),
        Stop::TailOutside(tail) => {
            (b"enqueue with tail ", tail, b" is outside the queue; the point is dropped\n")
        }
        Stop::HeadOutside(head) => {
            (b"dequeue with head ", head, b" is outside the queue; the point is zeros\n")
        }
    };
    // Borrowed as a `Machine` borrows it, so that both share one copy of `PrintBuffer`'s code.
    let mut print = print;
    let mut line = PrintBuffer::new(Stream::Stderr, &mut print);
    line.text(b"ringmaze: ");
    line.number(before, number, 0);
    if let Stop::OutsideMaze(point) = stop {
        line.number(b", ", point.col, 0);
    }
    line.text(after);
    line.flush();
}
