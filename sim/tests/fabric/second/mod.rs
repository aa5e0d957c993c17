//! The second core: its twin and its RTL.

mod evaluation;
mod lockstep;
mod moves;
mod rtl;

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::{Job, Report, Status, TableImage};
use cellchess_protocol::{Evaluator, Generation};
use cellchess_rules::Position;
use cellchess_twin::Searcher;

/// One search, with the rules of a game and an evaluation.
struct Core(Searcher);

impl Core {
    fn new(start: &Position, scorer: &Scorer) -> Self {
        let mut searcher = Searcher::chip(1, scorer.evaluator()).remove(0);
        searcher.load(TableImage::rules(start.game()).words());
        searcher.load(&scorer.second_tables());
        if let Some(weights) = scorer.wide_weights() {
            searcher.load(&weights.writes());
        }
        Self(searcher)
    }

    fn with_terms(start: &Position) -> Self {
        Self::new(start, &Scorer::new(Evaluator::Terms, None, start))
    }

    fn report(&mut self, job: &Job) -> Report {
        let bytes = self.0.run(&job.encode_for(Generation::Second));
        Report::decode_for(Generation::Second, &bytes).unwrap()
    }

    fn run(&mut self, job: &Job) -> Report {
        let report = self.report(job);
        assert_eq!(report.status, Status::Done);
        report
    }
}
