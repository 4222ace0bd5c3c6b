//! Files as people and their tools write them.

use super::{SMALL, assert_sketches, read};
use crate::maze::{Format, Side};
use ringmaze::{Cell, Rules};

/// Each is the small maze, and has no cell that is blank.
pub const ROWS: &[&str] = &[
    "010\n001\n",
    "0 1 0\n0  0 1\n",
    "0,1,0\n0, 0, 1,\n",
    "0 1 0,\n0 0 1,\n",
    "0;1;0\n0;0;1\n",
    "0|1|0\n0 | 0 | 1\n",
    "\t0\t1\t0\n\t0\t\t0\t1\n",
    "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n",
    "\"010\",\n\"001\"\n",
    "\"0,1,0\"\n\"0,0,1\"\n",
    "0.0 1.0 0.0\n0.00e+00 0.00e+00 1.00e+00\n",
    "False,True,False\nFALSE,false,TRUE\n",
    "0\u{A0}1\u{A0}0\n0\u{A0}0\u{A0}1\n",
    "  .#.\n   ..#\n",
    ". X .\n. . X\n",
    "OXO\nOOX\n",
    "o,W,o\no,o,W\n",
    ".█.\n..█\n",
    ".|#|.\n.|.|#\n",
    "| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n",
    "Box\n010\n001\n",
    "FOX\n010\n001\n",
    "# Age\n.#.\n..#\n",
    "My first maze\n010\n001\n",
    "Maze [easy] (0,0) to (1,2)\n010\n001\nDrawn by hand\n",
    "Ends: [(0, 0), (1, 2)]\n.#.\n..#\n",
    "# Bob's maze\n# second try\n.#.\n..#\n",
    "010 // top\n/* 111\n*/\n001\n",
    "# Maze\n```\n.#.\n..#\n```\n",
    "2 3\n0 1 0\n0 0 1\n",
    "3 2\n0 0\n1 2\n0 1 0\n0 0 1\n",
    "2x3\n010\n001\n",
    "0 0\n9 9\n2 3\n010\n001\n",
    "maze =\n\n  0  1  0\n  0  0  1\n",
    "010\n001\n\u{1A}",
    "2\n3\n.#.\n..#\n",
    "sep=;\nMy maze;;\n;;\n0;1;0\n0;0;1\n;;\n",
    "0,1,2\n0,1,0\n0,0,1\n",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n",
    "   0  1  2\n0  0  1  0\n1  0  0  1\n",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n",
    "A,B,C\n0,1,0\n0,0,1\n",
    "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n",
];

