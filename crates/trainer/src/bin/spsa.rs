//! Tunes the search's numbers on the twin's own games. `make spsa` runs it.

use cellchess_protocol::Policy;
use cellchess_trainer::Spsa;
use clap::Parser;

/// The pairs of games between two changes of the policy, and between two lines of progress.
const BATCH: u64 = 20;

/// Tunes the search's policy by SPSA, and prints it as a value of the UCI option Policy.
#[derive(Parser)]
struct Args {
    /// Pairs of games
    #[arg(long, default_value_t = 2000)]
    pairs: u64,
    /// A move's search makes at most this many nodes
    #[arg(long, default_value_t = 5000)]
    nodes: u32,
    /// The policy to start from, such as the last line of a run that was interrupted
    #[arg(long, default_value = "", value_parser = Policy::parse)]
    from: Policy,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut spsa = Spsa::new(args.from);
    for first in (0..args.pairs).step_by(BATCH as usize) {
        let end = args.pairs.min(first + BATCH);
        spsa.play(first..end, args.pairs, args.nodes)?;
        println!("after {end} pairs: {}", spsa.policy());
    }
    Ok(())
}
