//! A UCI engine, run as a program of its own, that scores the best moves of a position.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cellchess_platform::process::Child;
use cellchess_rules::{Move, Position, Square};

/// Each line labels another position, at a small part of the cost of another search.
pub const LINES: usize = 6;
const PATIENCE: Duration = Duration::from_secs(20);
const LONGEST_ANSWER: u64 = 1 << 20;

pub struct Teacher {
    /// As it calls itself.
    pub name: String,
    pub has_chess960: bool,
    _program: Child,
    input: ChildStdin,
    answers: Receiver<String>,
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
        let (program, input, output) = Child::with_pipes(command)?;
        let mut teacher = Self {
            name: "a UCI engine".into(),
            has_chess960: false,
            _program: program,
            input,
            answers: listen(output),
        };
        let greeting = teacher.ask("uci")?;
        if let Some(name) = greeting.lines().find_map(|it| it.strip_prefix("id name ")) {
            teacher.name = name.trim().into();
        }
        let has = |option| greeting.contains(&format!("option name {option} "));
        teacher.has_chess960 = has("UCI_Chess960");
        let lines = LINES.to_string();
        let options = [
            ("UCI_Chess960", "true"),
            ("MultiPV", &lines),
            ("Hash", "1"),
            ("Threads", "1"),
        ];
        for (option, value) in options.into_iter().filter(|it| has(it.0)) {
            writeln!(teacher.input, "setoption name {option} value {value}")?;
        }
        Ok(teacher)
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.ask("ucinewgame\nisready").map(drop)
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
        let answer = self.ask(&command)?;
        let mut lines: Vec<Line> = Vec::new();
        for line in answer.lines().filter_map(|text| read_line(position, text)) {
            lines.retain(|earlier| earlier.first != line.first);
            lines.push(line);
        }
        ensure!(
            !lines.is_empty(),
            "it gave no score and legal line for {fen}"
        );
        Ok(lines)
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        let sent = self.input.write_all(format!("{command}\n").as_bytes());
        sent.context("it has ended")?;
        match self.answers.recv_timeout(PATIENCE) {
            Ok(answer) => Ok(answer),
            Err(RecvTimeoutError::Timeout) => bail!("it does not answer as a UCI engine would"),
            Err(RecvTimeoutError::Disconnected) => bail!("it has ended, or does not speak UCI"),
        }
    }
}

/// Gathers the engine's lines into whole answers, on a thread, so that silence can be timed.
fn listen(output: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, answers) = channel();
    std::thread::spawn(move || -> Option<()> {
        let (mut output, mut answer) = (BufReader::new(output), Vec::new());
        loop {
            let start = answer.len();
            let mut room = output.by_ref().take(LONGEST_ANSWER - start as u64);
            room.read_until(b'\n', &mut answer)
                .ok()
                .filter(|&read| read > 0)?;
            let ends = |word: &str| answer[start..].starts_with(word.as_bytes());
            if ["uciok", "readyok", "bestmove"].into_iter().any(ends) {
                sender
                    .send(String::from_utf8_lossy(&answer).into_owned())
                    .ok()?;
                answer.clear();
            }
        }
    });
    answers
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
