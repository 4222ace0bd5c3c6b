//! Every query under every set of rules, against a plain Dijkstra.

#[path = "../common/mod.rs"]
mod common;
mod model;

use common::{Program, STRICT, maps};
use fastrand::Rng;
use maps::Map;
use model::{Model, any_moves, any_step_costs, as_field, legal_rules};
use ringmaze::{Cell, Error, Grid, Path, Rules, UNREACHED, moves};
use std::iter::successors;
use std::{env, fs};

/// Checks that a path is legal, has the right ends and costs `total`. Returns its cells.
fn check_path(
    model: &Model,
    path: Option<Path>,
    start: Cell,
    goals: &[Cell],
    total: Option<u64>,
) -> Vec<Cell> {
    assert_eq!(path.as_ref().map(|path| path.distance().into()), total, "{start} to {goals:?}");
    let Some(path) = path else { return vec![] };
    let (len, cells) = (path.len(), path.collect::<Vec<_>>());
    assert!(cells.len() == len && cells[0] == start && goals.contains(&cells[len - 1]));
    assert_eq!(Some(model.cost_of(&cells)), total);
    cells
}

/// Checks the field to `goals`, and that `next` leads each of `units` there by a cheapest path.
fn check_routes_to(model: &Model, grid: &mut Grid, (goals, cap): (&[Cell], u32), units: &[Cell]) {
    let mut field = vec![7; model.costs.len()];
    grid.distances_to(goals, cap, &mut field).unwrap();
    assert!(field == as_field(&model.totals_to(goals), cap), "within {cap} to {goals:?}");
    for &unit in units.iter().filter(|&&unit| field[model.map.index(unit)] != UNREACHED) {
        let route: Vec<Cell> =
            successors(Some(unit), |&at| grid.next(&field, at).unwrap()).collect();
        assert!(goals.contains(&route[route.len() - 1]));
        assert_eq!(model.cost_of(&route), field[model.map.index(unit)].into());
    }
}

fn check_queries(model: &Model, grid: &mut Grid, rng: &mut Rng) {
    let map = &model.map;
    let any_cells = |rng: &mut Rng| -> Vec<Cell> {
        (0..[0, 1, 2, 9, 99][rng.usize(..5)]).map(|_| map.any_cell(rng)).collect()
    };
    let start = map.any_cell(rng);
    let totals = model.totals([(start, 0)]);
    let total = |cell: Cell| totals[map.index(cell)];
    let any_cap = |rng: &mut Rng| total(map.any_cell(rng)).map_or(u32::MAX, |total| total as u32);

    let memory = &mut Vec::new();
    let mut fresh = model.grid(memory).portable();
    for goal in (0..6).map(|_| map.any_cell(rng)).chain([start]) {
        assert_eq!(grid.reachable(start, goal), Ok(total(goal).is_some()), "{start} to {goal}");
        let cells = check_path(model, grid.path(start, goal).unwrap(), start, &[goal], total(goal));
        assert!(fresh.path(start, goal).unwrap().into_iter().flatten().eq(cells), "history shows");
    }

    let goals = any_cells(rng);
    let least = goals.iter().filter_map(|&goal| total(goal)).min();
    check_path(model, grid.nearest(start, &goals).unwrap(), start, &goals, least);

    let (cap, mut reached, mut last) = (any_cap(rng), vec![UNREACHED; totals.len()], 0);
    let within = grid.within(start, cap, |reach| {
        assert!(reach.distance >= last && reached[map.index(reach.cell)] == UNREACHED);
        (reached[map.index(reach.cell)], last) = (reach.distance, reach.distance);
    });
    assert!(within.is_ok() && reached == as_field(&totals, cap), "within {cap} of {start}");

    let mut field = vec![7; totals.len()];
    for (sources, cap) in
        [(any_cells(rng), any_cap(rng)), (vec![start], cap), (vec![start], u32::MAX)]
    {
        grid.distances(&sources, cap, &mut field).unwrap();
        let totals = model.totals(sources.iter().map(|&source| (source, 0)));
        assert!(field == as_field(&totals, cap), "within {cap} of {sources:?}");
    }

    for from in any_cells(rng) {
        let height = |cell: &Cell| field[map.index(*cell)];
        let lowest = model.moves(from).map(|(to, _)| to).min_by_key(height);
        assert_eq!(grid.downhill(&field, from), Ok(lowest.filter(|to| height(to) < height(&from))));
    }

    for (goals, cap) in [(any_cells(rng), any_cap(rng)), (vec![start], u32::MAX)] {
        check_routes_to(model, grid, (&goals, cap), &any_cells(rng));
    }

    match grid.regions(&mut field) {
        Ok(count) => assert!((field.clone(), count) == model.regions(), "regions"),
        Err(error) => assert!(error == Error::NotAllowed && model.rules.contains(Rules::MOVES)),
    }

    field.fill(UNREACHED);
    any_cells(rng)
        .into_iter()
        .for_each(|cell| field[map.index(cell)] = rng.u32(..) >> rng.u32(1..32));
    let heads = model.cells().zip(field.clone()).filter(|&(_, head)| head != UNREACHED);
    let totals = model.totals(heads.map(|(cell, head)| (cell, head.into())));
    if model.rules.contains(Rules::COSTS) {
        assert!(grid.spread(&mut field).is_ok() && field == as_field(&totals, u32::MAX), "spread");
    } else {
        assert_eq!(grid.spread(&mut field), Err(Error::NotAllowed));
    }
}

