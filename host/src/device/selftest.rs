//! Questions with known answers, put to each core in turn.

use std::sync::Arc;
use std::time::Duration;

use cellchess_protocol::job::{Job, MAX_DEPTH, Report, TableImage};
use cellchess_rules::{Game, Position, Score, Weights};

use super::{Device, DeviceChoice, DeviceError};

/// Well-known perft positions, with their published counts two plies deep.
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PERFTS: [(&str, &str, u32); 3] = [
    ("perft with castling and en passant", KIWIPETE, 2039),
    (
        "perft with checks and promotions",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        264,
    ),
    (
        "perft with pins",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        191,
    ),
];
/// Only Rd8+ Rxd8 Rxd8 mates so soon.
const MATE_IN_TWO: &str = "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1";
const MIDDLEGAME: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 1 5";

/// One core's answer to one question.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Counted from 0.
    pub core: usize,
    /// What was asked.
    pub name: &'static str,
    /// The right answer.
    pub expected: String,
    /// The core's.
    pub found: String,
}

impl Check {
    /// Whether the core was right.
    pub fn passed(&self) -> bool {
        self.found == self.expected
    }
}

struct Question {
    name: &'static str,
    position: Position,
    job: Job,
    read: fn(&Position, &Report) -> String,
    /// `None` where the twin knows.
    answer: Option<String>,
}

impl Device {
    /// Tests every core, which takes a few thousand nodes each. No job may be out.
    /// It leaves the tables of chess loaded.
    #[doc(hidden)]
    pub fn selftest(&mut self) -> Result<Vec<Check>, DeviceError> {
        let game = Arc::new(Game::chess());
        let (start, questions) = (Position::start(&game), questions(&game));
        let mut twin = Self::open(&DeviceChoice::Twin, 1)?;
        for device in [&mut twin, self] {
            device.forget()?;
            device.load(&TableImage::rules(&game))?;
            device.load(&TableImage::weights(&Weights::standard().at(&start)))?;
        }
        let mut answers = Vec::new();
        for question in &questions {
            let twins = (question.read)(&question.position, &twin.run(&question.job)?);
            answers.push(question.answer.clone().unwrap_or(twins));
        }

        // A job goes to any idle core, so all but the one on trial are kept busy.
        let endless = Job::perft(&start, MAX_DEPTH);
        let mut blockers = Vec::new();
        for _ in 0..self.cores() {
            blockers.push(self.submit(&endless)?);
        }
        let mut checks = Vec::new();
        for (core, blocker) in blockers.iter_mut().enumerate() {
            self.abort(*blocker)?;
            for (question, answer) in questions.iter().zip(&answers) {
                checks.push(Check {
                    core,
                    name: question.name,
                    expected: answer.clone(),
                    found: (question.read)(&question.position, &self.run(&question.job)?),
                });
            }
            *blocker = self.submit(&endless)?;
        }
        blockers.into_iter().try_for_each(|tag| self.abort(tag))?;
        while self.wait(Duration::MAX)?.is_some() {}
        Ok(checks)
    }
}

fn questions(game: &Arc<Game>) -> Vec<Question> {
    let position = |fen| Position::from_fen(game, fen).expect("the position is legal");
    let search = |fen, depth| {
        let lowest = Score::new(-Score::INFINITE.get());
        Job::search(&position(fen), depth, lowest, Score::INFINITE)
    };
    let perfts = PERFTS.map(|(name, fen, leaves)| Question {
        name,
        position: position(fen),
        job: Job::perft(&position(fen), 2),
        read: |_, report| format!("{} leaves", report.leaves),
        answer: Some(format!("{leaves} leaves")),
    });
    let others = [
        Question {
            name: "a short mate",
            position: position(MATE_IN_TWO),
            job: search(MATE_IN_TWO, 4),
            read: |position, report| match report.score.mate_in_moves() {
                Some(moves) => format!("{} mates in {moves}", best(position, report)),
                None => "no mate".to_owned(),
            },
            answer: Some("d2d8 mates in 2".to_owned()),
        },
        Question {
            name: "the evaluation, against the twin's",
            position: position(KIWIPETE),
            job: Job::evaluate(&position(KIWIPETE)),
            read: |_, report| {
                let cells = report.cells().into_iter().flatten().map(i64::from);
                let by_square: i64 = cells.clone().zip(1..).map(|(leaf, at)| leaf * at).sum();
                format!("score {}, checksum {by_square}", cells.sum::<i64>())
            },
            answer: None,
        },
        Question {
            name: "a search, against the twin's",
            position: position(MIDDLEGAME),
            job: search(MIDDLEGAME, 3),
            read: |position, report| {
                let (score, nodes) = (report.score.get(), report.nodes);
                format!("{}, score {score}, {nodes} nodes", best(position, report))
            },
            answer: None,
        },
    ];
    perfts.into_iter().chain(others).collect()
}

fn best(position: &Position, report: &Report) -> String {
    let legal = report
        .best
        .filter(|best| position.legal_moves().contains(best));
    legal.map_or_else(|| "no legal move".to_owned(), |best| position.uci(best))
}
