//! Reads a path out of distances from its start.
//!
//! Kernels find distances in different orders, and must give the same path. So this walks back from
//! the goal, always by the first step that is on a cheapest path. A kernel must have found the
//! distance of every cell on every cheapest path. Any other distance may be too high.

use super::moves::Moves;
use super::route::{Route, Width, Writer};
use super::workspace::Workspace;
use crate::way::Steps;
use crate::{Cell, UNREACHED};

/// `None` if the goal is `UNREACHED`. `distance_of` gets a cell and its index.
#[inline(never)]
pub fn walk_back(
    moves: &Moves,
    workspace: &mut Workspace,
    [start, goal]: [Cell; 2],
    distance_of: impl Fn(Cell, usize) -> u32,
) -> Option<Route> {
    let shape = moves.shape;
    let total = Some(distance_of(goal, shape.index(goal))).filter(|&total| total != UNREACHED)?;
    let mut route = Writer::new(workspace.scratch(shape.tiles()).into_bytes(), shape, Width::Any);
    let (mut at, mut distance, mut came_by) = (goal, total, Steps::NONE);
    while at != start {
        // Those steps lead to open cells, but the start may be a wall.
        let mut steps = moves.steps(at, true).without(came_by);
        if at.manhattan(start) <= 2
            && let Some(first) = moves.exits(start).find(|&first| start.step(first) == at)
        {
            steps = steps.with(first.back());
        }
        let arrives = |step| {
            let indices @ [index, _] = [shape.index(at.step(step)), shape.index(at)];
            let before = distance_of(at.step(step), index);
            (u64::from(before) + moves.cost(step, indices) == distance.into())
                .then_some((step, before))
        };
        let Some((step, before)) = steps.find_map(arrives) else {
            unreachable!("a distance comes from some move")
        };
        route.push(step);
        (at, distance, came_by) = (at.step(step), before, Steps::NONE.with(step.back()));
    }
    route.turn_around();
    Some(route.finish().costing(total))
}
