//! Pictures of every depth and colour.

use super::{read, sketch};
use image::{DynamicImage, GrayImage, ImageFormat, Rgb, RgbImage, RgbaImage};
use std::io::Cursor;

const SMALL: &str = ".#./..# 0,0 1,2";

pub fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn grey(light: u8, dark: u8) -> GrayImage {
    GrayImage::from_raw(3, 2, vec![light, dark, light, light, light, dark]).unwrap()
}

fn warnings(file: &[u8]) -> String {
    read(file, "").unwrap().warnings.concat()
}

#[test]
fn dark_is_a_wall_at_any_depth() {
    let plain = DynamicImage::from(grey(255, 0));
    // Black all over, and clear where it is open.
    let clear = RgbaImage::from_fn(3, 2, |x, y| [0, 0, 0, grey(0, 255)[(x, y)][0]].into());
    for file in [
        png(plain.to_luma16()),
        png(plain.to_rgba16()),
        png(plain.to_rgb8()),
        png(clear),
        png(grey(200, 90)),
        png(grey(255, 180)),
        b"P1\n# a maze\n3 2\n010\n001\n".into(),
        b"P2 3 2 1\n1 0 1\n1 1 0\n".into(),
        b"P4\n3 2\n\x40\x20".into(),
        b"P5\n3 2\n15\n\x0f\x00\x0f\x0f\x0f\x00".into(),
    ] {
        assert_eq!(read(&file, "").map(sketch).as_deref(), Ok(SMALL), "{}", file.escape_ascii());
    }
    assert_eq!(read(png(grey(0, 255)), "--open 1").map(sketch).as_deref(), Ok(SMALL));
}

#[test]
fn greys_get_a_warning_with_the_threshold() {
    assert!(!warnings(&png(grey(255, 0))).contains("threshold"));
    assert!(warnings(&png(grey(200, 90))).contains("below 128 of 255"));
    let greys = b"P2 3 2 255 255 150 255 200 255 0\n";
    assert_eq!(read(greys, "--threshold 151").map(sketch).as_deref(), Ok(SMALL));
    assert_eq!(read(greys, "--threshold 150").map(sketch).as_deref(), Ok(".../..# 0,0 1,2"));
    assert!(warnings(&png(grey(255, 181))).contains("below 219 of 255"));
}

#[test]
fn a_scaled_picture_keeps_its_ends_and_is_told_so() {
    let colours = [[[255, 0, 0], [0; 3]], [[255; 3], [0, 128, 0]]];
    let file = png(RgbImage::from_fn(4, 4, |x, y| Rgb(colours[y as usize / 2][x as usize / 2])));
    assert_eq!(read(&file, "").map(sketch).as_deref(), Ok("..##/..##/..../.... 2,2 0,0"));
    assert!(warnings(&file).contains("squares of 2x2 pixels"));
    let line = RgbImage::from_fn(3, 2, |_, y| Rgb([[255; 3], [255, 0, 0]][y as usize]));
    assert!(warnings(&png(line)).contains("3 scattered red pixels mark no end"));
}

#[test]
fn a_picture_that_is_too_large_or_cut_short_is_refused() {
    let error = |file: &[u8]| read(file, "").map(sketch).unwrap_err();
    assert!(error(b"P4\n20000 30000\n").contains("30000x20000 is too large"));
    assert!(!error(b"P1\n3 2\n010\n").is_empty());
    assert!(!error(&png(grey(255, 0))[..45]).is_empty());
}
