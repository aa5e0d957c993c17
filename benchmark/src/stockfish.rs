//! Stockfish on one thread, which is its default.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::Context;
use cellchess_rules::Position;

use crate::row::{DEEP, Row, SHALLOW, Work};

struct Stockfish {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

pub fn measure(positions: &[Position]) -> anyhow::Result<Row> {
    let mut process = Command::new("stockfish")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start stockfish; `scripts/install stockfish` installs it")?;
    let (input, output) = (process.stdin.take().zip(process.stdout.take())).context("no pipes")?;
    let output = BufReader::new(output);
    // It ends when its input closes.
    let row = Stockfish { input, output }.row(positions);
    process.wait()?;
    row
}

impl Stockfish {
    fn row(mut self, positions: &[Position]) -> anyhow::Result<Row> {
        let hello = self.ask("uci", "uciok")?;
        let name = hello.lines().find_map(|line| line.strip_prefix("id name "));
        Ok(Row {
            name: format!("{}, one thread", name.unwrap_or("Stockfish")),
            shallow: Some(self.search(positions, SHALLOW)?),
            deep: Some(self.search(positions, DEEP)?),
            perft: Work::perft(6, |depth| {
                let commands = format!("position startpos\ngo perft {depth}");
                number_after("searched:", &self.ask(&commands, "Nodes searched")?)
            })?,
        })
    }

    fn search(&mut self, positions: &[Position], depth: u8) -> anyhow::Result<Work> {
        let mut total = Work::default();
        for position in positions {
            let fen = position.fen();
            self.ask(
                &format!("ucinewgame\nposition fen {fen}\nisready"),
                "readyok",
            )?;
            total.add(Work::timed(|| {
                number_after(
                    "nodes",
                    &self.ask(&format!("go depth {depth}"), "bestmove")?,
                )
            })?);
        }
        Ok(total)
    }

    /// All that it says, up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> anyhow::Result<String> {
        writeln!(self.input, "{commands}")?;
        let mut heard = String::new();
        loop {
            let start = heard.len();
            anyhow::ensure!(self.output.read_line(&mut heard)? > 0, "stockfish ended");
            if heard[start..].starts_with(last) {
                return Ok(heard);
            }
        }
    }
}

/// The number after the last `key`.
fn number_after(key: &str, text: &str) -> anyhow::Result<u64> {
    let after = text.split_whitespace().rev().take_while(|&it| it != key);
    let number = after.last().and_then(|word| word.parse().ok());
    number.with_context(|| format!("stockfish gave no `{key}`"))
}