pub const LISTS: &[&str] = &[
    "{{0, 1, 0}, {0, 0, 1}}\n",
    "{0, 1, 0}, // {1, 1, 1},\n{0, 0, /* a\nwall */ 1},\n",
    "{0, 1, 0,\n0, 0, 1}\n",
    "int maze[2][3] = {0, 1, 0, 0, 0, 1};\n",
    "static char grid[] = {\n  0, 1, 0,\n  0, 0, 0x1\n};\n",
    "#define W 1\n#define N 3\nint m[][N] = {{0, W, 0}, {0, 0, W}};\n",
    "#define N (2)\nenum { O, W, C = 3 };\nint maze[N][C] = {O, W,\nO, O,\nO, W};\n",
    "#define N 1\nint maze[N + 1][2 * N + 1] = {{0, 1, 0}, {0, 0, 1}};\n",
    "# include <x.h>\n# define W 1\n# define X W\nint maze[2][3] = {0, X, 0, 0, 0, W};\n",
    "int dir[4][2] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};\nint m[2][3] = {\n0, 1, 0,\n0, 0, 1};\n\
     int at(int maze[2][3], int n) { return maze[0][n]; }\n\
     int main(void) { puts(\"a[1] = {2}; /*\"); return '}'; }\n",
    "#if 0\nint maze[1][1] = {0};\n#ifdef A\n#else\nit's {\n#endif\n#else\n\
     int maze[2][3] = {{0, 1, 0},\n#if 0 // old\n{1, 1, 1},\n#endif\n{0, 0, 1}};\n#endif\n",
    "#define WALL '#'\nchar maze[2][3] = {'.', WALL, '.', '.', '.', '#'};\n",
    "const char *maze[] = {\n\".#.\",\n\"..#\",\n};\n",
    "const char *level =\n  \".#.\\n\"\n  \"..#\\n\";\n",
    "std::vector<std::vector<int>> maze{{0, 1, 0}, {0, 0, 1}};\n",
    "std::array<std::array<int, 3>, 2> m = {{ {{0, 1, 0}}, {{0, 0, 1}} }};\n",
    "auto g = Grid({std::vector<int>{0, 1, 0}, std::vector<int>{0, 0, 1}});\n",
    "class A {\n static final int W = 1;\n int[][] cells = new int[][] {\n\
     new int[] {0, W, 0},\n {0, 0, W}};\n int[][] seen = new int[2][3];\n}\n",
    "char[][] maze = {\".#.\".toCharArray(), \"..#\".toCharArray()};\n",
    "var m = List.of(List.of(0, 1, 0), List.of(0, 0, 1));\n",
    "[[0,1,0],[0,0,1]]\n",
    "```json\n[[0,1,0],[0,0,1]]\n```\n",
    "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ]\n]\n",
    "{\"name\": \"a [b\", \"start\": [0, 0], \"cells\": [[0, 1, 0], [0, 0, 1]],\n\
     \"route\": [[0, 0], [1, 0], [1, 2]]}\n",
    "{\"maze\": {\"rows\": [\".\\u2588.\", \"..\\u2588\"]}}\n",
    "const maze: number[][] = [[0, 1, 0], [0, 0, 1]];\nlet q = [[0, 0]];\n",
    "export default [[false, true, false], [false, false, true]];\n",
    "const map = `\n  .#.\n  ..#\n`.trim();\n",
    "[0, 1, 0]\n[0, 0, 1]\n",
    "Maze:\n['.', '#', '.']\n['.', '.', '#']\n",
    "[[0 1 0]\n [0 0 1]]\n",
    "[[0. 1.\n  0.]\n [0. 0.\n  1.]]\n",
    "[[False  True False]\n [False False  True]]\n",
    "[['.' '#' '.']\n ['.' '.' '#']]\n",
    "array([[0, 1, 0],\n       [0, 0, 1]], dtype=uint8)\n",
    "import numpy as np\n# if it's [1, it is a wall\n\
     m = np.array([[0, 1, 0], [0, 0, 1]], np.int8)\n\
     steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nprint(m[len(m) // 2])\n",
    "\"\"\"A maze.\n\nSolves it.\n\"\"\"\nmaze: list[list[int]] = ((0, 1, 0), (0, 0, 1))\n",
    "maze = [list(\".#.\"), list('..#')]\n",
    "text = \"\"\"\\\n.#.\n..#\n\"\"\"\nmaze_rows = text.split()\n",
    "let maze: [[u8; 3]; 2] = [[0, 1, 0], [0, 0, 1]];\n",
    "let grid = vec![vec![0, 1, 0], vec![0, 0, 1]];\n",
    "maze := [][]int{{0, 1, 0}, {0, 0, 1}}\n",
    "red = [(1, 0, 0), (1, 0, 0)]\nif ready:\n    maze = [[0, 1, 0], [0, 0, 1]]\n",
    "const byte maze[2][3] PROGMEM = {{0, 1, 0}, {0, 0, 1}};\nint seen[2][3] = {{0}};\n",
    "const char *maze[] = {\".#.\", \"..#\", NULL};\n",
    "local map = {{0, 1, 0}, {0, 0, 1}} -- the level\n",
    "M = [0 1 0; 0 0 1];\n",
    "maze = [0 1 0; 0 0 1];\n% maze(1, 2) = 0;\nmaze = logical(maze);\n",
    "m = [[0, 1, 0], [0, 0, 1]]\nfor r, c in todo:\n  m[y][x] = m[r][c] + 1\n",
    "maze = [[0, 1, 0], [0, 0, 1]]\nmaze = Maze(maze)\n",
    "demo = [[0, 0], [0, 0]]\nwhile todo:\n (r, c), p = todo.pop()\nmaze = [[0, 1, 0], [0, 0, 1]]\n",
    "const char *maze[] = {\".\" \"#.\", \"..\" \"#\"};\n",
    "enum { BIG = 1 };\n#if BIG\nint maze[1] = {0};\n#else\nchar *maze[] = {\".#.\", \"..#\"};\n#endif\n",
    "#ifndef __M_H__\n#define __M_H__\nint maze[2][3] = {0, 1, 0, 0, 0, 1};\n#endif\n",
    "const maze = ['.#.', '..#'].map(row => row.split(''));\n",
    "bool seen[2][3] = {false};\nvector<string> a = {\".#.\", \"..#\"};\n",
    "static int[,] maze = new int[2, 3]\n{{0, 1, 0}, {0, 0, 1}};\n",
    "def make():\n  maze = [[0, 1, 0], [0, 0, 1]]\n  return maze\nmaze = make()\n",
    "m = ['.#.', '..#']\nfor i in range(2):\n  m[i] = list(m[i])\nm[start[0]][start[1]] = 0\n",
    "maze = [[0, 1, 0], [0, 0, np.int64(1)]]\nmaze[0][0] = 2\nn = f(w // 2)\n",
    "[[O, X, O], [O, O, X]]\n",
    "[array([0, 1, 0]), array([0, 0, 1])]\n",
    "raw = ['.#.', '..#']\nmaze = [list(row) for row in raw]\nlines = text.split('\\n')\n",
    "#define MAZE { \\\n{0, 1, 0}, \\\n{0, 0, 1}}\nint m[2][3] = MAZE;\n",
    "int m[2 * 3] = {\n0, 1, 0,\n0, 0, 1 // 2\n};\n",
    "int m[2][3] = {0, 1, 0, 0, 0, 1}, r = 0;\nvoid go(int r) { m[r][r] = 1; f(bit & m[r][0]); }\n",
    "int maze[2][3] = {0, 1, 0, 0, 0, 1}, work[2][3];\nint main() {\n\
     for (i = 0; i < 2; i++) for (j = 0; j < 3; j++) work[i][j] = maze[i][j];\n\
     for (i = 0; i < 2; i++) for (j = 0; j < 3; j++) maze[i][j] = work[i][j];\n\
     memcpy(work, maze, sizeof maze); }\n",
    "int maze[2][3] = {0, 1, 0, 0, 0, 1};\n\
     int try(int r, int c) { maze[r][c] = 1; return try(r + 1, c); }\nint main() { try(0, 0); }\n",
    "m := [][]int{{0, 1, 0}, {0, 0, 1}}\nfor h := 0; h < len(q); h++ {\n  m[r][c] = 1\n}\n",
    "def __init__(self):\n self.m = [[0, 1, 0], [0, 0, 1]]\ndef see(self, v):\n self.m[r][c] = v\n",
    "m = [[0, 1, 0], [0, 0, 1]]\nm[p.r][p.c] = 1\nq.append(p)\nwhile q:\n  f()\n",
    "int main() { int m[2][3] = {0, 1, 0, 0, 0, 1};\nfor (;;) m[r][c] = 1; }\n",
    "m = [[0, 1, 0], [0, 0, 1]]\nmaze_size = (len(m), len(m[0]))\n",
];

