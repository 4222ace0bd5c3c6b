//! `ringmaze size`: the ring that one maze needs.

mod chart;

use crate::output::{count, json, screen};
use crate::query::{Query, note_walls};
use anyhow::Result;
use ringmaze::{Cell, Error, Grid, Layer, Order, Sizing};
use serde::{Serialize, Serializer};
use std::io::Write;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    query: Query,
    /// The order in which to try down, up, right and left
    #[arg(long, default_value_t = Order::DURL)]
    order: Order,
    /// Print peak, widest_layer, layer_widths, found and widest_loses_path as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    peak: u32,
    widest_layer: u32,
    #[serde(serialize_with = "widths")]
    layer_widths: &'a [Layer],
    found: bool,
    widest_loses_path: bool,
}

fn widths<S: Serializer>(layers: &[Layer], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(layers.iter().map(|layer| layer.width))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let memory = &mut Vec::new();
    let (mut grid, start, goal) = args.query.load(memory)?;
    let (sizing, layers) = measure(&mut grid, start, goal, args.order)?;
    let Sizing { peak, widest_layer, found, widest_loses_path, .. } = sizing;
    if args.json {
        json(out, &Report { peak, widest_layer, layer_widths: &layers, found, widest_loses_path })?;
        return Ok(ExitCode::SUCCESS);
    }

    writeln!(
        out,
        "This maze needs MAX_LEN {peak}, from {start} to {goal} in the order {}.",
        args.order
    )?;
    writeln!(out, "A ring that keeps a spare slot in place of a counter needs {}.", peak + 1)?;
    let enough = if peak <= widest_layer { "would have been enough" } else { "is not enough" };
    writeln!(out, "The widest layer has {}, which {enough}.", count(widest_layer, "cell"))?;
    let outcome = if !found {
        "has no path to lose: the goal cannot be reached"
    } else if widest_loses_path {
        "loses the path"
    } else if peak > widest_layer {
        "drops cells, but still finds a path"
    } else {
        "finds the path"
    };
    writeln!(out, "A ring of {} {outcome}.", count(widest_layer, "slot"))?;
    note_walls(&grid, start, goal, out)?;
    writeln!(out)?;
    chart::draw(&layers, screen(), out)?;
    Ok(ExitCode::SUCCESS)
}

/// Starts with a queue that suits most mazes, as one that suits all takes 8 bytes a cell.
fn measure(
    grid: &mut Grid,
    start: Cell,
    goal: Cell,
    order: Order,
) -> Result<(Sizing, Vec<Layer>), Error> {
    let cells = grid.rows() as usize * grid.cols() as usize;
    let mut slots = cells / 64 + 64;
    loop {
        let (mut queue, mut layers) = (vec![Cell::default(); slots], Vec::new());
        match grid.size_queue(start, Some(goal), order, &mut queue, |layer| layers.push(layer)) {
            Err(Error::Buffer) => slots *= 4,
            sizing => return Ok((sizing?, layers)),
        }
    }
}
