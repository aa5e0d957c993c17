//! `cellchess bench`: a fixed amount of search, to compare builds and devices by.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cellchess::engine::{BENCH_DEPTH, BENCH_POSITIONS, Cost, Engine, Limits, MAX_DEPTH};
use cellchess_rules::Position;
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to search each position to
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let game = global.game();
    let positions = BENCH_POSITIONS.map(|fen| Position::from_fen(&game, fen));
    let mut engine = Engine::new(global.open_device()?);
    let (limits, stop) = (Limits::default().depth(args.depth), AtomicBool::new(false));
    let (mut total, mut elapsed, mut count) = (Cost::default(), Duration::ZERO, 0);

    if !global.json {
        say!("position       nodes     jobs        cycles  a node    board ms")?;
    }
    for position in positions {
        let position = position.map_err(bad_input)?;
        engine.new_game()?;
        let analysis = engine.search(&position, &[], &limits, &stop, |_| {})?;
        total += analysis.cost;
        elapsed += analysis.elapsed;
        count += 1;
        if !global.json {
            say!("{}", row(&count.to_string(), &analysis.cost))?;
        }
    }

    let ms = 1000.0 * elapsed.as_secs_f64();
    if global.json {
        return say!(
            "{}",
            json!({
                "positions": count,
                "depth": args.depth,
                "cores": engine.device().cores(),
                "nodes": total.nodes(),
                "fabric_nodes": total.fabric_nodes,
                "jobs": total.jobs,
                "cycles": total.cycles,
                "cycles_per_node": cycles_per_node(&total),
                "board_ms": total.board_ms(),
                "ms": ms,
            })
        );
    }
    let per_second = |ms: f64| 1000.0 * total.nodes() as f64 / ms.max(1e-3);
    say!("{}\n", row("all", &total))?;
    say!(
        "Depth {} took {ms:.0} ms on this device, at {:.0} nodes/s.",
        args.depth,
        per_second(ms)
    )?;
    say!(
        "Projected for the ULX3S, link included: {:.0} ms, at {:.0} nodes/s.",
        total.board_ms(),
        per_second(total.board_ms())
    )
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
