//! Every cell's distance. A kernel that gives up has written only right answers, so the next one
//! can write over them.

use super::handover::{self, FirstKernel, Kernel};
use crate::search::kernels::rounds::{self, Pace};
use crate::search::kernels::{plain, queue};
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{DIAGONAL, Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::FAVOURS_FLASH;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::shape::Shape;
use crate::{Rules, UNREACHED};

/// Up to this many cells, the plain kernel is done before another has paid for its setting up.
const FEW_CELLS: usize = 64;

#[inline(always)]
pub fn fill<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    if FAVOURS_FLASH || terrain.shape.cells() <= FEW_CELLS {
        plain::distances::<RULES>(terrain, workspace, field);
        return Kernel::Plain;
    }
    let rounds = |workspace: &mut Workspace, field: &mut &mut Field, pace| {
        rounds::distances::fill::<RULES>(terrain, workspace, cpu, field, pace)
    };
    let has_fences = Walls::<RULES>::of(terrain).has(Rules::FENCES);
    let by_cells = |workspace: &mut Workspace, field: &mut &mut Field| match RULES {
        DIAGONAL => queue::distances::<true>(terrain, workspace, field),
        _ if !has_fences => queue::distances::<false>(terrain, workspace, field),
        _ => {
            field.out.fill(UNREACHED);
            plain::distances::<RULES>(terrain, workspace, field);
            Ok(())
        }
    };
    // Below this many cells a visit, a kernel that works on cells is faster.
    let cells_a_visit = if RULES == DIAGONAL || has_fences { 3 } else { 5 };
    let first = first_kernel(terrain.shape, field.max, cells_a_visit);
    handover::answer(first, workspace, field, rounds, by_cells).1
}

#[inline]
fn first_kernel(shape: Shape, max: u32, cells_a_visit: u32) -> FirstKernel {
    // In a grid of a few rows or columns, rounds can keep their pace and still lose, because a tile
    // is written out for only a few cells. They pay only if a cap keeps the search small.
    if shape.rows.min(shape.cols) <= 4 && max >= shape.rows.max(shape.cols) / 16 {
        return FirstKernel::Queue;
    }
    // A cap may well end the search before the queue would have paid for its setting up.
    let cells_a_spare_visit = if max < shape.rows + shape.cols { 192 } else { 1024 };
    let spare_visits = (shape.cells() / cells_a_spare_visit) as u32 + 8;
    FirstKernel::Rounds(Pace { cells_a_visit, spare_visits })
}
