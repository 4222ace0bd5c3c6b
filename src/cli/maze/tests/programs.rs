//! Seeded random mazes, as arrays in each language amid unrelated code. Every one must be read.
//! `RINGMAZE_PROGRAMS` can ask for more of them.

use super::spellings::Blocks;
use super::{read, sketch};
use fastrand::Rng;
use std::env;

/// In a declaration, `@` stands for the rows, `NAME` for the name, and `ROWS` and `COLS` for the size.
struct Language {
    /// Gives `OPEN` and `WALL` their values.
    head: &'static str,
    comment: &'static str,
    /// Each with what stands before and after a row of cells.
    tables: &'static [[&'static str; 3]],
    /// Declarations with a string for each row.
    strings: &'static [&'static str],
    unrelated: &'static [&'static str],
}

const LANGUAGES: [Language; 7] = [
    Language {
        head: "#include <stdio.h>\n#define OPEN 0\nenum { WALL = 1, SEEN };",
        comment: "//",
        tables: &[
            ["int NAME[ROWS][COLS] = {\n@\n};", "{", "}"],
            ["static const char NAME[][COLS] = {\n@\n};", "", ""],
            ["#ifndef M_H\n#define M_H\nuint8_t NAME[ROWS * COLS] = {\n@\n};\n#endif", "", ""],
            ["std::vector<std::vector<int>> NAME{\n@\n};", "{", "}"],
        ],
        strings: &["char NAME[ROWS][COLS + 1] = {\n@\n};", "const char *NAME[] = {@, NULL};"],
        unrelated: &[
            "int steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}, seen[9][9] = {{0}};",
            "const char *names[] = {\"up\", \"down\", \"left\", \"right\"};",
            "void visit(int r, int c) { NAME[r][c] = WALL; queue[tail++ % 7] = (P){r, c}; }",
            "void mark(void) { NAME[0][0] = SEEN; puts(\"/* { don't\"); putchar('}'); }",
            "/* int maze[2][2] = {{1, 1}, {1, 0}}; */",
            "#if 0\nint maze[2][2] = {{1, 1}, {1, 0}};\n#endif",
            "#ifdef DEBUG\n#define LOG(x) printf(\"%d\\n\", x)\n#endif",
        ],
    },
    Language {
        head: "from collections import deque\nOPEN = 0\nWALL: int = 1",
        comment: "#",
        tables: &[
            ["NAME = [\n@\n]", "[", "]"],
            ["NAME = np.array([@\n], dtype=np.int8)", "[", "]"],
            ["class A:\n  def __init__(self):\n    self.NAME: Grid = (\n@\n)", "(", ")"],
        ],
        strings: &["NAME = [\n@\n]", "NAME = [list(row) for row in (@)]"],
        unrelated: &[
            "STEPS = [(0, 1, 'R'), (1, 0, 'D'), (0, -1, 'L'), (-1, 0, 'U')]",
            "def f(maze):\n  \"\"\"Solves it.\n\n  Isn't [quick.\n  \"\"\"\n  return maze[len(maze) // 2]",
            "# if it's 1, it is a wall\n# define the rest",
            "q = deque([(0, 0, 1)])\nseen = [[False] * 9 for _ in range(9)]",
            "for r, c in [(r + 1, c), (r, c + 1)]:\n  NAME[r][c] = 1",
            "route = [(0, 0), (1, 0), (2, 0), (2, 1)]",
        ],
    },
    Language {
        head: "import java.util.*;\nstatic final int OPEN = 0, WALL = 1;",
        comment: "//",
        tables: &[
            ["private static int[][] NAME = {\n@\n};", "{", "}"],
            ["int NAME[][] = new int[][] {\n@\n};", "new int[] {", "}"],
            ["var NAME = List.of(\n@\n);", "List.of(", ")"],
        ],
        strings: &["String[] NAME = {\n@\n};"],
        unrelated: &[
            "static int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};",
            "@Override public String toString() { return \"[\" + name; }",
            "Solver(int[][] maze) { this.maze = maze; q.add(new int[] {0, 0, 0}); }",
        ],
    },
    Language {
        head: "using System;\nconst int OPEN = 0;\nconst int WALL = 1;",
        comment: "//",
        tables: &[["static int[,] NAME = new int[ROWS, COLS]\n{\n@\n};", "{ ", " }"]],
        strings: &["string[] NAME = {\n@\n};"],
        unrelated: &[
            "(int, int)[] steps = { (0, 1), (1, 0), (0, -1), (-1, 0) };",
            "#region a\n#endregion",
        ],
    },
    Language {
        head: "const OPEN = 0, WALL = 1",
        comment: "//",
        tables: &[
            ["const NAME = [\n@\n]", "[", "]"],
            ["export let NAME: number[][] = [\n@\n];", "[", "]"],
            ["module.exports = { size: 9, NAME: [\n@\n] };", "[", "]"],
        ],
        strings: &["const NAME = [\n@\n].map(row => row.split(''));"],
        unrelated: &[
            "const steps = [[0, 1], [1, 0], [0, -1], [-1, 0]]",
            "let queue = [[0, 0, 0]]\nwhile (queue.length) { const [r, c] = queue.shift() }",
            "console.log(`at ${r},\n${c}`)",
        ],
    },
    Language {
        head: "package main\nconst (\n\tOPEN = 0\n\tWALL = 1 // in the way\n)",
        comment: "//",
        tables: &[
            ["NAME := [][]int{\n@\n}", "{", "}"],
            ["var NAME [ROWS][COLS]int = [ROWS][COLS]int{\n@\n}", "{", "}"],
        ],
        strings: &["var NAME = []string{\n@\n}"],
        unrelated: &[
            "var steps = [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}",
            "func f(maze [][]int) {\n\tfor h := 0; h < len(q); h++ {\n\t\tmaze[p.r][p.c] = 1\n\t}\n}",
        ],
    },
    Language {
        head: "const OPEN: u8 = 0;\nconst WALL: u8 = 1;",
        comment: "//",
        tables: &[
            ["static NAME: [[u8; COLS]; ROWS] = [\n@\n];", "[", "]"],
            ["let mut NAME = vec![\n@\n];", "vec![", "]"],
        ],
        strings: &["const NAME: &[&str] = &[\n@\n];"],
        unrelated: &[
            "const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];",
            "#[derive(Debug)]\nstruct Name<'a>(&'a str);",
            "fn f(maze: &[[u8; 9]; 9]) { let seen = vec![vec![false; 9]; 9]; }",
        ],
    },
];

