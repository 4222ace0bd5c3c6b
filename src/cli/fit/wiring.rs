//! Tells head, tail and the counter apart, by which of them a store and a take change.

use super::cast::{Cast, Role};
use super::driver::{Driver, MAX_WATCHED};
use super::experiment::Counters;
use super::objects::{Kind, Objects, Symbol};
use super::plan::Planner;
use super::refusal::refuse;
use anyhow::Result;

const STORE_AND_TAKE: [Role; 2] = [Role::Enqueue, Role::Dequeue];

/// The symbols that the driver calls, sets and watches.
pub struct Wiring<'a> {
    pub cast: &'a Cast<'a>,
    /// Head, tail and the counter.
    pub counters: [Option<&'a Symbol>; 3],
    /// Any other variables that the functions can touch.
    pub watched: Vec<&'a Symbol>,
}

/// A global `int`, and whether the first store and the first take change it.
struct Int<'a> {
    symbol: &'a Symbol,
    changed_by: [bool; 2],
}

impl<'a> Wiring<'a> {
    pub fn find(objects: &'a Objects, cast: &'a Cast, driver: &Driver) -> Result<Self> {
        let ints = &mut watch_ints(objects, cast, driver)?;
        let tail = take_likeliest(ints, [true, false], &["tail", "rear", "end"]);
        let head = take_likeliest(ints, [false, true], &["head", "front", "start"]);
        let counters = [head, tail, take_likeliest(ints, [true, true], &["queue_len"])];

        let arrays = [Some(cast.queue.symbol), cast.maze.map(|maze| maze.symbol)];
        let is_known = |variable| counters.contains(&variable) || arrays.contains(&variable);
        let reach = objects.reach(cast.functions().map(|(_, function)| function));
        let mut watched = reach.symbols(Kind::Variable);
        watched.retain(|&variable| !is_known(Some(variable)));
        if watched.len() > MAX_WATCHED {
            refuse!(
                "the functions use {} variables that the library knows nothing of",
                watched.len()
            );
        }

        let wiring = Self { cast, counters, watched };
        for (role, index, usual) in [(Role::Enqueue, tail, "tail"), (Role::Dequeue, head, "head")] {
            if index.is_none() || !objects.reach(cast.function(role)).has(cast.queue.symbol) {
                let (function, queue) = (wiring.name(role), &cast.queue.symbol.name);
                refuse!("`{function}` moves no global like `int {usual}` through `{queue}`");
            }
        }
        Ok(wiring)
    }

    pub fn name(&self, role: Role) -> &str {
        self.cast.function(role).map_or(role.name(), |function| &function.name)
    }
}

/// Stores a point and takes it, from the state that the program starts in.
fn watch_ints<'a>(objects: &Objects, cast: &'a Cast, driver: &Driver) -> Result<Vec<Int<'a>>> {
    let reach = objects.reach(STORE_AND_TAKE.iter().filter_map(|&role| cast.function(role)));
    let ints = cast.ints.iter().copied().filter(|int| reach.has(int));
    let wiring = Wiring { cast, counters: [None; 3], watched: ints.take(MAX_WATCHED).collect() };
    let planner = Planner::new(cast, Counters::default(), false);
    let calls = STORE_AND_TAKE.map(|role| planner.plain(role, Counters::default()));
    let records = driver.run(&wiring, &calls)?;
    let int = |(bit, symbol)| Int {
        symbol,
        changed_by: [0, 1].map(|call| records[call].effect.others >> bit & 1 != 0),
    };
    Ok(wiring.watched.into_iter().enumerate().map(int).collect())
}

/// Goes by behaviour first. Names break ties, and serve for a ring so small that nothing moves.
fn take_likeliest<'a>(
    ints: &mut Vec<Int<'a>>,
    changed_by: [bool; 2],
    usual_names: &[&str],
) -> Option<&'a Symbol> {
    let score = |int: &Int| {
        (int.changed_by == changed_by, usual_names.contains(&&*int.symbol.name.to_lowercase()))
    };
    let best = (0..ints.len()).max_by_key(|&at| score(&ints[at]))?;
    (score(&ints[best]) != (false, false)).then(|| ints.remove(best).symbol)
}
