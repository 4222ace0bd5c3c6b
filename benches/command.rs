//! The command: `census` against a plain C loop, the time that `check` takes, and the memory and
//! time that `solve` takes for each format. `RINGMAZE_BASELINE` can name another build, to time
//! `check` and packed digits against.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{Program, STRICT, best_time, edit, maps::Map, resized, stdout};
use std::{env, fs, process::Command};
use tempfile::TempDir;

const COMMAND: &str = env!("CARGO_BIN_EXE_ringmaze");

fn main() {
    census();
    let meter = Meter::new();
    check(&meter);
    packed_digits(&meter);
    other_formats(&meter);
}

fn census() {
    let plain = Program::build(&[include_str!("census.c")], &[&STRICT[..], &["-O3"]].concat());
    let mut census = Command::new(COMMAND);
    census.args(["census", "5x5", "--json"]).env("RAYON_NUM_THREADS", "1");
    assert!(stdout(&mut census).contains(&plain.stdout()), "the counts differ");
    let (plain, census) = (best_time(&mut plain.command()), best_time(&mut census));
    let ratio = plain.div_duration_f64(census);
    println!("census 5x5: plain C {plain:.0?}, one thread {census:.0?}: {ratio:.1}x (target 1x)");
}

/// With a ring that is far too small, one so close that it gets the long search, one that is large
/// enough, and the same in a program that reads input, whose proof is for any start.
fn check(meter: &Meter) {
    let baseline = env::var("RINGMAZE_BASELINE").ok();
    for (side, [small, close, enough], target) in [(5, [3, 6, 7], 1), (16, [40, 56, 70], 45)] {
        for (slots, reads) in [(small, false), (close, false), (enough, false), (enough, true)] {
            let source = resized(side, side, slots, "0, 1");
            let ending = if reads { "return getchar();" } else { "return 0;" };
            fs::write(meter.folder.path().join("maze.c"), edit(&source, "return 0;", ending))
                .expect("room");
            let run = |command| meter.run(&[command, "check", "maze.c"]);
            let (status, Cost { seconds, .. }) = run(COMMAND);
            assert!(status < 2, "check refuses the harness");
            let input = if reads { ", with input" } else { "" };
            let old =
                baseline.as_deref().map(|it| format!("; baseline {:.2} s", run(it).1.seconds));
            println!(
                "check {side}x{side}, {slots} slots{input}: exit {status} after {seconds:.2} s of \
                 processor time (target {target} s{})",
                old.unwrap_or_default()
            );
        }
    }
}

fn packed_digits(meter: &Meter) {
    let map = Map::serpentine(8001, 8001);
    meter.save(map.text(""));
    let [plain, pictured] =
        [&[][..], &["--image", "maze.png"]].map(|flags| meter.solve(COMMAND, flags));
    let [bytes, with_image] = [plain, pictured].map(|cost| cost.bytes / map.walls.len() as f64);
    println!("packed digits: {bytes:.1} bytes a cell (target 3), {with_image:.1} with --image");
    let Ok(baseline) = env::var("RINGMAZE_BASELINE") else { return };
    for (job, flags) in [("reading", &["--goal", "0,1"][..]), ("reading and solving", &[])] {
        // In turn, so that a change in the machine's load falls on both.
        let turn = |_| [&*baseline, COMMAND].map(|command| meter.solve(command, flags).seconds);
        let best = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].min(b[1])];
        let [old, new] = (0..5).map(turn).fold([f64::MAX; 2], best);
        println!("{job} them: {new:.2} s, baseline {old:.2} s: {:.2}x (target 1x)", old / new);
    }
}

