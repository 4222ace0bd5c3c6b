//! The plain kernel by itself, and where it is chosen.

use crate::maps::Map;
use crate::search::api::unit::distances::{self, Kernel};
use crate::search::kernels::{plain, queue};
use crate::search::memory::Field;
use crate::search::memory::layout::State;
use crate::search::memory::walls::{DIAGONAL, FENCED};
use crate::search::primitives::cpu::Cpu;
use crate::{Cell, Rules, UNREACHED};
use fastrand::Rng;

/// The same maze with a cell for each fence and post, so that every distance doubles. `fences` has
/// 1 for one below a cell, and 2 for one to its right.
fn as_blocks(map: &Map, fences: &[u8]) -> Map {
    Map::from_fn(2 * map.rows - 1, 2 * map.cols - 1, |row, col| {
        let cell = Cell::new(row / 2, col / 2);
        match (row % 2) | ((col % 2) << 1) {
            0 => !map.is_open(cell),
            3 => true,
            side => u32::from(fences[map.index(cell)]) & side != 0,
        }
    })
}

#[test]
fn it_measures_any_shape_with_walls_and_fences() {
    let rng = &mut Rng::with_seed(16);
    for _ in 0..600 {
        let mut side = || [1, 2, 7, 8, 9, 16, rng.u32(1..40), rng.u32(1..90)][rng.usize(..8)];
        let (map, memory) = (Map::any(side(), side(), rng), &mut Vec::new());
        let odds = rng.u8(3..20);
        let fences: Vec<u8> = map.walls.iter().map(|_| rng.u8(..odds)).collect();
        let fences: Vec<u8> = fences.iter().map(|&sides| sides * u8::from(sides < 4)).collect();
        let State { terrain, workspace, .. } = &mut map.grid_with(Rules::FENCES, memory).state;
        terrain.load_fences(|row| &fences[row * map.cols as usize..][..map.cols as usize], [1, 2]);

        let sources: Vec<Cell> = (0..rng.u32(..6).pow(2)).map(|_| map.any_cell(rng)).collect();
        let max = [0, rng.u32(..30), u32::MAX][rng.usize(..3)];
        let mut out = vec![UNREACHED; map.walls.len()];
        let field = &mut Field { sources: &sources, max, out: &mut out, is_reversed: false };
        plain::distances::<FENCED>(terrain, workspace, field);
        assert!(workspace.is_clean());

        let (blocks, double) =
            (as_blocks(&map, &fences), |at: Cell| Cell::new(2 * at.row, 2 * at.col));
        let steps = blocks.distances(&sources.iter().copied().map(double).collect::<Vec<_>>());
        for (index, &distance) in out.iter().enumerate() {
            let steps = steps[blocks.index(double(terrain.shape.cell(index)))];
            let is_near = steps != UNREACHED && steps / 2 <= max;
            assert_eq!(distance, if is_near { steps / 2 } else { UNREACHED });
        }
    }
}

#[test]
fn it_takes_the_diagonals_that_the_queue_does() {
    let (rng, mut compared) = (&mut Rng::with_seed(19), 0);
    for corners in [Rules::NONE, Rules::CUT_CORNERS].repeat(200) {
        let (map, memory) = (Map::any(rng.u32(1..30), rng.u32(1..30), rng), &mut Vec::new());
        let State { terrain, workspace, cpu, .. } =
            &mut map.grid_with(Rules::DIAGONALS | corners, memory).state;
        let (sources, max) = (&[map.any_cell(rng), map.any_cell(rng)], rng.u32(..60));
        let [mut out, mut expected] = [(); 2].map(|()| vec![UNREACHED; map.walls.len()]);
        plain::distances::<DIAGONAL>(
            terrain,
            workspace,
            &mut Field { sources, max, out: &mut out, is_reversed: false },
        );
        assert!(workspace.is_clean());
        let field = &mut Field { sources, max, out: &mut expected, is_reversed: false };
        if queue::distances::<true>(terrain, workspace, *cpu, field).is_ok() {
            assert!(out == expected);
            compared += 1;
        }
    }
    assert!(compared > 350, "{compared}");
}

#[test]
fn it_takes_tiny_grids_and_corridors_of_fences() {
    let on_open_ground = if Cpu::detect().has_lanes() { Kernel::Sweeps } else { Kernel::Plain };
    for (side, is_winding, expected) in
        [(5, false, Kernel::Plain), (40, false, on_open_ground), (40, true, Kernel::Plain)]
    {
        let map = Map::corridors(2 * side + 1, 2 * side + 1, 0.0, &mut Rng::with_seed(17));
        let fenced = |row, col| u8::from(is_winding && !map.is_open(Cell::new(row, col)));
        let cells = (0..side * side).map(|at| (at / side * 2, at % side * 2));
        let fences: Vec<u8> =
            cells.map(|(r, c)| fenced(r + 1, c) | fenced(r, c + 1) << 1).collect();
        let (open, memory) = (Map::from_fn(side, side, |_, _| false), &mut Vec::new());
        let State { terrain, workspace, cpu, .. } =
            &mut open.grid_with(Rules::FENCES, memory).state;
        terrain.load_fences(|row| &fences[row * side as usize..][..side as usize], [1, 2]);
        let out = &mut vec![UNREACHED; fences.len()];
        let field =
            &mut Field { sources: &[Cell::new(0, 0)], max: u32::MAX, out, is_reversed: false };
        assert_eq!(distances::fill::<FENCED>(terrain, workspace, *cpu, field), expected);
    }
}
