//! Finds a cell's free straight neighbours, and queues them, without a branch.

use super::byte_grid::{Byte, ByteGrid, FREE, Offset};
use super::layers::{Overflow, Tail};
use crate::search::primitives::{FAVOURS_SPEED, count_work};
use crate::way::Way;

/// The sets of ways in the table. A small machine has no stack for them all, and packs the entries
/// of the whole set as it goes.
const SETS: usize = if FAVOURS_SPEED { 16 } else { 1 };

pub struct Neighbours<'a> {
    above: &'a [Byte],
    /// From a byte to the one below it.
    pitch: u32,
    /// For each set of ways, what each of them adds to an entry, packed to the front.
    additions: [[u32; 4]; SETS],
}

impl<'a> Neighbours<'a> {
    /// A cell that is entered by some way gets that way's `tag` added to its entry.
    #[inline(always)]
    pub fn new(grid: ByteGrid, bytes: &'a [Byte], tag: impl Fn(Way) -> u32) -> Self {
        let all = Way::ALL.map(|way| tag(way).wrapping_add(grid.delta(way) as u32));
        let mut additions = [all; SETS];
        for (free, additions) in additions.iter_mut().enumerate().take(SETS - 1) {
            *additions = packed(all, free);
        }
        Self { above: grid.above(bytes), pitch: grid.delta(Way::Down) as u32, additions }
    }

    /// The bytes of a cell's neighbours, for each way.
    #[inline(always)]
    pub fn bytes(&self, offset: Offset) -> [u8; 4] {
        self.around(offset).map(Byte::get)
    }

    /// One bounds check serves all four, as the compiler knows from the types that no sum wraps.
    #[inline(always)]
    fn around(&self, offset: Offset) -> [&'a Byte; 4] {
        let (offset, pitch) = (offset as u32 as usize, self.pitch.max(1) as usize);
        let bytes = &self.above[offset..offset + 2 * pitch + 1];
        [&bytes[2 * pitch], &bytes[0], &bytes[pitch + 1], &bytes[pitch - 1]]
    }

    /// Adds the free neighbours of a cell to `tail`, each as its offset plus `tag`. They are then no
    /// longer free. Unless `KEEPS_BITS`, no byte has any other bit than [`FREE`].
    #[inline(always)]
    pub fn enqueue<const KEEPS_BITS: bool>(
        &self,
        offset: Offset,
        tag: u32,
        tail: &mut Tail,
    ) -> Result<(), Overflow> {
        count_work();
        let bytes = self.bytes(offset);
        for (neighbour, byte) in self.around(offset).into_iter().zip(bytes) {
            neighbour.set(if KEEPS_BITS { byte & !FREE } else { 0 });
        }
        let [down, up, right, left] =
            bytes.map(|byte| usize::from(if KEEPS_BITS { byte & FREE } else { byte }));
        let free = ((down + 2 * up) + 4 * (right + 2 * left)) % 16;
        let additions = if FAVOURS_SPEED {
            self.additions[free % SETS]
        } else {
            packed(self.additions[0], free)
        };
        let entries = additions.map(|addition| addition.wrapping_add(offset as u32 + tag));
        tail.push(entries, free.count_ones() as usize)
    }
}

/// Moves to the front those of `all` that have a bit in `ways`.
#[inline(always)]
fn packed(all: [u32; 4], ways: usize) -> [u32; 4] {
    let (mut packed, mut count) = (all, 0);
    for (way, number) in all.into_iter().enumerate() {
        packed[count % 4] = number;
        count += ways >> way & 1;
    }
    packed
}
