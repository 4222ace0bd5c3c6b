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
use crate::{Rules, UNREACHED};

/// Up to this many cells, the plain kernel is done before another has paid for its setting up.
const FEW_CELLS: usize = 32;
/// With more sources than this, its list is scattered over too much of the cache.
const FEW_SOURCES: usize = 16;

#[inline(always)]
pub fn fill<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    let (shape, max) = (terrain.shape, field.max);
    // In a grid of a few rows or columns, rounds can keep their pace and still lose, because a tile
    // is written out for only a few cells. They pay only if a cap keeps the search small.
    let is_thin = shape.rows.min(shape.cols) <= 4 && max >= shape.rows.max(shape.cols) / 16;
    let has_few_sources = field.sources.len() <= FEW_SOURCES;
    if FAVOURS_FLASH
        || shape.cells() <= FEW_CELLS
        || RULES == DIAGONAL && is_thin && has_few_sources
    {
        plain::distances::<RULES>(terrain, workspace, field);
        return Kernel::Plain;
    }

    // Below this many cells a visit, a kernel that works on cells is faster.
    let pace = |cells_a_visit| {
        // A cap may well end the search before that one would have paid for its setting up.
        let cells_a_spare_visit = if max < shape.rows + shape.cols { 192 } else { 1024 };
        let spare_visits = (shape.cells() / cells_a_spare_visit) as u32 + 8;
        Pace { cells_a_visit, spare_visits }
    };
    let rounds = |workspace: &mut Workspace, field: &mut &mut Field, pace| {
        rounds::distances::fill::<RULES>(terrain, workspace, cpu, field, pace)
    };
    // The queue knows no fences.
    if Walls::<RULES>::of(terrain).has(Rules::FENCES) {
        let pace = if has_few_sources { pace(3) } else { Pace::ANY };
        if rounds(workspace, &mut &mut *field, pace).is_ok() {
            return Kernel::Rounds;
        }
        field.out.fill(UNREACHED);
        plain::distances::<RULES>(terrain, workspace, field);
        return Kernel::Plain;
    }
    let queue = |workspace: &mut Workspace, field: &mut &mut Field| match RULES {
        DIAGONAL => queue::distances::<true>(terrain, workspace, field),
        _ => queue::distances::<false>(terrain, workspace, field),
    };
    let pace = pace(if RULES == DIAGONAL { 3 } else { 5 });
    let first = if is_thin { FirstKernel::Queue } else { FirstKernel::Rounds(pace) };
    handover::answer(first, workspace, field, rounds, queue).1
}
