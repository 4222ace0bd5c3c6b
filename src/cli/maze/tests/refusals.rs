//! Files that cannot be read as they are, and what the user is told.

use super::{assert_refusals, assert_sketches, read};

#[test]
fn errors_name_the_line_and_the_cause() {
    let map = |header: &str| format!("type octile\n{header}\nmap\n...\n...\n");
    assert_refusals([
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
        ("0 01\n0 0\n", "line 1: '01' could be one cell or several"),
        ("0 1 ... 0\n0 0 ... 1\n", "line 1: `...` stands for cells"),
        ("[[0 1 0]\n ...\n [0 0 1]]\n", "line 2: `...` stands for cells"),
        ("##.#\n# .#\n", "line 2: a space is among the cells"),
        ("# ##\n#  #\n\n## #\n", "line 3: this could be a row"),
        ("    # #\n     ##\n", "line 1: the spaces that start every row"),
        ("S.#\n...\n", "line 1: 'S' marks the start, but nothing marks the goal"),
        (" _ _\n| |_|\n|_ _|\n", "fences drawn with '_' and '|'"),
        ("+---+\n|S G|\n+---+\n", "line 2: 'S' and 'G' are in one cell"),
        ("3 2\n0 0\n0 0\n", "line 1: the size given is 3x2"),
        ("4 3\n0 0\n2 2\n0 0 0\n0 0 0\n0 0 0\n", "line 1: the size given is 4x3"),
        ("99999 99999\n0\n", "line 1: 99999x99999: the grid is too large"),
        (&map("height 3\nwidth 3"), "line 2: the size given is 3x3"),
        (&map("height 2\nwidth 4"), "line 5: the header says width 4"),
        (&map("height 4000000000\nwidth 3"), "line 2: 4000000000x3: the grid is too large"),
        (&map("height 2"), "line 3: a .map header needs `width`"),
        ("01\n/* 00\n", "line 2: this comment is never closed"),
        ("6EEEC\n7FFFD\n7FFFD\n3BBB9\n", "no fence around it"),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 0 0 0\n2 0 1 1 1 0\n", "5 of 2x3 cells"),
        ("0\x001\x00", "line 1: a zero byte"),
        ("2 2\n _ _\n| |_|\n|_ _|\n", "fences drawn with '_' and '|'"),
        ("2x3\n_______\n|_  |  |\n|___|__\n", "fences drawn with '_' and '|'"),
    ]);
}

#[test]
fn a_file_with_two_readings_is_refused_with_both() {
    assert_refusals([
        (",1,\n,,1\n1,,\n,,\n", "line 4: this could be a row of open cells, or an empty line"),
        (";;\n;1;\n;;1\n", "line 1: this could be a row of open cells, or an empty line"),
        ("\t1\t\n\t\t1\n\t\t\n", "say so with --open ' '. If not, remove it"),
        ("00\n00\n\n00\n00\n", "line 4: the rows stand in groups"),
        ("0\n\n0\n\n0\n\n\n0\n\n0\n\n0\n\n0\n", "line 8: the rows stand in groups"),
        ("+-+\n| |\n+-+\n\n+-+\n| |\n+-+\n", "line 5: the blank line above could part two mazes"),
        ("+--+--+\n|     |\n+-----+\n", "line 3: this breaks the lattice"),
        ("SBBBBB\nBBBBB.\n", "10 cells have 'B', which could be a mark or a wall"),
        ("S**#\n##G.\n", "'*' could be a route or a mark"),
        ("..##..\n..##..\n......\n", "the columns come in pairs"),
        ("9,1,3\n8,0,2\n8,2,2\n8,0,2\n12,4,6\n", "2,1 and 2,2 disagree"),
        (
            "int field[2][3] = {0, 1, 0, 0, 0, 1};\nint minimap[2][2] = {{0, 1}, {0, 0}};",
            "line 2: several arrays could be the maze: `field` on line 1, `minimap` on line 2. Pick",
        ),
        ("a = [[0, 1], [0, 0]]\nmaze_seen = [[0, 0], [0, 0]]\n", "several arrays"),
        ("maze1 = [[0, 0], [0, 0]]\nmaze2 = [[0, 1], [0, 0]]\n", "several arrays"),
        (
            "#ifdef HARD\nint maze[1][2] = {0, 1};\n#else\nint maze[1][2] = {0, 0};\n#endif\n",
            "`maze` on line 2, `maze` on line 4. Pick one with --array NAME or --array LINE, or \
             read the output of `cc -E -P`",
        ),
        (
            "#if A\n#define W 0\n#else\n#define W 1\n#endif\nint maze[1][2] = {0, W};",
            "line 6: the file does not give `W` just one literal: write its value, or read the output",
        ),
        (
            "int m[][2] = {{0, 1},\n#if F(1)\n{0, 0},\n#endif\n{1, 1}};",
            "line 2: a directive stands",
        ),
    ]);
    let many = String::from_iter((0..10_000).map(|n| format!("maze{n} = [[0, 1], [0, 0]]\n")));
    assert_refusals([(&*many, "`maze5` on line 6 and 9994 more")]);
}

