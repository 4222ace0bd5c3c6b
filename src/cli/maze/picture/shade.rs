//! A pixel as it looks on white paper.

use super::pixels::Pixels;

#[derive(Clone, Copy)]
pub struct Shade {
    pub brightness: u8,
    /// How much more red it has than green, and how much more blue. Both are 0 for a grey.
    pub tint: [i32; 2],
    /// The end that its colour would mark: 0 for green and 1 for red.
    pub end: Option<usize>,
}

impl Shade {
    #[inline]
    pub fn of([red, green, blue, alpha]: [u8; 4]) -> Self {
        let on_white = |light: u8| 255 - i32::from(255 - light) * i32::from(alpha) / 255;
        let [red, green, blue] = [red, green, blue].map(on_white);
        let stands_out = |main: i32, others: i32| main >= 96 && 3 * others < 2 * main;
        let hues = [stands_out(green, red.max(blue)), stands_out(red, green.max(blue))];
        Self {
            brightness: ((299 * red + 587 * green + 114 * blue) / 1000) as u8,
            tint: [red - green, blue - green],
            end: hues.iter().position(|&is_hue| is_hue),
        }
    }
}

/// How a pixel's brightness lies among its neighbours'.
#[derive(PartialEq)]
pub enum Relief {
    /// Lighter on both sides but not ahead or behind, as in the middle of a thin wall.
    Line,
    /// Darker on one side and lighter on the other, as scaling and JPEG leave the edge of a wall.
    Edge,
    Flat,
}

impl Relief {
    pub fn at(picture: &Pixels, x: u32, y: u32) -> Self {
        /// Pixels that differ by less brightness are of one tone.
        const NOISE: u8 = 16;
        let brightness = |right: i32, down: i32| {
            let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
            let is_inside = x < picture.width && y < picture.height;
            if is_inside { Shade::of(picture.get(x, y)).brightness } else { u8::MAX }
        };
        let own = brightness(0, 0);
        let across = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(right, down)| {
            let [a, b] = [brightness(right, down), brightness(-right, -down)];
            [a.min(b), a.max(b)]
        });
        let is_line = |[darker, lighter]: [u8; 2], [_, along]: [u8; 2]| {
            darker >= own && lighter - own >= NOISE && along.saturating_sub(own) < 2 * NOISE
        };
        if is_line(across[0], across[1]) || is_line(across[1], across[0]) {
            Self::Line
        } else if across
            .iter()
            .any(|&[darker, lighter]| (darker..lighter).contains(&own) && lighter - darker >= NOISE)
        {
            Self::Edge
        } else {
            Self::Flat
        }
    }
}
