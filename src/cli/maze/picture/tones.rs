//! Which of a picture's pixels are spots that mark the ends, and which are dark. A picture with a
//! third tone or colour, which could be walls or open cells, is refused.

use super::pixels::Pixels;
use super::shade::{Relief, Shade};
use anyhow::{Result, bail, ensure};
use std::ops::Range;

/// Tints that differ by more are two colours. JPEG's noise spans less.
const OTHER_TINT: i32 = 96;
/// A picture with more brightnesses than this is noisy or blurred.
const CLEAN_LEVELS: usize = 4;
/// Noise leaves no more than one stray pixel for this many dark ones.
const DARK_PER_STRAY: u64 = 50;

/// The pixels of one hue: green, red or any other.
#[derive(Clone)]
struct Patch {
    /// How many have each brightness.
    counts: [u64; 256],
    /// The least column and row, and the greatest.
    first: [u32; 2],
    last: [u32; 2],
    has_colour: bool,
}

impl Patch {
    /// If the pixels are one small dot, square or arrow, the brightness from which they belong to
    /// it. Darker ones are walls, into which JPEG has spread the colour.
    fn spot(&self, picture: &Pixels) -> Option<u8> {
        let (count, typical) = (self.counts.iter().sum::<u64>(), median(&self.counts, 0..256)?);
        let [width, height] = [0, 1].map(|axis| u64::from(self.last[axis] - self.first[axis] + 1));
        let is_small = 4 * width * height <= u64::from(picture.width) * u64::from(picture.height);
        let is_compact = 3 * count > width.max(height).pow(2);
        (count == 1 || is_small && is_compact).then_some(typical / 3 * 2)
    }
}

pub struct Tones<'a> {
    picture: &'a Pixels<'a>,
    /// For green and for red, what [`Patch::spot`] gave.
    spots: [Option<u8>; 2],
    /// A pixel is dark below this brightness.
    pub threshold: u8,
    /// Brightnesses that are neither the walls' nor the floor's. Empty if the user set a threshold.
    middle: Range<u8>,
}

impl<'a> Tones<'a> {
    pub fn of(picture: &'a Pixels<'a>, chosen: Option<u8>) -> Result<Self> {
        let empty =
            Patch { counts: [0; 256], first: [u32::MAX; 2], last: [0; 2], has_colour: false };
        let (mut patches, mut opacities) = (vec![empty; 3], [false; 2]);
        for y in 0..picture.height {
            for (run, pixel) in picture.runs(y) {
                let Shade { brightness, tint, end } = Shade::of(pixel);
                let patch = &mut patches[end.unwrap_or(2)];
                patch.counts[usize::from(brightness)] += run.len() as u64;
                patch.first = [patch.first[0].min(run.start), patch.first[1].min(y)];
                patch.last = [patch.last[0].max(run.end - 1), y];
                patch.has_colour |= tint != [0; 2];
                opacities[usize::from(pixel[3] / 128)] = true;
            }
        }
        let spots = [0, 1].map(|end| patches[end].spot(picture));
        let mut tones = Self { picture, spots, threshold: chosen.unwrap_or(128), middle: 0..0 };
        if chosen.is_some() {
            return Ok(tones);
        }

        let rest =
            || (0..3).filter(|&hue| hue == 2 || spots[hue].is_none()).map(|hue| &patches[hue]);
        let counts = std::array::from_fn(|level| rest().map(|patch| patch.counts[level]).sum());
        let levels = Vec::from_iter((0..256).filter(|&level| counts[level] > 0));
        let [darkest, .., lightest] = levels[..] else {
            ensure!(
                levels != [255] || opacities != [true; 2],
                "the picture has only white and clear pixels: save it on a dark background"
            );
            return Ok(tones);
        };
        let split = darkest.midpoint(lightest) + 1;
        let [wall, floor] = [0..split, split..256].map(|it| median(&counts, it).unwrap_or(0));
        let quarter = (floor - wall) / 4;
        (tones.threshold, tones.middle) =
            (wall.midpoint(floor) + 1, wall + quarter + 1..floor - quarter);

        let count = |levels: Range<u8>| levels.map(|it| counts[usize::from(it)]).sum::<u64>();
        let strays = if levels.len() > CLEAN_LEVELS {
            count(0..tones.threshold) / DARK_PER_STRAY
        } else {
            0
        };
        if rest().any(|patch| patch.has_colour) {
            tones.refuse_second_colour(wall)?;
        }
        if count(tones.middle.clone()) > strays {
            tones.refuse_third_tone(strays as usize)?;
        }
        Ok(tones)
    }

