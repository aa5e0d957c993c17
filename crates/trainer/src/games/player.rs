//! One search of the twin, with no link and no host.

use anyhow::Context;
use cellchess_evaluation::Scorer;
use cellchess_protocol::job::layout::{FORGET_ADDRESS, MAX_DEPTH, TABLE_BITS_ADDRESS};
use cellchess_protocol::job::{Job, Report, Status, TableImage};
use cellchess_protocol::{Evaluator, Policy, Size};
use cellchess_rules::{Game, History, Move, Score};
use cellchess_twin::{Evaluated, Searcher};

/// Ample for its short searches, and it stays in the processor's cache.
const TABLE_BITS: u16 = 16;

/// Plays one side of a game, or both.
pub struct Player {
    /// It takes effect at the next [`load`](Self::load).
    pub policy: Policy,
    searcher: Searcher,
    /// The evaluation that it holds.
    loaded: Vec<(u16, u16)>,
    has_network: bool,
}

impl Player {
    /// For `game`, on a core with this `evaluator`.
    pub fn new(game: &Game, evaluator: Evaluator) -> Self {
        let mut searcher = Searcher::chip(Size::new(1, evaluator)).remove(0);
        searcher.load(TableImage::rules(game).words());
        searcher.load(&[(TABLE_BITS_ADDRESS, TABLE_BITS)]);
        Self {
            policy: Policy::DEFAULT,
            searcher,
            loaded: Vec::new(),
            has_network: false,
        }
    }

    /// Evaluates by `scorer` from now on. All of one player's scorers must have the same network.
    pub fn load(&mut self, scorer: &Scorer) {
        if let Some(weights) = scorer.weights().filter(|_| !self.has_network) {
            self.searcher.load(&weights.writes());
            self.has_network = true;
        }
        let words = scorer.tables().with_policy(&self.policy).words().to_vec();
        if words != self.loaded {
            self.searcher.load(&words);
            self.searcher.load(&[(FORGET_ADDRESS, 0)]);
            self.loaded = words;
        }
    }

    /// The boards that it has evaluated since the last call. It keeps none before the first.
    pub(crate) fn evaluated(&mut self) -> Vec<Evaluated> {
        (self.searcher.evaluated.replace(Vec::new())).unwrap_or_default()
    }

    /// The best move and its score, from deeper and deeper searches that together make `nodes` at
    /// most. Only the first depth may take more.
    pub fn search(&mut self, history: &History, nodes: u32) -> anyhow::Result<(Move, Score)> {
        let position = history.position();
        let repeated = position.repeated_keys(history.earlier());
        let earlier = if repeated.is_empty() {
            &[]
        } else {
            history.earlier()
        };
        let job = Job::search(position, 1, -Score::INFINITE, Score::INFINITE).aspiring();
        let job = job.after_only(earlier, |it| repeated.contains(&it.key()));
        let (mut found, mut left) = (None, nodes);
        for depth in 1..=MAX_DEPTH {
            let job = job
                .clone()
                .depth(depth)
                .budget(left.max(u32::from(depth == 1) << 20));
            let bytes = self.searcher.run(&job.encode());
            let report = Report::decode(&bytes)?;
            if report.status != Status::Done {
                break;
            }
            found = report.best.map(|best| (best, report.score)).or(found);
            left = left.saturating_sub(report.nodes);
            // The next depth would hardly fit in what is left.
            if report.score.is_mate() || left < report.nodes {
                break;
            }
        }
        // A board full of queens can have more captures than one depth may try.
        let any = || Some((*position.legal_moves().first()?, Score::DRAW));
        (found.or_else(any)).with_context(|| format!("there is no move in {}", position.fen()))
    }
}
