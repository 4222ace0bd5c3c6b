//! PNG and PNM. A pixel is a cell: 1 if dark and 0 if light, or `S` and `G` at the coloured ends.

use super::grid::{Format, SymbolGrid};
use super::input::InputFile;
use super::{ensure_room, zeroed};
use anyhow::{Context, Result, bail, ensure};
use image::{
    ColorType, DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, Rgba,
    RgbaImage,
};
use std::io::BufReader;

const MAX_PIXELS: u64 = 1 << 28;
/// Halfway from black to white.
const THRESHOLD: u8 = 128;

/// `None` if a file that starts with `head` is no picture.
pub fn look(head: &[u8]) -> Result<Option<ImageFormat>> {
    Ok(match image::guess_format(head) {
        Ok(ImageFormat::Jpeg | ImageFormat::Gif) => bail!("only PNG and PNM pictures can be read"),
        Ok(ImageFormat::Pnm) if !head.get(2).is_some_and(u8::is_ascii_whitespace) => None,
        format => {
            format.ok().filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Pnm))
        }
    })
}

pub fn parse(
    file: &mut InputFile,
    format: ImageFormat,
    threshold: Option<u8>,
) -> Result<SymbolGrid> {
    let decoder =
        ImageReader::with_format(BufReader::new(file.rewound()?), format).into_decoder()?;
    let (cols, rows) = decoder.dimensions();
    ensure!(
        u64::from(rows) * u64::from(cols) <= MAX_PIXELS,
        "a picture of {rows}x{cols} is too large: the limit is 2^28 pixels"
    );
    ringmaze::cell_count(rows, cols)?;
    let picture = if format == ImageFormat::Png && decoder.color_type() == ColorType::Rgba16 {
        drop(decoder);
        read_high_bytes(file, (rows, cols))?
    } else {
        ensure_room(decoder.total_bytes().try_into()?, (rows, cols))?;
        DynamicImage::from_decoder(decoder)?
    };
    symbols(&picture, threshold)
}

/// A PNG of 16-bit RGBA, at 8 bits. `image` can only hold it whole, at 8 bytes a pixel.
fn read_high_bytes(file: &mut InputFile, (rows, cols): (u32, u32)) -> Result<DynamicImage> {
    let mut decoder = png::Decoder::new(BufReader::new(file.rewound()?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut bytes = zeroed(4 * rows as usize * cols as usize, (rows, cols))?;
    decoder.read_info()?.next_frame(&mut bytes)?;
    Ok(RgbaImage::from_raw(cols, rows, bytes).context("the picture is cut short")?.into())
}

/// A pixel as it looks on white paper.
#[derive(Clone, Copy, PartialEq)]
struct Shade {
    brightness: u8,
    /// 0 for green and 1 for red.
    end: Option<usize>,
}

impl Shade {
    fn of(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Self {
        let on_white = |light: u8| 255 - u32::from(255 - light) * u32::from(alpha) / 255;
        let [red, green, blue] = [red, green, blue].map(on_white);
        let stands_out = |main: u32, others: u32| main >= 96 && 3 * others < 2 * main;
        let hues = [stands_out(green, red.max(blue)), stands_out(red, green.max(blue))];
        let brightness = ((299 * red + 587 * green + 114 * blue) / 1000) as u8;
        Self { brightness, end: hues.iter().position(|&is_hue| is_hue) }
    }
}

/// All the pixels of one end's colour.
#[derive(Clone, Copy, Default)]
struct Patch {
    count: u64,
    /// Column and row, of the first and the last in reading order.
    first: (u32, u32),
    last: (u32, u32),
}

impl Patch {
    /// One pixel, or the square that it becomes in a picture that was scaled up.
    fn is_lone(&self) -> bool {
        let side = self.last.1 - self.first.1 + 1;
        self.last.0 + 1 == self.first.0 + side && self.count == u64::from(side).pow(2)
    }
}

fn symbols(picture: &DynamicImage, chosen: Option<u8>) -> Result<SymbolGrid> {
    let shades = || picture.pixels().map(|(x, y, pixel)| ((x, y), Shade::of(pixel)));
    let mut patches = [Patch::default(); 2];
    // Which brightnesses occur: among the green pixels, the red ones, and the rest.
    let mut seen = [[false; 256]; 3];
    for (at, Shade { brightness, end }) in shades() {
        seen[end.unwrap_or(2)][usize::from(brightness)] = true;
        if let Some(patch) = end.map(|end| &mut patches[end]) {
            let first = if patch.count == 0 { at } else { patch.first };
            *patch = Patch { count: patch.count + 1, first, last: at };
        }
    }
    let is_mark = [patches[0].is_lone(), patches[1].is_lone(), false];
    let occurs = |&level: &u8| (0..3).any(|hue| !is_mark[hue] && seen[hue][usize::from(level)]);
    let levels: Vec<u8> = (0..=u8::MAX).filter(occurs).collect();
    let threshold = chosen.unwrap_or(match levels[..] {
        [darkest, .., lightest] if darkest >= THRESHOLD || lightest < THRESHOLD => {
            darkest.midpoint(lightest) + 1
        }
        _ => THRESHOLD,
    });

    let mut grid = SymbolGrid::new(Format::Picture);
    // The side of the largest squares of one colour that tile the picture.
    let mut side = common_divisor(picture.width(), picture.height());
    for (at, Shade { brightness, end }) in shades() {
        let letter = match end.filter(|&end| is_mark[end]) {
            Some(end) if at == patches[end].first => ["S", "G"][end],
            None if brightness < threshold => "1",
            _ => "0",
        };
        grid.push(1, letter);
        let (x, y) = at;
        for (along, (left, up)) in [(x, (1, 0)), (y, (0, 1))] {
            if along % side != 0 && picture.get_pixel(x - left, y - up) != picture.get_pixel(x, y) {
                side = common_divisor(side, along);
            }
        }
        if at.0 + 1 == picture.width() {
            grid.end_row(1)?;
        }
    }

    grid.remarks.push("a dark pixel is 1 and a light one 0".to_owned());
    for (end, (colour, letter)) in [("green", 'S'), ("red", 'G')].into_iter().enumerate() {
        match patches[end].count {
            0 => {}
            _ if is_mark[end] => grid.remarks.push(format!("{colour} is '{letter}'")),
            count => grid.warnings.push(format!("{count} scattered {colour} pixels mark no end.")),
        }
    }
    if chosen.is_none() && levels.iter().any(|level| !matches!(level, 0 | 255)) {
        grid.warnings.push(format!(
            "The picture has greys or colours: the threshold for dark is a brightness below \
             {threshold} of 255. --threshold sets another."
        ));
    }
    if side > 1 && levels.len() > 1 {
        grid.warnings.push(format!(
            "The picture is made of squares of {side}x{side} pixels. Each pixel counts as a cell: to \
             count squares, shrink it to 1/{side}."
        ));
    }
    grid.finish()
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
