//! Checks the model behind `board_ms` against the ULX3S's RTL: `make check-board-ms`.
//!
//! The engine searches on the simulated top level, through its UART, and the cycles that pass
//! are the time that the model should have given. Both take USB's round trip to be 1 ms and
//! the host to take no time, so those two assumptions are not put to the test.

#[allow(dead_code)]
mod pins;

use cellchess_protocol::Size;
use std::sync::{Arc, atomic::AtomicBool};

use anyhow::Context;
use cellchess::device::Evaluator;
use cellchess::engine::{BENCH_POSITIONS, Engine, Limits};
use cellchess_boards::{Board, Configuration};
use cellchess_protocol::timing::{MILLISECOND, Timing};
use cellchess_rules::{Game, Position};
use cellchess_sim::verilator::Verilator;
use clap::Parser;

use pins::{Pins, on_circuit_board};

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 8)]
    cores: usize,
    /// The size of each search
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// How many of the bench's positions to search
    #[arg(long, default_value_t = 1)]
    positions: usize,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    // A network would take this simulation minutes to load, and the model is the same for both.
    let fabric = Configuration {
        size: Size::new(args.cores, Evaluator::Terms),
        clock_hz: Timing::ULX3S.clock_hz,
    };
    let verilog = on_circuit_board(&Board::standard().sources(fabric)?.verilog, fabric.clock_hz);
    let verilator = Verilator::find().context("Verilator is not installed")?;
    // Compiling several cores with optimisation takes longer than it saves here.
    let verilator = verilator.flatten(false).optimise(false);
    let model = verilator.build(&verilog, "circuit_board", &mut |step| eprintln!("{step}"))?;
    let pins = Pins::new(&model, fabric.clock_hz, 1.0, MILLISECOND / 2);
    let mut engine = Engine::new(pins.connect());
    let (game, never) = (Arc::new(Game::chess()), AtomicBool::new(false));

    println!("position  depth    nodes   jobs  model ms    RTL ms   error");
    for (number, fen) in (1..).zip(BENCH_POSITIONS).take(args.positions) {
        let position = Position::from_fen(&game, fen)?;
        // The model leaves out loading and emptying the tables, so both are done beforehand.
        engine.evaluate(&position)?;
        engine.new_game()?;
        let started = pins.wiring().now;
        let limits = Limits::default().nodes(args.nodes);
        let analysis = engine.search(&position, &[], &limits, &never, |_| {})?;
        let rtl_ms = (pins.wiring().now - started) as f64 / MILLISECOND as f64;

        let (cost, model_ms) = (analysis.cost, analysis.cost.board_ms());
        println!(
            "{number:8} {:6} {:8} {:6} {model_ms:9.2} {rtl_ms:9.2} {:+6.1}%",
            analysis.depth,
            cost.nodes(),
            cost.jobs,
            100.0 * (model_ms / rtl_ms - 1.0)
        );
    }
    Ok(())
}
