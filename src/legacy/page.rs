//! Gathers text into a few large prints: one print a cell is what makes the original slow.

use core::ffi::c_int;

/// A page is on the stack, of which a microcontroller has little.
const PAGE: usize = if cfg!(target_os = "none") { 96 } else { 2048 };

pub(crate) struct Page<P> {
    bytes: [u8; PAGE],
    len: usize,
    print: P,
}

impl<P: FnMut(&[u8])> Page<P> {
    /// Inlined so that the page is built in place, not copied.
    #[inline(always)]
    pub fn new(print: P) -> Self {
        Self { bytes: [0; PAGE], len: 0, print }
    }

    /// Numbers of at least `width` characters, with `gap` between them.
    pub fn cells(&mut self, cells: &[c_int], gap: &[u8], width: u8) {
        // No early exit, so that the loops over single digits vectorize.
        let digits = cells.iter().fold(width <= 1, |all, cell| all & (0..10).contains(cell));
        if digits && gap.is_empty() {
            for cells in cells.chunks(PAGE) {
                for (byte, &cell) in self.reserve(cells.len()).iter_mut().zip(cells) {
                    *byte = b'0' + cell as u8;
                }
            }
            return;
        }
        let mut before: &[u8] = &[];
        for &cell in cells {
            self.text(before);
            if digits {
                self.byte(b'0' + cell as u8)
            } else {
                self.number(cell, width)
            }
            before = gap;
        }
    }

    /// As `%*d` would print it.
    pub fn number(&mut self, number: c_int, width: u8) {
        let mut rest = number.unsigned_abs();
        let digits = rest.checked_ilog10().unwrap_or(0) + 1;
        for _ in digits + u32::from(number < 0)..width.into() {
            self.byte(b' ');
        }
        if number < 0 {
            self.byte(b'-');
        }
        for byte in self.reserve(digits as usize).iter_mut().rev() {
            *byte = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }

    pub fn text(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.byte(byte));
    }

    fn byte(&mut self, byte: u8) {
        self.reserve(1).fill(byte);
    }

    /// The next `len` bytes of output, for the caller to fill. `len` is at most `PAGE`.
    fn reserve(&mut self, len: usize) -> &mut [u8] {
        if self.len + len > PAGE {
            self.flush();
        }
        let start = self.len;
        self.len += len;
        self.bytes.get_mut(start..self.len).unwrap_or_default()
    }

    /// Rare, so one copy serves every caller.
    #[inline(never)]
    pub fn flush(&mut self) {
        (self.print)(self.bytes.get(..self.len).unwrap_or_default());
        self.len = 0;
    }
}
