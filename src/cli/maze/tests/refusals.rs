//! Files that cannot be read as they are, and what the user is told.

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
        ("0 01\n0 0\n", "line 1: '01' could be one cell or several"),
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
        ("W = 1\n[W, X] = [0, 2]\nmaze = [[0, W], [W, 0]]\n", "`W` gets a value on line 2"),
        (
            "demo = [[0], [0]]\nmaze = f(1) if x else [[0, 1], [0, 0]]\n",
            "line 2: `maze` has no cells",
        ),
        ("map += \".#\";\nmap += \"..\";\n", "line 1: this is code or data, but"),
        ("W = 0\nW += 1\nmaze = [[0, W], [W, 0]]\n", "`W` gets a value on line 2"),
        ("#ifdef __STDC__\nint maze[][2] = {0, 0};\n#endif", "a compiler may define `__STDC__`"),
        ("for dr, dc in [[0, 1], [1, 0], [0, -1], [-1, 0]]:\n  pass\n", "it has no maze"),
        ("int maze[9][9];\nvoid f(void) { maze[i][j] = (rand() % 3 == 0); }", "at run time"),
        ("maze = [[0, 0], [0, 0]]\nmaze[0][1] = 1\n", "line 2: `maze` is changed here"),
        ("maze = [0 0; 0 0];\nmaze(1, 2) = 1;\n", "line 2: `maze` is changed here"),
        ("int m[3 * 4] = {\n0, 0, 0, 0, 0, 1,\n0, 1, 0, 0, 0, 0};", "the program counts in 3"),
        ("char maze[2] = {\n0b0100,\n0b0110};", "rows of bits"),
        ("6EEEC\n7FFFD\n7FFFD\n3BBB9\n", "no fence around it"),
        ("int[][] m = {{0, 1}, {0, 0}};\nArrays.fill(m[1], 1);", "line 2: `m` is changed here"),
        ("m = [[0, 0], [0, 0]]\ns = find_start(m)\nm[0][1] = 1\n", "line 3: `m` is changed"),
        ("def f(g, r):\n g[r][0] = 1\nm = [[0, 0], [0, 0]]\nf(m, 1)\n", "line 2: `m` is changed"),
        ("int[,] m = {{0, 0}, {0, 0}};\nvoid Main() { m[0, 1] = 1; }", "line 2: `m` is changed"),
        ("int m[1][2] = {0, 1};\nint main() { memcpy(m, n, 8); }", "line 2: `m` is changed"),
        (
            "m = [[0, 0], [0, 0]]\nm[0][1] = 1\nq = [(0, 0)]\nwhile q: f()\n",
            "line 2: `m` is changed",
        ),
        ("Rows m = {{0, 0}, {0, 0}};\nm.at(0).at(1) = 1;", "line 2: `m` is changed"),
        ("int W = 0;\nif (x) { W = 1; }\nint m[1][2] = {0, W};", "`W` gets a value on line 2"),
        ("maze = np.flipud([[0, 1], [0, 0]])\n", "works on this list further"),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 0 0 0\n2 0 1 1 1 0\n", "5 of 2x3 cells"),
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
fn the_first_hint_gives_the_right_maze_in_the_steps_that_it_says() {
    for (text, hint, expected) in [
        (".TT\n...\n", "--open . gives 3", ".##/... 0,0 1,2"),
        ("~##\n~~~\n", "--open '~' gives 3", ".##/... 0,0 1,2"),
        ("'##\n'''\n", "--open \"'\" gives 3", ".##/... 0,0 1,2"),
        ("S┌┐\n..G\n", "--open . gives 3", ".##/... 0,0 1,2"),
        ("SBE\n...\nB##\n", "--wall '#' --wall B gives 4", ".#./.../### 0,0 0,2"),
        ("[['(,)', '#'], ['(,)', '(,)']]", "--open '(,)' gives 2", ".#/.. 0,0 1,1"),
        ("c w w\nc c c\n", "--open c gives 3", ".##/... 0,0 1,2"),
        ("- X X\n- - -\n", "--open - gives 3", ".##/... 0,0 1,2"),
        (".oo\n...\n", "--open . gives 3", ".##/... 0,0 1,2"),
        ("0,1,1\n,0,0\n", "--open 0 --open ' ' gives 3", ".##/... 0,0 1,2"),
        (".##\n. .\n", "--wall '#' gives 3", ".##/... 0,0 1,2"),
        ("~T?\n!~~\nTT~\n", "--open '~' --start '!' --goal '?' gives 3", ".#./.../##. 1,0 0,2"),
        (".#P\nG..\n", "--start P --goal G gives 3", ".#./... 0,2 1,0"),
        ("S#F\nFG#\n", "--start S --goal G gives 2", ".#./..# 0,0 1,1"),
        ("11111\ne000x\n11111\n", "--start e --goal x gives 4", "#####/...../##### 1,0 1,4"),
        ("0000\n0S 0\n00 0\n0E 0\n", "--open ' ' gives 4", "####/#..#/##.#/#..# 1,1 3,1"),
        ("+--+--+\n|** **|\n+--+--+\n", "--open '*' gives 1", ".. 0,0 0,1"),
        ("a = [[0], [1]]\nb = [[0, 1, 1], [0, 0, 0]]\n", "--array b gives 3", ".##/... 0,0 1,2"),
    ] {
        let error = read(text, "").map(sketch).unwrap_err();
        let first = error.split("\nhint: ").nth(1).unwrap_or_default();
        assert!(first.starts_with(hint), "{text:?}: {error}");
        let flags = hint.split_once(" gives").unwrap().0;
        assert_eq!(read(text, flags).map(sketch).as_deref(), Ok(expected), "{text:?}");
    }
}