impl Language {
    fn declaration(&self, blocks: &Blocks, rng: &mut Rng) -> String {
        let (declaration, rows): (_, Vec<String>) = if rng.u8(..4) == 0 {
            let rows = blocks.rows([".", "#", "S", "G"], "");
            (
                *rng.choice(self.strings).unwrap(),
                rows.iter().map(|row| format!("{row:?}")).collect(),
            )
        } else {
            let [declaration, before, after] = *rng.choice(self.tables).unwrap();
            let [open, wall] = rng.choice([["0", "1"], ["OPEN", "WALL"], ["0x0", "0x1"]]).unwrap();
            let rows = blocks.rows([open, wall, open, open], rng.choice([",", ", "]).unwrap());
            (declaration, rows.iter().map(|row| format!("{before}{row}{after}")).collect())
        };
        let between =
            if rng.bool() { ",\n  ".into() } else { format!(", {} it's [1\n", self.comment) };
        let (height, width) = blocks.size();
        let sized =
            declaration.replace("ROWS", &height.to_string()).replace("COLS", &width.to_string());
        sized.replace('@', &rows.join(&between))
    }
}

#[test]
fn an_array_amid_unrelated_code_reads_back_with_its_name_and_line() {
    let count = env::var("RINGMAZE_PROGRAMS").map_or(1400, |count| count.parse().unwrap());
    let rng = &mut Rng::with_seed(19);
    for language in LANGUAGES.iter().cycle().take(count) {
        let (blocks, mut parts) = (Blocks::random(rng), language.unrelated.to_vec());
        let declaration = language.declaration(&blocks, rng);
        parts.retain(|_| rng.bool());
        parts.push(&declaration);
        rng.shuffle(&mut parts);
        let text = format!("{}\n{}\n", language.head, parts.join("\n"));
        let name_at = text.find(&declaration).unwrap() + declaration.find("NAME").unwrap();
        let name = rng.choice(["maze", "MAZE", "smallMaze", "grid", "level_1", "m"]).unwrap();
        let program = text.replace("NAME", name);

        let maze = read(&program, "").unwrap_or_else(|error| panic!("{error}\n{program}"));
        let array = maze.array().map(|array| (array.name.as_deref(), array.line));
        assert_eq!(array, Some((Some(name), text[..=name_at].lines().count())), "\n{program}");
        assert_eq!(sketch(maze), blocks.sketch(), "\n{program}");
    }
}
