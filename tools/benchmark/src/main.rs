//! Compares the speeds of the twin, the RTL and other programs in one run. `make bench` runs it.
//!
//! An argument gives the projected board another number of cores.

mod cozy;
mod fabric;
mod naive;
mod row;
mod stockfish;

use std::sync::Arc;

use anyhow::Context;
use cellchess::engine::BENCH_POSITIONS;
use cellchess_boards::Board;
use cellchess_rules::{Game, Position};

use row::{DEEP, SHALLOW};

fn main() -> anyhow::Result<()> {
    let cores = match std::env::args().nth(1) {
        Some(text) => text
            .parse()
            .context("the one argument is a number of cores")?,
        None => Board::standard().builds[0].fabric.size.searches,
    };
    let chess = Arc::new(Game::chess());
    let start = Position::start(&chess);
    let positions = BENCH_POSITIONS.map(|fen| Position::from_fen(&chess, fen));
    let positions = positions.into_iter().collect::<Result<Vec<_>, _>>()?;
    // What may be missing comes first, so that it fails before the long runs.
    let stockfish = stockfish::measure(&positions)?;
    let rtl = fabric::rtl(&positions, &start)?;

    println!("| | Search nodes/s | Depth {SHALLOW} | Depth {DEEP} | Perft leaves/s |");
    println!("|---|--:|--:|--:|--:|");
    println!("{rtl}");
    println!("{}", naive::measure(&positions, &start)?);
    let [twin, one_core] = fabric::twin(1, &positions, &start)?;
    println!("{twin}\n{stockfish}");
    for bulk in [false, true] {
        println!("{}", cozy::measure(bulk)?);
    }
    println!("{one_core}");
    let [_, all_cores] = fabric::twin(cores, &positions, &start)?;
    println!("{all_cores}");
    Ok(())
}
