//! Tells head, tail and the counter apart, by which of them a store and a take change.

use super::call::Call;
use super::driver::{Driver, MAX_WATCHED};
use super::parts::Parts;
use super::refusal::refuse;
use super::role::Role;
use super::symbols::{Kind, Symbol, Symbols};
use anyhow::Result;

/// A global `int`, and whether the first store and the first take change it.
struct Int<'a> {
    symbol: &'a Symbol,
    changed_by: [bool; 2],
}

/// Fills in the counters of `parts` from among `ints`, and the other variables that it watches.
pub fn find(
    symbols: &Symbols,
    ints: &[Symbol],
    mut parts: Parts,
    driver: &Driver,
) -> Result<Parts> {
    let ints = &mut watch_ints(symbols, ints, &parts, driver)?;
    let tail = take_likeliest(ints, [true, false], &["tail", "rear", "end"]);
    let head = take_likeliest(ints, [false, true], &["head", "front", "start"]);
    let counters = [head, tail, take_likeliest(ints, [true, true], &["queue_len"])];

    let arrays = [Some(&parts.queue.symbol), parts.maze.as_ref().map(|maze| &maze.symbol)];
    let is_known = |variable| counters.contains(&variable) || arrays.contains(&variable);
    let reach = symbols.reach(parts.functions().map(|(_, function)| function));
    let mut watched = reach.symbols(Kind::Variable);
    watched.retain(|&variable| !is_known(Some(variable)));
    if watched.len() > MAX_WATCHED {
        refuse!("the functions use {} variables that the library knows nothing of", watched.len());
    }
    parts.watched = watched.into_iter().cloned().collect();
    parts.counters = counters.map(Option::<&Symbol>::cloned);

    for (role, index, usual) in [(Role::Enqueue, tail, "tail"), (Role::Dequeue, head, "head")] {
        if index.is_none() || !symbols.reach(parts.function(role)).has(&parts.queue.symbol) {
            let (function, queue) = (parts.name(role), &parts.queue.symbol.name);
            refuse!("`{function}` moves no global like `int {usual}` through `{queue}`");
        }
    }
    Ok(parts)
}

/// Stores a point and takes it, from the state that the program starts in.
fn watch_ints<'a>(
    symbols: &Symbols,
    ints: &'a [Symbol],
    parts: &Parts,
    driver: &Driver,
) -> Result<Vec<Int<'a>>> {
    let reach = symbols.reach(Role::QUEUE.iter().filter_map(|&role| parts.function(role)));
    let ints = ints.iter().filter(|int| reach.has(int)).take(MAX_WATCHED);
    let parts = Parts { watched: ints.clone().cloned().collect(), ..parts.clone() };
    let blank = Call::blank(&parts);
    let records = driver.run(&parts, &Role::QUEUE.map(|role| Call { role, ..blank.clone() }))?;
    let int = |(bit, symbol)| Int {
        symbol,
        changed_by: [0, 1].map(|call| records[call].effect.others >> bit & 1 != 0),
    };
    Ok(ints.enumerate().map(int).collect())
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
