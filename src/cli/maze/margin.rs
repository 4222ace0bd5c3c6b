//! The margin around a walled maze in a picture, which is outside the maze.

use super::MazeFile;
use super::border::{Gap, Rectangle};
use super::legend::{EndFlag, Legend, Meaning};
use super::outline::Span;
use anyhow::{Result, ensure};
use ringmaze::Cell;
use std::iter;

/// The outer wall is looked for one pixel further in for this many of the maze's shorter side.
const PIXELS_PER_INSET: u32 = 10;
/// A line is an outer wall if this much of it is wall.
const MOSTLY: f64 = 2.0 / 3.0;

struct OuterWall {
    line: Rectangle,
    /// For each row of that rectangle, the cells that the wall encloses.
    rows: Vec<Span>,
    /// If there are just two, between walled corners.
    gaps: Option<[Gap; 2]>,
}

impl OuterWall {
    fn along(line: Rectangle, gaps: Option<[Gap; 2]>) -> Self {
        Self { line, rows: vec![[line.first.col, line.last.col]; line.size().0 as usize], gaps }
    }

    fn encloses(&self, cell: Cell) -> bool {
        let span = self.rows.get(cell.row.wrapping_sub(self.line.first.row) as usize);
        span.is_some_and(|&[first, last]| (first..=last).contains(&cell.col))
    }
}

impl MazeFile {
    /// Turns the margin into walls, unless an end lies in it. Gives the gaps in the outer wall, if
    /// there are two. They are needed if an end is still `missing`.
    pub(super) fn shut_margin(
        &mut self,
        legend: &Legend,
        missing: bool,
    ) -> Result<Option<[Gap; 2]>> {
        let Some(wall) = self.outer_wall(missing)? else { return Ok(None) };
        let line = wall.line;
        if let Some(gaps) = &wall.gaps {
            self.move_spots_to_gaps(legend, line, gaps);
        }
        let mut ends = self.ends.starts.iter().chain(&self.ends.goals);
        if let Some(end) = ends.find(|&&end| !wall.encloses(end)) {
            let has_flags = legend.start.len() + legend.goal.len() > 0;
            ensure!(has_flags, no_gaps(line));
            self.warnings.push(format!(
                "{end} is outside the wall that runs from {} to {}, so a path may go round it.",
                line.first, line.last
            ));
        } else if line != self.whole() {
            self.fill_outside(&wall);
        }
        Ok(wall.gaps)
    }

    fn outer_wall(&self, needs_gaps: bool) -> Result<Option<OuterWall>> {
        let lengths = self.wall_lengths(self.whole());
        let Some(all_walls) = box_of_lines(&lengths, |_| 1) else { return Ok(None) };
        let mut lines = self.outer_lines(all_walls, &lengths);
        let with_gaps = |line: Rectangle| {
            let has_corners = line.corners().into_iter().all(|corner| self.is_wall(corner));
            let gaps = has_corners.then(|| line.two_gaps(|cell, _| self.is_wall(cell)))??;
            Some(OuterWall::along(line, Some(gaps)))
        };
        let in_frame = || {
            let lengths = self.wall_lengths(self.inside_frame(all_walls)?);
            self.outer_lines(box_of_lines(&lengths, |_| 1)?, &lengths).find_map(with_gaps)
        };
        if let Some(wall) = lines.clone().find_map(with_gaps).or_else(in_frame) {
            return Ok(Some(wall));
        }
        // Where walls touch the picture's edge, or come within a pixel, it takes more to show that
        // the rest is a margin and not open cells.
        let margin = self.margin(all_walls);
        let is_outer = |&line: &Rectangle| {
            line != self.whole() && (margin > 0 || self.wall_share(line) >= 0.9)
        };
        let line = lines.next().filter(is_outer);
        let has_margin = line.is_some() || margin > 1 && all_walls.inside().is_some();
        ensure!(!(needs_gaps && has_margin), no_gaps(all_walls));
        let wall = line.map(|line| OuterWall::along(line, None)).or_else(|| {
            let (rows, share) = has_margin.then(|| self.outline(all_walls))?;
            (share >= MOSTLY).then_some(OuterWall { line: all_walls, rows, gaps: None })
        });
        Ok(wall.filter(|wall| self.is_hollow(wall)))
    }

    /// Whether a tenth of what it encloses is open. If not, it is an obstacle, and no maze.
    fn is_hollow(&self, OuterWall { line, rows, .. }: &OuterWall) -> bool {
        let cells = (line.first.row..)
            .zip(rows)
            .flat_map(|(row, &[first, last])| (first..=last).map(move |col| Cell::new(row, col)));
        10 * cells.clone().filter(|&cell| !self.is_wall(cell)).count() >= cells.count()
    }

    /// The page within a frame or a dark surround: unbroken wall, and then open cells all round.
    fn inside_frame(&self, all_walls: Rectangle) -> Option<Rectangle> {
        let mut inward = iter::successors(Some(all_walls), |it| it.inside());
        inward.find(|&it| self.wall_share(it) < 1.0).filter(|&it| self.wall_share(it) == 0.0)
    }

