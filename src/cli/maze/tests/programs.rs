//! Generated programs, held against what `cc` and `python3` make of them. The reader may refuse
//! one, but never gives another maze. `RINGMAZE_PROGRAMS` can ask for more of them.

use super::read;
use fastrand::Rng;
use std::process::Command;
use std::{env, fs};

/// Choices between bars. A letter after `$` stands for a choice from the list that it starts.
const C: [&str; 8] = [
    "P$S\n$S\n$M\nint main(void) { $L\nfor (int i = 0; i < 6; i++) printf(\"%d \", maze[i / 3][i % 3]); }",
    "S#define W $V|enum { V, W };|enum { W = $V, X };|static const int W = $V;|#define N 2|#undef W|\
     #define F(x) 1\n#define W F(0)|#if $C\n$S\n#else\n$S\n#endif|// \\\n#define W 9|/* #define W 8 */",
    "M$A|$A|$A|#if $C\n$A\n#else\n$A\n#endif|#ifdef $D\n$A\n#elif $C\n$A\n#else\n$A\n#endif",
    "Astatic int maze[2][3] = {{$V, W, 0}, {0, $V, W * 2}};|static int maze[][3] = {0, W, $V,\n$V, 1, 0};",
    "V0|1|1|2 - 1|1 + 1|010|0x1|7 / 2|-1 < 0u|1 << 1|!0|-7 % 2|(1 ? 0 : 1)|sizeof(char)",
    "C0|1|W|N > 1|defined $D|!defined($D)|$V|INT_MAX > 9|__GNUC__|true",
    "DW|N|BIG|__STDC__|linux|EOF",
    "L|||maze[0][1] = 1;|maze[1][1] ^= 1;|for (int i = 0; i < 3; i++) maze[0][i] = 1;",
];
const PYTHON: [&str; 9] = [
    "PW = $V\n$S\n$S\nmaze = $M\n$L\nprint(*(int(cell) for row in maze for cell in row), end=' ')",
    "S|pass|X = $V|demo = [[0, 0], [0, 0]]|(r, c), p = (1, 2), 3|# W = 7|$T|$T",
    "TW += 1|W = $V|X, W = 0, 5|for W in range(3): pass|\
     if len('a'): W = 4|def f():\n  global W\n  W = 6\nf()|from math import e as W|\
     '''\nW = 8\n'''|X = W = 3|[W, X] = [2, 2]|print(end='', file=(W := None)); W = 2",
    "M$A|$A|$A|($A)|list($A)|$A[::-1]|list(reversed($A))|[r[::-1] for r in $A]|$A if W else $A",
    "A[[$V, W, 0], [0, $V, W * 2]]|[[0, 1, W],  # [1, 1, 1],\n  [$V, 0, 0]]",
    "V0|1|1|True|2 - 1|1 // 2|0b1|$U",
    "U3 / 2|-7 % 2|-7 // 2|2 ** 2|1 if 0 else 0|0 < 1 < 1|1 & 3 == 3",
    "L||$K",
    "Kmaze.reverse()|maze[0][1] = 1|maze = maze[::-1]|maze[1].reverse()|maze += [[1, 1, 1]]|\
     for r in maze: r.reverse()|maze[0], maze[1] = maze[1], maze[0]",
];

fn generate(grammar: &[&str], rule: &str, rng: &mut Rng) -> String {
    let choices = grammar.iter().find_map(|choices| choices.strip_prefix(rule)).unwrap();
    let mut parts = rng.choice(Vec::from_iter(choices.split('|'))).unwrap().split('$');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + &generate(grammar, &part[..1], rng) + &part[1..])
}

/// `run` prints the cells, if the program is valid.
fn hold_against(grammar: &[&str], head: &str, run: impl Fn(&str) -> Option<Vec<u8>>) {
    let count = env::var("RINGMAZE_PROGRAMS").map_or(150, |count| count.parse().unwrap());
    let (rng, mut agreed) = (&mut Rng::with_seed(19), 0);
    for program in (0..count).map(|_| format!("{head}{}\n", generate(grammar, "P", rng))) {
        let Ok(maze) = read(&program, "") else { continue };
        let Some(printed) = run(&program) else { continue };
        let cells: String = maze.numbers().unwrap().iter().map(|cell| format!("{cell} ")).collect();
        assert_eq!(cells, String::from_utf8_lossy(&printed), "\n{program}");
        agreed += 1;
    }
    assert!(agreed > count / 20, "only {agreed} were read");
}

fn stdout(command: &mut Command) -> Option<Vec<u8>> {
    Some(command.output().unwrap()).filter(|output| output.status.success()).map(|it| it.stdout)
}

#[test]
fn a_c_program_is_read_as_it_is_compiled_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [source, program] = ["maze.c", "maze.exe"].map(|name| folder.path().join(name));
    let head = "#include <limits.h>\n#include <stdio.h>\n";
    hold_against(&C, head, |text| {
        fs::write(&source, text).unwrap();
        stdout(Command::new("cc").arg(&source).arg("-o").arg(&program))?;
        stdout(&mut Command::new(&program))
    });
}

#[test]
fn a_python_program_is_read_as_it_runs_or_refused() {
    if Command::new("python3").arg("--version").output().is_ok() {
        hold_against(&PYTHON, "", |text| stdout(Command::new("python3").args(["-Sc", text])));
    }
}
