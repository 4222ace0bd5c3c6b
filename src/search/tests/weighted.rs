//! Each weighted kernel by itself, and the choice between them.

use crate::maps::Map;
use crate::search::kernels::best_first::BestFirst;
use crate::search::kernels::jumps::{Jumps, direct};
use crate::search::memory::buckets::Buckets;
use crate::search::memory::layout::State;
use crate::search::memory::nodes::Nodes;
use crate::{Cell, Grid, Rules, UNREACHED};
use fastrand::Rng;

fn best_first<'a>(Grid { state, .. }: &'a mut Grid) -> BestFirst<'a> {
    BestFirst::new(&state.terrain, &mut state.weighted, state.cpu)
}

#[test]
fn buckets_give_the_lowest_key_and_clean_up() {
    const CELLS: usize = 2000;
    let rng = &mut Rng::with_seed(12);
    let (mut heads, mut nodes) = ([[0xA7; 4]; _], [[0xFF; _]; CELLS]);
    for spread in 0..32 {
        let mut buckets = Buckets::new(&mut heads, Nodes(&mut nodes));
        let (mut best, mut taken, mut floor) = ([UNREACHED; CELLS], [false; CELLS], 0);
        for _ in 0..[100, 3000][spread % 2] {
            let (cell, key) = (rng.usize(..CELLS), u64::from(floor) + rng.u64(..2 << spread));
            assert_eq!(buckets.offer(cell, key), key < best[cell].into());
            best[cell] = key.min(best[cell].into()) as u32;
            if rng.u8(..3) == 0 {
                let lowest = (0..CELLS).filter(|&cell| !taken[cell]).map(|cell| best[cell]).min();
                if let Some((cell, key)) = buckets.pop(UNREACHED) {
                    assert!(Some(key) == lowest && key == best[cell] && !taken[cell]);
                    (taken[cell], floor) = (true, key);
                } else {
                    assert_eq!(lowest, Some(UNREACHED));
                }
            }
        }
        drop(buckets);
        assert!(nodes.as_flattened().iter().all(|&byte| byte == 0xFF));
    }
}

#[test]
fn the_exits_read_from_lines_are_those_that_the_terrain_allows() {
    let rng = &mut Rng::with_seed(13);
    for rules in [Rules::COSTS, Rules::DIAGONALS, Rules::DIAGONALS | Rules::CUT_CORNERS].repeat(20)
    {
        let (map, memory) = (Map::noise(rng.u32(1..20), rng.u32(1..20), 40, rng), &mut Vec::new());
        let grid = &mut map.grid_with(rules, memory);
        let moves = best_first(grid).moves;
        let terrain = moves.terrain;
        for cell in (0..map.walls.len()).map(|index| terrain.shape.cell(index)) {
            assert_eq!(moves.exits(cell), terrain.exits(cell));
            assert_eq!(moves.cols.is_open(cell.col, cell.row), map.is_open(cell));
        }
    }
}

#[test]
fn jumps_find_the_same_cost_as_neighbours_and_queue_fewer_cells() {
    let (rng, mut taken) = (&mut Rng::with_seed(14), [0; 2]);
    for corners in [Rules::NONE, Rules::CUT_CORNERS].repeat(150) {
        // The long grids cut scans short.
        let mut size =
            [[130, 130], [130, 130], [16, 1500]][rng.usize(..3)].map(|most| rng.u32(1..most));
        rng.shuffle(&mut size);
        let (map, memory) = (Map::any(size[0], size[1], rng), &mut Vec::new());
        let mut grid = map.grid_with(Rules::DIAGONALS | Rules::COSTS | corners, memory);
        let straight = rng.u32(1..9);
        grid.set_step_costs(straight, rng.u32(straight..2 * straight)).unwrap();
        for _ in 0..8 {
            let ends @ [start, goal] = [map.any_cell(rng), map.any_cell(rng)];
            if !map.is_open(goal) {
                continue;
            }
            let mut search = best_first(&mut grid);
            search.through_ties(start, search.moves.estimate(goal));
            let (expected, settled) =
                (search.queue.key(map.index(goal)), search.queue.settled().count());
            drop(search);

            let State { terrain, workspace, weighted, .. } = &mut grid.state;
            let (moves, ..) = weighted.lend(terrain);
            let has_no_detour = moves.estimate(goal).from(start) == expected.into();
            let is_short = start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col)) < 57;
            let total = direct::path(&moves, workspace, ends).map(|route| route.distance);
            // If a diagonal step costs no more than a straight one, a zigzag is no detour either.
            if moves.step_costs[0] < moves.step_costs[1] {
                assert_eq!(total, (has_no_detour && is_short).then_some(expected));
            }

            // A cell or so at a time, which also tries taking up a search again.
            let State { terrain, workspace, weighted, cpu } = &mut grid.state;
            let scratch = &mut workspace.scratch(terrain.open.len());
            let mut search = Jumps::new(terrain, weighted, scratch, ends);
            let found =
                (1..=2 * map.walls.len()).find_map(|count| Some((count, search.run(*cpu, 1)?)));
            assert_eq!(found.map_or(UNREACHED, |(_, total)| total), expected, "{start} to {goal}");
            if let Some((count, _)) = found {
                taken = [taken[0] + count, taken[1] + settled];
            }
            drop(search);
            assert!(workspace.is_clean());
        }
    }
    assert!(2 * taken[0] < taken[1], "{taken:?}");
}

#[test]
fn jumps_are_chosen_only_while_they_are_right() {
    let (map, memory) = (Map::parse("000/000"), &mut Vec::new());
    let mut grid = map.grid_with(Rules::DIAGONALS | Rules::COSTS, memory);
    let jumps = |grid: &mut Grid| best_first(grid).moves.suits_jumps();
    for (diagonal, expected) in [(9, false), (20, false), (10, true), (19, true)] {
        grid.set_step_costs(10, diagonal).unwrap();
        assert_eq!(jumps(&mut grid), expected);
    }
    let rough = Cell::new(1, 1);
    grid.set_cost(rough, 2).unwrap();
    assert!(!jumps(&mut grid));
    grid.set_wall(rough, true).unwrap();
    assert!(jumps(&mut grid));
    grid.load(&map.walls, 3).unwrap();
    assert!(!jumps(&mut grid));
    grid.load_costs(&[2; 6], 3).unwrap();
    assert!(jumps(&mut grid));
    assert!(!jumps(&mut map.grid_with(Rules::COSTS, memory)));
}
