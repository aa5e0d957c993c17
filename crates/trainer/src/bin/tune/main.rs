//! Tunes every weight of the evaluation on the twin's own games. `make tune` runs it.
//!
//! A round plays games with the weights so far, and then fits the weights to all games so far.

mod example;
mod fit;
mod prior;
mod sample;
mod self_play;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use cellchess_formats::{Line, Lines};
use cellchess_rules::{Game, Weights};
use clap::Parser;

use example::Example;
use sample::Sample;
use self_play::SelfPlay;

/// Tunes the evaluation's weights on self-play games.
#[derive(Parser)]
struct Args {
    /// The positions of earlier runs, if any; new ones are added to it
    #[arg(long, default_value = "build/tuning/positions.txt")]
    positions: PathBuf,
    /// The Rust file to write
    #[arg(long, default_value = "crates/rules/src/evaluation/standard.rs")]
    out: PathBuf,
    /// Rounds of play; 0 only fits the positions at hand
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Games in a round
    #[arg(long, default_value_t = 2000)]
    games: u32,
    /// A move's search makes at most this many nodes
    #[arg(long, default_value_t = 2000)]
    nodes: u32,
    /// Steps of each fit
    #[arg(long, default_value_t = 2000)]
    steps: usize,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let chess = Arc::new(Game::chess());
    let (mut file, mut examples) = open_positions(&args, &chess)
        .with_context(|| format!("cannot use {}", args.positions.display()))?;
    anyhow::ensure!(
        !examples.is_empty() || args.rounds > 0 && args.games > 0,
        "there are no positions to fit; play a round"
    );
    let mut weights = Weights::standard();
    for round in 0..=args.rounds {
        if round > 0 {
            // Seeded by the positions so far, so that a run repeats but adds no game twice.
            let mut player = SelfPlay::new(&chess, &weights, args.nodes, examples.len() as u64);
            for _ in 0..args.games {
                let samples = player.game()?;
                let lines = String::from_iter(samples.iter().map(|it| format!("{it}\n")));
                file.write_all(lines.as_bytes())?;
                examples.extend(samples.iter().filter_map(Example::of));
            }
        }
        if !examples.is_empty() {
            let [before, after] = fit::fit(&mut weights, &examples, args.steps);
            println!(
                "round {round}: {} positions; error on those held out {before:.5} -> {after:.5}",
                examples.len()
            );
            source::FILE_KIND
                .write(&args.out, source::write(&weights))
                .with_context(|| format!("cannot write {}", args.out.display()))?;
        }
    }
    Ok(())
}

fn open_positions(args: &Args, chess: &Arc<Game>) -> anyhow::Result<(File, Vec<Example>)> {
    if let Some(folder) = args.positions.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::options()
        .create(true)
        .append(true)
        .open(&args.positions)?;
    let mut examples = Vec::new();
    for line in Lines::new(File::open(&args.positions)?) {
        let Line { number, text, .. } = line?;
        if !text.trim().is_empty() {
            let sample = Sample::parse(chess, &text).with_context(|| format!("line {number}"))?;
            examples.extend(Example::of(&sample));
        }
    }
    Ok((file, examples))
}
