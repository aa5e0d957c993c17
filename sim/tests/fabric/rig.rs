//! The RTL, with just enough of a host.

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::{Job, Report, TableImage};
use cellchess_protocol::wire::{Order, TAGS};
use cellchess_protocol::{Evaluator, Size, Tables};
use cellchess_rules::Position;
use cellchess_sim::RtlFabric;
use cellchess_sim::bench::Simulator;
use cellchess_sim::verilator::Verilator;

use crate::line::Line;

/// Between them, these have every part that a fabric can have.
pub const SHARED: Size = Size {
    searches: 8,
    evaluator: Evaluator::Network(64),
    tables: Tables::Large,
};
pub const SMALLEST: Size = Size {
    searches: 1,
    evaluator: Evaluator::Network(32),
    tables: Tables::Small,
};
pub const WITH_TERMS: Size = Size {
    searches: 2,
    evaluator: Evaluator::Terms,
    tables: Tables::Medium,
};

/// All that a fabric needs to search from `start`.
pub fn words_for(start: &Position, scorer: &Scorer) -> Vec<(u16, u16)> {
    let weights = scorer.weights().map_or(Vec::new(), |it| it.writes());
    [
        TableImage::rules(start.game()).words(),
        scorer.tables().words(),
        &weights,
    ]
    .concat()
}

pub struct Rtl(Line);

impl Rtl {
    /// One that the simulator runs in good time.
    pub fn new(simulator: Simulator) -> Self {
        match simulator {
            Simulator::RustHdl => Self::of(simulator, WITH_TERMS),
            _ => Self::of(simulator, SHARED),
        }
    }

    pub fn of(simulator: Simulator, size: Size) -> Self {
        let fabric = match simulator {
            Simulator::RustHdl => RtlFabric::on_rust_hdl(size, None),
            _ => {
                let verilator = Verilator::find().expect("Verilator is not installed");
                RtlFabric::on_verilator(&verilator, size, &mut |_| {})
            }
        };
        Self(Line::new(fabric.unwrap()))
    }

    pub fn load(&mut self, words: &[(u16, u16)]) {
        for order in Order::tables(words) {
            self.0.order(order);
            self.0.reports();
        }
    }

    pub fn learn(&mut self, position: &Position) {
        self.load(TableImage::rules(position.game()).words());
    }

    fn submit(&mut self, tag: u8, job: &Job) {
        let bytes = job.encode();
        self.0.order(Order::Job { tag, bytes });
    }

    /// Aborts it after so many moments, unless it has ended.
    pub fn run_aborting(&mut self, job: &Job, moments: usize) -> Report {
        self.submit(0, job);
        self.0.wait(moments);
        self.0.order(Order::Abort { tag: 0 });
        self.0.reports().remove(0).1
    }

    /// The reports, in the order of the jobs.
    pub fn run(&mut self, jobs: impl IntoIterator<Item = Job>) -> Vec<Report> {
        let mut all = Vec::new();
        for jobs in Vec::from_iter(jobs).chunks(TAGS) {
            (0..).zip(jobs).for_each(|(tag, job)| self.submit(tag, job));
            let mut reports = self.0.reports();
            assert_eq!(reports.len(), jobs.len());
            reports.sort_by_key(|it| it.0);
            all.extend(reports.into_iter().map(|it| it.1));
        }
        all
    }

    /// A job for each move, so that the searches overlap.
    pub fn perft(&mut self, position: &Position, depth: u8) -> u32 {
        self.learn(position);
        let moves = self.run([Job::moves(position, 0)])[0].moves();
        let jobs = moves
            .iter()
            .map(|&mv| Job::perft(&position.after(mv), depth - 1));
        self.run(jobs).iter().map(|report| report.leaves).sum()
    }
}
