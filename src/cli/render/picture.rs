//! A solved maze as a PNG: dark walls, cells shaded by distance from the start, and the path.

use super::fences::Fences;
use super::image_file;
use crate::maze::{Ends, Side, zeroed};
use anyhow::Result;
use ringmaze::{Cell, Grid, UNREACHED};
use std::io::Write;
use std::ops::Range;
use std::path::Path;

/// The palette's first colours. The rest shade from `NEAR` to `FAR`.
const COLOURS: [[u8; 3]; 5] =
    [[28, 32, 44], [225, 225, 225], [230, 25, 45], [0, 150, 70], [130, 40, 190]];
const WALL: u8 = 0;
const CUT_OFF: u8 = 1;
const PATH: u8 = 2;
const START: u8 = 3;
const GOAL: u8 = 4;
const NEAR: [u8; 3] = [255, 248, 196];
const FAR: [u8; 3] = [84, 170, 226];
const SHADES: u64 = 256 - COLOURS.len() as u64;

/// Added to the distance of a cell on the path. No distance is this large.
const ON_PATH: u32 = 1 << 31;

/// The whole flood from `starts`, with no goal. If it `has_fences`, one runs all the way round.
pub fn save_flood(file: &Path, grid: &mut Grid, starts: &[Cell], has_fences: bool) -> Result<()> {
    let mut ends = Ends::default();
    ends.starts.extend(starts);
    save(file, grid, &ends, has_fences.then(Fences::default).as_ref())
}

pub fn save(file: &Path, grid: &mut Grid, ends: &Ends, fences: Option<&Fences>) -> Result<()> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut steps = zeroed(rows as usize * cols as usize, (rows, cols))?;
    grid.distances(&ends.starts, u32::MAX, &mut steps)?;
    let farthest = steps.iter().copied().filter(|&steps| steps != UNREACHED).fold(1, u32::max);
    for cell in ends.shortest_path(grid)?.into_iter().flatten() {
        steps[cell.row as usize * cols as usize + cell.col as usize] |= ON_PATH;
    }
    // A fence takes a pixel of the cell on each side of it.
    let scale = (2048 / rows.max(cols)).clamp(if fences.is_some() { 4 } else { 1 }, 64);
    let picture = Picture { grid, ends, fences, steps, farthest, scale };
    image_file::write(file, |out| picture.encode(out))
}

struct Picture<'a> {
    grid: &'a Grid<'a>,
    ends: &'a Ends,
    fences: Option<&'a Fences>,
    /// From the start to each cell, row by row.
    steps: Vec<u32>,
    farthest: u32,
    /// The side of a cell, in pixels.
    scale: u32,
}

impl Picture<'_> {
    fn encode(&self, out: &mut dyn Write) -> Result<()> {
        let (width, height) = (self.grid.cols() * self.scale, self.grid.rows() * self.scale);
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for y in 0..height {
            let mut line: Vec<u8> = (0..width).map(|x| self.colour(x, y)).collect();
            for (cells, colour) in [(&self.ends.goals, GOAL), (&self.ends.starts, START)] {
                for end in cells.iter().filter(|end| self.mark(end.row).contains(&y)) {
                    let across = self.mark(end.col);
                    line[across.start as usize..across.end.min(width) as usize].fill(colour);
                }
            }
            stream.write_all(&line)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// The pixels of the square at an end in this row or column, which must show at any scale.
    fn mark(&self, at: u32) -> Range<u32> {
        let side = self.grid.rows().max(self.grid.cols()).min(2048);
        let half = (self.scale / 4).max(side * self.scale / 128);
        let centre = at * self.scale + self.scale / 2;
        centre.saturating_sub(half)..centre + half
    }

    /// `UNREACHED` outside the grid.
    fn steps(&self, Cell { row, col }: Cell) -> u32 {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let index = row as usize * cols as usize + col as usize;
        if row < rows && col < cols { self.steps[index] } else { UNREACHED }
    }

    fn colour(&self, x: u32, y: u32) -> u8 {
        let cell = Cell::new(y / self.scale, x / self.scale);
        let (x, y) = (x % self.scale, y % self.scale);
        match self.steps(cell) {
            _ if self.is_on_fence(cell, x, y) => WALL,
            UNREACHED if self.grid.is_open(cell) => CUT_OFF,
            UNREACHED => WALL,
            ON_PATH.. if self.is_on_line(cell, x, y) => PATH,
            steps => {
                let shade = u64::from(steps & !ON_PATH) * (SHADES - 1) / u64::from(self.farthest);
                COLOURS.len() as u8 + shade as u8
            }
        }
    }

    /// `x` and `y` count from the cell's top left corner.
    fn is_on_fence(&self, cell: Cell, x: u32, y: u32) -> bool {
        let Some(fences) = self.fences else { return false };
        let (last, thickness) = (self.scale - 1, self.scale.div_ceil(16));
        let sides =
            [(Side::Top, y), (Side::Right, last - x), (Side::Bottom, last - y), (Side::Left, x)];
        let mut near = sides.into_iter().filter(|&(_, gap)| gap < thickness);
        let is_post = near.clone().count() > 1;
        is_post || near.any(|(side, _)| fences.has(self.grid, cell, side))
    }

    /// Whether a pixel of a cell on the path is between its centre and the cell before or after.
    /// The line is narrow, so that the shading is still in view beside it.
    fn is_on_line(&self, cell: Cell, x: u32, y: u32) -> bool {
        // In half pixels from the centre.
        let [x, y] = [x, y].map(|at| (2 * at + 1).cast_signed() - self.scale.cast_signed());
        let half_width = (self.scale - self.scale / 8 * 6).cast_signed();
        let toward = |offset: i32| if offset.abs() < half_width { 0 } else { offset.signum() };
        let leads = |down: i32, right: i32| {
            let next =
                Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
            self.steps(next).abs_diff(self.steps(cell)) == 1
        };
        let is_diagonal = (x.abs() - y.abs()).abs() <= half_width;
        match (toward(y), toward(x)) {
            (0, 0) => true,
            (down @ 0, right) | (down, right @ 0) if leads(down, right) => true,
            _ => is_diagonal && leads(y.signum(), x.signum()),
        }
    }
}

fn palette() -> Vec<u8> {
    let mix = |shade: u64, near: u8, far: u8| -> u8 {
        ((u64::from(near) * (SHADES - shade) + u64::from(far) * shade) / SHADES) as u8
    };
    let shades = (0..SHADES).map(|shade| [0, 1, 2].map(|n| mix(shade, NEAR[n], FAR[n])));
    COLOURS.into_iter().chain(shades).flatten().collect()
}
