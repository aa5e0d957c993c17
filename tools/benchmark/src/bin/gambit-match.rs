//! Plays two builds against each other in invented games, which python-chess cannot referee.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use cellchess_rules::{Colour, Game, History, Position};
use cellchess_uci_client::{Client, word_after};
use clap::Parser;

/// A longer game is a draw.
const MOST_PLIES: usize = 300;

/// Plays each seed's gambit with both colours, on the twin.
#[derive(Parser)]
struct Args {
    /// The cellchess binary, with any options after it
    #[arg(long)]
    engine: String,
    /// The other build, in the same form
    #[arg(long)]
    baseline: String,
    /// What follows `go` for every move
    #[arg(long, default_value = "cycles 300000")]
    limit: String,
    /// How many seeds
    #[arg(long, default_value_t = 30)]
    seeds: u64,
    #[arg(long, default_value_t = 101)]
    first_seed: u64,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let (mut won, mut drawn, mut lost) = (0, 0, 0);
    for seed in (args.first_seed..).take(args.seeds as usize) {
        for us in Colour::ALL {
            let mut programs = [&args.engine, &args.baseline];
            programs.rotate_left(us.index());
            match winner(programs, seed, &args.limit).with_context(|| format!("seed {seed}"))? {
                Some(winner) if winner == us => won += 1,
                Some(_) => lost += 1,
                None => drawn += 1,
            }
        }
    }
    let percent = 50.0 * f64::from(2 * won + drawn) / f64::from(won + drawn + lost);
    println!("+{won} ={drawn} -{lost}, {percent:.1}%");
    Ok(())
}

/// `programs` has White's and Black's.
fn winner(programs: [&String; 2], seed: u64, limit: &str) -> anyhow::Result<Option<Colour>> {
    let mut engines = [start(programs[0], seed)?, start(programs[1], seed)?];
    let mut game = History::new(Position::start(&Arc::new(Game::gambit(seed))));
    while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
        let (position, moves) = (game.position(), game.start().uci_line(game.moves()));
        let commands = format!("position startpos moves {}\ngo {limit}", moves.join(" "));
        let answer = engines[position.side_to_move().index()].ask(&commands, "bestmove")?;
        let best = word_after("bestmove", &answer).unwrap_or_default();
        game.play(position.parse_move(best)?);
    }
    Ok(game.outcome().and_then(|it| it.winner()))
}

fn start(program: &str, seed: u64) -> anyhow::Result<Client> {
    let mut words = program.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command
        .args(words)
        .args(["--device", "twin", "--game", "gambit", "--seed"]);
    command.args([&seed.to_string(), "uci"]);
    let started = Client::start(command, Duration::from_secs(120));
    started.with_context(|| format!("cannot use {program}"))
}
