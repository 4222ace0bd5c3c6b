//! A bar for each layer: its width, and how long the queue grew while it was being queued.

use ringmaze::Layer;
use std::io::{self, Write};

const TALLEST: usize = 10;
/// The lines of the report that are not bars, with room for some to wrap, and the prompt after it.
const OTHER_LINES: usize = 14;

/// With more layers than columns, a bar shows the largest values among those that it stands for.
pub fn draw(
    layers: &[Layer],
    (rows, cols): (usize, usize),
    out: &mut impl Write,
) -> io::Result<()> {
    let top = layers.iter().map(|layer| layer.width.max(layer.peak)).fold(1, u32::max) as usize;
    let height = rows.saturating_sub(OTHER_LINES).clamp(1, TALLEST).min(top);
    let margin = top.to_string().len();
    let room = cols.saturating_sub(margin + 2).max(1);
    let largest = |group: &[Layer]| -> [usize; 2] {
        let larger =
            |[width, peak]: [u32; 2], layer: &Layer| [width.max(layer.width), peak.max(layer.peak)];
        group.iter().fold([0; 2], larger).map(|cells| cells as usize)
    };
    let bars: Vec<[usize; 2]> = layers.chunks(layers.len().div_ceil(room)).map(largest).collect();
    let thickness = (room / bars.len()).min(3);

    for level in (1..=height).rev() {
        let cells = (top * level).div_ceil(height);
        let glyph = |&[width, peak]: &[usize; 2]| -> String {
            let glyph = match (width >= cells, peak >= cells) {
                (true, true) => "#",
                (false, true) => "+",
                (true, false) => ".",
                (false, false) => " ",
            };
            glyph.repeat(thickness)
        };
        let line: String = bars.iter().map(glyph).collect();
        writeln!(out, "{cells:margin$} |{}", line.trim_end())?;
    }
    writeln!(out, "{:margin$} +{}", "", "-".repeat(bars.len() * thickness))?;
    writeln!(out, "{:margin$}  0 to {} steps from the start", "", layers.len() - 1)?;
    writeln!(out, "# layer width, + queue beyond it")?;
    if layers.iter().any(|layer| layer.peak < layer.width) {
        writeln!(out, ". not queued before the goal")?;
    }
    Ok(())
}
