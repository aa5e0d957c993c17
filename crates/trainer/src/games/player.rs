//! One twin core that chooses moves by itself, with no host above it.

use anyhow::Context;
use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::{Job, MAX_DEPTH, Report, Status, TableImage};
use cellchess_rules::{Game, History, Move, Score};
use cellchess_twin::TwinCore;

/// A quick player, for the many games that training and tuning take.
pub struct Player {
    core: TwinCore,
    has_neurons: bool,
}

impl Player {
    /// One that knows the rules of `game`, and remembers nothing.
    pub fn new(game: &Game, evaluator: Evaluator) -> Self {
        let mut core = TwinCore::new(evaluator);
        core.load(&TableImage::rules(game));
        let has_neurons = false;
        Self { core, has_neurons }
    }

    /// Evaluates by `scorer` from now on. All of one player's scorers must have the same network.
    pub fn load(&mut self, scorer: &Scorer) {
        self.core.load(&scorer.tables());
        self.core
            .load_neurons(scorer.neurons().filter(|_| !self.has_neurons));
        self.has_neurons |= scorer.neurons().is_some();
    }

    /// The best move and its score, from deeper and deeper searches that together make `nodes` at
    /// most. Only a first depth that has found no move may take more.
    pub fn search(&mut self, history: &History, nodes: u32) -> anyhow::Result<(Move, Score)> {
        let position = history.position();
        let repeated = position.repeated_keys(history.earlier());
        let (mut found, mut left) = (None, nodes);
        for depth in 1..=MAX_DEPTH {
            let job = Job::search(position, depth, -Score::INFINITE, Score::INFINITE);
            let job = job
                .after_only(history.earlier(), |it| repeated.contains(&it.key()))
                .budget(left.max(u32::from(depth == 1) << 20));
            let report = Report::decode(&self.core.run(&job.encode()))?;
            if report.status != Status::Done {
                break;
            }
            found = report.best.map(|best| (best, report.score)).or(found);
            left = left.saturating_sub(report.nodes);
            // The next depth would not fit in what is left.
            if report.score.is_mate() || left < 2 * report.nodes {
                break;
            }
        }
        // A board full of queens can have more captures than one depth may try.
        let any = || Some((*position.legal_moves().first()?, Score::DRAW));
        (found.or_else(any)).with_context(|| format!("there is no move in {}", position.fen()))
    }
}
