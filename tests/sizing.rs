//! Queue sizing against known answers, and against the drop-in's own ring.

mod common;
use common::{Program, STRICT, maps::Map};
use fastrand::Rng;
use ringmaze::internal::machine::{Machine, Slots, cell};
use ringmaze::internal::{Point, dialect::Dialect, size_search};
use ringmaze::{Cell, Error, Layer, Order, Sizing, UNREACHED};

/// By the narrowest call that can answer.
fn size(map: &Map, starts: &[Cell], goals: &[Cell], order: Order) -> (Sizing, Vec<u32>) {
    let (mut queue, mut widths) = (vec![Cell::default(); map.walls.len()], Vec::new());
    let memory = &mut Vec::new();
    let mut grid = map.grid(memory);
    let each_layer = |layer: Layer| widths.push(layer.width);
    let sizing = match (starts, goals) {
        (&[start], [] | [_]) => {
            grid.size_queue(start, goals.first().copied(), order, &mut queue, each_layer)
        }
        (_, []) => grid.size_flood(starts, order, &mut queue, each_layer),
        _ => size_search(
            &mut grid,
            starts,
            |cell| goals.contains(&cell),
            order,
            &mut queue,
            each_layer,
        ),
    };
    (sizing.unwrap(), widths)
}

/// The original's loop on a ring of `slots`: whether it warns, and whether it finds the goal.
fn original(map: &Map, starts: &[Cell], goals: &[Cell], order: &[u8], slots: u32) -> (bool, bool) {
    let point = |cell: Cell| Point { row: cell.row as i32, col: cell.col as i32 };
    let maze = &mut map.walls.iter().map(|&wall| wall.into()).collect::<Vec<_>>();
    let slots = &mut vec![Point::default(); slots as usize];
    let (mut warned, mut found) = (false, false);
    let mut program = Machine {
        dialect: &Dialect::ORIGINAL,
        maze,
        cols: map.cols as usize,
        slots: Slots::Pairs(slots),
        head: Some(&mut 0),
        tail: &mut 0,
        count: Some(&mut 0),
        print: |_, _: &[u8]| warned = true,
    };
    for &start in starts {
        if cell(program.maze, program.cols, point(start)) != Some(&mut 2) {
            program.visit(point(start)).unwrap();
        }
    }
    while program.count != Some(&mut 0) {
        let [row, col, _] = program.dequeue().unwrap();
        let at = Point { row, col };
        found = goals.iter().any(|&goal| point(goal) == at);
        if found {
            break;
        }
        for letter in order {
            let [down, up, right, left] = b"DURL".map(|way| i32::from(way == *letter));
            let next = Point { row: at.row + down - up, col: at.col + right - left };
            if cell(program.maze, program.cols, next) == Some(&mut 0) {
                program.visit(next).unwrap();
            }
        }
    }
    (warned, found)
}

#[test]
fn known_mazes() {
    for (maze, order, steps, peak, widest, lost) in [
        ("01000/01010/00000/01110/00010", "DURL", Some(8), 3, 3, false),
        ("01000/01010/00000/01110/00010", "rdlu", Some(8), 4, 3, false),
        ("001/000/010", "DURL", Some(4), 3, 2, true),
        ("00000/00000/00100/00001/00000", "DURL", Some(8), 5, 4, false),
        ("00000/10000/00000/00000/00000", "DURL", Some(8), 7, 5, false),
        ("00000/00000/00000/00000/00000", "DURL", Some(8), 5, 5, false),
        ("0", "DURL", Some(0), 1, 1, false),
        ("10", "DURL", Some(1), 1, 1, false),
        ("01", "DURL", None, 1, 1, false),
        ("010", "DURL", None, 1, 1, false),
        ("00000/11110", "DURL", Some(5), 1, 1, false),
    ] {
        let (map, memory) = (Map::parse(maze), &mut Vec::new());
        let (start, goal) = (Cell::default(), map.last_cell());
        let path = map.grid(memory).path(start, goal).unwrap().map(|path| path.len() - 1);
        let (sizing, _) = size(&map, &[start], &[goal], order.parse().unwrap());
        assert_eq!((path, sizing.found), (steps, steps.is_some()), "{maze}");
        let Sizing { peak: a, widest_layer: b, widest_loses_path: c, .. } = sizing;
        assert_eq!((a, b, c), (peak, widest, lost), "{maze} {order}");
    }
}

#[test]
fn the_peak_is_the_least_ring_that_never_warns() {
    let (rng, mut losses) = (&mut Rng::with_seed(4), 0);
    for _ in 0..3000 {
        let map = Map::noise(rng.u32(1..20), rng.u32(1..20), rng.u32(..45), rng);
        let starts: Vec<Cell> = (0..rng.u8(1..4)).map(|_| map.any_cell(rng)).collect();
        let goals: Vec<Cell> = (0..rng.u8(..3)).map(|_| map.any_cell(rng)).collect();
        let mut order = *b"DURL";
        rng.shuffle(&mut order);
        let parsed = str::from_utf8(&order).unwrap().parse().unwrap();
        let (sizing, widths) = size(&map, &starts, &goals, parsed);
        let run = |slots| original(&map, &starts, &goals, &order, slots);
        assert_eq!(run(sizing.peak), (false, sizing.found));
        assert!(run(sizing.peak - 1).0);
        assert_eq!(sizing.widest_loses_path, sizing.found && !run(sizing.widest_layer).1);
        losses += u32::from(sizing.widest_loses_path);

        let mut steps = map.distances(&starts);
        steps.sort();
        steps.retain(|&steps| steps != UNREACHED);
        assert!(steps.chunk_by(PartialEq::eq).map(|layer| layer.len() as u32).eq(widths.clone()));
        assert_eq!(Some(&sizing.widest_layer), widths.iter().max());
        assert!(sizing.peak < 2 * sizing.widest_layer);
        assert!(sizing.found || sizing.peak >= sizing.widest_layer);
    }
    assert!(losses > 0);
}

#[test]
fn the_h_tree_needs_far_more_than_its_side() {
    let (map, centre) = (Map::h_tree(1023), Cell::new(511, 511));
    assert_eq!(size(&map, &[centre], &[], Order::DURL).0.widest_layer, 65_536);
    let queue = &mut vec![centre; 65_535];
    let short = map.grid(&mut Vec::new()).size_queue(centre, None, Order::DURL, queue, |_| ());
    assert_eq!(short, Err(Error::Buffer));
}

#[test]
fn from_c() {
    assert_eq!(Program::build(&[include_str!("../c_tests/sizing.c")], &STRICT).stdout(), "ok\n");
}
