//! Each kernel by itself, and each hand-over between them.

use super::handover::Kernel;
use super::heading::{Away, Heading, Layers, Toward};
use super::queue::{self, Diagonal, Straight};
use super::rounds::{self, Pace, Then};
use super::{Block, Field, distances, flood, path};
use crate::maps::Map;
use crate::search::cpu::Cpu;
use crate::search::route::{Path, Route};
use crate::search::terrain::Walls;
use crate::search::tile::each_cell;
use crate::search::workspace::{Claims, Workspace};
use crate::{Cell, Grid, UNREACHED};
use fastrand::Rng;
use std::array;

/// Runs `kernel` on a map, and checks that it leaves the workspace clean.
fn on<T>(map: &Map, kernel: impl FnOnce(Walls<false>, &mut Workspace) -> T) -> T {
    let memory = &mut Vec::new();
    let Grid { terrain, workspace, .. } = &mut map.grid(memory);
    let result = kernel(Walls::of(terrain), workspace);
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
    walls: Walls<false>,
    workspace: &Workspace,
    route: Option<Route>,
) {
    let steps = map.distances(&[goal]);
    assert_eq!(route.map_or(UNREACHED, |route| route.distance), steps[map.index(start)]);
    if let Some(route) = route {
        let cells = Path::new(workspace.bytes(), walls.shape, start, route);
        assert!(cells.map(|cell| steps[map.index(cell)]).eq((0..=route.distance).rev()));
    }
}

