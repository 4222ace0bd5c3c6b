//! A solved maze as a PNG: dark walls, cells shaded by distance from the start, and the path.

use anyhow::Result;
use ringmaze::{Cell, Grid, UNREACHED};
use std::io::Write;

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

pub fn png(grid: &mut Grid, start: Cell, goal: Cell) -> Result<Vec<u8>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let index = |cell: Cell| cell.row as usize * cols as usize + cell.col as usize;
    let mut steps = vec![0; rows as usize * cols as usize];
    grid.distances(&[start], u32::MAX, &mut steps)?;
    let farthest = steps.iter().copied().filter(|&steps| steps != UNREACHED).fold(1, u32::max);
    grid.path(start, goal)?.into_iter().flatten().for_each(|cell| steps[index(cell)] |= ON_PATH);

    let scale = (2048 / rows.max(cols)).clamp(1, 64);
    let cell_at = |x: u32, y: u32| Cell::new(y / scale, x / scale);
    let on_path = |cell: Cell| -> bool {
        cell.row < rows && cell.col < cols && (ON_PATH..UNREACHED).contains(&steps[index(cell)])
    };
    // The path's cells less a margin make a line, with the shading still in view beside it.
    let near = |at: u32| [at.wrapping_sub(scale / 8 * 3), at + scale / 8 * 3];
    let on_line = |x: u32, y: u32| -> bool {
        near(x).into_iter().all(|x| near(y).into_iter().all(|y| on_path(cell_at(x, y))))
    };
    let shade = |steps: u32| (u64::from(steps) * (SHADES - 1) / u64::from(farthest)) as u8;
    let colour = |x: u32, y: u32| -> u8 {
        let cell = cell_at(x, y);
        match steps[index(cell)] {
            UNREACHED if grid.is_open(cell) => CUT_OFF,
            UNREACHED => WALL,
            ON_PATH.. if on_line(x, y) => PATH,
            steps => COLOURS.len() as u8 + shade(steps & !ON_PATH),
        }
    };

    // The half side of the squares at the ends, which must show at any scale.
    let mark = (scale / 4).max(rows.max(cols).min(2048) * scale / 128);
    let span =
        |at: u32| (at * scale + scale / 2).saturating_sub(mark)..at * scale + scale / 2 + mark;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols * scale, rows * scale);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for y in 0..rows * scale {
        let mut line: Vec<u8> = (0..cols * scale).map(|x| colour(x, y)).collect();
        for (end, colour) in [(goal, GOAL), (start, START)] {
            if span(end.row).contains(&y) {
                let across = span(end.col);
                line[across.start as usize..across.end.min(cols * scale) as usize].fill(colour);
            }
        }
        stream.write_all(&line)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}

fn palette() -> Vec<u8> {
    let mix = |shade: u64, near: u8, far: u8| -> u8 {
        ((u64::from(near) * (SHADES - shade) + u64::from(far) * shade) / SHADES) as u8
    };
    let shades = (0..SHADES).map(|shade| [0, 1, 2].map(|n| mix(shade, NEAR[n], FAR[n])));
    COLOURS.into_iter().chain(shades).flatten().collect()
}
