//! Gathers text into a few large prints: one print a cell is what makes the original slow.

use super::dialect::Stream;
use core::ffi::c_int;

/// The buffer is on the stack, of which a microcontroller has little.
const SIZE: usize = if cfg!(target_os = "none") { 96 } else { 2048 };

pub(crate) struct PrintBuffer<P> {
    bytes: [u8; SIZE],
    len: usize,
    stream: Stream,
    print: P,
}

impl<P: FnMut(Stream, &[u8])> PrintBuffer<P> {
    /// Inlined so that the buffer is built in place, not copied.
    #[inline(always)]
    pub fn new(stream: Stream, print: P) -> Self {
        Self { bytes: [0; SIZE], len: 0, stream, print }
    }

    /// Numbers of at least `width` characters, with `gap` between them.
    pub fn cells(&mut self, cells: &[c_int], gap: &[u8], width: u8) {
        let mut before: &[u8] = &[];
        for cells in cells.chunks(SIZE) {
            if !(gap.is_empty() && width <= 1 && self.digits(cells)) {
                for &cell in cells {
                    self.number(before, cell, width);
                    before = gap;
                }
            }
        }
    }

    /// Adds `cells`, at most `SIZE` of them, if they are all single digits.
    fn digits(&mut self, cells: &[c_int]) -> bool {
        let Some(bytes) = self.room(cells.len()) else { return false };
        // No early exit, so that the loop vectorizes.
        let mut all_digits = true;
        for (byte, &cell) in bytes.iter_mut().zip(cells) {
            all_digits &= (0..10).contains(&cell);
            *byte = b'0'.wrapping_add(cell as u8);
        }
        if all_digits {
            self.len += cells.len();
        }
        all_digits
    }

    /// `before`, and then the number as `%*d` would print it.
    #[inline(never)]
    pub fn number(&mut self, before: &[u8], number: c_int, width: u8) {
        self.text(before);
        let mut text = [b'-'; "-2147483648".len()];
        let (mut rest, mut start) = (number.unsigned_abs(), text.len());
        loop {
            start -= 1;
            if let Some(byte) = text.get_mut(start) {
                *byte = b'0' + (rest % 10) as u8;
            }
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        let text = text.get(start - usize::from(number < 0)..).unwrap_or_default();
        (text.len()..width.into()).for_each(|_| self.text(b" "));
        self.text(text);
    }

    #[inline(never)]
    pub fn text(&mut self, text: &[u8]) {
        for &byte in text {
            if let Some([room]) = self.room(1) {
                *room = byte;
                self.len += 1;
            }
        }
    }

    /// The next `len` bytes of the buffer, which is first printed if they don't fit.
    fn room(&mut self, len: usize) -> Option<&mut [u8]> {
        if self.len + len > SIZE {
            self.flush();
        }
        self.bytes.get_mut(self.len..)?.get_mut(..len)
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        (self.print)(self.stream, self.bytes.get(..self.len).unwrap_or_default());
        self.len = 0;
    }
}
