//! A UCI engine, run as a program of its own, that scores the best moves of a position.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use cellchess_rules::{Move, Position, Square};
use cellchess_uci_client::Client;

/// Each line labels another position, at a small part of the cost of another search.
pub const LINES: usize = 6;
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Teacher {
    /// As it calls itself.
    pub name: String,
    pub has_chess960: bool,
    engine: Client,
}

/// One of its best moves, with the captures that follow.
pub struct Line {
    pub first: Move,
    /// Where the line ends, which is the position that it scored.
    pub end: Position,
    /// For the side that makes the first move. None is a mate.
    pub centipawns: Option<i32>,
}

impl Teacher {
    pub fn start(path: &Path) -> Result<Self> {
        let mut command = Command::new(path);
        command.stderr(Stdio::null());
        let mut engine = Client::start(command, PATIENCE)?;
        engine.set("MultiPV", &LINES.to_string())?;
        engine.set("Hash", "1")?;
        engine.set("Threads", "1")?;
        Ok(Self {
            name: engine.name().unwrap_or("a UCI engine").into(),
            has_chess960: engine.set("UCI_Chess960", "true")?,
            engine,
        })
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.engine.ask("ucinewgame\nisready", "readyok")?;
        Ok(())
    }

    /// Its lines at a depth of one ply, the best first. If `among` has moves, they are its choice.
    pub fn lines(&mut self, position: &Position, among: &[Move]) -> Result<Vec<Line>> {
        // Without the clocks, which a network cannot see.
        let fen = position.fen();
        let fen = fen.rsplitn(3, ' ').last().unwrap_or(&fen);
        let mut command = format!("position fen {fen} 0 1\ngo depth 1");
        if !among.is_empty() {
            command += " searchmoves";
            command.extend(among.iter().map(|&mv| format!(" {}", position.uci(mv))));
        }
        let answer = self.engine.ask(&command, "bestmove")?;
        let mut lines: Vec<Line> = Vec::new();
        for line in answer.iter().filter_map(|text| read_line(position, text)) {
            lines.retain(|earlier| earlier.first != line.first);
            lines.push(line);
        }
        ensure!(
            !lines.is_empty(),
            "it gave no score and legal line for {fen}"
        );
        Ok(lines)
    }
}

fn read_line(position: &Position, text: &str) -> Option<Line> {
    let mut score = text.split_once(" score ")?.1.split_whitespace();
    let centipawns = match score.next()? {
        "cp" => Some(score.next()?.parse().ok()?),
        _ => None,
    };
    let (mut first, mut end) = (None, position.clone());
    for word in text.split_once(" pv ")?.1.split_whitespace() {
        let from = Square::from_name(word.get(..2)?)?;
        let moves = end.legal_moves().into_iter();
        let mv = moves
            .filter(|mv| mv.from() == from)
            .find(|&mv| end.uci(mv) == word)?;
        (first, end) = (first.or(Some(mv)), end.after(mv));
    }
    Some(Line {
        first: first?,
        end,
        centipawns,
    })
}
