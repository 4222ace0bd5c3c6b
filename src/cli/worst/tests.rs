//! The parts of the search, each against another. tests/worst.rs checks the whole against C.

use super::board::{Board, Openings, WallKind};
use super::history::History;
use super::layers::LayerWidths;
use super::{anneal, bound, exhaust};
use fastrand::Rng;
use indicatif::ProgressBar;
use ringmaze::Cell;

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
    let (rng, bar) = (&mut Rng::with_seed(2), &ProgressBar::hidden());
    for seed in 0..60 {
        let board = any_board(rng, 5);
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
            let board = Board::new((rows, cols), WallKind::Fences, &sources, ringmaze::Order::DURL);
            let mut worst = History::new(&board, Openings::open(&board));
            assert!(exhaust(&board, &mut worst, u64::MAX, &ProgressBar::hidden()));
            let simple_bound = (2 * board.cells() + 2 * sources.len()) / 3;
            let safe = bound::safe(&board);
            assert!((worst.peak()..=simple_bound).contains(&safe), "{rows}x{cols} {sources:?}");
        }
    }
}
