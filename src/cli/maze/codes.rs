//! A long list of small numbers, at a byte each for as long as they fit in one.

#[derive(Default)]
pub struct Codes {
    narrow: Vec<u8>,
    /// The first that did not fit, and all after it.
    wide: Vec<u32>,
}

impl Codes {
    /// `None` if memory has run out.
    pub fn push(&mut self, code: usize) -> Option<()> {
        match u8::try_from(code) {
            Ok(code) if self.wide.is_empty() => self.extend([code].into_iter()),
            _ => self.wide.try_reserve(1).ok().map(|()| self.wide.push(code as u32)),
        }
    }

    /// For use while every code is narrow. `None` if memory has run out.
    pub fn extend(&mut self, codes: impl ExactSizeIterator<Item = u8>) -> Option<()> {
        self.narrow.try_reserve(codes.len()).ok().map(|()| self.narrow.extend(codes))
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn get(&self, at: usize) -> usize {
        let wide = || self.wide[at - self.narrow.len()] as usize;
        self.narrow.get(at).map_or_else(wide, |&code| code.into())
    }
}