#[test]
fn an_array_is_refused_unless_all_of_it_is_written_out() {
    assert_refusals([
        ("{{0, 1},\n{0}}", "line 2: ragged rows"),
        ("[[0, 1],\n[]]", "line 2: ragged rows"),
        ("[[0, 1],\n0, 0]", "line 2: ragged rows"),
        ("{{0, 1},\n{0, 0}", "line 2: the list ends without"),
        ("{0, 1\n0, 0}", "line 1: \"1 0\" is not a cell"),
        ("[[0, 1],\n[0,, 0]]", "line 2: \", 0\" is not a cell"),
        ("maze = [[0, 2 - 1], [0, 0]]", "\"2 - 1\" is not a cell"),
        ("maze = ['.#' * 2, '....']", "\".# * 2\" is not a cell"),
        ("{0, 1,\n/* 0, 0}", "line 2: this comment is never closed"),
        ("maze = '''.#\\n..\n", "line 1: this string is never closed"),
        ("[[[0, 1], [0, 0]], [[0, 1], [0, 0]]]", "more than two dimensions"),
        (&"[".repeat(101), "line 1: brackets are nested more than 100 deep"),
        ("int maze[3][2] = {{0, 1}, {0, 0}};", "line 1: the size given is 3x2"),
        ("int maze[2][N + 1] = {0, 0,\n0, 0};", "line 1: cannot tell where the rows end"),
        ("int m[3 * 4] = {\n0, 0, 0, 0, 0, 1,\n0, 1, 0, 0, 0, 0};", "cannot tell where the rows"),
        ("[\n0,\n1,\n0,\n0\n]", "line 1: cannot tell where the rows end"),
        ("int maze[] = {0, 1, 0, 0};", "line 1: `maze` is not written out as rows of cells"),
        ("char maze[2] = {\n0b0100,\n0b0110};", "`maze` is not written out"),
        ("int maze[5][5];\nint d[2][2] = {{0, 1}, {1, 0}};", "line 1: `maze` is not written out"),
        ("demo = [[0, 1], [0, 0]]\nmaze = [[0] * 3 for _ in r]\n", "line 2: `maze` is not written"),
        ("int g[9][9];\nint d[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};", "no array in it looks"),
        ("{\"walls\": [[0, 2], [1, 1], [3, 4]]}", "no array in it looks like a maze"),
        ("f(\n(0, 0))\n[1]", "no array in it looks like a maze"),
        ("int main(void) { return 0; }", "no array in it looks like a maze"),
    ]);
}

#[test]
fn a_name_is_a_cell_only_if_it_has_one_literal() {
    for code in [
        "",
        "W = 2 - 1",
        "W = 1 // 2",
        "O, W = 0, 1",
        "enum { O = f(), W };",
        "enum { O,\n#ifdef A\nX,\n#endif\nW };",
        "W = 0\nW += 1",
        "W = 1\n[W, X] = [0, 2]",
        "W = 1\nfor W in r: pass",
        "int W = 0;\nif (x) { W = 1; }",
        "int W = 0;\nscanf(f, &W);",
    ] {
        assert_refusals([(
            &*format!("{code}\nmaze = [[0, W], [0, 0]]\n"),
            "give `W` just one literal",
        )]);
    }
}

#[test]
fn a_wall_that_is_0_needs_a_flag_with_its_value() {
    let text = "enum { WALL, PATH };\nint maze[2][2] = {{PATH, WALL}, {PATH, PATH}};";
    assert_refusals([(text, "`WALL` is 0, which would mean open")]);
    assert_sketches([(text, "--wall 0", ".#/.. 0,0 1,1")]);
    let error = read(text, "--wall WALL").err().unwrap();
    assert!(error.contains("no cell has 'WALL'"), "{error}");
}

#[test]
fn code_that_plainly_changes_the_array_is_refused() {
    for code in [
        ";\nmaze[0][1] = 0;",
        ";\nenum { N = 2, WALL = 1 }; void f() { maze[N - 1][0] = WALL; }",
        ";\nvoid f() { maze[0, 1] ^= 1; }",
        ";\nint *door = &maze[1][1];",
        ";\nf((char *)&maze[1]);",
        ";\nmemcpy(maze, other, 8);",
        ";\nstd::memset(maze[1], 0, 8);",
        " \\\n* 2",
        "\n.T",
    ] {
        let text = format!("maze = [[0, 1], [0, 0]]{code}\n");
        assert_refusals([(&*text, "line 2: this code may change the array, `maze` on line 1")]);
    }
    assert_refusals([
        ("maze = [[0, 1], [0, 0]][::-1]\n", "as it is written, add --array maze"),
        ("maze = 1 - np.array([[0, 1], [0, 0]])\n", "may change the array"),
        ("maze = np.array([0, 1, 0,\n0, 0, 0]).reshape(3, 2)\n", "may change the array"),
        ("maze = np.flipud([[0, 1], [0, 0]])\n", "may change the array"),
    ]);
}
