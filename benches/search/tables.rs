//! The ratios that are reported for each map.

use crate::timers::MapTimes;

pub struct Table {
    pub title: &'static str,
    pub rows: &'static [Row],
}

/// A name, and how many times as fast as its rival the library is.
type Row = (&'static str, fn(&MapTimes) -> f64);

pub const TABLES: &[Table] = &[
    Table {
        title: "Four steps",
        rows: &[
            ("`reachable`", |map| map.plain.gain("reachable")),
            ("`path`", |map| map.plain.gain("path")),
            ("`distances`", |map| map.plain.gain("distances")),
            ("`distances`, cap of 10", |map| map.plain.gain("small cap")),
            ("`distances`, cap of a side", |map| map.plain.gain("large cap")),
            ("`distances`, 8 sources", |map| map.plain.gain("few sources")),
            ("`distances`, a source in 20 cells", |map| map.plain.gain("many sources")),
            ("`regions`", |map| map.rules.gain("regions")),
            ("`within` 8", |map| map.rules.gain("within")),
            ("`nearest` of 50", |map| map.rules.gain("nearest")),
            ("`load_bytes` and `path`", |map| map.plain.gain_after("load_bytes", "path")),
            ("`load_bytes` and `distances`", |map| map.plain.gain_after("load_bytes", "distances")),
        ],
    },
    Table {
        title: "Eight steps",
        rows: &[
            ("`path`", |map| map.rules.gain("path of eight")),
            ("A short `path`", |map| map.rules.gain("short path of eight")),
            ("`distances`", |map| map.rules.gain("distances of eight")),
        ],
    },
    Table {
        title: "Costs of 1 to 5, in patches",
        rows: &[
            ("`distances`, four steps", |map| map.patches.gain("distances of four")),
            ("`path`, four steps", |map| map.patches.gain("path of four")),
            ("`load_costs` and `spread`, four steps", |map| {
                map.patches.gain_after("load_costs", "spread of four")
            }),
            ("`load_costs` and `distances`, eight steps", |map| {
                map.patches.gain_after("load_costs", "distances of eight")
            }),
            ("`path`, eight steps", |map| map.patches.gain("path of eight")),
            ("`load_costs` and `spread`, eight steps", |map| {
                map.patches.gain_after("load_costs", "spread of eight")
            }),
            ("`RINGMAZE_MOVES`: both loads and `distances`", |map| map.moves.gain("distances")),
            ("`RINGMAZE_MOVES`: both loads and `distances_to`", |map| {
                map.moves.gain("distances_to")
            }),
        ],
    },
    Table {
        title: "A random cost of 1 to 255 a cell",
        rows: &[
            ("`load_costs` and `distances`, four steps", |map| {
                map.random.gain_after("load_costs", "distances of four")
            }),
            ("`path`, four steps", |map| map.random.gain("path of four")),
            ("`load_costs` and `distances`, eight steps", |map| {
                map.random.gain_after("load_costs", "distances of eight")
            }),
            ("`path`, eight steps", |map| map.random.gain("path of eight")),
        ],
    },
    Table {
        title: "Against other calls",
        rows: &[
            ("`load_bytes`, against `load_ints`", |map| {
                map.plain.of("load_ints") / map.plain.of("load_bytes")
            }),
            ("`nearest` of one goal, against `path`", |map| {
                map.plain.of("path") / map.plain.of("nearest of one")
            }),
            ("`distances`, against `Grid::portable`", |map| map.gain_over_portable),
            ("`path`, against the `pathfinding` crate", |map| {
                map.pathfinding / map.plain.of("path")
            }),
        ],
    },
];
