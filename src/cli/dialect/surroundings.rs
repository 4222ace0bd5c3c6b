//! Refuses functions that depend on more than their argument and the globals that the library has.
//!
//! Experiments hold all else still, so no number of them would show that.

use crate::driver::{CallEnd, Driver, Effect, Parts, Record, Trial, TrialCall};
use crate::program::{Kind, Program, Role, refuse};
use anyhow::Result;

/// What the library prints through.
const PRINTS_WITH: [&str; 2] = ["printf", "fwrite"];

/// What the program's symbols show, before any experiment.
pub fn check_symbols(Program { symbols, sources, .. }: &Program, parts: &Parts) -> Result<()> {
    let mut own = symbols.of_kind(Kind::Function).filter(|function| !function.is_static);
    if let Some(function) = own.find(|function| PRINTS_WITH.contains(&&*function.name)) {
        refuse!(
            "the program has its own `{}`, which the library would call", function.name;
            "rename it"
        );
    }
    let replaced: Vec<_> = parts.functions().map(|(_, function)| function).collect();
    let (rest, has_unread_code) = (symbols.reach_without(&replaced), sources.has_unread_code());
    let shared = parts.watched.iter().filter(|it| rest.has(it) || has_unread_code && !it.is_static);
    for (role, function) in parts.functions() {
        let (name, reach) = (&function.name, symbols.reach([function]));
        if let Some(variable) = shared.clone().find(|variable| reach.has(variable)) {
            refuse!(role =>
                "`{name}` shares `{}` with the rest of the program, and the library's would not",
                variable.source_name();
                "move its use to the callers, or if it never changes, make it const"
            );
        }
        let mut counters = parts.counters.iter().flatten();
        if let (Role::Print, Some(int)) = (role, counters.find(|int| reach.has(int))) {
            refuse!(role =>
                "`{name}` depends on `{}`, and the library's would not", int.name;
                "move that to its callers"
            );
        }
    }
    Ok(())
}

pub fn check_formats(parts: &Parts, calls: &[TrialCall], records: &[Record]) -> Result<()> {
    let odd = |(call, record): (&TrialCall, &Record)| Some((call.role, record.odd_conversion?));
    let Some((role, letter)) = calls.iter().zip(records).filter_map(odd).min() else {
        return Ok(());
    };
    let cause = match letter {
        'm' => "`errno`",
        'p' => "an address",
        _ => "the locale",
    };
    refuse!(role =>
        "`{}` has a `printf` format whose `{letter}` depends on {cause}", parts.name(role);
        "print plain text there"
    )
}

/// Holds `trials` against their `records` from `traced`, which is another build, and against what
/// they do there when printing fails.
pub fn check_repeats(
    parts: &Parts,
    traced: &Driver,
    trials: &[Trial],
    records: &[Record],
) -> Result<()> {
    let defined = trials.iter().zip(records).filter(|(it, _)| it.effect.end != CallEnd::Undefined);
    // A returned point is left aside: it can hold what the function never set.
    let state = |it: &Effect| {
        let exit = if let CallEnd::Exits(status) = it.end { Some(status) } else { None };
        (exit, it.counters, it.queue.clone(), it.maze.clone())
    };
    let text = |it: &Effect| [it.stdout.clone(), it.stderr.clone()];
    for (Trial { call, effect }, Record { effect: again, .. }) in defined.clone() {
        if (text(effect), state(effect)) != (text(again), state(again)) {
            refuse!(call.role =>
                "`{}` changes from one build to the next, as with `__FILE__`, `__DATE__`, \
                 `__TIME__` or `__OPTIMIZE__`", parts.name(call.role);
                "move that to its callers"
            );
        }
    }
    let printing = defined.filter(|(it, _)| it.effect.stdout.len() + it.effect.stderr.len() > 0);
    let calls: Vec<_> = printing.clone().map(|(trial, _)| trial.call.clone()).collect();
    for ((trial, record), muted) in printing.zip(traced.run_muted(parts, &calls)?) {
        if (record.trail, state(&record.effect)) != (muted.trail, state(&muted.effect)) {
            refuse!(trial.call.role =>
                "`{}` looks at whether its printing failed, and the library's would not",
                parts.name(trial.call.role);
                "test `ferror` in its callers instead"
            );
        }
    }
    Ok(())
}
