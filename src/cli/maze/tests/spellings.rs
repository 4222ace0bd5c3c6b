//! Seeded random mazes, spelled in every format and read back.

use super::pictures::png;
use super::{read, savings, sketch};
use crate::maze::Side;
use fastrand::Rng;
use ringmaze::Cell;

/// Rows of `.`, `#`, one `S` and one `G`.
struct Plan(Vec<Vec<char>>);

impl Plan {
    /// The ends are corners, as some formats have no marks.
    fn random(rng: &mut Rng) -> Self {
        let (rows, cols, percent) = (rng.usize(3..12), rng.usize(4..12), rng.u8(10..70));
        let mut row =
            || (0..cols).map(|_| if rng.u8(..100) < percent { '#' } else { '.' }).collect();
        let mut cells: Vec<Vec<char>> = (0..rows).map(|_| row()).collect();
        (cells[0][0], cells[rows - 1][cols - 1]) = ('S', 'G');
        // Open cells between two that are not, so that spaces cannot pass for gaps or margins.
        cells[1][..4].copy_from_slice(&['#', '.', '.', '#']);
        cells[2][..2].copy_from_slice(&['.', '#']);
        Self(cells)
    }

    /// `symbols` are for open, wall, start and goal.
    fn rows(&self, symbols: [&str; 4], between: &str) -> Vec<String> {
        let symbol = |&cell: &char| symbols[".#SG".find(cell).unwrap()];
        self.0.iter().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(between)).collect()
    }

    fn sketch(&self) -> String {
        let (rows, cols) = (self.0.len(), self.0[0].len());
        format!("{} 0,0 {},{}", self.rows([".", "#", ".", "."], "").join("/"), rows - 1, cols - 1)
    }

    /// Each text, with the flags that it needs.
    fn spellings(&self) -> Vec<(String, &'static str)> {
        let (rows, cols) = (self.0.len(), self.0[0].len());
        let digits = ["0", "1", "0", "0"];
        let lines = |symbols, between| self.rows(symbols, between).join("\n") + "\n";
        let wrapped = |symbols, between, (before, after): (&str, &str), rows_apart: &str| {
            let rows = self.rows(symbols, between).into_iter();
            rows.map(|row| format!("{before}{row}{after}")).collect::<Vec<_>>().join(rows_apart)
        };
        let spaces = [" ", "#", "S", "E"];
        let header: String = (0..cols).map(|col| format!(",{col}")).collect();
        let labelled = self.rows(digits, ",").into_iter().enumerate();
        let frame: String = labelled.map(|(label, row)| format!("\n{label},{row}")).collect();
        let zero = "0.000000000000000000e+00";
        let plain = [
            lines(digits, ""),
            format!("{rows} {cols}\n{}", lines(digits, " ")),
            format!("A title\n{}", lines([".", "#", "S", "G"], "")),
            lines(["O", "X", "s", "e"], ""),
            lines([".", "█", "A", "B"], " "),
            lines(spaces, ""),
            lines(spaces, " "),
            lines(["0", "1", "S", "F"], "\t"),
            lines(["", "1", "", ""], ","),
            lines(["", "x", "S", "G"], ";"),
            lines([zero, "1.000000000000000000e+00", zero, zero], " "),
            header + &frame,
            format!(
                "type octile\nheight {rows}\nwidth {cols}\nmap\n{}",
                lines([".", "T", "G", "S"], "")
            ),
            format!("[{}]", wrapped(digits, ",", ("[", "]"), ",")),
            format!("[{}]", wrapped(["0.", "1.", "0.", "0."], " ", ("[", "]"), "\n ")),
            format!("maze = [{}]", wrapped(["' '", "'#'", "'S'", "'G'"], ", ", ("[", "]"), ",\n")),
            format!(
                "char m[{rows}][{cols} + 1] = {{{}}};",
                wrapped(spaces, "", ("\"", "\""), ",\n")
            ),
            format!("int m[{rows}][{cols}] = {{{}}};", self.rows(digits, ", ").join(", ")),
            format!("P1\n{cols} {rows}\n{}", lines(digits, " ")),
        ];
        let flagged = [
            (lines(["1", "0", "1", "1"], " "), "--open 1"),
            (lines(["0", "1", "2", "3"], ","), "--start 2 --goal 3"),
            (lines(["c", "w", "a", "z"], ""), "--wall w --start a --goal z"),
            (lines(["floor", "rock", "in", "out"], ","), "--open floor --start in --goal out"),
        ];
        plain.map(|text| (text, "")).into_iter().chain(flagged).collect()
    }
}

#[test]
fn mazes_of_cells_read_back() {
    let rng = &mut Rng::with_seed(12);
    for plan in (0..150).map(|_| Plan::random(rng)) {
        for (turn, (text, flags)) in plan.spellings().into_iter().enumerate() {
            let way = if text.starts_with("P1") { 0 } else { (turn + plan.0[0].len()) % 6 };
            let found = read(&savings(&text)[way], flags).map(sketch);
            assert_eq!(found, Ok(plan.sketch()), "{flags}\n{text}");
        }
        let colours = [[255; 3], [0; 3], [0, 255, 0], [255, 0, 0]];
        let pixel = |x: u32, y: u32| colours[".#SG".find(plan.0[y as usize][x as usize]).unwrap()];
        let (width, height) = (plan.0[0].len() as u32, plan.0.len() as u32);
        let picture = image::RgbImage::from_fn(width, height, |x, y| pixel(x, y).into());
        assert_eq!(read(png(picture), "").map(sketch), Ok(plan.sketch()));
    }
}

#[test]
fn mazes_of_fences_read_back() {
    let rng = &mut Rng::with_seed(13);
    for _ in 0..300 {
        let (rows, cols) = (rng.usize(1..8), rng.usize(1..8));
        let (post, width) = rng.choice([("+", 1), ("+", 2), ("+", 3), ("o", 3)]).unwrap();
        let indent = " ".repeat(rng.usize(..3));
        let mut flips = |rows, cols| -> Vec<Vec<bool>> {
            (0..rows).map(|_| (0..cols).map(|_| rng.bool()).collect()).collect()
        };
        let (mut rails, bars) = (flips(rows + 1, cols), flips(rows, cols + 1));
        rails[0][0] = true;

        let mut text = String::new();
        for (row, rails) in rails.iter().enumerate() {
            let rail = |&is_shut: &bool| [" ", "-"][usize::from(is_shut)].repeat(width) + post;
            text += &format!("{indent}{post}{}\n", rails.iter().map(rail).collect::<String>());
            let bar =
                |&is_shut: &bool| [" ", "|"][usize::from(is_shut)].to_owned() + &" ".repeat(width);
            let inside: String = bars.get(row).into_iter().flatten().map(bar).collect();
            text += (indent.clone() + &inside).trim_end();
            text += "\n";
        }

        let maze = read(&savings(&text)[rng.usize(..6)], "").unwrap();
        assert_eq!(maze.size(), (rows as u32, cols as u32), "\n{text}");
        for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
            let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
            let found = sides.map(|side| maze.is_fenced(Cell::new(row as u32, col as u32), side));
            let drawn = [rails[row][col], rails[row + 1][col], bars[row][col], bars[row][col + 1]];
            assert_eq!(found, drawn, "{row},{col} of\n{text}");
        }
    }
}
