//! The twin alone, which is fast enough to be held against the rules at length.

mod evaluation;
mod moves;

use crate::rig::words_for;
use cellchess_evaluation::Scorer;
use cellchess_protocol::job::{Job, Report, Status};
use cellchess_protocol::{Evaluator, Size};
use cellchess_rules::Position;
use cellchess_twin::Searcher;

/// One search, with the rules of a game and an evaluation.
pub struct Core(pub Searcher);

impl Core {
    fn new(start: &Position, scorer: &Scorer) -> Self {
        let mut core = Self::of(Size::new(1, scorer.evaluator()));
        core.0.load(&words_for(start, scorer));
        core
    }

    /// The first search of a fabric that has just powered up.
    pub fn of(size: Size) -> Self {
        Self(Searcher::chip(size).remove(0))
    }

    pub fn with_terms(start: &Position) -> Self {
        Self::new(start, &Scorer::new(Evaluator::Terms, None, start))
    }

    pub fn report(&mut self, job: &Job) -> Report {
        let bytes = self.0.run(&job.encode());
        Report::decode(&bytes).unwrap()
    }

    pub fn run(&mut self, job: &Job) -> Report {
        let report = self.report(job);
        assert_eq!(report.status, Status::Done);
        report
    }
}
