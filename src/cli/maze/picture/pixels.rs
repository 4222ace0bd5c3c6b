//! A decoded picture's pixels, straight from its bytes. `DynamicImage::get_pixel` takes longer than
//! all the rest, unless `image` is compiled with optimization, which takes a newcomer's time.

use image::DynamicImage;
use std::iter;
use std::ops::Range;

pub struct Pixels<'a> {
    bytes: &'a [u8],
    pub width: u32,
    pub height: u32,
    /// In bytes.
    pixel_size: usize,
    /// Where in a pixel the high byte of red, green and blue is, and that of any alpha.
    colours: [usize; 3],
    alpha: Option<usize>,
}

impl<'a> Pixels<'a> {
    /// Its channels are integers, of one byte or two.
    pub fn of(picture: &'a DynamicImage) -> Self {
        let colour = picture.color();
        let [pixel_size, channels] =
            [colour.bytes_per_pixel(), colour.channel_count()].map(usize::from);
        let depth = pixel_size / channels;
        let high = |channel: usize| {
            channel * depth + (depth - 1) * usize::from(cfg!(target_endian = "little"))
        };
        Self {
            bytes: picture.as_bytes(),
            width: picture.width(),
            height: picture.height(),
            pixel_size,
            colours: if colour.has_color() { [0, 1, 2] } else { [0; 3] }.map(high),
            alpha: colour.has_alpha().then(|| high(channels - 1)),
        }
    }

    /// Red, green, blue and alpha.
    #[inline(always)]
    pub fn get(&self, x: u32, y: u32) -> [u8; 4] {
        let pixel =
            &self.bytes[(y as usize * self.width as usize + x as usize) * self.pixel_size..];
        let [red, green, blue] = self.colours;
        [pixel[red], pixel[green], pixel[blue], self.alpha.map_or(u8::MAX, |at| pixel[at])]
    }

    pub fn row(&self, y: u32) -> &[u8] {
        let length = self.width as usize * self.pixel_size;
        &self.bytes[y as usize * length..][..length]
    }

    /// The columns of each stretch of equal pixels in a row. Most pictures of mazes have long ones.
    pub fn runs(&self, y: u32) -> impl Iterator<Item = (Range<u32>, [u8; 4])> {
        let mut end = 0;
        iter::from_fn(move || {
            let (start, pixel) = (end, (end < self.width).then(|| self.get(end, y))?);
            end = (start + 1..self.width).find(|&x| self.get(x, y) != pixel).unwrap_or(self.width);
            Some((start..end, pixel))
        })
    }
}
