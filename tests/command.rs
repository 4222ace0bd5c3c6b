//! `solve`, `size`, `trace` and `census`, as a user runs them.
#![cfg(feature = "cli")]

mod common;
use common::{Program, harness, maps::Map, resized};
use fastrand::Rng;
use ringmaze::{Cell, Order};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A folder that holds `maze.txt`, which is also the command's standard input.
struct Folder(TempDir);

impl Folder {
    fn new(maze: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("maze.txt"), maze).unwrap();
        Self(folder)
    }

    fn open(&self, name: &str) -> File {
        File::open(self.0.path().join(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringmaze"));
        command.args(args.split(' ')).current_dir(&self.0).stdin(self.open("maze.txt"));
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// What the command says: on standard error for status 2, and otherwise on standard output.
    fn run(&self, args: &str, status: i32) -> String {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}: {output:?}");
        let mut streams = [output.stdout, output.stderr];
        streams.rotate_left((status == 2).into());
        let [said, silent] = streams.map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(silent, "", "{args}");
        said
    }

    fn json(&self, args: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{args} --json"), status)).unwrap()
    }
}

const SMALLEST: &str = "001\n000\n010\n";

#[test]
fn solve_draws_the_path() {
    let folder = Folder::new("010\n000\n");
    assert_eq!(folder.run("solve - --goal 0,2", 0), "4 steps from 0,0 to 0,2.\nS#G\n***\n");
    assert_eq!(
        folder.json("solve maze.txt --start 1,1 --goal 0,0", 0),
        json!({"rows": 2, "cols": 3, "found": true, "steps": 2, "path": [[1, 1], [1, 0], [0, 0]]})
    );
    assert!(folder.run("solve - --goal 0,1", 1).starts_with("No path"));
    assert_eq!(
        folder.json("solve - --goal 0,1", 1),
        json!({"rows": 2, "cols": 3, "found": false, "steps": null, "path": []})
    );
    assert!(Folder::new(&"0".repeat(999)).run("solve -", 0).contains("too large to draw"));
}

#[test]
fn the_picture_shows_walls_shading_and_the_path() {
    let folder = Folder::new("000\n010\n001\n");
    folder.run("solve maze.txt --goal 0,2 --image out.png", 0);
    let mut decoder = png::Decoder::new(BufReader::new(folder.open("out.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let side = reader.next_frame(&mut pixels).unwrap().width as usize;
    let centre = |cell: usize| (2 * cell + 1) * side / 6;
    let at = |row, col| pixels.as_chunks::<3>().0[centre(row) * side + centre(col)];
    assert!(at(1, 1) == at(2, 2) && at(1, 1).iter().all(|&light| light < 64), "walls are dark");
    assert!(at(0, 1)[0] > 200 && at(0, 1)[1] < 64, "the path is red");
    assert!(at(1, 2) == at(2, 1) && at(1, 0) != at(2, 0), "shade goes by distance");
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new(SMALLEST);
    fs::hard_link(folder.0.path().join("maze.txt"), folder.0.path().join("link.png")).unwrap();
    for args in ["maze.txt --image ./maze.txt", "maze.txt --image link.png", "- --image maze.txt"] {
        assert!(folder.run(&format!("solve {args}"), 2).contains("is the maze itself"));
    }
    fs::write(folder.0.path().join("other.c"), "int").unwrap();
    assert!(folder.run("solve maze.txt --image other.c", 2).contains("not overwritten"));
    assert_eq!(std::io::read_to_string(folder.open("maze.txt")).unwrap(), SMALLEST);
}

#[test]
fn size_says_what_the_maze_needs() {
    let folder = Folder::new(SMALLEST);
    let said = folder.run("size -", 0);
    for phrase in ["MAX_LEN 3,", "counter needs 4.", "2 cells, which is not", "loses the path", "+"]
    {
        assert!(said.contains(phrase), "{said}");
    }
    assert_eq!(
        Folder::new(&harness()).json("size maze.txt --order RDLU", 0),
        json!({"peak": 4, "widest_layer": 3, "layer_widths": [1, 1, 1, 2, 2, 3, 3, 3, 2],
               "found": true, "widest_loses_path": false})
    );
    assert!(folder.run("size - --goal 0,2", 0).contains("cannot be reached.\nThe goal is a wall"));
}

#[test]
fn the_chart_fits_a_screen() {
    for (map, start) in [(Map::serpentine(363, 363), "0,0"), (Map::h_tree(255), "127,127")] {
        let said = Folder::new(&map.text("")).run(&format!("size - --start {start}"), 0);
        assert!(said.lines().count() < 24 && said.lines().all(|line| line.len() <= 80), "{said}");
    }
}

#[test]
fn trace_prints_what_the_c_program_prints() {
    let rng = &mut Rng::with_seed(5);
    let random = (0..6).map(|_| {
        let mut map = Map::noise(rng.u32(2..12), rng.u32(2..12), 20, rng);
        map.walls.iter_mut().for_each(|cell| *cell *= rng.u8(1..));
        (map, rng.usize(1..9))
    });
    let lost = [("001/000/010", 2), ("00000/00000/00100/00001/00000", 3), ("00/00", 0)];
    for (map, capacity) in random.chain(lost.map(|(maze, slots)| (Map::parse(maze), slots))) {
        let source = resized(map.rows as usize, map.cols as usize, capacity, &map.text(","));
        let traced = Folder::new(&source).run(&format!("trace - --capacity {capacity}"), 0);
        assert_eq!(traced, Program::build(&[&source], &[]).stdout());
    }
}

const COUNTS: [&str; 4] = ["solvable", "worst_peak", "widest_too_small", "path_lost"];

#[test]
fn known_censuses() {
    let census = |size| Folder::new("").json(&format!("census {size}"), 0);
    for (size, counts) in [
        ("1x1", [1, 1, 0, 0]),
        ("3x2", [8, 3, 1, 0]),
        ("3x3", [51, 3, 7, 1]),
        ("4x4", [3828, 5, 1008, 153]),
        ("5x5", [1_225_194, 7, 435_404, 56_778]),
    ] {
        let report = census(size);
        assert_eq!(COUNTS.map(|key| report[key].as_u64().unwrap()), counts, "{size}");
    }
    let by_peak = json!([20_444, 315_749, 539_018, 273_525, 67_506, 8_418, 534]);
    assert_eq!(census("5x5")["solvable_by_peak"], by_peak);
}

#[test]
fn a_census_is_the_sum_of_its_mazes() {
    for (rows, cols, order) in [(3, 5, "LURD"), (5, 3, "RDLU"), (2, 7, "UDLR")] {
        let (mut counts, order) = ([0; 4], order.parse::<Order>().unwrap());
        for walls in (0..1 << (rows * cols - 1)).step_by(2) {
            let map = Map::from_fn(rows, cols, |row, col| walls >> (row * cols + col) & 1 == 1);
            let (start, goal, queue) =
                (Cell::default(), map.last_cell(), &mut [Cell::default(); 15]);
            let one =
                map.grid(&mut vec![]).size_queue(start, Some(goal), order, queue, |_| ()).unwrap();
            counts[0] += u64::from(one.found);
            counts[1] = counts[1].max(one.peak.into());
            counts[2] += u64::from(one.found && one.peak > one.widest_layer);
            counts[3] += u64::from(one.widest_loses_path);
        }
        let report = Folder::new("").json(&format!("census {rows}x{cols} --order {order}"), 0);
        assert_eq!(COUNTS.map(|key| report[key].as_u64().unwrap()), counts, "{rows}x{cols}");
    }
}

#[test]
fn a_censuss_examples_paste_into_size() {
    let said = Folder::new("").run("census 4x5", 0);
    let sizes: Vec<_> = (said.split("\n\n").filter(|part| part.starts_with("A ")))
        .map(|example| Folder::new(example).json("size -", 0))
        .collect();
    assert!(said.contains(&format!("MAX_LEN {} is safe", sizes[0]["peak"])), "{said}");
    assert_eq!(sizes[1]["widest_loses_path"], true);
}

#[test]
fn errors_exit_with_2_and_name_their_cause() {
    for (maze, args, phrase) in [
        ("00\n0\n", "solve maze.txt", "maze.txt: line 2: ragged"),
        ("00\n0?\n", "trace - --capacity 1", "standard input: line 2: unknown character '?'"),
        ("00", "size gone.txt", "gone.txt: No such file"),
        ("00", "size maze.txt --start 1,0", "maze.txt: the start 1,0 is outside"),
        ("00", "solve - --goal -1,0", "two numbers from 0"),
        ("00", "solve - --image gone/out.png", "cannot write gone/out.png"),
        ("00", "size - --order DURR", "once each"),
        ("", "census 7x7", "the limit is 36 cells"),
        ("", "census 0x5", "at least one row"),
    ] {
        let said = Folder::new(maze).run(args, 2);
        assert!(said.contains(phrase), "{args}: {said}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::new(&Map::serpentine(999, 999).text(""));
    for args in ["trace - --capacity 9", "solve - --json", "size - --json"] {
        let mut command = folder.command(args);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}
