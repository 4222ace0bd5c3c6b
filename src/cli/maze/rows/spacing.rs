//! The blank lines between rows, which may part several mazes.

/// A group of fewer rows is no maze of its own, unless all groups are alike.
const MIN_ROWS: usize = 3;

/// Comments do not count.
#[derive(Default)]
pub struct Spacing {
    /// Since the last row.
    lines: usize,
    rows: usize,
    breaks: Vec<Break>,
}

/// Blank lines, and the row below them.
struct Break {
    blanks: usize,
    row: usize,
    line: usize,
}

impl Spacing {
    pub fn see_line(&mut self) {
        self.lines += 1;
    }

    /// The last line was a row.
    pub fn see_row(&mut self, line: usize) {
        let blanks = std::mem::take(&mut self.lines) - 1;
        if blanks > 0 && self.rows > 0 {
            self.breaks.push(Break { blanks, row: self.rows, line });
        }
        self.rows += 1;
    }

    pub fn has_blank_lines(&self) -> bool {
        !self.breaks.is_empty()
    }

    /// The line where a second maze could start.
    pub fn second_maze(&self) -> Option<usize> {
        // In a file with a blank line after every row, it takes more to part two mazes.
        let is_double_spaced = self.breaks.len() + 1 == self.rows;
        let usual = self.breaks.iter().map(|it| it.blanks).min().filter(|_| is_double_spaced);
        let wide = self.breaks.iter().filter(|it| Some(it.blanks) > usual);
        let bounds =
            Vec::from_iter([0].into_iter().chain(wide.clone().map(|it| it.row)).chain([self.rows]));
        let heights = Vec::from_iter(bounds.windows(2).map(|pair| pair[1] - pair[0]));
        let are_mazes = heights.iter().filter(|&&rows| rows >= MIN_ROWS).count() > 1
            || heights.iter().all(|&rows| rows == heights[0]);
        wide.map(|it| it.line).next().filter(|_| are_mazes)
    }
}