/// Each is read at two sizes, to see that its time grows in step with its cells.
fn other_formats(meter: &Meter) {
    type Spell = fn(&Map) -> Vec<u8>;
    let formats: [(&str, Spell); 11] = [
        ("drawing", |map| spell(map, [" ", "█"], "", ["", "\n"]).into()),
        ("table", |map| spell(map, ["0", "1"], ", ", ["", "\n"]).into()),
        ("table of decimals", |map| {
            spell(map, ["0.000000e+00", "1.000000e+00"], " ", ["", "\n"]).into()
        }),
        // Without the marks, its first and last lines would be blank, and might not be rows.
        ("table with blanks", |map| {
            format!("S{}G", spell(map, ["", "1"], ",", ["", "\n"]).trim_end()).into()
        }),
        ("JSON on one line", |map| {
            format!("[{}]", spell(map, ["0", "1"], ", ", ["[", "],"])).into()
        }),
        ("C", |map| {
            format!("int maze[][{}] = {{{}}};", map.cols, spell(map, ["0", "1"], ", ", ["", ",\n"]))
                .into()
        }),
        ("strings", |map| format!("maze = [{}]", spell(map, [".", "#"], "", ["'", "',\n"])).into()),
        ("fences", fences),
        ("PBM", |map| format!("P1 {} {}\n{}", map.cols, map.rows, map.text("")).into()),
        ("PNG, RGBA", |map| png(map, png::BitDepth::Eight)),
        ("PNG, RGBA of 16 bits", |map| png(map, png::BitDepth::Sixteen)),
    ];
    for (name, spell) in formats {
        let [small, large] = [1501, 3001].map(|side| {
            meter.save(spell(&Map::serpentine(side, side)));
            let Cost { bytes, seconds } = meter.solve(COMMAND, &[]);
            [bytes, seconds * 1e9].map(|total| total / f64::from(side * side))
        });
        let ([bytes, time], growth) = (large, large[1] / small[1]);
        println!(
            "{name}: {bytes:.1} bytes a cell (target 8); {time:.0} ns a cell, {growth:.1}x that of \
             a quarter of the size (target 1x)"
        );
    }
}

/// `symbols` are for open cells and walls, and each row is between `ends`.
fn spell(map: &Map, symbols: [&str; 2], between: &str, ends: [&str; 2]) -> String {
    let row = |row: &[u8]| {
        let cells: Vec<&str> = row.iter().map(|&wall| symbols[usize::from(wall)]).collect();
        [ends[0], &cells.join(between), ends[1]].concat()
    };
    map.walls.chunks(map.cols as usize).map(row).collect()
}

/// With a fence above each cell that is a wall.
fn fences(map: &Map) -> Vec<u8> {
    let cols = map.cols as usize;
    let (border, inside) =
        ("o---".repeat(cols) + "o\n", format!("|{}|\n", " ".repeat(4 * cols - 1)));
    let rows = spell(map, ["o   ", "o---"], "", ["", &format!("o\n{inside}")]);
    [&border, &rows[border.len()..], &border].concat().into()
}

fn png(map: &Map, depth: png::BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, map.cols, map.rows);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(depth);
    let channel = depth as usize / 8;
    let shades = [vec![255; 4 * channel], [vec![0; 3 * channel], vec![255; channel]].concat()];
    let pixels: Vec<u8> =
        map.walls.iter().flat_map(|&wall| &shades[usize::from(wall)]).copied().collect();
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("a PNG");
    file
}

/// The most memory held, and the processor time.
#[derive(Clone, Copy)]
struct Cost {
    bytes: f64,
    seconds: f64,
}

struct Meter {
    program: Program,
    folder: TempDir,
}

impl Meter {
    fn new() -> Self {
        let program = Program::build(&[include_str!("peak_memory.c")], &STRICT);
        Self { program, folder: tempfile::tempdir().expect("a temporary folder") }
    }

    fn save(&self, maze: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join("maze"), maze).expect("room for the maze");
    }

    fn solve(&self, command: &str, flags: &[&str]) -> Cost {
        let (status, cost) = self.run(&[&[command, "solve", "maze"], flags].concat());
        assert_eq!(status, 0, "no path was found");
        cost
    }

    /// Gives the exit status too.
    fn run(&self, words: &[&str]) -> (u8, Cost) {
        let said = stdout(self.program.command().args(words).current_dir(&self.folder));
        let numbers: Vec<f64> =
            said.split(' ').map(|word| word.parse().expect("a number")).collect();
        (numbers[0] as u8, Cost { bytes: numbers[1] * 1024.0, seconds: numbers[2] })
    }
}
