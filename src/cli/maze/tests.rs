use super::{Maze, parse};

/// The same maze in every format.
const FORMATS: [&str; 20] = [
    "010\n001\n",
    "0 1 0\n0  0 1\n",
    "0,1,0\n0, 0, 1,\n",
    "0;1;0\n0;0;1\n",
    "0\t1\t0\n0\t0\t1\n",
    "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n",
    "0.0 1.0 0.0\n0.00e+00 0.00e+00 1.00e+00\n",
    ".#.\n..#\n",
    "My first maze\n010\n001\n",
    "# Bob's maze\n# second try\n.#.\n..#\n",
    "2 3\n0 1 0\n0 0 1\n",
    "2x3\n010\n001\n",
    "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n",
    "{{0, 1, 0}, {0, 0, 1}}\n",
    "{0, 1, 0}, // {1, 1, 1},\n{0, 0, /* a\nwall */ 1},\n",
    "int maze[2][3] = {0, 1, 0, 0, 0, 1};\n",
    "static char grid[] = {\n  0, 1, 0,\n  0, 0, 0x1\n};\n",
    "#define W 1\n#define N 3\nint m[][N] = {{0, W, 0}, {0, 0, W}};\n",
    "#define N (1+1)\nenum { O, W, C = 2 * N - 1 };\nint maze[N][C] = {O, W,\nO, O,\nO, W};\n",
    "int dir[4][2] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};\nint map[2][3] = {\n0, 1, 0,\n0, 0, 1};\n\
     int at(int maze[2][3], int n) { return maze[0][n]; }\n\
     int main(void) { puts(\"a[1] = {2}; /*\"); return '}'; }\n",
];

fn read(bytes: impl AsRef<[u8]>) -> Result<Maze<i32>, String> {
    parse(bytes.as_ref()).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_format_however_it_is_saved() {
    for text in FORMATS {
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        for saved in [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', "\r").into(),
            format!("\n \n{}", text.replace('\n', " \t\n\n")).into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into_bytes(),
        ] {
            let maze = Maze { rows: 2, cols: 3, cells: vec![0, 1, 0, 0, 0, 1] };
            assert_eq!(read(&saved), Ok(maze), "{}", saved.escape_ascii());
        }
    }
}

#[test]
fn numbers_are_kept_and_short_rows_are_no_sizes() {
    assert_eq!(read("0 -7\n12 0").unwrap().cells, [0, -7, 12, 0]);
    assert_eq!(read("1 1\n0 0").unwrap().cells, [1, 1, 0, 0]);
    assert_eq!(read("1 0\n0 0").unwrap().cells, [1, 0, 0, 0]);
    assert_eq!(read("1 1\n0").unwrap().cells, [0]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let map = |header: &str| format!("type octile\n{header}\nmap\n...\n...\n");
    for (text, phrase) in [
        ("", "no rows"),
        ("010\n\n01\n", "line 3: ragged rows"),
        ("0O0\n010\n", "line 1: unknown character 'O'"),
        ("S.#\n..G\n", "line 1: unknown character 'S'"),
        ("010\n.#.\n", "line 2: unknown character '.'"),
        ("wall,1,0\n0,1,0\n", "line 1: \"wall\" is not an int"),
        ("0 0.5\n0 0\n", "line 1: \"0.5\" is not an int"),
        ("0,0;1,0\n", "line 1: \"0,0\" is not an int"),
        ("0,,0\n0,1,0\n", "line 1: a cell is empty"),
        ("0 01\n0 0\n", "line 1: \"01\" could be one cell or several"),
        ("0 99999999999\n", "line 1: \"99999999999\" is not an int"),
        ("3 2\n0 0\n0 0\n", "line 1: the header says 3x2"),
        ("99999 99999\n0\n", "line 1: 99999x99999: the grid is too large"),
        (&map("height 3\nwidth 3"), "line 2: the header says 3x3"),
        (&map("height 2\nwidth 4"), "line 5: the header says width 4"),
        (&map("height 4000000000\nwidth 3"), "line 2: 4000000000x3: the grid is too large"),
        (&map("height 2"), "line 3: a .map header needs `width`"),
        ("{{0, 1},\n{0}}", "line 2: ragged rows"),
        ("{{0, 1},\n{0, x}}", "line 2: \"x\" is not an int"),
        ("{{0, 1},\n{0, 0}", "line 2: the initializer ends without"),
        ("{0, 1\n0, 0}", "line 2: a comma is missing"),
        ("{0, 1,\n/* 0, 0}", "line 2: this comment is never closed"),
        ("int maze[3][2] = {{0, 1}, {0, 0}};", "line 1: the header says 3x2"),
        ("int maze[] = {0, 1, 0, 0};", "line 1: cannot tell where the rows end"),
        ("int a[1][1] = {0};\nint b[1][1] = {1};", "line 2: this array and the one on line 1"),
        ("#define N 1\nint m[N+1][N+1] = {{0}};", "line 2: the header says 2x2"),
        ("int maze[5][5];\nint d[2][2] = {{0, 1}, {1, 0}};", "line 2: `d` has an initializer, but"),
        ("0,1,2,3\n0,0,1,0\n", "line 1: this looks like the columns' numbers"),
        ("0\x001\x00", "line 1: a zero byte"),
        ("int main(void) { return 0; }", "line 1: this is C, but it initializes no array"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(phrase), "{text:?}: {error}");
    }
}

#[test]
fn a_damaged_file_is_a_rectangle_or_an_error_with_a_line() {
    let rng = &mut fastrand::Rng::with_seed(6);
    let mut mazes = 0;
    for text in FORMATS.repeat(150) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + rng.usize(..4));
            let donor = FORMATS[rng.usize(..FORMATS.len())].as_bytes();
            let pieces = [&[rng.u8(..)], "é".as_bytes(), &donor[rng.usize(..donor.len())..]];
            bytes.splice(start..end, pieces[rng.usize(..3)].iter().copied().take(rng.usize(..9)));
        }
        match read(&bytes) {
            Ok(maze) => {
                assert_eq!(maze.cells.len() as u32, maze.rows * maze.cols);
                mazes += 1;
            }
            Err(error) => assert!(error.starts_with("line "), "{}: {error}", bytes.escape_ascii()),
        }
    }
    assert!(mazes > 100);
}
