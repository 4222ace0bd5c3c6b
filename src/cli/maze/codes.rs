//! A long list of small numbers, at a byte each for as long as they fit in one.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Codes {
    narrow: Vec<u8>,
    /// The first that did not fit, and all after it.
    wide: Vec<u32>,
}

impl Codes {
    /// `None` if memory has run out.
    pub fn push(&mut self, code: usize) -> Option<()> {
        match u8::try_from(code) {
            Ok(code) if self.wide.is_empty() => {
                self.narrow.try_reserve(1).ok().map(|()| self.narrow.push(code))
            }
            _ => self.wide.try_reserve(1).ok().map(|()| self.wide.push(code as u32)),
        }
    }

    /// Adds all of `codes`, unless one is `u8::MAX`, which stands for unknown, or they must be wide.
    /// Says whether it did. `None` if memory has run out.
    pub fn extend_if_known(&mut self, codes: impl ExactSizeIterator<Item = u8>) -> Option<bool> {
        if !self.wide.is_empty() {
            return Some(false);
        }
        let start = self.narrow.len();
        self.narrow.try_reserve(codes.len()).ok()?;
        self.narrow.extend(codes);
        let is_known = memchr::memchr(u8::MAX, &self.narrow[start..]).is_none();
        if !is_known {
            self.narrow.truncate(start);
        }
        Some(is_known)
    }

    /// For a list whose codes all fit in a byte.
    pub fn fill(&mut self, places: Range<usize>, code: usize) {
        self.narrow[places].fill(code as u8);
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn get(&self, at: usize) -> usize {
        let wide = || self.wide[at - self.narrow.len()] as usize;
        self.narrow.get(at).map_or_else(wide, |&code| code.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// How often each code below `limit` occurs.
    pub fn counts(&self, limit: usize) -> Vec<usize> {
        let count = |code| {
            u8::try_from(code).map_or(0, |code| memchr::memchr_iter(code, &self.narrow).count())
        };
        let mut counts: Vec<usize> = (0..limit).map(count).collect();
        self.wide.iter().for_each(|&code| counts[code as usize] += 1);
        counts
    }

    /// Each code's entry in `table`. Collecting bytes into bytes keeps their allocation.
    pub fn map_in_place(self, table: &[bool]) -> Vec<bool> {
        let narrow: [bool; 256] = std::array::from_fn(|code| table.get(code) == Some(&true));
        let mut all: Vec<bool> =
            self.narrow.into_iter().map(|code| narrow[usize::from(code)]).collect();
        all.extend(self.wide.into_iter().map(|code| table[code as usize]));
        all.shrink_to_fit();
        all
    }
}
