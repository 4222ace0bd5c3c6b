//! Walls between cells, drawn on a full lattice of posts: `+--+`, or the micromouse `o---o`.

use super::Body;
use crate::maze::sheet::{Format, Sheet, Side};
use crate::maze::symbol::Symbol;
use crate::maze::text::Line;
use anyhow::{Result, ensure};

const POSTS: [char; 4] = ['+', 'o', '.', '*'];

pub enum Outcome {
    Fences(Box<Sheet>),
    /// It starts as a lattice, but this line does not fit.
    BrokenAt(usize),
    NoFences,
}

pub fn read(body: &mut Body) -> Result<Outcome> {
    let is_drawn = body.legend.names(&Symbol::of('-')) || body.legend.names(&Symbol::of('|'));
    let top = body.filled_lines()?.next().transpose()?.unwrap_or_default();
    let Some(lattice) = Lattice::of(&top.text).filter(|_| !is_drawn) else {
        return Ok(Outcome::NoFences);
    };

    let mut sheet = Sheet::new(Format::Fences);
    let mut row = vec![Plot::default(); lattice.cols];
    let rails = lattice.letters(&top.text).unwrap_or_default();
    lattice.add_rails(&rails, Side::Top, top.number, &mut row)?;
    // Whether any line has followed the last posts, and the last such line that is not blank.
    let (mut has_inside, mut unclosed) = (false, None);
    let is_above = |line: &Result<Line>| line.as_ref().is_ok_and(|line| line.text != top.text);
    for line in body.lines()?.skip_while(is_above).skip(1) {
        let Line { number, text } = line?;
        let Some(letters) = lattice.letters(&text) else { return Ok(Outcome::BrokenAt(number)) };
        if letters.iter().all(|&letter| letter == ' ') {
            // A row with no fence across it is blank.
            has_inside = true;
        } else if has_inside && lattice.is_posts(&letters) {
            lattice.add_rails(&letters, Side::Bottom, number, &mut row)?;
            let is_shut_off = |plot: &Plot| plot.sides == Side::Top as u8 | Side::Bottom as u8;
            if unclosed.is_none() && row.iter().all(is_shut_off) && sheet.warnings.is_empty() {
                let doubt = "counts as a row of cells, but it may part two mazes";
                sheet.warnings.push(format!("The blank line above line {number} {doubt}."));
            }
            row.iter_mut().for_each(|plot| plot.move_to(&mut sheet));
            sheet.end_row(number)?;
            (has_inside, unclosed) = (false, None);
        } else if !lattice.is_posts(&letters) && lattice.add_inside(&letters, number, &mut row)? {
            (has_inside, unclosed) = (true, Some(number));
        } else {
            return Ok(Outcome::BrokenAt(number));
        }
    }
    Ok(match unclosed {
        Some(line) => Outcome::BrokenAt(line),
        None if sheet.rows == 0 => Outcome::NoFences,
        None => Outcome::Fences(Box::new(sheet.finish()?)),
    })
}

/// A cell whose lines are still being read.
#[derive(Clone, Default)]
struct Plot {
    sides: u8,
    /// What is written in it, and on which line.
    letter: Option<char>,
    line: usize,
}

impl Plot {
    /// Leaves the cell below in its place.
    fn move_to(&mut self, sheet: &mut Sheet) {
        sheet.push_letter(self.line, self.letter.unwrap_or(' '));
        sheet.push_fences(self.sides);
        let sides = if self.sides & Side::Bottom as u8 == 0 { 0 } else { Side::Top as u8 };
        *self = Self { sides, ..Self::default() };
    }

    fn write(&mut self, letters: &[char], line: usize) -> Result<()> {
        for &letter in letters.iter().filter(|&&letter| letter != ' ') {
            let first = *self.letter.get_or_insert(letter);
            let [a, b] = [first, letter].map(Symbol::of);
            ensure!(a == b, "line {line}: {a} and {b} are in one cell, which can have one symbol");
            self.line = line;
        }
        Ok(())
    }
}

/// Where the posts stand, in characters.
struct Lattice {
    post: char,
    indent: usize,
    pitch: usize,
    cols: usize,
}

impl Lattice {
    /// The lattice that has this top line.
    fn of(top: &str) -> Option<Self> {
        let posts = top.trim();
        let post = posts.chars().next().filter(|post| POSTS.contains(post))?;
        let pitch = posts.chars().skip(1).position(|letter| letter == post)? + 1;
        let indent = top.chars().take_while(|letter| letter.is_whitespace()).count();
        // The other posts are also cells in drawings, so only a longer rail makes it plain.
        let is_plain = post == '+' && pitch > 1 || posts.contains("--") && pitch > 2;
        let lattice = Self { post, indent, pitch, cols: posts.chars().count() / pitch };
        (is_plain && lattice.is_posts(&lattice.letters(top)?)).then_some(lattice)
    }

    /// From the first post to the last. `None` if something stands outside them.
    fn letters(&self, line: &str) -> Option<Vec<char>> {
        let mut letters = line.trim_end().chars();
        let is_indented = letters.by_ref().take(self.indent).all(char::is_whitespace);
        let width = self.cols * self.pitch + 1;
        let mut inside: Vec<char> = letters.by_ref().take(width).collect();
        inside.resize(width, ' ');
        (is_indented && letters.next().is_none()).then_some(inside)
    }

    fn is_posts(&self, letters: &[char]) -> bool {
        letters.iter().step_by(self.pitch).all(|&letter| letter == self.post)
    }

    /// What is between each post and the next.
    fn spans<'t>(&self, letters: &'t [char]) -> impl Iterator<Item = &'t [char]> {
        letters.chunks_exact(self.pitch).map(|span| &span[1..])
    }

    /// A mark in a gap belongs to the cell whose `side` that is.
    fn add_rails(&self, letters: &[char], side: Side, line: usize, row: &mut [Plot]) -> Result<()> {
        for (span, plot) in self.spans(letters).zip(row) {
            if span.contains(&'-') {
                let is_rail = span.iter().all(|letter| matches!(letter, '-' | ' '));
                ensure!(is_rail, "line {line}: something is written on a fence");
                plot.sides |= side as u8;
            } else {
                plot.write(span, line)?;
            }
        }
        Ok(())
    }

    /// Whether the line fits between two lines of posts.
    fn add_inside(&self, letters: &[char], line: usize, row: &mut [Plot]) -> Result<bool> {
        let is_astray = |(column, &letter): (usize, &char)| {
            matches!(letter, '-' | '+') || letter == '|' && column % self.pitch != 0
        };
        if letters.iter().enumerate().any(is_astray) {
            return Ok(false);
        }
        for (col, plot) in row.iter_mut().enumerate() {
            let span = &letters[col * self.pitch..=(col + 1) * self.pitch];
            let [left, right] = [span[0], span[self.pitch]].map(|letter| letter == '|');
            plot.sides |=
                (u8::from(left) * Side::Left as u8) | (u8::from(right) * Side::Right as u8);
            // A mark in a gap belongs to the cell on its right, if there is one.
            let is_last_gap = col + 1 == self.cols && !right;
            plot.write(&span[left.into()..self.pitch + usize::from(is_last_gap)], line)?;
        }
        Ok(true)
    }
}