/// Makes the same random change to both. Cells get costs in `costs`.
fn edit(model: &mut Model, grid: &mut Grid, costs: &[u8], rng: &mut Rng) {
    let (cell, closed) = (model.map.any_cell(rng), rng.u8(..3) == 0);
    let has_costs = model.rules.contains(Rules::COSTS);
    match rng.u8(..30) {
        0 if has_costs => {
            model.step_costs = any_step_costs(rng);
            grid.set_step_costs(model.step_costs[0], model.step_costs[1]).unwrap();
        }
        1 if has_costs => {
            let loaded: Vec<u8> = model
                .map
                .walls
                .iter()
                .map(|&wall| (1 - wall) * rng.choice(costs).unwrap())
                .collect();
            grid.load_costs(&loaded, model.map.cols as usize).unwrap();
            model
                .costs
                .iter_mut()
                .zip(loaded)
                .filter(|(_, new)| *new > 0)
                .for_each(|(cost, new)| *cost = new);
        }
        2..10 if has_costs => {
            let cost = *rng.choice(costs).unwrap();
            grid.set_cost(cell, if closed { 0 } else { cost }).unwrap();
            model.map.set(cell, closed);
            if !closed {
                model.costs[model.map.index(cell)] = cost;
            }
        }
        10..20 if model.rules.contains(Rules::FENCES) => {
            if let Some((a, b)) = model.set_any_fence(closed, rng) {
                grid.set_fence(a, b, closed).unwrap();
                assert_eq!((grid.is_fenced(a, b), grid.is_fenced(b, a)), (closed, closed));
            }
        }
        10..20 if model.rules.contains(Rules::MOVES) => {
            model.allowed[model.map.index(cell)] = rng.u8(..);
            grid.set_moves(cell, model.allowed[model.map.index(cell)]).unwrap();
        }
        _ => {
            model.map.set(cell, closed);
            grid.set_wall(cell, closed).unwrap();
        }
    }
}

#[test]
fn random_grids_with_edits_between_queries() {
    let rng = &mut Rng::with_seed(8);
    for rules in legal_rules().repeat(60) {
        let sides = [
            1,
            2,
            7,
            8,
            16,
            17,
            rng.u32(1..30),
            rng.u32(16..40),
            rng.u32(54..60),
            rng.u32(63..140),
        ];
        let mut size = [rng.choice(sides).unwrap(), rng.choice(&sides[..8]).copied().unwrap()];
        rng.shuffle(&mut size);
        let mut model = Model::new(Map::any(size[0], size[1], rng), rules);
        let costs = rng.choice([&[1][..], &[1], &[9], &[1, 2, 3, 4, 5], &[3, 40, 255]]).unwrap();
        if rules.contains(Rules::COSTS) {
            model.costs.fill_with(|| *rng.choice(costs).unwrap());
            model.step_costs = any_step_costs(rng);
        }
        if rules.contains(Rules::FENCES) {
            (0..rng.usize(..=model.costs.len())).for_each(|_| _ = model.set_any_fence(true, rng));
        }
        model.allowed = any_moves(model.costs.len(), rng);
        let memory = &mut Vec::new();
        let mut grid = model.grid(memory);
        assert_eq!(grid.rules(), rules);
        for _ in 0..3 {
            println!("{rules:?} {size:?} steps {:?} cells {costs:?}", model.step_costs);
            check_queries(&model, &mut grid, rng);
            (0..rng.u32(..20)).for_each(|_| edit(&mut model, &mut grid, costs, rng));
        }
    }
}

