//! Walls between cells, drawn on a full lattice of posts: `+--+`, or the micromouse `o---o`.

use super::lines::RowLines;
use crate::maze::grid::{Format, Side, SymbolGrid};
use crate::maze::symbol::CellSymbol;
use anyhow::{Result, ensure};

/// Where the posts stand, in characters.
pub struct Lattice {
    post: char,
    indent: usize,
    pitch: usize,
    cols: usize,
}

/// A cell whose lines are still being read.
#[derive(Clone, Default)]
struct FencedCell {
    sides: u8,
    /// What is written in it, and on which line.
    letter: Option<char>,
    line: usize,
}

impl FencedCell {
    fn write(&mut self, letters: &[char], line: usize) -> Result<()> {
        for &letter in letters.iter().filter(|&&letter| letter != ' ') {
            let [a, b] = [*self.letter.get_or_insert(letter), letter].map(CellSymbol::of);
            ensure!(a == b, "line {line}: {a} and {b} are in one cell, which can have one symbol");
            self.line = line;
        }
        Ok(())
    }
}

impl Lattice {
    /// The lattice that the top line is part of.
    pub fn look(head: &[String], mut lines: RowLines) -> Result<Option<Self>> {
        let is_drawn = ['-', '|'].iter().any(|&it| lines.cleaner.legend.names(&CellSymbol::of(it)));
        let (_, top) = lines.next(true)?.filter(|_| !is_drawn).unwrap_or_default();
        let posts = top.trim();
        let post = posts.chars().next().filter(|&post| "+o.*".contains(post));
        Ok(post.and_then(|post| {
            let pitch = posts.chars().skip(1).position(|letter| letter == post)? + 1;
            let indent = top.chars().take_while(|letter| letter.is_whitespace()).count();
            // The other posts are also cells in drawings, so only a longer rail makes it plain.
            let is_plain =
                post == '+' && pitch > 1 || pitch > 2 && head.iter().any(|it| it.contains("--"));
            let lattice = Self { post, indent, pitch, cols: posts.chars().count() / pitch };
            (is_plain && head.len() > 1 && lattice.is_posts(&lattice.letters(top)?))
                .then_some(lattice)
        }))
    }

    /// Lines of posts must come first and last, with others between each two, if only blank ones.
    pub fn first_misfit(&self, mut lines: RowLines) -> Result<Option<usize>> {
        let is_astray = |(column, &letter): (usize, &char)| {
            matches!(letter, '-' | '+') || letter == '|' && column % self.pitch != 0
        };
        let (mut has_inside, mut unclosed) = (true, None);
        while let Some((number, line)) = lines.next(false)? {
            match self.letters(line) {
                Some(letters) if self.is_posts(&letters) && has_inside => {
                    (has_inside, unclosed) = (false, None)
                }
                Some(letters)
                    if !self.is_posts(&letters) && !letters.iter().enumerate().any(is_astray) =>
                {
                    (has_inside, unclosed) =
                        (true, Some(number).filter(|_| !line.trim().is_empty()).or(unclosed));
                }
                _ => return Ok(Some(number)),
            }
        }
        Ok(unclosed)
    }

    /// From the first post to the last. `None` if something stands outside them.
    fn letters(&self, line: &str) -> Option<Vec<char>> {
        let (mut letters, width) = (line.trim_end().chars(), self.cols * self.pitch + 1);
        let is_indented = letters.by_ref().take(self.indent).all(char::is_whitespace);
        let mut inside: Vec<char> = match letters.as_str() {
            rest if rest.is_ascii() => rest.bytes().take(width + 1).map(char::from).collect(),
            _ => letters.take(width + 1).collect(),
        };
        let fits = is_indented && inside.len() <= width;
        inside.resize(width, ' ');
        fits.then_some(inside)
    }

    fn is_posts(&self, letters: &[char]) -> bool {
        // A micromouse maze has no post in the middle of its goal.
        let may_lack = self.post == 'o' && letters.first() == Some(&'o');
        letters.iter().step_by(self.pitch).all(|&it| it == self.post || may_lack && it == ' ')
    }

    pub fn parse(&self, lines: &mut RowLines) -> Result<SymbolGrid> {
        let (mut grid, mut row) =
            (SymbolGrid::new(Format::Fences), vec![FencedCell::default(); self.cols]);
        let (mut side, mut has_inside) = (Side::Top, false);
        while let Some((number, line)) = lines.next(true)? {
            let letters = self.letters(line).unwrap_or_default();
            if !self.is_posts(&letters) {
                self.add_inside(&letters, number, &mut row)?;
                has_inside = true;
                continue;
            }
            self.add_rails(&letters, side, number, &mut row)?;
            if std::mem::replace(&mut side, Side::Bottom) == Side::Top {
                continue;
            }
            let is_shut_off =
                |cell: &FencedCell| cell.sides == Side::Top as u8 | Side::Bottom as u8;
            ensure!(
                std::mem::take(&mut has_inside) || !row.iter().all(is_shut_off),
                "line {number}: the blank line above could part two mazes, or be a row of cells. \
                 Keep one maze, or write a '.' in a cell of that row"
            );
            grid.fences.try_reserve(self.cols)?;
            for cell in &mut row {
                grid.push(cell.line, cell.letter.unwrap_or(' ').encode_utf8(&mut [0; 4]));
                grid.fences.push(cell.sides);
                // The cell below takes its place.
                *cell =
                    FencedCell { sides: cell.sides / Side::Bottom as u8 % 2, ..Default::default() };
            }
            grid.end_row(number)?;
        }
        Ok(grid)
    }

    /// A mark in a gap belongs to the cell whose `side` that is.
    fn add_rails(
        &self,
        letters: &[char],
        side: Side,
        line: usize,
        row: &mut [FencedCell],
    ) -> Result<()> {
        for (span, cell) in letters.chunks_exact(self.pitch).map(|span| &span[1..]).zip(row) {
            if span.contains(&'-') {
                let is_rail = span.iter().all(|letter| matches!(letter, '-' | ' '));
                ensure!(is_rail, "line {line}: something is written on a fence");
                cell.sides |= side as u8;
            } else {
                cell.write(span, line)?;
            }
        }
        Ok(())
    }

    fn add_inside(&self, letters: &[char], line: usize, row: &mut [FencedCell]) -> Result<()> {
        for (col, (span, cell)) in
            letters.windows(self.pitch + 1).step_by(self.pitch).zip(row).enumerate()
        {
            let [left, right] = [span[0], span[self.pitch]].map(|letter| letter == '|');
            cell.sides |=
                (u8::from(left) * Side::Left as u8) | (u8::from(right) * Side::Right as u8);
            // A mark in a gap belongs to the cell on its right, if there is one.
            let is_last_gap = col + 1 == self.cols && !right;
            cell.write(&span[left.into()..self.pitch + usize::from(is_last_gap)], line)?;
        }
        Ok(())
    }
}
