//! Questions with known answers, put to each core in turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use cellchess_evaluation::{Network, Scorer, rows};
use cellchess_protocol::job::layout::piece_code;
use cellchess_protocol::job::{Features, Job, Report, TableImage};
use cellchess_protocol::network::Shape;
use cellchess_protocol::wire::Order;
use cellchess_rules::{Game, Position, Score, Square};

use super::{Device, DeviceError};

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
const PAWN_ENDING: &str = "7k/1p6/2p5/3P4/8/8/8/K7 w - - 0 1";
const PAWN_ENDING_DEPTH: u8 = 2;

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
    pub fn selftest(&mut self) -> Result<Vec<Check>, DeviceError> {
        let game = Arc::new(Game::chess());
        let start = Position::start(&game);
        let mut twin = self.twin()?;
        for device in [&mut twin, self] {
            let orders = device.size_table();
            device.write_tables(orders)?;
            device.load(&TableImage::rules(&game))?;
            device.load(&TableImage::weights(&start.blend()))?;
        }
        let mut checks = self.ask_each_core(&mut twin, &start, &questions(&game))?;

        // Only the rows that one small search reads, so that a simulated UART can carry them too.
        let network = Network::built_in(&game, self.evaluator());
        let position = Position::from_fen(&game, PAWN_ENDING).expect("the position is legal");
        let scorer = Scorer::new(self.evaluator(), network.as_deref(), &position);
        if let Some(weights) = scorer.weights() {
            let mut needed = BTreeSet::new();
            gather_rows(&position, PAWN_ENDING_DEPTH, &weights.shape, &mut needed);
            for device in [&mut twin, self] {
                (device.weights, device.preloaded) = (None, None);
                device.write_tables(Order::tables(&weights.writes_of(needed.clone())).collect())?;
                device.load(&scorer.tables())?;
            }
            checks.extend(self.ask_each_core(&mut twin, &start, &neuron_questions(position))?);
            self.load(&TableImage::weights(&start.blend()))?;
        }
        Ok(checks)
    }

    fn ask_each_core(
        &mut self,
        twin: &mut Self,
        start: &Position,
        questions: &[Question],
    ) -> Result<Vec<Check>, DeviceError> {
        let mut answers = Vec::new();
        twin.forget()?;
        for question in questions {
            let twins = (question.read)(&question.position, &twin.run(&question.job)?);
            answers.push(question.answer.clone().unwrap_or(twins));
        }

        let mut checks = Vec::new();
        for core in 0..self.cores() {
            // The searches share what they learn, and each must start as the twin did.
            self.forget()?;
            let reports = self.run_on_core(core, start, questions.iter().map(|it| &it.job))?;
            for ((question, answer), report) in questions.iter().zip(&answers).zip(reports) {
                checks.push(Check {
                    core,
                    name: question.name,
                    expected: answer.clone(),
                    found: (question.read)(&question.position, &report),
                });
            }
        }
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
            read: leaves,
            answer: None,
        },
        Question {
            name: "a search, against the twin's",
            position: position(MIDDLEGAME),
            job: search(MIDDLEGAME, 3),
            read: outcome,
            answer: None,
        },
    ];
    perfts.into_iter().chain(others).collect()
}

fn neuron_questions(position: Position) -> [Question; 2] {
    let search = Job::search(
        &position,
        PAWN_ENDING_DEPTH,
        -Score::INFINITE,
        Score::INFINITE,
    );
    [
        Question {
            name: "the neurons, against the twin's",
            position: position.clone(),
            job: Job::evaluate(&position),
            read: leaves,
            answer: None,
        },
        Question {
            name: "a search with them, against the twin's",
            position,
            job: search.features(Features::NONE),
            read: outcome,
            answer: None,
        },
    ]
}

/// Adds the rows of each position that a search to `depth` can score.
fn gather_rows(position: &Position, depth: u8, shape: &Shape, needed: &mut BTreeSet<usize>) {
    let man = |it: Square| (piece_code(position.piece_at(it)), it.index() as u8);
    let men = Vec::from_iter(Square::each(position.occupied()).map(man));
    needed.extend((0..2).flat_map(|side| rows(shape, &men, side)));
    for mv in position.legal_moves() {
        if depth > 0 || position.is_capture(mv) || mv.promotion().is_some() {
            gather_rows(&position.after(mv), depth.saturating_sub(1), shape, needed);
        }
    }
}

fn leaves(_: &Position, report: &Report) -> String {
    let cells = report.cells().into_iter().flatten().map(i64::from);
    let by_square: i64 = cells.clone().zip(1..).map(|(leaf, at)| leaf * at).sum();
    format!("score {}, checksum {by_square}", cells.sum::<i64>())
}

pub(super) fn outcome(position: &Position, report: &Report) -> String {
    let (score, nodes, signature) = (report.score.get(), report.nodes, report.leaves);
    format!(
        "{}, score {score}, {nodes} nodes, signed {signature:06x}",
        best(position, report)
    )
}

fn best(position: &Position, report: &Report) -> String {
    let legal = report
        .best
        .filter(|best| position.legal_moves().contains(best));
    legal.map_or_else(|| "no legal move".to_owned(), |best| position.uci(best))
}
