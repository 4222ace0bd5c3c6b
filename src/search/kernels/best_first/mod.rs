//! The searches with diagonals, costs or moves. They work a cell at a time, cheapest first.
//!
//! [`dijkstra`] has Dijkstra's search and A*. This file builds each query from them.

mod dijkstra;

use crate::search::memory::buckets::Buckets;
use crate::search::memory::moves::Moves;
use crate::search::memory::route::{Route, Width, Writer};
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walk_back::walk_back;
use crate::search::memory::weighted::Memory;
use crate::search::memory::workspace::Workspace;
use crate::search::memory::{Field, OnReach};
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::tile::bit;
use crate::way::Step;
use crate::{Cell, Error, UNREACHED};
use core::ops::ControlFlow;

/// One search. It leaves its memory clean when it is dropped.
pub struct BestFirst<'a> {
    pub moves: Moves<'a>,
    pub queue: Buckets<'a>,
    cpu: Cpu,
}

impl<'a> BestFirst<'a> {
    #[inline(never)]
    pub fn new(terrain: &'a Terrain, memory: &'a mut Memory, cpu: Cpu) -> Self {
        let (moves, heads, nodes) = memory.lend(terrain);
        Self { moves, queue: Buckets::new(heads, nodes), cpu }
    }

    /// A cheapest path between two connected cells, or `None` if its cost is past 32 bits.
    pub fn path(&mut self, workspace: &mut Workspace, [start, goal]: [Cell; 2]) -> Option<Route> {
        let estimate = self.moves.estimate(goal);
        self.through_ties(start, estimate);
        walk_back(&self.moves, workspace, [start, goal], |cell, index| {
            match self.queue.key(index) {
                UNREACHED => UNREACHED,
                key => key - estimate.from(cell) as u32,
            }
        })
    }

    /// A cheapest path, if A* finds one without looking around much.
    pub fn direct_path(&mut self, workspace: &mut Workspace, ends: [Cell; 2]) -> Option<Route> {
        let estimate = self.moves.estimate(ends[1]);
        let found = self.while_closing_in(ends[0], estimate);
        found.then(|| self.trace(workspace, ends))
    }

    /// A cheapest path to any of `goals`. [`Error::TooFar`] if it found none, but had to leave
    /// cells out.
    pub fn nearest(
        &mut self,
        workspace: &mut Workspace,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<Route>, Error> {
        let shape = self.moves.shape();
        let found = {
            let mut wanted = Claims::new(&mut workspace.scratch(shape.tiles()));
            goals.iter().for_each(|&goal| wanted.add(shape.tile(goal), bit(goal)));
            self.offer(start, 0, Step::Down);
            let check = &mut |cell, _| {
                if wanted.get(shape.tile(cell)) & bit(cell) == 0 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            self.settle(UNREACHED, Some(check))?
        };
        Ok(found.map(|goal| self.trace(workspace, [start, goal])))
    }

    /// Whether there is a path to any of `goals`, however dear. It covers all that `start` reaches.
    pub fn reaches_any(&mut self, start: Cell, goals: &[Cell]) -> bool {
        // Where steps are free, no cell is too far.
        self.moves.step_costs = [0, 0];
        self.offer(start, 0, Step::Down);
        let has_key = |search: &Self, goal: Cell| {
            search.queue.key(search.moves.shape().index(goal)) != UNREACHED
        };
        self.settle(UNREACHED, None).is_ok() && goals.iter().any(|&goal| has_key(self, goal))
    }

    /// Reports every cell up to `max` from `start`, and its distance, nearest first.
    pub fn within(&mut self, start: Cell, max: u32, each: OnReach) -> Result<(), Error> {
        self.offer(start, 0, Step::Down);
        self.settle(max, Some(each)).map(drop)
    }

    pub fn distances(&mut self, field: &mut Field) -> Result<(), Error> {
        self.moves.is_reversed = field.is_reversed;
        field.sources(self.moves.terrain).for_each(|source| self.offer(source, 0, Step::Down));
        self.write_all(field.max, field.out)
    }

    pub fn spread(&mut self, field: &mut [u32]) -> Result<(), Error> {
        for (index, &head_start) in field.iter().enumerate() {
            self.queue.offer(index, head_start.into());
        }
        self.write_all(UNREACHED, field)
    }

    /// Writes the distance of every cell up to `max` from the queued ones.
    fn write_all(&mut self, max: u32, out: &mut [u32]) -> Result<(), Error> {
        let settled = self.settle(max, None);
        if self.queue.has_taken_many() {
            for (cell, slot) in out.iter_mut().enumerate() {
                *slot = Some(self.queue.key(cell)).filter(|&key| key <= max).unwrap_or(UNREACHED);
            }
        } else {
            self.queue.settled().for_each(|cell| out[cell] = self.queue.key(cell));
        }
        settled.map(drop)
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, key: u64, arrival: Step) {
        self.offer_at(self.moves.shape().index(cell), key, arrival);
    }

    #[inline(always)]
    fn offer_at(&mut self, index: usize, key: u64, arrival: Step) {
        if self.queue.offer(index, key) {
            self.queue.nodes.set_arrival(index, arrival);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Cell, u32)> {
        self.queue.pop(UNREACHED).map(|(index, key)| (self.moves.shape().cell(index), key))
    }

    /// Walks back from the goal against each arrival. Any estimate is 0 there.
    fn trace(&self, workspace: &mut Workspace, [start, goal]: [Cell; 2]) -> Route {
        let shape = self.moves.shape();
        let mut route =
            Writer::new(workspace.scratch(shape.tiles()).into_bytes(), shape, Width::Any);
        let mut at = goal;
        while at != start {
            let step = self.queue.nodes.arrival(shape.index(at)).back();
            route.push(step);
            at = at.step(step);
        }
        route.turn_around();
        route.finish().costing(self.queue.key(shape.index(goal)))
    }
}
