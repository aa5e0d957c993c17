//! Places and routes the second core on the ULX3S 85F, and prints its LUTs and its clock.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cellchess_boards::{Board, Configuration};
use cellchess_hdl::second::Size;
use cellchess_protocol::Evaluator;
use cellchess_toolchain::{Build, Progress, Tuning};
use clap::Parser;

/// The fitter makes a design as fast as it can whatever its clock, so any that is met will do.
const CLOCK_HZ: u32 = 25_000_000;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=8))]
    searches: u8,
    /// A multiple of 32, or 0 for no network and so no search
    #[arg(long, default_value_t = 128)]
    neurons: usize,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[arg(long, default_value = "build/second-core")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let board = Board::standard();
    let chip = board.ecp5().context("only an ECP5 can be routed")?;
    let size = Size::new(args.searches.into(), args.neurons);
    let fabric = Configuration {
        cores: size.searches,
        evaluator: Evaluator::Wide(args.neurons.try_into()?),
        clock_hz: CLOCK_HZ,
    };
    let tuning = Tuning {
        placer_seeds: vec![args.seed],
        ..Tuning::default()
    };
    let sources = chip.second_core_sources(size, CLOCK_HZ)?;
    let build = Build::write(board, fabric, &sources, &args.out)?;
    let (_, figures) = build.run(&tuning, &Progress::start())?;
    let (luts, mhz) = figures
        .luts
        .zip(figures.fmax_mhz)
        .context("nextpnr gave no figures")?;
    println!("{size:?} on the {}: {luts} LUTs, {mhz:.1} MHz", board.name);
    Ok(())
}
