//! How a grid's memory is divided.
//!
//! | Part | Bytes | Present with |
//! |---|---|---|
//! | Open cells | 8 a tile | any rules |
//! | Workspace | 80 a tile | any rules |
//! | Fences | 16 a tile | `FENCES` |
//! | Weighted searches | 16 a tile, 14 a cell, and 2,560 | `DIAGONALS`, `COSTS` or `MOVES` |
//! | Forbidden moves, among those | 1 a cell | `MOVES` |
//!
//! `src/ffi/grid/memory.rs` checks at compile time that the C macros give the same totals.

use super::terrain::{Terrain, TileFences};
use super::weighted;
use super::workspace::Workspace;
use crate::search::primitives::bytes::take;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::shape::Shape;
use crate::search::primitives::tile::Word;
use crate::{Error, Rules, cell_count};

/// All that a search works on.
pub struct State<'a> {
    pub terrain: Terrain<'a>,
    pub workspace: Workspace<'a>,
    pub weighted: weighted::Memory<'a>,
    pub cpu: Cpu,
}

impl<'a> State<'a> {
    /// With diagonals, costs or moves, [`weighted::Memory::reset`] must follow.
    #[inline(always)]
    pub fn new(rows: u32, cols: u32, rules: Rules, memory: &'a mut [u8]) -> Result<Self, Error> {
        let layout = MemoryLayout::new(rows, cols, rules)?;
        let memory = &mut memory.get_mut(..layout.total()).ok_or(Error::Buffer)?;
        let [open, workspace, fences, weighted] =
            [layout.open, layout.workspace, layout.fences, layout.weighted]
                .map(|len| take::<1>(memory, len).as_flattened_mut());
        Ok(Self {
            terrain: Terrain::new(layout.shape, rules.with_implied(), open, fences),
            workspace: Workspace::new(workspace),
            weighted: weighted::Memory::new(weighted),
            cpu: Cpu::detect(),
        })
    }
}

/// The size in bytes of each part of a grid's memory, in their order.
#[derive(Clone, Copy)]
pub struct MemoryLayout {
    shape: Shape,
    open: usize,
    workspace: usize,
    fences: usize,
    weighted: usize,
}

impl MemoryLayout {
    /// The largest total, which leaves room for a C handle within the largest possible object.
    const MAX: u64 = isize::MAX as u64 - 4096;

    #[inline]
    pub const fn new(rows: u32, cols: u32, rules: Rules) -> Result<Self, Error> {
        if let Err(error) = cell_count(rows, cols) {
            return Err(error);
        }
        if let Err(error) = rules.check() {
            return Err(error);
        }
        let shape = Shape::new(rows, cols);
        let tiles = shape.tiles() as u64;
        let open = tiles * size_of::<Word>() as u64;
        let workspace = tiles * Workspace::BYTES_A_TILE as u64;
        let fences =
            tiles * if rules.contains(Rules::FENCES) { size_of::<TileFences>() } else { 0 } as u64;
        let weighted = if rules.is_weighted() { weighted::Memory::size(shape, rules) } else { 0 };
        if open + workspace + fences + weighted > Self::MAX {
            return Err(Error::TooLarge);
        }
        Ok(Self {
            shape,
            open: open as usize,
            workspace: workspace as usize,
            fences: fences as usize,
            weighted: weighted as usize,
        })
    }

    #[inline]
    pub const fn total(self) -> usize {
        self.open + self.workspace + self.fences + self.weighted
    }
}
