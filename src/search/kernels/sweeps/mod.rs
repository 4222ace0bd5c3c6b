//! Cheapest distances a [square](squares) of 8x8 cells at a time, in vector lanes.
//!
//! A *visit* [relaxes](relax) one square. If that lowers cells on an edge, it queues the square
//! that shares the edge, with the least of their new distances as its key. For a path, a key also
//! includes an [estimate](aim) of the way to the goal. The square with the lowest key is visited
//! next.
//!
//! Invariant: a move that would lower a distance lies in a queued square, whose key is at most that
//! of the cell that the move leaves. So, as in Dijkstra's search, the cell that gave the lowest key
//! has its final distance, and gives no key again. Hence no costs can make a square be visited more
//! than once for each cell on its edges. One to three visits are usual.
//!
//! Distances are kept row by row, so those for a whole grid are found in the caller's own array.

mod aim;
mod relax;
mod squares;

use crate::search::memory::Field;
use crate::search::memory::buckets::{Buckets, Heads};
use crate::search::memory::moves::Moves;
use crate::search::memory::nodes::Nodes;
use crate::search::memory::route::Route;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walk_back::walk_back;
use crate::search::memory::weighted::Memory;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::bytes::{Slot, load, store, take};
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::{LaneKernel, Lanes, as_slots};
use crate::search::primitives::shape::Shape;
use crate::way::Steps;
use crate::{Cell, Error, Rules, UNREACHED};
use aim::Aim;
use relax::{Rows, each_row, relax};
use squares::{Square, Squares};

/// To one square: the first, and one for each cell that a neighbour shares with it.
const MOST_VISITS: usize = 1 + 4 * 8 + 4;

/// The memory of one search, which it leaves clean.
pub struct Sweeps<'a> {
    moves: Moves<'a>,
    heads: &'a mut Heads,
    nodes: Nodes<'a>,
    cpu: Cpu,
}

impl<'a> Sweeps<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, memory: &'a mut Memory, cpu: Cpu) -> Self {
        let (moves, heads, nodes) = memory.lend(terrain);
        Self { moves, heads, nodes, cpu }
    }

    /// Whether this kernel can run at all.
    #[inline(always)]
    pub fn suit(cpu: Cpu, shape: Shape) -> bool {
        cpu.has_lanes() && shape.rows.min(shape.cols) >= 8
    }

    pub fn distances(self, field: &mut Field) -> Result<(), Error> {
        let Self { moves, heads, nodes, cpu } = self;
        let mut visits = Visits::new(moves, Buckets::new(heads, nodes), as_slots(field.out));
        visits.max = field.max;
        field.sources.iter().for_each(|&source| visits.start_at(source));
        cpu.run_in_lanes(&mut visits);
        drop(visits);
        // Whatever is too far to measure is also past any cap.
        if field.max == UNREACHED { check_range(cpu, &moves, field.out) } else { Ok(()) }
    }

    pub fn spread(self, field: &mut [u32]) -> Result<(), Error> {
        let Self { moves, heads, nodes, cpu } = self;
        let mut visits = Visits::new(moves, Buckets::new(heads, nodes), as_slots(field));
        visits.starts_everywhere = true;
        cpu.run_in_lanes(&mut visits);
        drop(visits);
        check_range(cpu, &moves, field)
    }

    /// The path that [`walk_back`] gives, or `None` if there is none within 32 bits.
    pub fn path(self, workspace: &mut Workspace, ends @ [start, goal]: [Cell; 2]) -> Option<Route> {
        let Self { moves, heads, nodes, cpu } = self;
        let (shape, squares) = (moves.shape, Squares::new(moves.shape));
        let bytes = &mut nodes.0.as_flattened_mut();
        let (distances, log) = (take(bytes, shape.cells()), take(bytes, squares.count()));
        let queue = Buckets::new(heads, Nodes(take(bytes, squares.count())));

        let mut visits = Visits::new(moves, queue, distances);
        (visits.aim, visits.log) = (Some(Aim::new(moves.estimate(goal), shape)), log);
        visits.start_at(start);
        cpu.run_in_lanes(&mut visits);
        let route = walk_back(&moves, workspace, ends, |_, index| load(visits.distances[index]));
        visits.forget();
        route
    }
}

/// [`Error::TooFar`] if some move leads from a cell that has a distance to one that has none.
fn check_range(cpu: Cpu, moves: &Moves, field: &mut [u32]) -> Result<(), Error> {
    // Plus 1, UNREACHED wraps to below every distance.
    let farthest = cpu.run(
        field,
        #[inline(always)]
        |field| field.iter().fold(0, |most, distance| distance.wrapping_add(1).max(most)),
    );
    let is_cut_short = |index| moves.leads_past_32_bits(index, |index| field[index]);
    if farthest > UNREACHED - Moves::DEAREST && (0..field.len()).any(is_cut_short) {
        return Err(Error::TooFar);
    }
    Ok(())
}

struct Visits<'a> {
    moves: Moves<'a>,
    squares: Squares,
    queue: Buckets<'a>,
    /// Row by row.
    distances: &'a mut [Slot],
    /// No distance past this is written.
    max: u32,
    /// Whether every cell that has a distance is a source.
    starts_everywhere: bool,
    /// For a path.
    aim: Option<Aim>,
    /// The numbers of the first squares visited, and how many visits there have been.
    log: &'a mut [Slot],
    count: usize,
}

