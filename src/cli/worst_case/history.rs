//! A maze's whole flood, kept up to date as its walls change.
//!
//! The queue is an array that is never reused, so afterwards it lists the cells in the order in
//! which they were marked. Turn `t` is the one in which `queue[t]` is expanded. With the queue's
//! tail at the start of each turn, that is the whole history of the flood, and any turn can be
//! taken up again:
//!
//! ```text
//! a b c    turn    0  1  2  3  4  5
//! d e f    queue   a  d  b  e  c  f
//!          tail    1  3  4  5  6  6     at turn 2, b and e are queued, and c and f unmarked
//! ```
//!
//! A fence between b and c first matters at turn 2, so the flood is run again from there. One
//! between b and e changes nothing, as e is marked by then, and so costs nothing.

use super::board::{Board, CellIndex, Openings, WAYS, Wall, WayIndex, includes};
use ringmaze::internal::PlainSearch;

/// The turn of a cell that the flood does not reach.
const NEVER: u16 = u16::MAX;

#[derive(Clone)]
pub struct History<'a> {
    pub board: &'a Board,
    maze: Openings,
    history: Turns,
    /// For each cell, the turn in which it is expanded.
    turns: Vec<u16>,
    /// The history with one wall flipped, from the first turn that differs.
    trial: Turns,
    unmarked: Vec<bool>,
}

#[derive(Clone)]
struct Turns {
    queue: Vec<u16>,
    /// At the start of each turn, and after the last.
    tails: Vec<u16>,
    /// The cells reached, which is also the number of turns.
    reached: usize,
}

impl Turns {
    /// The queue's length at the start of each turn from `first` on.
    fn lengths(&self, first: usize) -> impl ExactSizeIterator<Item = usize> {
        let tails = self.tails[first..self.reached].iter();
        tails.zip(first..self.reached).map(|(&tail, turn)| usize::from(tail) - turn)
    }
}

impl<'a> History<'a> {
    pub fn new(board: &'a Board, maze: Openings) -> Self {
        let (sources, blank) = (board.sources.len(), vec![0; board.cells() + 1]);
        let mut history = Turns { queue: blank.clone(), tails: blank, reached: sources };
        let mut turns = vec![NEVER; board.indices()];
        for (turn, &source) in board.sources.iter().enumerate() {
            (history.queue[turn], turns[source]) = (source as u16, turn as u16);
        }
        history.tails[0] = sources as u16;
        let (trial, unmarked) = (history.clone(), vec![true; board.indices()]);
        let mut flood = Self { board, maze, history, turns, trial, unmarked };
        flood.try_from(0);
        flood.adopt_from(0);
        flood
    }

    pub fn maze(&self) -> &Openings {
        &self.maze
    }

    pub fn reached(&self) -> usize {
        self.history.reached
    }

    /// The queue's length at the start of each turn from `first` on.
    pub fn lengths(&self, first: usize) -> impl ExactSizeIterator<Item = usize> {
        self.history.lengths(first)
    }

    /// A turn only adds to the queue once its cell has left, so the peak is at the start of one.
    pub fn peak(&self) -> usize {
        self.lengths(0).max().unwrap_or(0)
    }

    /// The turn in which the cell at `place` in the queue was marked. That cell is not a source.
    pub fn marked_in(&self, place: usize) -> usize {
        self.history.tails[..=place].partition_point(|&tail| usize::from(tail) <= place) - 1
    }

    /// The cell that is expanded in `turn`.
    pub fn index(&self, turn: usize) -> CellIndex {
        self.history.queue[turn].into()
    }

    /// The cells that have been marked when `turn` starts.
    pub fn marked_by(&self, turn: usize) -> usize {
        self.history.tails[turn].into()
    }

    /// Puts up every wall that leaves the flood as it is, so that only the steps it takes are open.
    pub fn close_unused_steps(&mut self) {
        for wall in &self.board.walls {
            if !self.maze.has(wall) && self.first_change(wall).is_none() {
                self.maze.flip(wall);
            }
        }
    }

