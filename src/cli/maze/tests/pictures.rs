//! Pictures of every format, depth and colour.

use super::{SMALL, read, sketch};
use fastrand::Rng;
use image::ImageFormat::{self, Bmp, Gif, Jpeg, Png};
use image::{DynamicImage, GrayImage, Rgb, RgbImage, RgbaImage};
use ringmaze::Rules;
use std::io::Cursor;
use std::ops::Range;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const GREEN: [u8; 3] = [0, 160, 0];
const RED: [u8; 3] = [255, 0, 0];

pub fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    saved(picture, Png)
}

fn grey(light: u8, dark: u8) -> GrayImage {
    GrayImage::from_raw(3, 2, vec![light, dark, light, light, light, dark]).unwrap()
}

fn paint(picture: &mut RgbImage, rows: Range<u32>, cols: Range<u32>, colour: [u8; 3]) {
    rows.for_each(|y| cols.clone().for_each(|x| picture.put_pixel(x, y, Rgb(colour))));
}

/// A box of 40x40 in a `margin`, with a gap at the top and one at the bottom. Both are on the left,
/// and a wall from the left stands between them, so the way round the outside is the shorter.
fn walled(margin: u32, thickness: u32, ink: [u8; 3]) -> RgbImage {
    let mut picture = RgbImage::from_pixel(40 + 2 * margin, 40 + 2 * margin, Rgb(WHITE));
    let mut fill = |rows: Range<u32>, cols: Range<u32>, colour| {
        let [rows, cols] = [rows, cols].map(|it| it.start + margin..it.end + margin);
        paint(&mut picture, rows, cols, colour);
    };
    fill(0..40, 0..40, ink);
    fill(thickness..40 - thickness, thickness..40 - thickness, WHITE);
    fill(0..40, 6..14, WHITE);
    fill(20..20 + thickness, 0..30, ink);
    picture
}

/// From 0,6 of that box to 39,6, round the end of the wall at column 30.
const THROUGH: usize = 39 + 2 * 24;

/// The steps, the start and the goal.
fn solved(file: impl AsRef<[u8]>, flags: &str) -> Result<(Option<usize>, String), String> {
    let memory = &mut Vec::new();
    let (mut grid, ends) = read(file, flags)?.load(Rules::NONE, memory).unwrap();
    let steps = ends.shortest_path(&mut grid).unwrap().map(|path| path.len() - 1);
    Ok((steps, format!("{} {}", ends.starts[0], ends.goals[0])))
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, phrase: &str) {
    let result = solved(file, "");
    assert!(result.as_ref().is_err_and(|error| error.contains(phrase)), "{result:?}");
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
        png(clear.clone()),
        saved(clear, Gif),
        saved(grey(255, 0), Bmp),
        saved(grey(255, 0), Jpeg),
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
    assert_eq!(read("BMW tour\n010\n001\n", "").map(sketch).as_deref(), Ok(SMALL));
}

#[test]
fn a_walled_maze_in_a_margin_is_solved_from_gap_to_gap() {
    let rng = &mut Rng::with_seed(25);
    for format in [Png, Bmp, Gif, Jpeg].repeat(8) {
        let (margin, thickness) = (rng.u32(..12), rng.u32(1..6));
        let ink = rng.choice([BLACK, [0, 0, 128], [110; 3], [150, 30, 30]]).unwrap();
        let ends = format!("{margin},{0} {1},{0}", margin + 6, margin + 39);
        let found = solved(saved(walled(margin, thickness, ink), format), "");
        assert_eq!(found, Ok((Some(THROUGH), ends)), "{format:?} {thickness} {ink:?}");
    }
}

#[test]
fn the_outer_wall_is_found_past_a_caption_and_notched_corners() {
    let mut picture = walled(8, 4, BLACK);
    (0..8).for_each(|letter| paint(&mut picture, 1..6, 7 * letter..7 * letter + 5, BLACK));
    assert_eq!(solved(png(picture.clone()), ""), Ok((Some(THROUGH), "8,14 47,14".into())));
    paint(&mut picture, 8..10, 8..10, WHITE);
    assert_eq!(solved(png(picture), ""), Ok((Some(THROUGH - 4), "10,14 45,14".into())));
}

#[test]
fn the_margin_is_outside_the_maze_unless_a_flag_puts_an_end_there() {
    let mut picture = walled(8, 2, BLACK);
    let plain = png(picture.clone());
    assert_eq!(solved(&plain, "--start 8,14 --goal 47,14").unwrap().0, Some(THROUGH));
    assert_eq!(solved(&plain, "--start 0,0 --goal 55,0").unwrap().0, Some(55));
    paint(&mut picture, 1..5, 14..18, GREEN);
    paint(&mut picture, 50..54, 14..18, RED);
    assert_eq!(solved(png(picture.clone()), ""), Ok((Some(THROUGH), "8,14 47,14".into())));
    paint(&mut picture, 12..18, 8..10, WHITE);
    assert_refused(png(picture), "have no outer wall with just two gaps");

    let mut three_gaps = walled(8, 2, BLACK);
    paint(&mut three_gaps, 12..18, 8..10, WHITE);
    let three_gaps = png(three_gaps);
    assert_refused(&three_gaps, "from 8,8 to 47,47 stand in a margin, but have no outer wall");
    assert_eq!(solved(three_gaps, "--start 8,14 --goal 47,14").unwrap().0, Some(THROUGH));
}