impl<'a> Visits<'a> {
    #[inline]
    fn new(moves: Moves<'a>, queue: Buckets<'a>, distances: &'a mut [Slot]) -> Self {
        Self {
            moves,
            squares: Squares::new(moves.shape),
            queue,
            distances,
            max: UNREACHED,
            starts_everywhere: false,
            aim: None,
            log: &mut [],
            count: 0,
        }
    }

    fn start_at(&mut self, source: Cell) {
        store(&mut self.distances[self.moves.shape.index(source)], 0);
        self.squares.around(source).for_each(|number| _ = self.queue.offer(number, 0));
    }

    /// Makes every distance `UNREACHED` again, and the log too, in time that follows the visits.
    fn forget(&mut self) {
        const CLEAR: Slot = UNREACHED.to_ne_bytes();
        let Some(log) = self.log.get_mut(..self.count) else {
            self.log.fill(CLEAR);
            return self.distances.fill(CLEAR);
        };
        for number in log {
            let corner = self.squares.corner(self.squares.numbered(load(*number) as usize));
            let (first, pitch) = (self.moves.shape.index(corner), self.moves.shape.cols as usize);
            (0..8).for_each(|n| self.distances[first + n * pitch..][..8].fill(CLEAR));
            *number = CLEAR;
        }
    }

    /// The distances from the square's first cell to its last, and the pitch of its rows.
    #[inline(always)]
    fn span(&mut self, corner: Cell) -> (&mut [Slot], usize) {
        let pitch = self.moves.shape.cols as usize;
        (&mut self.distances[self.moves.shape.index(corner)..][..7 * pitch + 8], pitch)
    }

    #[inline(always)]
    fn load<L: Lanes>(&mut self, proof: L::Proof, corner: Cell) -> Rows<L> {
        let (slots, pitch) = self.span(corner);
        each_row(
            #[inline(always)]
            |n| L::load(proof, &slots[n * pitch..][..8].as_chunks().0[0]),
        )
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, proof: L::Proof, square: Square) {
        let corner = self.squares.corner(square);
        let old = self.load::<L>(proof, corner);
        let mut new = relax(proof, &self.moves, corner, old);
        if self.max != UNREACHED {
            let too_far = L::splat(proof, self.max + 1);
            for n in 0..8 {
                new[n] = old[n].min(new[n].or(new[n].min(too_far).equals(too_far)));
            }
        }
        let (slots, pitch) = self.span(corner);
        let mut keys = new;
        for n in 0..8 {
            new[n].store(&mut slots[n * pitch..][..8].as_chunks_mut().0[0]);
            keys[n] = new[n].or(new[n].equals(old[n]));
        }
        if let Some(aim) = self.aim {
            aim.add_to(proof, &mut keys, corner);
        }
        self.queue_neighbours(square, keys);
    }

    /// `keys` are `UNREACHED` for the cells that have not changed.
    #[inline(always)]
    fn queue_neighbours<L: Lanes>(&mut self, square: Square, keys: Rows<L>) {
        let [left, .., right] = least_of_each_column(&keys).to_array();
        let ([up_left, .., up_right], [down_left, .., down_right]) =
            (keys[0].to_array(), keys[7].to_array());
        let (down, up) = (keys[7].least(), keys[0].least());
        let keys = [down, up, right, left, down_right, up_left, down_left, up_right];

        // Which edges changed cannot be predicted, and one loop guesses wrong less than eight
        // tests.
        let changed =
            (0..8).fold(0, |set, step| set | usize::from(keys[step] != UNREACHED) << step);
        let steps = if self.moves.has(Rules::DIAGONALS) { Steps::ALL } else { Steps::STRAIGHT };
        for step in steps.and(Steps::from_index(changed)) {
            if let Some(number) = self.squares.beside(square, step) {
                self.queue.offer(number, keys[step as usize].into());
            }
        }
    }

    /// No key past this matters. Those that equal a path's cost do, for [`walk_back`].
    #[inline(always)]
    fn last_key(&self) -> u32 {
        let of_goal = |Aim { goal, .. }| load(self.distances[self.moves.shape.index(goal)]);
        self.aim.map_or(UNREACHED, of_goal)
    }
}

impl LaneKernel for Visits<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, proof: L::Proof) {
        if self.starts_everywhere {
            for number in 0..self.squares.count() {
                let rows =
                    self.load::<L>(proof, self.squares.corner(self.squares.numbered(number)));
                self.queue.offer(number, least_of_each_column(&rows).least().into());
            }
        }
        while let Some(number) = self.queue.release(self.last_key()) {
            if let Some(slot) = self.log.get_mut(self.count) {
                store(slot, number as u32);
            }
            self.count += 1;
            debug_assert!(self.count <= MOST_VISITS * self.squares.count());
            self.visit::<L>(proof, self.squares.numbered(number));
        }
    }
}

#[inline(always)]
fn least_of_each_column<L: Lanes>(&[a, b, c, d, e, f, g, h]: &Rows<L>) -> L {
    a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)))
}
