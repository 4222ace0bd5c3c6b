//! Distances by the cell queue: a cell's layer is its distance.

use super::byte_grid::{self, Byte, ByteGrid, Offset};
use super::layers::{Layers, Overflow, Tail};
use super::neighbours::Neighbours;
use crate::Rules;
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::moves::passable;
use crate::way::Step;

/// In a cell's byte, with diagonals: a diagonal step may pass beside it.
const PASSABLE: u8 = 2;

/// After an overflow, what has been written is right.
#[inline(never)]
pub fn distances<const DIAGONALS: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Result<(), Overflow> {
    debug_assert_eq!(DIAGONALS, terrain.rules.contains(Rules::DIAGONALS));
    let passable =
        |open: u64| if DIAGONALS { passable(terrain.rules, open) as u8 & PASSABLE } else { 0 };
    let grid = ByteGrid::new(terrain.shape);
    let [bytes, rest] = workspace.borrow_split(grid.len());
    grid.unpack(terrain, bytes, [passable(0), passable(u64::MAX)]);
    let (bytes, mut layers) = (byte_grid::share(bytes), Layers::new(rest));
    let finished = field
        .sources(terrain)
        .try_for_each(|source| layers.start_from(grid.claim(bytes, source) as u32))
        .and_then(|()| {
            cpu.run(
                field.out,
                #[inline(always)]
                |out| expand::<DIAGONALS>(grid, bytes, layers, field.max, out),
            )
        });
    workspace.return_bytes(grid.len());
    finished
}

#[inline(always)]
fn expand<const DIAGONALS: bool>(
    grid: ByteGrid,
    bytes: &[Byte],
    mut layers: Layers,
    max: u32,
    out: &mut [u32],
) -> Result<(), Overflow> {
    let (neighbours, index) = (Neighbours::new(grid, bytes, |_| 0), grid.indexer());
    let mut distance = 0;
    while distance <= max
        && let Some((layer, next)) = layers.advance()
    {
        for entry in layer.clone() {
            out[index(entry as Offset)] = distance;
            neighbours.enqueue::<DIAGONALS>(entry as Offset, 0, next)?;
        }
        if DIAGONALS {
            enqueue_diagonally(grid, bytes, &neighbours, layer, next)?;
        }
        distance += 1;
    }
    Ok(())
}

/// Straight steps have already taken most of a layer's diagonal neighbours, so here a branch pays.
#[inline(always)]
fn enqueue_diagonally(
    grid: ByteGrid,
    bytes: &[Byte],
    neighbours: &Neighbours,
    layer: impl Iterator<Item = u32>,
    next: &mut Tail,
) -> Result<(), Overflow> {
    const DIAGONALS: [Step; 4] = [Step::DownRight, Step::UpLeft, Step::DownLeft, Step::UpRight];
    let view = |n: usize| grid.beside(bytes, DIAGONALS[n]);
    let corners = [view(0), view(1), view(2), view(3)];
    for entry in layer {
        let (offset, sides) = (entry as Offset, neighbours.bytes(entry as Offset));
        // 1 if that diagonal passes both its sides and lands on a free cell, and otherwise 0.
        let takes = |n: usize| {
            let [vertical, horizontal] = DIAGONALS[n].parts();
            corners[n][offset].get()
                & ((sides[vertical as usize] & sides[horizontal as usize]) / PASSABLE)
        };
        if takes(0) | takes(1) | takes(2) | takes(3) == 0 {
            continue;
        }
        for (n, step) in DIAGONALS.into_iter().enumerate() {
            let is_taken = takes(n);
            corners[n][offset].update(|byte| byte ^ is_taken);
            next.push([entry.wrapping_add(grid.delta(step) as u32)], is_taken.into())?;
        }
    }
    Ok(())
}
