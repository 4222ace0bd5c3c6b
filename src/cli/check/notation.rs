//! How a program writes things down: which value is an open cell, and which field a point's row.

use super::plain::{offset, stored, turns};
use super::recorder::{Mode, Recorder};
use anyhow::{Result, ensure};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const UNLIMITED: Mode = Mode::Merging { shows_empty: false };

pub struct Notation {
    /// The program's own maze, row by row.
    pub own: Vec<i32>,
    pub open: i32,
    pub wall: i32,
}

impl Notation {
    /// Also sets the recorder's fields. The right reading of both is the one by which the program
    /// steps to open neighbours.
    pub fn find(recorder: &mut Recorder) -> Result<Self> {
        let (parts, first) = (recorder.parts, recorder.run(&[], UNLIMITED)?);
        ensure!(
            stored(&first.events()).next().is_some(),
            "it never calls `{}`; if it needs input, see --input, --arg and --file",
            parts.store.name
        );
        let own = recorder.own_values(&first);
        let pair = commonest_pair(&own);
        let (mut runs, mut rng) = (vec![(own.clone(), first)], Rng::with_seed(0));
        for mostly in [0, 1, 0, 1, 0, 1] {
            let mut any = || pair[mostly ^ usize::from(rng.u8(..5) == 0)];
            let values: Vec<i32> =
                own.iter().map(|&it| if pair.contains(&it) { any() } else { it }).collect();
            let recording = recorder.run(&values, UNLIMITED)?;
            runs.push((values, recording));
        }
        ensure!(runs.iter().all(|(_, it)| it.changed().len() < 2), parts.maze.is_written());

        let (rows, cols) = parts.maze.size;
        let score = |&(fields, [open, wall]): &([usize; 2], [i32; 2])| {
            let mut score = 0;
            for (values, recording) in &runs {
                for turn in turns(&recording.events_by(fields)) {
                    for cell in turn.stored.iter().filter(|it| it.row < rows && it.col < cols) {
                        let value = values[(cell.row * cols + cell.col) as usize];
                        if matches!(offset(turn.taken, *cell), (-1..=1, -1..=1)) {
                            score += i64::from(value == open) - i64::from(value == wall);
                        }
                    }
                }
            }
            Reverse(score)
        };
        let mut fields = vec![[0, 1], [1, 0], [1, 2], [2, 1], [0, 2], [2, 0]];
        fields.truncate(if recorder.width() > 2 { 6 } else { 2 });
        let readings = fields.into_iter().flat_map(|it| [(it, pair), (it, [pair[1], pair[0]])]);
        let (fields, [open, wall]) = readings.min_by_key(score).unwrap_or(([0, 1], pair));
        recorder.fields = fields;
        Ok(Self { own, open, wall })
    }

    /// Whether the program's own maze has something else at this place, such as an `S`.
    pub fn is_marked(&self, index: usize) -> bool {
        ![self.open, self.wall].contains(&self.own[index])
    }
}

/// The two values that a maze is made of, the lower first.
fn commonest_pair(values: &[i32]) -> [i32; 2] {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    // In rows of text, zeros are what is left after each.
    if !counts.contains_key(&1) && counts.range(32..127).count() > 1 {
        counts.remove(&0);
    }
    let mut counts: Vec<(i32, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let first = counts.first().map_or(0, |&(value, _)| value);
    // 0 goes with 1, and '0' with '1'. A value that stands only once is more likely an end.
    let has_twin = counts.iter().any(|&(value, _)| value == first ^ 1);
    let second = match counts.get(1) {
        Some(&(value, count)) if count > 1 && !(has_twin && first < 2) => value,
        _ => first ^ 1,
    };
    [first.min(second), first.max(second)]
}
