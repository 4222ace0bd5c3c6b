//! The steps of a path, packed into the end of the workspace.
//!
//! Each kernel turns what it found into a route before it returns. It can then clean up at once,
//! and a [`Path`] is the same whichever kernel found it.

use crate::Cell;
use crate::search::primitives::shape::Shape;
use crate::way::Step;

/// The bits that a step takes.
#[derive(Clone, Copy, Debug)]
pub enum Width {
    Straight = 2,
    Any = 3,
}

impl Width {
    /// A 1 in each of eight fields. Times a step's index, it is eight of that step.
    #[inline]
    const fn ones(self) -> u32 {
        match self {
            Self::Straight => 0x5555,
            Self::Any => 0o1111_1111,
        }
    }

    /// A path has fewer steps than the tiles have cells. The solid tiles give a few bytes to spare.
    #[inline]
    const fn bytes(self, shape: Shape) -> usize {
        shape.tiles() * (64 / 8) * self as usize
    }
}

/// A route that is being written.
pub struct Writer<'a> {
    bytes: &'a mut [u8],
    route: Route,
    /// The bits of the byte that is not yet full.
    partial: u32,
}

impl<'a> Writer<'a> {
    pub const LONGEST_RUN: u32 = 8;

    /// `bytes` reach to the end of the workspace.
    #[inline]
    pub fn new(bytes: &'a mut [u8], shape: Shape, width: Width) -> Self {
        let start = bytes.len() - width.bytes(shape);
        let route = Route { width, steps: 0, reversed: 0, distance: 0 };
        Self { bytes: &mut bytes[start..], route, partial: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, step: impl Into<Step>) {
        self.push_run(step.into(), 1);
    }

    /// The same step up to [`Writer::LONGEST_RUN`] times.
    #[inline(always)]
    pub fn push_run(&mut self, step: Step, count: u32) {
        debug_assert!(count <= Self::LONGEST_RUN);
        let width = self.route.width as u32;
        let at = self.route.steps as usize * width as usize;
        let (shift, bits) = (at as u32 % 8, count * width);
        self.partial |= (step as u32 * (self.route.width.ones() & ((1 << bits) - 1))) << shift;
        self.bytes[at / 8..at / 8 + 4].copy_from_slice(&self.partial.to_le_bytes());
        self.partial >>= (shift + bits) / 8 * 8;
        self.route.steps += count;
    }

    /// Says that the steps so far were walked toward the start, and have arrived. Any that follow
    /// go on toward the goal, from where that walk began.
    #[inline]
    pub fn turn_around(&mut self) {
        self.route.reversed = self.route.steps;
    }

    /// The route, with a distance of one for each step.
    #[inline]
    pub fn finish(self) -> Route {
        Route { distance: self.route.steps, ..self.route }
    }
}

/// What it takes to read a route back from the workspace.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    width: Width,
    steps: u32,
    /// How many of the first steps are stored last to first, and pointing backward.
    reversed: u32,
    pub distance: u32,
}

impl Route {
    #[inline]
    pub fn costing(self, distance: u32) -> Self {
        Self { distance, ..self }
    }
}

/// The cells of a shortest path, start and goal included. Its length is known at once.
#[derive(Clone, Debug)]
pub struct Path<'a> {
    bytes: &'a [u8],
    route: Route,
    at: Cell,
    /// The cells yielded so far.
    done: u32,
    window: Window,
}

/// The next few steps of a path, read all at once.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    /// The next step is in the lowest bits. Rotating right by `turn` brings on the one after it.
    bits: u32,
    turn: u32,
    /// It lasts until this many cells have been yielded.
    end: u32,
}

impl<'a> Path<'a> {
    /// `bytes` are the workspace's.
    #[inline]
    pub(in crate::search) fn new(bytes: &'a [u8], shape: Shape, start: Cell, route: Route) -> Self {
        Self {
            bytes: &bytes[bytes.len() - route.width.bytes(shape)..],
            route,
            at: start,
            done: 0,
            window: Window::default(),
        }
    }

    /// The cost of the whole path. Without [`Rules::COSTS`](crate::Rules::COSTS), its steps.
    #[inline]
    pub fn distance(&self) -> u32 {
        self.route.distance
    }

    /// Up to eight steps, which are all reversed or all not. At the goal, one step too many is
    /// read, and ignored.
    #[inline(always)]
    fn next_window(&self) -> Option<Window> {
        let (Route { width, steps, reversed, .. }, done) = (self.route, self.done);
        let read = |first: u32| -> u32 {
            let at = first as usize * width as usize;
            u32::from_le_bytes(self.bytes[at / 8..at / 8 + 4].as_chunks().0[0]) >> (at % 8)
        };
        if done >= reversed {
            return (done <= steps).then(|| Window {
                bits: read(done),
                turn: width as u32,
                end: (done + 8).min(steps + 1),
            });
        }
        // A step's opposite differs from it in its lowest bit.
        let len = (reversed - done).min(8);
        let bits =
            (read(reversed - done - len) ^ width.ones()).rotate_right((len - 1) * width as u32);
        Some(Window { bits, turn: u32::BITS - width as u32, end: done + len })
    }
}

impl Iterator for Path<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.done == self.window.end {
            self.window = self.next_window()?;
        }
        let (cell, Window { bits, turn, .. }) = (self.at, self.window);
        self.at = cell.step(Step::from_bits(bits as usize & ((1 << self.route.width as u32) - 1)));
        (self.window.bits, self.done) = (bits.rotate_right(turn), self.done + 1);
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.route.steps + 1 - self.done) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Path<'_> {}
