//! Stockfish on one thread, which is its default.

use std::process::Command;
use std::time::Duration;

use anyhow::Context;
use cellchess_rules::Position;
use cellchess_uci_client::{Client, word_after};

use crate::row::{DEEP, Row, SHALLOW, Work};

pub fn measure(positions: &[Position]) -> anyhow::Result<Row> {
    let mut stockfish = Client::start(Command::new("stockfish"), Duration::from_secs(600))
        .context("cannot start stockfish; `tools/install stockfish` installs it")?;
    Ok(Row {
        name: format!("{}, one thread", stockfish.name().unwrap_or("Stockfish")),
        shallow: Some(search(&mut stockfish, positions, SHALLOW)?),
        deep: Some(search(&mut stockfish, positions, DEEP)?),
        perft: Work::perft(6, |depth| {
            let commands = format!("position startpos\ngo perft {depth}");
            number_after("searched:", &stockfish.ask(&commands, "Nodes searched")?)
        })?,
    })
}

fn search(stockfish: &mut Client, positions: &[Position], depth: u8) -> anyhow::Result<Work> {
    let (mut total, go) = (Work::default(), format!("go depth {depth}"));
    for position in positions {
        let set_up = format!("ucinewgame\nposition fen {}\nisready", position.fen());
        stockfish.ask(&set_up, "readyok")?;
        total.add(Work::timed(|| {
            number_after("nodes", &stockfish.ask(&go, "bestmove")?)
        })?);
    }
    Ok(total)
}

fn number_after(key: &str, lines: &[String]) -> anyhow::Result<u64> {
    let number = word_after(key, lines).and_then(|word| word.parse().ok());
    number.with_context(|| format!("stockfish gave no `{key}`"))
}
