//! Files that cannot be read as they are, and what the user is told.

use super::examples::{LISTS, ROWS};
use super::{read, sketch};

#[test]
fn errors_name_the_line_and_the_cause() {
    let map = |header: &str| format!("type octile\n{header}\nmap\n...\n...\n");
    let mut faults = String::new();
    for (text, phrase) in [
        ("", "no rows"),
        ("010\n\n01\n", "line 3: ragged rows"),
        ("0\n00\n", "line 1: ragged rows"),
        ("0 1\n0 1 0\n0 0 0\n", "line 1: ragged rows"),
        ("0,1,0 see above\n0,1,0\n", "line 2: ragged rows"),
        ("111\n11\n", "line 2: ragged rows"),
        ("wall,1,0\n0,1,0\n", "line 1: unknown symbol 'wall'"),
        ("0 0.5\n0 0\n", "line 1: unknown symbol '0.5'"),
        ("0 99999999999\n", "line 1: unknown symbol '99999999999'"),
        ("0\u{1B}\n", "line 1: unknown symbol '\\u{1b}'"),
        ("0,,0\n0,1,0\n", "line 1: a cell is empty"),
        ("0 01\n0 0\n", "line 1: \"01\" could be one cell or several"),
        ("0 1 ... 0\n0 0 ... 1\n", "line 1: `...` stands for cells"),
        ("[[0 1 0]\n ...\n [0 0 1]]\n", "line 2: `...` stands for cells"),
        ("##.#\n# .#\n", "line 2: a space is among the cells"),
        ("# ##\n#  #\n\n## #\n", "line 3: this could be a row"),
        ("    # #\n     ##\n", "line 1: the spaces that start every row"),
        ("S.#\n...\n", "line 1: 'S' marks the start, but nothing marks the goal"),
        (" _ _\n| |_|\n|_ _|\n", "fences drawn with '_' and '|'"),
        ("+---+\n|S G|\n+---+\n", "line 2: 'S' and 'G' are in one cell"),
        ("3 2\n0 0\n0 0\n", "line 1: the header says 3x2"),
        ("4 3\n0 0\n2 2\n0 0 0\n0 0 0\n0 0 0\n", "line 1: the header says 4x3"),
        ("99999 99999\n0\n", "line 1: 99999x99999: the grid is too large"),
        (&map("height 3\nwidth 3"), "line 2: the header says 3x3"),
        (&map("height 2\nwidth 4"), "line 5: the header says width 4"),
        (&map("height 4000000000\nwidth 3"), "line 2: 4000000000x3: the grid is too large"),
        (&map("height 2"), "line 3: a .map header needs `width`"),
        ("{{0, 1},\n{0}}", "line 2: ragged rows"),
        ("[[0, 1],\n[]]", "line 2: ragged rows"),
        ("int m[2][2] = {{0, 1},\n{0, x}};", "line 2: the maze depends on a name: `x`"),
        ("{{0, 1},\n{0, 0}", "line 2: the list ends without"),
        ("{0, 1\n0, 0}", "line 1: \"1 0\" is not a cell"),
        ("[[0, 1],\n[0,, 0]]", "line 2: a cell is empty"),
        ("[[0, 1],\n0, 0]", "line 2: a cell is outside"),
        ("{0, 1,\n/* 0, 0}", "line 2: this comment is never closed"),
        ("01\n/* 00\n", "line 2: this comment is never closed"),
        ("int maze[3][2] = {{0, 1}, {0, 0}};", "line 1: the header says 3x2"),
        ("int maze[] = {0, 1, 0, 0};", "line 1: cannot tell where the rows end"),
        ("{\"maze\": [\n0,\n1,\n0,\n0\n]}", "line 1: cannot tell where the rows end"),
        (
            "int a[1][2] = {0, 1};\nint b[1][2] = {1, 0};",
            "line 2: several arrays could be the maze",
        ),
        ("#define N 1\nint m[N+1][N+1] = {{0}};", "line 2: the header says 2x2"),
        ("#define N 2 + 1\nint m[1][N * 2] = {0, 0, 0, 0, 0, 0};", "ragged"),
        ("int maze[5][5];\nint d[2][2] = {{0, 1}, {1, 0}};", "line 1: `maze` has no cells"),
        ("int g[9][9];\nint d[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};", "no list of rows"),
        ("{\"walls\": [[0, 2], [1, 1], [3, 4]]}", "no list of rows"),
        ("maze = [[0] * 3 for _ in range(2)]\n", "made at run time"),
        ("maze = [[0, 1]] * 2\n", "line 1: the program works on this list further"),
        ("maze = [[0, 1], [0, 0]][::-1]\n", "line 1: the program works on this list further"),
        ("maze = 1 - np.array([[0, 1], [0, 0]])\n", "line 1: the program works on this list"),
        ("map += \".#\";\nmap += \"..\";\n", "line 1: this is code or data, but"),
        ("W, O = 1, 0\nmaze = [[O, W], [O, O]]\n", "`O` gets a value on line 1"),
        (
            "int m[][2] = {{0, 1},\n#if F(1)\n{0, 0},\n#endif\n{1, 1}};",
            "line 2: this `#if` depends",
        ),
        ("[[[0, 1], [0, 0]], [[0, 1], [0, 0]]]", "more than two dimensions"),
        (&"[".repeat(101), "line 1: brackets are nested more than 100 deep"),
        ("0\x001\x00", "line 1: a zero byte"),
        ("int main(void) { return 0; }", "line 1: this is code or data, but"),
    ] {
        let result = read(text, "").map(sketch);
        if !result.as_ref().is_err_and(|error| error.contains(phrase)) {
            faults += &format!("\n{text:?}: {result:?}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn following_a_hint_gives_the_right_maze() {
    for (text, hints, expected) in [
        (".T.\n..T\n", &["--wall 'T'"][..], ".#./..# 0,0 1,2"),
        ("~#~\n~~#\n", &["--open '~'"], ".#./..# 0,0 1,2"),
        (".T.\n..#\n", &["--wall '#' --wall 'T'"], ".#./..# 0,0 1,2"),
        (".#'\n'.#\n", &[r"--open '.' --open ''\'''"], ".#./..# 0,0 1,2"),
        ("S┌┐\n.│G\n", &["--wall '┌' --wall '┐' --wall '│'"], ".##/.#. 0,0 1,2"),
        ("SBE\nB.#\n", &["--wall '#' --wall 'B'"], ".#./#.# 0,0 0,2"),
        ("c w c\nc c w\n", &["--open 'c'"], ".#./..# 0,0 1,2"),
        ("- X -\n- - X\n", &["--open '-'"], ".#./..# 0,0 1,2"),
        (".o.\n..o\n", &["--wall 'o'"], ".#./..# 0,0 1,2"),
        ("-#-\n--#\n", &["--open '-'"], ".#./..# 0,0 1,2"),
        ("0,1,\n,0,1\n", &["--open 0 --open ' '"], ".#./..# 0,0 1,2"),
        (".#\n. #\n", &["--open '.' --open ' '"], ".#./..# 0,0 1,2"),
        ("~T?\n!~T\n", &["--open '~'", "--start '!' --goal '?'"], ".#./..# 1,0 0,2"),
        (".#P\nG.#\n", &["--start 'P'"], ".#./..# 0,2 1,0"),
        ("S#F\nFG#\n", &["--goal 'G'"], ".#./..# 0,0 1,1"),
        ("+--+--+\n|**   |\n+--+--+\n", &["--open ' ' --open '*'"], ".. 0,0 0,1"),
    ] {
        let error = read(text, "").map(sketch).unwrap_err();
        assert!(hints.iter().all(|hint| error.contains(hint)), "{text:?}: {error}");
        assert_eq!(read(text, &hints.join(" ")).map(sketch).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn a_damaged_file_is_a_rectangle_or_an_error_with_a_line() {
    let rng = &mut fastrand::Rng::with_seed(6);
    let others = ["+--+--+\n| S|\n+  +  +\n|    G|\n+--+--+\n", "# ##\n#  #\n## #\n", ",1,\n,,1\n"];
    let texts = [ROWS, LISTS, &others, &others].concat();
    let mut mazes = 0;
    for text in texts.repeat(40) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + rng.usize(..4));
            let donor = texts[rng.usize(..texts.len())].as_bytes();
            let pieces = [&[rng.u8(..)], "é".as_bytes(), &donor[rng.usize(..donor.len())..]];
            bytes.splice(start..end, pieces[rng.usize(..3)].iter().copied().take(rng.usize(..9)));
        }
        match read(&bytes, "") {
            Ok(mut maze) => {
                let (rows, cols) = maze.size();
                assert_eq!(maze.take_walls().len() as u32, rows * cols, "{}", bytes.escape_ascii());
                mazes += 1;
            }
            Err(error) => assert!(error.starts_with("line "), "{}: {error}", bytes.escape_ascii()),
        }
    }
    assert!(mazes > 100);
}
