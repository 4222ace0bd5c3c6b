//! PNG and PNM. A pixel is a cell: 1 if dark and 0 if light, or `S` and `G` at the coloured ends.

use super::sheet::{Format, Sheet};
use super::text::Source;
use super::{ensure_room, zeroed};
use anyhow::{Context, Result, bail, ensure};
use image::{
    ColorType, DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, Rgba,
    RgbaImage,
};
use std::io::{BufReader, Read};

const MAX_PIXELS: u64 = 1 << 28;
/// Halfway from black to white.
const THRESHOLD: u8 = 128;

/// `None` if the file is no picture.
pub fn read(source: &mut Box<dyn Source>) -> Result<Option<Sheet>> {
    let mut head = Vec::new();
    source.rewind()?;
    source.take(16).read_to_end(&mut head)?;
    let format = match image::guess_format(&head) {
        Ok(format @ ImageFormat::Png) => format,
        Ok(format @ ImageFormat::Pnm) if head.get(2).is_some_and(u8::is_ascii_whitespace) => format,
        Ok(ImageFormat::Jpeg | ImageFormat::Gif) => bail!("only PNG and PNM pictures can be read"),
        _ => return Ok(None),
    };
    source.rewind()?;
    let decoder = ImageReader::with_format(BufReader::new(&mut *source), format).into_decoder()?;
    let (cols, rows) = decoder.dimensions();
    ensure!(
        u64::from(rows) * u64::from(cols) <= MAX_PIXELS,
        "a picture of {rows}x{cols} is too large: the limit is 2^28 pixels"
    );
    ringmaze::cell_count(rows, cols)?;
    let picture = if format == ImageFormat::Png && decoder.color_type() == ColorType::Rgba16 {
        drop(decoder);
        read_high_bytes(source, (rows, cols))?
    } else {
        ensure_room(decoder.total_bytes().try_into()?, (rows, cols))?;
        DynamicImage::from_decoder(decoder)?
    };
    sheet(&picture).map(Some)
}

/// A PNG of 16-bit RGBA, at 8 bits. `image` can only hold it whole, at 8 bytes a pixel.
fn read_high_bytes(source: &mut Box<dyn Source>, (rows, cols): (u32, u32)) -> Result<DynamicImage> {
    source.rewind()?;
    let mut decoder = png::Decoder::new(BufReader::new(source));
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
struct Spot {
    count: u64,
    /// Column and row, of the first and the last in reading order.
    first: (u32, u32),
    last: (u32, u32),
}

impl Spot {
    /// One pixel, or the square that it becomes in a picture that was scaled up.
    fn is_lone(&self) -> bool {
        let side = self.last.1 - self.first.1 + 1;
        self.last.0 + 1 == self.first.0 + side && self.count == u64::from(side).pow(2)
    }
}

fn sheet(picture: &DynamicImage) -> Result<Sheet> {
    let shades = || picture.pixels().map(|(x, y, pixel)| ((x, y), Shade::of(pixel)));
    let mut spots = [Spot::default(); 2];
    // Which brightnesses occur: among the green pixels, the red ones, and the rest.
    let mut seen = [[false; 256]; 3];
    for (at, Shade { brightness, end }) in shades() {
        seen[end.unwrap_or(2)][usize::from(brightness)] = true;
        if let Some(spot) = end.map(|end| &mut spots[end]) {
            let first = if spot.count == 0 { at } else { spot.first };
            *spot = Spot { count: spot.count + 1, first, last: at };
        }
    }
    let is_mark = [spots[0].is_lone(), spots[1].is_lone(), false];
    let occurs = |&level: &u8| (0..3).any(|hue| !is_mark[hue] && seen[hue][usize::from(level)]);
    let levels: Vec<u8> = (0..=u8::MAX).filter(occurs).collect();
    let threshold = match levels[..] {
        [darkest, .., lightest] if darkest >= THRESHOLD || lightest < THRESHOLD => {
            darkest.midpoint(lightest) + 1
        }
        _ => THRESHOLD,
    };

    let mut sheet = Sheet::new(Format::Picture);
    let mut scale = Scale::new(picture);
    for (at, Shade { brightness, end }) in shades() {
        let letter = match end.filter(|&end| is_mark[end]) {
            Some(end) if at == spots[end].first => ['S', 'G'][end],
            None if brightness < threshold => '1',
            _ => '0',
        };
        sheet.push_letter(1, letter);
        scale.see(at);
        if at.0 + 1 == picture.width() {
            sheet.end_row(1)?;
        }
    }

    sheet.remarks.push("a dark pixel is 1 and a light one 0".to_owned());
    for (end, (colour, letter)) in [("green", 'S'), ("red", 'G')].into_iter().enumerate() {
        match spots[end].count {
            0 => {}
            _ if is_mark[end] => sheet.remarks.push(format!("{colour} is '{letter}'")),
            count => sheet.warnings.push(format!("{count} scattered {colour} pixels mark no end.")),
        }
    }
    if levels.iter().any(|level| !matches!(level, 0 | 255)) {
        sheet.warnings.push(format!(
            "The picture has greys or colours: the threshold for dark is a brightness below \
             {threshold} of 255."
        ));
    }
    if scale.side > 1 && levels.len() > 1 {
        sheet.warnings.push(format!(
            "The picture is made of squares of {0}x{0} pixels. Each pixel counts as a cell: to \
             count squares, shrink it to 1/{0}.",
            scale.side
        ));
    }
    sheet.finish()
}

/// The side of the largest squares of one colour that tile the picture.
struct Scale<'a> {
    picture: &'a DynamicImage,
    side: u32,
}

impl<'a> Scale<'a> {
    fn new(picture: &'a DynamicImage) -> Self {
        Self { picture, side: common_divisor(picture.width(), picture.height()) }
    }

    fn see(&mut self, (x, y): (u32, u32)) {
        let differs = |left, up| self.picture.get_pixel(left, up) != self.picture.get_pixel(x, y);
        if x % self.side != 0 && differs(x - 1, y) {
            self.side = common_divisor(self.side, x);
        }
        if y % self.side != 0 && differs(x, y - 1) {
            self.side = common_divisor(self.side, y);
        }
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
