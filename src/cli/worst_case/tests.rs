//! The parts of the search, each against another. tests/worst.rs checks the whole against C.

use super::board::{Board, Openings, WallKind};
use super::history::History;
use super::layers::LayerWidths;
use super::{Budget, Setting, anneal::anneal, bound, exhaust::exhaust};
use fastrand::Rng;
use indicatif::ProgressBar;
use ringmaze::{Cell, Grid, Order};

fn any_board(rng: &mut Rng, longest_side: u32) -> Board {
    let (rows, cols) = (rng.u32(1..=longest_side), rng.u32(1..=longest_side));
    let mut cells: Vec<Cell> = (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)).collect();
    rng.shuffle(&mut cells);
    cells.truncate([1, 1, 2, 4, 9][rng.usize(..5)]);
    let mut order = *b"DURL";
    rng.shuffle(&mut order);
    let kind = if rng.bool() { WallKind::Blocks } else { WallKind::Fences };
    Board::new((rows, cols), kind, &cells, str::from_utf8(&order).unwrap().parse().unwrap())
}

fn history(flood: &History) -> Vec<(usize, usize)> {
    flood.lengths(0).enumerate().map(|(turn, length)| (flood.index(turn), length)).collect()
}

#[test]
fn flips_kept_or_undone_leave_what_a_fresh_start_finds() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let board = any_board(rng, 9);
        let mut flood = History::new(&board, Openings::open(&board));
        let mut layers = LayerWidths::new(&board, Openings::open(&board));
        for _ in 0..200 {
            let Some(wall) = rng.choice(&board.walls) else { break };
            flood.flip_if(wall, |_| rng.bool());
            assert_eq!(history(&flood), history(&History::new(&board, flood.maze().clone())));
            layers.flip_if(wall, |_| rng.bool());
            assert_eq!(layers.squares(), LayerWidths::new(&board, layers.maze().clone()).squares());
        }
    }
}

#[test]
fn annealing_finds_the_true_worst_and_the_bound_is_never_below_it() {
    compare_with_the_true_worst(|board| board.walls.len() <= FEW_WALLS);
}

#[test]
#[ignore = "tries every maze of 5x5 fences"]
fn annealing_finds_the_true_worst_among_many_walls() {
    compare_with_the_true_worst(|board| board.walls.len() > FEW_WALLS);
}

/// Every maze with this many places for a wall is soon tried.
const FEW_WALLS: usize = 32;

fn compare_with_the_true_worst(is_chosen: fn(&Board) -> bool) {
    let (rng, bar) = (&mut Rng::with_seed(2), &ProgressBar::hidden());
    for (seed, board) in (0..60).map(|seed| (seed, any_board(rng, 5))).filter(|it| is_chosen(&it.1))
    {
        let mut worst = History::new(&board, Openings::open(&board));
        assert!(exhaust(&board, &mut worst, u64::MAX, bar));
        assert_eq!(anneal(&board, seed, 1.0, bar).peak(), worst.peak(), "seed {seed}");
        assert!(worst.peak() <= bound::safe(&board), "seed {seed}");
    }
}

#[test]
fn the_bound_holds_for_every_set_of_sources_on_tiny_boards() {
    for (rows, cols) in [(1, 1), (1, 2), (7, 1), (2, 2), (2, 5), (3, 3), (4, 3)] {
        for set in 1..1u32 << (rows * cols) {
            let chosen = (0..rows * cols).filter(|at| set >> at & 1 != 0);
            let sources: Vec<Cell> = chosen.map(|at| Cell::new(at / cols, at % cols)).collect();
            // Fences can do all that blocks can.
            let board = Board::new((rows, cols), WallKind::Fences, &sources, Order::DURL);
            let mut worst = History::new(&board, Openings::open(&board));
            assert!(exhaust(&board, &mut worst, u64::MAX, &ProgressBar::hidden()));
            let simple_bound = (2 * board.cells() + 2 * sources.len()) / 3;
            let safe = bound::safe(&board);
            assert!((worst.peak()..=simple_bound).contains(&safe), "{rows}x{cols} {sources:?}");
        }
    }
}

/// By the library's own sizing, which stops at the goal.
fn peak_in(setting: &Setting, walls: impl Iterator<Item = bool>) -> usize {
    let Setting { size: (rows, cols), start, goal, order, .. } = *setting;
    let mut memory = vec![0; Grid::memory_size(rows, cols).unwrap()];
    let mut grid = Grid::new(rows, cols, &mut memory).unwrap();
    grid.load(&walls.map(u8::from).collect::<Vec<_>>(), cols as usize).unwrap();
    grid.size_queue(start, goal, order, &mut [start; 1024], |_| ()).unwrap().peak as usize
}

#[test]
fn a_setting_has_the_worst_of_all_its_mazes() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..30 {
        let [start, goal] = [(); 2].map(|()| Cell::new(rng.u32(..3), rng.u32(..4)));
        let always_walls: Vec<bool> = (0..12).map(|_| rng.u8(..8) == 0).collect();
        let setting =
            Setting { size: (3, 4), start, goal: Some(goal), order: Order::DURL, always_walls };
        let maze = |bits: u32| {
            (0..).zip(&setting.always_walls).map(move |(at, &is)| is || bits >> at & 1 != 0)
        };
        let worst = (0..1 << 12).map(|bits| peak_in(&setting, maze(bits))).max().unwrap();
        let found = setting.fullest(Budget { search: 1.0, proof: 1.0 }).unwrap();
        assert_eq!(
            [found.peak, found.safe, peak_in(&setting, found.walls.into_iter())],
            [worst; 3]
        );
    }
}

#[test]
fn a_setting_past_the_largest_size_is_searched_around_its_start() {
    let (start, always_walls) = (Cell::new(2, 150), vec![false; 5 * 200]);
    let setting = Setting { size: (5, 200), start, goal: None, order: Order::DURL, always_walls };
    let found = setting.fullest(Budget { search: 0.001, proof: 0.0 }).unwrap();
    assert_eq!((found.peak, found.safe), (peak_in(&setting, found.walls.into_iter()), 667));
    assert!(found.peak > 10);
}