    /// The end whose spot a pixel belongs to.
    pub fn spot(&self, shade: Shade) -> Option<usize> {
        shade.end.filter(|&end| self.spots[end].is_some_and(|least| shade.brightness >= least))
    }

    /// A pixel of a thin wall counts even where noise has faded it, or a path would slip through.
    pub fn is_dark(&self, x: u32, y: u32, Shade { brightness, .. }: Shade) -> bool {
        brightness < self.threshold
            || brightness < self.middle.end && Relief::at(self.picture, x, y) == Relief::Line
    }

    /// Each with its row. Those that have the hue of a spot are left out.
    fn runs(&self) -> impl Iterator<Item = (u32, Range<u32>, Shade)> {
        let row = |y| self.picture.runs(y).map(move |(run, pixel)| (y, run, Shade::of(pixel)));
        let all = (0..self.picture.height).flat_map(row);
        all.filter(|(.., shade)| shade.end.is_none_or(|end| self.spots[end].is_none()))
    }

    /// A route that is drawn in red or blue is dark too.
    fn refuse_second_colour(&self, wall: u8) -> Result<()> {
        let dark = || self.runs().filter(|(.., shade)| shade.brightness < self.threshold);
        let add = |(count, sums): (i64, [i64; 2]), (_, run, shade): (_, Range<u32>, Shade)| {
            let len = run.len() as i64;
            (count + len, [0, 1].map(|axis| sums[axis] + len * i64::from(shade.tint[axis])))
        };
        let (count, sums) = dark().fold((0, [0; 2]), add);
        let mean = sums.map(|sum| (sum / count.max(1)) as i32);
        let distance = |[a, b]: [i32; 2]| (a - mean[0]).abs().max((b - mean[1]).abs());
        // The stronger a colour is, the more JPEG fades it at the edges.
        let most = OTHER_TINT + distance([0; 2]) / 4;
        match dark().max_by_key(|(.., shade)| distance(shade.tint)) {
            Some((y, Range { start: x, .. }, shade)) if distance(shade.tint) > most => bail!(
                "the dark pixels have two colours, as at {y},{x}. If only the darker is walls, as \
                 beside a route that is drawn in, add --threshold {}. If both are, --threshold {}",
                wall.midpoint(shade.brightness) + 1,
                self.threshold
            ),
            _ => Ok(()),
        }
    }

    fn refuse_third_tone(&self, strays: usize) -> Result<()> {
        let middle = self.runs().filter(|(.., shade)| self.middle.contains(&shade.brightness));
        let pixels = middle.flat_map(|(y, run, shade)| run.map(move |x| (x, y, shade.brightness)));
        let is_doubtful =
            |&(x, y, brightness): &(u32, u32, u8)| match Relief::at(self.picture, x, y) {
                Relief::Line => brightness >= self.threshold,
                Relief::Edge => false,
                Relief::Flat => true,
            };
        let Some((x, y, brightness)) = pixels.filter(is_doubtful).nth(strays) else {
            return Ok(());
        };
        bail!(
            "grey pixels such as {y},{x}, of brightness {brightness}, could be open or walls: --threshold {} \
             makes them open, and --threshold {} walls",
            self.middle.start,
            self.middle.end
        )
    }
}

/// Of the pixels whose brightness is among these `levels`. `None` if there are none.
fn median(counts: &[u64; 256], mut levels: Range<usize>) -> Option<u8> {
    let (all, mut below) = (counts[levels.clone()].iter().sum::<u64>(), 0);
    let is_past_half = |&level: &usize| {
        below += counts[level];
        2 * below > all
    };
    levels.find(is_past_half).map(|level| level as u8)
}
