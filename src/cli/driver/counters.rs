//! Tells head, tail and the counter apart, by which of them `enqueue` and `dequeue` change.

use super::call::{Counters, TrialCall};
use super::experiments::{Driver, MAX_WATCHED};
use super::parts::Parts;
use crate::program::{Kind, Role, Symbol, Symbols, Uses, refuse};
use anyhow::Result;

/// A global `int`, and whether the first enqueue and the first dequeue change it.
struct Int<'a> {
    symbol: &'a Symbol,
    changed_by: [bool; 2],
}

/// What an index usually does, and is called.
struct Habit {
    changed_by: [bool; 2],
    names: &'static [&'static str],
}

const HEAD: Habit = Habit { changed_by: [false, true], names: &["head", "front", "start"] };
const TAIL: Habit = Habit { changed_by: [true, false], names: &["tail", "rear", "end"] };
const TOP: Habit = Habit { changed_by: [true, true], names: &["top", "sp"] };
const COUNTER: Habit = Habit { changed_by: [true, true], names: &["queue_len"] };

impl Int<'_> {
    fn behaves_as(&self, habit: &Habit) -> bool {
        self.changed_by == habit.changed_by
    }

    fn is_named_as(&self, habit: &Habit) -> bool {
        habit.names.contains(&&*self.symbol.name.to_lowercase())
    }
}

/// Fills in the counters of `parts` from among `ints`, and the other variables that it watches.
pub fn find(
    symbols: &Symbols,
    ints: &[Symbol],
    mut parts: Parts,
    driver: &Driver,
) -> Result<Parts> {
    let watched = &mut watch_ints(symbols, ints, &parts, driver)?;
    let is_stack = is_stack(watched);
    let tail = take_likeliest(watched, if is_stack { &TOP } else { &TAIL });
    let head = if is_stack { None } else { take_likeliest(watched, &HEAD) };
    parts.counters = [head, tail, take_likeliest(watched, &COUNTER)].map(Option::<&Symbol>::cloned);

    if is_stack && parts.has_counter() && !slot_follows_tail(&parts, driver)? {
        parts.counters.swap(1, 2);
    }

    let others = |reach: Uses| {
        let variables = reach.symbols(Kind::Variable).into_iter();
        variables
            .filter(|&it| parts.globals().all(|known| known != it))
            .cloned()
            .collect::<Vec<_>>()
    };
    for (role, index) in
        [(Role::Enqueue, tail), (Role::Dequeue, if is_stack { tail } else { head })]
    {
        let (function, queue) = (parts.name(role), &parts.queue.symbol.name);
        let used = others(symbols.reach(parts.function(role)));
        if index.is_some() {
            continue;
        } else if let Some(other) = used.iter().find(|variable| !ints.contains(variable)) {
            refuse!(role =>
                "`{function}` uses `{}`, which is no global `int`", other.source_name();
                "the library keeps its place in `{queue}` in globals like `int head` and \
                 `int tail`, or `int top`: declare it so"
            );
        }
        refuse!(role =>
            "`{function}` moves no global `int` through `{queue}` as its own index";
            "give the queue an `int head` and an `int tail`, or a stack an `int top`"
        );
    }
    for (role, function) in parts.functions() {
        let count = others(symbols.reach([function])).len();
        if count > MAX_WATCHED / Role::ALL.len() {
            refuse!(role =>
                "`{}` uses {count} variables that the library lacks", function.name;
                "move their use to its callers"
            );
        }
    }
    parts.watched = others(symbols.reach(parts.functions().map(|(_, function)| function)));
    Ok(parts)
}

/// Whether one index moves both ways, and is not just the counter beside a head and a tail.
fn is_stack(ints: &[Int]) -> bool {
    let is_end = |int: &Int| {
        let is_it = |end| int.behaves_as(end) || int.is_named_as(end) && !int.behaves_as(&TOP);
        is_it(&HEAD) || is_it(&TAIL)
    };
    let mut tops = ints.iter().filter(|int| int.behaves_as(&TOP));
    tops.any(|int| int.is_named_as(&TOP) || !ints.iter().any(is_end))
}

/// A stack's index and its counter move alike, but only the index picks the slot.
fn slot_follows_tail(parts: &Parts, driver: &Driver) -> Result<bool> {
    let enqueue = |tail| TrialCall {
        counters: Counters { tail, ..<_>::default() },
        ..TrialCall::blank(parts)
    };
    let records = driver.run(parts, &[enqueue(0), enqueue(1)])?;
    Ok(records[0].effect.queue != records[1].effect.queue)
}

/// Enqueues a point and dequeues it, from the state that the program starts in.
fn watch_ints<'a>(
    symbols: &Symbols,
    ints: &'a [Symbol],
    parts: &Parts,
    driver: &Driver,
) -> Result<Vec<Int<'a>>> {
    let reach = symbols.reach(Role::QUEUE.iter().filter_map(|&role| parts.function(role)));
    let ints = ints.iter().filter(|int| reach.has(int)).take(MAX_WATCHED);
    let parts = Parts { watched: ints.clone().cloned().collect(), ..parts.clone() };
    let blank = TrialCall::blank(&parts);
    let records =
        driver.run(&parts, &Role::QUEUE.map(|role| TrialCall { role, ..blank.clone() }))?;
    let int = |(bit, symbol)| Int {
        symbol,
        changed_by: [0, 1].map(|call| records[call].effect.others >> bit & 1 != 0),
    };
    Ok(ints.enumerate().map(int).collect())
}

/// Goes by behaviour first. Names break ties, as in a ring so small that nothing moves. The choice
/// is then held to every experiment.
fn take_likeliest<'a>(ints: &mut Vec<Int<'a>>, habit: &Habit) -> Option<&'a Symbol> {
    let score = |int: &Int| (int.behaves_as(habit), int.is_named_as(habit));
    let best = (0..ints.len()).max_by_key(|&at| score(&ints[at]))?;
    (score(&ints[best]) != (false, false)).then(|| ints.remove(best).symbol)
}
