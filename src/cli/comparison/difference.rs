//! Finds the first place where two runs differ.

use super::probe::ExitReport;
use crate::program::{Output, Run, quote};
use anyhow::Result;
use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};

/// A place, and what each run has there.
#[derive(PartialEq)]
pub struct Difference {
    /// Completes the words "The runs".
    pub summary: String,
    pub own: String,
    pub rust: String,
}

impl Difference {
    /// Completes the words "The runs".
    pub fn in_a_line(&self) -> String {
        format!("{} (C: {}; Rust: {})", self.summary, self.own, self.rust)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The runs {}:\n  C:    {}\n  Rust: {}", self.summary, self.own, self.rust)
    }
}

/// What two runs have in common.
#[derive(Default)]
pub struct Agreement {
    pub frames: u64,
    /// Tells this output from that of other mazes.
    pub digest: u64,
}

/// Compares all that the runs left. A run that was cut short may lack the end of an output, as
/// its buffers were lost. That alone is no difference, unless both came to the same end by
/// themselves.
pub fn in_outputs(runs: [&Run; 2]) -> Result<Result<Agreement, Difference>> {
    let (mut digest, mut frames) = (DefaultHasher::new(), 0);
    let end_alike = runs[0].ending == runs[1].ending && !runs[0].was_stopped();
    let is_whole = runs.map(|run| ExitReport::of(run).is_some() || end_alike);
    for output in runs.iter().flat_map(|run| run.outputs.keys()).collect::<BTreeSet<_>>() {
        let exists = runs.map(|run| run.outputs.contains_key(output));
        if let Some(missing) = exists.iter().position(|exists| !exists) {
            if !is_whole[missing] {
                continue;
            }
            let [own, rust] = exists.map(|exists| if exists { "writes it" } else { "does not" });
            let summary = format!("differ in {output}");
            return Ok(Err(Difference { summary, own: own.into(), rust: rust.into() }));
        }
        output.hash(&mut digest);
        let open = |run: &Run| File::open(run.path(output)).map(BufReader::new);
        match in_streams([open(runs[0])?, open(runs[1])?], is_whole, output, &mut digest)? {
            Ok(end) => frames += end.frames,
            Err(difference) => return Ok(Err(difference)),
        }
    }
    runs[0].ending.to_string().hash(&mut digest);
    Ok(Ok(Agreement { frames, digest: digest.finish() }))
}

pub fn in_endings([own, rust]: [&Run; 2]) -> Difference {
    let summary = "print the same as far as both get, but end differently".into();
    Difference { summary, own: own.ending.to_string(), rust: rust.ending.to_string() }
}

/// A place in a stream, as counts of what lies before it.
#[derive(Default)]
struct Position {
    frames: u64,
    lines: u64,
    lines_in_frame: u64,
    columns: usize,
}

impl Position {
    fn pass(&mut self, piece: &[u8]) {
        if !piece.ends_with(b"\n") {
            self.columns += piece.len();
            return;
        }
        (self.lines, self.lines_in_frame) = (self.lines + 1, self.lines_in_frame + 1);
        if self.columns == 0 && is_rule(piece.trim_ascii_end()) {
            (self.frames, self.lines_in_frame) = (self.frames + 1, 0);
        }
        self.columns = 0;
    }

    fn describe(&self, output: &Output) -> String {
        let (line, column) = (self.lines + 1, self.columns + 1);
        match output {
            Output::Stdout => format!(
                "frame {}, line {} (line {line} of the output), column {column}",
                self.frames + 1,
                self.lines_in_frame + 1
            ),
            _ => format!("line {line} of {output}, column {column}"),
        }
    }
}

/// Whether a line is one that ends a frame, such as `*********`.
fn is_rule(line: &[u8]) -> bool {
    line.len() >= 3 && b"*-=".contains(&line[0]) && line.iter().all(|&byte| byte == line[0])
}

fn in_streams(
    mut streams: [impl BufRead; 2],
    is_whole: [bool; 2],
    output: &Output,
    digest: &mut impl Hasher,
) -> io::Result<Result<Position, Difference>> {
    /// A longer line is compared, and shown, in pieces.
    const PIECE: u64 = 100;
    let mut pieces: [Vec<u8>; 2] = Default::default();
    let mut place = Position::default();
    loop {
        for (stream, piece) in streams.iter_mut().zip(&mut pieces) {
            piece.clear();
            stream.take(PIECE).read_until(b'\n', piece)?;
        }
        let [own, rust] = &pieces;
        if own == rust && !own.is_empty() {
            digest.write(own);
            place.pass(own);
            continue;
        }
        let is_cut = !is_whole[0] && rust.starts_with(own) || !is_whole[1] && own.starts_with(rust);
        if own == rust || is_cut {
            return Ok(Ok(place));
        }
        place.columns += own.iter().zip(rust).take_while(|(a, b)| a == b).count();
        let [own, rust] = pieces.map(|piece| match &piece[..] {
            [] => "(end of output)".to_owned(),
            text => quote(text),
        });
        let summary = format!("differ in {}", place.describe(output));
        return Ok(Err(Difference { summary, own, rust }));
    }
}