#[test]
fn every_format_however_it_is_saved() {
    assert_sketches([ROWS, LISTS].concat().into_iter().map(|text| (text, "", SMALL)));
}

#[test]
fn blank_lines_and_trailing_spaces_change_nothing() {
    let loosen = |text: &&str| format!("\n \n{}", text.replace('\n', " \t\n\n"));
    let texts: Vec<String> = ROWS.iter().chain(&LISTS[..13]).map(loosen).collect();
    assert_sketches(texts.iter().map(|text| (&**text, "", SMALL)));
}

#[test]
fn spaces_and_blanks_are_cells_where_nothing_else_is_open() {
    assert_sketches([
        (" #\n  #\n", "", SMALL),
        (",1,\n,,1\n", "", SMALL),
        ("| |#| |\n| | |#|\n", "", SMALL),
        ("Maze\n----\n #\n  #\n", "", SMALL),
        ("1\t1\t\n1\t1\t\n", "", "##/## 0,0 1,1"),
        ("\t1\t1\n1\t1\n", "", "##/## 0,0 1,1"),
        ("1,1,\n1,1,\n", "", "##/## 0,0 1,1"),
        ("\t1\t1\t\n1\t1\t\t1\n", "", ".##./##.# 0,0 1,3"),
        ("\tX\t\n\t\tX\n", "", SMALL),
        ("[\" # \", \"  #\"]", "", SMALL),
        (",,\n,#,\n,,\n", "--open ' '", ".../.#./... 0,0 2,2"),
        (" #\n\n#  #\n", "", ".#../..../#..# 0,0 2,3"),
        (" ## \n #  \n", "", ".##./.#.. 0,0 1,3"),
        ("    # ##\n    #  #\n    ## #\n", "", "#.##/#..#/##.# 0,1 2,2"),
        ("# ## \n#  # \n## # \n", "", "#.##/#..#/##.# 0,1 2,2"),
        ("#   # #\n#     #\n# #   #\n", "", "#.##/#..#/##.# 0,1 2,2"),
        ("# #\n# #\n", "", "#.#/#.# 0,1 1,1"),
        ("+-+ +\n| |\n+---+\n", "--wall + --wall - --wall '|'", "###.#/#.#../##### 0,3 1,4"),
    ]);
}

