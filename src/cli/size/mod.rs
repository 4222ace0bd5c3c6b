//! `ringmaze size`: the ring that one maze needs.

mod chart;

use crate::maze::{Ends, Wanted, no_room, places, zeroed};
use crate::output::{count, json, screen};
use crate::query::{Query, Source, walled_ends};
use anyhow::{Result, ensure};
use ringmaze::internal::size_search;
use ringmaze::{Cell, Error, Grid, Layer, Order, Rules, Sizing};
use serde::{Serialize, Serializer};
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    query: Query,
    /// The order in which to try down, up, right and left [default: DURL]
    #[arg(long)]
    order: Option<Order>,
    /// Size the whole flood from all the goals, as a micromouse does it
    #[arg(long, conflicts_with = "no_goal")]
    from_goals: bool,
    /// Size the whole flood from the start or starts
    #[arg(long)]
    no_goal: bool,
    /// Print array, array_line, peak, widest_layer, layer_widths, found and widest_loses_path as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    peak: u32,
    widest_layer: u32,
    #[serde(serialize_with = "widths")]
    layer_widths: &'a [Layer],
    found: bool,
    widest_loses_path: bool,
    #[serde(flatten)]
    source: Source,
}

fn widths<S: Serializer>(layers: &[Layer], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(layers.iter().map(|layer| layer.width))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let wanted = match (args.from_goals, args.no_goal) {
        (true, _) => Wanted::Goals,
        (_, true) => Wanted::Starts,
        _ => Wanted::Both,
    };
    let (maze, order) = (args.query.read(wanted)?, args.order.unwrap_or(Order::DURL));
    if maze.is_c_program() && args.order.is_none() {
        _ = writeln!(
            io::stderr(),
            "ringmaze: the order {order} is assumed; `ringmaze check` finds the program's own"
        );
    }
    let (source, memory) = (Source::of(&maze), &mut Vec::new());
    let (mut grid, mut ends) = maze.load(Rules::NONE, memory)?;
    ends.goals.sort_unstable_by_key(reading_order);
    let (sources, goals) =
        if args.from_goals { (&ends.goals, &[][..]) } else { (&ends.starts, &ends.goals[..]) };
    let (sizing, layers) = measure(&mut grid, sources, goals, order)?;
    let Sizing { peak, widest_layer, found, widest_loses_path, .. } = sizing;
    let no_path = (!found && !goals.is_empty()).then(|| no_path(&grid, &ends, &layers));
    if args.json {
        if let Some(no_path) = no_path {
            _ = writeln!(io::stderr(), "ringmaze: warning: {no_path}");
        }
        let layer_widths = &layers;
        json(out, &Answer { peak, widest_layer, layer_widths, found, widest_loses_path, source })?;
        return Ok(ExitCode::SUCCESS);
    }

    write!(out, "{}", source.lead())?;
    no_path.iter().try_for_each(|no_path| writeln!(out, "{no_path}"))?;
    let route = match goals {
        [] => format!("to flood it from {}", places(sources)),
        _ => format!("from {} to {}", places(sources), places(goals)),
    };
    writeln!(out, "This maze needs MAX_LEN {peak}, {route} in the order {order}.")?;
    describe(sizing, !goals.is_empty(), out)?;
    walled_ends(&grid, &ends).iter().try_for_each(|note| writeln!(out, "{note}"))?;
    writeln!(out)?;
    chart::draw(&layers, screen(), out)?;
    Ok(ExitCode::SUCCESS)
}

fn reading_order(cell: &Cell) -> (u32, u32) {
    (cell.row, cell.col)
}

/// That there is no path, and why.
fn no_path(grid: &Grid, ends: &Ends, layers: &[Layer]) -> String {
    let reached: u64 = layers.iter().map(|layer| u64::from(layer.width)).sum();
    let is_open = |cells: &[Cell]| cells.iter().any(|&cell| grid.is_open(cell));
    let why = match (is_open(&ends.starts), is_open(&ends.goals)) {
        (false, false) => "both ends are walls".to_owned(),
        (true, false) => "the goal is a wall".to_owned(),
        (false, true) => "the start is a wall".to_owned(),
        (true, true) => {
            format!("the start is shut in, and reaches only {}", count(reached, "cell"))
        }
    };
    format!("There is no path from {} to {}: {why}.", places(&ends.starts), places(&ends.goals))
}

fn describe(sizing: Sizing, has_goal: bool, out: &mut impl Write) -> io::Result<()> {
    let Sizing { peak, widest_layer, found, widest_loses_path, .. } = sizing;
    writeln!(out, "A ring that keeps a spare slot in place of a counter needs {}.", peak + 1)?;
    let enough = if peak <= widest_layer { "would have been enough" } else { "is not enough" };
    writeln!(out, "The widest layer has {}, which {enough}.", count(widest_layer, "cell"))?;
    let outcome = if !has_goal {
        return Ok(());
    } else if !found {
        "has no path to lose: the goal cannot be reached"
    } else if widest_loses_path {
        "loses the path"
    } else if peak > widest_layer {
        "drops cells, but still finds a path"
    } else {
        "finds the path"
    };
    writeln!(out, "A ring of {} {outcome}.", count(widest_layer, "slot"))
}

/// Starts with a queue that suits most mazes, as one that suits all takes 8 bytes a cell.
/// `goals` are in reading order.
fn measure(
    grid: &mut Grid,
    sources: &[Cell],
    goals: &[Cell],
    order: Order,
) -> Result<(Sizing, Vec<Layer>)> {
    let size = (grid.rows(), grid.cols());
    let is_goal =
        |cell: Cell| goals.binary_search_by_key(&reading_order(&cell), reading_order).is_ok();
    let mut slots = size.0 as usize * size.1 as usize / 64 + 64;
    loop {
        let (mut queue, mut layers, mut has_room) = (zeroed(slots, size)?, Vec::new(), true);
        let keep = |layer: Layer| {
            has_room = has_room && layers.try_reserve(1).is_ok();
            layers.extend(has_room.then_some(layer));
        };
        let sizing = size_search(grid, sources, is_goal, order, &mut queue, keep);
        ensure!(has_room, no_room(size));
        match sizing {
            Err(Error::Buffer) => slots *= 4,
            sizing => return Ok((sizing?, layers)),
        }
    }
}
