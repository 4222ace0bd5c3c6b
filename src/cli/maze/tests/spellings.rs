//! Seeded random mazes, spelled in every format and read back.

use super::pictures::png;
use super::{read, savings, sketch};
use crate::maze::Format;
use fastrand::Rng;

/// Rows of `.`, `#`, one `S` and one `G`.
pub struct Blocks(Vec<Vec<char>>);

impl Blocks {
    /// The ends are corners, as some formats have no marks.
    pub fn random(rng: &mut Rng) -> Self {
        let (rows, cols, percent) = (rng.usize(3..12), rng.usize(4..12), rng.u8(10..70));
        let mut row =
            || (0..cols).map(|_| if rng.u8(..100) < percent { '#' } else { '.' }).collect();
        let mut cells: Vec<Vec<char>> = (0..rows).map(|_| row()).collect();
        (cells[0][0], cells[rows - 1][cols - 1]) = ('S', 'G');
        // Open cells between two that are not, so that spaces cannot pass for gaps or margins.
        cells[1][..4].copy_from_slice(&['#', '.', '.', '#']);
        cells[2][..2].copy_from_slice(&['.', '#']);
        // A row of blanks alone could be no row.
        cells.iter_mut().filter(|row| !row.contains(&'#')).for_each(|row| row[1] = '#');
        Self(cells)
    }

    /// Puts a `?` in place of any cell.
    pub fn slip(&mut self, rng: &mut Rng) {
        let (rows, cols) = self.size();
        self.0[rng.usize(..rows)][rng.usize(..cols)] = '?';
    }

    /// `symbols` are for open, wall, start and goal.
    pub fn rows(&self, symbols: [&str; 4], between: &str) -> Vec<String> {
        let symbol = |&cell: &char| ".#SG".find(cell).map_or("?", |at| symbols[at]);
        self.0.iter().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(between)).collect()
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    pub fn sketch(&self) -> String {
        let (rows, cols) = self.size();
        format!("{} 0,0 {},{}", self.rows([".", "#", ".", "."], "").join("/"), rows - 1, cols - 1)
    }

    /// Each text, with the flags that it needs.
    pub fn spellings(&self) -> Vec<(String, &'static str)> {
        let (rows, cols) = self.size();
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
    for blocks in (0..30).map(|_| Blocks::random(rng)) {
        for (turn, (text, flags)) in blocks.spellings().into_iter().enumerate() {
            let way = if text.starts_with("P1") { 0 } else { (turn + blocks.0[0].len()) % 6 };
            let found = read(&savings(&text)[way], flags).map(sketch);
            assert_eq!(found, Ok(blocks.sketch()), "{flags}\n{text}");
        }
        let colours = [[255; 3], [0; 3], [0, 255, 0], [255, 0, 0]];
        let pixel =
            |x: u32, y: u32| colours[".#SG".find(blocks.0[y as usize][x as usize]).unwrap()];
        let (width, height) = (blocks.0[0].len() as u32, blocks.0.len() as u32);
        let picture = image::RgbImage::from_fn(width, height, |x, y| pixel(x, y).into());
        assert_eq!(read(png(picture), "").map(sketch), Ok(blocks.sketch()));
    }
}

#[test]
fn mazes_of_fences_read_back_as_drawings_and_as_masks() {
    let rng = &mut Rng::with_seed(13);
    let small: Vec<_> = (0..300).map(|_| (rng.usize(1..8), rng.usize(1..8), 1)).collect();
    for (rows, cols, forms) in [small, [(16, 16, 9), (32, 32, 9), (30, 40, 6)].repeat(4)].concat() {
        let (masks, files) = fence_spellings(rng, rows, cols);
        for (form, file) in files.iter().take(forms).enumerate() {
            let format = if form == 0 { Format::Fences } else { Format::WallMasks };
            let found =
                read(file, "").map(|maze| (maze.format(), maze.grid.cols, maze.grid.fences));
            assert!(
                found == Ok((format, cols, masks.clone())),
                "{found:?} {}",
                file.escape_ascii()
            );
        }
    }
}

/// Random fences as each cell's mask, row by row, and then drawn and in every form of masks.
pub fn fence_spellings(rng: &mut Rng, rows: usize, cols: usize) -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut flips = |count| -> Vec<bool> { (0..count).map(|_| rng.bool()).collect() };
    let (mut rails, mut bars) = (flips((rows + 1) * cols), flips(rows * (cols + 1)));
    rails[0] = true;
    // A blank line under a whole rail could part two mazes.
    for (rails, bars) in rails.chunks(cols).zip(bars.chunks_mut(cols + 1)) {
        bars[0] |= !rails.contains(&false);
    }
    let bits = |at: usize| {
        [rails[at], bars[at + at / cols + 1], rails[at + cols], bars[at + at / cols]].map(u8::from)
    };
    let masks: Vec<u8> =
        (0..rows * cols).map(bits).map(|[n, e, s, w]| n + 2 * e + 4 * s + 8 * w).collect();

    let (post, width) = rng.choice([("+", 1), ("+", 2), ("+", 3), ("o", 3)]).unwrap();
    let (indent, mut drawn) = (" ".repeat(rng.usize(..3)), String::new());
    for (row, rails) in rails.chunks(cols).enumerate() {
        let rail = |&is_up: &bool| [" ", "-"][usize::from(is_up)].repeat(width) + post;
        let bar = |&is_up: &bool| [" ", "|"][usize::from(is_up)].to_owned() + &" ".repeat(width);
        let rails: String = rails.iter().map(rail).collect();
        let bars: String = bars.chunks(cols + 1).nth(row).into_iter().flatten().map(bar).collect();
        drawn += format!("{indent}{post}{rails}\n{indent}{bars}").trim_end_matches(' ');
        drawn += "\n";
    }
    let lines = |masks: &[u8], length, spell: fn(&u8) -> String| -> String {
        masks.chunks(length).map(|row| row.iter().map(spell).collect::<String>() + "\n").collect()
    };
    let places = (0..cols).flat_map(|x| (0..rows).map(move |y| (x, y, (rows - 1 - y) * cols + x)));
    let bytes: Vec<u8> = places.clone().map(|(.., at)| masks[at]).collect();
    let num = |(x, y, at)| format!("{x} {y} {}\n", bits(at).map(|bit| bit.to_string()).join(" "));
    let texts = [
        drawn,
        places.map(num).collect(),
        format!("# 2024\n{}", lines(&masks, cols, |mask| format!("{mask:X}"))),
        lines(&masks, cols, |mask| format!("{mask:02x} ")),
        lines(&masks, cols, |mask| format!("{mask},")),
        masks.chunks(cols).rev().map(|row| format!("{row:?}\n")).collect(),
        format!("const char m[] = {{\n{}}};", lines(&bytes, 12, |mask| format!("{mask:#04x}, "))),
    ];
    let saved = texts.map(|text| savings(&text)[rng.usize(..6)].clone());
    let flagged = bytes.iter().map(|mask| mask | 0xF0).collect();
    (masks, saved.into_iter().chain([bytes, flagged]).collect())
}