#[test]
fn flags_give_the_legend() {
    assert_sketches([
        ("101\n110\n", "--open 1", SMALL),
        ("1.0,0,1\n1,1,0\n", "--wall 0", SMALL),
        ("cwc\nccw\n", "--wall w", SMALL),
        ("c w c\nc c w\n", "--open c", SMALL),
        ("2 3\npath,wall,path\npath,path,wall\n", "--wall wall", SMALL),
        ("path,wall,path\npath,path,wall\n", "--wall wall", SMALL),
        ("[[\"path\", \"wall\", \"path\"], [\"path\", \"path\", \"wall\"]]", "--open path", SMALL),
        ("⬜⬛\u{FE0F}⬜\n⬜⬜⬛\n", "--wall ⬛", SMALL),
        (",,,\n,,#\n", "--open ,", ".../..# 0,0 1,2"),
        ("0 -1 5\n7 0 -1\n", "--wall -1", SMALL),
        ("acwc\nwcbw\n", "--wall w --start a --goal b", "..#./#..# 0,0 1,2"),
        ("a = [[0]]\nb = [[0, 1, 0], [0, 0, 1]]\n", "--array b", SMALL),
        ("maze = [[1]]\nmaze = [[0, 1, 0], [0, 0, 1]]\n", "--array 2", SMALL),
        ("m = [[0, 1, 0], [0, 0, 1]]\nm[0][1] = 0\n", "--array m", SMALL),
        ("SXT\n..G\n", "--open .", ".##/... 0,0 1,2"),
        ("SBE\n...\n", "--wall B", ".#./... 0,0 0,2"),
    ]);
}

#[test]
fn ends_come_from_flags_marks_gaps_or_corners() {
    let walled = "#.###\n#....\n#####\n";
    assert_sketches([
        ("G#.\n.sG\n", "", ".#./... 1,1 0,0+1,2"),
        ("SXE\n000\n", "", ".#./... 0,0 0,2"),
        ("S10\n00G\n010\n", "", ".#./.../.#. 0,0 1,2"),
        ("S X E\n. . .\n", "", ".#./... 0,0 0,2"),
        ("A#B\n...\n", "--start B --goal A", ".#./... 0,2 0,0"),
        (
            "m = ['S#G', '...']\nfor c in all:\n  if m[0][c] == 'S': m[0][c] = '#'\n",
            "",
            ".#./... 0,0 0,2",
        ),
        ("S#G\n...\n", "--start 1,2 --start 0,1", ".#./... 1,2+0,1 0,2"),
        ("S#.\n...\n", "--goal 1,0", ".#./... 0,0 1,0"),
        ("0,1,2\n3,0,0\n", "--start 2 --goal 3", ".#./... 0,2 1,0"),
        (walled, "", "#.###/#..../##### 0,1 1,4"),
        (walled, "--start 1,4", "#.###/#..../##### 1,4 0,1"),
        ("##..#\n....#\n#####\n", "", "##..#/....#/##### 0,2 1,0"),
        ("#.#.#\n#....\n#####\n", "", "#.#.#/#..../##### 0,0 2,4"),
        ("+--+--+\n|  |\n+  +  +\n|     |\n+  +--+\n", "", "../.. 0,1 1,0"),
        ("o---o---o\n| G   G |\no   o---o\n| S     |\no---o---o\n", "", "../.. 1,0 0,0+0,1"),
        ("+ S +---+\n|       E\n+---+---+\n", "", ".. 0,0 0,1"),
        ("o---o\n|   |\no---o\n", "", ". 0,0 0,0"),
        ("o---o---o\n|       |\no       o\n|       |\no---o---o\n", "", "../.. 0,0 1,1"),
    ]);
}