    /// What could be the outer wall: the box around all the walls, or a line further in, past a
    /// caption, a blurred edge, or the notches that lines leave at corners.
    fn outer_lines(
        &self,
        all_walls: Rectangle,
        lengths: &[Vec<u32>; 2],
    ) -> impl Iterator<Item = Rectangle> + Clone {
        let is_mostly_wall =
            |&it: &Rectangle| it.inside().is_some() && self.wall_share(it) >= MOSTLY;
        let (rows, cols) = all_walls.size();
        let long_walls = box_of_lines(lengths, |longest| longest.div_ceil(4));
        let inward = iter::successors(long_walls, |it| it.inside());
        let inward =
            inward.take((rows.min(cols) / PIXELS_PER_INSET) as usize).take_while(is_mostly_wall);
        iter::once(all_walls).filter(is_mostly_wall).chain(inward)
    }

    /// How much of its border is wall.
    fn wall_share(&self, rectangle: Rectangle) -> f64 {
        let walls = rectangle.sides().filter(|&(cell, _)| self.is_wall(cell)).count();
        walls as f64 / rectangle.sides().count() as f64
    }

    /// The least distance from the rectangle to the picture's edge.
    fn margin(&self, Rectangle { first, last }: Rectangle) -> u32 {
        let edge = self.whole().last;
        first.row.min(first.col).min(edge.row - last.row).min(edge.col - last.col)
    }

    /// The longest unbroken wall within `page`, in each row and in each column.
    fn wall_lengths(&self, page: Rectangle) -> [Vec<u32>; 2] {
        let (mut rows, mut cols) = (vec![0; self.grid.rows], vec![0; self.grid.cols]);
        let (mut cells, mut downward) = (self.grid.cells.iter(), cols.clone());
        for (row, in_row) in (0..).zip(&mut rows) {
            let mut across = 0;
            for (col, (in_col, down)) in (0..).zip(cols.iter_mut().zip(&mut downward)) {
                let is_wall = cells.next().is_some_and(|code| self.meanings[code] == Meaning::Wall);
                let is_wall = u32::from(is_wall & page.contains(Cell::new(row, col)));
                (across, *down) = ((across + 1) * is_wall, (*down + 1) * is_wall);
                (*in_row, *in_col) = (across.max(*in_row), (*down).max(*in_col));
            }
        }
        [rows, cols]
    }

    /// A coloured spot in the margin stands for the gap nearest to it.
    fn move_spots_to_gaps(&mut self, legend: &Legend, wall: Rectangle, gaps: &[Gap; 2]) {
        let is_spot = |flags: &[EndFlag]| flags.is_empty();
        let ends = [(&mut self.ends.starts, &legend.start), (&mut self.ends.goals, &legend.goal)];
        let spots =
            ends.into_iter().filter(|(_, flags)| is_spot(flags)).flat_map(|(cells, _)| cells);
        for spot in spots.filter(|spot| !wall.contains(**spot)) {
            let distance = |cell: &&Cell| cell.row.abs_diff(spot.row) + cell.col.abs_diff(spot.col);
            *spot = *gaps.iter().flatten().min_by_key(distance).unwrap_or(spot);
        }
    }

    fn fill_outside(&mut self, OuterWall { line, rows, .. }: &OuterWall) {
        let Some(code) = self.meanings.iter().position(|&it| it == Meaning::Wall) else { return };
        let grid = &mut self.grid;
        let mut outside = 0;
        for (row, &[first, last]) in (line.first.row..).zip(rows) {
            grid.cells.fill(outside..grid.index(Cell::new(row, first)), code);
            outside = grid.index(Cell::new(row, last)) + 1;
        }
        grid.cells.fill(outside..grid.cells.len(), code);
        grid.remarks
            .push(format!("the maze runs from {} to {}, in a margin", line.first, line.last));
    }
}

fn no_gaps(Rectangle { first, last }: Rectangle) -> String {
    format!(
        "the walls from {first} to {last} stand in a margin, but have no outer wall with just two \
         gaps in an upright rectangle: give ends inside the maze with --start and --goal, as ROW,COL"
    )
}

/// The box around the rows and columns whose wall is long `enough`, given the longest of any.
fn box_of_lines(lengths: &[Vec<u32>; 2], enough: fn(u32) -> u32) -> Option<Rectangle> {
    let [rows, cols] = lengths.each_ref().map(|lengths| {
        let enough = enough(*lengths.iter().max()?).max(1);
        let is_wall = |&length: &u32| length >= enough;
        Some([lengths.iter().position(is_wall)? as u32, lengths.iter().rposition(is_wall)? as u32])
    });
    let ([top, bottom], [left, right]) = (rows?, cols?);
    Some(Rectangle { first: Cell::new(top, left), last: Cell::new(bottom, right) })
}
