//! Gathers text into a few large prints: one print a cell is what makes the original slow.

use core::ffi::c_int;

/// A page is on the stack, of which a microcontroller has little.
const PAGE: usize = if cfg!(target_os = "none") { 96 } else { 2048 };

pub(crate) struct Page<'a> {
    bytes: [u8; PAGE],
    len: usize,
    print: &'a mut dyn FnMut(&[u8]),
}

impl<'a> Page<'a> {
    /// Inlined so that the page is built in place, not copied.
    #[inline(always)]
    pub fn new(print: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { bytes: [0; PAGE], len: 0, print }
    }

    /// Numbers of at least `width` characters, with `gap` between them.
    pub fn cells(&mut self, cells: &[c_int], gap: &[u8], width: u8) {
        let mut before: &[u8] = &[];
        for cells in cells.chunks(PAGE) {
            if gap.is_empty() && width <= 1 && self.digits(cells) {
                continue;
            }
            for &cell in cells {
                self.text(before);
                self.number(cell, width);
                before = gap;
            }
        }
    }

    /// Adds `cells`, at most a page of them, if they are all single digits.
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

    /// As `%*d` would print it.
    #[inline(never)]
    pub fn number(&mut self, number: c_int, width: u8) {
        let magnitude = number.unsigned_abs();
        let (mut place, mut len) = (1, 1 + u8::from(number < 0));
        while place <= magnitude / 10 {
            (place, len) = (place * 10, len + 1);
        }
        (len..width).for_each(|_| self.byte(b' '));
        if number < 0 {
            self.byte(b'-');
        }
        while let Some(leading) = magnitude.checked_div(place) {
            self.byte(b'0' + (leading % 10) as u8);
            place /= 10;
        }
    }

    #[inline(never)]
    pub fn text(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.byte(byte));
    }

    fn byte(&mut self, byte: u8) {
        if let Some([room]) = self.room(1) {
            *room = byte;
            self.len += 1;
        }
    }

    /// The next `len` bytes of the page, or of a new one if they don't fit on this.
    fn room(&mut self, len: usize) -> Option<&mut [u8]> {
        if self.len + len > PAGE {
            self.flush();
        }
        self.bytes.get_mut(self.len..)?.get_mut(..len)
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        (self.print)(self.bytes.get(..self.len).unwrap_or_default());
        self.len = 0;
    }
}
