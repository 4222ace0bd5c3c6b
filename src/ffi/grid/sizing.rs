//! Queue sizing, for C.

use super::handle::Handle;
use crate::ffi::pointer::{filled, input, object, output, result};
use crate::ffi::status::{RINGMAZE_NO_PATH, Status, status};
use crate::sizing::size_search;
use crate::{Cell, Error, Grid, Layer, Order};
use core::ffi::{c_char, c_int};
use core::mem::MaybeUninit;
use core::slice;

/// What a maze asks of the ring queue of a plain breadth-first search.
#[repr(C)]
#[derive(Default)]
pub struct QueueSize {
    /// The most entries queued at once before the goal is dequeued: the slots that the ring needs.
    pub peak: u32,
    /// The most cells at one distance from the start, wherever the goal is.
    pub widest_layer: u32,
    /// How many such distances there are.
    pub layer_count: u32,
    /// 1 if there is a path, and a ring of widest_layer slots misses it. Otherwise 0.
    pub widest_loses_path: c_int,
}

/// Runs the plain search from start, fills in *sizing, and writes the width of each layer.
///
/// goal may be NULL: then the search floods all that it can reach. So it does when there is no
/// path, which gives RINGMAZE_NO_PATH and the same outputs. order is four letters, in which to try
/// the neighbours; NULL is "DURL" (down, up, right, left).
///
/// scratch holds the search's queue, and rows * cols is always enough. If it is too short, the
/// status is RINGMAZE_ERROR_BUFFER and *sizing is all 0. If widths is too short, the status is the
/// same, but *sizing is right. With widths NULL and capacity 0 there are none, and no error.
///
/// Fences are respected. Diagonals, costs and RINGMAZE_MOVES are not allowed, as the plain search
/// has none of them.
///
/// Returns RINGMAZE_OK, RINGMAZE_NO_PATH, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED,
/// _OUTSIDE, _ORDER or _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_size_queue(
    m: *mut Handle,
    start: Cell,
    goal: *const Cell,
    order: *const c_char,
    scratch: *mut Cell,
    scratch_len: usize,
    widths: *mut u32,
    capacity: usize,
    sizing: *mut QueueSize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let sizing = unsafe { result(sizing, QueueSize::default()) }?;
        // SAFETY: the header's pointer rules.
        let (goal, call) = unsafe {
            let goal = input(goal, (!goal.is_null()).into())?.first().copied();
            (goal, Call::borrow(m, order, scratch, scratch_len, widths, capacity)?)
        };
        let found = call.size(&[start], goal, sizing)?;
        (found || goal.is_none()).then_some(()).ok_or(RINGMAZE_NO_PATH)
    })
}

/// ringmaze_size_queue for a whole flood from many sources, as a micromouse floods from its goals.
///
/// The sources are queued in the order given, even those that are walls, and make up the first
/// layer. One that is repeated counts once. With none, *sizing is all 0.
///
/// Returns RINGMAZE_OK, or RINGMAZE_ERROR_NULL, _MISALIGNED, _NOT_ALLOWED, _OUTSIDE, _ORDER or
/// _BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringmaze_size_flood(
    m: *mut Handle,
    sources: *const Cell,
    source_count: usize,
    order: *const c_char,
    scratch: *mut Cell,
    scratch_len: usize,
    widths: *mut u32,
    capacity: usize,
    sizing: *mut QueueSize,
) -> Status {
    status(|| {
        // SAFETY: the header's pointer rules.
        let sizing = unsafe { result(sizing, QueueSize::default()) }?;
        // SAFETY: the header's pointer rules.
        let (sources, call) = unsafe {
            let sources = input(sources, source_count)?;
            (sources, Call::borrow(m, order, scratch, scratch_len, widths, capacity)?)
        };
        call.size(sources, None, sizing).map(|_found| ())
    })
}

/// The arguments that both exports take.
struct Call<'a> {
    grid: &'a mut Grid<'static>,
    order: Order,
    scratch: &'a mut [MaybeUninit<Cell>],
    /// `None` if the caller wants no widths.
    widths: Option<&'a mut [MaybeUninit<u32>]>,
}

impl Call<'_> {
    /// # Safety
    /// The header's pointer rules. An order that is not null is a C string.
    unsafe fn borrow(
        m: *mut Handle,
        order: *const c_char,
        scratch: *mut Cell,
        scratch_len: usize,
        widths: *mut u32,
        capacity: usize,
    ) -> Result<Self, Status> {
        // SAFETY: the caller's promise.
        let (handle, letters, scratch, slots) = unsafe {
            let letters = (!order.is_null()).then(|| letters(order));
            (object(m)?, letters, output(scratch, scratch_len)?, output(widths, capacity)?)
        };
        let order = letters.map_or(Ok(Order::DURL), Order::from_bytes)?;
        let widths = (!widths.is_null()).then_some(slots);
        Ok(Self { grid: &mut handle.grid, order, scratch, widths })
    }

    /// Fills in `out` and the widths, and says whether the search came to `goal`.
    fn size(
        self,
        starts: &[Cell],
        goal: Option<Cell>,
        out: &mut QueueSize,
    ) -> Result<bool, Status> {
        let Self { grid, order, scratch, mut widths } = self;
        grid.check(goal.as_slice())?;
        let needed = scratch.len().min(grid.cells());
        let queue = filled(&mut scratch[..needed], Cell::default());
        let mut layer_count = 0;
        let each_layer = |layer: Layer| {
            if let Some(slot) = widths.as_mut().and_then(|slots| slots.get_mut(layer_count)) {
                slot.write(layer.width);
            }
            layer_count += 1;
        };
        let sizing =
            size_search(grid, starts, |cell| Some(cell) == goal, order, queue, each_layer)?;
        *out = QueueSize {
            peak: sizing.peak,
            widest_layer: sizing.widest_layer,
            layer_count: layer_count as u32,
            widest_loses_path: sizing.widest_loses_path.into(),
        };
        if widths.is_some_and(|slots| slots.len() < layer_count) {
            return Err(Error::Buffer.into());
        }
        Ok(sizing.found)
    }
}

/// The letters of an order, or the first five if it is too long. `CStr` would link `strlen`.
///
/// # Safety
/// `order` is a C string that does not change during `'a`.
unsafe fn letters<'a>(order: *const c_char) -> &'a [u8] {
    // SAFETY: nothing is read past the string's NUL.
    unsafe {
        let len = (0..5).take_while(|&at| *order.add(at) != 0).count();
        slice::from_raw_parts(order.cast(), len)
    }
}
