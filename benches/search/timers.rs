//! Builds and runs the C programs that time the library and its rivals.

use crate::common::{Program, STRICT, stdout};
use crate::in_rust;
use crate::maps::Job;
use std::io::{Seek, Write};

#[derive(Clone, Copy)]
pub enum Timer {
    Plain,
    Rules,
    Patches,
    Random,
    Moves,
}

pub struct Timers {
    plain: Program,
    rules: Program,
    costs: Program,
    moves: Program,
}

/// Nanoseconds a call, by the names that one timer gave them.
pub struct Times(Vec<(f64, String)>);

/// All that is measured on one map.
pub struct MapTimes {
    pub plain: Times,
    pub rules: Times,
    pub patches: Times,
    pub random: Times,
    pub moves: Times,
    /// Nanoseconds a path for the `pathfinding` crate.
    pub pathfinding: f64,
    pub gain_over_portable: f64,
}

impl Timers {
    pub fn build() -> Self {
        let flags = [&STRICT[..], &["-O3", "-Ibenches/search"]].concat();
        let [plain, rules, costs, moves] = [
            include_str!("plain.c"),
            include_str!("rules.c"),
            include_str!("costs.c"),
            include_str!("moves.c"),
        ]
        .map(|source| Program::build(&[source], &flags));
        Self { plain, rules, costs, moves }
    }

    pub fn run(&self, timer: Timer, job: &Job) -> Times {
        let (program, argument) = match timer {
            Timer::Plain => (&self.plain, None),
            Timer::Rules => (&self.rules, None),
            Timer::Patches => (&self.costs, Some("patches")),
            Timer::Random => (&self.costs, Some("random")),
            Timer::Moves => (&self.moves, None),
        };
        let mut input = tempfile::tempfile().expect("a temporary file");
        input.write_all(&job.bytes()).and_then(|()| input.rewind()).expect("room for the job");
        let lines = stdout(program.command().args(argument).stdin(input));
        let parse = |line: &str| {
            let (time, name) = line.split_once(' ')?;
            Some((time.parse().ok()?, name.to_owned()))
        };
        Times(lines.lines().map(|line| parse(line).expect("a time and a name")).collect())
    }

    pub fn run_all(&self, job: &Job) -> MapTimes {
        MapTimes {
            plain: self.run(Timer::Plain, job),
            rules: self.run(Timer::Rules, job),
            patches: self.run(Timer::Patches, job),
            random: self.run(Timer::Random, job),
            moves: self.run(Timer::Moves, job),
            pathfinding: in_rust::pathfinding(job),
            gain_over_portable: in_rust::gain_over_portable(job),
        }
    }
}

impl Times {
    /// The library's time.
    pub fn of(&self, call: &str) -> f64 {
        self.least(|name| name == call)
    }

    /// The time of whichever rival did that job fastest.
    pub fn rival(&self, call: &str) -> f64 {
        self.least(|name| name.split_once(" by ").is_some_and(|(job, _)| job == call))
    }

    /// Times as fast as that rival.
    pub fn gain(&self, call: &str) -> f64 {
        self.rival(call) / self.of(call)
    }

    /// The same if the library must first `load`, while the rival has its own array at hand.
    pub fn gain_after(&self, load: &str, call: &str) -> f64 {
        self.rival(call) / (self.of(load) + self.of(call))
    }

    fn least(&self, is_wanted: impl Fn(&str) -> bool) -> f64 {
        let times = self.0.iter().filter(|(_, name)| is_wanted(name)).map(|&(time, _)| time);
        times.reduce(f64::min).expect("a time of that name")
    }
}