#[test]
fn a_distance_past_32_bits_is_an_error_only_where_it_is_the_answer() {
    for rules in [Rules::NONE, Rules::DIAGONALS, Rules::MOVES].map(|moves| moves | Rules::COSTS) {
        // 257 of the dearest moves fit. The last two cells are cut off.
        let mut model = Model::new(Map::from_fn(1, 303, |_, col| col == 300), rules);
        (model.costs, model.step_costs) = (vec![255; 303], [65535, 65535]);
        let (memory, mut field) = (&mut Vec::new(), vec![0; 303]);
        let mut grid = model.grid(memory);
        let [start, last, far, cut_off] = [0, 257, 258, 302].map(|col| Cell::new(0, col));
        let longest = 257 * 255 * 65535;
        let distance =
            |path: Result<Option<Path>, Error>| Ok::<_, Error>(path?.map(|path| path.distance()));

        for (goal, answer) in
            [(last, Ok(Some(longest))), (far, Err(Error::TooFar)), (cut_off, Ok(None))]
        {
            assert_eq!(distance(grid.path(start, goal)), answer);
            assert_eq!(distance(grid.nearest(start, &[cut_off, goal])), answer);
        }
        assert_eq!(grid.reachable(start, far), Ok(true));
        assert_eq!(grid.within(start, u32::MAX, |_| ()), Err(Error::TooFar));
        assert_eq!(grid.distances(&[start], u32::MAX, &mut field), Err(Error::TooFar));
        assert_eq!(grid.spread(&mut field), Err(Error::TooFar));
        assert_eq!(grid.distances(&[start], u32::MAX - 1, &mut field), Ok(()));
        assert_eq!(field[257..259], [longest, UNREACHED]);
        assert_eq!(grid.distances_to(&[start], u32::MAX, &mut field), Err(Error::TooFar));
        assert_eq!(field[257..259], [longest, UNREACHED]);

        // A move out of the last cell would overflow, but it has none that matters.
        grid.set_wall(far, true).unwrap();
        assert_eq!(grid.distances(&[start], u32::MAX, &mut field), Ok(()));
    }
}

#[test]
fn a_goal_behind_a_one_way_move_is_not_too_far_but_out_of_reach() {
    let mut model = Model::new(Map::from_fn(9, 303, |_, _| false), Rules::MOVES | Rules::COSTS);
    (model.costs, model.step_costs) = (vec![255; 9 * 303], [65535, 65535]);
    (0..9).for_each(|row| model.allowed[row * 303 + 300] = moves::LEFT);
    let memory = &mut Vec::new();
    let mut grid = model.grid(memory);
    let [start, far, beyond] = [0, 300, 301].map(|col| Cell::new(4, col));
    assert_eq!(grid.path(start, far).err(), Some(Error::TooFar));
    assert!(grid.path(start, beyond).unwrap().is_none());
    assert!(grid.nearest(start, &[beyond, beyond]).unwrap().is_none());
    let trips = [(start, far), (start, beyond), (beyond, start)];
    assert_eq!(trips.map(|(from, to)| grid.reachable(from, to)), [Ok(true), Ok(false), Ok(true)]);
}

