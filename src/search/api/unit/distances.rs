//! Every cell's distance. A kernel that gives up has written only right answers, so the next one
//! can write over them.

use super::handover::{self, FirstKernel, Kernel};
use crate::Rules;
use crate::search::kernels::queue;
use crate::search::kernels::rounds::{self, Pace};
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::cpu::Cpu;

/// Below this many cells a visit, the cell queue is faster.
const CELLS_A_VISIT: u32 = 5;
const CELLS_A_VISIT_WITH_DIAGONALS: u32 = 3;

#[inline(always)]
pub fn fill<const RULED: bool>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    let rounds = |workspace: &mut Workspace, field: &mut &mut Field, pace| {
        rounds::distances::fill::<RULED>(terrain, workspace, cpu, field, pace)
    };
    let queue = |workspace: &mut Workspace, field: &mut &mut Field| {
        queue::distances::<RULED>(terrain, workspace, field)
    };
    handover::answer(first_kernel::<RULED>(terrain, field.max), workspace, field, rounds, queue).1
}

#[inline]
fn first_kernel<const RULED: bool>(terrain: &Terrain, max: u32) -> FirstKernel {
    let shape = terrain.shape;
    if RULED && terrain.rules.contains(Rules::FENCES) {
        return FirstKernel::RoundsAlone;
    }
    // In a grid of a few rows or columns, rounds can keep their pace and still lose, because a tile
    // is written out for only a few cells. They pay only if a cap keeps the search small.
    if shape.rows.min(shape.cols) <= 4 && max >= shape.rows.max(shape.cols) / 16 {
        return FirstKernel::Queue;
    }
    // A cap may well end the search before the queue would have paid for its setting up.
    let cells_a_spare_visit = if max < shape.rows + shape.cols { 192 } else { 1024 };
    FirstKernel::Rounds(Pace {
        cells_a_visit: if RULED { CELLS_A_VISIT_WITH_DIAGONALS } else { CELLS_A_VISIT },
        spare_visits: (shape.cells() / cells_a_spare_visit) as u32 + 8,
    })
}
