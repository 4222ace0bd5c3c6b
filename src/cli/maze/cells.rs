//! The kind of each cell of a sheet, row by row, at a byte a cell for the first 255 kinds.

use std::array;

/// The code of every kind that a byte has no room for.
pub const RARE: u8 = u8::MAX;

#[derive(Default)]
pub struct Cells {
    codes: Vec<u8>,
    /// The kinds of the cells whose code is `RARE`, in order.
    rare: Vec<u32>,
}

impl Cells {
    /// `None` if memory has run out.
    pub fn push(&mut self, kind: usize) -> Option<()> {
        if kind >= RARE.into() {
            self.rare.try_reserve(1).ok()?;
            self.rare.push(kind as u32);
        }
        self.extend([kind.min(RARE.into()) as u8].into_iter())
    }

    /// Adds cells of kinds below `RARE`. `None` if memory has run out.
    pub fn extend(&mut self, kinds: impl ExactSizeIterator<Item = u8>) -> Option<()> {
        self.codes.try_reserve(kinds.len()).ok()?;
        self.codes.extend(kinds);
        Some(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.codes.shrink_to_fit();
    }

    /// How many cells each of that many kinds has.
    pub fn counts(&self, kinds: usize) -> Vec<usize> {
        let mut counts: Vec<usize> =
            (0..RARE).take(kinds).map(|code| count(code, &self.codes)).collect();
        counts.resize(kinds, 0);
        self.rare.iter().for_each(|&kind| counts[kind as usize] += 1);
        counts
    }

    /// The kinds of the cells at `indices`, which ascend.
    pub fn at(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        let (mut counted, mut rare_before) = (0, 0);
        indices.map(move |index| match self.codes[index] {
            RARE => {
                (counted, rare_before) =
                    (index, rare_before + count(RARE, &self.codes[counted..index]));
                self.rare[rare_before] as usize
            }
            code => code.into(),
        })
    }

    /// Each cell's entry in `by_kind`. Collecting bytes into bytes keeps their allocation.
    pub fn map_in_place(self, by_kind: &[bool]) -> Vec<bool> {
        let by_code: [bool; 256] = array::from_fn(|code| by_kind.get(code) == Some(&true));
        let common = |code: u8| by_code[usize::from(code)];
        if self.rare.is_empty() {
            return self.codes.into_iter().map(common).collect();
        }
        let mut rare = self.rare.iter().map(|&kind| by_kind[kind as usize]);
        let entry = |code| if code == RARE { rare.next() == Some(true) } else { common(code) };
        self.codes.into_iter().map(entry).collect()
    }
}

fn count(code: u8, codes: &[u8]) -> usize {
    memchr::memchr_iter(code, codes).count()
}