/// What `kernel` writes for these sources.
fn field_of(
    map: &Map,
    sources: &[Cell],
    max: u32,
    kernel: impl FnOnce(Walls<false>, &mut Workspace, &mut Field),
) -> Vec<u32> {
    let mut out = vec![UNREACHED; map.walls.len()];
    on(map, |walls, workspace| {
        kernel(walls, workspace, &mut Field { sources, max, out: &mut out })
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
            on(&map, |walls, workspace| flood::connected(walls, workspace.room(), ends));
        assert_eq!(connected, map.distances(&[start])[map.index(goal)] != UNREACHED);
        answers[usize::from(connected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 30));
}

#[test]
fn each_heading_claims_a_cell_once_and_in_the_round_of_its_distance() {
    fn check(map: &Map, source: Cell, heading: impl Heading, distance: impl Fn(Cell, u32) -> u32) {
        let mut steps = vec![UNREACHED; map.walls.len()];
        on(map, |walls, workspace| {
            let mut room = workspace.room();
            let mut claimed = Claims::new(&mut room);
            let report = |visit: rounds::Visit| {
                for cell in each_cell(walls.shape.corner(visit.tile), visit.cells) {
                    assert_eq!(steps[map.index(cell)], UNREACHED);
                    steps[map.index(cell)] = distance(cell, visit.round);
                }
                Then::GoOn
            };
            rounds::run(walls, room, &mut claimed, &[source], (heading, Pace::ANY), report)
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
        on(&map, |walls, workspace| {
            let route = path::by_rounds(walls, workspace.room(), ends, Pace::ANY).unwrap();
            check_route(&map, ends, walls, workspace, route);
            let route =
                workspace.with_bytes(|bytes| queue::path(walls.shape, walls.open, bytes, ends));
            check_route(&map, ends, walls, workspace, route.unwrap());
        });
    }
}

#[test]
fn rounds_and_the_queue_each_measure_distances() {
    for ((map, ends), max) in cases().zip([u32::MAX, 0, 7, 40, u32::MAX].into_iter().cycle()) {
        for sources in [&ends[..1], &ends] {
            let expected = capped(&map, sources, max);
            for cpu in [Cpu::Portable, Cpu::detect()] {
                let by_rounds = field_of(&map, sources, max, |walls, workspace, field| {
                    distances::by_rounds(walls, workspace.room(), cpu, field, Pace::ANY).unwrap();
                });
                assert!(by_rounds == expected);
            }
            let by_queue = field_of(&map, sources, max, |walls, workspace, field| {
                let search = |bytes: &mut [u8]| {
                    queue::distances(walls.shape, walls.open, bytes, Straight, field)
                };
                workspace.with_bytes(search).unwrap();
            });
            assert!(by_queue == expected);
        }
    }
}

#[test]
fn the_queue_cuts_corners_only_if_asked() {
    let map = Map::parse("010/001/010/000");
    for (cuts_corners, expected) in [
        (false, [0, 9, 9, 1, 2, 9, 2, 9, 6, 3, 4, 5]),
        (true, [0, 9, 2, 1, 1, 9, 2, 9, 2, 3, 3, 3]),
    ] {
        let steps = field_of(&map, &[Cell::new(0, 0)], 99, |walls, workspace, field| {
            let stride = Diagonal { cuts_corners };
            workspace
                .with_bytes(|bytes| queue::distances(walls.shape, walls.open, bytes, stride, field))
                .unwrap();
        });
        assert!(steps.into_iter().map(|steps| steps.min(9)).eq(expected));
    }
}

#[test]
fn each_cpu_writes_a_block_as_its_formula_says() {
    let rng = &mut Rng::with_seed(10);
    for _ in 0..500 {
        let stamps: [u32; 64] = array::from_fn(|_| rng.u32(..24).saturating_sub(8));
        let word = |bit: usize| (0..64).map(|n| u64::from(stamps[n] >> bit & 1) << n).sum::<u64>();
        let origin = [u32::MAX, rng.u32(..1 << 31)][rng.usize(..2)];
        let block = Block {
            stamps: array::from_fn(|bit| word(bit).to_le_bytes()),
            origin,
            steps_a_stamp: rng.u32(1..=2),
            rows: array::from_fn(|_| rng.u32(..20)),
            cols: array::from_fn(|_| rng.u32(..20)),
            max: [u32::MAX, origin.wrapping_add(30)][rng.usize(..2)],
            height: rng.usize(1..=8),
            width: rng.usize(1..16).min(8),
            stride: rng.usize(8..12),
        };
        let mut expected = [UNREACHED; 8 * 12];
        for (row, col) in
            (0..block.height).flat_map(|row| (0..block.width).map(move |col| (row, col)))
        {
            let stamp = stamps[8 * row + col];
            let distance = origin
                .wrapping_add(stamp * block.steps_a_stamp + block.rows[row] + block.cols[col]);
            if stamp > 0 && distance <= block.max {
                expected[row * block.stride + col] = distance;
            }
        }
        for cpu in [Cpu::Portable, Cpu::detect()] {
            let mut out = [UNREACHED; 8 * 12];
            cpu.write_block(&block, &mut out);
            assert_eq!(out, expected, "{cpu:?}");
        }
    }
}

/// A map for each kernel to finish on. Open ground suits rounds, and a maze the queue. In the last,
/// a winding corridor slows rounds down, and then leads to a tree that is too wide for the queue.
fn a_map_for_each_kernel() -> [(Map, [Cell; 2], Kernel); 3] {
    let (tree, winding) = (Map::h_tree(255), Map::serpentine(33, 255));
    let is_link = |row: u32, col: u32| col == 127 && row < 32 + 127;
    let both = Map::from_fn(32 + 255, 255, |row, col| match row.checked_sub(32) {
        None => {
            !winding.is_open(Cell::new(row, col)) && (row, col) != (31, 127)
                || (row, col) == (31, 0)
        }
        Some(below) => !tree.is_open(Cell::new(below, col)) && !is_link(row, col),
    });
    let corners = [Cell::new(0, 0), Cell::new(62, 62)];
    [
        (Map::from_fn(63, 63, |_, _| false), corners, Kernel::Rounds),
        (Map::corridors(63, 63, 0.0, &mut Rng::with_seed(11)), corners, Kernel::Queue),
        (both, [Cell::new(32 + 127, 127), Cell::new(0, 0)], Kernel::RoundsAtAnyPace),
    ]
}

#[test]
fn a_path_is_handed_over_when_it_must_be() {
    for (map, ends, expected) in a_map_for_each_kernel() {
        on(&map, |walls, workspace| {
            let (route, kernel) = path::find(walls, workspace, ends);
            assert!(route.is_some());
            assert_eq!(kernel, expected);
            check_route(&map, ends, walls, workspace, route);
        });
    }
}

#[test]
fn distances_are_handed_over_when_they_must_be() {
    for (map, [_, source], expected) in a_map_for_each_kernel() {
        for sources in [&[source][..], &[source, source]] {
            let steps = field_of(&map, sources, u32::MAX, |walls, workspace, field| {
                assert_eq!(distances::fill(walls, workspace, Cpu::detect(), field), expected);
            });
            assert!(steps == map.distances(sources));
        }
    }
}

#[test]
fn a_search_with_an_end_shut_in_touches_few_tiles() {
    const SIDE: u32 = 1024;
    let map = Map::from_fn(SIDE, SIDE, |row, col| row.max(col) == 3);
    let (inside, outside) = (Cell::new(1, 1), map.last_cell());
    for ends in [[inside, outside], [outside, inside]] {
        on(&map, |walls, workspace| {
            // Each tile that a search claims cells in is written to a list, and stays there.
            let lists = workspace.room().into_bytes();
            lists.fill(0xFF);
            assert!(!flood::connected(walls, workspace.room(), ends));
            assert!(path::find(walls, workspace, ends).0.is_none());
            let written =
                workspace.room().into_bytes().chunks(4).filter(|slot| slot != &[0xFF; 4]).count();
            assert!((1..200).contains(&written), "{written}");
        });
    }
}
