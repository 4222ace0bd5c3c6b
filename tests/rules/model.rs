//! A grid under any rules, in the plainest terms, and a textbook Dijkstra on it.

use crate::maps::Map;
use fastrand::Rng;
use ringmaze::moves::*;
use ringmaze::{Cell, Grid, Rules, UNREACHED};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// In the order that `downhill` breaks ties.
const STEPS: [(i32, i32, u8); 8] = [
    (1, 0, DOWN),
    (-1, 0, UP),
    (0, 1, RIGHT),
    (0, -1, LEFT),
    (1, 1, DOWN_RIGHT),
    (-1, -1, UP_LEFT),
    (1, -1, DOWN_LEFT),
    (-1, 1, UP_RIGHT),
];

pub fn legal_rules() -> Vec<Rules> {
    let moves = [
        Rules::NONE,
        Rules::FENCES,
        Rules::DIAGONALS,
        Rules::DIAGONALS | Rules::CUT_CORNERS,
        Rules::MOVES,
    ];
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

/// A byte of moves for each of `cells`: all alike but for a few, or each by chance.
pub fn any_moves(cells: usize, rng: &mut Rng) -> Vec<u8> {
    let usual = rng.choice([0xFF, 0xFF, 0x0F, 0xF0, DOWN | RIGHT | UP_LEFT]).unwrap();
    let (odds, density) = (rng.choice([1, 3, 30]).unwrap(), rng.u8(1..4));
    let mut byte = || match rng.u8(..odds) {
        0 => {
            (0..density).fold(0, |byte, _| byte | rng.u8(..))
                & if usual == 0x0F { usual } else { 0xFF }
        }
        _ => usual,
    };
    (0..cells).map(|_| byte()).collect()
}

pub struct Model {
    pub map: Map,
    pub rules: Rules,
    pub costs: Vec<u8>,
    pub step_costs: [u32; 2],
    /// Read only under `MOVES`.
    pub allowed: Vec<u8>,
    /// Each in both orders.
    pub fences: HashSet<(Cell, Cell)>,
}

impl Model {
    pub fn new(map: Map, rules: Rules) -> Self {
        Self {
            costs: vec![1; map.walls.len()],
            allowed: vec![0xFF; map.walls.len()],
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
        if self.rules.contains(Rules::MOVES) {
            grid.load_moves(&self.allowed, *cols as usize).unwrap();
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
        STEPS.into_iter().filter_map(move |(down, right, bit)| {
            let to =
                Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
            let is_diagonal = down != 0 && right != 0;
            let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let is_allowed = if self.rules.contains(Rules::MOVES) {
                self.allowed[self.map.index(from)] & bit != 0
            } else {
                !is_diagonal
                    || self.rules.contains(Rules::CUT_CORNERS)
                    || self.rules.contains(Rules::DIAGONALS)
                        && sides.iter().all(|&side| self.map.is_open(side))
            };
            let is_legal = self.map.is_open(to) && !self.fences.contains(&(from, to)) && is_allowed;
            let step = u64::from(self.step_costs[usize::from(is_diagonal)]);
            is_legal.then(|| (to, step * u64::from(self.costs[self.map.index(to)])))
        })
    }

    /// Each cell's cheapest total, from sources with head starts. Nothing here can overflow.
    pub fn totals(&self, sources: impl IntoIterator<Item = (Cell, u64)>) -> Vec<Option<u64>> {
        self.dijkstra(sources, |cell| self.moves(cell).collect())
    }

    /// Each open cell's cheapest total to any of `goals`, and 0 for each of those.
    pub fn totals_to(&self, goals: &[Cell]) -> Vec<Option<u64>> {
        let mut arrivals = vec![vec![]; self.costs.len()];
        for from in self.cells().filter(|&cell| self.map.is_open(cell)) {
            self.moves(from).for_each(|(to, cost)| arrivals[self.map.index(to)].push((from, cost)));
        }
        self.dijkstra(goals.iter().map(|&goal| (goal, 0)), |cell| {
            arrivals[self.map.index(cell)].clone()
        })
    }

    fn dijkstra(
        &self,
        sources: impl IntoIterator<Item = (Cell, u64)>,
        edges: impl Fn(Cell) -> Vec<(Cell, u64)>,
    ) -> Vec<Option<u64>> {
        let mut totals = vec![None; self.costs.len()];
        let entry = |(cell, total): (Cell, u64)| Reverse((total, cell.row, cell.col));
        let mut heap: BinaryHeap<_> = sources.into_iter().map(entry).collect();
        while let Some(Reverse((total, row, col))) = heap.pop() {
            let cell = Cell::new(row, col);
            if totals[self.map.index(cell)].is_none() {
                totals[self.map.index(cell)] = Some(total);
                heap.extend(edges(cell).into_iter().map(|(to, cost)| entry((to, total + cost))));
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
