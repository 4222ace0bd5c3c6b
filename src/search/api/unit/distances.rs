//! Every cell's distance. Distances are the same whichever kernel finds them, so a wrong choice
//! costs only time.

use crate::search::api::guess::{Sample, covers_much};
use crate::search::kernels::rounds::local;
use crate::search::kernels::{plain, queue, sweeps};
use crate::search::memory::Field;
use crate::search::memory::terrain::Terrain;
use crate::search::memory::walls::{DIAGONAL, EVERY, FENCED, Known, Walls};
use crate::search::memory::workspace::Workspace;
use crate::search::primitives::FAVOURS_FLASH;
use crate::search::primitives::cpu::Cpu;
use crate::search::primitives::lanes::NARROW;
use crate::{Reach, Rules, UNREACHED};

/// The kernel that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Plain,
    Rounds,
    Sweeps,
    Queue,
}

/// Up to this many cells, the plain kernel is done before another has paid for its setting up.
const FEW_CELLS: usize = 32;
/// Up to this cap, rounds have written each cell before the sweeps have visited a few squares.
const SMALL_CAP: u32 = 12;
/// With a source for this many cells, paths are so short that sweeps pay even in corridors.
const CELLS_A_SOURCE: usize = 64;

#[inline(always)]
pub fn fill<const RULES: Known>(
    terrain: &Terrain,
    workspace: &mut Workspace,
    cpu: Cpu,
    field: &mut Field,
) -> Kernel {
    let shape = terrain.shape;
    if !FAVOURS_FLASH && shape.cells() > FEW_CELLS {
        if let [_] = field.sources
            && field.max <= SMALL_CAP
        {
            for source in field.sources(terrain) {
                let write = |Reach { cell, distance }| field.out[shape.index(cell)] = distance;
                local::within::<RULES>(terrain, workspace, source, field.max, write);
            }
            return Kernel::Rounds;
        }
        let suits_cells = || {
            field.sources.len() < shape.cells() / CELLS_A_SOURCE
                && covers_much(shape, field.max)
                && match RULES {
                    // Diagonal steps make a cell dearer for the queue.
                    DIAGONAL => Sample::of(terrain, cpu).is_corridors(),
                    _ => Sample::of(terrain, cpu).is_fragmented(),
                }
        };
        // The sweeps take long to compile, so rules share copies of them.
        let sweep = if const { RULES == DIAGONAL } {
            sweeps::steps::<EVERY>
        } else {
            sweeps::steps::<FENCED>
        };
        if sweeps::can_run::<NARROW>(cpu, shape)
            && !suits_cells()
            && sweep(terrain, workspace, cpu, field).is_ok()
        {
            return Kernel::Sweeps;
        }
        // The queue knows no fences.
        if !Walls::<RULES>::of(terrain).has(Rules::FENCES) {
            let queue = if RULES == DIAGONAL {
                queue::distances::<true>
            } else {
                queue::distances::<false>
            };
            if queue(terrain, workspace, cpu, field).is_ok() {
                return Kernel::Queue;
            }
            field.out.fill(UNREACHED);
        }
    }
    plain::distances::<RULES>(terrain, workspace, field);
    Kernel::Plain
}
