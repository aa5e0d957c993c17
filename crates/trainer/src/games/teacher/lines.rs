//! An engine's score for every move of a position, from one search of one ply.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use cellchess_rules::{Position, Square};
use cellchess_uci_client::Client;

use super::quiet::is_quiet;

pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Engine {
    pub name: String,
    pub has_chess960: bool,
    client: Client,
}

impl Engine {
    pub fn start(path: &Path) -> Result<Self> {
        let mut command = Command::new(path);
        command.stderr(Stdio::null());
        let mut client = Client::start(command, PATIENCE)?;
        for (option, value) in [("MultiPV", "64"), ("Hash", "1"), ("Threads", "1")] {
            client.set(option, value)?;
        }
        Ok(Self {
            name: client.name().unwrap_or("a UCI engine").into(),
            has_chess960: client.set("UCI_Chess960", "true")?,
            client,
        })
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.client.ask("ucinewgame\nisready", "readyok")?;
        Ok(())
    }

    /// The ends of its lines that are quiet, each with its score in centipawns for White.
    pub fn quiet_scores(&mut self, position: &Position) -> Result<Vec<(Position, f32)>> {
        // Without the clocks, which a network cannot see.
        let fen = position.fen();
        let fen = fen.rsplitn(3, ' ').last().unwrap_or(&fen);
        let command = format!("position fen {fen} 0 1\ngo depth 1");
        let answer = self.client.ask(&command, "bestmove")?;
        let lines = Vec::from_iter(answer.iter().filter_map(|text| read_line(position, text)));
        ensure!(
            !lines.is_empty(),
            "it gave no score and legal line for {fen}"
        );
        let sign = f32::from(position.side_to_move().forward());
        let scored = |(end, score): (Position, Option<f32>)| Some((end, sign * score?));
        Ok(lines
            .into_iter()
            .filter_map(scored)
            .filter(|it| is_quiet(&it.0))
            .collect())
    }
}

/// Where a line ends, and the mover's score unless that is a mate.
fn read_line(position: &Position, text: &str) -> Option<(Position, Option<f32>)> {
    let mut score = text.split_once(" score ")?.1.split_whitespace();
    let centipawns = match score.next()? {
        "cp" => Some(score.next()?.parse::<i32>().ok()? as f32),
        _ => None,
    };
    let mut end = position.clone();
    for word in text.split_once(" pv ")?.1.split_whitespace() {
        let from = Square::from_name(word.get(..2)?)?;
        let mut moves = end.legal_moves().into_iter().filter(|mv| mv.from() == from);
        end = end.after(moves.find(|&mv| end.uci(mv) == word)?);
    }
    Some((end, centipawns))
}
