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

    /// Standard output and standard error.
    fn streams(&self, args: &str, status: i32) -> [String; 2] {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}: {output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    /// What the command says: on standard error for status 2, and otherwise on standard output.
    fn run(&self, args: &str, status: i32) -> String {
        let [out, errors] = self.streams(args, status);
        assert!(status != 2 || out.is_empty(), "{args}: {out}");
        if status == 2 { errors } else { out }
    }

    /// The colour at a point of `out.png`, given in cells of a maze that is `cols` wide.
    fn picture(&self, cols: u8) -> impl Fn(f32, f32) -> [u8; 3] {
        let mut decoder = png::Decoder::new(BufReader::new(self.open("out.png")));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;
        let pixel = move |cells: f32| (cells * width as f32 / f32::from(cols)) as usize;
        move |row, col| pixels.as_chunks().0[pixel(row) * width + pixel(col)]
    }

    /// The error of a run under the limits that a shell's `setup` puts on it.
    #[cfg(unix)]
    fn run_limited(&self, setup: &str, args: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_ringmaze")]);
        let output = shell.args(args.split(' ')).current_dir(&self.0).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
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
        json!({"rows": 2, "cols": 3, "found": true, "steps": 2, "path": [[1, 1], [1, 0], [0, 0]],
               "start": [1, 1], "goal": [0, 0], "format": "drawing", "array": null, "array_line": null})
    );
    assert!(folder.run("solve - --goal 0,1", 1).starts_with("No path"));
    assert_eq!(
        folder.json("solve - --goal 0,1", 1),
        json!({"rows": 2, "cols": 3, "found": false, "steps": null, "path": [],
               "start": [0, 0], "goal": [0, 1], "format": "drawing", "array": null, "array_line": null})
    );
    assert!(Folder::new(&"0".repeat(999)).run("solve -", 0).contains("too large to draw"));
}

#[test]
fn standard_error_says_how_the_file_was_read() {
    let [_, said] = Folder::new("Title\nG#S\n...\n").streams("size -", 0);
    assert_eq!(
        said,
        "ringmaze: standard input: read as a drawing, 2x3; open '.', wall '#', start 'S', goal \
         'G'; from 0,2 to 0,0; skipped the words on line 1\n"
    );
    let folder = Folder::new("1010\n1111\n0101\n");
    let [out, said] = folder.streams("solve -", 1);
    assert!(out.starts_with("No path from 0,0 to 2,3.\nBoth ends are walls"), "{out}");
    assert!(said.starts_with("ringmaze: warning: The corners 0,0 and 2,3 are walls"), "{said}");
    assert!(said.contains("\nringmaze: hint: --open 1 gives 5 steps, from 0,0 to 2,3"), "{said}");
}

#[test]
fn an_answer_for_a_program_starts_with_its_array() {
    let folder = Folder::new("#include <stdio.h>\nint field[2][3] =\n{{0, 1, 0}, {0, 0, 0}};\n");
    let lead = "`field`, as written on line 2: ";
    for (args, status, answer) in [
        ("solve -", 0, "3 steps from 0,0 to 1,2.\n"),
        ("solve - --goal 0,1", 1, "No path from 0,0 to 0,1.\n"),
        ("size -", 0, "This maze needs MAX_LEN 1,"),
        ("size - --goal 0,1", 0, "There is no path"),
    ] {
        let [out, said] = folder.streams(args, status);
        assert!(out.starts_with(&format!("{lead}{answer}")), "{out}");
        assert!(said.contains("not a start or goal that the file has beside it"), "{said}");
    }
    let report = folder.json("solve -", 0);
    assert_eq!([&report["array"], &report["array_line"]], [&json!("field"), &json!(2)]);
    let unnamed = Folder::new("import x\nprint(solve([[0, 1], [0, 0]]))\n").run("solve -", 0);
    assert!(unnamed.starts_with("The array, as written on line 2: 2 steps"), "{unnamed}");
    assert!(Folder::new("[[0, 1], [0, 0]]").run("solve -", 0).starts_with("2 steps"));
}

const FENCES: &str = "+--+--+--+\n   |     |\n+  +  +  +\n|     |\n+--+--+--+\n";

