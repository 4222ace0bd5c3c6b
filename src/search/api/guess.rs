//! Guesses by which a kernel is chosen. A wrong one costs time, and never the answer.

use crate::search::memory::terrain::Terrain;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::{get, stay};
use crate::way::Way;

/// Whether a search that may go so many steps from its start is worth work on every cell of the
/// grid, such as unpacking it for the cell queue.
#[inline]
pub fn covers_much(shape: Shape, steps: u32) -> bool {
    /// Expanding a cell takes about as long as unpacking this many.
    const UNPACKED_AN_EXPANSION: u64 = 64;
    let area = u64::from(steps.min(shape.rows)) * u64::from(steps.min(shape.cols));
    area * UNPACKED_AN_EXPANSION >= shape.cells() as u64
}

/// Counts in a sample of the tiles.
#[derive(Default)]
pub struct Sample {
    open_cells: u32,
    /// Pairs of open neighbours, with no fence between them.
    pairs: u32,
    /// Blocks of 2x2 open cells, with no fence inside.
    blocks: u32,
}

impl Sample {
    /// More would cost time, and seldom change a guess.
    const TILES: usize = 64;

    #[inline(always)]
    pub fn of(terrain: &Terrain, cpu: Cpu) -> Self {
        let mut sample = Self::default();
        // An odd gap does not fall in step with walls that repeat.
        let tiles = (0..terrain.open.len()).step_by((terrain.open.len() / Self::TILES) | 1);
        cpu.run(
            &mut sample,
            #[inline(always)]
            |sample| {
                for tile in tiles {
                    let open = get(terrain.open[tile]);
                    let [floors, sides] =
                        terrain.fences.get(tile).map_or([0; 2], |fences| fences.map(get));
                    let (down, across) = (
                        open & stay(open, Way::Up) & !floors,
                        open & stay(open, Way::Left) & !sides,
                    );
                    sample.open_cells += open.count_ones();
                    sample.pairs += down.count_ones() + across.count_ones();
                    sample.blocks +=
                        (down & stay(down, Way::Left) & across & stay(across, Way::Up))
                            .count_ones();
                }
            },
        );
        sample
    }

    /// Whether the open cells are mostly in corridors one cell wide, which have no blocks. Open
    /// ground has three for every four cells, and even dense noise has one for every six.
    #[inline]
    pub fn is_corridors(&self) -> bool {
        const CELLS_A_BLOCK: u32 = 16;
        self.open_cells > CELLS_A_BLOCK * self.blocks
    }

    /// Whether walls cut a tile into small pieces, each of which takes the sweeps another visit.
    /// By Euler's formula, cells less pairs plus blocks is the pieces less the holes in them.
    #[inline]
    pub fn is_fragmented(&self) -> bool {
        /// Noise that is a third walls has this many, and so has a maze of corridors two or three
        /// cells wide. There, the cell queue is as fast as the sweeps.
        const CELLS_A_PIECE: u32 = 18;
        self.open_cells < CELLS_A_PIECE * (self.open_cells + self.blocks).saturating_sub(self.pairs)
    }
}
