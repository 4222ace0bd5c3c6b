//! Arrays and numbers laid over bytes of any alignment.

/// Splits `len` elements of `N` bytes off the front of `bytes`.
#[inline]
pub fn take<'a, const N: usize>(bytes: &mut &'a mut [u8], len: usize) -> &'a mut [[u8; N]] {
    let (front, rest) = core::mem::take(bytes).split_at_mut(len * N);
    *bytes = rest;
    // The second bound tells the compiler the length, so that it can share bounds checks.
    &mut front.as_chunks_mut().0[..len]
}

/// A 32-bit number as it is stored, in memory of any alignment.
pub type Slot = [u8; 4];

#[inline]
pub fn load(slot: Slot) -> u32 {
    u32::from_ne_bytes(slot)
}

#[inline]
pub fn store(slot: &mut Slot, number: u32) {
    *slot = number.to_ne_bytes();
}