#[test]
fn solve_goes_round_fences_and_draws_them() {
    let folder = Folder::new(FENCES);
    assert_eq!(
        folder.run("solve - --image out.png", 0),
        "5 steps from 0,0 to 1,2.\n+---+---+---+\n  S | *   * |\n+   +   +   +\n\
         | *   * | G  \n+---+---+---+\n"
    );
    let at = folder.picture(3);
    assert!(is_dark(at(0.5, 1.0)) && is_dark(at(0.5, 2.99)) && !is_dark(at(0.5, 0.0)));
    assert!(is_red(at(1.5, 1.0)) && !is_red(at(0.5, 1.2)) && !is_red(at(1.5, 1.8)));
    for args in ["solve - --diagonals", "solve - --cut-corners", "trace - --capacity 9"] {
        assert!(folder.run(args, 2).contains("fences"));
    }
}

#[test]
fn solve_takes_diagonals_and_the_nearest_goal() {
    let folder = Folder::new("S#.\n...\n..G\n");
    for (flags, steps) in [("", 4), (" --diagonals", 3), (" --cut-corners", 2)] {
        assert_eq!(folder.json(&format!("solve - --image out.png{flags}"), 0)["steps"], steps);
    }
    let at = folder.picture(3);
    assert!(is_red(at(1.8, 1.8)) && !is_red(at(1.8, 1.5)));
    let report = folder.json("solve - --goal 2,2 --goal 2,0 --goal 0,2", 0);
    assert_eq!([&report["goal"], &report["steps"]], [&json!([2, 0]), &json!(2)]);
}

fn is_dark(colour: [u8; 3]) -> bool {
    colour.iter().all(|&light| light < 64)
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 200 && green < 64
}

#[test]
fn the_picture_shows_walls_shading_and_the_path() {
    let folder = Folder::new("000\n010\n001\n");
    folder.run("solve maze.txt --goal 0,2 --image out.png", 0);
    let at = folder.picture(3);
    assert!(is_dark(at(1.5, 1.5)) && is_dark(at(2.5, 2.5)) && is_red(at(0.5, 1.5)));
    assert!(at(1.5, 2.5) == at(2.5, 1.5) && at(1.5, 0.5) != at(2.5, 0.5), "shade goes by distance");
}