    /// The first turn that would go differently if `wall` were flipped.
    fn first_change(&self, wall: &Wall) -> Option<usize> {
        let turns = wall.iter().filter_map(|step| {
            let turn = usize::from(self.turns[step.from]);
            let tail = *self.history.tails.get(turn)?;
            (self.turns[step.to] >= tail).then_some(turn)
        });
        turns.min()
    }

    /// Flips `wall`.
    pub fn flip(&mut self, wall: &Wall) {
        self.flip_if(wall, |_| true);
    }

    /// Flips `wall`, if that changes nothing or `approve` likes the change.
    pub fn flip_if(&mut self, wall: &Wall, approve: impl FnOnce(Change) -> bool) {
        self.maze.flip(wall);
        let Some(first) = self.first_change(wall) else { return };
        self.try_from(first);
        if approve(Change { first, new: &self.trial }) {
            self.adopt_from(first);
        } else {
            self.maze.flip(wall);
        }
    }

    /// Floods the maze as it now is into `trial`, taking up the history at turn `first`.
    fn try_from(&mut self, first: usize) {
        let old_tail = self.history.tails[first];
        for (unmarked, &turn) in self.unmarked.iter_mut().zip(&self.turns) {
            *unmarked = turn >= old_tail;
        }
        let tail = usize::from(old_tail);
        self.trial.queue[first..tail].copy_from_slice(&self.history.queue[first..tail]);
        self.trial.tails[first] = old_tail;
        let mut search = ResumedFlood {
            offsets: self.board.offsets,
            exits: &self.maze.exits,
            unmarked: &mut self.unmarked,
            queue: &mut self.trial.queue,
            tails: &mut self.trial.tails,
            head: first,
            tail,
        };
        search.run(WAYS);
        self.trial.reached = search.tail;
    }

    /// Makes `trial` the history from turn `first` on.
    fn adopt_from(&mut self, first: usize) {
        let Self { history, trial, turns, .. } = self;
        for &index in &history.queue[first..history.reached] {
            turns[usize::from(index)] = NEVER;
        }
        let end = trial.reached;
        history.queue[first..end].copy_from_slice(&trial.queue[first..end]);
        history.tails[first..=end].copy_from_slice(&trial.tails[first..=end]);
        history.reached = end;
        for (turn, &index) in (first..).zip(&history.queue[first..end]) {
            turns[usize::from(index)] = turn as u16;
        }
    }
}

/// What a flip does to a flood.
pub struct Change<'a> {
    /// The first turn that differs.
    pub first: usize,
    new: &'a Turns,
}

impl Change<'_> {
    /// The queue's new length at the start of each turn from `first` on.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        self.new.lengths(self.first)
    }
}

struct ResumedFlood<'a> {
    offsets: [isize; 4],
    exits: &'a [u8],
    unmarked: &'a mut [bool],
    queue: &'a mut [u16],
    tails: &'a mut [u16],
    head: usize,
    tail: usize,
}

impl PlainSearch for ResumedFlood<'_> {
    /// A cell and its exits.
    type Cell = (CellIndex, u8);
    type Way = WayIndex;

    fn dequeue(&mut self) -> Option<(CellIndex, u8)> {
        if self.head == self.tail {
            return None;
        }
        let index = usize::from(self.queue[self.head]);
        self.head += 1;
        Some((index, self.exits[index]))
    }

    fn try_step(&mut self, (from, exits): (CellIndex, u8), way: WayIndex) {
        // The cell is always stored, and kept only if it counts: a branch would be mispredicted.
        let to = from.wrapping_add_signed(self.offsets[way]);
        let enters = includes(exits, way) & self.unmarked[to];
        self.unmarked[to] ^= enters;
        self.queue[self.tail] = to as u16;
        self.tail += usize::from(enters);
    }

    fn expanded(&mut self) {
        self.tails[self.head] = self.tail as u16;
    }
}
