//! The kernels for uneven costs, each by itself against the plain model, and the choice among them.

use super::model::{Model, any_moves, any_step_costs, as_field, legal_rules};
use crate::maps::Map;
use crate::search::api::even::move_cost;
use crate::search::api::weighted::{Kernel, choose, distances_by, path_by, spread};
use crate::search::kernels::best_first::BestFirst;
use crate::search::kernels::queue::dial;
use crate::search::kernels::sweeps;
use crate::search::memory::Field;
use crate::search::memory::layout::State;
use crate::search::memory::moves::Moves;
use crate::search::memory::route::Path;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::{NARROW, WIDE};
use crate::{Cell, Error, Grid, Rules, UNREACHED};
use fastrand::Rng;

/// Runs a query on each kernel that can take the grid, and checks that it leaves its memory clean.
fn on_each_kernel(
    Grid { state, .. }: &mut Grid,
    is_reversed: bool,
    mut query: impl FnMut(Kernel, &mut State),
) {
    let moves = Moves { is_reversed, ..state.weighted.lend(&state.terrain).0 };
    let kernels = [
        (Kernel::Dial, dial::can_run(&moves)),
        (
            Kernel::NarrowSweeps,
            sweeps::can_run::<NARROW>(state.cpu, moves.shape) && moves.dearest() < 65535,
        ),
        (Kernel::WideSweeps, sweeps::can_run::<WIDE>(state.cpu, moves.shape)),
        (Kernel::BestFirst, true),
    ];
    for (kernel, _) in kernels.into_iter().filter(|&(_, can_run)| can_run) {
        query(kernel, state);
        assert!(
            state.weighted.lend(&state.terrain).2.0.as_flattened().iter().all(|&byte| byte == 0xFF)
        );
        assert!(state.workspace.is_clean());
    }
}

/// Odd shapes under every rule. Costs are nearly even, mixed, or dear enough to pass 32 bits.
fn models() -> impl Iterator<Item = Model> {
    let mut rng = Rng::with_seed(18);
    let rules = legal_rules().into_iter().filter(|rules| rules.contains(Rules::COSTS));
    rules.cycle().take(400).map(move |rules| {
        let rng = &mut rng;
        let sides = [1, 7, 8, 9, 15, 16, 17, 31, rng.u32(16..40), rng.u32(16..70)];
        let [rows, cols] = [(); 2].map(|()| rng.choice(sides).unwrap());
        let mut model = Model::new(Map::any(rows, cols, rng), rules);
        let (costs, step_costs): (&[u8], _) = match rng.u8(..5) {
            0 => (&[1, 1, 1, 1, 1, 1, 1, 1, 1, 2], any_step_costs(rng)),
            1 => (&[254, 255], [65535, rng.u32(60_000..65535)]),
            2 => (&[1, 2, 5, 63], any_step_costs(rng)),
            _ => (&[1, 2, 9, 255], any_step_costs(rng)),
        };
        model.costs.fill_with(|| *rng.choice(costs).unwrap());
        (model.step_costs, model.allowed) = (step_costs, any_moves(model.costs.len(), rng));
        if rules.contains(Rules::FENCES) {
            (0..rng.u32(..=rows * cols / 2)).for_each(|_| _ = model.set_any_fence(true, rng));
        }
        model
    })
}

fn status(totals: &[Option<u64>]) -> Result<(), Error> {
    let fits = totals.iter().flatten().all(|&total| total < UNREACHED.into());
    fits.then_some(()).ok_or(Error::TooFar)
}

fn check_distances(model: &Model, grid: &mut Grid, sources: &[Cell], max: u32) {
    let open: Vec<Cell> = sources.iter().copied().filter(|&cell| model.map.is_open(cell)).collect();
    let from = model.totals(sources.iter().map(|&source| (source, 0)));
    for (totals, is_reversed) in [(from, false), (model.totals_to(&open), true)] {
        let status = if max == UNREACHED { status(&totals) } else { Ok(()) };
        on_each_kernel(grid, is_reversed, |kernel, state| {
            let out = &mut vec![UNREACHED; totals.len()];
            assert_eq!(
                distances_by(kernel, state, &mut Field { sources, max, out, is_reversed }),
                status
            );
            assert!(
                *out == as_field(&totals, max),
                "{kernel:?} {is_reversed}: {max} of {sources:?}"
            );
        });
    }
}

#[test]
fn each_measures_distances() {
    let rng = &mut Rng::with_seed(19);
    for model in models() {
        let memory = &mut Vec::new();
        let grid = &mut model.grid(memory);
        let sources: Vec<Cell> = (0..rng.u32(..5)).map(|_| model.map.any_cell(rng)).collect();
        check_distances(&model, grid, &[model.map.any_cell(rng)], UNREACHED);
        check_distances(&model, grid, &sources, rng.u32(..) >> rng.u32(..32));
    }
}

#[test]
fn each_spreads_head_starts_up_to_32_bits() {
    let (rng, mut too_far) = (&mut Rng::with_seed(20), 0);
    for model in models() {
        let (odds, span) = (1 << rng.u32(..9), u32::MAX >> rng.u32(..28));
        let mut head = |_| if rng.u32(..odds) == 0 { !rng.u32(..span) } else { UNREACHED };
        let heads: Vec<u32> = model.cells().map(&mut head).collect();
        let sources = model.cells().zip(&heads).filter(|&(_, &head)| head != UNREACHED);
        let totals = model.totals(sources.map(|(cell, &head)| (cell, head.into())));
        too_far += usize::from(status(&totals).is_err());
        let memory = &mut Vec::new();
        let state = &mut model.grid(memory).state;
        for cpu in [Cpu::detect(), Cpu::Portable] {
            let mut field = heads.clone();
            state.cpu = cpu;
            assert_eq!(spread(state, &mut field), status(&totals));
            assert!(field == as_field(&totals, UNREACHED));
        }
    }
    assert!((50..350).contains(&too_far), "{too_far}");
}