#[cfg(unix)]
#[test]
fn a_picture_that_cannot_be_written_leaves_the_old_one_whole() {
    let folder = Folder::new(&Map::noise(300, 300, 20, &mut Rng::with_seed(1)).text(""));
    let path = |name: &str| folder.0.path().join(name);
    fs::write(path("out.png"), "old").unwrap();
    std::os::unix::fs::symlink("out.png", path("link.png")).unwrap();
    assert!(folder.run("solve - --image link.png", 2).contains("is a link"));
    assert!(folder.run("solve - --image -", 2).contains("needs a file's name"));
    let said = folder.run_limited("trap '' XFSZ; ulimit -f 1", "solve maze.txt --image out.png");
    assert!(said.contains("cannot write out.png"), "{said}");
    assert_eq!(fs::read(path("out.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_maze_that_memory_cannot_hold_is_an_error_with_its_size() {
    // Padding makes these few bytes into 36 million cells.
    let folder = Folder::new(&format!("#{}#\n{}", " ".repeat(5998), "##\n".repeat(5999)));
    let said = folder.run_limited("ulimit -v 50000", "solve maze.txt");
    assert!(said.contains("not enough memory for a maze of 6000x6000"), "{said}");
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
    let line = 1 + harness().lines().position(|line| line.starts_with("int maze[")).unwrap();
    assert_eq!(
        Folder::new(&harness()).json("size maze.txt --order RDLU", 0),
        json!({"peak": 4, "widest_layer": 3, "layer_widths": [1, 1, 1, 2, 2, 3, 3, 3, 2],
               "found": true, "widest_loses_path": false, "array": "maze", "array_line": line})
    );
    assert!(folder.run("size - --goal 0,2", 0).contains("cannot be reached.\nThe goal is a wall"));
}

#[test]
fn size_says_first_that_there_is_no_path() {
    for (maze, why) in [
        ("01\n10\n", "the start is shut in, and reaches only 1 cell"),
        ("00\n01\n", "the goal is a wall"),
        ("11\n10\n", "the start is a wall"),
    ] {
        let said = Folder::new(maze).run("size -", 0);
        assert!(said.starts_with(&format!("There is no path from 0,0 to 1,1: {why}.\n")), "{said}");
    }
}

#[test]
fn size_floods_from_starts_or_goals() {
    let widths = |maze: &str, flags: &str| {
        let report = Folder::new(maze).json(&format!("size - {flags}"), 0);
        json!([report["peak"], report["layer_widths"], report["found"]])
    };
    assert_eq!(widths("G...G\n", "--from-goals"), json!([2, [2, 2, 1], false]));
    assert_eq!(widths("..S..\n", "--no-goal"), json!([2, [1, 2, 2], false]));
    assert_eq!(widths(FENCES, "--no-goal"), json!([1, [1, 1, 1, 1, 1, 1], false]));
    assert_eq!(widths("SG..G\n", "--order DURL"), json!([1, [1, 1, 1, 1, 1], true]));
    // The second start has no neighbour, so the queue is shorter if it leaves first.
    assert_eq!(widths("00010\n", "--no-goal --start 0,1 --start 0,4")[0], 3);
    assert_eq!(widths("00010\n", "--no-goal --start 0,4 --start 0,1")[0], 2);
    let said = Folder::new("G...G\n").run("size - --from-goals", 0);
    assert!(said.starts_with("This maze needs MAX_LEN 2, to flood it from 0,0 / 0,4"), "{said}");
}

#[test]
fn trace_reads_any_legend_and_keeps_the_corners() {
    let trace = |maze, flags| Folder::new(maze).run(&format!("trace - --capacity 3{flags}"), 0);
    let plain = trace(SMALLEST, "");
    assert_eq!(trace(".S#\nG..\n.#.\n", ""), plain);
    assert_eq!(trace("120\n111\n103\n", " --open 1 --start 2 --goal 3"), plain);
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
    let mut report = Value::Null;
    for (size, counts) in [
        ("1x1", [1, 1, 0, 0]),
        ("3x2", [8, 3, 1, 0]),
        ("3x3", [51, 3, 7, 1]),
        ("4x4", [3828, 5, 1008, 153]),
        ("5x5", [1_225_194, 7, 435_404, 56_778]),
    ] {
        report = Folder::new("").json(&format!("census {size}"), 0);
        assert_eq!(COUNTS.map(|key| report[key].as_u64().unwrap()), counts, "{size}");
    }
    let by_peak = json!([20_444, 315_749, 539_018, 273_525, 67_506, 8_418, 534]);
    assert_eq!(report["solvable_by_peak"], by_peak);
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
        ("00\n0?\n", "trace - --capacity 1", "standard input: line 2: unknown symbol '?'"),
        ("00", "size gone.txt", "gone.txt: No such file"),
        ("00", "size maze.txt --start 1,0", "maze.txt: the start 1,0 is outside"),
        ("00", "solve - --goal -1,0", "two numbers from 0"),
        ("00", "solve - --image gone/out.png", "cannot write gone/out.png"),
        ("00", "solve - --start 7", "no cell has the symbol 7"),
        ("SSG", "solve -", "a path has one start"),
        ("00", "solve - --open 1 --wall 1", "both a wall and open"),
        ("00", "solve - --array maze", "this file has none"),
        ("00", "size - --order DURR", "once each"),
        ("", "census 7x7", "the limit is 36 cells"),
        ("", "census 0x5", "at least one row"),
    ] {
        let said = Folder::new(maze).run(args, 2);
        assert!(said.contains(phrase), "{args}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn no_control_character_from_a_file_or_its_name_is_printed() {
    let folder = Folder::new("");
    let name = "a\x1b[31m\u{9b}.c";
    let texts = ["0\x1b\n00\n", "{\"\\u001b\": [[0, 0]], \"\x07\": [[0, 0]]}", "#error \x1b[2J\n"];
    for text in texts {
        fs::write(folder.0.path().join(name), text).unwrap();
        for call in [
            "solve",
            "solve --image \x1b/x.png",
            "size --wall 1",
            "trace --capacity 1",
            "fit",
            "compare",
            "check",
        ] {
            let output = folder.command(&format!("{call} {name}")).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let is_control = |letter: char| letter.is_control() && !"\n\t".contains(letter);
            assert!(said.contains("\\u{1b}") && !said.contains(is_control), "{call}: {said:?}");
        }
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
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && !said.contains("pipe"), "{args}: {said}");
    }
}