#[test]
fn a_field_to_the_goal_gives_a_cheaper_route_than_one_from_it() {
    let mut model = Model::new(Map::from_fn(2, 3, |_, _| false), Rules::DIAGONALS | Rules::COSTS);
    (model.costs, model.step_costs) = (vec![1, 4, 1, 1, 3, 2], [70, 99]);
    let (memory, mut field) = (&mut Vec::new(), [0; 6]);
    let (mut grid, start, goal) = (model.grid(memory), Cell::new(1, 0), Cell::new(0, 2));
    grid.distances(&[goal], u32::MAX, &mut field).unwrap();
    let downhill: Vec<_> =
        successors(Some(start), |&at| grid.downhill(&field, at).unwrap()).collect();
    grid.distances_to(&[goal], u32::MAX, &mut field).unwrap();
    let next: Vec<_> = successors(Some(start), |&at| grid.next(&field, at).unwrap()).collect();
    assert_eq!([model.cost_of(&downhill), model.cost_of(&next)], [466, 309]);
}

#[test]
fn memory_stays_within_its_bounds() {
    const HANDLE: usize = 128;
    assert!(Grid::memory_size_with(16, 16, Rules::FENCES).unwrap() + HANDLE <= 2048);
    for rules in legal_rules() {
        let bytes_a_cell = if rules.contains(Rules::MOVES) { 17 } else { 16 };
        assert!(Grid::memory_size_with(1024, 1024, rules).unwrap() + HANDLE <= bytes_a_cell << 20);
    }
}

#[test]
fn from_c() {
    assert_eq!(Program::build(&[include_str!("../../c_tests/rules.c")], &STRICT).stdout(), "ok\n");
}

#[test]
fn the_monster_chases_and_then_flees() {
    let story = Program::build(&[include_str!("../../c_tests/monster.c")], &STRICT).stdout();
    let gaps = |verb: &str| -> Vec<u32> {
        let turns = story.lines().filter(|line| line.contains(verb));
        turns.map(|line| line.rsplit(' ').nth(1).unwrap().parse().unwrap()).collect()
    };
    let (chase, flight) = (gaps("chases"), gaps("flees"));
    assert!(chase.len() > 5 && chase.is_sorted_by(|a, b| a > b), "{story}");
    assert!(story.contains("chases to 6,14") && !story.contains(" 0,14:"), "the pit: {story}");
    assert!(flight.len() > 5 && flight.last() > chase.get(chase.len() / 2), "{story}");
}

#[test]
fn the_mouse_explores_until_it_knows_a_shortest_run() {
    let story = Program::build(&[include_str!("../../c_tests/mouse.c")], &STRICT).stdout();
    let trips: Vec<&str> = story.lines().filter(|line| line.contains("hoped")).collect();
    assert!(trips.len() > 1 && trips[0].ends_with("hoped for 6"), "{story}");
    assert_eq!(trips.last(), Some(&"12 steps to 3,4; it hoped for 12"), "{story}");
}

#[test]
#[ignore = "needs RINGMAZE_MAPS, a folder of Moving AI .map files with their .scen"]
fn published_lengths() {
    const STRAIGHT: u32 = 2378;
    let mut checked = 0;
    for entry in fs::read_dir(env::var_os("RINGMAZE_MAPS").unwrap()).unwrap() {
        let file = entry.unwrap().path();
        if file.extension() != Some("scen".as_ref()) {
            continue;
        }
        let mut model =
            Model::new(Map::read(&file.with_extension("")), Rules::DIAGONALS | Rules::COSTS);
        model.step_costs = [STRAIGHT, 3363];
        let memory = &mut Vec::new();
        let mut grid = model.grid(memory);
        for line in fs::read_to_string(&file).unwrap().lines().skip(1) {
            let n: Vec<f64> = line.split_whitespace().skip(4).map(|n| n.parse().unwrap()).collect();
            let [start, goal] = [0, 2].map(|x| Cell::new(n[x + 1] as u32, n[x] as u32));
            let path = grid.path(start, goal).unwrap().unwrap();
            let total = path.distance();
            check_path(&model, Some(path), start, &[goal], Some(total.into()));
            let error = f64::from(total) / f64::from(STRAIGHT) - n[4];
            assert!(
                error.abs() <= 0.011 + n[4] * 2e-5,
                "{}: {line}: off by {error}",
                file.display()
            );
            checked += 1;
        }
    }
    println!("{checked} lengths");
    assert!(checked > 0);
}
