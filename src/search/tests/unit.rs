//! Each kernel of unit costs by itself, and each hand-over between them.

use crate::maps::Map;
use crate::search::api::unit::{distances, path};
use crate::search::kernels::rounds::heading::{Heading, Layers, Toward};
use crate::search::kernels::rounds::{self, Pace, Then};
use crate::search::kernels::{flood, queue, sweeps};
use crate::search::memory::Field;
use crate::search::memory::layout::State;
use crate::search::memory::route::{Path, Route};
use crate::search::memory::sets::Claims;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{BASIC, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::NARROW;
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::each_cell;
use crate::{Cell, Rules, UNREACHED};
use fastrand::Rng;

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
        kernel(terrain, workspace, &mut Field { sources, max, out: &mut out, is_reversed: false })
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
                source,
                (heading, Pace::ANY),
                report,
            )
            .unwrap();
        });
        assert!(steps == map.distances(&[source]));
    }
    for (map, [source, aim]) in cases() {
        check(&map, source, Layers, |_, round| round);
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
fn the_sweeps_and_the_queue_each_measure_distances() {
    let cpu = Cpu::detect();
    for ((map, ends), max) in cases().zip([u32::MAX, 0, 7, 40, u32::MAX].into_iter().cycle()) {
        for sources in [&ends[..1], &ends] {
            let expected = capped(&map, sources, max);
            if sweeps::can_run::<NARROW>(cpu, Shape::new(map.rows, map.cols)) {
                let by_sweeps = field_of(&map, sources, max, |terrain, workspace, field| {
                    sweeps::steps::<BASIC>(terrain, workspace, cpu, field).unwrap();
                });
                assert!(by_sweeps == expected);
            }
            for cpu in [Cpu::Portable, cpu] {
                let by_queue = field_of(&map, sources, max, |terrain, workspace, field| {
                    queue::distances::<false>(terrain, workspace, cpu, field).unwrap();
                });
                assert!(by_queue == expected);
            }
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
        let field =
            &mut Field { sources: &[Cell::new(0, 0)], max: 99, out: &mut out, is_reversed: false };
        queue::distances::<true>(terrain, workspace, Cpu::detect(), field).unwrap();
        assert!(out == expected && workspace.is_clean());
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
        (open_ground(), CORNERS, path::Kernel::Rounds),
        (maze(), CORNERS, path::Kernel::Queue),
        (both, centre_and_corner, path::Kernel::RoundsAtAnyPace),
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
    use distances::Kernel::{Plain, Queue, Rounds, Sweeps};
    let with_lanes = |kernel, without| if Cpu::detect().has_lanes() { kernel } else { without };
    let long = |cols| Map::from_fn(16, cols, |_, _| false);
    let (corner, centre) = (CORNERS[0], Cell::new(127, 127));
    for (map, source, copies, max, expected) in [
        (open_ground(), corner, 1, 9, Rounds),
        (open_ground(), corner, 1, u32::MAX, with_lanes(Sweeps, Queue)),
        (maze(), corner, 1, u32::MAX, Queue),
        (Map::from_fn(15, 99, |_, _| false), corner, 1, u32::MAX, Queue),
        // The farthest cell is 65,533 steps away, and then one that a narrow lane cannot hold.
        (long(65519), corner, 1, u32::MAX, with_lanes(Sweeps, Queue)),
        (long(65521), corner, 1, u32::MAX, Queue),
        (long(65521), corner, 1, 65534, with_lanes(Sweeps, Queue)),
        // Too many sources for the queue, and too wide a layer.
        (maze(), corner, 9999, u32::MAX, with_lanes(Sweeps, Plain)),
        (Map::h_tree(255), centre, 1, u32::MAX, Plain),
    ] {
        let sources = &vec![source; copies];
        let steps = field_of(&map, sources, max, |terrain, workspace, field| {
            let kernel = distances::fill::<BASIC>(terrain, workspace, Cpu::detect(), field);
            assert_eq!(kernel, expected, "{}x{}: {copies} {max}", map.rows, map.cols);
        });
        assert!(steps == capped(&map, sources, max));
    }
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
