//! Pictures. A pixel is a cell: 1 if dark and 0 if light, or `S` and `G` at the coloured spots.

mod pixels;
mod shade;
mod tones;

use super::ensure_room;
use super::grid::{Format, SymbolGrid};
use super::input::InputFile;
use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use pixels::Pixels;
use shade::Shade;
use std::io::BufReader;
use tones::Tones;

const MAX_PIXELS: u64 = 1 << 28;

/// `None` if a file that starts with `head` is no picture.
pub fn look(head: &[u8]) -> Result<Option<ImageFormat>> {
    use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, Pnm, Tiff, WebP};
    Ok(match image::guess_format(head) {
        Ok(format @ (Png | Jpeg | Gif)) => Some(format),
        // Text can start with the same two letters.
        Ok(Pnm) if head.get(2).is_some_and(u8::is_ascii_whitespace) => Some(Pnm),
        Ok(Bmp) if head.contains(&0) => Some(Bmp),
        Ok(Avif | Tiff | WebP) => bail!("only PNG, BMP, JPEG, GIF and PNM pictures can be read"),
        _ => None,
    })
}

pub fn parse(
    file: &mut InputFile,
    format: ImageFormat,
    threshold: Option<u8>,
) -> Result<SymbolGrid> {
    const DAMAGED: &str = "the picture is damaged or cut short";
    ensure!(format != ImageFormat::Jpeg || has_jpeg_end(file)?, DAMAGED);
    let reader = ImageReader::with_format(BufReader::new(file.rewound()?), format);
    let mut decoder = reader.into_decoder().context(DAMAGED)?;
    let (cols, rows) = decoder.dimensions();
    ensure!(
        u64::from(rows) * u64::from(cols) <= MAX_PIXELS,
        "a picture of {rows}x{cols} is too large: the limit is 2^28 pixels"
    );
    ringmaze::cell_count(rows, cols)?;
    ensure_room(decoder.total_bytes().try_into()?, (rows, cols))?;
    let orientation = decoder.orientation().context(DAMAGED)?;
    let mut picture = DynamicImage::from_decoder(decoder).context(DAMAGED)?;
    picture.apply_orientation(orientation);
    symbols(&Pixels::of(&picture), threshold)
}

/// The decoder makes up the pixels of a JPEG that is cut short. Its last scan must have an end.
fn has_jpeg_end(file: &mut InputFile) -> Result<bool> {
    let bytes = file.head(usize::MAX)?;
    let last = |marker: u8| memchr::memmem::rfind(&bytes, &[0xFF, marker]);
    Ok(last(0xD9) > last(0xDA))
}

fn symbols(picture: &Pixels, chosen: Option<u8>) -> Result<SymbolGrid> {
    let tones = Tones::of(picture, chosen)?;
    let (mut grid, mut unmarked) = (SymbolGrid::new(Format::Picture), [Some(b'S'), Some(b'G')]);
    for y in 0..picture.height {
        let mut row = Vec::with_capacity(picture.width as usize);
        for (run, pixel) in picture.runs(y) {
            let shade = Shade::of(pixel);
            match tones.spot(shade) {
                Some(end) => row.extend(run.map(|_| unmarked[end].take().unwrap_or(b'0'))),
                None => row.extend(run.map(|x| b'0' + u8::from(tones.is_dark(x, y, shade)))),
            }
        }
        grid.push_letters(1, str::from_utf8(&row)?);
        grid.end_row(1)?;
    }

    let threshold = tones.threshold;
    grid.remarks.push(format!("a pixel is a cell, and 1 if it is dark, below {threshold} of 255"));
    for (unmarked, remark) in unmarked.into_iter().zip(["green is 'S'", "red is 'G'"]) {
        grid.remarks.extend(unmarked.is_none().then(|| remark.to_owned()));
    }
    let side = square_side(picture);
    if side > 1 && grid.symbols.len() > 1 {
        grid.warnings.push(format!(
            "The picture is made of squares of {side}x{side} pixels. Each pixel counts as a cell: to \
             count squares, shrink it to 1/{side}."
        ));
    }
    grid.finish()
}

/// The side of the largest squares of one colour that tile the picture.
fn square_side(picture: &Pixels) -> u32 {
    let mut side = common_divisor(picture.width, picture.height);
    for y in 0..picture.height {
        if side == 1 {
            break;
        }
        side = picture.runs(y).fold(side, |side, (run, _)| common_divisor(side, run.end));
        if y % side != 0 && picture.row(y) != picture.row(y - 1) {
            side = common_divisor(side, y);
        }
    }
    side
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