#[test]
fn fences_stand_between_cells() {
    let maze = read("+--+--+\n|  |\n+  +--+\n\n+--+--+\n", "").unwrap();
    let sides = |row, col| {
        let all = [Side::Top, Side::Right, Side::Bottom, Side::Left];
        all.map(|side| u8::from(maze.is_fenced(Cell::new(row, col), side)))
    };
    assert_eq!((maze.format(), maze.size()), (Format::Fences, (2, 2)));
    assert_eq!([sides(0, 0), sides(0, 1)], [[1, 1, 0, 1], [1, 0, 1, 1]]);
    assert_eq!([sides(1, 0), sides(1, 1)], [[0, 0, 1, 0], [1, 0, 1, 0]]);
}

#[test]
fn numbers_are_kept_and_short_rows_are_no_sizes() {
    let numbers = |text: &str, flags: &str| read(text, flags).unwrap().numbers().unwrap();
    assert_eq!(numbers("0 -7\n12 0", ""), [0, -7, 12, 0]);
    assert_eq!(numbers("0 7\n1 2", "--open 1 --start 2 --goal 0,0"), [1, 7, 0, 0]);
    assert_eq!(numbers("5,5,5\n0,0,0\n5,5,5", ""), [5, 5, 5, 0, 0, 0, 5, 5, 5]);
    assert_eq!(numbers("1 1\n0 0", ""), [1, 1, 0, 0]);
    assert_eq!(numbers("1 0\n0 0", ""), [1, 0, 0, 0]);
    assert_eq!(numbers("1 1\n0", ""), [0]);
    assert_eq!(numbers("0.0\n1.0\n", ""), [0, 1]);
    assert_eq!(numbers("\"0\"\n\"1\"\n", ""), [0, 1]);
    assert_eq!(numbers("Test [1]\n01\n", ""), [0, 1]);
    assert_eq!(numbers("int m[2][2] = {{0, -1}, {0, 0}};", ""), [0, -1, 0, 0]);
    let many: Vec<i32> = (0..2000).map(|n| n * 7 % 600).collect();
    assert_eq!(numbers(&format!("[{many:?}]"), ""), many);
    let (maze, memory) = (read(format!("[{many:?}]"), "--wall 593").unwrap(), &mut Vec::new());
    let grid = maze.load(Rules::NONE, memory).unwrap().0;
    assert!((0..).zip(many).all(|(col, it)| grid.is_open(Cell::new(0, col)) == (it != 593)));
}

#[test]
fn all_that_was_skipped_or_is_in_doubt_is_told() {
    for (text, flags, phrase) in [
        (
            "S#\n.G\n",
            "",
            "a drawing, 2x2; open '.', wall '#', start 'S', goal 'G'; from 0,0 to 1,1",
        ),
        ("Title\n2 3\n010\n001\nNotes\n", "", "words on lines 1, 5; skipped the numbers on line 2"),
        ("00\n\n00\n", "", "skipped lines with no cells"),
        ("4 3\n000\n000\n\n000\n000\n", "", "4x3"),
        ("00\n00\n00\n\n00\n", "", "4x2"),
        ("00\n00\n// 11\n00\n00\n", "", "4x2"),
        ("00 // top\n", "", "skipped comments"),
        (",0,1\n0,0,0\n", "", "header on line 1; skipped the first column"),
        (" #\n#  #\n", "", "padded 1 of the rows"),
        (
            "{\"start\": [1, 0], \"maze\": [[0], [0]], \"old\": [[1, 0], [0, 0]]}",
            "",
            "only that is read, and not a start or goal that the file has beside it; skipped `old`",
        ),
        ("..##..\n..##..\n......\n", "--wall '#'", "The columns come in pairs"),
        ("0 3 1\n2 0 0\n", "", "here also 3, 2."),
        ("~T?\nT!~\n", "--wall T", "may be a mark: '?', '!'."),
        ("1111\n1001\n1111\n", "", "are walls. --start and --goal choose other ends."),
        ("0,0\n1,0\n2,0\n", "", "skipped the first column, a header"),
        ("101\n010\n101\n", "", "The corners 0,0 and 2,2 are walls."),
        ("000\n010\n000\n", "", "open all the way round"),
        ("00\n00\n", "--open 1", "no cell has it"),
    ] {
        let maze = read(text, flags).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let told = [vec![maze.summary()], maze.warnings].concat().join("\n");
        assert!(told.contains(phrase), "{text:?}: {told}");
    }
}