#[test]
fn all_find_the_same_cheapest_path() {
    let rng = &mut Rng::with_seed(21);
    for model in models() {
        let (memory, start) = (&mut Vec::new(), model.map.any_cell(rng));
        let (mut grid, totals) = (model.grid(memory), model.totals([(start, 0)]));
        let shape = grid.state.terrain.shape;
        for goal in [(); 4].map(|()| model.map.any_cell(rng)) {
            let total = totals[model.map.index(goal)].filter(|&total| total < UNREACHED.into());
            let mut paths: Vec<Option<Vec<Cell>>> = Vec::new();
            on_each_kernel(&mut grid, false, |kernel, state| {
                let route = path_by(kernel, state, [start, goal]);
                assert_eq!(route.map(|route| route.distance.into()), total, "{kernel:?}");
                let bytes = state.workspace.bytes();
                paths.push(route.map(|route| Path::new(bytes, shape, start, route).collect()));
            });
            assert!(paths.iter().all(|path| *path == paths[0]), "{start} to {goal}");
            assert_eq!(paths[0].as_ref().map(|path| model.cost_of(path)), total);
        }
    }
}

/// The sweeps assert their bound on visits as they go.
#[test]
fn a_cheap_winding_road_through_dear_ground_brings_few_visits() {
    let rng = &mut Rng::with_seed(22);
    let roads = [Map::spiral(99), Map::serpentine(99, 99), Map::corridors(99, 99, 0.0, rng)];
    for (road, rules) in roads
        .iter()
        .flat_map(|road| [Rules::COSTS, Rules::COSTS | Rules::DIAGONALS].map(|rules| (road, rules)))
    {
        let mut model = Model::new(Map::from_fn(99, 99, |_, _| false), rules);
        model.costs = road.walls.iter().map(|&is_off| 1 + 254 * is_off).collect();
        check_distances(&model, &mut model.grid(&mut Vec::new()), &[Cell::new(0, 0)], UNREACHED);
    }
}

#[test]
fn a_path_over_nearly_even_ground_looks_at_few_cells() {
    let (map, memory) = (Map::from_fn(300, 300, |_, _| false), &mut Vec::new());
    let mut grid = map.grid_with(Rules::COSTS, memory);
    grid.set_cost(Cell::new(150, 150), 9).unwrap();
    let State { terrain, workspace, weighted, cpu } = &mut grid.state;
    let mut search = BestFirst::new(terrain, weighted, *cpu);
    let route = search.direct_path(workspace, [Cell::new(0, 0), map.last_cell()]);
    assert_eq!(route.map(|route| route.distance), Some(598));
    assert!(search.queue.settled().count() < 700);
}

#[test]
fn the_kernel_suits_the_walls_the_costs_and_the_cpu() {
    let (open, maze) =
        (Map::from_fn(99, 99, |_, _| false), Map::corridors(99, 99, 0.0, &mut Rng::with_seed(23)));
    let has_lanes = Cpu::detect().has_lanes();
    for (map, dearest, steps, with_lanes, without) in [
        (&open, 5, 198, Kernel::NarrowSweeps, Kernel::Dial),
        (&open, 255, 300, Kernel::WideSweeps, Kernel::BestFirst),
        (&maze, 5, 198, Kernel::Dial, Kernel::Dial),
        (&maze, 5, 4, Kernel::NarrowSweeps, Kernel::BestFirst),
        (&maze, 64, 198, Kernel::WideSweeps, Kernel::BestFirst),
    ] {
        let memory = &mut Vec::new();
        let mut grid = map.grid_with(Rules::COSTS, memory);
        grid.set_cost(Cell::new(0, 0), dearest).unwrap();
        let (moves, ..) = grid.state.weighted.lend(&grid.state.terrain);
        assert_eq!(choose(&moves, Cpu::Portable, steps), without);
        assert_eq!(
            choose(&moves, Cpu::detect(), steps),
            if has_lanes { with_lanes } else { without }
        );
    }
}

#[test]
fn steps_are_counted_only_while_every_move_costs_the_same() {
    let (map, memory) = (Map::from_fn(20, 20, |_, _| false), &mut Vec::new());
    let mut grid = map.grid_with(Rules::DIAGONALS | Rules::COSTS, memory);
    let rough = Cell::new(1, 1);
    let mut check = |edit: &dyn Fn(&mut Grid) -> Result<(), Error>, expected| {
        edit(&mut grid).unwrap();
        assert_eq!(move_cost(&mut grid.state), expected);
    };
    check(&|_| Ok(()), Some(1));
    check(&|grid| grid.load_costs(&[3; 400], 20), Some(3));
    check(&|grid| grid.set_cost(rough, 4), None);
    check(&|grid| grid.set_wall(rough, true), Some(3));
    check(&|grid| grid.set_step_costs(5, 7), None);
    check(&|grid| grid.set_step_costs(5, 5), Some(15));
    check(&|grid| grid.load(&map.walls, 20), None);
    check(&|grid| grid.load_costs(&[255; 400], 20), Some(5 * 255));
    check(&|grid| grid.set_step_costs(65535, 65535), None);
}
