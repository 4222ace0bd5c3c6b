//! Each kernel of unit costs by itself, and each hand-over between them.

use crate::maps::Map;
use crate::search::api::unit::handover::Kernel;
use crate::search::api::unit::{distances, path};
use crate::search::kernels::rounds::block::Block;
use crate::search::kernels::rounds::heading::{Away, Heading, Layers, Toward};
use crate::search::kernels::rounds::{self, Pace, Then};
use crate::search::kernels::{flood, queue};
use crate::search::memory::Field;
use crate::search::memory::layout::State;
use crate::search::memory::route::{Path, Route};
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{BASIC, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::tile::each_cell;
use crate::{Cell, Rules, UNREACHED};
use fastrand::Rng;
use std::array;

/// Runs `kernel` on a map, and checks that it leaves the workspace clean.
fn on<T>(map: &Map, kernel: impl FnOnce(&Terrain, &mut Workspace) -> T) -> T {
    let memory = &mut Vec::new();
    let State { terrain, workspace, .. } = &mut map.grid(memory).state;
    let result = kernel(terrain, workspace);
    assert!(workspace.is_clean());
    result
}

/// Seeded maps, each with two different open cells.
fn cases() -> impl Iterator<Item = (Map, [Cell; 2])> {
    let mut rng = Rng::with_seed(9);
    let case = move |_| {
        let mut map = Map::any(rng.u32(1..70), rng.u32(1..70), &mut rng);
        let ends = [(); 2].map(|()| map.any_cell(&mut rng));
        ends.into_iter().for_each(|end| map.set(end, false));
        (ends[0] != ends[1]).then_some((map, ends))
    };
    (0..400).filter_map(case)
}

fn check_route(
    map: &Map,
    [start, goal]: [Cell; 2],
    terrain: &Terrain,
    workspace: &Workspace,
    route: Option<Route>,
) {
    let steps = map.distances(&[goal]);
    assert_eq!(route.map_or(UNREACHED, |route| route.distance), steps[map.index(start)]);
    if let Some(route) = route {
        let cells = Path::new(workspace.bytes(), terrain.shape, start, route);
        assert!(cells.map(|cell| steps[map.index(cell)]).eq((0..=route.distance).rev()));
    }
}

/// What `kernel` writes for these sources.
fn field_of(
    map: &Map,
    sources: &[Cell],
    max: u32,
    kernel: impl FnOnce(&Terrain, &mut Workspace, &mut Field),
) -> Vec<u32> {
    let mut out = vec![UNREACHED; map.walls.len()];
    on(map, |terrain, workspace| {
        kernel(terrain, workspace, &mut Field { sources, max, out: &mut out })
    });
    out
}

fn capped(map: &Map, sources: &[Cell], max: u32) -> Vec<u32> {
    map.distances(sources)
        .into_iter()
        .map(|steps| if steps > max { UNREACHED } else { steps })
        .collect()
}

#[test]
fn the_flood_connects_what_a_plain_search_does() {
    let mut answers = [0; 2];
    for (map, ends @ [start, goal]) in cases() {
        let connected =
            on(&map, |terrain, workspace| flood::connected::<BASIC>(terrain, workspace, ends));
        assert_eq!(connected, map.distances(&[start])[map.index(goal)] != UNREACHED);
        answers[usize::from(connected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 30));
}

#[test]
fn each_heading_claims_a_cell_once_and_in_the_round_of_its_distance() {
    fn check(map: &Map, source: Cell, heading: impl Heading, distance: impl Fn(Cell, u32) -> u32) {
        let mut steps = vec![UNREACHED; map.walls.len()];
        on(map, |terrain, workspace| {
            let mut scratch = workspace.scratch(terrain.open.len());
            let mut claimed = Claims::new(&mut scratch);
            let report = |visit: rounds::Visit| {
                for cell in each_cell(terrain.shape.corner(visit.tile), visit.cells) {
                    assert_eq!(steps[map.index(cell)], UNREACHED);
                    steps[map.index(cell)] = distance(cell, visit.round);
                }
                Then::GoOn
            };
            rounds::run(
                Walls::<BASIC>::of(terrain),
                scratch,
                &mut claimed,
                &[source],
                (heading, Pace::ANY),
                report,
            )
            .unwrap();
        });
        assert!(steps == map.distances(&[source]));
    }
    for (map, [source, aim]) in cases() {
        check(&map, source, Layers, |_, round| round);
        check(&map, source, Away(source), |cell, round| cell.manhattan(source) + 2 * round);
        check(&map, source, Toward(aim), |cell, round| {
            source.manhattan(aim) + 2 * round - cell.manhattan(aim)
        });
    }
}

#[test]
fn rounds_and_the_queue_each_find_a_shortest_path() {
    for (map, ends) in cases() {
        on(&map, |terrain, workspace| {
            let route = path::by_rounds::<BASIC>(terrain, workspace, ends, Pace::ANY).unwrap();
            check_route(&map, ends, terrain, workspace, route);
            let route = queue::path(terrain, workspace, ends);
            check_route(&map, ends, terrain, workspace, route.unwrap());
        });
    }
}

#[test]
fn rounds_and_the_queue_each_measure_distances() {
    for ((map, ends), max) in cases().zip([u32::MAX, 0, 7, 40, u32::MAX].into_iter().cycle()) {
        for sources in [&ends[..1], &ends] {
            let expected = capped(&map, sources, max);
            for cpu in [Cpu::Portable, Cpu::detect()] {
                let by_rounds = field_of(&map, sources, max, |terrain, workspace, field| {
                    rounds::distances::fill::<BASIC>(terrain, workspace, cpu, field, Pace::ANY)
                        .unwrap();
                });
                assert!(by_rounds == expected);
            }
            let by_queue = field_of(&map, sources, max, |terrain, workspace, field| {
                queue::distances::<false>(terrain, workspace, field).unwrap();
            });
            assert!(by_queue == expected);
        }
    }
}

#[test]
fn the_queue_crosses_corridors_to_the_same_answers() {
    let rng = &mut Rng::with_seed(15);
    for _ in 0..1500 {
        let map = Map::pipes(rng.u32(1..60), rng.u32(2..60), rng);
        let open: Vec<Cell> =
            (0..200).map(|_| map.any_cell(rng)).filter(|&cell| map.is_open(cell)).collect();
        let (sources, max) =
            (&open[..open.len().min(rng.usize(1..5))], [u32::MAX, rng.u32(..50)][rng.usize(..2)]);
        let steps = field_of(&map, sources, max, |terrain, workspace, field| {
            queue::distances::<false>(terrain, workspace, field).unwrap()
        });
        assert!(steps == capped(&map, sources, max));
        if let &[start, goal, ..] = sources
            && start != goal
        {
            on(&map, |terrain, workspace| {
                let route = queue::path(terrain, workspace, [start, goal]).unwrap();
                check_route(&map, [start, goal], terrain, workspace, route);
            });
        }
    }
}

#[test]
fn the_queue_cuts_corners_only_if_asked() {
    let map = Map::parse("010/001/010/000");
    for (corners, expected) in [
        (Rules::NONE, [0, 9, 9, 1, 2, 9, 2, 9, 6, 3, 4, 5]),
        (Rules::CUT_CORNERS, [0, 9, 2, 1, 1, 9, 2, 9, 2, 3, 3, 3]),
    ] {
        let (memory, mut out) = (&mut Vec::new(), [9; 12]);
        let State { terrain, workspace, .. } =
            &mut map.grid_with(Rules::DIAGONALS | corners, memory).state;
        let field = &mut Field { sources: &[Cell::new(0, 0)], max: 99, out: &mut out };
        queue::distances::<true>(terrain, workspace, field).unwrap();
        assert!(out == expected && workspace.is_clean());
    }
}

#[test]
fn each_cpu_writes_a_block_as_its_formula_says() {
    let rng = &mut Rng::with_seed(10);
    for _ in 0..500 {
        let stamps: [u32; 64] = array::from_fn(|_| rng.u32(..24).saturating_sub(8));
        let word = |bit: usize| (0..64).map(|n| u64::from(stamps[n] >> bit & 1) << n).sum::<u64>();
        let base = [0, rng.u32(..1 << 29)][rng.usize(..2)];
        let block = Block {
            stamps: array::from_fn(|bit| word(bit).to_le_bytes()),
            base,
            from_source: rng.bool().then(|| [rng.i32(-12..12), rng.i32(-12..12)]),
            max: [u32::MAX, base + 8, 2 * base + 20][rng.usize(..3)],
            height: rng.usize(1..=8),
            width: rng.usize(1..16).min(8),
            stride: rng.usize(8..12),
        };
        let mut expected = [7; 8 * 12];
        for at in
            (0..64).filter(|&at| stamps[at] > 0 && at / 8 < block.height && at % 8 < block.width)
        {
            let (row, col, round) = (at as i32 / 8, at as i32 % 8, base + stamps[at] - 1);
            let manhattan = |[top, left]: [i32; 2]| ((top + row).abs() + (left + col).abs()) as u32;
            let distance = block.from_source.map_or(round, |from| manhattan(from) + 2 * round);
            if distance <= block.max {
                expected[at / 8 * block.stride + at % 8] = distance;
            }
        }
        for cpu in [Cpu::Portable, Cpu::detect()] {
            let mut out = [7; 8 * 12];
            block.write(cpu, &mut out);
            assert_eq!(out, expected, "{cpu:?}");
        }
    }
}

/// Open ground suits rounds, and a maze the queue. Both have these two cells open.
const CORNERS: [Cell; 2] = [Cell::new(0, 0), Cell::new(62, 62)];

fn open_ground() -> Map {
    Map::from_fn(63, 63, |_, _| false)
}

fn maze() -> Map {
    Map::corridors(63, 63, 0.0, &mut Rng::with_seed(11))
}

#[test]
fn a_path_is_handed_over_when_it_must_be() {
    // The goal's maze is too slow for rounds, and the start's widest layer overflows the queue.
    let (tree, below) = (Map::h_tree(255), Map::corridors(31, 255, 0.0, &mut Rng::with_seed(11)));
    let mut both = Map { rows: 255 + 31, cols: 255, walls: [tree.walls, below.walls].concat() };
    both.set(Cell::new(254, 1), false);
    both.set(Cell::new(255, 1), false);
    let centre_and_corner = [Cell::new(127, 127), both.last_cell()];
    for (map, ends, expected) in [
        (open_ground(), CORNERS, Kernel::Rounds),
        (maze(), CORNERS, Kernel::Queue),
        (both, centre_and_corner, Kernel::RoundsAtAnyPace),
    ] {
        on(&map, |terrain, workspace| {
            let (route, kernel) = path::find::<BASIC>(terrain, workspace, Cpu::detect(), ends);
            assert_eq!((kernel, route.is_some()), (expected, true));
            check_route(&map, ends, terrain, workspace, route);
        });
    }
}

#[test]
fn distances_are_handed_over_when_they_must_be() {
    let thin = || Map::from_fn(2, 999, |_, _| false);
    // Each copy of a source takes a slot of the queue. The last but one fills it as it runs.
    for (map, copies, max, expected) in [
        (open_ground(), 1, u32::MAX, Kernel::Rounds),
        (open_ground(), 2, 5, Kernel::Rounds),
        (open_ground(), 2, u32::MAX, Kernel::Queue),
        (maze(), 1, u32::MAX, Kernel::Queue),
        (thin(), 1, u32::MAX, Kernel::Queue),
        (thin(), 1, 9, Kernel::Rounds),
        (maze(), 757, u32::MAX, Kernel::RoundsAtAnyPace),
        (maze(), 9999, u32::MAX, Kernel::RoundsAtAnyPace),
    ] {
        let sources = &vec![CORNERS[0]; copies];
        let steps = field_of(&map, sources, max, |terrain, workspace, field| {
            assert_eq!(
                distances::fill::<BASIC>(terrain, workspace, Cpu::detect(), field),
                expected,
                "{copies} {max}"
            );
        });
        assert!(steps == capped(&map, sources, max));
    }
}

#[test]
fn the_queue_holds_the_widest_layer_of_an_h_tree() {
    let (map, centre) = (Map::h_tree(511), &[Cell::new(255, 255)]);
    let steps = field_of(&map, centre, u32::MAX, |terrain, workspace, field| {
        queue::distances::<false>(terrain, workspace, field).unwrap()
    });
    assert!(steps == map.distances(centre));
}

#[test]
fn a_search_with_an_end_shut_in_touches_few_tiles() {
    const SIDE: u32 = 1024;
    let map = Map::from_fn(SIDE, SIDE, |row, col| row.max(col) == 3);
    let (inside, outside) = (Cell::new(1, 1), map.last_cell());
    for ends in [[inside, outside], [outside, inside]] {
        on(&map, |terrain, workspace| {
            // Each tile that a search claims cells in is written to a list, and stays there.
            let lists = workspace.scratch(terrain.open.len()).into_bytes();
            lists.fill(0xFF);
            assert!(!flood::connected::<BASIC>(terrain, workspace, ends));
            assert!(path::find::<BASIC>(terrain, workspace, Cpu::detect(), ends).0.is_none());
            let written = workspace
                .scratch(terrain.open.len())
                .into_bytes()
                .chunks(4)
                .filter(|slot| slot != &[0xFF; 4])
                .count();
            assert!((1..200).contains(&written), "{written}");
        });
    }
}
