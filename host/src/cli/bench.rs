//! `cellchess bench`: a fixed amount of search, to compare builds and devices by.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cellchess::device::DeviceChoice;
use cellchess::engine::{BENCH_DEPTH, Cost, Limits, MAX_DEPTH, Policy, bench_positions};
use cellchess_formats::Records;
use cellchess_rules::{Game, Position};
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;
use super::input::Input;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to search each position to
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,

    /// Search each for this projected time on a board instead
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    board_ms: Option<u32>,

    /// Other numbers for the search, as in "razoring=300 aspiration=16"
    #[arg(long, value_name = "TEXT")]
    policy: Option<String>,

    /// Other positions: EPD, one FEN a line, or PGN (each game's last); - is standard input
    #[arg(long)]
    file: Option<PathBuf>,
}

type Positions = Box<dyn Iterator<Item = anyhow::Result<Position>>>;

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let game = global.game();
    let positions = match &args.file {
        Some(path) => read(path, game)?,
        None => Box::new(bench_positions(&game).into_iter().map(Ok)),
    };
    // Its count is a signature of the build, so it does not wait on what is plugged in.
    let mut engine = match global.device {
        DeviceChoice::Auto => global.open(&DeviceChoice::Twin, &global.game())?,
        _ => global.open_engine()?,
    };
    engine.set_policy(Policy::parse(&args.policy.unwrap_or_default()).map_err(bad_input)?);
    let limits = match args.board_ms {
        Some(ms) => Limits::default().board_time(Duration::from_millis(ms.into())),
        None => Limits::default().depth(args.depth),
    };
    let (stop, mut least_depth) = (AtomicBool::new(false), MAX_DEPTH);
    let (mut total, mut elapsed, mut count) = (Cost::default(), Duration::ZERO, 0);

    if !global.json {
        say!("position       nodes     jobs        cycles  a node    board ms")?;
    }
    for position in positions {
        let position = position?;
        engine.new_game()?;
        let analysis = engine.search(&position, &[], &limits, &stop, |_| {})?;
        total += analysis.cost;
        elapsed += analysis.elapsed;
        count += 1;
        least_depth = least_depth.min(analysis.depth);
        if !global.json {
            say!("{}", row(&count.to_string(), &analysis.cost))?;
        }
    }

    if count == 0 {
        return Err(bad_input("the file holds no position"));
    }
    let ms = 1000.0 * elapsed.as_secs_f64();
    let depth = args.board_ms.map_or(args.depth, |_| least_depth);
    let busy = engine.busy_share(&total);
    if global.json {
        return say!(
            "{}",
            json!({
                "positions": count,
                "depth": depth,
                "cores": engine.device().cores(),
                "nodes": total.nodes(),
                "fabric_nodes": total.fabric_nodes,
                "jobs": total.jobs,
                "cycles": total.cycles,
                "cycles_per_node": cycles_per_node(&total),
                "board_ms": total.board_ms(),
                "busy": busy,
                "ms": ms,
            })
        );
    }
    let per_second = |ms: f64| 1000.0 * total.nodes() as f64 / ms.max(1e-3);
    say!("{}\n", row("all", &total))?;
    say!("Depth {depth} took {ms:.0} ms on this device.")?;
    say!(
        "Projected for the ULX3S, link included: {:.0} ms, at {:.0} nodes/s, with the cores {:.0}% busy.",
        total.board_ms(),
        per_second(total.board_ms()),
        100.0 * busy
    )?;
    say!("{} nodes {:.0} nps", total.nodes(), per_second(ms))
}

/// A total with a record left out would mislead, so a bad one ends the run.
fn read(path: &Path, game: Arc<Game>) -> anyhow::Result<Positions> {
    let Input {
        bytes,
        name,
        named_pgn,
        ..
    } = Input::open(path)?;
    let records = Records::new(bytes, game, named_pgn);
    Ok(Box::new(records.map(move |record| match record {
        Ok(record) => Ok(record.position),
        Err(fault) => Err(bad_input(format!("{name}, {fault}"))),
    })))
}

fn row(name: &str, cost: &Cost) -> String {
    format!(
        "{name:>8} {:>11} {:>8} {:>13} {:>7.2} {:>11.1}",
        cost.nodes(),
        cost.jobs,
        cost.cycles,
        cycles_per_node(cost),
        cost.board_ms()
    )
}

/// The host's few nodes cost no cycles, so they do not count.
fn cycles_per_node(cost: &Cost) -> f64 {
    cost.cycles as f64 / cost.fabric_nodes.max(1) as f64
}
