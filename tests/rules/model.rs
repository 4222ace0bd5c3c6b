//! A grid under any rules, in the plainest terms, and a textbook Dijkstra on it.

use crate::maps::Map;
use fastrand::Rng;
use ringmaze::{Cell, Grid, Rules, UNREACHED};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// In the order that `downhill` breaks ties.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

pub fn legal_rules() -> Vec<Rules> {
    let moves =
        [Rules::NONE, Rules::FENCES, Rules::DIAGONALS, Rules::DIAGONALS | Rules::CUT_CORNERS];
    moves.into_iter().flat_map(|moves| [moves, moves | Rules::COSTS]).collect()
}

/// Totals as the library writes them.
pub fn as_field(totals: &[Option<u64>], cap: u32) -> Vec<u32> {
    let value = |total: &Option<u64>| {
        total.filter(|&total| total <= cap.into()).map_or(UNREACHED, |total| total as u32)
    };
    totals.iter().map(value).collect()
}

pub fn any_step_costs(rng: &mut Rng) -> [u32; 2] {
    let (small, large) =
        ([rng.u32(1..6), rng.u32(1..12)], [rng.u32(1..=65535), rng.u32(1..=65535)]);
    rng.choice([[1, 1], [70, 99], [2, 3], [1, 2], [3, 1], [1, 9], small, large]).unwrap()
}

pub struct Model {
    pub map: Map,
    pub rules: Rules,
    pub costs: Vec<u8>,
    pub step_costs: [u32; 2],
    /// Each in both orders.
    pub fences: HashSet<(Cell, Cell)>,
}

impl Model {
    pub fn new(map: Map, rules: Rules) -> Self {
        Self {
            costs: vec![1; map.walls.len()],
            map,
            rules,
            step_costs: [1, 1],
            fences: HashSet::new(),
        }
    }

    /// The same grid, built afresh in dirty memory.
    pub fn grid<'a>(&self, memory: &'a mut Vec<u8>) -> Grid<'a> {
        let Map { cols, walls, .. } = &self.map;
        let mut grid = self.map.grid_with(self.rules, memory);
        if self.rules.contains(Rules::COSTS) {
            grid.load_costs(&self.costs, *cols as usize).unwrap();
            grid.set_step_costs(self.step_costs[0], self.step_costs[1]).unwrap();
        }
        grid.load(walls, *cols as usize).unwrap();
        self.fences.iter().for_each(|&(a, b)| grid.set_fence(a, b, true).unwrap());
        grid
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Map { rows, cols, .. } = self.map;
        (0..rows * cols).map(move |at| Cell::new(at / cols, at % cols))
    }

    /// Puts up or takes down a fence on a random side of a random cell.
    pub fn set_any_fence(&mut self, closed: bool, rng: &mut Rng) -> Option<(Cell, Cell)> {
        let a = self.map.any_cell(rng);
        let b = rng.choice(self.map.around(a, 1).collect::<Vec<_>>())?;
        for pair in [(a, b), (b, a)] {
            _ = if closed { self.fences.insert(pair) } else { self.fences.remove(&pair) };
        }
        Some((a, b))
    }

    /// Each legal move, and its cost.
    pub fn moves(&self, from: Cell) -> impl Iterator<Item = (Cell, u64)> {
        STEPS.into_iter().filter_map(move |(down, right)| {
            let to =
                Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
            let is_diagonal = down != 0 && right != 0;
            let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let is_legal = self.map.is_open(to)
                && !self.fences.contains(&(from, to))
                && (!is_diagonal
                    || self.rules.contains(Rules::CUT_CORNERS)
                    || self.rules.contains(Rules::DIAGONALS)
                        && sides.iter().all(|&side| self.map.is_open(side)));
            let step = u64::from(self.step_costs[usize::from(is_diagonal)]);
            is_legal.then(|| (to, step * u64::from(self.costs[self.map.index(to)])))
        })
    }

    /// Each cell's cheapest total, from sources with head starts. Nothing here can overflow.
    pub fn totals(&self, sources: impl IntoIterator<Item = (Cell, u64)>) -> Vec<Option<u64>> {
        let mut totals = vec![None; self.costs.len()];
        let entry = |(cell, total): (Cell, u64)| Reverse((total, cell.row, cell.col));
        let mut heap: BinaryHeap<_> = sources.into_iter().map(entry).collect();
        while let Some(Reverse((total, row, col))) = heap.pop() {
            let cell = Cell::new(row, col);
            if totals[self.map.index(cell)].is_none() {
                totals[self.map.index(cell)] = Some(total);
                heap.extend(self.moves(cell).map(|(to, cost)| entry((to, total + cost))));
            }
        }
        totals
    }

    /// What a path costs. Each of its moves must be legal.
    pub fn cost_of(&self, path: &[Cell]) -> u64 {
        let cost = |pair: &[Cell]| {
            self.moves(pair[0]).find(|&(to, _)| to == pair[1]).expect("a legal move").1
        };
        path.windows(2).map(cost).sum()
    }

    pub fn regions(&self) -> (Vec<u32>, u32) {
        let (mut labels, mut count) = (vec![0; self.costs.len()], 0);
        for first in self.cells().filter(|&cell| self.map.is_open(cell)) {
            let mut stack = vec![first];
            count += u32::from(labels[self.map.index(first)] == 0);
            while let Some(cell) = stack.pop() {
                if labels[self.map.index(cell)] == 0 {
                    labels[self.map.index(cell)] = count;
                    stack.extend(self.moves(cell).map(|(to, _)| to));
                }
            }
        }
        (labels, count)
    }
}