#[test]
fn a_frame_or_a_dark_surround_is_no_part_of_the_maze() {
    for frame in [0..1, 2..3, 0..5] {
        let mut picture = walled(8, 2, BLACK);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if frame.contains(&x.min(y).min(55 - x).min(55 - y)) {
                *pixel = Rgb(BLACK);
            }
        }
        assert_eq!(solved(png(picture), ""), Ok((Some(THROUGH), "8,14 47,14".into())));
    }
}

#[test]
fn a_path_stays_inside_an_outer_wall_of_any_shape() {
    // A diamond with two gaps on its left, and a wall from the left between them.
    let picture = |has_outer_wall: bool| {
        png(GrayImage::from_fn(61, 61, |x, y| {
            let radius = x.abs_diff(30) + y.abs_diff(30);
            let is_gap = x < 30 && (4..7).contains(&y.abs_diff(30));
            let is_outer = has_outer_wall && (24..27).contains(&radius) && !is_gap;
            let is_wall = is_outer || y == 30 && (4..50).contains(&x) || x == 40 && (y % 40) == 10;
            [if is_wall { 0 } else { 255 }].into()
        }))
    };
    let ends = "--start 25,14 --goal 35,14";
    assert_eq!(solved(picture(true), ends).unwrap().0, Some(10 + 2 * 36));
    assert_eq!(solved(picture(false), ends).unwrap().0, Some(10 + 2 * 11));
}

#[test]
fn a_solid_obstacle_is_no_outer_wall() {
    for distance in [u32::max, u32::saturating_add] {
        let picture = RgbImage::from_fn(41, 41, |x, y| match (x, y) {
            (2, 20) => Rgb(GREEN),
            (38, 20) => Rgb(RED),
            _ if distance(x.abs_diff(20), y.abs_diff(20)) < 10 => Rgb(BLACK),
            _ => Rgb(WHITE),
        });
        assert_eq!(solved(png(picture), "").unwrap().0, Some(36 + 2 * 10));
    }
}

#[test]
fn a_third_tone_or_colour_is_refused_with_a_threshold_for_each_reading() {
    for (colour, phrase) in
        [([150; 3], "could be open or walls"), (RED, "two colours"), ([0, 0, 255], "two colours")]
    {
        let mut picture = walled(8, 2, BLACK);
        paint(&mut picture, 36..39, 10..46, colour);
        let file = png(picture);
        let error = solved(&file, "").unwrap_err();
        assert!(error.contains(phrase), "{error}");
        let steps = error.split("--threshold ").skip(1).map(|advice| {
            let level = advice.split(|it: char| !it.is_ascii_digit()).next().unwrap();
            solved(&file, &format!("--threshold {level}")).unwrap().0
        });
        assert_eq!(Vec::from_iter(steps), [Some(THROUGH), None], "{error}");
    }
    let greys = b"P2 3 2 255 255 150 255 200 255 0\n";
    assert_eq!(read(greys, "--threshold 151").map(sketch).as_deref(), Ok(SMALL));
    assert_eq!(read(greys, "--threshold 150").map(sketch).as_deref(), Ok(".../..# 0,0 1,2"));
    let white = RgbaImage::from_fn(3, 2, |x, y| [255, 255, 255, grey(0, 255)[(x, y)][0]].into());
    assert_refused(png(white), "only white and clear pixels");
}

#[test]
fn a_faded_pixel_leaves_no_hole_in_a_thin_wall() {
    let mut picture = walled(8, 1, BLACK);
    for (col, level) in [(14, 20), (15, 40), (16, 160), (17, 30)] {
        picture.put_pixel(col, 28, Rgb([level; 3]));
    }
    assert_eq!(solved(png(picture), "").unwrap().0, Some(THROUGH));
}

#[test]
fn a_scaled_picture_keeps_its_ends_and_is_told_so() {
    let colours = [[RED, BLACK], [WHITE, GREEN]];
    let file = png(RgbImage::from_fn(4, 4, |x, y| Rgb(colours[y as usize / 2][x as usize / 2])));
    assert_eq!(read(&file, "").map(sketch).as_deref(), Ok("..##/..##/..../.... 2,2 0,0"));
    assert!(read(&file, "").unwrap().warnings.concat().contains("squares of 2x2 pixels"));
}

#[test]
fn a_picture_of_too_many_pixels_is_refused_by_its_header() {
    let with = |format, at: fn(&[u8]) -> usize, size: &[u8]| {
        let mut file = saved(RgbImage::new(3, 2), format);
        let at = at(&file);
        file[at..at + size.len()].copy_from_slice(size);
        file
    };
    let [cols, rows] = [20_000_u32, 30_000];
    let mut png = with(Png, |_| 16, [cols, rows].map(u32::to_be_bytes).as_flattened());
    let sum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&sum.to_be_bytes());
    let frame = |file: &[u8]| file.windows(2).position(|it| it == [0xFF, 0xC0]).unwrap() + 5;
    for file in [
        png,
        with(Bmp, |_| 18, [cols, rows].map(u32::to_le_bytes).as_flattened()),
        with(Gif, |_| 6, [cols as u16, rows as u16].map(u16::to_le_bytes).as_flattened()),
        with(Jpeg, frame, [rows as u16, cols as u16].map(u16::to_be_bytes).as_flattened()),
        b"P4\n20000 30000\n".into(),
    ] {
        assert_refused(file, "30000x20000 is too large: the limit is 2^28 pixels");
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for format in [Png, Bmp, Gif, Jpeg, ImageFormat::Pnm] {
        let file = saved(walled(8, 2, BLACK), format);
        for percent in [10, 60, 90] {
            assert_refused(
                &file[..file.len() * percent / 100],
                "the picture is damaged or cut short",
            );
        }
    }
}
